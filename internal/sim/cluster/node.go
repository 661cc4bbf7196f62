package cluster

import (
	"slices"
	"sort"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
)

// Node is a node and its history.
type Node struct {
	ID   int
	Item *manifest.Item // nil unless it is in the input
	// Inferred nodes are known only from a pod's nodeName, so the scheduler does not see them.
	Inferred bool
	// Sample is the object behind a sample node, and nil for any other node.
	Sample   *kube.Node
	Platform *platform.Platform
	Pool     string // the name that its labels or its description give, or ""
	Capacity kube.ResourceList
	// Added is set if the node was added during the simulation. It was requested at Launched, and is modeled on the node Like, unless that is None.
	Added    bool
	Like     int
	Launched Time
	Failure  platform.Failure // why it is down, if it is
	// ZoneFailed is set while the node is down as part of a zone outage. No node can be created in that zone meanwhile.
	ZoneFailed bool
	history.NodeState
	Timeline []history.NodeState

	Pods     []int             // bound and not yet stopped
	ended    []int             // stopped, and possibly removed
	Reports  history.Condition // what its kubelet would post
	Tainting int               // the index of its latest entry in History.Taintings, or None
}

// Down reports whether the machine has failed or reports NotReady, even if the control plane hasn't noticed yet.
func (n *Node) Down() bool { return n.Dead || n.Reports != history.Ready }

// At returns the node as it was at that moment, or nil if it did not exist yet.
func (n *Node) At(t Time) *history.NodeState {
	i := sort.Search(len(n.Timeline), func(i int) bool { return n.Timeline[i].From > t })
	if i == 0 {
		return nil
	}
	return &n.Timeline[i-1]
}

// Key is Node/name.
func (n *Node) Key() string { return "Node/" + n.Name }

// NodeClient changes one node.
type NodeClient struct {
	c *Cluster
	n *Node
}

// Node returns the client for a node.
func (c *Cluster) Node(n *Node) NodeClient { return NodeClient{c, n} }

// record appends the node's current state to its timeline, and updates the readiness of its pods.
func (x NodeClient) record() {
	c, n := x.c, x.n
	n.From = c.Now
	n.Timeline = append(n.Timeline, n.NodeState)
	for _, id := range n.Pods {
		c.Pod(c.Pods[id]).refresh()
	}
}

// Ended lists the pods that have stopped on the node but haven't been removed.
func (x NodeClient) Ended() []int {
	x.n.ended = Sweep(x.n.ended, func(id int) bool { return x.c.Pods[id].Gone != Never })
	return x.n.ended
}

// Edit changes the node as the scheduler and the controllers see it.
func (x NodeClient) Edit(edit func(*placement.Node)) {
	c, n := x.c, x.n
	was, spec := n.Node, *n.Node
	spec.Taints = slices.Clone(spec.Taints)
	edit(&spec)
	n.Node = &spec
	x.record()
	for _, t := range spec.Taints {
		if !slices.Contains(was.Taints, t) {
			c.Log(n.Key(), "TaintAdded", "Added taint "+t.String())
		}
	}
	for _, t := range was.Taints {
		if taint.Index(spec.Taints, t.Key, t.Effect) < 0 {
			c.Log(n.Key(), "TaintRemoved", "Removed taint "+t.String())
		}
	}
	c.On.NodeEdited.tell(NodeEdit{n, was})
}

// Taint replaces the node's taints at a user's request.
func (x NodeClient) Taint(taints []kube.Taint) {
	x.Edit(func(spec *placement.Node) { spec.Taints = taints })
	x.c.On.NodeTainted.tell(x.n)
}

// Cordon sets spec.unschedulable, and the taint that goes with it.
func (x NodeClient) Cordon(cordoned bool) {
	if x.n.Unschedulable == cordoned {
		return
	}
	status := "NodeSchedulable"
	if cordoned {
		status = "NodeNotSchedulable"
	}
	x.c.Log(x.n.Key(), status, "Node "+x.n.Name+" status is now: "+status)
	x.Edit(func(spec *placement.Node) {
		spec.Unschedulable, spec.Taints = cordoned, taint.Set(spec.Taints, taint.Unschedulable, kube.NoSchedule, cordoned)
	})
}

// SetCondition writes the node's Ready condition.
func (x NodeClient) SetCondition(condition history.Condition) {
	c, n, was := x.c, x.n, x.n.Condition
	n.Condition = condition
	x.record()
	switch {
	case was == condition:
	case condition == history.Ready:
		c.Log(n.Key(), "NodeReady", "Node "+n.Name+" status is now: NodeReady")
	case was == history.Ready:
		c.Warn(n.Key(), "NodeNotReady", "Node "+n.Name+" status is now: NodeNotReady")
	case condition == history.Unknown:
		c.Warn(n.Key(), "NodeStatusUnknown", "Kubelet stopped posting node status.")
	}
	c.On.ConditionPosted.tell(ConditionPost{n, was})
}

// RecordTainting notes that the node controller is about to set a NoExecute taint.
func (x NodeClient) RecordTainting(t history.Tainting) {
	t.At, x.n.Tainting = x.c.Now, len(x.c.History.Taintings)
	x.c.History.Taintings = append(x.c.History.Taintings, t)
}

// Delete deletes the Node object.
func (x NodeClient) Delete() {
	x.c.Log(x.n.Key(), "RemovingNode", "Removing Node "+x.n.Name+" from Controller")
	x.silence(&x.n.Deleted)
	x.c.On.NodeDeleted.tell(x.n)
}

// IsWorker reports whether the node is outside the control plane.
func (n *Node) IsWorker() bool {
	_, master := n.Labels["node-role.kubernetes.io/master"]
	_, controlPlane := n.Labels["node-role.kubernetes.io/control-plane"]
	return !master && !controlPlane
}
