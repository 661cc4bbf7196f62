package whatif

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Claim is what a fix achieves. It is verified by simulating the edited input.
type Claim struct {
	Text string // This is a clause that follows "Verified in simulation:".
	// holds also checks that the problem could still have occurred. Deleting the object, or moving it away from an event, is not a fix.
	holds func(reruns) bool
}

// reruns has the simulations before and after an edit. The edit may give the object a new name.
type reruns struct {
	base, run      *result.Run
	object, edited string
}

// These are the results that a fix can be verified to have.
var (
	NonePending  = &Claim{"all pods are scheduled", ofWorkload(neverStuck)}
	NoneEvicted  = &Claim{"none of the workload's pods are evicted", ofWorkload(neverEvicted)}
	NeverDown    = &Claim{"at least one replica is always running", ofWorkload(neverDown)}
	DrainsFinish = &Claim{"every drain finishes", drainsFinish}
	NoRunLost    = &Claim{"no run is missed, repeated or skipped", noRunLost}
)

func ofWorkload(test func(t reruns, was, w result.Workload) bool) func(reruns) bool {
	return func(t reruns) bool {
		was, w := FindRoot(t.base, t.object), FindRoot(t.run, t.edited)
		return w.Exists() && firstPod(t.run, w, func(p result.Pod) bool { return p.Started() != result.Never }).Exists() && test(t, was, w)
	}
}

func stuckPod(run *result.Run, w result.Workload) result.Pod {
	return firstPod(run, w, func(p result.Pod) bool { return IsStuck(run, p) })
}

func evictedPod(run *result.Run, w result.Workload) result.Pod {
	return firstPod(run, w, func(p result.Pod) bool { return run.EvictionOf(p) != nil })
}

func neverStuck(t reruns, was, w result.Workload) bool {
	stuck := stuckPod(t.base, was)
	return !stuckPod(t.run, w).Exists() && (!stuck.Exists() || stuck.Replaces() == result.None ||
		t.base.EvictionOf(t.base.Pod(stuck.Replaces())) == nil || evictedPod(t.run, w).Exists())
}

// meets reports whether, after the edit, one of the workload's pods is on the victim's node by the time the victim was evicted.
func (t reruns) meets(w result.Workload, victim result.Pod, by result.Time) bool {
	name := t.base.Node(victim.Node()).Name()
	return firstPod(t.run, w, func(p result.Pod) bool { return p.Bound() <= by && t.run.Node(p.Node()).Name() == name }).Exists()
}

// neverEvicted rejects an edit that only keeps a pod on a failed node, because that doesn't shorten the outage.
func neverEvicted(t reruns, was, w result.Workload) bool {
	counting := func(c history.Countdown) bool {
		return c.Canceled == result.Never && t.run.Root(t.run.Pod(c.Pod)) == w
	}
	victim := evictedPod(t.base, was)
	before, _ := result.TimeBelow(t.base.Levels()[was.ID()], 1)
	after, _ := result.TimeBelow(t.run.Levels()[w.ID()], 1)
	return !evictedPod(t.run, w).Exists() && !t.run.Countdowns().ContainsFunc(counting) && !stuckPod(t.run, w).Exists() &&
		t.meets(w, victim, t.base.EvictionOf(victim).At) && (after < before || after == 0 || !w.IsService())
}

func neverDown(t reruns, _, w result.Workload) bool {
	return !everDown(t.run, w) && evictedPod(t.run, w).Exists()
}

func drainsFinish(t reruns) bool {
	_, was := t.base.BlockedTurn()
	if _, blocked := t.run.BlockedTurn(); blocked != nil || len(t.run.Drains()) == 0 {
		return false
	}
	if was.Obstacle.Hold == nil {
		return true
	}
	held := t.base.Pod(was.Obstacle.Hold.Pod)
	w := FindRoot(t.run, t.base.Root(held).Key())
	return w.Exists() && evictedPod(t.run, w).Exists()
}

// noRunLost rejects an edit that avoids skipped runs by moving scheduled times out of the simulation.
// That check doesn't apply to runs lost to a DST change, which are found from the calendar.
func noRunLost(t reruns) bool {
	const enough = 2000
	was, s := FindSchedule(t.base, t.object), FindSchedule(t.run, t.edited)
	if !s.Exists() || t.run.LosesRuns(s) || len(t.run.Firings(s, t.run.Start(), time.Time{}, 1)) == 0 {
		return false
	}
	slots := func(run *result.Run, s result.Schedule) int {
		return len(run.Firings(s, run.Start(), run.Clock(run.End()+1), enough))
	}
	overruns := t.run.Diagnostics().ContainsFunc(func(d history.Diagnostic) bool { return d.Object == s.ID() && d.Code == problem.LongerThanInterval })
	return (!t.base.SkipsSlots(was) || slots(t.run, s) >= slots(t.base, was)) && (!overruns || t.run.MayOverlap(s))
}
