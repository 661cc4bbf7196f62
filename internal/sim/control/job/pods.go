package job

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// managePods deletes surplus pods or creates missing ones.
func (c *Controller) managePods(w *cluster.Workload) {
	in, spec := c.cluster, w.Job.Spec
	wanted := wantedPods(w.Job, w.Active)
	if spec.Indexed() {
		c.retire(slices.DeleteFunc(in.Workload(w).ActivePods(), func(p *cluster.Pod) bool { return int64(p.Serial) < kube.Or(spec.Completions, 1) }))
	}
	if w.Active > wanted {
		c.retire(control.LeastWorth(in.Workload(w).ActivePods(), w.Active-wanted, c.worth))
	}
	missing := wanted - w.Active
	if spec.WaitsForFailure() {
		missing -= c.terminating(w)
	}
	switch resumeAt := c.jobs.Of(w.ID).resumeAt(); {
	case missing <= 0:
	case spec.BackoffLimitPerIndex == nil && resumeAt > in.Now:
		in.Workload(w).EnqueueAt(resumeAt)
	case spec.Indexed():
		c.createIndexes(w, missing)
	default:
		for missing > 0 && !in.TooManyPods() && control.CreatePod(in, w) {
			missing--
		}
	}
}

// wantedPods is how many pods should be active. Without completions, a Job stops making pods at the first success.
func wantedPods(j *cluster.Job, active int) int {
	parallelism := int(kube.Or(j.Spec.Parallelism, 1))
	switch {
	case j.Spec.Suspend:
		return 0
	case j.Spec.Completions != nil:
		return min(parallelism, max(0, int(*j.Spec.Completions)-j.Succeeded))
	case j.Succeeded > 0:
		return active
	}
	return parallelism
}

// worth ranks pods so that a scale-down keeps the one that has been Ready the longest.
func (c *Controller) worth(p *cluster.Pod) control.Worth {
	var since cluster.Time
	if p.Ready {
		since = p.Transition
	}
	return control.Worth{control.Progress(p), -int64(since), -int64(p.Restarts), -int64(c.cluster.Pod(p).Born())}
}

// retire deletes pods that the Job no longer needs. They do not count as failures, and the per-index failure counts stored on them are lost.
func (c *Controller) retire(pods []*cluster.Pod) {
	for _, p := range pods {
		delete(c.jobs.Of(p.Owner).indexes, p.Serial)
		c.cluster.Pod(p).Untrack()
		c.cluster.Pod(p).Retire()
	}
}

func (c *Controller) terminating(w *cluster.Workload) (count int) {
	if len(w.Pods) == w.Active {
		return 0
	}
	for _, id := range w.Pods {
		if p := c.cluster.Pods[id]; p.Deleted != cluster.Never && p.Stopped == cluster.Never {
			count++
		}
	}
	return count
}

// createIndexes creates pods for the lowest indexes that need one. An index that is in backoff is not replaced by a higher one.
func (c *Controller) createIndexes(w *cluster.Workload, missing int) {
	in, job, running := c.cluster, w.Job, map[int]bool{}
	for _, id := range w.Pods {
		if p := in.Pods[id]; p.Active() || p.Stopped == cluster.Never && job.Spec.WaitsForFailure() {
			running[p.Serial] = true
		}
	}
	for index := 0; missing > 0 && int64(index) < kube.Or(job.Spec.Completions, 1) && !in.TooManyPods(); index++ {
		if next := job.FailedIndexes.Next(job.CompletedIndexes.Next(index)); next > index || running[index] {
			index = max(index, next-1)
			continue
		}
		missing--
		own, failed := c.jobs.Of(w.ID).indexes[index]
		if own.resumeAt() > in.Now {
			in.Workload(w).EnqueueAt(own.resumeAt())
			continue
		}
		if !c.createIndexed(w, index) {
			return
		}
		if failed {
			own.pod = cluster.None
			c.jobs[w.ID].indexes[index] = own
			in.Workload(w).Enqueue()
		}
	}
}

// createIndexed creates and submits the pod for one index. It reports false if the API server rejects the pod.
func (c *Controller) createIndexed(w *cluster.Workload, index int) bool {
	in, text := c.cluster, strconv.Itoa(index)
	common := admission.For(in).Shape(w)
	shape := placement.NewShape(common.Namespace, common.Labels.With(kube.LabelJobIndex, text), common.Spec, nil, nil)
	p := control.GeneratePod(in, w, "-"+text+"-", index, shape)
	if p != nil {
		in.Pod(p).Replace(func(lost *cluster.Pod) bool { return lost.Serial == index })
		in.Pod(p).Submit()
	}
	return p != nil
}
