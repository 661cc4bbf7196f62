// Package tainteviction counts down the time for which pods tolerate NoExecute taints, and evicts them.
package tainteviction

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	due     cluster.Alarm
	running cluster.Table[int]  // by pod: one plus the index of its countdown, or 0 if it has none
	lost    cluster.Table[bool] // by pod: whether its countdown was lost when the controller manager stopped
	started cluster.Time        // when the current controller manager started
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	c.due = in.NewAlarm(cluster.PodsAreEvicted, func(id int) { c.evictIfDue(in.Pods[id]) })
	in.On.NodeEdited.Watch(c.nodeEdited)
	in.On.NodeRelisted.Watch(func(n *cluster.Node) {
		if !n.Deleted {
			c.reviewCountdowns(n)
		}
	})
	in.On.PodBound.Watch(func(b cluster.Binding) {
		c.reviewCountdown(b.Pod)
		if running := c.of(b.Pod); running != nil && b.Listed && b.Pod.Dumped() != nil {
			c.resume(b.Pod, running)
		}
	})
	in.On.PodUpdated.Watch(c.podUpdated)
	in.On.PodChanged.Watch(func(p *cluster.Pod) {
		if !p.Active() {
			c.cancelCountdown(p, false)
		}
	})
	in.On.ManagerStopped.Watch(c.forget)
	in.On.ManagerStarted.Watch(func(at cluster.Time) { c.started = at })
	in.On.Concluded.Watch(c.noteUnfinishedCountdowns)
	in.On.Concluded.Watch(c.noteCloseCalls)
}

// IsConsequence implements control.Routine. A countdown counts unless it is the next round of an eviction loop.
func (c *Controller) IsConsequence(t cluster.Timer, so *control.Consequences) bool {
	return so.IsLoss(c.cluster.Pods[t.ID])
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.running, f.lost = slices.Clone(c.running), slices.Clone(c.lost)
	return &f
}

// of returns the pod's running countdown, or nil.
func (c *Controller) of(p *cluster.Pod) *history.Countdown {
	if p.ID >= len(c.running) || c.running[p.ID] == 0 {
		return nil
	}
	return &c.cluster.History.Countdowns[c.running[p.ID]-1]
}

func (c *Controller) nodeEdited(edit cluster.NodeEdit) {
	if !slices.Equal(taint.Evicting(edit.Was.Taints), taint.Evicting(edit.Node.Taints)) {
		c.reviewCountdowns(edit.Node)
	}
}

func (c *Controller) podUpdated(u cluster.PodUpdate) {
	before := c.of(u.Pod)
	c.reviewCountdown(u.Pod)
	if running := c.of(u.Pod); running != nil && before != nil && running.Start == before.Start {
		taints := c.cluster.Nodes[u.Pod.Node].Taints
		was, is := c.cluster.Matcher.Stay(u.Was.Shape.Spec.Tolerations, taints).For, c.cluster.Matcher.Stay(u.Pod.Shape.Spec.Tolerations, taints).For
		if is != was && is != running.Length() {
			running.Ignored = is
		}
	}
}

// forget cancels every countdown when the controller manager stops, because the timers are kept only in memory.
func (c *Controller) forget(cluster.Time) {
	for _, n := range c.cluster.Nodes {
		for _, id := range n.Pods {
			if c.of(c.cluster.Pods[id]) != nil {
				*c.lost.Of(id) = true
			}
			c.cancelCountdown(c.cluster.Pods[id], false)
		}
	}
}

func (c *Controller) cancelCountdown(p *cluster.Pod, announce bool) {
	running := c.of(p)
	if running == nil {
		return
	}
	running.Canceled, c.running[p.ID] = c.cluster.Now, 0
	if announce {
		c.cluster.Log(p.Key(), "TaintManagerEviction", "Cancelling deletion of Pod "+p.Name)
	}
}

