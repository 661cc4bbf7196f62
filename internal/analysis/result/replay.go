package result

import (
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/scheduler"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Replay works out the scheduler's reasons for past attempts. It is quickest if asked in the order of time.
type Replay struct{ replay *scheduler.Replay }

// Replay starts at the beginning.
func (r *Run) Replay() Replay { return Replay{cluster.Find[*scheduler.Controller](r.cluster).Replay()} }

// Explain gives every node's verdict in that attempt.
func (p Replay) Explain(attempt history.Attempt) placement.Explanation {
	return p.replay.ViewAt(&attempt).Explain(attempt.Subject, func() []placement.Budget { return attempt.Budgets })
}

// Best gives only the nodes that were tied at the top.
func (p Replay) Best(attempt history.Attempt) []string {
	if attempt.NodeID == None {
		return nil
	}
	return p.replay.ViewAt(&attempt).Best(attempt.Subject)
}
