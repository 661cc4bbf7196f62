package sim

import (
	"fmt"
	"slices"
	"sort"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/schema"
)

func (r *Run) reconcileReplicaSet(w *Workload) {
	for w.active < w.Replicas && !r.tooManyPods() {
		r.createPod(w, "")
	}
	if w.active > w.Replicas {
		for _, p := range r.leastUseful(w)[:w.active-w.Replicas] {
			r.retire(p)
		}
	}
	w.lost = nil
}

// leastUseful orders pods as the controller does when it scales down.
func (r *Run) leastUseful(w *Workload) []*Pod {
	pods, perNode := r.activePods(w), map[int]int64{}
	for _, p := range pods {
		perNode[p.Node]++
	}
	worth := func(p *Pod) []int64 {
		var progress, cost int64
		for _, reached := range []bool{p.Node != None, p.Started != Never, p.ready} {
			if reached {
				progress++
			}
		}
		if p.Item != nil {
			cost, _ = strconv.ParseInt(p.Item.Object.Head().Metadata.Annotations[kube.AnnotationCost], 10, 32)
		}
		return []int64{progress, cost, -perNode[p.Node], -int64(p.Started), -int64(p.ID)}
	}
	sort.Slice(pods, func(i, j int) bool { return slices.Compare(worth(pods[i]), worth(pods[j])) < 0 })
	return pods
}

func (r *Run) reconcileDeployment(w *Workload) {
	spec := &w.Object.(*kube.Deployment).Spec
	if spec.Paused && len(w.children) == 0 && !w.Object.Head().Metadata.Live() {
		r.note(w.Item, problem.Note, "paused", "spec.paused", "%s is paused from the start, so it has no ReplicaSet and no pods until it is resumed.", w.Name)
		return
	}
	current := r.currentRevision(w, spec.Paused)
	var old []*Workload
	for _, id := range w.children {
		if set := r.Workloads[id]; set != current && (set.Replicas > 0 || len(set.pods) > 0 && !spec.Paused) {
			old = append(old, set)
		}
	}
	switch {
	case len(old) == 0:
		r.scaleRevision(current, w.Replicas)
	case spec.Paused:
	case spec.Strategy.Type == "Recreate":
		for _, set := range old {
			r.scaleRevision(set, 0)
		}
	default:
		r.rollOn(w, current, old)
	}
}

// currentRevision returns the ReplicaSet of the Deployment's template, making it if need be.
func (r *Run) currentRevision(w *Workload, paused bool) *Workload {
	for _, id := range slices.Backward(w.children) {
		if set := r.Workloads[id]; set.template.Fingerprint == w.template.Fingerprint {
			return set
		}
	}
	if paused && len(w.children) > 0 {
		return r.Workloads[w.children[len(w.children)-1]]
	}
	// The hash covers only the fields that are read, so that a stripped copy of the text gives the same names.
	hash := kube.Suffix(mix(schema.Encode(w.template).Fingerprint(), uint64(len(w.children))), 10)
	set := r.newWorkload("ReplicaSet", w.Namespace, w.Name+"-"+hash, w)
	r.useTemplate(set, w, hash)
	return set
}

func (r *Run) useTemplate(set, deployment *Workload, hash string) {
	template, selector := *deployment.template, *deployment.selector
	template.Metadata.Labels = template.Metadata.Labels.With(kube.LabelTemplateHash, hash)
	selector.MatchLabels = selector.MatchLabels.With(kube.LabelTemplateHash, hash)
	set.template, set.selector, set.Item = &template, &selector, deployment.Item
}

func (r *Run) scaleRevision(set *Workload, replicas int) {
	if replicas == set.Replicas {
		return
	}
	direction := "up"
	if replicas < set.Replicas {
		direction = "down"
	}
	root := r.Workloads[set.Root]
	r.log(root.Key(), "ScalingReplicaSet", fmt.Sprintf("Scaled %s replica set %s from %d to %d", direction, set.Name, set.Replicas, replicas))
	set.Replicas = replicas
	r.reconcileReplicaSet(set)
	r.touch(root)
}

// rollOn makes one move of a rolling update: up within maxSurge, or else down within maxUnavailable.
func (r *Run) rollOn(w *Workload, current *Workload, old []*Workload) {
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
		r.scaleRevision(current, wanted)
		return
	}
	available := r.available(current, spec.MinReadySeconds)
	spare := total - floor - (current.Replicas - available)
	if spare <= 0 {
		return
	}
	for _, set := range old { // pods that are not available go first, since that costs nothing
		own := min(set.Replicas, r.available(set, spec.MinReadySeconds))
		cut := min(spare, set.Replicas-own)
		spare, available = spare-cut, available+own
		r.scaleRevision(set, set.Replicas-cut)
	}
	for _, set := range old {
		cut := max(0, min(set.Replicas, available-floor))
		available -= cut
		r.scaleRevision(set, set.Replicas-cut)
	}
}

// available counts the pods that have been ready for long enough, and asks to look again when another will have been.
func (r *Run) available(w *Workload, minReadySeconds int64) (count int) {
	for _, id := range w.pods {
		if r.isAvailable(r.Pods[id], minReadySeconds) {
			count++
		}
	}
	return count
}

func (r *Run) isAvailable(p *Pod, minReadySeconds int64) bool {
	if !p.ready {
		return false
	}
	at := p.Started + kube.Seconds(minReadySeconds)
	r.wake(r.Root(p), at)
	return at <= r.Now || p.Item != nil
}
