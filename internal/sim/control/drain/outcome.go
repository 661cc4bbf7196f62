package drain

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (c *Controller) fail(d *cluster.Drain, code problem.Code, obstacle *cluster.Obstacle) {
	in := c.cluster
	n, why := in.Nodes[d.Turn().Node], in.SayObstacle(obstacle)
	c.drains[d.ID].toEvict = nil
	in.Warn(n.Key(), "DrainFailed", "unable to drain node \""+n.Name+"\": "+why)
	in.Note(d.Item, problem.Warning, code, d.Path, "%s is cordoned but not drained: %s.", n.Name, strings.TrimSuffix(why, "."))
	c.end(d, obstacle)
}

func (c *Controller) end(d *cluster.Drain, obstacle *cluster.Obstacle) {
	c.due = true
	c.noteOverrun(d)
	c.cluster.Drain(d).EndTurn(obstacle)
}

// obstacle is what a busy drain is waiting for.
func (c *Controller) obstacle(d *cluster.Drain) *cluster.Obstacle {
	state := &c.drains[d.ID]
	if len(state.toEvict) > 0 {
		return &cluster.Obstacle{Kind: cluster.HeldByBudget, Hold: d.Turn().Hold}
	}
	if p := c.cluster.Pods[state.toWait[0]]; p.Stopped != cluster.Never && len(p.Finalizers()) > 0 {
		return &cluster.Obstacle{Kind: cluster.HeldByFinalizer, Pod: p.ID, Finalizers: p.Finalizers()}
	}
	return &cluster.Obstacle{Kind: cluster.PodTerminating, Pod: state.toWait[0], Silent: c.cluster.Nodes[d.Turn().Node].Silent()}
}

func (c *Controller) noteHold(d *cluster.Drain) {
	in := c.cluster
	if turn := d.Turn(); turn.Hold != nil && turn.Forced == nil && turn.HeldTo-turn.From > time.Minute {
		in.Note(d.Item, problem.Note, problem.DrainHeld, d.Path, "The drain of %s is held for %s by the PodDisruptionBudget %s.",
			in.Nodes[turn.Node].Name, words.Duration(turn.HeldTo-turn.From), in.Budgets[turn.Hold.Budget].Metadata.Name)
	}
}

func (c *Controller) noteOverrun(d *cluster.Drain) {
	if c.cluster.Now > d.WindowEnd && d.Turn().From <= d.Cutoff {
		c.cluster.Note(d.Item, problem.Warning, problem.DrainOutlastsWindow, d.Path, "The drain of %s outlasts the window %s, which ends at %s.",
			c.cluster.Nodes[d.Turn().Node].Name, d.Window, c.cluster.Clock(d.WindowEnd).Format("15:04 MST on Mon 2 Jan"))
	}
}

func (c *Controller) conclude(cluster.Time) {
	in := c.cluster
	for _, d := range in.Drains {
		if state := &c.drains[d.ID]; !d.Busy() || len(state.toEvict)+len(state.toWait) == 0 {
			continue
		}
		turn := d.Turn()
		turn.Obstacle = c.obstacle(d)
		in.Note(d.Item, problem.Warning, problem.DrainBlocked, d.Path, "The drain of %s has not finished when the run ends. %s",
			in.Nodes[turn.Node].Name, in.SayObstacle(turn.Obstacle))
		c.noteOverrun(d)
	}
}
