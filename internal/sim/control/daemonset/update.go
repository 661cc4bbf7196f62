package daemonset

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

func surges(w *cluster.Workload) bool {
	set, defined := w.Object.(*kube.DaemonSet)
	if !defined || w.OnDelete() {
		return false
	}
	surge, _ := set.Bounds()
	return surge.Value > 0
}

func desired(posts []post) (count int) {
	for _, at := range posts {
		if at.shouldRun {
			count++
		}
	}
	return count
}

// roll deletes old pods as far as maxUnavailable allows. An unavailable old pod is deleted immediately, but still counts toward the limit.
func (c *Controller) roll(w *cluster.Workload, posts []post) {
	in := c.cluster
	_, bound := w.Object.(*kube.DaemonSet).Bounds()
	spare := bound.Of(desired(posts), true)
	for _, at := range posts {
		if p := cmp.Or(at.updated, at.old); p == nil || !control.Available(in, p) {
			spare--
		}
	}
	for _, at := range posts {
		switch {
		case at.old == nil:
		case !control.Available(in, at.old):
			in.Pod(at.old).Retire()
		case spare > 0:
			spare--
			in.Pod(at.old).Retire()
		}
	}
}

// surge starts new pods next to the old ones, as far as maxSurge allows. An unavailable old pod gets its replacement immediately.
func (c *Controller) surge(w *cluster.Workload, posts []post) {
	in, wanted := c.cluster, desired(posts)
	bound, _ := w.Object.(*kube.DaemonSet).Bounds()
	spare, surplus := max(1, bound.Of(wanted, true)), -wanted
	for _, at := range posts {
		if at.old != nil && at.updated != nil {
			spare--
		}
		if p := cmp.Or(at.old, at.updated); p != nil && control.Available(in, p) {
			surplus++
		}
	}
	for _, at := range posts {
		if at.old == nil || at.updated != nil {
			continue
		}
		switch available := control.Available(in, at.old); {
		case !at.shouldRun && !available:
			in.Pod(at.old).Retire()
		case !at.shouldRun && surplus > 0:
			surplus--
			in.Pod(at.old).Retire()
		case at.shouldRun && (!available || spare > 0):
			if available {
				spare--
			}
			if c.createPod(w, at.node) {
				in.Workload(w).Enqueue()
			}
		}
	}
}

func (c *Controller) conclude(cluster.Time) {
	for _, id := range c.cluster.ListWorkloads("DaemonSet") {
		w := c.cluster.Workloads[id]
		if w.Inferred || !control.Rolling(c.cluster, w) {
			continue
		}
		surge, unavailable := w.Object.(*kube.DaemonSet).Bounds()
		rule := reason.RolloutRule{Kind: reason.MaxUnavailable, Unavailable: reason.Bound{Portion: unavailable, Total: w.Replicas, RoundUp: true}}
		if surges(w) {
			rule = reason.RolloutRule{Kind: reason.MaxSurge, Surge: reason.Bound{Portion: surge, Total: w.Replicas, RoundUp: true}}
		}
		control.NoteStuck(c.cluster, w, "spec.updateStrategy", rule)
	}
}
