package cluster

import (
	"slices"
	"sort"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Condition is the status of a node's Ready condition.
type Condition string

// Its values.
const (
	Ready    Condition = "True"
	NotReady Condition = "False"
	Unknown  Condition = "Unknown"
)

// Taint is the key of the taints that go with a condition other than Ready.
func (c Condition) Taint() string {
	if c == NotReady {
		return taint.NotReady
	}
	return taint.Unreachable
}

// Node is one node, through the whole run.
type Node struct {
	ID   int
	Item *manifest.Item // nil unless it is in the text
	// Inferred nodes are known only from a pod's nodeName, so the scheduler does not see them.
	Inferred bool
	// Like is the node of which it is a copy, if it is made in the run; else None. Launched is when it was asked for.
	Like     int
	Launched Time
	// ZoneFailed is set while it is down with its whole zone, in which no node can then be made.
	ZoneFailed bool
	NodeState
	Timeline []NodeState

	Pods     []int     // bound and not yet stopped
	ended    []int     // stopped, and perhaps gone
	Reports  Condition // what its kubelet would post
	HeardAt  Time      // when a late heartbeat arrives
	Tainting int       // the latest, or None
}

// NodeState is a node from one moment on.
type NodeState struct {
	*placement.Node
	From      Time
	Condition Condition // as the control plane has it
	Dead      bool      // sends nothing
	Late      bool      // alive, but its heartbeats are held up
	Deleted   bool
	Pressure  [pressures]bool
	FailedAt  Time // when its present trouble began, or Never
}

// Silent reports whether the control plane hears nothing from the node.
func (s *NodeState) Silent() bool { return s.Dead || s.Late || s.Deleted }

// Up reports whether its ready pods can be counted on to serve.
func (s *NodeState) Up() bool { return s.Condition == Ready && !s.Dead && !s.Deleted }

// Down reports whether the machine is dead or says that it is not ready, whatever the control plane has noticed.
func (n *Node) Down() bool { return n.Dead || n.Reports != Ready }

// At returns the node as it was at that moment, or nil if it did not exist yet.
func (n *Node) At(t Time) *NodeState {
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

// Node gives the client for a node.
func (c *Cluster) Node(n *Node) NodeClient { return NodeClient{c, n} }

// record puts the node's present state on its timeline, and lets its pods feel it.
func (x NodeClient) record() {
	c, n := x.c, x.n
	n.From = c.Now
	n.Timeline = append(n.Timeline, n.NodeState)
	for _, id := range n.Pods {
		c.Pod(c.Pods[id]).refresh()
	}
}

// Ended lists the pods that have stopped on it, and are still objects.
func (x NodeClient) Ended() []int {
	x.n.ended = Sweep(x.n.ended, func(id int) bool { return x.c.Pods[id].Gone != Never })
	return x.n.ended
}

// Edit changes what the scheduler and the controllers see of it.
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

// Taint gives it the taints that someone has asked for.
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

// SetCondition writes its Ready condition.
func (x NodeClient) SetCondition(condition Condition) {
	c, n, was := x.c, x.n, x.n.Condition
	n.Condition = condition
	x.record()
	switch {
	case was == condition:
	case condition == Ready:
		c.Log(n.Key(), "NodeReady", "Node "+n.Name+" status is now: NodeReady")
	case was == Ready:
		c.Warn(n.Key(), "NodeNotReady", "Node "+n.Name+" status is now: NodeNotReady")
	case condition == Unknown:
		c.Warn(n.Key(), "NodeStatusUnknown", "Kubelet stopped posting node status.")
	}
	c.On.ConditionPosted.tell(ConditionPost{n, was})
}

// RecordTainting notes that the node controller is about to set a NoExecute taint.
func (x NodeClient) RecordTainting(t Tainting) {
	t.At, x.n.Tainting = x.c.Now, len(x.c.Taintings)
	x.c.Taintings = append(x.c.Taintings, t)
}

// Delete deletes the Node object.
func (x NodeClient) Delete() {
	x.c.Log(x.n.Key(), "RemovingNode", "Removing Node "+x.n.Name+" from Controller")
	x.silence(&x.n.Deleted)
	x.c.On.NodeDeleted.tell(x.n)
}
