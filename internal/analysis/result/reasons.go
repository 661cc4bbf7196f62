package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/control/eviction"
	"github.com/kubewhen/kubewhen/internal/sim/control/scheduler"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// WhyWaiting returns why a pod is not Ready when the simulation ends.
func (r *Run) WhyWaiting(p Pod) reason.Waiting { return control.WhyWaiting(r.cluster, p.of) }

// StartupOf returns how long a pod, or another with the same spec, takes to start.
func (r *Run) StartupOf(p Pod) reason.Startup { return r.cluster.Ask.Startup(p.of) }

// WaitsForOlder reports whether a Deployment's pod is waiting for a volume that a pod of an earlier revision is using.
func (r *Run) WaitsForOlder(p Pod) bool { return r.cluster.Ask.WaitsForOlder(p.of) }

// Caveats lists the things that are not modeled and could change where the pod is scheduled.
func (r *Run) Caveats(p Pod) []reason.Caveat { return scheduler.Caveats(r.cluster, p.of) }

// IsPartial reports whether the pod or its node is known only from kubectl describe output or a kubectl get table.
func (r *Run) IsPartial(p Pod) bool { return scheduler.IsPartial(r.cluster, p.of) }

// GapOf returns the most likely reason why the simulation schedules a pod that is Unschedulable in the dump.
func (r *Run) GapOf(p Pod) reason.Gap { return scheduler.GapOf(r.cluster, p.of) }

// RefusalOf returns the API server's rejection that still affects a workload or one of its children when the simulation ends, or nil.
func (r *Run) RefusalOf(w Workload) *history.Refusal { return admission.For(r.cluster).RefusalOf(w.of) }

// Rank returns the pods in the order in which the kubelet would evict them under the given pressure.
func (r *Run) Rank(pods []Pod, pressure reason.Pressure) []reason.Rating {
	own := make([]*cluster.Pod, len(pods))
	for i, p := range pods {
		own[i] = p.of
	}
	return eviction.Rank(r.cluster, own, pressure)
}

// IsStuck reports whether the pod is never scheduled, or is Pending for a minute or more without preempting another pod.
// A new pod in a rollout is also stuck if it needs the volume of an old pod that won't stop until the new pod is Ready.
func (r *Run) IsStuck(p Pod) bool {
	switch {
	case r.WaitsForOlder(p):
		return true
	case p.Bound() == p.Created() || p.Stopped() == p.Created() || p.Attempt() == None && !p.Gated():
		return false
	case p.Bound() == Never && p.Stopped() == Never:
		return p.Gated() || r.Attempts().At(p.Attempt()).Nominated == None
	}
	preempted := r.Evictions().ContainsFunc(func(e history.Eviction) bool { return e.Cause == history.ByPreemption && e.By == p.ID() })
	return min(p.Bound(), p.Stopped())-p.Created() >= time.Minute && !preempted
}
