// Package job runs a Job's pods until enough have succeeded, or too many have failed.
package job

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	jobs    cluster.Table[state] // by workload
	counted cluster.Table[bool]  // by pod
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.Manage("Job", c.sync)
	in.On.WorkloadDefined.Watch(c.defined)
	in.On.Loaded.Watch(c.resume)
	in.On.ManagerStopped.Watch(c.forget)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.jobs, f.counted = slices.Clone(c.jobs), slices.Clone(c.counted)
	for i := range f.jobs {
		f.jobs[i].indexes = maps.Clone(f.jobs[i].indexes)
	}
	return &f
}

type state struct {
	backoff
	indexes   map[int]backoff // used only with backoffLimitPerIndex
	suspended bool
}

func (c *Controller) defined(w *cluster.Workload) {
	if w.Job != nil && w.Job.Spec.Foreign() {
		c.cluster.Note(w.Item, problem.Warning, problem.NotModeled, "spec.managedBy",
			"Kubernetes creates no pods for %s because it is managed by %s. That controller is not modeled.",
			words.Code(c.cluster.Workloads[w.Root].Name), words.Code(w.Job.Spec.ManagedBy))
	}
}

// forget resets each Job's backoff when the controller manager stops, because the backoff is kept only in memory.
func (c *Controller) forget(cluster.Time) {
	for i := range c.jobs {
		c.jobs[i].backoff = backoff{}
	}
}

func (c *Controller) sync(w *cluster.Workload) {
	in, job, spec := c.cluster, w.Job, w.Job.Spec
	if job.Finished != cluster.Never {
		c.expireJob(w)
		return
	}
	if spec.Foreign() {
		return
	}
	c.countPods(w)
	if !spec.Suspend {
		job.Started = min(job.Started, in.Now)
	}
	c.judge(w)
	state := c.jobs.Of(w.ID)
	if job.Failure != "" || job.Met {
		c.retire(in.Workload(w).ActivePods())
		c.finishJob(w)
		return
	}
	if state.suspended != spec.Suspend {
		state.suspended = spec.Suspend
		if spec.Suspend {
			job.Started = cluster.Never
			in.Log(w.Key(), "Suspended", "Job suspended")
		} else {
			in.Log(w.Key(), "Resumed", "Job resumed")
		}
	}
	in.Workload(w).EnqueueAt(deadline(job))
	c.managePods(w)
}

func deadline(job *cluster.Job) cluster.Time {
	if job.Spec.ActiveDeadlineSeconds == nil || job.Spec.Suspend {
		return cluster.Never
	}
	return cluster.Add(job.Started, kube.Seconds(*job.Spec.ActiveDeadlineSeconds))
}

// judge decides whether the Job has met its criteria for success or failure. The decision is final.
func (c *Controller) judge(w *cluster.Workload) {
	job, spec, now := w.Job, w.Job.Spec, c.cluster.Now
	if job.Failure != "" || job.Met {
		return
	}
	completions := int(kube.Or(spec.Completions, 1))
	if spec.Indexed() {
		job.Succeeded = job.CompletedIndexes.Below(completions)
	}
	complete, failedIndexes := job.Succeeded >= completions && (w.Active == 0 || spec.Completions != nil), job.FailedIndexes.Below(completions)
	switch {
	case int64(job.Failed) > spec.Backoffs() || c.restarts(w) >= max(1, spec.Backoffs()):
		job.Failure, job.Message = "BackoffLimitExceeded", "Job has reached the specified backoff limit"
	case deadline(job) < now || deadline(job) == now && !complete:
		job.Failure, job.Message = "DeadlineExceeded", "Job was active longer than specified deadline"
	case int64(failedIndexes) > kube.Or(spec.MaxFailedIndexes, math.MaxInt64):
		job.Failure, job.Message = "MaxFailedIndexesExceeded", "Job has exceeded the specified maximal number of failed indexes"
	case failedIndexes > 0 && failedIndexes+job.Succeeded >= completions:
		job.Failure, job.Message = "FailedIndexes", "Job has failed indexes"
	default:
		job.Met = complete || meetsSuccessPolicy(job)
	}
}

// restarts sums the container restarts of the pods that have not ended. They count only with restartPolicy: OnFailure.
func (c *Controller) restarts(w *cluster.Workload) (sum int64) {
	if w.Template.Spec.RestartPolicy != "OnFailure" {
		return 0
	}
	for _, id := range w.Pods {
		if p := c.cluster.Pods[id]; p.Stopped == cluster.Never {
			sum += int64(p.Restarts)
		}
	}
	return sum
}

// finishJob waits for the last pod to stop, as Kubernetes has since 1.31. Until then a CronJob counts the Job as active.
func (c *Controller) finishJob(w *cluster.Workload) {
	in := c.cluster
	for _, id := range slices.Clone(w.Pods) {
		in.Pod(in.Pods[id]).Untrack()
	}
	if c.terminating(w) > 0 {
		return
	}
	in.Workload(w).FinishJob()
	if w.Job.Failure == "" {
		completed.Log(in, w.ID)
	} else {
		in.Warn(w.Key(), w.Job.Failure, cmp.Or(w.Job.Message, "Job has failed"))
	}
	in.Workload(in.Workloads[w.Root]).Enqueue()
	in.Workload(w).Enqueue()
}

func (c *Controller) expireJob(w *cluster.Workload) {
	if ttl := w.Job.Spec.TTLSecondsAfterFinished; ttl != nil {
		if at := w.Job.Finished + kube.Seconds(*ttl); at <= c.cluster.Now {
			c.cluster.Workload(w).Delete()
		} else {
			c.cluster.Workload(w).EnqueueAt(at)
		}
	}
}

var completed = &cluster.Wording{Reason: "Completed", Say: func(c *cluster.Cluster, id int) (string, string) { return c.Workloads[id].Key(), "Job completed" }}
