// Package kubelet posts each node's status, and starts, ends and stops its pods.
package kubelet

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/cluster"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster                *cluster.Cluster
	heard, finishes, stops cluster.Alarm
	ends                   cluster.Table[ending] // by pod
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	c.heard = in.NewAlarm(cluster.HeartbeatsArrive, func(id int) { c.hearLateHeartbeat(in.Nodes[id]) }, cluster.Always)
	// A pod's own end matters only if it may make room for another.
	c.finishes = in.NewAlarm(cluster.PodsFinish, func(id int) { c.finishIfDue(in.Pods[id]) },
		func(t cluster.Timer, a *cluster.Aftermath) bool {
			return a.Unschedulable > 0 && in.Pods[t.ID].Created <= a.LastLoss
		})
	c.stops = in.NewAlarm(cluster.PodsStop, func(id int) { c.stopIfDue(in.Pods[id]) },
		func(t cluster.Timer, a *cluster.Aftermath) bool {
			return in.Pods[t.ID].Deleted <= a.LastLoss+cluster.DrainRetry
		})
	in.On.NodeDelayed.Watch(func(n *cluster.Node) { in.SetTimer(c.heard, n.HeardAt, n.ID) })
	in.On.NodeRecovered.Watch(c.resume)
	in.On.NodeFailed.Watch(func(n *cluster.Node) {
		if !n.Silent() { // it says so itself
			c.resume(n)
		}
	})
	in.On.PodBound.Watch(c.podBound)
	in.On.PodTerminating.Watch(c.podTerminating)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.ends = slices.Clone(c.ends)
	return &f
}

// ending is how a pod ends if it is left alone.
type ending struct {
	at             cluster.Time
	fails, planned bool
}

func (c *Controller) endOf(p *cluster.Pod) ending {
	if end := c.ends.Of(p.ID); end.planned {
		return *end
	}
	return ending{at: cluster.Never}
}

func (c *Controller) hearLateHeartbeat(n *cluster.Node) {
	if n.Late && n.HeardAt == c.cluster.Now {
		c.resume(n)
	}
}

// resume lets a kubelet that is heard again post its status and catch up on its pods.
func (c *Controller) resume(n *cluster.Node) {
	if !c.cluster.Node(n).Heartbeat() {
		return
	}
	for _, id := range slices.Clone(n.Pods) {
		switch p := c.cluster.Pods[id]; {
		case p.Deleted != cluster.Never:
			c.stopIfDue(p)
		case p.Started == cluster.Never:
			c.start(p)
		default:
			c.finishIfDue(p)
		}
	}
}

func (c *Controller) podBound(b cluster.Binding) {
	switch p := b.Pod; {
	case p.Started == cluster.Never:
		c.start(p)
	case !p.Stuck: // the text lists it as running
		c.planFinish(p)
	}
}

// start runs a bound pod, if its kubelet can hear of it.
func (c *Controller) start(p *cluster.Pod) {
	if !c.silent(p) {
		c.cluster.Pod(p).Start(c.cluster.Now)
		c.planFinish(p)
	}
}

func (c *Controller) podTerminating(t cluster.Termination) {
	p := t.Pod
	if !t.Listed {
		p.StopAt = min(p.StopAt, c.endOf(p).at)
	}
	if !t.Listed && !c.silent(p) {
		c.cluster.Assume(nil, "",
			"A deleted pod takes its whole termination grace period to stop, and a bound pod is ready at once. Real pods often stop sooner and start later.")
	}
	c.cluster.SetTimer(c.stops, p.StopAt, p.ID)
}

func (c *Controller) finishIfDue(p *cluster.Pod) {
	if end := c.endOf(p); p.Active() && end.at <= c.cluster.Now && !c.silent(p) {
		c.cluster.Pod(p).Finish(end.fails)
	}
}

func (c *Controller) stopIfDue(p *cluster.Pod) {
	if p.Gone == cluster.Never && p.StopAt <= c.cluster.Now && !c.silent(p) {
		c.cluster.Pod(p).Remove()
	}
}

func (c *Controller) silent(p *cluster.Pod) bool { return c.cluster.Nodes[p.Node].Silent() }
