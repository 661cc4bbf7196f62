package drain

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (c *Controller) fail(d *cluster.Drain, code problem.Code, obstacle *reason.Obstacle) {
	in := c.cluster
	n := in.Nodes[d.Turn().Node]
	c.drains[d.ID].toEvict = nil
	in.AddEvent(history.Event{Object: n.Key(), Reason: "DrainFailed", Warning: true, Message: `unable to drain node "` + n.Name + `":`, Cause: obstacle})
	in.Explain(d.Item, problem.Warning, code, d.Path, reason.FailedDrain{Node: n.Name, Obstacle: obstacle})
	c.end(d, obstacle)
}

func (c *Controller) end(d *cluster.Drain, obstacle *reason.Obstacle) {
	c.due = true
	c.noteOverrun(d)
	c.cluster.Drain(d).EndTurn(obstacle)
}

// obstacle is the first thing that an unfinished drain is waiting for. It lists everything else that would not resolve by itself.
func (c *Controller) obstacle(d *cluster.Drain) *reason.Obstacle {
	state, turn := &c.drains[d.ID], d.Turn()
	var first *reason.Obstacle
	if len(state.toEvict) > 0 {
		first = &reason.Obstacle{Kind: reason.HeldByBudget, Hold: turn.Hold}
		for i := range turn.Holds {
			if hold := &turn.Holds[i]; hold.Pod != turn.Hold.Pod {
				first.Others = append(first.Others, &reason.Obstacle{Kind: reason.HeldByBudget, Hold: hold})
			}
		}
	}
	for _, id := range state.later {
		if p := c.cluster.Pods[id]; first == nil && control.ProtectedUntil(p) > c.cluster.Now {
			first = &reason.Obstacle{Kind: reason.DoNotDisrupt, Pod: id, Mention: p.Mention()}
		}
	}
	for _, id := range state.toWait {
		switch waiting := c.waitingFor(d, c.cluster.Pods[id]); {
		case first == nil:
			first = waiting
		case waiting.Silent || waiting.Finalizers != nil:
			first.Others = append(first.Others, waiting)
		}
	}
	return first
}

// waitingFor says why a pod that the drain has evicted still exists.
func (c *Controller) waitingFor(d *cluster.Drain, p *cluster.Pod) *reason.Obstacle {
	if p.Stopped != cluster.Never && len(p.Finalizers()) > 0 {
		return &reason.Obstacle{Kind: reason.HeldByFinalizer, Pod: p.ID, Mention: p.Mention(), Finalizers: p.Finalizers()}
	}
	return &reason.Obstacle{Kind: reason.PodTerminating, Pod: p.ID, Mention: p.Mention(), Silent: c.cluster.Nodes[d.Turn().Node].Silent()}
}

func (c *Controller) noteHold(d *cluster.Drain) {
	in := c.cluster
	if turn := d.Turn(); turn.Hold != nil && turn.Forced == nil && turn.HeldTo-turn.From > time.Minute {
		in.Note(d.Item, problem.Note, problem.DrainHeld, d.Path, "PDB %s blocks the drain of %s for %s.",
			words.Code(turn.Hold.BudgetName), words.Code(in.Nodes[turn.Node].Name), words.Duration(turn.HeldTo-turn.From))
	}
}

func (c *Controller) noteOverrun(d *cluster.Drain) {
	if c.cluster.Now > d.WindowEnd && d.Turn().From <= d.Cutoff {
		c.cluster.Note(d.Item, problem.Warning, problem.DrainOutlastsWindow, d.Path, "The drain of %s overruns the %s window, which ends at %s.",
			words.Code(c.cluster.Nodes[d.Turn().Node].Name), words.Code(d.Window), c.cluster.Clock(d.WindowEnd).Format("15:04 MST on Mon 2 Jan"))
	}
}

func (c *Controller) conclude(cluster.Time) {
	in := c.cluster
	for _, d := range in.Drains {
		if state := &c.drains[d.ID]; !d.Busy() || state.left() == 0 {
			continue
		}
		turn := d.Turn()
		turn.Obstacle = c.obstacle(d)
		node := in.Nodes[turn.Node]
		in.Explain(d.Item, problem.Warning, problem.DrainBlocked, d.Path,
			reason.EndlessDrain{Node: node.Name, Obstacle: turn.Obstacle, Uncordoned: !node.Unschedulable && !d.ByKarpenter})
		c.noteOverrun(d)
	}
}
