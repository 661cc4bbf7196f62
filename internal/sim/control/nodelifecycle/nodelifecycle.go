// Package nodelifecycle marks nodes Unknown when they stop sending heartbeats, and taints unhealthy nodes at the rate that their zone allows.
package nodelifecycle

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	pass    cluster.Alarm
	nodes   cluster.Table[nodeState]

	due        bool // A pass runs only when it could find a change.
	turnIsDue  bool // A zone's queue may have its next turn. That needs no look at the other nodes.
	nextPass   cluster.Time
	nextGrace  cluster.Time // This is when the next node's grace period ends.
	graceSince cluster.Time // A controller restart or the end of a full disruption resets every node's grace period.
	zones      []*zone
	allDown    bool
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	c.pass = in.NewAlarm(cluster.NodesAreChecked, func(id int) { c.turnIsDue, c.due = true, c.due || id != cluster.None || in.Now >= c.nextGrace })
	in.On.BeforeSync.Add(c.monitorNodes)
	for _, topic := range []*cluster.Topic[*cluster.Node]{&in.On.NodeAdded, &in.On.NodeFailed, &in.On.NodeDeleted} {
		topic.Watch(func(*cluster.Node) { c.due = true })
	}
	in.On.NodeDelayed.Watch(func(cluster.Delay) { c.due = true })
	// Cordoning a node does not affect its health.
	in.On.NodeEdited.Watch(func(edit cluster.NodeEdit) { c.due = c.due || edit.Was.Unschedulable == edit.Node.Unschedulable })
	in.On.ConditionPosted.Watch(c.conditionPosted)
	in.On.NodeAdded.Watch(c.noteTaints)
	in.On.NodeTainted.Watch(c.noteTaints)
	in.On.NodeDeleted.Watch(c.dequeue)
	in.On.Loaded.Watch(c.resume)
	in.On.ManagerStarted.Watch(c.restart)
	in.On.NodeRelisted.Watch(c.relist)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.nodes, f.zones = slices.Clone(c.nodes), cluster.CloneAll(c.zones, func(z *zone) { z.queue = slices.Clone(z.queue) })
	return &f
}

type nodeState struct {
	changed    bool // whether its condition has changed and its taints are not updated yet
	queued     bool // whether it is in its zone's queue for a NoExecute taint
	queuedAt   cluster.Time
	strayUntil cluster.Time // when the controller removes a lifecycle taint that someone else set
	jitter     jitter       // the uncertainty in when its condition last changed
}

func (c *Controller) conditionPosted(post cluster.ConditionPost) {
	c.due = true
	if post.Was != post.Node.Condition {
		state := c.nodes.Of(post.Node.ID)
		state.changed, state.jitter = true, jitter{}
	}
}

func (c *Controller) restart(now cluster.Time) {
	c.due, c.nextPass, c.graceSince, c.zones, c.allDown = true, 0, now, nil, false
}

// relist removes the controller's NoExecute taint from a node, so that the node is queued for it again.
func (c *Controller) relist(n *cluster.Node) {
	c.nodes.Of(n.ID).queued = false
	if n.Condition != history.Ready && n.Silent() && slices.ContainsFunc(n.Pods, func(id int) bool { return c.cluster.Pods[id].Ready }) {
		c.markPods(n)
	}
	if key := taint.OfCondition(n.Taints); key != "" && !n.Deleted {
		c.cluster.Node(n).Edit(func(spec *placement.Node) { spec.Taints = taint.Set(spec.Taints, key, kube.NoExecute, false) })
	}
}

func (c *Controller) monitorNodes() bool {
	if !c.due && !c.turnIsDue || c.cluster.ManagerDown() {
		return false
	}
	if c.due {
		c.nextGrace = c.checkNodes()
	}
	next := c.nextGrace
	for _, z := range c.zones {
		next = min(next, c.serveQueue(z))
	}
	c.due, c.turnIsDue = false, false
	if next != c.nextPass {
		c.nextPass = next
		c.cluster.SetTimer(c.pass, next, cluster.None)
	}
	return true
}

// checkNodes updates every node's condition and taints, and returns when the next grace period ends.
func (c *Controller) checkNodes() cluster.Time {
	next, grace := cluster.Never, c.cluster.Timings().Grace
	for _, n := range c.cluster.Nodes {
		if since := max(n.FailedAt, c.graceSince); !n.Deleted && n.Silent() && n.Condition != history.Unknown && cluster.Add(since, grace) <= c.cluster.Now {
			wasReady := n.Condition == history.Ready
			c.cluster.Node(n).SetCondition(history.Unknown)
			if wasReady {
				c.markPods(n)
			}
			c.nodes.Of(n.ID).jitter = c.detectionJitter(since, grace)
		}
	}
	c.judgeZones()
	for _, n := range c.cluster.Nodes {
		if n.Deleted {
			continue
		}
		if n.Silent() && n.Condition != history.Unknown {
			next = min(next, cluster.Add(max(n.FailedAt, c.graceSince), grace))
		}
		c.followCondition(n)
	}
	return next
}

