package whatif

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/result"
)

// Claim is what a fix says that it achieves. It is tested on a run of the edited text.
type Claim struct {
	Text string
	// holds needs what the trouble is about to be still there: deleting it is no fix.
	holds func(run *result.Run, object string) bool
}

// The claims.
var (
	NonePending  = &Claim{"no pod of it stays Pending", ofWorkload(neverStuck)}
	NoneEvicted  = &Claim{"no pod of it is evicted", ofWorkload(neverEvicted)}
	NeverDown    = &Claim{"it always has a running replica", ofWorkload(func(run *result.Run, w *result.Workload) bool { return !everDown(run, w) })}
	DrainsFinish = &Claim{"every drain finishes", drainsFinish}
	NoRunLost    = &Claim{"no run of it is lost, doubled or skipped", noRunLost}
)

func ofWorkload(test func(*result.Run, *result.Workload) bool) func(*result.Run, string) bool {
	return func(run *result.Run, id string) bool {
		w := findRoot(run, id)
		return w != nil && firstPod(run, w, func(p *result.Pod) bool { return p.Started != result.Never }) != nil && test(run, w)
	}
}

func neverStuck(run *result.Run, w *result.Workload) bool {
	return firstPod(run, w, func(p *result.Pod) bool { return IsStuck(run, p) }) == nil
}

func neverEvicted(run *result.Run, w *result.Workload) bool {
	counting := func(c result.Countdown) bool { return c.Cancelled == result.Never && run.Root(run.Pods[c.Pod]) == w }
	evicted := func(p *result.Pod) bool { return run.EvictionOf(p) != nil }
	return firstPod(run, w, evicted) == nil && !slices.ContainsFunc(run.Countdowns, counting) && neverStuck(run, w)
}

func drainsFinish(run *result.Run, _ string) bool {
	_, blocked := run.BlockedTurn()
	return blocked == nil && len(run.Drains) > 0
}

func noRunLost(run *result.Run, id string) bool {
	s := findSchedule(run, id)
	return s != nil && !run.LosesRuns(s) && len(run.Firings(s, run.Start, time.Time{}, 1)) > 0
}
