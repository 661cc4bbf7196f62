package sim

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// pod loads a pod from the input, in the state that its status describes.
func (b *builder) pod(item *manifest.Item, owner *cluster.Workload) {
	c, object := b.cluster, item.Object.(*kube.Pod)
	status, name := &object.Status, object.Spec.NodeName
	shape := b.shape(item, owner)
	if object.New() && owner.Kind == "Pod" && !admission.For(c).MayCreatePod(owner, item.Name(), shape) {
		return
	}
	p := c.Workload(owner).AddPod(item, shape)
	terminating := !object.Metadata.DeletionTimestamp.IsZero()
	if owner.Inferred && owner.Kind == "StatefulSet" {
		owner.Replicas = max(owner.Replicas, min(p.Serial+1, manifest.MaxPods))
	} else if owner.Inferred && !terminating {
		owner.Replicas++
	}
	if name != "" {
		if b.nodes[name] == nil {
			b.nodes[name] = b.missingNode(item)
		}
		c.Pod(p).Restore(b.nodes[name])
		return
	}
	p.Unschedulable = kube.FindCondition(status.Conditions, "PodScheduled").Reason == "Unschedulable"
	if n := b.nodes[status.NominatedNodeName]; n != nil {
		c.Pod(p).Nominate(n.ID)
	}
	c.Pod(p).Submit()
	if terminating {
		c.Pod(p).Delete(0)
	}
}

// missingNode adds the node of a pod whose node isn't in the input.
func (b *builder) missingNode(item *manifest.Item) *cluster.Node {
	name := item.Object.(*kube.Pod).Spec.NodeName
	if b.listsAll(item, "Node") {
		return b.cluster.AddDeletedNode(name)
	}
	return b.cluster.InferNode(name)
}

// listsAll reports whether the file that a pod comes from has every object of a kind, so that one that it lacks has been deleted.
// That is assumed if the file has any of that kind and also the cluster's namespaces, which only a dump of the whole cluster does.
func (b *builder) listsAll(pod *manifest.Item, kind string) bool {
	if b.dumped == nil {
		b.dumped = map[dumpedKind]bool{}
		for _, item := range b.cluster.Input.Items {
			if meta := &item.Object.Head().Metadata; meta.Live() && !meta.Partial() {
				b.dumped[dumpedKind{item.Source.File, item.Kind}] = true
			}
		}
	}
	file := pod.Source.File
	return pod.Object.Head().Metadata.Live() && b.dumped[dumpedKind{file, "Namespace"}] && b.dumped[dumpedKind{file, kind}]
}

// isAbandoned reports whether a pod is Terminating because its controller has been deleted, as the Job of a CronJob often is.
func (b *builder) isAbandoned(item *manifest.Item) bool {
	meta := &item.Object.Head().Metadata
	if meta.DeletionTimestamp.IsZero() {
		return false
	}
	ref := meta.Controller()
	return ref != nil && b.cluster.Input.Find(kube.ID(ref.FullKind(), meta.Namespace, ref.Name)) == nil && kube.MakesPods(ref.FullKind()) &&
		(ref.Kind == "Job" && !slices.Contains(meta.Finalizers, kube.JobTracking) || b.listsAll(item, ref.Kind))
}

// ownerOrFormer returns a pod's controller if it is known by now. It doesn't infer an active one.
func (b *builder) ownerOrFormer(item *manifest.Item) *cluster.Workload {
	meta, kind, name := &item.Object.Head().Metadata, "Pod", item.Name()
	if ref := meta.Controller(); ref != nil {
		kind, name = ref.FullKind(), ref.Name
	}
	id := kube.ID(kind, meta.Namespace, name)
	owner := cmp.Or(b.workloads[id], b.former[id])
	if owner == nil || childKind(owner.Kind) != "" {
		owner = b.cluster.AddFormerOwner(kind, meta.Namespace, name)
		owner.Template, b.former[id] = &kube.PodTemplate{Metadata: *meta}, owner
	}
	return owner
}

// finishedPod loads a pod that has already finished. No node or active controller is inferred from it.
func (b *builder) finishedPod(item *manifest.Item) {
	c, object, owner := b.cluster, item.Object.(*kube.Pod), b.ownerOrFormer(item)
	p := c.Workload(owner).AddPod(item, b.shape(item, owner))
	c.Pod(p).RestoreFinished(b.nodes[object.Spec.NodeName])
	if owner.Job != nil && !p.Tracked {
		c.Pod(p).Shelve()
	}
}

// shape returns a pod's shape. It copies the previous pod's shape if the two are alike, as most pods in a dump are.
func (b *builder) shape(item *manifest.Item, owner *cluster.Workload) *placement.Shape {
	pods, spec := b.cluster.Pods, admission.For(b.cluster).AdmitListed(owner, item)
	if shape := b.snapshot.shape(len(pods), spec, owner.Selector); shape != nil {
		return shape
	}
	if item.Like != nil && len(pods) > 0 {
		if last := pods[len(pods)-1]; last.Owner == owner.ID && (last.Item.Entry == item.Like || last.Item.Like == item.Like) {
			shape := *last.Shape
			shape.Spec = spec
			return &shape
		}
	}
	object := item.Object.(*kube.Pod)
	return placement.NewShape(owner.Namespace, object.Metadata.Labels, spec, owner.Selector, &object.Status)
}