// markPods sets a node's pods not ready. The controller does so only when it changes a Ready condition itself,
// or when it starts, so the pods of a node that reports NotReady stay ready.
func (c *Controller) markPods(n *cluster.Node) {
	for _, id := range n.Pods {
		c.cluster.Warn(c.cluster.Pods[id].Key(), "NodeNotReady", "Node is not ready")
		c.cluster.Pod(c.cluster.Pods[id]).Mark(true)
	}
}

// followCondition updates a node's taints to match its condition. NoSchedule changes immediately.
// NoExecute waits in the zone's queue, unless it only replaces the other lifecycle taint.
func (c *Controller) followCondition(n *cluster.Node) {
	state := c.nodes.Of(n.ID)
	changed, tainted := state.changed, taint.OfCondition(n.Taints) != ""
	state.changed = false
	healthy := n.Condition == history.Ready || c.allDown
	if healthy && state.queued {
		c.dequeue(n)
	}
	clearing := healthy && tainted && state.strayUntil <= c.cluster.Now
	var uncertain jitter
	if changed {
		uncertain = state.jitter
	}
	if changed && tainted && !healthy {
		c.cluster.Node(n).RecordTainting(history.Tainting{Sooner: c.cluster.Now - uncertain.sooner,
			Later: c.cluster.Now + uncertain.later + latency.Monitor + c.cluster.Timings().TaintLag})
	}
	if changed || clearing {
		c.cluster.Node(n).Edit(func(spec *placement.Node) {
			for _, key := range []string{taint.NotReady, taint.Unreachable} {
				wanted := n.Condition != history.Ready && key == n.Condition.Taint()
				spec.Taints = taint.Set(spec.Taints, key, kube.NoSchedule, wanted)
				spec.Taints = taint.Set(spec.Taints, key, kube.NoExecute, wanted && tainted && !healthy)
			}
		})
	}
	if healthy || tainted || state.queued {
		return
	}
	state.queued, state.queuedAt, state.jitter = true, c.cluster.Now, uncertain
	if n.Condition == history.Unknown && changed {
		state.queuedAt += c.cluster.Timings().TaintLag
	}
	z := c.zoneOf(n.Labels)
	z.queue = append(z.queue, n.ID)
}

func (c *Controller) dequeue(n *cluster.Node) {
	c.nodes.Of(n.ID).queued = false
	for _, z := range c.zones {
		z.queue = cluster.Without(z.queue, n.ID)
	}
}

// serveQueue taints as many nodes as the zone's rate limit allows now, and returns when it can taint the next one.
func (c *Controller) serveQueue(z *zone) cluster.Time {
	for len(z.queue) > 0 && z.interval != cluster.Never {
		n, state := c.cluster.Nodes[z.queue[0]], c.nodes.Of(z.queue[0])
		if at := max(state.queuedAt, z.nextTurn); at > c.cluster.Now {
			return at
		}
		c.cluster.Node(n).RecordTainting(history.Tainting{
			Zone: z.key, Interval: z.interval,
			Sooner: max(state.queuedAt-state.jitter.sooner, z.openedAt-z.opening.sooner),
			Later:  max(state.queuedAt+state.jitter.later, z.openedAt+z.opening.later, z.stalledTo) + latency.Monitor,
		})
		z.nextTurn = c.cluster.After(z.interval)
		c.dequeue(n)
		c.cluster.Node(n).Edit(func(spec *placement.Node) {
			spec.Taints = taint.Set(spec.Taints, n.Condition.Taint(), kube.NoExecute, true)
		})
	}
	return cluster.Never
}

// noteTaints explains what happens to a lifecycle taint on a Ready node.
func (c *Controller) noteTaints(n *cluster.Node) {
	for _, t := range taint.Evicting(n.Taints) {
		if n.Condition == history.Ready && (t.Key == taint.NotReady || t.Key == taint.Unreachable) {
			c.cluster.Note(n.Item, problem.Warning, problem.ManagedTaint, "spec.taints",
				"%s is Ready, so the node controller removes the %s taint on its next pass. To simulate a node failure, use a `fail` or `notReady` event.",
				words.Code(n.Name), words.Code(t.String()))
			c.nodes.Of(n.ID).strayUntil = c.cluster.After(latency.Monitor)
			c.cluster.SetTimer(c.pass, c.cluster.After(latency.Monitor), n.ID)
		}
	}
}
