package whatif

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
)

// PileUps lists the CronJob pods that were Pending while the pods of other CronJobs were running.
func PileUps(run *result.Run) (waits []CrowdedOut) {
	const most = 2000
	var alive []result.Pod
	for p := range run.Pods().Values() {
		root := run.Root(p)
		if !root.IsCronJob() || p.Item() != nil {
			continue
		}
		alive = append(slices.DeleteFunc(alive, func(other result.Pod) bool { return other.Stopped() <= p.Created() }), p)
		if p.Bound() == p.Created() || p.Attempt() == result.None || len(waits) == most {
			continue
		}
		wait := CrowdedOut{Pod: p}
		for _, other := range alive {
			if rival := run.Root(other); rival != root && other.Bound() <= p.Created() && !slices.Contains(wait.Rivals, rival) {
				wait.Rivals = append(wait.Rivals, rival)
			}
		}
		if wait.Rivals != nil && !neverFits(run, p) {
			waits = append(waits, wait)
		}
	}
	return waits
}

// CrowdedOut is a Pending pod, with the CronJobs that were running when it was created.
type CrowdedOut struct {
	Pod    result.Pod
	Rivals []result.Workload
}

// neverFits reports whether the pod stays Pending even after the earlier pods of other CronJobs have finished.
func neverFits(run *result.Run, p result.Pod) bool {
	return p.Bound() == result.Never && p.Stopped() == result.Never && !run.Pods().Take(p.ID()).ContainsFunc(func(other result.Pod) bool {
		return other.Active() && other.Node() != result.None && run.Root(other).IsCronJob() && run.Root(other) != run.Root(p)
	})
}
