package sim

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/taint"
)

// pod takes in a pod from the text, as far on in its life as the text says.
func (b *builder) pod(item *manifest.Item) {
	object := item.Object.(*kube.Pod)
	if phase := object.Status.Phase; phase == "Succeeded" || phase == "Failed" {
		return
	}
	p := b.addPod(item, b.ownerOf(item))
	status, name := &object.Status, object.Spec.NodeName
	terminating := !object.Metadata.DeletionTimestamp.IsZero()
	if owner := b.Workloads[p.Owner]; owner.Inferred && owner.Kind == "StatefulSet" {
		owner.Replicas = max(owner.Replicas, min(p.Serial+1, manifest.MaxPods))
	} else if owner.Inferred && !terminating {
		owner.Replicas++
	}
	if name == "" {
		p.unschedulable = kube.FindCondition(status.Conditions, "PodScheduled").Reason == "Unschedulable"
		if n := b.nodes[status.NominatedNodeName]; n != nil {
			b.nominate(p, n.ID)
		}
		if b.enqueue(p); terminating {
			b.deletePod(p, 0)
		}
		return
	}
	n := b.nodes[name]
	if n == nil {
		n = b.inferNode(name)
		b.nodes[name] = n
	}
	if p.Started = 0; !status.StartTime.IsZero() {
		p.Started = b.Offset(status.StartTime.Time)
	}
	b.attach(p, n, p.Started)
	p.Started = min(0, p.Started)
	p.stuck = status.Phase == "Pending" && status.Obstacle() != ""
	p.unwell = p.stuck || n.Condition == Ready && status.Phase == "Running" && kube.FindCondition(status.Conditions, "Ready").Status == "False"
	if p.unwell {
		b.assume(nil, "", "A pod that the dump shows not ready, such as %s (%s), stays so and keeps its room on the node.", p.ShortName(), p.Ailment())
	}
	if !p.stuck {
		b.planFinish(p)
	}
	if terminating {
		b.resumeTermination(p, object)
		return
	}
	b.refresh(p)
	p.healthyAtStart = p.ready
	b.reviewCountdown(p)
}

// resumeTermination reads deletionTimestamp for what it is: the moment at which the grace period ends.
func (b *builder) resumeTermination(p *Pod, object *kube.Pod) {
	p.Deleted, p.stopAt, p.counted = 0, max(0, b.Offset(object.Metadata.DeletionTimestamp.Time)), true
	owner := b.Workloads[p.Owner]
	if owner.active--; owner.Kind == "StatefulSet" {
		owner.lost = append(owner.lost, p.ID)
	}
	op := placement.Terminate
	if kube.FindCondition(object.Status.Conditions, "DisruptionTarget").Reason == "PreemptionByScheduler" {
		op = placement.Preempted
	}
	b.tellScheduler(p, placement.Change{Op: op})
	b.setTimer(p.stopAt, podStops, p.ID)
	b.collectOutOfService(b.Nodes[p.Node])
}

func (r *Run) addPod(item *manifest.Item, owner *Workload) *Pod {
	object := item.Object.(*kube.Pod)
	spec, serial := &object.Spec, owner.made
	owner.made++
	switch owner.Kind {
	case "StatefulSet":
		serial, _ = strconv.Atoi(strings.TrimPrefix(object.Metadata.Name, owner.Name+"-"))
	case "DaemonSet":
		daemon := *spec
		daemon.Tolerations = taint.ForDaemon(spec.Tolerations, spec.HostNetwork)
		spec = &daemon
	}
	p := r.newPod(owner, strings.TrimPrefix(item.ID, "Pod/"), serial, r.listedShape(item, owner, r.admit(spec, item, "spec")))
	p.Item = item
	return p
}

// listedShape copies the shape of the pod before, if the two are alike: most pods of a dump are.
func (r *Run) listedShape(item *manifest.Item, owner *Workload, spec *kube.PodSpec) *placement.Shape {
	if shape := r.foundation.shape(len(r.Pods), spec, owner.selector); shape != nil {
		return shape
	}
	if item.Like != nil && r.stage == building && len(r.Pods) > 0 {
		if last := r.Pods[len(r.Pods)-1]; last.Owner == owner.ID && last.Item != nil && (last.Item.Entry == item.Like || last.Item.Like == item.Like) {
			shape := *last.Shape
			shape.Spec = spec
			return &shape
		}
	}
	object := item.Object.(*kube.Pod)
	return placement.NewShape(owner.Namespace, object.Metadata.Labels, spec, owner.selector, &object.Status)
}