func (c *Controller) reviewCountdowns(n *cluster.Node) {
	for _, id := range n.Pods {
		c.reviewCountdown(c.cluster.Pods[id])
	}
}

// reviewCountdown starts or cancels a pod's countdown. It never reschedules a running countdown, but an untolerated taint ends it immediately.
func (c *Controller) reviewCountdown(p *cluster.Pod) {
	if !p.Active() || p.Node == cluster.None || c.cluster.ManagerDown() {
		return
	}
	n, tolerations := c.cluster.Nodes[p.Node], p.Shape.Spec.Tolerations
	stay := c.cluster.Matcher.Stay(tolerations, n.Taints)
	if running := c.of(p); running != nil {
		// The initial taints, including those from pasted commands, are treated as if they were all added at the same time.
		fresh := c.cluster.Stage < cluster.Running && running.Resumed == nil && running.Due != c.cluster.After(stay.For)
		if stay.For != cluster.Never && !stay.Untolerated() && !fresh {
			return
		}
		c.cancelCountdown(p, !fresh)
	}
	if stay.For == cluster.Never {
		return
	}
	countdown := history.Countdown{Pod: p.ID, Start: c.cluster.Now, Due: c.cluster.After(stay.For),
		Canceled: cluster.Never, Taint: stay.Taint, Failure: cluster.Never, Tainting: cluster.None,
		Restarted: p.ID < len(c.lost) && c.lost[p.ID] && c.started == c.cluster.Now}
	if !stay.Untolerated() {
		countdown.Toleration = &tolerations[stay.Toleration]
	}
	if last := n.Tainting; last != cluster.None && c.cluster.History.Taintings[last].At == c.cluster.Now && stay.Taint.Key == taint.OfCondition(n.Taints) {
		countdown.Tainting = last
		if n.FailedAt >= 0 { // A dump doesn't show when a node sent its last heartbeat.
			countdown.Failure = n.FailedAt
		}
		c.doubtIfUnseen(p, n, &countdown)
	}
	c.cluster.History.Countdowns = append(c.cluster.History.Countdowns, countdown)
	*c.running.Of(p.ID) = len(c.cluster.History.Countdowns)
	c.cluster.SetTimer(c.due, countdown.Due, p.ID)
}

func (c *Controller) evictIfDue(p *cluster.Pod) {
	if running := c.of(p); running == nil || running.Due > c.cluster.Now {
		return
	}
	countdown := c.running[p.ID] - 1
	c.running[p.ID] = 0
	c.cluster.Log(p.Key(), "TaintManagerEviction", "Marking for deletion Pod "+p.Name)
	c.recognizeLoop(p, c.cluster.History.Countdowns[countdown])
	c.cluster.Pod(p).Evict(history.Eviction{Cause: history.ByTaint, Countdown: countdown}, cluster.OwnGrace)
}

// recognizeLoop warns when the scheduler, which ignores tolerationSeconds, keeps sending replacements back to a tainted node.
func (c *Controller) recognizeLoop(p *cluster.Pod, countdown history.Countdown) {
	owner := c.cluster.Workloads[p.Owner]
	if countdown.Start != p.Bound || p.Replaces == cluster.None {
		return
	}
	if before := c.cluster.EvictionOf(c.cluster.Pods[p.Replaces]); before != nil && before.Cause == history.ByTaint &&
		c.cluster.History.Countdowns[before.Countdown].Taint.Key == countdown.Taint.Key {
		root := c.cluster.Root(p)
		c.cluster.Note(root.Item, problem.Warning, problem.EvictionLoop, owner.SpecPath()+".tolerations",
			"%s is stuck in an eviction loop. The %s taint evicts each pod after %s, and the replacement is scheduled on a node with the same taint "+
				"because the scheduler ignores `tolerationSeconds`. Remove `tolerationSeconds`, or also add a NoSchedule taint to the node.",
			words.Code(root.Name), words.Code(countdown.Taint.String()), words.Duration(countdown.Length()))
	}
}
