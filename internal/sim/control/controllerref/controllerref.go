// Package controllerref does what every workload controller does before a sync.
// It releases the pods that a workload's selector no longer matches, and adopts matching pods that have no controller.
package controllerref

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	pods    []int // pods whose owner must be checked again
	seen    int   // how many workloads have been processed
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.On.PodUpdated.Watch(func(u cluster.PodUpdate) {
		if !maps.Equal(u.Was.Shape.Labels, u.Pod.Shape.Labels) {
			c.pods = append(c.pods, u.Pod.ID)
		}
	})
	in.On.Built.Watch(func(cluster.Time) { c.seen = len(in.Workloads) }) // The pods in the input already have their owners.
	in.On.BeforeSync.Add(c.claim)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.pods = slices.Clone(c.pods)
	return &f
}

var adopters = []string{"ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet"}

func (c *Controller) claim() bool {
	in := c.cluster
	if in.ManagerDown() {
		return false
	}
	for ; c.seen < len(in.Workloads); c.seen++ {
		if w := in.Workloads[c.seen]; w.Kind == "Pod" {
			c.pods = append(c.pods, w.Pods...)
		} else if slices.Contains(adopters, w.Kind) {
			for _, id := range in.ListWorkloads("Pod") {
				c.pods = append(c.pods, in.Workloads[id].Pods...)
			}
		}
	}
	pods := c.pods
	c.pods = nil
	for _, id := range pods {
		c.reconsider(in.Pods[id])
	}
	return len(pods) > 0
}

func (c *Controller) reconsider(p *cluster.Pod) {
	in, owner := c.cluster, c.cluster.Workloads[p.Owner]
	claims := func(w *cluster.Workload) bool { return w.Claims(p.Shape.Namespace, p.ShortName(), p.Shape.Labels) }
	if !p.Active() {
		return
	}
	if owner.Kind != "Pod" {
		if kube.MakesPods(owner.Kind) && (owner.Selector != nil || !owner.Inferred) && !claims(owner) {
			in.Log(owner.Key(), "Released", fmt.Sprintf("Released %s because the selector no longer matches its labels.", p.Mention().A()))
			in.Pod(p).Release()
		}
		return
	}
	for _, kind := range adopters {
		for _, id := range in.ListWorkloads(kind) {
			if w := in.Workloads[id]; claims(w) {
				in.Log(w.Key(), "Adopted", fmt.Sprintf("Adopted %s because the selector matches its labels.", p.Mention().A()))
				in.Pod(p).Adopt(w)
				return
			}
		}
	}
}
