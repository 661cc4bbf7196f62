package whatif

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Claim is what a fix says that it achieves. It is tested on a run of the edited text.
type Claim struct {
	Text string
	// holds needs the trouble to have had its chance: deleting its object, or moving it out of the way of an event, is no fix.
	holds func(reruns) bool
}

// reruns is the runs before and after an edit. The edit may give the object a new name.
type reruns struct {
	base, run      *result.Run
	object, edited string
}

// The claims.
var (
	NonePending  = &Claim{"no pod of it stays Pending", ofWorkload(neverStuck)}
	NoneEvicted  = &Claim{"no pod of it is evicted", ofWorkload(neverEvicted)}
	NeverDown    = &Claim{"it always has a running replica", ofWorkload(neverDown)}
	DrainsFinish = &Claim{"every drain finishes", drainsFinish}
	NoRunLost    = &Claim{"no run of it is lost, doubled or skipped", noRunLost}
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

// meets reports whether a pod of the workload is on the victim's node before the victim left it.
func (t reruns) meets(w result.Workload, victim result.Pod, by result.Time) bool {
	name := t.base.Node(victim.Node()).Name()
	return firstPod(t.run, w, func(p result.Pod) bool { return p.Bound() <= by && t.run.Node(p.Node()).Name() == name }).Exists()
}

// neverEvicted refuses an edit that keeps a pod where it is of no use, and so leaves the workload down for longer.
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

// noRunLost needs as many slots within the run as there were, unless the trouble is a clock change, which the calendar decides.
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
