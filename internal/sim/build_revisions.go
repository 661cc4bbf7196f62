package sim

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// pickRevision decides which of a dump's ReplicaSets is current. If none has the Deployment's template, a rollout starts
// only if the template is known to have been edited. Otherwise the newest ReplicaSet is assumed to be current.
func (b *builder) pickRevision(w *cluster.Workload) {
	if len(w.Children) == 0 {
		return
	}
	age := func(id int) int {
		set := b.cluster.Workloads[id]
		if set.Object == nil {
			return set.Replicas
		}
		revision, _ := strconv.Atoi(set.Object.Head().Metadata.Annotations[kube.AnnotationRevision])
		return revision<<20 + set.Replicas
	}
	slices.SortStableFunc(w.Children, func(a, b int) int { return cmp.Compare(age(a), age(b)) })
	newest := b.cluster.Workloads[w.Children[len(w.Children)-1]]
	if w.Inferred {
		for _, id := range w.Children {
			w.Replicas += b.cluster.Workloads[id].Replicas
		}
		w.Template, w.Item = newest.Template, newest.Item
		return
	}
	found := false
	for _, id := range slices.Backward(w.Children) {
		switch set := b.cluster.Workloads[id]; {
		case set.Inferred || set.Template.Fingerprint != w.Template.Fingerprint:
		case found: // The fields that distinguished it from the newer ReplicaSet were trimmed from the dump.
			set.Template = new(*set.Template)
			set.Template.Fingerprint += uint64(id)
		default:
			set.Item, found = w.Item, true
		}
	}
	if found {
		return
	}
	edited := !newest.Inferred && w.Object.Head().Metadata.Annotations[kube.AnnotationRevision] != ""
	if newest.Inferred && len(newest.Pods) > 0 {
		edited = b.drifts(w, b.cluster.Pods[newest.Pods[0]])
	}
	if earlier := w.Item.Replaces; earlier != nil {
		template, _ := earlier.Object.(kube.Workload).Pods()
		edited = template.Fingerprint != w.Template.Fingerprint
	}
	if !edited {
		newest.UseTemplate(w, strings.TrimPrefix(newest.Name, w.Name+"-"))
	}
}

// drifts reports whether a live workload's template has settings that its live pod lacks. That happens when the user edits the dump.
func (b *builder) drifts(w *cluster.Workload, p *cluster.Pod) bool {
	if w.Object.Head().Metadata.Edited() {
		return true
	}
	if !w.Object.Head().Metadata.Live() || !p.Meta.Live() || p.Meta.Partial() {
		return false
	}
	field := w.Template.Drift(p.Item.Object.(*kube.Pod))
	if field != "" {
		b.cluster.Assume(w.Item, w.SpecPath(),
			"The pod template of %s is assumed to have changed since %s was created, because the template and the pod differ in %s.",
			words.Code(w.Name), p.Mention().A(), words.Code(field))
	}
	return field != ""
}

// markRevisions finds the pods in the input that belong to a StatefulSet or a DaemonSet but don't have its current template.
func (b *builder) markRevisions(w *cluster.Workload) {
	if w.Inferred || len(w.Pods) == 0 {
		return
	}
	listed := &cluster.ListedPods{Hashes: map[uint64]string{}}
	if earlier := w.Item.Replaces; earlier != nil {
		if template, _ := earlier.Object.(kube.Workload).Pods(); template.Fingerprint != w.Template.Fingerprint {
			listed.Former = template
		}
	}
	edited, current := listed.Former != nil, b.currentHash(w)
	for _, id := range w.Pods {
		p := b.cluster.Pods[id]
		hash := p.Meta.Labels[kube.LabelRevisionHash]
		if edited || hash != "" && current != "" && hash != current || b.drifts(w, p) {
			if listed.Former == nil {
				listed.Former = templateFrom(p.Item.Object.(*kube.Pod), w.Kind)
				listed.Former.Fingerprint = ^w.Template.Fingerprint
			}
			p.Revision = listed.Former.Fingerprint
		}
		listed.Hashes[p.Revision] = hash
	}
	w.Listed = listed
}

// currentHash is the controller-revision-hash of the template that the dump shows, or "".
func (b *builder) currentHash(w *cluster.Workload) string {
	if set, ok := w.Object.(*kube.StatefulSet); ok {
		return set.Status.UpdateRevision
	}
	generation := w.Object.Head().Metadata.Annotations[kube.AnnotationGeneration]
	for _, id := range w.Pods {
		if labels := b.cluster.Pods[id].Meta.Labels; generation != "" && labels[kube.LabelGeneration] == generation {
			return labels[kube.LabelRevisionHash]
		}
	}
	return ""
}

// describePods records the revision and the startup time that a workload's pods in the input show.
func (b *builder) describePods(w *cluster.Workload) {
	listed := kube.Or(w.Listed, cluster.ListedPods{})
	var took []time.Duration
	count := 0
	for p := range b.cluster.Family(w) {
		if p.Owner != w.ID {
			p.Revision = b.cluster.Workloads[p.Owner].Template.Fingerprint
		}
		listed.Mixed = listed.Mixed || count > 0 && p.Revision != listed.Revision
		listed.Revision, count = p.Revision, count+1
		length, timed := timeToReady(p)
		if !timed {
			continue
		}
		// Startup times are comparable only between pods with the same probes. Prefer the pods that have the current ones.
		if probes := p.Shape.Spec.Startup().Ready; took == nil || probes != listed.Probes && !b.cluster.Outdated(p) {
			took, listed.Probes = []time.Duration{length}, probes
		} else if probes == listed.Probes {
			took = append(took, length)
		}
	}
	if took != nil {
		slices.Sort(took)
		listed.Took, listed.Timed = took[(len(took)-1)/2], len(took)
	}
	if count > 0 {
		w.Listed = &listed
	}
}

// timeToReady returns how long a pod took to become Ready. It skips a pod whose Ready condition has probably changed since startup.
func timeToReady(p *cluster.Pod) (length time.Duration, timed bool) {
	const plausible = 30 * time.Minute // This is in addition to the delay that the pod's spec explains.
	object := p.Item.Object.(*kube.Pod)
	ready, began := object.Readiness(), object.MountedAt()
	if ready.Status != "True" || ready.LastTransitionTime.IsZero() || began.IsZero() || p.Restarts > 0 {
		return 0, false
	}
	length = max(0, ready.LastTransitionTime.Sub(began.Time))
	return length, length <= plausible || length-plausible <= p.Shape.Spec.Startup().Ready
}
