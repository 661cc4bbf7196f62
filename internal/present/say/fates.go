package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WhyFate explains a scheduled run that doesn't simply start on time and finish. It is "" for one that does.
func WhyFate(run *result.Run, f result.Firing) string {
	if !f.Job.Exists() {
		return whyNoJob(f)
	}
	var sentences []string
	add := func(template string, values ...any) { sentences = append(sentences, fmt.Sprintf(template, values...)) }
	switch {
	case f.Fate == result.Replaced:
		add("The Job is deleted after %s, when the next run replaces it %s.", words.Duration(f.Job.Deleted()-f.Job.Created()), byReplace)
	case f.Expected == result.Replaced:
		add("The Job is still running when the simulation ends. The next run is expected to replace it after %s %s.",
			words.Duration(f.Until.Sub(f.Start)), byReplace)
	case f.Fate == result.Waiting:
		add("The Job is still running when the simulation ends. The next run would replace it %s.", byReplace)
	case f.Fate == result.RanLate:
		add("This run starts %s late because %s.", words.Duration(f.Job.Created()-run.Offset(f.At)), whyNotOnTime(f))
		if f.ManyMissed {
			add("More than 100 scheduled times were missed, which only causes a TooManyMissedTimes warning.")
		}
	}
	job := f.Job.Job()
	switch {
	case job.FirstRan == result.Never && !job.Spec.Suspend:
		add("The Job is created, but its pod doesn't start before the simulation ends.")
	case job.FirstRan != result.Never && job.FirstRan > f.Job.Created():
		add("The Job's pod is Pending for %s.", words.Duration(job.FirstRan-f.Job.Created()))
	}
	if job.Failure != "" {
		sentences = append(sentences, WhyJobFailed(f.Job))
	}
	return words.Sentences(sentences...)
}

const (
	byReplace = "(`concurrencyPolicy: Replace`)"
	byForbid  = "(`concurrencyPolicy: Forbid`)"
)

func whyNoJob(f result.Firing) string {
	const skipped = "This run is expected to be skipped because "
	deadline := words.Duration(f.Deadline)
	switch {
	case f.Fate == result.Skipped && f.Expired:
		return fmt.Sprintf("This run is skipped because %s. By the time it could start, its %s `startingDeadlineSeconds` has passed. "+
			"Without that deadline, it would start late.", whyNotOnTime(f), deadline)
	case f.Fate == result.Skipped && (f.Obstacle == result.ManagerDown || f.Obstacle == result.Suspended || f.Obstacle == result.Forbidden):
		return fmt.Sprintf("This run is skipped because %s. Only the most recent missed run can start late.", whyNotOnTime(f))
	case f.Fate == result.Skipped:
		return fmt.Sprintf("This run is skipped because %s.", whyNotOnTime(f))
	case f.Expected == result.Replaced:
		return fmt.Sprintf("The next run is expected to replace this one after %s %s.", words.Duration(f.Until.Sub(f.Start)), byReplace)
	case f.Expected == result.RanLate:
		return fmt.Sprintf("This run is expected to start %s late because %s.", words.Duration(f.Start.Sub(f.At)), whyExpected(f))
	case f.Expected == result.Skipped && f.Obstacle == result.Suspended:
		return skipped + "the schedule is suspended."
	case f.Expected == result.Skipped && f.Obstacle == result.PastDeadline:
		return fmt.Sprintf(skipped+"the controller can't start it within its %s `startingDeadlineSeconds`.", deadline)
	case f.Expected == result.Skipped && f.Expired && f.Deadline > 0:
		return fmt.Sprintf(skipped+"%s. By the time it could start, its %s `startingDeadlineSeconds` has passed.", whyExpected(f), deadline)
	case f.Expected == result.Skipped && f.Expired:
		return fmt.Sprintf(skipped+"%s. Argo doesn't make up a missed run unless `startingDeadlineSeconds` is set.", whyExpected(f))
	case f.Expected == result.Skipped:
		return fmt.Sprintf(skipped+"%s. By the time it could start, a later run takes its place.", whyExpected(f))
	case f.Fate == result.Waiting:
		return fmt.Sprintf("This run is delayed because %s. It could still start after the simulation ends.", whyNotOnTime(f))
	}
	return ""
}

// whyExpected is whyNotOnTime for a run that was not simulated.
func whyExpected(f result.Firing) string {
	if f.Obstacle == result.Forbidden && f.HeldBy == "" {
		return "the previous run is still in progress"
	}
	return whyNotOnTime(f)
}

// whyNotOnTime is a clause that follows "because".
func whyNotOnTime(f result.Firing) string {
	switch f.Obstacle {
	case result.NameTaken:
		return "a Job with the same name already exists (the name changes only once a minute)"
	case result.Forbidden:
		return fmt.Sprintf("Job %s is still running %s", words.Code(f.HeldBy), byForbid)
	case result.Refused:
		return "the API server rejects its Job: " + f.Refusal
	case result.BeforeStart:
		return "it was missed before the simulation started"
	case result.Suspended:
		return "the CronJob is suspended at the scheduled time"
	case result.ManagerDown:
		return "the controller manager is down at the scheduled time"
	case result.BeforeCreation:
		return "its scheduled time is not later than the CronJob's creation time or `lastScheduleTime`"
	case result.PastDeadline:
		return fmt.Sprintf("the controller doesn't see it within its %s `startingDeadlineSeconds`", words.Duration(f.Deadline))
	case result.Rescheduled:
		return "the schedule was edited, and the controller counts the new schedule's past times as missed"
	case result.NoObstacle:
	}
	return unworded(f.Obstacle)
}

// WhyJobFailed names the limit that a Job reached.
func WhyJobFailed(w result.Workload) string {
	job := w.Job()
	switch spec, backoffs := job.Spec, words.Number(int(job.Spec.Backoffs())); {
	case job.Message == "": // The Job had already failed in the input.
		return fmt.Sprintf("The Job has failed with %s.", job.Failure)
	case spec.ActiveDeadlineSeconds != nil && job.Failure == "DeadlineExceeded":
		return fmt.Sprintf("The Job fails with DeadlineExceeded when it reaches its %s `activeDeadlineSeconds`, and its pods are deleted.",
			words.Duration(kube.Seconds(*spec.ActiveDeadlineSeconds)))
	case job.Failure != "BackoffLimitExceeded":
		return words.Sentence(fmt.Sprintf("The Job fails with %s: %s", job.Failure, job.Message))
	case spec.Template.Spec.RestartPolicy == "OnFailure":
		return fmt.Sprintf("The Job fails with BackoffLimitExceeded when it reaches its `backoffLimit` of %s. "+
			"With `restartPolicy: OnFailure`, the Job then deletes its pod, so the logs are lost.", backoffs)
	default:
		return fmt.Sprintf("The Job fails with BackoffLimitExceeded when it exceeds its `backoffLimit` of %s.", backoffs)
	}
}
