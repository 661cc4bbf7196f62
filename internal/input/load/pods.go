package load

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/explain"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/printed"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// completePods fills in what the pods from kubectl's output don't show but the rest of the input does. The items from that output start at first.
// A row that was converted to YAML is completed too, so that its workload can be pasted later.
func (a *assembler) completePods(first int, views []*manifest.Item) {
	if first < len(a.Items) {
		a.correctOwners(first)
	} else if !slices.ContainsFunc(a.Items, isRow) {
		return
	}
	taken, siblings, verdicts := takenAt(views), a.labelsByOwner(), a.schedulerVerdicts()
	for i, it := range a.Items {
		pod, isPod := it.Object.(*kube.Pod)
		if !isPod || i < first && (!isRow(it) || pod.Metadata.Edited()) {
			continue
		}
		n := a.withWorkload(it.Tree(), pod)
		if labels := siblings[ownerID(pod)]; labels != nil && n.Get("metadata", "labels", printed.OwnerLabel) != nil {
			n = n.Put("metadata.labels", schema.Encode(&labels))
		}
		if message := verdicts[pod.Metadata.Name]; message != "" && pod.Unschedulable() && isRow(it) {
			n = printed.Unschedulable(n, message)
		}
		if clock := parsedOf(it.Source).clock; clock.DeletesIn != nil {
			n = n.Put("metadata.deletionTimestamp", clock.DeletionTimestamp(taken))
		}
		if n != it.Tree() {
			a.Items[i] = reread(it, n)
		}
	}
}

// takenAt returns the earliest time at which the descriptions can have been printed.
func takenAt(views []*manifest.Item) (taken time.Time) {
	for _, it := range views {
		if own := parsedOf(it.Source).clock.Taken; own.After(taken) {
			taken = own
		}
	}
	return taken
}

// ownerID returns the ID of the pod's controller, or "".
func ownerID(pod *kube.Pod) string {
	if ref := pod.Metadata.Controller(); ref != nil {
		return kube.ID(ref.Kind, pod.Metadata.Namespace, ref.Name)
	}
	return ""
}

// sharedLabels returns a pod's labels without those that differ between the pods of one owner.
func sharedLabels(pod *kube.Pod) kube.Labels {
	labels := maps.Clone(pod.Metadata.Labels)
	for _, own := range []string{kube.LabelPodName, "apps.kubernetes.io/pod-index", kube.LabelJobIndex, kube.LabelRevisionHash} {
		delete(labels, own)
	}
	return labels
}

// labelsByOwner has the labels of each owner's pods, if the input shows them for any of those pods.
func (a *assembler) labelsByOwner() map[string]kube.Labels {
	all := map[string]kube.Labels{}
	for _, it := range a.Items {
		if pod, isPod := it.Object.(*kube.Pod); isPod && !isRow(it) && len(pod.Metadata.Labels) > 0 && all[ownerID(pod)] == nil {
			all[ownerID(pod)] = sharedLabels(pod)
		}
	}
	return all
}

// withWorkload fills in a pod's missing fields from its workload's pod template, if the input has the workload.
func (a *assembler) withWorkload(n *tree.Node, pod *kube.Pod) *tree.Node {
	ref := pod.Metadata.Controller()
	if ref == nil {
		return n
	}
	find := func(kind, name string) *manifest.Item { return a.Find(kube.ID(kind, pod.Metadata.Namespace, name)) }
	isRow := pod.Metadata.Origin == kube.FromTable
	owner := cmp.Or(find(ref.Kind, ref.Name), find(map[string]string{"ReplicaSet": "Deployment", "Job": "CronJob"}[ref.Kind], withoutSuffix(ref.Name)))
	if owner == nil && isRow && ref.Kind == "StatefulSet" && pod.Spec.NodeName == "" && find("Pod", ref.Name+"-0") == nil {
		return n.Without("metadata.ownerReferences") // An inferred StatefulSet would create the lower ordinals, which are running on nodes that the table omits.
	}
	if owner == nil || owner.Object.Head().Metadata.Origin == kube.FromTable {
		return n
	}
	workload, isWorkload := owner.Object.(kube.Workload)
	if !isWorkload {
		return n
	}
	_, path := workload.Pods()
	template := manifest.Encode(workload).Find(path)
	if isRow {
		tolerations := slices.Concat(template.Get("spec", "tolerations").Items(), n.Get("spec", "tolerations").Items())
		spec := template.Get("spec").With("nodeName", n.Get("spec", "nodeName")).With("tolerations", tree.ListOf(tolerations...)).
			With("schedulingGates", n.Get("spec", "schedulingGates"))
		n = withClaims(n.With("spec", spec), workload).Put("metadata.labels", rowLabels(n, template)).Put("metadata.uid", tree.Str(kube.FromDescription.Saved()))
	}
	for _, hidden := range []string{"affinity", "terminationGracePeriodSeconds", "hostNetwork", "topologySpreadConstraints"} {
		n = n.Put("spec."+hidden, cmp.Or(template.Get("spec", hidden), n.Get("spec", hidden)))
	}
	return n
}

// rowLabels returns the labels that a row shows, or else those of its template.
func rowLabels(row, template *tree.Node) *tree.Node {
	if shown := row.Get("metadata", "labels"); shown != nil && shown.Get(printed.OwnerLabel) == nil {
		return shown
	}
	return template.Get("metadata", "labels")
}

// withClaims gives a StatefulSet's pod a volume for each PVC template.
func withClaims(pod *tree.Node, workload kube.Workload) *tree.Node {
	set, isSet := workload.(*kube.StatefulSet)
	if !isSet || set.Spec.VolumeClaimTemplates == nil {
		return pod
	}
	volumes := slices.Clone(pod.Get("spec", "volumes").Items())
	for _, t := range set.Spec.VolumeClaimTemplates {
		volume := kube.Volume{Name: t.Metadata.Name, PersistentVolumeClaim: &kube.ClaimSource{ClaimName: t.Metadata.Name + "-" + pod.Value("metadata", "name")}}
		volumes = append(slices.DeleteFunc(volumes, func(v *tree.Node) bool { return v.Value("name") == volume.Name }), schema.Encode(&volume))
	}
	return pod.Put("spec.volumes", tree.ListOf(volumes...))
}

// schedulerVerdicts returns the scheduler's last message about each pod, by the pod's name. A message that names no pod is used
// only if one pod is Pending, and only if there is no other such message.
func (a *assembler) schedulerVerdicts() map[string]string {
	all := map[string]string{}
	var unnamed, pending []string
	for _, m := range a.Messages {
		if !explain.IsFailedScheduling(m.Text) {
			continue
		}
		for _, name := range m.About {
			all[name] = m.Text
		}
		if len(m.About) == 0 {
			unnamed = append(unnamed, m.Text)
		}
	}
	namesakes := map[string]int{}
	for _, it := range a.Items {
		if pod, isPod := it.Object.(*kube.Pod); isPod && pod.Unschedulable() {
			pending = append(pending, pod.Metadata.Name)
			namesakes[pod.Metadata.Name]++
		}
	}
	if len(unnamed) == 1 && len(pending) == 1 {
		all[pending[0]] = cmp.Or(all[pending[0]], unnamed[0])
	}
	maps.DeleteFunc(all, func(name, _ string) bool { return namesakes[name] > 1 }) // A message doesn't always show which namespace it is from.
	return all
}
