package sim

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
)

// staleAfter is a little longer than the 5m between a kubelet's status reports, so a fresh dump always has a timestamp that is more recent.
const staleAfter = 6 * time.Minute

// startOf chooses a simulation's start time, and reports whether that is the time when a dump was taken.
func startOf(input *manifest.Input, spec *scenario.Spec, options Options) (start time.Time, atDump bool) {
	now, newest := options.Now.UTC().Truncate(time.Second), input.Taken.Newest.Truncate(time.Second)
	switch {
	case !spec.Start.IsZero():
		return spec.Start.Time, false
	case !options.AtOldDump || !scenario.ValidStart(newest) || now.Sub(newest).Abs() <= staleAfter:
	case input.Taken.Heartbeats || outlivesToleration(input, now.Add(-staleAfter)):
		return newest, true
	}
	// Old timestamps alone prove nothing. A CronJob or a pod that was fetched a moment ago may not have changed for months.
	return now, false
}

// outlivesToleration reports whether the input has a pod that a taint would have evicted by the given time.
func outlivesToleration(input *manifest.Input, by time.Time) bool {
	taints := map[string][]kube.Taint{}
	for _, item := range input.Items {
		if node, isNode := item.Object.(*kube.Node); isNode && node.Metadata.Live() && taint.OfCondition(node.Spec.Taints) != "" {
			taints[node.Metadata.Name] = node.Spec.Taints
		}
	}
	return len(taints) > 0 && slices.ContainsFunc(input.Items, func(item *manifest.Item) bool {
		pod, isPod := item.Object.(*kube.Pod)
		if !isPod || pod.Status.Terminal() || !pod.Metadata.DeletionTimestamp.IsZero() {
			return false
		}
		stay := taint.Matcher{}.Stay(pod.Spec.Tolerations, taints[pod.Spec.NodeName])
		return !stay.Taint.TimeAdded.IsZero() && by.Sub(stay.Taint.TimeAdded.Time) > stay.For
	})
}
