// Package replicaset keeps the number of pods that a ReplicaSet or a ReplicationController asks for.
package replicaset

import (
	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/control"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.Manage("ReplicaSet", c.sync)
	in.Manage("ReplicationController", c.sync)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	return &Controller{}
}

func (c *Controller) sync(w *cluster.Workload) {
	for w.Active < w.Replicas && !c.cluster.TooManyPods() {
		c.cluster.Workload(w).CreatePod("")
	}
	if w.Active > w.Replicas {
		for _, p := range control.LeastUseful(c.cluster, w)[:w.Active-w.Replicas] {
			c.cluster.Pod(p).Retire()
		}
	}
	w.Lost = nil
}
