package scheduler

import (
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Replay rebuilds the scheduler's view as it was at past attempts. When the attempts are visited in order, each change is applied only once.
type Replay struct {
	scheduler *Controller
	view      *placement.Cluster
	applied   int
}

// Replay returns a Replay that starts at the first attempt.
func (c *Controller) Replay() *Replay { return &Replay{scheduler: c} }

// ViewAt returns the scheduler's view at the time of an attempt. The view is valid until the next call.
func (r *Replay) ViewAt(attempt *history.Attempt) *placement.Cluster {
	c := r.scheduler
	if r.view == nil || r.applied > attempt.Applied {
		r.view, r.applied = c.firstSeen.Fork(), c.cluster.History.Attempts[0].Applied
	}
	for ; r.applied < attempt.Applied; r.applied++ {
		r.view.Apply(c.changes[r.applied])
	}
	return r.view
}
