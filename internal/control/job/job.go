// Package job runs a Job's pods until enough have succeeded, or too many have failed.
package job

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/control"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/problem"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster  *cluster.Cluster
	backoffs cluster.Table[backoff] // by workload
	counted  cluster.Table[bool]    // by pod
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.Manage("Job", c.sync)
	in.On.WorkloadDefined.Watch(c.defined)
	in.On.PodTerminating.Watch(c.podTerminating)
	in.On.PodGone.Watch(c.podGone)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.backoffs, f.counted = slices.Clone(c.backoffs), slices.Clone(c.counted)
	return &f
}

type backoff struct {
	streak   int // failures since the last success
	resumeAt cluster.Time
}

// waitsForFailure reports whether a terminating pod holds its place until it has really stopped.
func waitsForFailure(spec *kube.JobSpec) bool {
	return spec.PodReplacementPolicy == "Failed" || spec.PodFailurePolicy != nil
}

func (c *Controller) defined(w *cluster.Workload) {
	if w.Job == nil {
		return
	}
	if spec := w.Job.Spec; spec.PodFailurePolicy != nil || spec.SuccessPolicy != nil || spec.BackoffLimitPerIndex != nil {
		c.cluster.Note(w.Item, problem.Warning, "not-modelled", "spec",
			"When %s ends may differ. Not modelled: the rules of podFailurePolicy and successPolicy, and backoffLimitPerIndex.",
			c.cluster.Workloads[w.Root].Name)
	}
}

func (c *Controller) podTerminating(t cluster.Termination) {
	if w := c.cluster.Workloads[t.Pod.Owner]; w.Job != nil && !waitsForFailure(w.Job.Spec) && slices.Contains(w.Lost, t.Pod.ID) {
		c.count(w, t.Pod, false)
	}
}

func (c *Controller) podGone(p *cluster.Pod) {
	switch w := c.cluster.Workloads[p.Owner]; {
	case w.Job == nil:
	case p.Finished != cluster.Never:
		c.count(w, p, !p.Failed)
	case slices.Contains(w.Lost, p.ID):
		c.count(w, p, false)
	}
}

// count tells a Job how one of its pods ended. The back-off counts from when the pod stopped being ready.
func (c *Controller) count(w *cluster.Workload, p *cluster.Pod, succeeded bool) {
	const firstBackoff, longestBackoff, doublings = 10 * time.Second, 10 * time.Minute, 6
	counted, b := c.counted.Of(p.ID), c.backoffs.Of(w.ID)
	if *counted {
		return
	}
	*counted = true
	if succeeded {
		w.Job.Succeeded++
		*b = backoff{}
		return
	}
	w.Job.Failed++
	b.resumeAt = min(p.UnreadySince, c.cluster.Now) + min(firstBackoff<<min(b.streak, doublings), longestBackoff)
	b.streak++
	if p.Finished != cluster.Never && p.Shape.Spec.RestartPolicy == "OnFailure" && p.Shape.Spec.ActiveDeadlineSeconds == nil {
		w.Job.Failure = "BackoffLimitExceeded" // its restarts have used up the limit
	}
}

func (c *Controller) sync(w *cluster.Workload) {
	job, spec := w.Job, w.Job.Spec
	if job.Finished != cluster.Never {
		c.expireJob(w)
		return
	}
	if spec.Suspend {
		job.Started = cluster.Never
	} else {
		job.Started = min(job.Started, c.cluster.Now)
	}
	deadline := cluster.Never
	if spec.ActiveDeadlineSeconds != nil {
		deadline = cluster.Add(job.Started, kube.Seconds(*spec.ActiveDeadlineSeconds))
	}
	wanted, complete := wantedPods(job, w.Active)
	switch {
	case job.Failure != "":
	case int64(job.Failed) > spec.Backoffs():
		job.Failure = "BackoffLimitExceeded"
	case deadline <= c.cluster.Now && !complete:
		job.Failure = "DeadlineExceeded"
	}
	if job.Failure != "" || spec.Suspend {
		wanted = 0
	}
	if w.Active > wanted {
		for _, p := range control.LeastUseful(c.cluster, w)[:w.Active-wanted] {
			c.cluster.Pod(p).Retire()
		}
	}
	if complete || job.Failure != "" {
		c.finishJob(w)
		return
	}
	c.cluster.Workload(w).EnqueueAt(deadline)
	if waitsForFailure(spec) {
		wanted -= len(w.Pods) - w.Active
	}
	if resumeAt := c.backoffs.Of(w.ID).resumeAt; w.Active < wanted && resumeAt > c.cluster.Now {
		c.cluster.Workload(w).EnqueueAt(resumeAt)
		return
	}
	for w.Active < wanted && !c.cluster.TooManyPods() {
		c.cluster.Workload(w).CreatePod("")
	}
}

// wantedPods is how many pods should be active. Without completions, a Job stops making pods at the first success.
func wantedPods(j *cluster.Job, active int) (pods int, complete bool) {
	parallelism := int(kube.Or(j.Spec.Parallelism, 1))
	if j.Spec.Completions == nil && j.Succeeded > 0 {
		return active, active == 0
	}
	if j.Spec.Completions == nil {
		return parallelism, false
	}
	left := max(0, int(*j.Spec.Completions)-j.Succeeded)
	return min(parallelism, left), left == 0
}

// finishJob waits for the last pod to go, as Kubernetes has since 1.31. Until then a CronJob counts the Job as active.
func (c *Controller) finishJob(w *cluster.Workload) {
	if len(w.Pods) > 0 {
		return
	}
	w.Job.Finished = c.cluster.Now
	switch w.Job.Failure {
	case "":
		c.cluster.Log(w.Key(), "Completed", "Job completed")
	case "DeadlineExceeded":
		c.cluster.Warn(w.Key(), w.Job.Failure, "Job was active longer than specified deadline")
	default:
		c.cluster.Warn(w.Key(), w.Job.Failure, "Job has reached the specified backoff limit")
	}
	c.cluster.Workload(c.cluster.Workloads[w.Root]).Enqueue()
	c.cluster.Workload(w).Enqueue()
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
