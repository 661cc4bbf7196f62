package result

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/controlplane"
	"github.com/kubewhen/kubewhen/internal/sim/control/nodelifecycle"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Spared is why a pod on a failed node is not evicted.
type Spared uint8

// These are the values of Spared.
const (
	NotSpared        Spared = iota
	NodeIsDeleted           // The pod garbage collector deletes the pod instead.
	ControlPlaneLost        // The controller manager is down, because the nodes that it needs are down.
	AllNodesDown            // The node controller evicts nothing while every node is down.
	ZoneDisrupted           // The node controller has stopped tainting nodes in the zone.
	TaintingOff             // The controller manager's --node-eviction-rate is 0.
	DaemonTolerates         // The pod tolerates the taint indefinitely, as every DaemonSet pod does.
	ToleratesForEver        // The pod's first matching toleration has no tolerationSeconds.
	NodeIsBack              // The node recovers before the pod is evicted.
	EndsFirst               // The pod finishes first, or is deleted for another reason.
	RunEndsFirst            // The simulation ends before the pod's countdown begins.
	NotRunning
)

// WhySpared returns why a pod is not evicted. Use it for a pod that has no countdown at the given time, and whose node is down then or later.
func (r *Run) WhySpared(p Pod, at Time) Spared {
	n, wasDown := r.cluster.Nodes[p.Node()], false
	for i := range n.Timeline {
		state := &n.Timeline[i]
		if i+1 < len(n.Timeline) && n.Timeline[i+1].From <= at {
			continue
		}
		switch up := state.Condition == history.Ready && !state.Silent(); {
		case state.From > min(p.Deleted(), p.Stopped()):
			return EndsFirst
		case state.Deleted:
			return NodeIsDeleted
		case up && wasDown:
			return NodeIsBack
		case state.Condition != history.Ready && taint.OfCondition(state.Taints) != "" &&
			r.Matcher().Stay(p.Shape().Spec.Tolerations, state.Taints).For == Never:
			return r.tolerates(p)
		default:
			wasDown = !up
		}
	}
	zones, all := nodelifecycle.Census(r.cluster, r.Now())
	switch {
	case !p.Active():
		return EndsFirst
	case cluster.Find[*controlplane.Controller](r.cluster).Loses(history.ControllerManager, r.Now(), None):
		return ControlPlaneLost
	case n.Condition != history.Ready && all.AllDown():
		return AllNodesDown
	case n.Condition != history.Ready && zones[nodelifecycle.ZoneKey(n.Labels)].Interval(r.Timings()) == Never:
		return whyUntainted(zones[nodelifecycle.ZoneKey(n.Labels)])
	}
	return RunEndsFirst
}

// whyUntainted is for a zone in which the node controller taints no node.
func whyUntainted(zone nodelifecycle.Health) Spared {
	if zone.Partial() {
		return ZoneDisrupted
	}
	return TaintingOff
}

func (r *Run) tolerates(p Pod) Spared {
	if r.Workload(p.Owner()).Kind() == "DaemonSet" {
		return DaemonTolerates
	}
	return ToleratesForEver
}

// ManagerStopped reports whether the controller manager was down at any point between two times.
func (r *Run) ManagerStopped(from, to Time) bool {
	return slices.ContainsFunc(r.cluster.History.Outages, func(o history.Outage) bool {
		return o.Component == history.ControllerManager && o.From <= to && from < o.To
	})
}
