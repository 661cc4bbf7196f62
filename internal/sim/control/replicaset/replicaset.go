// Package replicaset keeps the number of pods that a ReplicaSet or a ReplicationController asks for.
package replicaset

import (
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster  *cluster.Cluster
	rankings map[int]*cluster.Table[rank] // by ReplicaSet, then by node. A fork starts with an empty cache.
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster, c.rankings = in, map[int]*cluster.Table[rank]{}
	in.On.PodChanged.Watch(c.forget)
	in.On.PodBound.Watch(func(b cluster.Binding) { c.forget(b.Pod) })
	in.On.PodUpdated.Watch(func(u cluster.PodUpdate) { c.forget(u.Pod) })
	in.Manage("ReplicaSet", c.sync)
	in.Manage("ReplicationController", c.sync)
	in.On.PodStopped.Watch(func(p *cluster.Pod) {
		if p.Deleted == cluster.Never && in.Workloads[p.Owner].IsReplicaSet() {
			in.Pod(p).Shelve()
		}
	})
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	return &Controller{}
}

func (c *Controller) sync(w *cluster.Workload) {
	for missing := w.Replicas - w.Active; missing > 0 && !c.cluster.TooManyPods(); missing-- {
		if !control.CreatePod(c.cluster, w) {
			return
		}
		c.cluster.Workload(c.cluster.Workloads[w.Root]).Enqueue() // A Deployment counts the new pod as progress, even if a quota had delayed it.
	}
	if w.Active > w.Replicas {
		for _, p := range c.leastWorth(w, w.Active-w.Replicas) {
			c.cluster.Pod(p).Retire()
		}
	}
	w.Lost = nil
}
