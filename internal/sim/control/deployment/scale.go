package deployment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// sizedFor holds the two annotations that record the Deployment's size when a ReplicaSet was last scaled.
type sizedFor struct {
	desired, most int
	known         bool
}

func (c *Controller) readAnnotations(w *cluster.Workload) {
	if !w.IsReplicaSet() || c.sizes.Of(w.ID).known {
		return
	}
	annotations := w.Object.Head().Metadata.Annotations
	desired, err := strconv.Atoi(annotations[kube.AnnotationDesired])
	most, _ := strconv.Atoi(annotations[kube.AnnotationMax])
	*c.sizes.Of(w.ID) = sizedFor{desired, most, err == nil}
	w.Revision, _ = strconv.Atoi(annotations[kube.AnnotationRevision])
}

// active lists the ReplicaSets that have at least one desired replica, oldest first.
func (r *rollout) active() (sets []*cluster.Workload) {
	for _, id := range r.w.Children {
		if set := r.cluster.Workloads[id]; isActive(set) {
			sets = append(sets, set)
		}
	}
	return sets
}

// rescaled reports whether the Deployment's replicas have changed since its ReplicaSets were sized.
func (r *rollout) rescaled() bool {
	return slices.ContainsFunc(r.active(), func(set *cluster.Workload) bool {
		size := r.sizes.Of(set.ID)
		return size.known && size.desired != r.w.Replicas
	})
}

func (r *rollout) resize(set *cluster.Workload, replicas int) {
	if replicas == set.Replicas {
		return
	}
	direction := "up"
	if replicas < set.Replicas {
		direction = "down"
	}
	r.cluster.Log(r.w.Key(), "ScalingReplicaSet", fmt.Sprintf("Scaled %s replica set %s from %d to %d", direction, set.Name, set.Replicas, replicas))
	r.annotate(set)
	set.Replicas = replicas
	r.cluster.Workload(set).SyncNow()
	r.cluster.Workload(r.w).Enqueue()
}

func (r *rollout) annotate(set *cluster.Workload) {
	if size := (sizedFor{r.w.Replicas, r.w.Replicas + r.surge, true}); *r.sizes.Of(set.ID) != size {
		*r.sizes.Of(set.ID) = size
		r.cluster.Workload(r.w).Enqueue()
	}
}

// scale applies a change in the replica count without advancing the rollout.
func (r *rollout) scale() {
	active, replicas := r.active(), r.w.Replicas
	switch current := r.current; {
	case len(active) == 1:
		r.resize(active[0], replicas)
	case len(active) == 0 && current != nil:
		r.resize(current, replicas)
	case len(active) == 0 && len(r.old) > 0:
		r.resize(r.old[len(r.old)-1], replicas)
	case current != nil && current.Replicas == replicas && r.sizes.Of(current.ID).desired == replicas && r.cluster.Workload(current).Available() == replicas:
		for _, set := range r.old {
			r.resize(set, 0)
		}
	case !r.recreates() && len(active) > 0:
		r.scaleInProportion(active)
	}
}

// scaleInProportion scales each ReplicaSet by its share, starting with the largest. The largest also gets any remainder from rounding.
func (r *rollout) scaleInProportion(sets []*cluster.Workload) {
	allowed, total := 0, 0
	if r.w.Replicas > 0 {
		allowed = r.w.Replicas + r.surge
	}
	for _, set := range sets {
		total += set.Replicas
	}
	left := allowed - total
	if left > 0 { // If two are the same size, the newer one grows first and the older one shrinks first.
		slices.Reverse(sets)
	}
	slices.SortStableFunc(sets, func(a, b *cluster.Workload) int { return b.Replicas - a.Replicas })
	sizes := make([]int, len(sets))
	for i, set := range sets {
		before := cmp.Or(r.sizes.Of(set.ID).most, total)
		share := int(math.Round(float64(set.Replicas*allowed)/float64(before))) - set.Replicas
		switch {
		case left == 0:
			share = 0
		case allowed > total:
			share = min(share, left)
		default:
			share = max(share, left)
		}
		sizes[i], left = set.Replicas+share, left-share
	}
	sizes[0] = max(0, sizes[0]+left)
	for i, set := range sets {
		r.annotate(set)
		r.resize(set, sizes[i])
	}
}
