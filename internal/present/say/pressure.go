package say

import (
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

func whyKubeletEvicted(run *result.Run, e *history.Eviction) string {
	why := e.Kubelet
	if why.Rating == nil {
		return "it is over a limit of its own (" + why.Limit + ")"
	}
	return run.NodeName(run.Pod(e.Pod).Node()) + " is short of " + why.Pressure.Resource() + ", and " + WhyRanked(run, why.Pressure, why.Rating, why.Next)
}

// WhyRanked is a clause that names the rule by which a kubelet takes one pod before the next. That may be nil.
func WhyRanked(run *result.Run, pressure reason.Pressure, r, next *reason.Rating) string {
	amount := func(value int64) string { return kube.FormatAmount(pressure.Resource(), value) }
	if r.Exempt {
		return "it is a critical or static pod, which a kubelet never evicts"
	}
	if next == nil || next.Exempt {
		return "no other pod that the kubelet may evict is left"
	}
	other := run.Pod(next.Pod).ShortName()
	switch {
	case r.Exceeds() && !next.Exceeds():
		return "it uses " + amount(r.Usage) + ", more than the " + amount(r.Request) + " that it requests, while " + other + " is within its request"
	case r.Priority != next.Priority:
		return "its priority of " + strconv.FormatInt(r.Priority, 10) + " is below the " + strconv.FormatInt(next.Priority, 10) + " of " + other
	case r.Compare(next) != 0 && r.Exceeds():
		return "it is " + amount(r.Usage-r.Request) + " over its request, and " + other + ", of the same priority, only " + amount(next.Usage-next.Request)
	case r.Compare(next) != 0:
		return "it is " + amount(r.Request-r.Usage) + " under its request, and " + other + ", of the same priority, " + amount(next.Request-next.Usage)
	case r.Request == 0 && next.Request > 0:
		return "it requests none, so whatever it uses is over its request, while " + other + " is taken to be within its own"
	}
	return "it ties with " + other + " on priority and on use against requests, so the order is luck"
}
