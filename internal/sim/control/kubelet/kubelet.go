// Package kubelet posts each node's status, and admits, starts, probes, ends and stops its pods.
package kubelet

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster                        *cluster.Cluster
	heard, starts, finishes, stops cluster.Alarm
	plans                          cluster.Table[plan] // by pod
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	tend := func(id int) { c.tend(in.Pods[id]) }
	c.heard = in.NewAlarm(cluster.HeartbeatsArrive, func(id int) { c.hearLateHeartbeat(in.Nodes[id]) }, cluster.Always)
	c.starts = in.NewAlarm(cluster.PodsStart, tend, func(t cluster.Timer, a *cluster.Aftermath) bool { return a.IsRecovery(in.Pods[t.ID]) })
	// A pod's own end matters only if it may make room for another.
	c.finishes = in.NewAlarm(cluster.PodsFinish, tend, func(t cluster.Timer, a *cluster.Aftermath) bool {
		return a.Unschedulable > 0 && in.Pods[t.ID].Created <= a.LastLoss
	})
	c.stops = in.NewAlarm(cluster.PodsStop, tend, func(t cluster.Timer, a *cluster.Aftermath) bool {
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
	in.On.PodMounted.Watch(c.tend)
	in.On.PodTerminating.Watch(c.podTerminating)
	in.On.PodStopped.Watch(func(p *cluster.Pod) {
		if in.Workloads[p.Owner].Kind == cluster.StaticKind {
			in.SetTimer(c.stops, in.Now, p.ID)
		}
	})
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.plans = slices.Clone(c.plans)
	return &f
}

// plan is what a pod does next if it is left alone.
type plan struct {
	startAt, exitAt cluster.Time // of its containers, at first or after a crash
	begun           bool         // its kubelet has heard of it
	running, probed bool
	overdue         bool // exitAt is its activeDeadlineSeconds
	killed          bool // it is deleted, and takes all its grace period
	crashes         uint8
}

func (c *Controller) silent(p *cluster.Pod) bool { return c.cluster.Nodes[p.Node].Silent() }

func (c *Controller) hearLateHeartbeat(n *cluster.Node) {
	if n.Late && n.HeardAt == c.cluster.Now {
		c.resume(n)
	}
}

// resume lets a kubelet that is heard again post its status and catch up on its pods.
func (c *Controller) resume(n *cluster.Node) {
	in := c.cluster
	if !in.Node(n).Heartbeat() {
		return
	}
	for _, id := range slices.Concat(n.Pods, in.Node(n).Ended()) {
		c.tend(in.Pods[id])
		in.Pod(in.Pods[id]).Mark(false)
	}
	for _, id := range in.ListWorkloads(cluster.StaticKind) {
		c.mirror(in.Workloads[id])
	}
}

func (c *Controller) podBound(b cluster.Binding) {
	if b.Listed && b.Pod.Mounted != cluster.Never {
		c.restore(b.Pod, min(0, b.Since))
	} else {
		c.tend(b.Pod)
	}
}

// tend does all that has come due for a pod, if its kubelet can be heard.
func (c *Controller) tend(p *cluster.Pod) {
	in := c.cluster
	switch {
	case p.Node == cluster.None || c.silent(p):
	case p.Stopped != cluster.Never:
		c.mirror(in.Workloads[p.Owner])
	case p.Deleted != cluster.Never:
		c.stopIfDue(p)
	case p.Mounted == cluster.Never:
	default:
		if !c.plans.Of(p.ID).begun {
			c.begin(p)
		}
		c.run(p)
	}
}

// mirror makes a static pod's object again after someone has deleted it. Its containers have run on meanwhile.
func (c *Controller) mirror(w *cluster.Workload) {
	in := c.cluster
	if w.Kind != cluster.StaticKind || len(w.Pods) > 0 || len(w.Lost) == 0 {
		return
	}
	lost := in.Pods[w.Lost[0]]
	if lost.Node == cluster.None || c.silent(lost) || in.EvictionOf(lost) != nil {
		return
	}
	p := in.Workload(w).NewPod(lost.Name, lost.Serial, lost.Shape)
	p.Meta = lost.Meta
	*c.plans.Of(p.ID) = plan{begun: true, exitAt: cluster.Never}
	p.ReadyDue = in.Now
	in.Log(p.Key(), "Created", "The kubelet makes the mirror pod again")
	in.Pod(p).Replace(func(*cluster.Pod) bool { return true })
	in.Pod(p).Bind(in.Nodes[lost.Node])
}
