// Package operator simulates operators. Each one is assumed to recreate its lost pods unchanged, and two of them also move a primary.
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
	cluster   *cluster.Cluster
	primaries []int // the PDBs that protect a primary which its operator can move
	due       bool
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.Manage(cluster.OtherKinds, c.sync)
	in.On.BudgetAdded.Watch(c.notePrimary)
	in.On.NodeEdited.Watch(func(cluster.NodeEdit) { c.due = true })
	in.On.DrainRequested.Watch(func(*cluster.Drain) { c.due = true })
	in.On.PodChanged.Watch(func(*cluster.Pod) { c.due = true })
	in.On.AfterSync.Add(c.movePrimaries)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	return &Controller{primaries: slices.Clip(c.primaries), due: c.due}
}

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