func (r *Run) barePod(item *manifest.Item) *Workload {
	object := item.Object.(*kube.Pod)
	w := r.newWorkload("Pod", object.Metadata.Namespace, nameOf(item), nil)
	w.Object, w.Item, w.Replicas = object, item, 1
	if len(object.Metadata.Annotations) > 0 {
		w.template = &kube.PodTemplate{Metadata: object.Metadata}
	}
	return w
}

func (b *builder) ownerOf(item *manifest.Item) *Workload {
	meta := &item.Object.Head().Metadata
	owner := meta.Controller()
	if _, mirror := meta.Annotations[kube.AnnotationMirror]; mirror || owner != nil && owner.Kind == staticKind {
		w := b.infer(staticKind, meta.Namespace, meta.Name, nil)
		w.Item = item
		return w
	}
	if owner == nil {
		return b.adopter(item)
	}
	if last := len(b.Pods) - 1; last >= 0 { // a dump lists a workload's pods together
		if w := b.Workloads[b.Pods[last].Owner]; w.Name == owner.Name && w.Kind == owner.Kind && w.Namespace == meta.Namespace && w.Kind != "Pod" {
			return w
		}
	}
	if w := b.find(owner.Kind, meta.Namespace, owner.Name); w != nil && w.Kind != "Deployment" && w.Kind != "CronJob" {
		return w
	} else if w != nil { // not what Kubernetes writes, but clear enough
		owner = &kube.Owner{Kind: map[string]string{"Deployment": "ReplicaSet", "CronJob": "Job"}[w.Kind], Name: w.Name + "-0"}
		if child := b.find(owner.Kind, meta.Namespace, owner.Name); child != nil {
			return child
		}
	}
	return b.inferOwner(item, owner)
}

// adopter finds the controller that would claim a pod with no owner. Failing that, the pod stands alone.
func (b *builder) adopter(item *manifest.Item) *Workload {
	meta := &item.Object.Head().Metadata
	for _, w := range b.adopters {
		selector := w.selector
		if daemons, ok := w.Object.(*kube.DaemonSet); ok {
			selector = daemons.Spec.Selector
		}
		if w.Namespace == meta.Namespace && selector.Matches(meta.Labels) && (w.Kind != "StatefulSet" || withoutSuffix(meta.Name) == w.Name) {
			return w
		}
	}
	return b.barePod(item)
}

func withoutSuffix(name string) string { return name[:max(0, strings.LastIndexByte(name, '-'))] }

// inferOwner makes up a controller from one of its pods.
func (b *builder) inferOwner(item *manifest.Item, owner *kube.Owner) *Workload {
	object := item.Object.(*kube.Pod)
	namespace := object.Metadata.Namespace
	parent := b.claimant(owner.Kind, namespace, owner.Name, object.Metadata.Labels)
	w := b.infer(owner.Kind, namespace, owner.Name, parent)
	w.Item, w.template = item, templateFrom(object, owner.Kind)
	switch w.Kind {
	case "Job":
		b.defineJob(w, &kube.JobSpec{Template: *w.template})
		if parent != nil && parent.Cron != nil {
			b.defineJob(w, &parent.Cron.current().object.Spec.JobTemplate.Spec)
		}
	case "ReplicaSet", "ReplicationController", "StatefulSet":
		w.selector = &kube.Selector{MatchLabels: w.template.Metadata.Labels}
	}
	if !w.Modelled() {
		b.note(item, problem.Note, "not-modelled", "metadata.ownerReferences", "The %s controller is not modelled, so the pods of %s are not replaced here.", w.Kind, w.Name)
	}
	return w
}

// templateFrom takes away from a pod what was added to it alone.
func templateFrom(pod *kube.Pod, ownerKind string) *kube.PodTemplate {
	template := &kube.PodTemplate{Metadata: kube.Meta{Labels: maps.Clone(pod.Metadata.Labels), Annotations: pod.Metadata.Annotations}, Spec: pod.Spec}
	delete(template.Metadata.Labels, "statefulset.kubernetes.io/pod-name")
	delete(template.Metadata.Labels, "apps.kubernetes.io/pod-index")
	template.Spec.NodeName = ""
	template.Spec.Tolerations = slices.DeleteFunc(slices.Clone(pod.Spec.Tolerations), func(t kube.Toleration) bool {
		return (t.Key == taint.NotReady || t.Key == taint.Unreachable) && t.Operator == "Exists" && kube.Or(t.TolerationSeconds, 0) == latency.Unset.Timings(0).Unreachable
	})
	if ownerKind == "DaemonSet" {
		template.Spec.Affinity = nil
	}
	return template
}
