// Package kubelet posts each node's status, and admits, starts, probes, ends and stops its pods.
package kubelet

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster                        *cluster.Cluster
	heard, starts, finishes, stops cluster.Alarm
	plans                          []plan                      // by pod
	heardAt                        cluster.Table[cluster.Time] // by node: when its late heartbeat arrives
	unready                        []int                       // the pods that aren't Ready in the input, until all pods are loaded
	broken                         []template                  // sorted
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	tend := func(id int) { c.tend(in.Pods[id]) }
	c.heard = in.NewAlarm(cluster.HeartbeatsArrive, func(id int) { c.hearLateHeartbeat(in.Nodes[id]) })
	c.starts, c.finishes, c.stops = in.NewAlarm(cluster.PodsStart, tend), in.NewAlarm(cluster.PodsFinish, tend), in.NewAlarm(cluster.PodsStop, tend)
	in.Ask.Startup, in.Ask.WhyNotReady = c.startupOf, c.whyNotReady
	in.Ask.OnItsWay.Add(c.isUnderWay)
	in.On.NodeDelayed.Watch(c.delayHeartbeats)
	in.On.NodeRecovered.Watch(c.resume)
	in.On.NodeFailed.Watch(func(n *cluster.Node) {
		if !n.Silent() { // The kubelet is still reachable, and reports NotReady itself.
			c.resume(n)
		}
	})
	in.On.PodBound.Watch(c.podBound)
	in.On.Loaded.Watch(c.resumeStartups)
	in.On.PodMounted.Watch(c.tend)
	in.On.PodTerminating.Watch(c.podTerminating)
	in.On.PodStopped.Watch(func(p *cluster.Pod) {
		if in.Workloads[p.Owner].Kind == cluster.StaticKind {
			in.SetTimer(c.stops, in.Now, p.ID)
		}
	})
}

// IsConsequence implements control.Routine. A pod that finishes on its own matters only if it may make room for another pod.
func (c *Controller) IsConsequence(t cluster.Timer, so *control.Consequences) bool {
	switch t.Alarm {
	case c.starts:
		return so.IsRecovery(c.cluster.Pods[t.ID])
	case c.finishes:
		return so.Unschedulable > 0 && c.cluster.Pods[t.ID].Created <= so.LastLoss
	case c.stops:
		p := c.cluster.Pods[t.ID] // A rollout deletes each initial pod in its turn, which can be long after the last eviction.
		return so.IsLoss(p) || p.Deleted <= so.LastLoss+control.DrainRetry
	default:
		return true
	}
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.plans, f.heardAt, f.unready, f.broken = slices.Clone(c.plans), slices.Clone(c.heardAt), slices.Clone(c.unready), slices.Clone(c.broken)
	return &f
}

func (c *Controller) silent(p *cluster.Pod) bool { return c.cluster.Nodes[p.Node].Silent() }

// delayHeartbeats causes a single gap in a node's heartbeats. After the gap they arrive late, but at regular intervals.
func (c *Controller) delayHeartbeats(delay cluster.Delay) {
	in := c.cluster
	in.Assume(nil, "", "Delayed heartbeats are assumed to cause a single gap, equal to the delay plus the %s heartbeat interval. "+
		"After that, they arrive at regular intervals.",
		words.Duration(latency.Lease))
	firstOnTime := cluster.Add(delay.Length, latency.Lease-1) / latency.Lease * latency.Lease
	heardAt := in.After(min(latency.Silence(delay.By), firstOnTime))
	*c.heardAt.Of(delay.Node.ID) = heardAt
	in.SetTimer(c.heard, heardAt, delay.Node.ID)
}

func (c *Controller) hearLateHeartbeat(n *cluster.Node) {
	if n.Late && c.heardAt.At(n.ID) == c.cluster.Now {
		c.resume(n)
	}
}

// resume lets a kubelet that is reachable again post its status and catch up on its pods.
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
	if b.Listed {
		c.restore(b.Pod)
	} else {
		c.tend(b.Pod)
	}
}

// tend performs every action that is due for a pod, provided that its node is reachable.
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
		if !c.peek(p.ID).begun {
			c.begin(p)
		}
		c.run(p)
	}
}

// mirror recreates a static pod's mirror pod after it is deleted. The containers keep running in the meantime.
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
	state := c.planOf(p)
	state.begun, state.startAt, state.readyDue = true, in.Now, in.Now
	in.Log(p.Key(), "Created", "The kubelet recreated the mirror pod.")
	in.Pod(p).Replace(func(*cluster.Pod) bool { return true })
	in.Pod(p).Bind(in.Nodes[lost.Node])
}
