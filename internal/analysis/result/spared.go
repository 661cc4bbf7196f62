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

// The reasons.
const (
	NotSpared        Spared = iota
	NodeIsDeleted           // the garbage collector takes the pod instead
	ControlPlaneLost        // with the nodes that it needs
	AllNodesDown            // the node controller evicts nothing
	ZoneDisrupted           // it taints no more nodes in that zone
	DaemonTolerates         // as a DaemonSet's pods all do
	ToleratesForEver        // its first matching toleration has no seconds
	NodeIsBack              // in time
	EndsFirst               // it is deleted for another reason, or finishes
	RunEndsFirst            // before any countdown of the pod begins
	NotRunning
)

// WhySpared is for a pod that is not counting down at a moment, and whose node is down by then or later.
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
	case n.Condition != history.Ready && zones[nodelifecycle.ZoneKey(n.Labels)].Interval() == Never:
		return ZoneDisrupted
	}
	return RunEndsFirst
}

func (r *Run) tolerates(p Pod) Spared {
	if r.Workload(p.Owner()).Kind() == "DaemonSet" {
		return DaemonTolerates
	}
	return ToleratesForEver
}

// ManagerStopped reports whether the controller manager was out at some time between two moments.
func (r *Run) ManagerStopped(from, to Time) bool {
	return slices.ContainsFunc(r.cluster.History.Outages, func(o history.Outage) bool {
		return o.Component == history.ControllerManager && o.From <= to && from < o.To
	})
}
