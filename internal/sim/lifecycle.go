package sim

import (
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/taint"
)

// lifecycle is the node lifecycle controller. A pass is made only when it could find something.
type lifecycle struct {
	due        bool
	nextPass   Time
	graceSince Time // a restart, or the end of a full outage, starts every node's grace period afresh
	zones      []*zone
	allDown    bool
}

func conditionTaint(condition string) string {
	if condition == NotReady {
		return taint.NotReady
	}
	return taint.Unreachable
}

func (r *Run) monitorNodes() bool {
	l := &r.lifecycle
	if !l.due || r.controllersDown() {
		return false
	}
	next, grace := Never, r.Timings().Grace
	for _, n := range r.Nodes {
		if since := max(n.FailedAt, l.graceSince); !n.Deleted && n.Silent() && n.Condition != Unknown && Add(since, grace) <= r.Now {
			r.setCondition(n, Unknown)
			n.doubt = l.detectionDoubt(since, grace)
		}
	}
	r.judgeZones()
	for _, n := range r.Nodes {
		if n.Deleted {
			continue
		}
		if n.Silent() && n.Condition != Unknown {
			next = min(next, Add(max(n.FailedAt, l.graceSince), grace))
		}
		r.followCondition(n)
	}
	for _, z := range l.zones {
		next = min(next, r.serveQueue(z))
	}
	if l.due = false; next != l.nextPass {
		l.nextPass = next
		r.setTimer(next, nodeDue, None)
	}
	return true
}

func (r *Run) setCondition(n *Node, condition string) {
	was := n.Condition
	n.Condition = condition
	r.lifecycle.due = true
	r.record(n)
	switch {
	case was == condition:
		return
	case condition == Ready:
		r.log(n.object(), "NodeReady", "Node "+n.Name+" status is now: NodeReady")
	case was == Ready:
		r.warn(n.object(), "NodeNotReady", "Node "+n.Name+" status is now: NodeNotReady")
		for _, id := range n.pods {
			r.warn(r.Pods[id].object(), "NodeNotReady", "Node is not ready")
		}
	case condition == Unknown:
		r.warn(n.object(), "NodeStatusUnknown", "Kubelet stopped posting node status.")
	}
	n.changed, n.doubt = true, doubt{}
}

// followCondition keeps a node's taints in step. NoSchedule follows at once; NoExecute waits in the zone's queue, unless it is a swap.
func (r *Run) followCondition(n *Node) {
	changed, tainted := n.changed, lifecycleTaint(n.Taints) != ""
	n.changed = false
	healthy := n.Condition == Ready || r.lifecycle.allDown
	if healthy && n.queuedAt != Never {
		r.dequeue(n)
	}
	clearing := healthy && tainted && n.strayUntil <= r.Now
	var uncertain doubt
	if changed {
		uncertain = n.doubt
	}
	if changed && tainted && !healthy {
		r.recordTainting(n, tainting{sooner: r.Now - uncertain.sooner, later: r.Now + uncertain.later + latency.Monitor + r.Timings().TaintLag})
	}
	if changed || clearing {
		r.editNode(n, func(spec *placement.Node) {
			for _, key := range []string{taint.NotReady, taint.Unreachable} {
				wanted := n.Condition != Ready && key == conditionTaint(n.Condition)
				setTaint(spec, key, kube.NoSchedule, wanted)
				setTaint(spec, key, kube.NoExecute, wanted && tainted && !healthy)
			}
		})
	}
	if healthy || tainted || n.queuedAt != Never {
		return
	}
	if n.queuedAt, n.doubt = r.Now, uncertain; n.Condition == Unknown && changed {
		n.queuedAt += r.Timings().TaintLag
	}
	z := r.zoneOf(n.Labels)
	z.queue = append(z.queue, n.ID)
}

func lifecycleTaint(taints []kube.Taint) string {
	for _, key := range []string{taint.NotReady, taint.Unreachable} {
		if taint.Index(taints, key, kube.NoExecute) >= 0 {
			return key
		}
	}
	return ""
}

func (r *Run) dequeue(n *Node) {
	n.queuedAt = Never
	for _, z := range r.lifecycle.zones {
		z.queue = without(z.queue, n.ID)
	}
}

// serveQueue taints what the zone's rate limit allows now, and returns when it can go on.
func (r *Run) serveQueue(z *zone) Time {
	for len(z.queue) > 0 && z.interval != Never {
		n := r.Nodes[z.queue[0]]
		if at := max(n.queuedAt, z.nextTurn); at > r.Now {
			return at
		}
		r.recordTainting(n, tainting{
			zone: z.key, interval: z.interval,
			sooner: max(n.queuedAt-n.doubt.sooner, z.openedAt-z.opening.sooner),
			later:  max(n.queuedAt+n.doubt.later, z.openedAt+z.opening.later, z.stalledTo) + latency.Monitor,
		})
		z.nextTurn = r.after(z.interval)
		r.dequeue(n)
		r.editNode(n, func(spec *placement.Node) { setTaint(spec, conditionTaint(n.Condition), kube.NoExecute, true) })
	}
	return Never
}

// forgetCountdowns is the end of a controller manager, whose timers live in its memory.
func (r *Run) forgetCountdowns() {
	for _, n := range r.Nodes {
		for _, id := range n.pods {
			r.cancelCountdown(r.Pods[id], false)
		}
	}
}

// restartControllers is a new controller-manager: it has no timers, and takes its taints off to queue them again.
func (r *Run) restartControllers() {
	r.forgetCountdowns()
	r.log("KubeControllerManager/cluster", "LeaderElection", "The controller manager starts: grace periods and eviction countdowns begin afresh")
	r.lifecycle = lifecycle{due: true, graceSince: r.Now}
	for _, n := range r.Nodes {
		if n.queuedAt = Never; n.Deleted {
			r.awaitCollector(n)
			continue
		}
		if key := lifecycleTaint(n.Taints); key != "" {
			r.editNode(n, func(spec *placement.Node) { setTaint(spec, key, kube.NoExecute, false) })
		}
		r.reviewCountdowns(n)
		r.collectOutOfService(n)
	}
	for _, id := range r.roots {
		r.Workloads[id].wakeAt = Never
		r.touch(r.Workloads[id])
	}
}
