package result

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// PodStatus is a pod's state in kubectl's words. A dump may give others, such as CrashLoopBackOff.
type PodStatus string

// Those that a run gives. A pod has none before it exists and after it is gone.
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

// Status is a pod's state at a moment.
func (r *Run) Status(p *Pod, at Time) PodStatus {
	switch {
	case at < p.Created || at >= p.Gone:
		return PodAbsent
	case at >= p.Deleted:
		return PodTerminating
	case at >= p.Stopped && r.EvictionOf(p) != nil && r.EvictionOf(p).Cause == ByPressure:
		return PodEvicted
	case at >= p.Stopped && p.Failed:
		return PodFailed
	case at >= p.Stopped:
		return PodCompleted
	case at < p.Bound && p.Gated():
		return PodGated
	case at < p.Bound || at < p.Started && r.Nodes[p.Node].At(at).Silent():
		return PodPending
	}
	switch node := r.Nodes[p.Node].At(at); {
	case node.Condition == Unknown || node.Deleted:
		return PodNotReady
	case at < p.Mounted:
		return PodCreating
	case p.Unready:
		return PodStatus(p.Ailment())
	case at >= p.Crashed:
		return PodCrashing
	case at >= p.ReadyAt:
		return PodRunning
	case at < p.ReadyDue && p.ReadyDue != Never:
		return PodStarting
	}
	return PodNotReady
}

// NodeStatus is the worst that is amiss with a node.
type NodeStatus string

// Its values.
const (
	NodeWell     NodeStatus = ""
	NodeCordoned NodeStatus = "Cordoned"
	NodeNotReady NodeStatus = "NotReady"
	NodeSilent   NodeStatus = "Silent"
	NodeUnknown  NodeStatus = "Unknown"
	NodeDeleted  NodeStatus = "Deleted"
)

// StatusOf sums a node's state up.
func StatusOf(state *NodeState) NodeStatus {
	switch {
	case state.Deleted:
		return NodeDeleted
	case state.Condition == Unknown:
		return NodeUnknown
	case state.Silent():
		return NodeSilent
	case state.Condition == NotReady:
		return NodeNotReady
	case state.Unschedulable:
		return NodeCordoned
	}
	return NodeWell
}

// IsTainted reports whether the node has a taint that evicts.
func IsTainted(state *NodeState) bool {
	return slices.ContainsFunc(state.Taints, func(t kube.Taint) bool { return t.Effect == kube.NoExecute })
}

// ReadyNodes counts those that are up at the end.
func (r *Run) ReadyNodes() (count int) {
	for _, n := range r.Nodes {
		if n.Up() {
			count++
		}
	}
	return count
}
