package result

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Departure is a pod's eviction countdown, whether or not it ends in an eviction. It can also be an eviction that has no countdown.
type Departure struct {
	Pod                 Pod
	Countdown           *history.Countdown // nil if the eviction has no countdown
	Eviction            *history.Eviction  // nil if the pod is not evicted during the simulation
	Begin, Tainted, Due Time
	Canceled            Time
}

// Ends returns when the pod is evicted or the countdown is canceled.
func (d *Departure) Ends() Time { return min(d.Due, d.Canceled) }

// Departures lists all departures in the order in which they end.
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

// Succession says whether an evicted pod is replaced, and why not if it isn't.
type Succession uint8

// These are the values of Succession.
const (
	ReplacementRuns Succession = iota
	ReplacementNotReady
	ReplacementOnSilentNode
	ReplacementPending
	ReplacementRefused
	NoController
	ControllerNotModeled
	JobFailed
	NameHeld // The old pod still has the name, because it is stuck in Terminating on an unreachable node.
	NameKept // The old pod still has the name, because a finalizer blocks its deletion.
	JobWaits // The Job waits for the old pod, which is on an unreachable node.
	NodeBound
	NotReplacedYet
)

// Successor follows the chain of a pod's replacements, and returns the first that becomes Ready, or else the last.
// It returns the zero Pod if there is no replacement.
func (r *Run) Successor(p Pod) (next Pod) {
	const mostRounds = 100 // This stops a pod that is replaced over and over.
	for range mostRounds {
		if p.of.ReplacedBy == None || next.Exists() && next.ReadyAt() != Never {
			break
		}
		next = r.Pod(p.of.ReplacedBy)
		p = next
	}
	return next
}

// Succession returns the outcome for an evicted pod. It also returns when a replacement becomes Ready, or Never.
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

// RefusedBefore returns the API server's rejection that delayed the pod's creation, or nil.
func (r *Run) RefusedBefore(p Pod) *history.Refusal {
	for _, refusal := range r.cluster.History.Refusals {
		if refusal.Workload == p.Owner() && refusal.From < p.Created() && refusal.To == p.Created() {
			return new(refusal)
		}
	}
	return nil
}

// RefusalsAt lists the API server's rejections that are in effect at the given time.
func (r *Run) RefusalsAt(at Time) (standing []history.Refusal) {
	for _, refusal := range r.cluster.History.Refusals {
		if refusal.From <= at && at < refusal.To {
			standing = append(standing, refusal)
		}
	}
	return standing
}
