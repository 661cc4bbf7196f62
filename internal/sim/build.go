package sim

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/words"
)

// staticKind owns a static pod: its kubelet, not a controller.
const staticKind = "Node"

// builder turns the input into the state at the start.
type builder struct {
	*Run
	nodes     map[string]*Node
	workloads map[string]*Workload
	inferred  []string
	adopters  []*Workload // those that claim matching pods that have no owner

	deployments []*manifest.Item
}

func (r *Run) build() {
	if !r.foundation.carry(r) {
		r.takeInObjects()
		r.foundation.keep(r)
	}
	r.End = r.plannedEnd()
	r.runPastedCommands(false)
	for _, s := range r.Schedules {
		if s.Workload != None { // a pasted patch may have changed it
			version := r.Workloads[s.Workload].Cron.current()
			s.Expression = version.object.Spec.Schedule
			s.follow(version.schedule, version.anchor)
		}
	}
}

// takeInObjects is the part of building that a Foundation keeps, so it may read only what that compares.
func (r *Run) takeInObjects() {
	r.controllerZone, _ = schedule.LoadZone(r.Spec.ControllerTimeZone)
	b := builder{Run: r, nodes: map[string]*Node{}, workloads: map[string]*Workload{}}
	items, pods := make([]*manifest.Item, 0, len(r.Input.Items)), make([]*manifest.Item, 0, len(r.Input.Items))
	for _, item := range r.Input.Items {
		if r.passesGate(item) {
			if items = append(items, item); item.Kind == "Deployment" {
				b.deployments = append(b.deployments, item)
			}
		}
	}
	b.addCluster(items)
	for _, item := range items {
		switch item.Object.(type) {
		case *kube.Pod:
			pods = append(pods, item)
		case kube.Workload:
			b.workload(item)
		}
	}
	room := len(pods) + len(pods)/8 // for the pods that the run will add
	r.Pods, r.changes = make([]*Pod, 0, room), slices.Grow(r.changes, room)
	for _, item := range pods {
		b.pod(item)
	}
	b.completeWorkloads()
	r.addSchedules(items)
}

func (b *builder) addCluster(items []*manifest.Item) {
	b.configure(func(setting *placement.Setting) {
		for _, item := range items {
			b.addSetting(setting, item)
		}
	})
	needsNodes := len(b.Spec.Events) > 0
	for _, item := range items {
		switch object := item.Object.(type) {
		case *kube.Node:
			b.nodes[object.Metadata.Name] = b.addNode(object, item, false)
		case *kube.Pod, kube.Workload, *manifest.Command, *kube.NodeConfig:
			needsNodes = true
		}
	}
	if len(b.Nodes) == 0 && needsNodes {
		b.note(nil, problem.Note, "sample-cluster", "", "The text has no Nodes, so the cluster is three sample workers, in zones a, b and c, each with 4 CPUs and 16Gi.")
		for _, object := range SampleNodes() {
			b.nodes[object.Metadata.Name] = b.addNode(object, nil, false)
		}
	}
}

// addSetting takes in the kinds that neither run nor are run on.
func (r *Run) addSetting(setting *placement.Setting, item *manifest.Item) {
	switch object := item.Object.(type) {
	case *kube.Namespace:
		setting.Namespaces[object.Metadata.Name] = object.Metadata.Labels
	case *kube.Service:
		setting.Services = append(setting.Services, object)
	case *placement.Config:
		setting.Config = object
	case *kube.PriorityClass:
		r.classes = append(r.classes, object)
		r.admission++
	case *kube.Budget:
		r.Budgets = append(r.Budgets, &Budget{Budget: object, Item: item})
		if evicting := kube.Keys(object.Status.DisruptedPods); len(evicting) > 0 {
			r.note(item, problem.Note, "not-modelled", "status.disruptedPods",
				"%s has just let %s be evicted. Its status counts that, but here a pod goes only if it has a deletionTimestamp.", object.Metadata.Name, words.Some(evicting, 3))
		}
	}
}

func (r *Run) inferNode(name string) *Node {
	r.note(nil, problem.Warning, "inferred", "", "Pods are bound to %s, which is not in the text. Such nodes are inferred, and take no other pods. Paste the Nodes too.", name)
	return r.addNode(&kube.Node{Header: kube.Header{Metadata: kube.Meta{Name: name}}}, nil, true)
}

func (b *builder) workload(item *manifest.Item) *Workload {
	if w := b.workloads[item.ID]; w != nil {
		return w
	}
	head := item.Object.Head()
	var parent *Workload
	if owner := head.Metadata.Controller(); owner != nil && owner.Kind == parentKind(head.Kind) {
		if parent = b.find(owner.Kind, head.Metadata.Namespace, owner.Name); parent == nil {
			parent = b.infer(owner.Kind, head.Metadata.Namespace, owner.Name, nil)
			parent.Item = item
		}
	} else if owner == nil && head.Kind == "ReplicaSet" {
		parent = b.claimant(head.Kind, head.Metadata.Namespace, head.Metadata.Name, head.Metadata.Labels)
		if template, _ := item.Object.(kube.Workload).Pods(); parent != nil && !parent.selector.Matches(template.Metadata.Labels) {
			parent = nil // the name is a coincidence
		}
	}
	w := b.newWorkload(head.Kind, head.Metadata.Namespace, nameOf(item), parent)
	b.workloads[item.ID] = w
	b.define(w, item)
	if head.Kind == "ReplicaSet" || head.Kind == "StatefulSet" || head.Kind == "DaemonSet" {
		b.adopters = append(b.adopters, w)
	}
	if job, ok := item.Object.(*kube.Job); ok {
		b.resumeJob(w, job)
	}
	if !head.Metadata.DeletionTimestamp.IsZero() {
		w.Deleted = 0
	}
	return w
}

