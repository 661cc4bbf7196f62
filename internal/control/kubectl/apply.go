package kubectl

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/schema"
)

// Apply creates an object in mid-run, or changes the one of that name.
func (k Client) Apply(item *manifest.Item, from cluster.Origin) { k.refuse(from, k.apply(item, from)) }

func (k Client) apply(item *manifest.Item, from cluster.Origin) error {
	if !k.cluster.PassesGate(item) {
		return nil
	}
	head := item.Object.Head()
	found, _ := k.subjects(command.Target{Kind: head.Kind, Namespace: head.Metadata.Namespace, Names: []string{head.Metadata.Name}})
	switch object := item.Object.(type) {
	case *kube.NodeConfig:
		return k.cluster.WantProfile(latency.Profile(object.Spec.WorkerLatencyProfile), from)
	case *kube.Node:
		if found == nil {
			k.cluster.Log(item.ID, "RegisteredNode", "Registered Node "+head.Metadata.Name+" in Controller")
			k.cluster.AddNode(object, item)
		} else {
			k.updateNode(found[0].node, item)
		}
	case *kube.Pod:
		if found != nil {
			return k.updatePod(found[0].pod, item)
		}
		owner := k.cluster.AddBarePod(item)
		client := k.cluster.Workload(owner)
		shape := placement.NewShape(owner.Namespace, object.Metadata.Labels, client.AdmitPod(item), nil, &object.Status)
		k.cluster.Pod(client.AddPod(item, shape)).Submit()
	case kube.Workload:
		return k.applyWorkload(item, found)
	default:
		k.cluster.Put(item)
	}
	return nil
}

func (k Client) applyWorkload(item *manifest.Item, found []subject) error {
	head := item.Object.Head()
	if found == nil {
		w := k.cluster.NewWorkload(head.Kind, head.Metadata.Namespace, head.Metadata.Name, nil)
		k.cluster.Workload(w).Define(item)
		if w.Cron != nil {
			k.cluster.Workload(w).AddSchedule()
		}
		return nil
	}
	w, replicated := found[0].workload, kube.ReplicatedOf(item.Object)
	if replicated != nil && w.Object != nil && replicated.Selector.String() != w.Selector.String() {
		return errors.New("spec.selector: Invalid value: field is immutable. Delete " + w.Name + " and create it again")
	}
	if template, _ := item.Object.(kube.Workload).Pods(); w.Job != nil && !w.Job.Spec.Suspend && template.Fingerprint != w.Template.Fingerprint {
		return errors.New("spec.template: Invalid value: field is immutable. Delete " + w.Name + " and create it again")
	}
	replicas, managed := w.Replicas, w.Object != nil && replicated != nil && kube.ReplicatedOf(w.Object).Replicas != nil
	k.cluster.Workload(w).Define(item)
	if replicated != nil && replicated.Replicas == nil && !managed {
		w.Replicas = replicas // neither manifest has a say in it, so what kubectl scale set stays
	}
	return nil
}

// updateNode is kubectl apply's three-way merge: what the kubelet, a controller or a command set is left alone.
func (k Client) updateNode(n *cluster.Node, item *manifest.Item) {
	object, before := item.Object.(*kube.Node), &kube.Node{}
	if n.Item != nil {
		before = n.Item.Object.(*kube.Node)
	}
	described := k.cluster.DescribeNode(object, item)
	n.Item = item
	if object.Spec.Unschedulable != before.Spec.Unschedulable {
		k.cluster.Node(n).Cordon(object.Spec.Unschedulable)
	}
	k.cluster.Node(n).Edit(func(spec *placement.Node) {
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
}

// updatePod takes the few changes that a pod allows: labels, images, more tolerations or other seconds, and fewer gates.
func (k Client) updatePod(p *cluster.Pod, item *manifest.Item) error {
	object, old := item.Object.(*kube.Pod), p.Shape.Spec
	spec := *k.cluster.Admit(&object.Spec, item, "spec")
	for _, t := range old.Tolerations {
		if !slices.ContainsFunc(spec.Tolerations, func(other kube.Toleration) bool {
			other.TolerationSeconds = t.TolerationSeconds
			return other == t
		}) {
			return errors.New("spec.tolerations: Forbidden: existing toleration can not be modified except its tolerationSeconds")
		}
	}
	if !p.Gated() && (len(spec.SchedulingGates) > 0 || !sameScheduling(&spec, old)) {
		return errors.New("spec: Forbidden: pod updates may not change fields other than images, tolerations and a few others. " +
			"Delete the pod and create it again")
	}
	spec.NodeName = old.NodeName
	k.cluster.Pod(p).Update(&spec, item)
	return nil
}

func sameScheduling(a, b *kube.PodSpec) bool {
	fingerprint := func(spec *kube.PodSpec) uint64 {
		return schema.Encode(&kube.PodSpec{NodeSelector: spec.NodeSelector, Affinity: spec.Affinity,
			TopologySpreadConstraints: spec.TopologySpreadConstraints}).Fingerprint()
	}
	requests := func(spec *kube.PodSpec) placement.Resources {
		return placement.NewShape("", nil, spec, nil, nil).Requests
	}
	return fingerprint(a) == fingerprint(b) && reflect.DeepEqual(requests(a), requests(b))
}
