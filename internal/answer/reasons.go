package answer

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/words"
)

// WhyEvicted is a clause that gives the cause of an eviction.
func WhyEvicted(run *sim.Run, e *sim.Eviction) string {
	node := NodeName(run, run.Pods[e.Pod].Node)
	switch e.Cause {
	case sim.ByPreemption:
		return "preempted to make room for " + run.Pods[e.By].ShortName() + ", which has a higher priority"
	case sim.ByDrain:
		return node + " is drained"
	case sim.ByNodeDeleted:
		return "the Node " + node + " is deleted, and the pod garbage collector waits 40 s"
	}
	return WhyCounting(&run.Countdowns[e.Countdown])
}

// WhyCounting is a clause that names the taint, and the toleration that set the time.
func WhyCounting(c *sim.Countdown) string {
	if c.Toleration == nil {
		return "it does not tolerate " + c.Taint.String()
	}
	return "it tolerates " + c.Taint.String() + " for " + words.Duration(c.Due-c.Start)
}

// WhyOutlook is a clause that accounts for a countdown, or for its absence.
func WhyOutlook(o sim.Outlook) string {
	if o.Why != "" {
		return o.Why
	}
	return words.Duration(o.Detection) + " to notice, then the toleration " + o.Toleration.String()
}

// Aftermath says what becomes of an evicted pod's place. Back is when another runs in it, or sim.Never.
func Aftermath(run *sim.Run, p *sim.Pod) (clause string, back sim.Time) {
	owner := run.Workloads[p.Owner]
	if p.ReplacedBy != sim.None {
		switch next := run.Pods[p.ReplacedBy]; {
		case next.Started != sim.Never:
			return "replaced by " + next.ShortName() + " on " + NodeName(run, next.Node), next.Started
		case next.Node != sim.None:
			return "its replacement is sent to " + NodeName(run, next.Node) + ", which is silent", sim.Never
		}
		return "its replacement stays Pending", sim.Never
	}
	switch stuck := p.Gone == sim.Never && p.Node != sim.None && run.Nodes[p.Node].Silent(); {
	case owner.Kind == "Pod":
		clause = "never replaced: it has no controller"
	case !owner.Modelled():
		clause = "its controller, a " + owner.Kind + ", is not modelled"
	case owner.Job != nil && owner.Job.Failure != "":
		clause = "not replaced: its Job has failed"
	case stuck && owner.Kind == "StatefulSet":
		clause = "never replaced: it stays Terminating on the silent node, and a StatefulSet waits until the name is free"
	case stuck && owner.Job != nil:
		clause = "not replaced: it stays Terminating on the silent node, and its Job waits for it"
	case owner.Kind == "DaemonSet":
		clause = "not replaced: a DaemonSet's pod belongs to its node"
	default:
		clause = "not replaced before the run ends"
	}
	return clause, sim.Never
}

// Status is a pod's state at a moment, in kubectl's words. It is "" before the pod exists and after it is gone.
func Status(run *sim.Run, p *sim.Pod, at sim.Time) string {
	switch {
	case at < p.Created || at >= p.Gone:
		return ""
	case at >= p.Deleted:
		return "Terminating"
	case at < p.Bound && p.Gated():
		return "SchedulingGated"
	case at < p.Started:
		return "Pending"
	}
	if node := run.Nodes[p.Node].At(at); node.Condition != sim.Ready || node.Deleted {
		return "NotReady"
	}
	return cmp.Or(p.Ailment(), "Running")
}

// NodeStatus is a node's state in a few words, or "" if nothing is amiss.
func NodeStatus(state *sim.NodeState) string {
	switch {
	case state.Deleted:
		return "Deleted"
	case state.Condition == sim.Unknown:
		return "Unknown"
	case state.Silent():
		return "Silent"
	case state.Condition == sim.NotReady:
		return "NotReady"
	case state.Unschedulable:
		return "Cordoned"
	}
	return ""
}

// IsTainted reports whether the node has a taint that evicts.
func IsTainted(state *sim.NodeState) bool {
	for _, t := range state.Taints {
		if t.Effect == kube.NoExecute {
			return true
		}
	}
	return false
}
