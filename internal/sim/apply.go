package sim

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/schema"
)

// apply creates an object in mid-run, or changes the one of that name.
func (r *Run) apply(item *manifest.Item, from origin) error {
	if !r.passesGate(item) {
		return nil
	}
	head := item.Object.Head()
	found, _ := r.subjects(command.Target{Kind: head.Kind, Namespace: head.Metadata.Namespace, Names: []string{head.Metadata.Name}})
	switch object := item.Object.(type) {
	case *kube.NodeConfig:
		return r.changeProfile(latency.Profile(object.Spec.WorkerLatencyProfile), from)
	case *kube.Node:
		if found == nil {
			r.log(item.ID, "RegisteredNode", "Registered Node "+head.Metadata.Name+" in Controller")
			r.addNode(object, item, false)
		} else {
			r.updateNode(found[0].node, item)
		}
	case *kube.Pod:
		if found != nil {
			return r.updatePod(found[0].pod, item)
		}
		r.submit(r.addPod(item, r.barePod(item)))
	case kube.Workload:
		return r.applyWorkload(item, found)
	default:
		r.configure(func(setting *placement.Setting) {
			r.dropSetting(setting, item.ID)
			r.addSetting(setting, item)
		})
	}
	return nil
}

func (r *Run) applyWorkload(item *manifest.Item, found []subject) error {
	head := item.Object.Head()
	if found == nil {
		w := r.newWorkload(head.Kind, head.Metadata.Namespace, head.Metadata.Name, nil)
		if r.define(w, item); w.Cron != nil {
			r.addCronSchedule(w)
		}
		return nil
	}
	w, replicated := found[0].workload, kube.ReplicatedOf(item.Object)
	if replicated != nil && w.Object != nil && replicated.Selector.String() != w.selector.String() {
		return errors.New("spec.selector: Invalid value: field is immutable. Delete " + w.Name + " and create it again")
	}
	if template, _ := item.Object.(kube.Workload).Pods(); w.Job != nil && !w.Job.spec.Suspend && template.Fingerprint != w.template.Fingerprint {
		return errors.New("spec.template: Invalid value: field is immutable. Delete " + w.Name + " and create it again")
	}
	replicas, managed := w.Replicas, w.Object != nil && replicated != nil && kube.ReplicatedOf(w.Object).Replicas != nil
	if r.define(w, item); replicated != nil && replicated.Replicas == nil && !managed {
		w.Replicas = replicas // neither manifest has a say in it, so what kubectl scale set stays
	}
	return nil
}

// updateNode is kubectl apply's three-way merge: what the kubelet, a controller or a command set is left alone.
func (r *Run) updateNode(n *Node, item *manifest.Item) {
	object, before := item.Object.(*kube.Node), &kube.Node{}
	if n.Item != nil {
		before = n.Item.Object.(*kube.Node)
	}
	described := r.describeNode(object, item)
	if n.Item = item; object.Spec.Unschedulable != before.Spec.Unschedulable {
		r.cordon(n, object.Spec.Unschedulable)
	}
	r.editNode(n, func(spec *placement.Node) {
		spec.Labels = maps.Clone(spec.Labels)
		maps.DeleteFunc(spec.Labels, func(key, _ string) bool {
			_, was := before.Metadata.Labels[key]
			return was
		})
		for key, value := range described.Labels {
			spec.Labels = spec.Labels.With(key, value)
		}
		if len(object.Spec.Taints)+len(before.Spec.Taints) > 0 {
			managed := slices.DeleteFunc(spec.Taints, func(t kube.Taint) bool {
				return !strings.HasPrefix(t.Key, "node.kubernetes.io/") || slices.Contains(before.Spec.Taints, t) || slices.Contains(described.Taints, t)
			})
			spec.Taints = slices.Concat(described.Taints, managed)
		}
		if len(described.Allocatable) > 0 {
			spec.Allocatable, spec.Unlimited = described.Allocatable, described.Unlimited
		}
	})
	r.lifecycle.due = true
}

// updatePod takes the few changes that a pod allows: labels, images, more tolerations or other seconds, and fewer gates.
func (r *Run) updatePod(p *Pod, item *manifest.Item) error {
	object, old := item.Object.(*kube.Pod), p.Shape.Spec
	spec := *r.admit(&object.Spec, item, "spec")
	for _, t := range old.Tolerations {
		if !slices.ContainsFunc(spec.Tolerations, func(other kube.Toleration) bool {
			other.TolerationSeconds = t.TolerationSeconds
			return other == t
		}) {
			return errors.New("spec.tolerations: Forbidden: existing toleration can not be modified except its tolerationSeconds")
		}
	}
	if !p.Gated() && (len(spec.SchedulingGates) > 0 || !sameScheduling(&spec, old)) {
		return errors.New("spec: Forbidden: pod updates may not change fields other than images, tolerations and a few others. Delete the pod and create it again")
	}
	wasGated, owner, updated := p.Gated(), r.Workloads[p.Owner], *p.Pod
	spec.NodeName = old.NodeName
	updated.Shape = placement.NewShape(p.Shape.Namespace, object.Metadata.Labels, &spec, owner.selector, nil)
	r.nominate(p, None)
	if p.Node != None {
		r.tellScheduler(p, placement.Change{Op: placement.Unbind})
	}
	p.Pod, r.scheduler.retry = &updated, everyPod
	if p.Node != None {
		r.tellScheduler(p, placement.Change{Op: placement.Bind, NodeID: p.Node, Started: min(p.Started, r.Now)})
		if !p.Active() {
			r.tellScheduler(p, placement.Change{Op: placement.Terminate})
		}
	} else if wasGated {
		r.enqueue(p)
	}
	for _, b := range r.Budgets {
		b.members, b.scanned = nil, 0
	}
	if owner.selector != nil && p.Active() && !owner.selector.Matches(object.Metadata.Labels) {
		r.release(p, item)
	}
	r.reviewCountdown(p)
	r.drainsDue = true
	return nil
}

func sameScheduling(a, b *kube.PodSpec) bool {
	fingerprint := func(spec *kube.PodSpec) uint64 {
		return schema.Encode(&kube.PodSpec{NodeSelector: spec.NodeSelector, Affinity: spec.Affinity, TopologySpreadConstraints: spec.TopologySpreadConstraints}).Fingerprint()
	}
	requests := func(spec *kube.PodSpec) placement.Resources {
		return placement.NewShape("", nil, spec, nil, nil).Requests
	}
	return fingerprint(a) == fingerprint(b) && reflect.DeepEqual(requests(a), requests(b))
}

// release lets go of a pod whose labels no longer match its controller, which then makes another.
func (r *Run) release(p *Pod, item *manifest.Item) {
	owner, unwell := r.Workloads[p.Owner], p.unwell
	p.unwell = true
	r.refresh(p)
	owner.pods, owner.readyBelow = without(owner.pods, p.ID), 0
	owner.active--
	r.touch(owner)
	alone := r.barePod(item)
	alone.pods, alone.active, p.Owner, p.unwell = []int{p.ID}, 1, alone.ID, unwell
	r.refresh(p)
}
