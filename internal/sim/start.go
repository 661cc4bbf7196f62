package sim

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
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
	case input.Taken.Heartbeats || isOlder(input, now): // Heartbeats in the future show that the clock here is wrong.
		return newest, true
	}
	// Old timestamps alone prove nothing. A CronJob or a pod that was fetched a moment ago may not have changed for months.
	return now, false
}

// isOlder reports whether the input proves that it was taken well before the given time.
func isOlder(input *manifest.Input, than time.Time) bool {
	by := than.Add(-staleAfter)
	return input.Taken.Heartbeats && input.Taken.Newest.Before(by) || outlivesToleration(input, by) || outlivesDeadline(input, by)
}

// seenAt returns the latest time at which a dump is assumed to be true. A fresh dump may be a few minutes older than the start time.
func seenAt(c *cluster.Cluster) cluster.Time {
	const usualAge = 3 * time.Minute
	if newest := c.Past(c.Input.Taken.Newest); newest >= -usualAge || isOlder(c.Input, c.Start) {
		return newest
	}
	return -usualAge
}

// noteStart says how the start time relates to the time of a dump.
func noteStart(c *cluster.Cluster, atDump bool) {
	switch newest := c.Input.Taken.Newest; {
	case atDump:
		c.Note(nil, problem.Note, problem.DumpTime, "", "The simulation starts at %s rather than now, because that is the dump's newest timestamp. "+
			"The dump may have been taken up to 5m later. To start at another time, set `start` in a Scenario.", c.Start.Format(time.RFC3339))
	case newest.After(c.Start.Add(time.Minute)):
		c.Note(nil, problem.Warning, problem.StartBeforeDump, "", "The dump has timestamps up to %s, but the simulation starts earlier than that. "+
			"Its timers may therefore be wrong. Set `start` in a Scenario to the time when the dump was taken.", newest.Format(time.RFC3339))
	}
}

// outlivesDeadline reports whether the input has a rollout or a Job that would have reported its deadline as exceeded by the given time.
func outlivesDeadline(input *manifest.Input, by time.Time) bool {
	passed := func(since kube.Time, limit time.Duration) bool { return !since.IsZero() && by.Sub(since.Time) > limit }
	return slices.ContainsFunc(input.Items, func(item *manifest.Item) bool {
		switch object := item.Object.(type) {
		case *kube.Deployment:
			progress := kube.FindCondition(object.Status.Conditions, "Progressing")
			return progress.Reason == "ReplicaSetUpdated" && passed(kube.Or(progress.LastUpdateTime, kube.Time{}), object.ProgressDeadline())
		case *kube.Job:
			deadline := object.Spec.ActiveDeadlineSeconds
			return deadline != nil && !object.Spec.Suspend && len(object.Status.Conditions) == 0 && passed(object.Status.StartTime, kube.Seconds(*deadline))
		}
		return false
	})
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
