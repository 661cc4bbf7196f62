package sim

import (
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/taint"
)

func (r *Run) addNode(object *kube.Node, item *manifest.Item, inferred bool) *Node {
	n := &Node{ID: len(r.Nodes), Item: item, Inferred: inferred, reports: Ready, heardAt: Never, queuedAt: Never, tainting: None}
	n.NodeState = NodeState{Node: r.describeNode(object, item), Condition: Ready, FailedAt: Never}
	switch condition := kube.FindCondition(object.Status.Conditions, "Ready"); condition.Status {
	case NotReady:
		n.Condition, n.reports, n.FailedAt = NotReady, NotReady, r.Now
	case Unknown:
		n.Condition, n.Dead, n.FailedAt = Unknown, true, r.Now
	}
	if n.Condition != Ready {
		setTaint(n.Node, conditionTaint(n.Condition), kube.NoSchedule, true)
	}
	for _, pressure := range [...][2]string{
		{"MemoryPressure", taint.MemoryPressure}, {"DiskPressure", taint.DiskPressure}, {"PIDPressure", taint.PIDPressure}, {"NetworkUnavailable", taint.NetworkUnavailable},
	} {
		if kube.FindCondition(object.Status.Conditions, pressure[0]).Status == "True" {
			setTaint(n.Node, pressure[1], kube.NoSchedule, true)
		}
	}
	r.Nodes = append(r.Nodes, n)
	r.publish(n)
	r.lifecycle.due = true
	r.noteTaints(n)
	return n
}

// describeNode fills in what a kubelet would have reported for a node that was written by hand.
func (r *Run) describeNode(object *kube.Node, item *manifest.Item) *placement.Node {
	const usualPods = 110
	spec := &placement.Node{
		Name: object.Metadata.Name, Labels: object.Metadata.Labels, Taints: slices.Clone(object.Spec.Taints),
		Unschedulable: object.Spec.Unschedulable, Allocatable: object.Status.Allocatable, Images: object.Status.Images,
	}
	if len(spec.Allocatable) == 0 {
		spec.Allocatable = object.Status.Capacity
	}
	if len(spec.Allocatable) == 0 {
		spec.Unlimited = []string{"*"}
		if item != nil {
			r.assume(nil, "", "A Node with no capacity or allocatable, such as %s, has room for anything.", spec.Name)
		}
	}
	if object.Metadata.Live() {
		return spec
	}
	for _, label := range [...][2]string{{kube.LabelHostname, spec.Name}, {"kubernetes.io/os", "linux"}, {"kubernetes.io/arch", "amd64"}} {
		if _, set := spec.Labels[label[0]]; !set {
			spec.Labels = spec.Labels.With(label[0], label[1])
		}
	}
	if item != nil {
		r.assume(nil, "", "A Node written by hand is Ready unless it says otherwise, and has the kubelet's labels: its hostname, linux and amd64.")
	}
	if len(spec.Allocatable) == 0 {
		return spec
	}
	for _, resource := range []string{kube.CPU, kube.Memory, kube.EphemeralStorage} {
		if _, listed := spec.Allocatable[resource]; !listed {
			spec.Unlimited = append(spec.Unlimited, resource)
		}
	}
	if _, listed := spec.Allocatable[kube.PodCount]; !listed {
		spec.Allocatable = maps.Clone(spec.Allocatable)
		spec.Allocatable[kube.PodCount] = kube.QuantityOf(kube.PodCount, usualPods)
	}
	if item != nil {
		r.assume(nil, "", "Where a Node written by hand lists no cpu, memory or ephemeral-storage, it has enough; where it lists no pods, it takes %d.", usualPods)
	}
	return spec
}

// noteTaints explains what becomes of lifecycle taints that the controller did not set in this run.
func (r *Run) noteTaints(n *Node) {
	for _, t := range evicting(n.Taints) {
		switch {
		case t.Key != taint.NotReady && t.Key != taint.Unreachable:
		case n.Condition == Ready:
			r.note(n.Item, problem.Warning, "managed-taint", "spec.taints",
				"%s is Ready, so the node controller removes %s at its next pass. To take a node down, use a fail or notReady event.", n.Name, t)
			n.strayUntil = r.after(latency.Monitor)
			r.setTimer(n.strayUntil, nodeDue, n.ID)
		case n.FailedAt == r.Now && r.stage == building:
			r.assume(n.Item, "spec.taints", "%s is already tainted. The controller's timers are not in a dump, so its pods' countdowns start afresh here; in the cluster they are further on.", n.Name)
		}
	}
}

// SampleNodes are the cluster of a text that has no Nodes.
func SampleNodes() []*kube.Node {
	nodes := make([]*kube.Node, 3)
	for i := range nodes {
		nodes[i] = &kube.Node{Header: kube.Header{APIVersion: "v1", Kind: "Node"}}
		nodes[i].Metadata = kube.Meta{Name: "worker-" + "123"[i:i+1], Labels: kube.Labels{kube.LabelZone: "abc"[i : i+1]}}
		nodes[i].Status.Allocatable = kube.ResourceList{
			kube.CPU: kube.QuantityOf(kube.CPU, 4000), kube.Memory: kube.QuantityOf(kube.Memory, 16<<30), kube.PodCount: kube.QuantityOf(kube.PodCount, 110),
		}
	}
	return nodes
}
