package say

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WhyFate accounts for a slot that did not simply run. It is "" for one that did.
func WhyFate(run *result.Run, f result.Firing) string {
	if !f.Job.Exists() {
		return whyNoJob(f)
	}
	var clauses []string
	switch {
	case f.Fate == result.Replaced:
		clauses = append(clauses, "deleted after "+words.Duration(f.Job.Deleted()-f.Job.Created())+" to make way for the next, under Replace")
	case f.Expected == result.Replaced:
		clauses = append(clauses, "still running when the run ends, and expected to be deleted after "+words.Duration(f.Until.Sub(f.Start))+", under Replace")
	case f.Fate == result.Waiting:
		clauses = append(clauses, "still running when the run ends; under Replace the next slot would delete it")
	case f.Fate == result.RanLate:
		clauses = append(clauses, words.Duration(f.Job.Created()-run.Offset(f.At))+" late: "+whyNotOnTime(f))
		if f.ManyMissed {
			clauses = append(clauses, "over 100 slots were missed, which only brings the warning TooManyMissedTimes")
		}
	}
	job := f.Job.Job()
	switch {
	case job.FirstRan == result.Never && !job.Spec.Suspend:
		clauses = append(clauses, "the Job was created, but its pod has not run when the run ends")
	case job.FirstRan != result.Never && job.FirstRan > f.Job.Created():
		clauses = append(clauses, "its pod was Pending for "+words.Duration(job.FirstRan-f.Job.Created()))
	}
	if job.Failure != "" {
		clauses = append(clauses, WhyJobFailed(f.Job))
	}
	return strings.Join(clauses, "; ")
}

func whyNoJob(f result.Firing) string {
	switch {
	case f.Fate == result.Skipped:
		return whyNotOnTime(f) + whyNotLater(f)
	case f.Expected == result.Replaced:
		return "expected to be ended after " + words.Duration(f.Until.Sub(f.Start)) + " to make way for the next, under Replace"
	case f.Expected == result.RanLate:
		return "expected to start " + words.Duration(f.Start.Sub(f.At)) + " late: " + whyExpected(f)
	case f.Expected == result.Skipped && f.Obstacle == result.Suspended:
		return "expected to be skipped: it is suspended"
	case f.Expected == result.Skipped && f.Obstacle == result.PastDeadline:
		return "expected to be skipped: the controller cannot meet its startingDeadlineSeconds of " + words.Duration(f.Deadline)
	case f.Expected == result.Skipped && f.Expired && f.Deadline > 0:
		return "expected to be skipped: " + whyExpected(f) + ", until its startingDeadlineSeconds of " + words.Duration(f.Deadline) + " has passed"
	case f.Expected == result.Skipped && f.Expired:
		return "expected to be skipped: " + whyExpected(f) + ", and with no startingDeadlineSeconds Argo makes up for nothing"
	case f.Expected == result.Skipped:
		return "expected to be skipped: " + whyExpected(f) + ", until a later slot has come"
	case f.Fate == result.Waiting:
		return whyNotOnTime(f) + ", and the run ends while it could still start"
	}
	return ""
}

func whyExpected(f result.Firing) string {
	switch {
	case f.Obstacle == result.Forbidden && f.HeldBy != "":
		return f.HeldBy + " is still running, under Forbid"
	case f.Obstacle == result.Forbidden:
		return "the run before is still under way"
	case f.Obstacle == result.ManagerDown:
		return "the controller is down"
	}
	return whyNotOnTime(f)
}

// WhyJobFailed is a clause that names the limit that was reached.
func WhyJobFailed(w result.Workload) string {
	clause, spec := "the Job failed: "+w.Job().Failure, w.Job().Spec
	switch {
	case w.Job().Message == "": // the text says so
	case spec.ActiveDeadlineSeconds != nil && w.Job().Failure == "DeadlineExceeded":
		clause += ", at its activeDeadlineSeconds of " + words.Duration(kube.Seconds(*spec.ActiveDeadlineSeconds)) + ", and deleted its pods"
	case w.Job().Failure != "BackoffLimitExceeded":
		clause += " (" + w.Job().Message + ")"
	case spec.Template.Spec.RestartPolicy == "OnFailure":
		clause += ", at its backoffLimit of " + words.Number(int(spec.Backoffs())) +
			". With restartPolicy OnFailure it then deletes its pod, so no logs are left"
	default:
		clause += ", past its backoffLimit of " + words.Number(int(spec.Backoffs()))
	}
	return clause
}

func whyNotOnTime(f result.Firing) string {
	switch f.Obstacle {
	case result.NameTaken:
		return "a Job of that name exists, since names change only once a minute"
	case result.Forbidden:
		return f.HeldBy + " was still running, under Forbid"
	case result.Refused:
		return "its Job was refused: " + f.Refusal
	case result.BeforeStart:
		return "it was missed before the start"
	case result.Suspended:
		return "the CronJob was suspended"
	case result.ManagerDown:
		return "the controller was down"
	case result.BeforeCreation:
		return "it is not after the CronJob's creation or its lastScheduleTime"
	case result.PastDeadline:
		return "the controller did not see it within its startingDeadlineSeconds of " + words.Duration(f.Deadline)
	case result.Rescheduled:
		return "the schedule was edited, and the controller looks back over the new one"
	case result.NoObstacle:
	}
	return unworded(f.Obstacle)
}

// whyNotLater names the deadline, if without it a slot that was held up would have started late.
func whyNotLater(f result.Firing) string {
	if !f.Expired {
		return ""
	}
	return ", and by then its startingDeadlineSeconds of " + words.Duration(f.Deadline) + " had passed; without one it would start late"
}
