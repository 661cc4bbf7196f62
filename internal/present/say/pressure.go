package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func whyKubeletEvicted(run *result.Run, e *history.Eviction) string {
	why := e.Kubelet
	if why.Rating == nil {
		return fmt.Sprintf("The pod exceeds one of its own limits. The kubelet reports: %s.", why.Limit)
	}
	return fmt.Sprintf("%s is under %s pressure. %s", words.Code(run.NodeName(run.Pod(e.Pod).Node())),
		[reason.Pressures]string{reason.MemoryPressure: "memory", reason.DiskPressure: "disk", reason.PIDPressure: "PID"}[why.Pressure],
		WhyRanked(run, why.Pressure, why.Rating, why.Next))
}

// WhyRanked explains why the kubelet evicts one pod before the next one in its order. Next is nil for the last pod.
func WhyRanked(run *result.Run, pressure reason.Pressure, r, next *reason.Rating) string {
	amount := func(value int64) string { return kube.FormatAmount(pressure.Resource(), value) }
	if r.Exempt {
		return "The kubelet never evicts a critical or static pod."
	}
	if next == nil || next.Exempt {
		return "This is the only remaining pod that the kubelet can evict."
	}
	const before = "The kubelet evicts this pod before %s because "
	other := run.Pod(next.Pod).Mention().Beside(run.Pod(r.Pod).Mention())
	switch {
	case r.Exceeds() && !next.Exceeds():
		return fmt.Sprintf(before+"it uses more than it requests (%s versus %s). The other pod is within its request.", other, amount(r.Usage), amount(r.Request))
	case r.Priority != next.Priority:
		return fmt.Sprintf(before+"it has a lower priority (%d versus %d).", other, r.Priority, next.Priority)
	case r.Compare(next) != 0 && r.Exceeds():
		return fmt.Sprintf(before+"it is further over its request. It is %s over, and the other pod is %s over. Both have the same priority.",
			other, amount(r.Usage-r.Request), amount(next.Usage-next.Request))
	case r.Compare(next) != 0:
		return fmt.Sprintf(before+"it is closer to its request (%s to spare versus %s). Both have the same priority.",
			other, amount(r.Request-r.Usage), amount(next.Request-next.Usage))
	case r.Request == 0 && next.Request > 0:
		return fmt.Sprintf(before+"it has no request, so any usage counts as excess. The other pod is assumed to be within its request.", other)
	}
	return fmt.Sprintf("This pod ties with %s on priority and on usage relative to requests, so either could be evicted first.", other)
}
