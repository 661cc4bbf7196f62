package sim

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/placement"
)

// reconcileStatefulSet never makes a pod while one of that name exists, so a pod stuck Terminating is never replaced.
func (r *Run) reconcileStatefulSet(w *Workload) {
	set, _ := w.Object.(*kube.StatefulSet)
	if set == nil {
		set = &kube.StatefulSet{}
	}
	ordered, first := set.Spec.PodManagementPolicy != "Parallel" && !w.Inferred, int(set.Spec.Ordinals.Start)
	byOrdinal := map[int]*Pod{}
	for _, id := range w.pods[min(w.readyBelow, len(w.pods)):] {
		byOrdinal[r.Pods[id].Serial] = r.Pods[id]
	}
	if w.settled == nil {
		w.settled = w.template
	}
	allReady, partition := true, int(set.Spec.UpdateStrategy.RollingUpdate.Partition)
	for i := w.readyBelow; i < w.Replicas && !r.tooManyPods(); i++ {
		p := byOrdinal[first+i]
		if p == nil && (!w.Inferred || w.scaled || slices.ContainsFunc(w.lost, func(id int) bool { return r.Pods[id].Serial == i })) {
			template := w.template
			if i < partition {
				template = w.settled
			}
			p = r.createOrdinal(w, first+i, template)
		}
		if p != nil && !r.isAvailable(p, set.Spec.MinReadySeconds) {
			if allReady = false; ordered {
				return
			}
		}
		if allReady && i == w.readyBelow && i < len(w.pods) && p != nil && w.pods[i] == p.ID {
			w.readyBelow++
		}
	}
	if shrinking := r.retireOrdinals(w, first, ordered); (!shrinking || !ordered) && set.Spec.UpdateStrategy.Type != "OnDelete" {
		r.updateOrdinal(w, first+partition, set.Spec.MinReadySeconds)
	}
}

// updateOrdinal deletes the highest pod with an old template, once all above it are available.
func (r *Run) updateOrdinal(w *Workload, lowest int, minReadySeconds int64) {
	if !w.mixed {
		return
	}
	var next *Pod
	mixed := false
	for _, id := range w.pods {
		p := r.Pods[id]
		outdated := p.template != w.template.Fingerprint
		if mixed = mixed || outdated; p.Serial >= lowest && (outdated || !r.isAvailable(p, minReadySeconds)) && (next == nil || p.Serial > next.Serial) {
			next = p
		}
	}
	switch {
	case next == nil && !mixed:
		w.settled, w.mixed = w.template, false
	case next != nil && next.Active() && next.template != w.template.Fingerprint:
		r.retire(next)
	}
}

// retireOrdinals scales down, from the top and one at a time if ordered. It reports whether any such pod is left.
func (r *Run) retireOrdinals(w *Workload, first int, ordered bool) bool {
	var surplus []*Pod
	for _, id := range w.pods {
		if p := r.Pods[id]; p.Serial < first || p.Serial >= first+w.Replicas {
			surplus = append(surplus, p)
		}
	}
	if ordered && surplus != nil {
		surplus = []*Pod{slices.MaxFunc(surplus, func(a, b *Pod) int { return a.Serial - b.Serial })}
	}
	for _, p := range surplus {
		if p.Active() {
			r.retire(p)
		}
	}
	return surplus != nil
}

func (r *Run) createOrdinal(w *Workload, ordinal int, template *kube.PodTemplate) *Pod {
	index := strconv.Itoa(ordinal)
	name := w.Name + "-" + index
	labels := template.Metadata.Labels.With("statefulset.kubernetes.io/pod-name", name).With("apps.kubernetes.io/pod-index", index)
	p := r.newPod(w, w.Namespace+"/"+name, ordinal, placement.NewShape(w.Namespace, labels, r.admit(&template.Spec, w.Item, w.SpecPath()), w.selector, nil))
	p.template = template.Fingerprint
	r.log(w.Key(), "SuccessfulCreate", "Create Pod "+name+" in StatefulSet "+w.Name+" successful")
	r.succeed(p, func(lost *Pod) bool { return lost.Serial == ordinal })
	r.submit(p)
	return p
}
