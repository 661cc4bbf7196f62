// Package replicaset keeps the number of pods that a ReplicaSet or a ReplicationController asks for.
package replicaset

import (
	"math/bits"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/control"
	"github.com/kubewhen/kubewhen/internal/kube"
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
		if !c.cluster.Workload(w).CreatePod("") {
			return
		}
	}
	if w.Active > w.Replicas {
		for _, p := range control.LeastWorth(c.cluster.Workload(w).ActivePods(), w.Active-w.Replicas, c.worth(w)) {
			c.cluster.Pod(p).Retire()
		}
	}
	w.Lost = nil
}

// worth prefers to keep the pod that is alone on its node, among those of the whole Deployment, and then the older.
// Ages are compared by their logarithms, and within one of those the choice is chance.
func (c *Controller) worth(w *cluster.Workload) func(*cluster.Pod) control.Worth {
	in, crowd := c.cluster, map[int]int64{}
	if w.Root != w.ID {
		for p := range in.Family(in.Workloads[w.Root]) {
			if p.Active() {
				crowd[p.Node]++
			}
		}
	}
	return func(p *cluster.Pod) control.Worth {
		var cost int64
		if text, stated := p.Meta.Annotations[kube.AnnotationCost]; stated {
			cost, _ = strconv.ParseInt(text, 10, 32)
		}
		since := p.Created
		if p.Ready {
			since = p.Transition
		}
		age := int64(bits.Len64(uint64(max(0, in.Now-since))))
		if p.Ready {
			return control.Worth{control.Progress(p), cost, -crowd[p.Node], age, -int64(p.Restarts), int64(p.Tie)}
		}
		return control.Worth{control.Progress(p), cost, -crowd[p.Node], -int64(p.Restarts), age, int64(p.Tie)}
	}
}
