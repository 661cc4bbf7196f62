// Package upgrade simulates the rolling upgrade of managed node pools. It drains each node, and then reboots or replaces it.
package upgrade

import (
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster  *cluster.Cluster
	alarm    cluster.Alarm
	upgrades []*Upgrade
	open     []int // upgrades with work left
	due      bool  // whether something has changed since they were last checked
	held     bool  // whether a protection has kept a node from starting, so that any change to a pod may matter
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	c.alarm = in.NewAlarm(cluster.MachinesBoot, func(int) { c.finishWaits() })
	in.Ask.Rebooting = c.rebooting
	in.On.UpgradeRequested.Watch(c.requested)
	in.On.DrainEnded.Watch(func(*cluster.Drain) { c.due = true })
	in.On.NodeEdited.Watch(func(cluster.NodeEdit) { c.due = true })
	in.On.ConditionPosted.Watch(func(cluster.ConditionPost) { c.due = true })
	in.On.NodeDeleted.Watch(func(*cluster.Node) { c.due = true })
	in.On.NodeRecovered.Watch(func(*cluster.Node) { c.due = true })
	in.On.ZoneRecovered.Watch(func(string) { c.due = true })
	in.On.NodeFailed.Watch(c.nodeFailed)
	in.On.PodTerminating.Watch(c.podTerminating)
	in.On.PodChanged.Watch(func(*cluster.Pod) { c.due = c.due || c.held })
	in.On.ObjectsChanged.Watch(func(cluster.Time) { c.due = c.due || c.held })
	in.On.AfterSync.Add(c.work)
	in.On.Concluded.Watch(c.conclude)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.open, f.upgrades = slices.Clone(c.open), cluster.CloneAll(c.upgrades, func(u *Upgrade) {
		u.Pools = cluster.CloneAll(u.Pools, func(p *Pool) { p.Nodes = slices.Clone(p.Nodes) })
	})
	return &f
}

// roll pairs one pool of an upgrade with the controller that is processing it.
type roll struct {
	*Controller
	*Upgrade
	*Pool
}

// Upgrades lists the upgrades that have started, in order.
func (c *Controller) Upgrades() []*Upgrade { return c.upgrades }

// OfEvent returns the upgrade that a Scenario event started, or nil.
func (c *Controller) OfEvent(event int) *Upgrade {
	for _, u := range c.upgrades {
		if u.Event == event && event != cluster.None {
			return u
		}
	}
	return nil
}

// busy returns the node's state in the upgrade that currently has it out of service, or nil.
func (c *Controller) busy(node int) *NodeUpgrade {
	for _, u := range c.upgrades {
		for _, own := range u.All() {
			if own.Node == node && own.Busy() {
				return own
			}
		}
	}
	return nil
}

func (c *Controller) upgrading(node int) bool { return c.busy(node) != nil }

func (c *Controller) rebooting(n *cluster.Node) bool {
	own := c.busy(n.ID)
	return own != nil && own.Phase == Rebooting
}

func (c *Controller) requested(request cluster.UpgradeRequest) {
	if u := c.OfEvent(request.Event); u != nil {
		u.Origin, u.NextWindow = request.Origin, request.NextWindow
		c.begin(u)
	} else if pools := c.split(request); pools != nil {
		u := &Upgrade{ID: len(c.upgrades), Origin: request.Origin, Event: request.Event, NextWindow: request.NextWindow,
			From: c.cluster.Now, To: cluster.Never, Pools: pools, Stopped: cluster.None, Returning: cluster.None}
		c.upgrades = append(c.upgrades, u)
		c.begin(u)
	}
}

func (c *Controller) begin(u *Upgrade) {
	c.due = true
	if u.To != cluster.Never || slices.Contains(c.open, u.ID) {
		return
	}
	for _, id := range c.open { // A new latency profile restarts the rollout for every worker.
		for _, earlier := range c.upgrades[id].Pools {
			if u.Event == cluster.None && c.upgrades[id].Event == cluster.None {
				earlier.Nodes = slices.DeleteFunc(earlier.Nodes, func(n NodeUpgrade) bool { return n.Phase == Queued })
			}
		}
	}
	c.open = append(c.open, u.ID)
	if _, total := u.Count(); u.Event != cluster.None {
		c.cluster.Log("Scenario", "UpgradeStarted", "Started upgrading "+words.Count(total, "node")+".")
	}
	for _, pool := range u.Pools {
		roll{c, u, pool}.plan()
	}
}

// nodeFailed handles a node that fails during its reboot. Such a node must be rebooted again.
func (c *Controller) nodeFailed(n *cluster.Node) {
	for _, id := range c.open {
		for pool, own := range c.upgrades[id].All() {
			if own.Node == n.ID && own.Phase == Rebooting {
				roll{c, c.upgrades[id], pool}.reboot(own)
			}
		}
	}
}

