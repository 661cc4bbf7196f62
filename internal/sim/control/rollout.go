package control

import (
	"math"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// Rollout counts the active pods of a Deployment, a StatefulSet or a DaemonSet.
type Rollout struct {
	Updated, Old     int
	Ready, Available int
	Due              int // of the old ones, those that its strategy is to replace
}

// RolloutOf counts them now.
func RolloutOf(c *cluster.Cluster, w *cluster.Workload) (s Rollout) {
	lowest := LowestUpdated(w)
	for p := range c.Family(w) {
		if !p.Active() {
			continue
		}
		if !c.Outdated(p) {
			s.Updated++
		} else {
			s.Old++
			if p.Serial >= lowest {
				s.Due++
			}
		}
		if p.Ready {
			s.Ready++
		}
		if c.AvailableAt(p) <= c.Now {
			s.Available++
		}
	}
	return s
}

// Complete is what kubectl rollout status waits for.
func (s Rollout) Complete(replicas int) bool {
	return s.Due == 0 && s.Updated+s.Old == replicas && s.Available == replicas
}

// LowestUpdated is the lowest Serial that a rollout reaches.
func LowestUpdated(w *cluster.Workload) int {
	if w.OnDelete() {
		return math.MaxInt
	}
	if set, ok := w.Object.(*kube.StatefulSet); ok {
		return int(set.Spec.Ordinals.Start + kube.Or(set.Spec.UpdateStrategy.RollingUpdate, kube.StatefulUpdate{}).Partition)
	}
	return 0
}

// Rolling reports whether a workload has pods of an earlier template that its rollout is to replace, or has begun to.
func Rolling(c *cluster.Cluster, w *cluster.Workload) bool {
	for p := range c.Family(w) {
		if p.Stopped == cluster.Never && c.Outdated(p) && p.Serial >= LowestUpdated(w) {
			return true
		}
	}
	return len(w.Earlier) > 0 && !w.OnDelete() && RolloutOf(c, w).Updated > 0 && neverUp(c, w)
}

// neverUp is for the last step of a rollout, in which the old pods have gone and a new one has yet to be ready.
func neverUp(c *cluster.Cluster, w *cluster.Workload) bool {
	for p := range c.Family(w) {
		if p.Active() && p.ReadyAt == cluster.Never && p.Replaces == cluster.None && p.Created > 0 {
			return true
		}
	}
	return false
}
