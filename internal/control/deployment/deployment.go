// Package deployment rolls a Deployment out, by scaling its ReplicaSets.
package deployment

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/control"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/schema"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.Manage("Deployment", c.sync)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	return &Controller{}
}

func (c *Controller) sync(w *cluster.Workload) {
	if w.Inferred {
		return
	}
	spec := &w.Object.(*kube.Deployment).Spec
	if spec.Paused && len(w.Children) == 0 && !w.Object.Head().Metadata.Live() {
		c.cluster.Note(w.Item, problem.Note, "paused", "spec.paused",
			"%s is paused from the start, so it has no ReplicaSet and no pods until it is resumed.", w.Name)
		return
	}
	current := c.currentRevision(w, spec.Paused)
	var old []*cluster.Workload
	for _, id := range w.Children {
		if set := c.cluster.Workloads[id]; set != current && (set.Replicas > 0 || len(set.Pods) > 0 && !spec.Paused) {
			old = append(old, set)
		}
	}
	switch {
	case len(old) == 0:
		c.scaleRevision(current, w.Replicas)
	case spec.Paused:
	case spec.Strategy.Type == "Recreate":
		for _, set := range old {
			c.scaleRevision(set, 0)
		}
	default:
		c.rollOn(w, current, old)
	}
}

// currentRevision returns the ReplicaSet of the Deployment's template, making it if need be.
func (c *Controller) currentRevision(w *cluster.Workload, paused bool) *cluster.Workload {
	for _, id := range slices.Backward(w.Children) {
		if set := c.cluster.Workloads[id]; set.Template.Fingerprint == w.Template.Fingerprint {
			return set
		}
	}
	if paused && len(w.Children) > 0 {
		return c.cluster.Workloads[w.Children[len(w.Children)-1]]
	}
	// The hash covers only the fields that are read, so that a stripped copy of the text gives the same names.
	hash := kube.Suffix(cluster.Mix(schema.Encode(w.Template).Fingerprint(), uint64(len(w.Children))), 10)
	set := c.cluster.NewWorkload("ReplicaSet", w.Namespace, w.Name+"-"+hash, w)
	set.UseTemplate(w, hash)
	return set
}

func (c *Controller) scaleRevision(set *cluster.Workload, replicas int) {
	if replicas == set.Replicas {
		return
	}
	direction := "up"
	if replicas < set.Replicas {
		direction = "down"
	}
	root := c.cluster.Workloads[set.Root]
	c.cluster.Log(root.Key(), "ScalingReplicaSet", fmt.Sprintf("Scaled %s replica set %s from %d to %d", direction, set.Name, set.Replicas, replicas))
	set.Replicas = replicas
	c.cluster.Workload(set).SyncNow()
	c.cluster.Workload(root).Enqueue()
}

// rollOn makes one move of a rolling update: up within maxSurge, or else down within maxUnavailable.
func (c *Controller) rollOn(w *cluster.Workload, current *cluster.Workload, old []*cluster.Workload) {
	spec := &w.Object.(*kube.Deployment).Spec
	quarter, bounds := kube.Portion{Value: 25, Percent: true}, kube.Or(spec.Strategy.RollingUpdate, kube.RollingUpdate{})
	surge, unavailable := kube.Or(bounds.MaxSurge, quarter).Of(w.Replicas, true), kube.Or(bounds.MaxUnavailable, quarter).Of(w.Replicas, false)
	if surge == 0 && unavailable == 0 {
		unavailable = 1
	}
	total, floor := current.Replicas, w.Replicas-min(unavailable, w.Replicas)
	for _, set := range old {
		total += set.Replicas
	}
	if wanted := min(w.Replicas, current.Replicas+max(0, w.Replicas+surge-total)); wanted != current.Replicas {
		c.scaleRevision(current, wanted)
		return
	}
	available := c.available(current, spec.MinReadySeconds)
	spare := total - floor - (current.Replicas - available)
	if spare <= 0 {
		return
	}
	for _, set := range old { // pods that are not available go first, since that costs nothing
		own := min(set.Replicas, c.available(set, spec.MinReadySeconds))
		cut := min(spare, set.Replicas-own)
		spare, available = spare-cut, available+own
		c.scaleRevision(set, set.Replicas-cut)
	}
	for _, set := range old {
		cut := max(0, min(set.Replicas, available-floor))
		available -= cut
		c.scaleRevision(set, set.Replicas-cut)
	}
}

// available counts the pods that have been ready for long enough, and asks to look again when another will have been.
func (c *Controller) available(w *cluster.Workload, minReadySeconds int64) (count int) {
	for _, id := range w.Pods {
		if control.Available(c.cluster, c.cluster.Pods[id], minReadySeconds) {
			count++
		}
	}
	return count
}
