package whatif

import (
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// DelayTrial delays one node's heartbeats in each simulation of a comparison, beginning at the settled start.
type DelayTrial struct {
	Node     int
	Delay    result.Time
	Verdicts []DelayVerdict // These are the results so far, in the order of the comparison's Runs.

	comparison *Comparison
	branch     *sim.Simulation
}

// DelayVerdict says whether the node is marked Unknown, and whether any of its pods is evicted although it is healthy.
type DelayVerdict struct{ Unknown, Evicts bool }

// NewDelayTrial prepares a trial. It finishes the comparison first, if need be.
func NewDelayTrial(comparison *Comparison, node int, delay result.Time) *DelayTrial {
	return &DelayTrial{Node: node, Delay: delay, comparison: comparison}
}

// Step does a small amount of work, and reports whether any is left.
func (t *DelayTrial) Step() bool {
	switch runs := t.comparison.Runs; {
	case !t.comparison.Done():
		t.comparison.Step()
	case len(t.Verdicts) == len(runs):
		return false
	case t.branch == nil:
		t.branch = runs[len(t.Verdicts)].Baseline().DelayHeartbeats(t.Node, t.Delay)
	case !t.branch.Step():
		t.Verdicts, t.branch = append(t.Verdicts, t.judge(result.Finish(t.branch))), nil
	}
	return true
}

// Progress is the fraction of the work that is done.
func (t *DelayTrial) Progress() float64 {
	return (t.comparison.Progress() + float64(len(t.Verdicts))/float64(len(latency.Profiles)+1)) / 2
}

func (t *DelayTrial) judge(run *result.Run) (verdict DelayVerdict) {
	verdict.Unknown = run.Node(t.Node).Timeline().ContainsFunc(func(state history.NodeState) bool { return state.Condition == history.Unknown })
	for e := range run.Evictions().From(run.Settled().Evictions().Len()).Values() {
		if e.Cause == history.ByTaint && run.Pod(e.Pod).Node() == t.Node && run.Countdowns().At(e.Countdown).Failure != result.Never {
			verdict.Evicts = true
		}
	}
	return verdict
}
