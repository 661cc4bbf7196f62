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
	Due              int // the old pods that the update strategy will replace
}

// RolloutOf counts the workload's active pods at the current time.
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

// Complete reports whether kubectl rollout status would consider the rollout finished.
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

// Rolling reports whether a rollout is in progress, either because old pods remain to be replaced or because their replacements are not Ready yet.
func Rolling(c *cluster.Cluster, w *cluster.Workload) bool {
	for p := range c.Family(w) {
		if p.Stopped == cluster.Never && c.Outdated(p) && p.Serial >= LowestUpdated(w) {
			return true
		}
	}
	return len(w.Earlier) > 0 && !w.OnDelete() && RolloutOf(c, w).Updated > 0 && neverUp(c, w)
}

// neverUp detects the last step of a rollout, when the old pods are deleted and a new pod has not become Ready yet.
func neverUp(c *cluster.Cluster, w *cluster.Workload) bool {
	for p := range c.Family(w) {
		if p.Active() && p.ReadyAt == cluster.Never && p.Replaces == cluster.None && p.Created > 0 {
			return true
		}
	}
	return false
}
