package job

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// resume rebuilds each unfinished Job's backoff from its pods in the input.
func (c *Controller) resume(cluster.Time) {
	in := c.cluster
	for _, id := range in.ListWorkloads("Job") {
		w := in.Workloads[id]
		if w.Job == nil || w.Job.Finished != cluster.Never {
			continue
		}
		pods := in.Workload(w).AllPods()
		if w.Job.Spec.BackoffLimitPerIndex != nil {
			c.resumeIndexes(w, pods)
		}
		// A pod that still has the tracking finalizer is counted by the first sync.
		c.resumeBackoff(w, slices.DeleteFunc(pods, func(p *cluster.Pod) bool { return p.Tracked || p.Active() }))
	}
}

func (c *Controller) resumeBackoff(w *cluster.Workload, counted []*cluster.Pod) {
	state := c.jobs.Of(w.ID)
	state.suspended = w.Job.Spec.Suspend && w.Object != nil && w.Object.Head().Metadata.Live()
	c.sortByEnd(counted)
	slices.SortStableFunc(counted, func(a, b *cluster.Pod) int { return cmp.Compare(c.countedAt(w, a), c.countedAt(w, b)) })
	for _, p := range counted {
		state.failures, state.last = state.failures+1, c.endedAt(p)
		if succeeded(p) {
			state.backoff = backoff{}
		}
	}
	// The status also counts failed pods that have been removed, and not the pods that the Job deleted itself. Ignored failures are only in the list.
	switch {
	case w.Object == nil || w.Job.Spec.PodFailurePolicy != nil && state.failures > w.Job.Failed:
	case w.Job.Succeeded > 0:
		state.failures = min(state.failures, w.Job.Failed)
	case len(counted) > 0:
		state.failures = w.Job.Failed
	default:
		state.failures, state.last = w.Job.Failed, -kube.Longest
	}
}

// countedAt returns when the controller counted a pod, which for a deleted one can be long after it was last Ready.
func (c *Controller) countedAt(w *cluster.Workload, p *cluster.Pod) cluster.Time {
	client := c.cluster.Pod(p)
	if w.Job.Spec.WaitsForFailure() {
		return client.StoppedAt()
	}
	return min(client.StoppedAt(), client.DeletionRequested())
}

// resumeIndexes reads each index's failure count from the annotations of its newest pod, where the controller keeps it.
func (c *Controller) resumeIndexes(w *cluster.Workload, pods []*cluster.Pod) {
	indexes := map[int]backoff{}
	for _, p := range pods {
		counted, _ := strconv.Atoi(p.Meta.Annotations[kube.AnnotationFailures])
		ignored, _ := strconv.Atoi(p.Meta.Annotations[kube.AnnotationIgnored])
		if counted+ignored > indexes[p.Serial].failures {
			indexes[p.Serial] = backoff{failures: counted + ignored, counted: counted, last: -kube.Longest, pod: cluster.None}
		}
	}
	c.jobs.Of(w.ID).indexes = indexes
}
