package sim

import (
	"slices"
	"sort"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/taint"
)

// Values of a node's Ready condition.
const (
	Ready    = "True"
	NotReady = "False"
	Unknown  = "Unknown"
)

// Node is one node, through the whole run.
type Node struct {
	ID   int
	Item *manifest.Item // nil for a sample or inferred node
	// Inferred nodes are known only from a pod's nodeName, so the scheduler does not see them.
	Inferred bool
	NodeState
	Timeline []NodeState

	pods       []int // bound and not yet gone
	reports    string
	heardAt    Time  // when a late heartbeat arrives
	queuedAt   Time  // when it joins its zone's queue for a NoExecute taint, or Never
	strayUntil Time  // when the controller gets round to a lifecycle taint that it did not set
	doubt      doubt // of the moment at which its condition last changed
	tainting   int   // the latest
	rebooting  bool  // down for a profile's rollout, and for no other reason
	changed    bool  // its condition has changed, and its taints have yet to follow
}

// NodeState is a node from one moment on.
type NodeState struct {
	*placement.Node
	From      Time
	Condition string // as the control plane has it
	Dead      bool   // sends nothing
	Late      bool   // alive, but its heartbeats are held up
	Deleted   bool
	FailedAt  Time // when its present trouble began, or Never
}

// Silent reports whether the control plane hears nothing from the node.
func (s *NodeState) Silent() bool { return s.Dead || s.Late || s.Deleted }

// At returns the node as it was at that moment, or nil if it did not exist yet.
func (n *Node) At(t Time) *NodeState {
	i := sort.Search(len(n.Timeline), func(i int) bool { return n.Timeline[i].From > t })
	if i == 0 {
		return nil
	}
	return &n.Timeline[i-1]
}

func (n *Node) object() string { return "Node/" + n.Name }

// FindNode returns the node of that name, unless it has been deleted.
func (r *Run) FindNode(name string) *Node {
	for _, n := range r.Nodes {
		if n.Name == name && !n.Deleted {
			return n
		}
	}
	return nil
}

// record puts the node's present state on its timeline, and lets its pods feel it.
func (r *Run) record(n *Node) {
	n.From = r.Now
	n.Timeline = append(n.Timeline, n.NodeState)
	for _, id := range n.pods {
		r.refresh(r.Pods[id])
	}
}

// editNode changes what the scheduler and the controllers see of a node.
func (r *Run) editNode(n *Node, edit func(*placement.Node)) {
	spec := *n.Node
	spec.Taints = slices.Clone(spec.Taints)
	edit(&spec)
	before := n.Taints
	n.Node = &spec
	r.publish(n)
	for _, t := range spec.Taints {
		if !slices.Contains(before, t) {
			r.log(n.object(), "TaintAdded", "Added taint "+t.String())
		}
	}
	for _, t := range before {
		if taint.Index(spec.Taints, t.Key, t.Effect) < 0 {
			r.log(n.object(), "TaintRemoved", "Removed taint "+t.String())
		}
	}
	if !slices.Equal(evicting(before), evicting(spec.Taints)) {
		r.reviewCountdowns(n)
	}
	r.collectOutOfService(n)
}

func evicting(taints []kube.Taint) []kube.Taint {
	return slices.DeleteFunc(slices.Clone(taints), func(t kube.Taint) bool { return t.Effect != kube.NoExecute })
}

func (r *Run) publish(n *Node) {
	r.record(n)
	if !n.Inferred {
		r.change(placement.Change{Op: placement.SetNode, NodeID: n.ID, Node: n.Node})
	}
	r.nodesChanged()
}

func (r *Run) nodesChanged() {
	r.scheduler.retry = everyPod
	for _, id := range r.roots {
		if w := r.Workloads[id]; w.Kind == "DaemonSet" {
			r.touch(w)
		}
	}
}

func setTaint(spec *placement.Node, key, effect string, present bool) {
	switch i := taint.Index(spec.Taints, key, effect); {
	case present && i < 0:
		spec.Taints = append(spec.Taints, kube.Taint{Key: key, Effect: effect})
	case !present && i >= 0:
		spec.Taints = slices.Delete(spec.Taints, i, i+1)
	}
}

func (r *Run) cordon(n *Node, cordoned bool) {
	if n.Unschedulable == cordoned {
		return
	}
	if cordoned {
		r.log(n.object(), "NodeNotSchedulable", "Node "+n.Name+" status is now: NodeNotSchedulable")
	} else {
		r.log(n.object(), "NodeSchedulable", "Node "+n.Name+" status is now: NodeSchedulable")
	}
	r.editNode(n, func(spec *placement.Node) {
		spec.Unschedulable = cordoned
		setTaint(spec, taint.Unschedulable, kube.NoSchedule, cordoned)
	})
}