func (b *builder) ownerOf(item *manifest.Item) *cluster.Workload {
	meta := &item.Object.Head().Metadata
	owner := meta.Controller()
	if _, mirror := meta.Annotations[kube.AnnotationMirror]; mirror || owner != nil && owner.Kind == cluster.StaticKind {
		w := b.infer(cluster.StaticKind, meta.Namespace, meta.Name, nil)
		w.Item = item
		return w
	}
	if owner == nil {
		return b.adopter(item)
	}
	if kind := owner.FullKind(); kind != owner.Kind {
		owner = &kube.Owner{Kind: kind, Name: owner.Name}
	}
	if last := len(b.cluster.Pods) - 1; last >= 0 { // A dump lists a workload's pods together.
		if w := b.cluster.Workloads[b.cluster.Pods[last].Owner]; w.Name == owner.Name && w.Kind == owner.Kind &&
			w.Namespace == meta.Namespace && w.Kind != "Pod" {
			return w
		}
	}
	if w := b.find(owner.Kind, meta.Namespace, owner.Name); w != nil && childKind(w.Kind) == "" {
		return w
	} else if w != nil { // Kubernetes never makes such a workload own a pod directly, but the intent is clear.
		owner = &kube.Owner{Kind: childKind(w.Kind), Name: w.Name + "-0"}
		if child := b.find(owner.Kind, meta.Namespace, owner.Name); child != nil {
			return child
		}
	}
	return b.inferOwner(item, owner)
}

// adopter finds the controller that would adopt a pod with no owner. If there is none, the pod is a bare pod.
func (b *builder) adopter(item *manifest.Item) *cluster.Workload {
	meta := &item.Object.Head().Metadata
	for _, w := range b.adopters {
		if w.Claims(meta.Namespace, meta.Name, meta.Labels) {
			return w
		}
	}
	return b.cluster.AddBarePod(item)
}

func withoutSuffix(name string) string { return name[:max(0, strings.LastIndexByte(name, '-'))] }

// inferOwner infers a controller from one of its pods.
func (b *builder) inferOwner(item *manifest.Item, owner *kube.Owner) *cluster.Workload {
	object := item.Object.(*kube.Pod)
	namespace := object.Metadata.Namespace
	parent := b.claimant(owner.Kind, namespace, owner.Name, object.Metadata.Labels)
	w := b.infer(owner.Kind, namespace, owner.Name, parent)
	w.Item, w.Template = item, templateFrom(object, owner.Kind)
	switch w.Kind {
	case "Job":
		b.cluster.Workload(w).DefineJob(&kube.JobSpec{Template: *w.Template})
		if parent != nil && parent.Cron != nil {
			b.cluster.Workload(w).DefineJob(&parent.Cron.Current().Object.Spec.JobTemplate.Spec)
		}
	case "ReplicaSet", "ReplicationController", "StatefulSet":
		w.Selector = &kube.Selector{MatchLabels: maps.Clone(w.Template.Metadata.Labels)}
		delete(w.Selector.MatchLabels, kube.LabelRevisionHash)
	}
	if w.Operated() {
		b.cluster.Note(item, problem.Note, problem.OperatorAssumed, "metadata.ownerReferences",
			"kubewhen doesn't model the operator that manages %s %s. The simulation assumes that the operator replaces any lost pod, "+
				"and reuses the pod's name if that name ends in an ordinal.", w.Kind, words.Code(w.Name))
	}
	return w
}

// templateFrom reconstructs a pod template by removing the fields that were added to this particular pod.
func templateFrom(pod *kube.Pod, ownerKind string) *kube.PodTemplate {
	template := &kube.PodTemplate{Metadata: kube.Meta{Labels: maps.Clone(pod.Metadata.Labels), Annotations: pod.Metadata.Annotations}, Spec: pod.Spec}
	delete(template.Metadata.Labels, kube.LabelJobIndex)
	delete(template.Metadata.Labels, kube.LabelPodName)
	delete(template.Metadata.Labels, "apps.kubernetes.io/pod-index")
	template.Spec.NodeName = ""
	template.Spec.Tolerations = slices.DeleteFunc(slices.Clone(pod.Spec.Tolerations), func(t kube.Toleration) bool {
		return (t.Key == taint.NotReady || t.Key == taint.Unreachable) && t.Operator == "Exists" &&
			kube.Or(t.TolerationSeconds, 0) == latency.Unset.Timings(0).Unreachable
	})
	if ownerKind == "DaemonSet" {
		template.Spec.Affinity = nil
	}
	return template
}
