package result

import (
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/control/eviction"
	"github.com/kubewhen/kubewhen/internal/sim/control/scheduler"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// WhyWaiting is why a pod is not ready at the end.
func (r *Run) WhyWaiting(p Pod) reason.Waiting { return control.WhyWaiting(r.cluster, p.of) }

// StartupOf is how long a pod, or one like it, takes to start.
func (r *Run) StartupOf(p Pod) reason.Startup { return r.cluster.Ask.Startup(p.of) }

// WaitsForOlder reports whether a Deployment's pod waits for a disk that a pod of an earlier revision keeps.
func (r *Run) WaitsForOlder(p Pod) bool { return r.cluster.Ask.WaitsForOlder(p.of) }

// Caveats lists what could change where a pod goes, and is not modeled.
func (r *Run) Caveats(p Pod) []reason.Caveat { return scheduler.Caveats(r.cluster, p.of) }

// IsPartial reports whether the pod's spec, or its node, is known only from a description or a table.
func (r *Run) IsPartial(p Pod) bool { return scheduler.IsPartial(r.cluster, p.of) }

// GapOf guesses why a pod that is Unschedulable in the dump has found a node here.
func (r *Run) GapOf(p Pod) reason.Gap { return scheduler.GapOf(r.cluster, p.of) }

// RefusalOf returns the refusal that stands at the end for a workload or for one of its children, or nil.
func (r *Run) RefusalOf(w Workload) *history.Refusal { return admission.For(r.cluster).RefusalOf(w.of) }

// Rank orders pods as their kubelet would evict them under a pressure.
func (r *Run) Rank(pods []Pod, pressure reason.Pressure) []reason.Rating {
	own := make([]*cluster.Pod, len(pods))
	for i, p := range pods {
		own[i] = p.of
	}
	return eviction.Rank(r.cluster, own, pressure)
}