// podTerminating counts an eviction as progress, so that the simulation lasts until a slow drain ends.
func (c *Controller) podTerminating(t cluster.Termination) {
	if e := c.cluster.EvictionOf(t.Pod); e != nil && e.Cause == history.ByDrain && len(c.open) > 0 {
		c.prolong(c.upgrades[c.open[len(c.open)-1]], c.cluster.Now)
	}
}

func (c *Controller) finishWaits() {
	c.due = true
	for _, id := range c.open {
		for pool, n := range c.upgrades[id].All() {
			if r := (roll{c, c.upgrades[id], pool}); r.length(n.Phase) != cluster.Never && n.Since+r.length(n.Phase) <= c.cluster.Now {
				r.finishWait(n)
			}
		}
	}
}

func (c *Controller) work() bool {
	if !c.due || len(c.open) == 0 {
		return false
	}
	c.due, c.held = false, false
	for _, id := range c.open {
		u, waiting := c.upgrades[id], false
		for _, pool := range u.Pools {
			r := roll{c, u, pool}
			c.cluster.Charge(len(r.Nodes))
			r.follow()
			if r.Stopped == cluster.None && (!waiting || !r.PoolByPool) && !r.overlapsEarlier() {
				r.startNodes()
			}
			waiting = waiting || r.PoolByPool && !r.isDone()
		}
		c.end(u)
	}
	c.open = cluster.Sweep(c.open, func(id int) bool {
		for _, n := range c.upgrades[id].All() {
			if n.UnderWay() {
				return false
			}
		}
		return c.upgrades[id].To != cluster.Never
	})
	return true
}

// overlapsEarlier reports whether an earlier upgrade is still replacing one of the pool's nodes. Both would add a node for it.
func (r roll) overlapsEarlier() bool {
	for _, id := range r.open[:slices.Index(r.open, r.ID)] {
		for pool, other := range r.upgrades[id].All() {
			if pool.MaxSurge > 0 && other.Phase != Upgraded && r.upgrades[id].To == cluster.Never &&
				slices.ContainsFunc(r.Nodes, func(own NodeUpgrade) bool { return own.Node == other.Node && own.Node != cluster.None }) {
				return true
			}
		}
	}
	return false
}

func (r roll) count(test func(*NodeUpgrade) bool) (count int) {
	for i := range r.Nodes {
		if test(&r.Nodes[i]) {
			count++
		}
	}
	return count
}

// prolong extends the simulation to an hour after the given time, unless the Scenario sets a duration.
func (c *Controller) prolong(u *Upgrade, at cluster.Time) {
	if in := c.cluster; u.Event != cluster.None && in.Spec.Duration == nil && at != cluster.Never {
		in.End = max(in.End, min(cluster.Add(at, time.Hour), kube.Longest))
	}
}

func (c *Controller) end(u *Upgrade) {
	if u.To != cluster.Never || u.Stopped == cluster.None && slices.ContainsFunc(u.Pools, func(p *Pool) bool { return !p.isDone() }) {
		return
	}
	u.To = c.cluster.Now
	switch {
	case u.Event == cluster.None:
	case u.Stopped == cluster.None:
		c.cluster.Log("Scenario", "UpgradeFinished", "The upgrade finished.")
	default:
		for pool, n := range u.All() {
			if n.Drain == u.Stopped {
				roll{c, u, pool}.abandon()
			}
		}
	}
}

// abandon reports a failed upgrade, and uncordons the pool's nodes that were cordoned in advance but not yet drained.
func (r roll) abandon() {
	in, event := r.cluster, "UpgradeFailed"
	if r.Surge == platform.Ahead {
		event = "PodEvictionFailure"
		for _, n := range r.Nodes {
			if n.Phase <= HasRoom && !in.Nodes[n.Node].Deleted {
				in.Node(in.Nodes[n.Node]).Cordon(n.Cordoned)
			}
		}
	}
	name := words.Code(in.Nodes[in.Drains[r.Stopped].Nodes[0]].Name)
	in.Warn("Scenario", event, fmt.Sprintf("The upgrade stopped because %s could not be drained.", name))
	in.Note(r.Item, problem.Warning, problem.UpgradeFailed, r.Path,
		"The upgrade stops because %s can't be drained. That node stays cordoned. Any rollback by the provider is not modeled.", name)
}

func (c *Controller) conclude(cluster.Time) {
	for _, id := range c.open {
		if u := c.upgrades[id]; u.To == cluster.Never && u.Event != cluster.None {
			done, total := u.Count()
			c.cluster.Note(u.Item, problem.Warning, problem.UpgradeUnfinished, u.Path,
				"The upgrade has not finished when the simulation ends, with %d of %s upgraded.",
				done, words.Count(total, "node"))
		}
	}
}
