// Package upgrade rolls through nodes as a managed pool does: it drains each, and reboots or replaces it.
package upgrade

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	alarm   cluster.Alarm
	open    []int // upgrades with work left
	due     bool  // something has changed since they were looked at
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	c.alarm = in.NewAlarm(cluster.MachinesBoot, func(int) { c.finishWaits() }, cluster.Always)
	in.On.UpgradeRequested.Watch(c.requested)
	in.On.DrainEnded.Watch(func(*cluster.Drain) { c.due = true })
	in.On.NodeEdited.Watch(func(cluster.NodeEdit) { c.due = true })
	in.On.ConditionPosted.Watch(func(cluster.ConditionPost) { c.due = true })
	in.On.NodeDeleted.Watch(func(*cluster.Node) { c.due = true })
	in.On.NodeFailed.Watch(c.nodeFailed)
	in.On.PodTerminating.Watch(c.podTerminating)
	in.On.AfterSync.Add(c.work)
	in.On.Concluded.Watch(c.conclude)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.open = slices.Clone(c.open)
	return &f
}

// roll is one upgrade, while it is looked at.
type roll struct {
	*Controller
	*cluster.Upgrade
}

func (c *Controller) requested(u *cluster.Upgrade) {
	c.due = true
	if u.To != cluster.Never || slices.Contains(c.open, u.ID) {
		return
	}
	for _, id := range c.open { // a new profile begins again with every worker
		if earlier := c.cluster.Upgrades[id]; u.Event == cluster.None && earlier.Event == cluster.None {
			earlier.Nodes = slices.DeleteFunc(earlier.Nodes, func(n cluster.NodeUpgrade) bool { return n.Phase == cluster.Queued })
		}
	}
	c.open = append(c.open, u.ID)
	roll{c, u}.plan()
}

// nodeFailed finds a node that goes down in the middle of its reboot. It has then to be rebooted again.
func (c *Controller) nodeFailed(n *cluster.Node) {
	for _, id := range c.open {
		u := c.cluster.Upgrades[id]
		for i := range u.Nodes {
			if own := &u.Nodes[i]; own.Node == n.ID && own.Phase == cluster.Rebooting {
				roll{c, u}.reboot(own)
			}
		}
	}
}

// podTerminating takes an eviction for progress, so that a slow drain is followed to its end.
func (c *Controller) podTerminating(t cluster.Termination) {
	if e := c.cluster.EvictionOf(t.Pod); e != nil && e.Cause == cluster.ByDrain && len(c.open) > 0 {
		roll{c, c.cluster.Upgrades[c.open[len(c.open)-1]]}.prolong(c.cluster.Now)
	}
}

func (c *Controller) finishWaits() {
	c.due = true
	for _, id := range c.open {
		r := roll{c, c.cluster.Upgrades[id]}
		for i := range r.Nodes {
			if n := &r.Nodes[i]; r.length(n.Phase) != cluster.Never && n.Since+r.length(n.Phase) <= c.cluster.Now {
				r.finishWait(n)
			}
		}
	}
}

func (c *Controller) work() bool {
	if !c.due || len(c.open) == 0 {
		return false
	}
	c.due = false
	for _, id := range c.open {
		r := roll{c, c.cluster.Upgrades[id]}
		c.cluster.Charge(len(r.Nodes))
		r.follow()
		if r.Stopped == cluster.None {
			r.startNodes()
		}
		r.end()
	}
	c.open = cluster.Sweep(c.open, func(id int) bool {
		return c.cluster.Upgrades[id].To != cluster.Never && roll{c, c.cluster.Upgrades[id]}.count((*cluster.NodeUpgrade).UnderWay) == 0
	})
	return true
}

func (r roll) count(test func(*cluster.NodeUpgrade) bool) (count int) {
	for i := range r.Nodes {
		if test(&r.Nodes[i]) {
			count++
		}
	}
	return count
}

func (r roll) prolong(at cluster.Time) {
	if r.Event != cluster.None {
		r.cluster.Prolong(at)
	}
}

func (r roll) end() {
	if r.To != cluster.Never {
		return
	}
	if r.Stopped == cluster.None && r.count(func(n *cluster.NodeUpgrade) bool { return n.Phase != cluster.Upgraded }) > 0 {
		return
	}
	r.To = r.cluster.Now
	switch {
	case r.Event == cluster.None:
	case r.Stopped == cluster.None:
		r.cluster.Log("Scenario", "UpgradeFinished", "The upgrade has finished")
	default:
		r.abandon()
	}
}

// abandon lets the nodes that it has not reached take pods again.
func (r roll) abandon() {
	in, reason := r.cluster, "UpgradeFailed"
	if r.Surge == scenario.Ahead {
		reason = "PodEvictionFailure"
		for _, n := range r.Nodes {
			if n.Phase <= cluster.HasRoom && !in.Nodes[n.Node].Deleted {
				in.Node(in.Nodes[n.Node]).Cordon(n.Cordoned)
			}
		}
	}
	name := in.Nodes[in.Drains[r.Stopped].Nodes[0]].Name
	in.Warn("Scenario", reason, "The upgrade stops at "+name)
	in.Note(r.Item, problem.Warning, problem.UpgradeFailed, r.Path, "The upgrade stops at %s, which stays cordoned. What the provider then undoes is not modelled.", name)
}

func (c *Controller) conclude(cluster.Time) {
	for _, id := range c.open {
		if u := c.cluster.Upgrades[id]; u.To == cluster.Never && u.Event != cluster.None {
			done, total := u.Count()
			c.cluster.Note(u.Item, problem.Warning, problem.UpgradeUnfinished, u.Path, "The upgrade has done %d of %s when the run ends.", done, words.Count(total, "node"))
		}
	}
}
