package cluster

import (
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// AddNode registers a node. The item is nil for a sample one.
func (c *Cluster) AddNode(object *kube.Node, item *manifest.Item) *Node {
	return c.addNode(object, &Node{Item: item, Like: None})
}

func (c *Cluster) addNode(object *kube.Node, n *Node) *Node {
	c.initNode(n, c.DescribeNode(object, n.Item))
	switch history.Condition(kube.FindCondition(object.Status.Conditions, "Ready").Status) {
	case history.Ready:
	case history.NotReady:
		n.Condition, n.Reports, n.FailedAt = history.NotReady, history.NotReady, c.Now
	case history.Unknown:
		n.Condition, n.Dead, n.FailedAt = history.Unknown, true, c.Now
	}
	if n.Condition != history.Ready {
		n.Taints = taint.Set(n.Taints, n.Condition.Taint(), kube.NoSchedule, true)
	}
	for pressure := range reason.Pressure(reason.Pressures) {
		if kube.FindCondition(object.Status.Conditions, pressure.String()).Status == "True" {
			n.Taints, n.Pressure[pressure] = taint.Set(n.Taints, pressure.Taint(), kube.NoSchedule, true), true
		}
	}
	if kube.FindCondition(object.Status.Conditions, "NetworkUnavailable").Status == "True" {
		n.Taints = taint.Set(n.Taints, taint.NetworkUnavailable, kube.NoSchedule, true)
	}
	c.Node(n).register()
	return n
}

// AddCopy registers a healthy node that is made like another during the run. It was asked for at the time launched.
func (c *Cluster) AddCopy(like *Node, spec *placement.Node, launched Time) *Node {
	n := &Node{Like: like.ID, Launched: launched}
	c.initNode(n, spec)
	c.Node(n).register()
	return n
}

func (c *Cluster) initNode(n *Node, spec *placement.Node) {
	n.ID, n.Reports, n.Tainting = len(c.Nodes), history.Ready, None
	n.NodeState = history.NodeState{Node: spec, Condition: history.Ready, FailedAt: Never}
}

func (x NodeClient) register() {
	x.c.Nodes = append(x.c.Nodes, x.n)
	x.record()
	x.c.On.NodeAdded.tell(x.n)
}

// DescribeNode fills in what a kubelet would have reported for a node that was written by hand.
func (c *Cluster) DescribeNode(object *kube.Node, item *manifest.Item) *placement.Node {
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
		if item != nil && object.Metadata.Origin != kube.FromTable {
			c.Assume(nil, "", "A Node with no capacity or allocatable, such as %s, has room for anything.", spec.Name)
		}
	}
	if object.Metadata.Live() && object.Metadata.Origin != kube.FromTable {
		return spec
	}
	for _, label := range [...][2]string{{kube.LabelHostname, spec.Name}, {"kubernetes.io/os", "linux"}, {"kubernetes.io/arch", "amd64"}} {
		if _, set := spec.Labels[label[0]]; !set {
			spec.Labels = spec.Labels.With(label[0], label[1])
		}
	}
	if item != nil && !object.Metadata.Live() {
		c.Assume(nil, "", "A Node written by hand is Ready unless it says otherwise, and has the kubelet's labels: its hostname, linux and amd64.")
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
		c.Assume(nil, "", "Where a Node written by hand lists no cpu, memory or ephemeral-storage, it has enough; "+
			"where it lists no pods, it takes %d.", usualPods)
	}
	return spec
}

// InferNode adds a node that is known only from a pod's nodeName.
func (c *Cluster) InferNode(name string) *Node {
	c.Note(nil, problem.Warning, problem.Inferred, "",
		"Pods are bound to %s, which is not in the text. Such nodes are inferred, and take no other pods. Paste the Nodes too.", name)
	return c.addNode(&kube.Node{Header: kube.Header{Metadata: kube.Meta{Name: name}}}, &Node{Inferred: true, Like: None})
}
