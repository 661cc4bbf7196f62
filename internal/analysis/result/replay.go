package result

import (
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/scheduler"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Replay recomputes the scheduler's reasons for past attempts. It is fastest if the attempts are passed in time order.
type Replay struct{ replay *scheduler.Replay }

// Replay returns a Replay that is positioned at the simulation's start time.
func (r *Run) Replay() Replay { return Replay{cluster.Find[*scheduler.Controller](r.cluster).Replay()} }

// Explain returns the filter result and the scores of every node in the attempt.
func (p Replay) Explain(attempt history.Attempt) placement.Explanation {
	return p.replay.ViewAt(&attempt).Explain(attempt.Subject, func() []placement.Budget { return attempt.Budgets })
}

// Best returns only the names of the nodes that shared the highest score in the attempt.
func (p Replay) Best(attempt history.Attempt) []string {
	if attempt.NodeID == None {
		return nil
	}
	return p.replay.ViewAt(&attempt).Best(attempt.Subject)
}

// Feasible returns the IDs of the nodes that passed every filter in the attempt.
func (p Replay) Feasible(attempt history.Attempt) []int32 {
	return p.replay.ViewAt(&attempt).Feasible(attempt.Subject)
}
