package cluster

import (
	"iter"
	"math"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Rollout counts the active pods of a Deployment, a StatefulSet or a DaemonSet.
type Rollout struct {
	Updated, Old     int
	Ready, Available int
	Due              int // of the old ones, those that its strategy is to replace
}

// Family is its own pods and its children's, but for the shelved ones.
func (r *Record) Family(w *Workload) iter.Seq[*Pod] {
	return func(yield func(*Pod) bool) {
		for _, owner := range append([]int{w.ID}, w.Children...) {
			for _, id := range r.Workloads[owner].Pods {
				if !yield(r.Pods[id]) {
					return
				}
			}
		}
	}
}

// Outdated reports whether the pod is of another template than its workload has now.
func (r *Record) Outdated(p *Pod) bool {
	return p.Revision != r.Root(p).Template.Fingerprint
}

// RolloutOf counts them now.
func (r *Record) RolloutOf(w *Workload) (s Rollout) {
	lowest := w.LowestUpdated()
	for p := range r.Family(w) {
		if !p.Active() {
			continue
		}
		if !r.Outdated(p) {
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
		if r.AvailableAt(p) <= r.Now {
			s.Available++
		}
	}
	return s
}

// Complete is what kubectl rollout status waits for.
func (s Rollout) Complete(replicas int) bool {
	return s.Due == 0 && s.Updated+s.Old == replicas && s.Available == replicas
}

// OnDelete reports whether a changed template waits for someone to delete the pods.
func (w *Workload) OnDelete() bool {
	switch object := w.Object.(type) {
	case *kube.StatefulSet:
		return object.Spec.UpdateStrategy.Type == "OnDelete"
	case *kube.DaemonSet:
		return object.Spec.UpdateStrategy.Type == "OnDelete"
	}
	return false
}

// LowestUpdated is the lowest Serial that a rollout reaches.
func (w *Workload) LowestUpdated() int {
	if w.OnDelete() {
		return math.MaxInt
	}
	if set, ok := w.Object.(*kube.StatefulSet); ok {
		return int(set.Spec.Ordinals.Start + kube.Or(set.Spec.UpdateStrategy.RollingUpdate, kube.StatefulUpdate{}).Partition)
	}
	return 0
}
