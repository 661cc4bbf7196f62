package sim

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/words"
)

const (
	defaultBackoffLimit = 6
	assumedRuntime      = 10 * time.Second
)

// Job is the state of a Workload of that kind.
type Job struct {
	Started, Finished Time
	FirstRan          Time   // when a pod of it first ran
	Failure           string // the reason, once it is bound to fail
	Replaced          bool   // deleted by its CronJob to make way for the next
	Succeeded, Failed int

	spec     *kube.JobSpec
	streak   int // failures since the last success
	resumeAt Time
	seen     bool // its CronJob knows that it has finished
}

// waitsForFailure reports whether a terminating pod holds its place until it has really stopped.
func (j *Job) waitsForFailure() bool {
	return j.spec.PodReplacementPolicy == "Failed" || j.spec.PodFailurePolicy != nil
}

func (r *Run) defineJob(w *Workload, spec *kube.JobSpec) {
	if w.Job == nil {
		w.Job = &Job{Started: Never, Finished: Never, FirstRan: Never}
	}
	w.Job.spec, w.template = spec, &spec.Template
	if spec.PodFailurePolicy != nil || spec.SuccessPolicy != nil || spec.BackoffLimitPerIndex != nil {
		r.note(w.Item, problem.Warning, "not-modelled", "spec",
			"When %s ends may differ. Not modelled: the rules of podFailurePolicy and successPolicy, and backoffLimitPerIndex.", r.Workloads[w.Root].Name)
	}
}

// runtimeOf says how long each of the workload's pods runs, and how it ends. Only a Job's pods end unless they say so.
func (r *Run) runtimeOf(w *Workload) (runtime time.Duration, fails, assumed bool) {
	annotations := w.template.Metadata.Annotations
	if w.Job == nil && w.Kind != "Pod" {
		return Never, false, false
	}
	runtime, assumed = Runtime(w.template)
	if _, stated := annotations[kube.AnnotationRuntime]; !stated && w.Job == nil {
		return Never, false, false
	}
	if assumed {
		r.assume(w.Item, w.SpecPath()+".containers", "Each pod of %s is assumed to run for %s. To say otherwise, annotate its pod template with %s: 20m.",
			r.Workloads[w.Root].Name, words.Duration(runtime), kube.AnnotationRuntime)
	}
	return runtime, annotations[kube.AnnotationOutcome] == "Failed", assumed
}

// Runtime is how long a Job's pod runs: its annotation, else its longest plain sleep, else an assumption.
func Runtime(template *kube.PodTemplate) (runtime time.Duration, assumed bool) {
	if text, stated := template.Metadata.Annotations[kube.AnnotationRuntime]; stated {
		if parsed, err := kube.ParseDuration(text); err == nil {
			return parsed, false
		}
		return Never, false
	}
	assumed = true
	for i := range template.Spec.Containers {
		if sleep, ok := template.Spec.Containers[i].SleepTime(); ok && sleep < 0 {
			return Never, false
		} else if ok {
			runtime, assumed = max(runtime, sleep), false
		}
	}
	if assumed {
		return assumedRuntime, true
	}
	return runtime, false
}

// countJobPod tells a Job how one of its pods ended. The back-off counts from when the pod stopped being ready.
func (r *Run) countJobPod(p *Pod, succeeded bool) {
	const firstBackoff, longestBackoff, doublings = 10 * time.Second, 10 * time.Minute, 6
	job := r.Workloads[p.Owner].Job
	if job == nil || p.counted {
		return
	}
	if p.counted = true; succeeded {
		job.Succeeded, job.streak, job.resumeAt = job.Succeeded+1, 0, 0
		return
	}
	job.Failed++
	job.resumeAt = min(p.unreadySince, r.Now) + min(firstBackoff<<min(job.streak, doublings), longestBackoff)
	job.streak++
	if p.Finished != Never && p.Shape.Spec.RestartPolicy == "OnFailure" && p.Shape.Spec.ActiveDeadlineSeconds == nil {
		job.Failure = "BackoffLimitExceeded" // its restarts have used up the limit
	}
}

func (r *Run) reconcileJob(w *Workload) {
	job, spec := w.Job, w.Job.spec
	if job.Finished != Never {
		r.expireJob(w)
		return
	}
	if spec.Suspend {
		job.Started = Never
	} else {
		job.Started = min(job.Started, r.Now)
	}
	deadline := Never
	if spec.ActiveDeadlineSeconds != nil {
		deadline = Add(job.Started, kube.Seconds(*spec.ActiveDeadlineSeconds))
	}
	wanted, complete := job.wanted(w.active)
	switch {
	case job.Failure != "":
	case int64(job.Failed) > kube.Or(spec.BackoffLimit, defaultBackoffLimit):
		job.Failure = "BackoffLimitExceeded"
	case deadline <= r.Now && !complete:
		job.Failure = "DeadlineExceeded"
	}
	if job.Failure != "" || spec.Suspend {
		wanted = 0
	}
	if w.active > wanted {
		for _, p := range r.leastUseful(w)[:w.active-wanted] {
			r.retire(p)
		}
	}
	if complete || job.Failure != "" {
		r.finishJob(w)
		return
	}
	r.wake(w, deadline)
	if job.waitsForFailure() {
		wanted -= len(w.pods) - w.active
	}
	if w.active < wanted && job.resumeAt > r.Now {
		r.wake(w, job.resumeAt)
		return
	}
	for w.active < wanted && !r.tooManyPods() {
		r.createPod(w, "")
	}
}

// wanted is how many pods should be active. Without completions, a Job stops making pods at the first success.
func (j *Job) wanted(active int) (pods int, complete bool) {
	parallelism := int(kube.Or(j.spec.Parallelism, 1))
	if j.spec.Completions == nil && j.Succeeded > 0 {
		return active, active == 0
	}
	if j.spec.Completions == nil {
		return parallelism, false
	}
	left := max(0, int(*j.spec.Completions)-j.Succeeded)
	return min(parallelism, left), left == 0
}

// finishJob waits for the last pod to go, as Kubernetes has since 1.31. Until then a CronJob counts the Job as active.
func (r *Run) finishJob(w *Workload) {
	if len(w.pods) > 0 {
		return
	}
	w.Job.Finished = r.Now
	switch w.Job.Failure {
	case "":
		r.log(w.Key(), "Completed", "Job completed")
	case "DeadlineExceeded":
		r.warn(w.Key(), w.Job.Failure, "Job was active longer than specified deadline")
	default:
		r.warn(w.Key(), w.Job.Failure, "Job has reached the specified backoff limit")
	}
	r.touch(r.Workloads[w.Root])
	r.touch(w)
}

func (r *Run) expireJob(w *Workload) {
	if ttl := w.Job.spec.TTLSecondsAfterFinished; ttl != nil {
		if at := w.Job.Finished + kube.Seconds(*ttl); at <= r.Now {
			r.deleteWorkload(w)
		} else {
			r.wake(w, at)
		}
	}
}
