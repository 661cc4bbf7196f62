package job

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// backoff tracks the failures of a Job, or of one index, since the last success.
type backoff struct {
	failures, counted int // all failures, and those that the podFailurePolicy does not ignore
	last              cluster.Time
	pod               int  // the index's last failed pod, until it is replaced
	ignored           bool // whether the podFailurePolicy ignores that pod's failure
}

func (b backoff) resumeAt() cluster.Time {
	const first, longest, doublings = 10 * time.Second, 10 * time.Minute, 6
	if b.failures == 0 {
		return 0
	}
	return b.last + min(first<<min(b.failures-1, doublings), longest)
}

func succeeded(p *cluster.Pod) bool { return p.Finished && !p.Failed }

// endedAt returns the time that the backoff counts from.
// That is when the containers exited if the kubelet reported it, and otherwise when the pod was last Ready.
func (c *Controller) endedAt(p *cluster.Pod) cluster.Time {
	if p.ExitCode != cluster.None {
		return c.cluster.Pod(p).StoppedAt()
	}
	return min(p.Transition, p.Deleted, p.Stopped)
}

func (c *Controller) sortByEnd(pods []*cluster.Pod) {
	slices.SortStableFunc(pods, func(a, b *cluster.Pod) int {
		return cmp.Or(cmp.Compare(c.endedAt(a), c.endedAt(b)), strings.Compare(a.Phase(), b.Phase())) // Failed before Succeeded
	})
}

// countPods counts the pods that have ended and stops tracking them. A deleted pod counts as failed immediately, unless the Job waits for it to stop.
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
	c.sortByEnd(ended)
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

// takeBack undoes the failure of a pod that is kept to hold its index's failure count, because every sync evaluates such a pod again.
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

// carriesCount reports whether a failed pod must be kept until its replacement exists, because the pod stores its index's failure count.
func (c *Controller) carriesCount(w *cluster.Workload, p *cluster.Pod) bool {
	job, index := w.Job, p.Serial
	own, failed := c.jobs.Of(w.ID).indexes[index]
	return failed && own.pod == p.ID && job.FailedIndexes.Next(index) == index && job.CompletedIndexes.Next(index) == index
}

func (c *Controller) countFailure(w *cluster.Workload, p *cluster.Pod) {
	job, state := w.Job, c.jobs.Of(w.ID)
	action, message := c.matchFailurePolicy(w, p)
	own := state.indexes[p.Serial]
	state.failures, state.last = state.failures+1, c.endedAt(p)
	own.failures, own.last, own.pod, own.ignored = own.failures+1, c.endedAt(p), p.ID, action == "Ignore"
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