// nameOf reads the ID, which tells apart identical objects that have generateName.
func nameOf(item *manifest.Item) string { return item.ID[strings.LastIndexByte(item.ID, '/')+1:] }

// claimant finds the parent of a workload that names none: the one that it is named after, or a Deployment that selects it.
func (b *builder) claimant(kind, namespace, name string, labels kube.Labels) *Workload {
	if w := b.find(parentKind(kind), namespace, withoutSuffix(name)); w != nil || kind != "ReplicaSet" {
		return w
	}
	for _, item := range b.deployments {
		if item.Object.Head().Metadata.Namespace == namespace && kube.ReplicatedOf(item.Object).Selector.Matches(labels) {
			return b.workload(item)
		}
	}
	return nil
}

func parentKind(kind string) string {
	switch kind {
	case "ReplicaSet":
		return "Deployment"
	case "Job":
		return "CronJob"
	}
	return "none"
}

func (b *builder) find(kind, namespace, name string) *Workload {
	id := kube.ID(kind, namespace, name)
	if w := b.workloads[id]; w != nil {
		return w
	}
	if item := b.Input.Find(id); item != nil && b.passesGate(item) {
		if _, ok := item.Object.(kube.Workload); ok {
			return b.workload(item)
		}
	}
	return nil
}

func (b *builder) infer(kind, namespace, name string, parent *Workload) *Workload {
	w := b.newWorkload(kind, namespace, name, parent)
	w.Inferred, b.workloads[w.Key()] = true, w
	if kind != staticKind {
		b.inferred = append(b.inferred, kind+" "+name)
	}
	return w
}

func (b *builder) resumeJob(w *Workload, job *kube.Job) {
	status := &job.Status
	w.Job.Succeeded, w.Job.Failed = int(status.Succeeded), int(status.Failed)
	if !status.StartTime.IsZero() {
		w.Job.Started = min(0, b.Offset(status.StartTime.Time))
	}
	for _, outcome := range []string{"Complete", "Failed"} {
		if condition := kube.FindCondition(status.Conditions, outcome); condition.Status == "True" {
			if w.Job.Finished, w.Job.seen = min(0, b.Offset(condition.LastTransitionTime.Time)), true; outcome == "Failed" {
				w.Job.Failure = cmp.Or(condition.Reason, outcome)
			}
		}
	}
	if w.Job.Finished == Never && !status.CompletionTime.IsZero() {
		w.Job.Finished, w.Job.seen = min(0, b.Offset(status.CompletionTime.Time)), true
	}
}

// completeWorkloads settles what can only be known once all pods are in.
func (b *builder) completeWorkloads() {
	for _, w := range b.Workloads {
		if w.Kind == "Deployment" {
			b.pickRevision(w)
		}
		if w.Cron != nil {
			b.inferActiveJobs(w)
		}
		w.replicasAtStart = w.Replicas
	}
	if b.inferred != nil {
		b.note(nil, problem.Note, "inferred", "", "%s: not in the text, so inferred from what %s, with as many replicas as are listed.",
			words.Some(b.inferred, 4), words.Pick(len(b.inferred), "it owns", "they own"))
	}
}

// pickRevision decides which of a dump's ReplicaSets is current. If none has the Deployment's template, that is a
// rollout only where the template is known to have been edited; otherwise the newest is taken to be it.
func (b *builder) pickRevision(w *Workload) {
	if len(w.children) == 0 {
		return
	}
	age := func(id int) int {
		set := b.Workloads[id]
		if set.Object == nil {
			return set.Replicas
		}
		revision, _ := strconv.Atoi(set.Object.Head().Metadata.Annotations[kube.AnnotationRevision])
		return revision<<20 + set.Replicas
	}
	sort.SliceStable(w.children, func(i, j int) bool { return age(w.children[i]) < age(w.children[j]) })
	newest := b.Workloads[w.children[len(w.children)-1]]
	if w.Inferred {
		for _, id := range w.children {
			w.Replicas += b.Workloads[id].Replicas
		}
		w.template, w.Item = newest.template, newest.Item
		return
	}
	for _, id := range w.children {
		if set := b.Workloads[id]; !set.Inferred && set.template.Fingerprint == w.template.Fingerprint {
			set.Item = w.Item
			return
		}
	}
	edited := !newest.Inferred && w.Object.Head().Metadata.Annotations[kube.AnnotationRevision] != ""
	if earlier := w.Item.Replaces; earlier != nil {
		template, _ := earlier.Object.(kube.Workload).Pods()
		edited = template.Fingerprint != w.template.Fingerprint
	}
	if !edited {
		b.useTemplate(newest, w, strings.TrimPrefix(newest.Name, w.Name+"-"))
	}
}

func (b *builder) inferActiveJobs(w *Workload) {
	object := w.Object.(*kube.CronJob)
	for _, active := range object.Status.Active {
		if b.workloads[kube.ID("Job", w.Namespace, active.Name)] == nil {
			b.defineJob(b.infer("Job", w.Namespace, active.Name, w), &object.Spec.JobTemplate.Spec)
		}
	}
}
