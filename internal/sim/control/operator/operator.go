// Package operator simulates unknown controllers. Each one is assumed to recreate its lost pods unchanged.
package operator

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.Manage(cluster.OtherKinds, c.sync)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller { return &Controller{} }

func (c *Controller) sync(w *cluster.Workload) {
	in := c.cluster
	for _, id := range slices.Clone(w.Lost) {
		lost := in.Pods[id]
		if lost.Deleted == cluster.Never { // The kubelet has evicted it.
			in.Pod(lost).Retire()
		}
		if w.KeepsName(lost) && lost.Gone == cluster.Never {
			continue
		}
		spec := *lost.Shape.Spec
		spec.NodeName = ""
		shape := placement.NewShape(w.Namespace, lost.Shape.Labels, &spec, nil, nil)
		var p *cluster.Pod
		if !w.KeepsName(lost) {
			p = control.GeneratePod(in, w, "-", lost.Serial, shape)
		} else if admission.For(in).MayCreatePod(w, lost.ShortName(), shape) {
			p = in.Workload(w).NewPod(lost.Name, lost.Serial, shape)
			in.Log(w.Key(), "SuccessfulCreate", "Created pod: "+p.ShortName())
		}
		if p == nil {
			return
		}
		in.Pod(p).Replace(func(other *cluster.Pod) bool { return other == lost })
		in.Pod(p).Submit()
	}
}
