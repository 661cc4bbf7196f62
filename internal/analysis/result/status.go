package result

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// PodStatus is a pod's state, named as kubectl names it. A dump may supply values other than the constants below.
type PodStatus string

// These are the statuses that a simulation produces. A pod is PodAbsent before it is created and after it is removed.
const (
	PodAbsent      PodStatus = ""
	PodGated       PodStatus = "SchedulingGated"
	PodPending     PodStatus = "Pending"
	PodCreating    PodStatus = "ContainerCreating"
	PodStarting    PodStatus = "Starting"
	PodRunning     PodStatus = "Running"
	PodCrashing    PodStatus = "CrashLoopBackOff"
	PodCompleted   PodStatus = "Completed"
	PodFailed      PodStatus = "Failed"
	PodEvicted     PodStatus = "Evicted"
	PodNotReady    PodStatus = "NotReady"
	PodTerminating PodStatus = "Terminating"
)

// Status returns a pod's state at the given time.
func (r *Run) Status(p Pod, at Time) PodStatus {
	switch {
	case at < p.Created() || at >= p.Gone():
		return PodAbsent
	case at >= p.Deleted():
		return PodTerminating
	case at >= p.Stopped() && r.cluster.EvictionOf(p.of) != nil && r.cluster.EvictionOf(p.of).Cause == history.ByPressure:
		return PodEvicted
	case at >= p.Stopped() && p.Failed():
		return PodFailed
	case at >= p.Stopped():
		return PodCompleted
	case at < p.Bound() && p.Gated():
		return PodGated
	case at < p.Bound() || at < p.Started() && r.cluster.Nodes[p.Node()].At(at).Silent():
		return PodPending
	}
	switch node := r.cluster.Nodes[p.Node()].At(at); {
	case node.Condition == history.Unknown || node.Deleted:
		return PodNotReady
	case at < p.Mounted():
		return PodCreating
	case p.of.Unready:
		return PodStatus(p.Ailment())
	case at >= r.kubelet.FirstCrash(p.of):
		return PodCrashing
	case at >= p.ReadyAt():
		return PodRunning
	case at < r.kubelet.ReadyDue(p.of) && r.kubelet.ReadyDue(p.of) != Never:
		return PodStarting
	}
	return PodNotReady
}

// NodeStatus is a node's most serious problem, if it has any.
type NodeStatus string

// These are the values of NodeStatus.
const (
	NodeWell     NodeStatus = ""
	NodeCordoned NodeStatus = "Cordoned"
	NodeNotReady NodeStatus = "NotReady"
	NodeSilent   NodeStatus = "Silent"
	NodeUnknown  NodeStatus = "Unknown"
	NodeDeleted  NodeStatus = "Deleted"
)

// StatusOf summarizes a node's state.
func StatusOf(state *history.NodeState) NodeStatus {
	switch {
	case state.Deleted:
		return NodeDeleted
	case state.Condition == history.Unknown:
		return NodeUnknown
	case state.Silent():
		return NodeSilent
	case state.Condition == history.NotReady:
		return NodeNotReady
	case state.Unschedulable:
		return NodeCordoned
	}
	return NodeWell
}

// IsTainted reports whether the node has a NoExecute taint.
func IsTainted(state *history.NodeState) bool {
	return slices.ContainsFunc(state.Taints, func(t kube.Taint) bool { return t.Effect == kube.NoExecute })
}
