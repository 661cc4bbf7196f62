package result

import (
	"github.com/kubewhen/kubewhen/internal/sim/control/eviction"
	"github.com/kubewhen/kubewhen/internal/sim/control/podgc"
	"github.com/kubewhen/kubewhen/internal/sim/control/tainteviction"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Ranges computes how much earlier or later than in the simulation an eviction can happen on a real cluster.
type Ranges struct {
	run        *Run
	countdowns tainteviction.Ranges
}

// Ranges returns a Ranges that caches its work, so use the same one for many evictions.
func (r *Run) Ranges() Ranges { return Ranges{r, tainteviction.NewRanges(r.cluster)} }

// Of returns the earliest and latest time of an eviction on a real cluster.
func (g Ranges) Of(e *history.Eviction) (earliest, latest Time) {
	switch e.Cause {
	case history.ByTaint:
		return g.OfCountdown(&g.run.cluster.History.Countdowns[e.Countdown])
	case history.ByNodeDeleted:
		if g.run.cluster.Nodes[g.run.Pod(e.Pod).Node()].Inferred { // The node was deleted at some time before the dump.
			return 0, e.At + 2*podgc.Period
		}
		return e.At, e.At + 2*podgc.Period
	case history.ByPressure:
		gaps := Time(e.Kubelet.Earlier)
		return e.At - gaps*(eviction.Period-eviction.ShortestGap), e.At + eviction.Period + gaps*(eviction.LongestGap-eviction.Period)
	case history.ByReclaim: // Unless a termination handler deletes the Node, the control plane must first notice that it is gone.
		return e.At, e.At + g.run.PhaseAt(e.At).Timings.Grace + podgc.OrphanWait + 2*podgc.Period
	case history.ByPreemption, history.ByDrain:
	}
	return e.At, e.At
}

// OfCountdown returns the earliest and latest time at which a countdown expires on a real cluster.
func (g Ranges) OfCountdown(c *history.Countdown) (earliest, latest Time) { return g.countdowns.Of(c) }
