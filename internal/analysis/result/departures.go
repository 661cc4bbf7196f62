package result

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Departure is one pod's way out: a countdown, whatever comes of it, or an eviction that has none.
type Departure struct {
	Pod                 Pod
	Countdown           *history.Countdown // may be nil
	Eviction            *history.Eviction  // nil if it does not come to that within the run
	Begin, Tainted, Due Time
	Canceled            Time
}

// Ends is when it comes to its eviction, or is canceled.
func (d *Departure) Ends() Time { return min(d.Due, d.Canceled) }

// Departures lists them in the order in which they end.
func (r *Run) Departures() (all []Departure) {
	countdowns, evictions := r.Countdowns().Clone(), r.Evictions().Clone()
	for i := range countdowns {
		c := &countdowns[i]
		d := Departure{Pod: r.Pod(c.Pod), Countdown: c, Begin: min(c.Failure, c.Start), Tainted: c.Start, Due: c.Due, Canceled: c.Canceled}
		if e := r.EvictionOf(d.Pod); e != nil && e.Cause == history.ByTaint && e.Countdown == i {
			d.Eviction, d.Due = e, e.At
		}
		if c.Canceled > c.Start {
			all = append(all, d)
		}
	}
	for i, e := range evictions {
		if e.Cause != history.ByTaint {
			all = append(all, Departure{Pod: r.Pod(e.Pod), Eviction: &evictions[i], Begin: e.At, Tainted: e.At, Due: e.At, Canceled: Never})
		}
	}
	slices.SortStableFunc(all, func(a, b Departure) int { return cmp.Compare(a.Ends(), b.Ends()) })
	return all
}

// Succession is what becomes of an evicted pod's place.
type Succession uint8

// The outcomes.
const (
	ReplacementRuns Succession = iota
	ReplacementNotReady
	ReplacementOnSilentNode
	ReplacementPending
	ReplacementRefused
	NoController
	ControllerNotModeled
	JobFailed
	NameHeld // by the pod itself, Terminating on a silent node
	NameKept // by the pod itself, which has a finalizer
	JobWaits // for the pod, on a silent node
	NodeBound
	NotReplacedYet
)

// Successor is the first of the pod's replacements that is ready, or else the last. It does not exist if there is none.
func (r *Run) Successor(p Pod) (next Pod) {
	const mostRounds = 100 // of an endless loop
	for range mostRounds {
		if p.of.ReplacedBy == None || next.Exists() && next.ReadyAt() != Never {
			break
		}
		next = r.Pod(p.of.ReplacedBy)
		p = next
	}
	return next
}

// Succession also gives when another pod is ready in that place, or Never.
func (r *Run) Succession(p Pod) (outcome Succession, back Time) {
	if next := r.Successor(p); next.Exists() {
		switch {
		case next.ReadyAt() != Never:
			return ReplacementRuns, next.ReadyAt()
		case next.Node() != None && (next.Started() != Never || !r.Node(next.Node()).of.Silent()):
			return ReplacementNotReady, Never
		case next.Node() != None:
			return ReplacementOnSilentNode, Never
		}
		return ReplacementPending, Never
	}
	owner := r.Workload(p.Owner())
	switch stuck := p.Stopped() == Never && p.Node() != None && r.Node(p.Node()).of.Silent(); {
	case owner.Kind() == "Pod":
		return NoController, Never
	case !owner.of.Modeled():
		return ControllerNotModeled, Never
	case owner.Job() != nil && owner.Job().Failure != "":
		return JobFailed, Never
	case owner.KeepsName(p) && p.Gone() == Never && p.Stopped() != Never:
		return NameKept, Never
	case stuck && owner.KeepsName(p):
		return NameHeld, Never
	case r.RefusalOf(owner) != nil:
		return ReplacementRefused, Never
	case stuck && owner.Job() != nil:
		return JobWaits, Never
	case owner.Kind() == "DaemonSet":
		return NodeBound, Never
	}
	return NotReplacedYet, Never
}

// RefusedBefore returns the refusal that held the pod's creation up, or nil.
func (r *Run) RefusedBefore(p Pod) *history.Refusal {
	for _, refusal := range r.cluster.History.Refusals {
		if refusal.Workload == p.Owner() && refusal.From < p.Created() && refusal.To == p.Created() {
			return new(refusal)
		}
	}
	return nil
}

// RefusalsAt lists those that stand at a moment.
func (r *Run) RefusalsAt(at Time) (standing []history.Refusal) {
	for _, refusal := range r.cluster.History.Refusals {
		if refusal.From <= at && at < refusal.To {
			standing = append(standing, refusal)
		}
	}
	return standing
}
