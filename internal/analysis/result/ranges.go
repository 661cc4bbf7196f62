package result

import (
	"github.com/kubewhen/kubewhen/internal/sim/control/eviction"
	"github.com/kubewhen/kubewhen/internal/sim/control/podgc"
	"github.com/kubewhen/kubewhen/internal/sim/control/tainteviction"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Ranges says how much sooner and later than the simulation a real cluster may evict.
type Ranges struct {
	run        *Run
	countdowns tainteviction.Ranges
}

// Ranges begins a series of questions, which share their work.
func (r *Run) Ranges() Ranges { return Ranges{r, tainteviction.NewRanges(r.cluster)} }

// Of gives the range of an eviction.
func (g Ranges) Of(e *history.Eviction) (earliest, latest Time) {
	switch e.Cause {
	case history.ByTaint:
		return g.OfCountdown(&g.run.cluster.History.Countdowns[e.Countdown])
	case history.ByNodeDeleted:
		return e.At, e.At + 2*podgc.Period
	case history.ByPressure:
		return e.At, e.At + eviction.Period
	case history.ByReclaim: // Unless a handler deletes the Node, the control plane has to notice that it is gone.
		return e.At, e.At + g.run.PhaseAt(e.At).Timings.Grace + podgc.OrphanWait + 2*podgc.Period
	case history.ByPreemption, history.ByDrain:
	}
	return e.At, e.At
}

// OfCountdown gives the range of the moment at which a countdown is due.
func (g Ranges) OfCountdown(c *history.Countdown) (earliest, latest Time) { return g.countdowns.Of(c) }
