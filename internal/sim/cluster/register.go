package cluster

import (
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// AddNode registers a node. The item is nil for a node that the input does not list.
func (c *Cluster) AddNode(object *kube.Node, item *manifest.Item) *Node {
	return c.addNode(object, &Node{Item: item, Like: None})
}

func (c *Cluster) addNode(object *kube.Node, n *Node) *Node {
	n.Platform, n.Pool, n.Capacity = platform.Recognize(object, platform.Named(c.Spec.Platform)), platform.PoolOf(object), object.Status.Capacity
	if n.Inferred {
		n.Platform = platform.None
	}
	if n.Platform == platform.Fargate {
		object = platform.AsFargateNode(object)
	}
	spec := c.DescribeNode(object, n.Item)
	if n.Platform == platform.Fargate {
		spec.Unlimited = []string{kube.CPU, kube.Memory, kube.EphemeralStorage}
	}
	c.initNode(n, spec)
	ready, since := kube.FindCondition(object.Status.Conditions, "Ready"), c.Now
	if c.Stage == Building {
		since = c.Past(ready.LastTransitionTime)
	}
	switch history.Condition(ready.Status) {
	case history.Ready:
	case history.NotReady:
		n.Condition, n.Reports, n.FailedAt, n.Failure = history.NotReady, history.NotReady, since, platform.KubeletHung
	case history.Unknown:
		n.Condition, n.Dead, n.FailedAt = history.Unknown, true, since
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

// Launch is the request for a new node.
type Launch struct {
	Like     int // the node that it is modeled on, or None
	Platform *platform.Platform
	Pool     string
	Capacity kube.ResourceList
	At       Time
	Initial  bool // The node is part of the initial state.
}

// LaunchLike returns the request for a copy of a node.
func LaunchLike(n *Node) Launch {
	return Launch{Like: n.ID, Platform: n.Platform, Pool: n.Pool, Capacity: n.Capacity}
}

// AddLaunched registers a healthy node that has been requested during the simulation.
func (c *Cluster) AddLaunched(spec *placement.Node, l Launch) *Node {
	n := &Node{Platform: l.Platform, Pool: l.Pool, Capacity: l.Capacity, Added: !l.Initial, Like: l.Like, Launched: l.At}
	c.initNode(n, spec)
	c.Node(n).register()
	return n
}

func (c *Cluster) initNode(n *Node, spec *placement.Node) {
	n.ID, n.Reports, n.Tainting = len(c.Nodes), history.Ready, None
	if len(n.Capacity) == 0 {
		n.Capacity = spec.Allocatable
	}
	n.NodeState = history.NodeState{Node: spec, Condition: history.Ready, FailedAt: Never}
}

func (x NodeClient) register() {
	x.c.Nodes = append(x.c.Nodes, x.n)
	x.record()
	x.c.On.NodeAdded.tell(x.n)
}

// DescribeNode converts a Node for the scheduler. For a manually written Node, it fills in what a kubelet would have reported.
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
			c.Assume(nil, "", "Nodes with no `capacity` or `allocatable`, such as %s, are assumed to have unlimited resources.", words.Code(spec.Name))
		}
	}
	if object.Metadata.Live() && object.Metadata.Origin != kube.FromTable {
		return spec
	}
	for _, label := range [...][2]string{{kube.LabelHostname, spec.Name}, {kube.LabelOS, "linux"}, {kube.LabelArch, "amd64"}} {
		if _, set := spec.Labels[label[0]]; !set {
			spec.Labels = spec.Labels.With(label[0], label[1])
		}
	}
	if item != nil && !object.Metadata.Live() {
		c.Assume(nil, "", "Nodes that you write manually are Ready unless you set their `status.conditions`. "+
			"They get default labels for the hostname, OS (`linux`) and architecture (`amd64`).")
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
		c.Assume(nil, "", "If a node doesn't specify `cpu`, `memory` or `ephemeral-storage`, that resource is unlimited. Max pods defaults to %d.", usualPods)
	}
	return spec
}

// InferNode adds a node that is known only from a pod's nodeName.
func (c *Cluster) InferNode(name string) *Node {
	c.Note(nil, problem.Warning, problem.Inferred, "",
		"Some pods are bound to nodes that aren't in your YAML, such as %s. The simulation adds those nodes but schedules no other pods on them. "+
			"Add the Nodes to your YAML.", words.Code(name))
	return c.addNode(&kube.Node{Header: kube.Header{Metadata: kube.Meta{Name: name}}}, &Node{Inferred: true, Like: None})
}

// AddDeletedNode adds a node that a pod is still bound to, although a dump of the whole cluster no longer lists it.
func (c *Cluster) AddDeletedNode(name string) *Node {
	c.Note(nil, problem.Warning, problem.Inferred, "",
		"Some pods are bound to nodes that the dump doesn't list, such as %s. Those nodes are assumed to have just been deleted, "+
			"so the pod garbage collector removes their pods. If the nodes still exist, add them to the input.", words.Code(name))
	n := c.addNode(&kube.Node{Header: kube.Header{Metadata: kube.Meta{Name: name}}}, &Node{Inferred: true, Like: None})
	c.Node(n).Delete()
	return n
}

// InDump reports whether the node comes from a live cluster.
func (n *Node) InDump() bool { return n.Item != nil && n.Item.Object.Head().Metadata.Live() }

// DownInDump reports whether a dump shows that the node isn't Ready.
func (n *Node) DownInDump() bool { return n.InDump() && n.Timeline[0].Condition != history.Ready }

// ShowsTransition reports whether a node from the input shows when its Ready condition changed.
func (n *Node) ShowsTransition() bool {
	return !kube.FindCondition(n.Item.Object.(*kube.Node).Status.Conditions, "Ready").LastTransitionTime.IsZero()
}
