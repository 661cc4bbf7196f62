package job

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// backoff is the failures since the last success, of a Job or of one index.
type backoff struct {
	failures, counted int // all of them, and those that its podFailurePolicy does not ignore
	last              cluster.Time
	pod               int  // the last of an index to fail, until it is replaced
	ignored           bool // that pod's failure
}

func (b backoff) resumeAt() cluster.Time {
	const first, longest, doublings = 10 * time.Second, 10 * time.Minute, 6
	if b.failures == 0 {
		return 0
	}
	return b.last + min(first<<min(b.failures-1, doublings), longest)
}

func succeeded(p *cluster.Pod) bool { return p.Finished && !p.Failed }

// endedAt is what the back-off counts from: the containers' end if the kubelet told of it, or else when the pod was last ready.
func endedAt(p *cluster.Pod) cluster.Time {
	if p.ExitCode != cluster.None {
		return p.Stopped
	}
	return min(p.Transition, p.Deleted, p.Stopped)
}

// countPods takes in the pods that have ended, and lets them go. A deleted one has failed at once, unless the Job waits for it.
func (c *Controller) countPods(w *cluster.Workload) {
	in := c.cluster
	if len(w.Pods) == w.Active {
		return
	}
	var ended []*cluster.Pod
	for _, id := range w.Pods {
		if p := in.Pods[id]; p.Stopped != cluster.Never || p.Deleted != cluster.Never && !w.Job.Spec.WaitsForFailure() {
			ended = append(ended, p)
		}
	}
	slices.SortStableFunc(ended, func(a, b *cluster.Pod) int {
		return cmp.Or(cmp.Compare(endedAt(a), endedAt(b)), strings.Compare(a.Phase(), b.Phase())) // Failed before Succeeded
	})
	for _, p := range ended {
		switch {
		case !p.Tracked || *c.counted.Of(p.ID) && !c.takeBack(w, p):
		case succeeded(p):
			w.Job.Succeeded++
			c.jobs.Of(w.ID).backoff = backoff{}
			if w.Job.Spec.Indexed() {
				w.Job.CompletedIndexes = w.Job.CompletedIndexes.With(p.Serial)
			}
		default:
			c.countFailure(w, p)
		}
		*c.counted.Of(p.ID) = true
		if p.Tracked && c.carriesCount(w, p) {
			continue
		}
		in.Pod(p).Untrack()
		if p.Stopped != cluster.Never {
			in.Pod(p).Shelve()
		}
	}
}

// takeBack undoes the failure of a pod that is kept for its index's count, since each sync judges such a pod afresh.
func (c *Controller) takeBack(w *cluster.Workload, p *cluster.Pod) bool {
	if !c.carriesCount(w, p) {
		return false
	}
	indexes := c.jobs[w.ID].indexes
	own := indexes[p.Serial]
	own.failures, own.pod = own.failures-1, cluster.None
	if !own.ignored {
		w.Job.Failed--
		own.counted--
	}
	indexes[p.Serial] = own
	return true
}

// carriesCount reports whether a failed pod is kept because its index's failures are written on it, until its replacement exists.
func (c *Controller) carriesCount(w *cluster.Workload, p *cluster.Pod) bool {
	job, index := w.Job, p.Serial
	own, failed := c.jobs.Of(w.ID).indexes[index]
	return failed && own.pod == p.ID && job.FailedIndexes.Next(index) == index && job.CompletedIndexes.Next(index) == index
}

func (c *Controller) countFailure(w *cluster.Workload, p *cluster.Pod) {
	job, state := w.Job, c.jobs.Of(w.ID)
	action, message := c.matchFailurePolicy(w, p)
	own := state.indexes[p.Serial]
	state.failures, state.last = state.failures+1, endedAt(p)
	own.failures, own.last, own.pod, own.ignored = own.failures+1, endedAt(p), p.ID, action == "Ignore"
	if !own.ignored {
		job.Failed++
		own.counted++
	}
	if action == "FailJob" && job.Failure == "" && !job.Met {
		job.Failure, job.Message = "PodFailurePolicy", message
	}
	limit := job.Spec.BackoffLimitPerIndex
	if limit == nil {
		return
	}
	if state.indexes == nil {
		state.indexes = map[int]backoff{}
	}
	state.indexes[p.Serial] = own
	if action == "FailIndex" || int64(own.counted) > *limit {
		job.FailedIndexes = job.FailedIndexes.With(p.Serial)
	}
}
