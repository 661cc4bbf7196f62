package answer

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Each switch here names every value of its type, and the linter holds it to that.

func unworded(reason any) string { panic(fmt.Sprintf("the reason %v has no words", reason)) }

// WhyEvicted is a clause that gives the cause of an eviction.
func WhyEvicted(run *result.Run, e *result.Eviction) string {
	node := NodeName(run, run.Pods[e.Pod].Node)
	switch e.Cause {
	case result.ByTaint:
		return WhyCounting(&run.Countdowns[e.Countdown])
	case result.ByPreemption:
		return "preempted to make room for " + run.Pods[e.By].ShortName() + ", which has a higher priority"
	case result.ByDrain:
		return node + " is drained"
	case result.ByNodeDeleted:
		return "the Node " + node + " is deleted, and the pod garbage collector waits " + words.Duration(result.OrphanWait)
	case result.ByPressure:
		return whyKubeletEvicted(run, e)
	case result.ByReclaim:
		return node + " is reclaimed at the end of its notice, whatever the budgets say"
	}
	return unworded(e.Cause)
}

// WhyCounting is a clause that names the taint, and the toleration that set the time.
func WhyCounting(c *result.Countdown) string {
	if c.Toleration == nil {
		return "it does not tolerate " + c.Taint.String()
	}
	return "it tolerates " + c.Taint.String() + " for " + words.Duration(c.Due-c.Start)
}

// WhyOutlook is a clause that accounts for the countdown that a failure would bring, or for its absence.
func WhyOutlook(o result.Outlook) string { return whyCountdown(o) + ThenDisk(o) }

func whyCountdown(o result.Outlook) string {
	switch {
	case o.Running != nil:
		return "it is already counting down under " + o.Running.Taint.String() + ", and a running countdown does not move"
	case o.Untolerated != nil:
		return "no toleration matches " + o.Untolerated.String() + ", and one with that key keeps the default from being added"
	case o.Spared != result.NotSpared:
		return whySpared(o.Spared, "with it, ", "would be")
	}
	return words.Duration(o.Detection) + " to notice, then the toleration " + o.Toleration.String()
}

// WhySpared is a clause that says why a pod on a failed node is not evicted.
func WhySpared(spared result.Spared) string { return whySpared(spared, "", "is") }

func whySpared(spared result.Spared, given, is string) string {
	switch spared {
	case result.NodeIsDeleted:
		return "its node has been deleted, so the garbage collector removes it instead"
	case result.ControlPlaneLost:
		return given + "the control plane " + is + " down, so nothing taints the node, evicts or replaces"
	case result.AllNodesDown:
		return given + "every node " + is + " down, and then the controller evicts nothing"
	case result.ZoneDisrupted:
		return given + strconv.Itoa(result.UnhealthyPercent) + "% of a small zone " + is + " down, and then the controller taints no more nodes"
	case result.DaemonTolerates:
		return "a DaemonSet's pods tolerate an unreachable node for ever"
	case result.ToleratesForEver:
		return "its first matching toleration has no tolerationSeconds"
	case result.NodeIsBack:
		return "the node is back in time"
	case result.EndsFirst:
		return "it ends, or is deleted, before any countdown does"
	case result.RunEndsFirst:
		return "the run ends before any countdown begins"
	case result.NotRunning:
		return "it is not running"
	case result.NotSpared:
	}
	return unworded(spared)
}

// Succession says what becomes of an evicted pod's place. Back is when another runs in it, or result.Never.
func Succession(run *result.Run, p *result.Pod) (clause string, back result.Time) {
	outcome, back := run.Succession(p)
	next := run.Successor(p)
	switch outcome {
	case result.ReplacementRuns:
		clause = "replaced by " + next.ShortName() + " on " + NodeName(run, next.Node)
		if refusal := run.RefusedBefore(next); refusal != nil {
			clause += " once a quota has room, after " + words.Duration(refusal.To-refusal.From)
		}
		joint := ", which"
		if next.Mounted > next.Bound {
			clause, joint = clause+", which "+WhyWaited(run, next)+",", " and"
		}
		if startup := run.StartupOf(next); startup.Ready > 0 && back > next.Mounted {
			clause += joint + " is ready " + words.Duration(back-next.Mounted) + " later, " + startup.Source()
		}
		clause = strings.TrimSuffix(clause, ",")
		return clause, back
	case result.ReplacementNotReady:
		return "its replacement on " + NodeName(run, next.Node) + " is not ready (" + cmp.Or(run.SayWaiting(next), "it is deleted first") + ")", back
	case result.ReplacementOnSilentNode:
		return "its replacement is sent to " + NodeName(run, next.Node) + ", which is silent", back
	case result.ReplacementPending:
		return "its replacement stays Pending" + whyPending(run, p, next), back
	case result.ReplacementRefused:
		return "its replacement is refused: " + run.RefusalOf(run.Workloads[p.Owner]).Message, back
	case result.NoController:
		return "never replaced: it has no controller", back
	case result.ControllerNotModelled:
		return "its controller, " + run.Workloads[p.Owner].Job.Spec.ManagedBy + ", is not modelled", back
	case result.JobFailed:
		return "not replaced: " + WhyJobFailed(run.Workloads[p.Owner]), back
	case result.NameHeld:
		return "never replaced: it stays Terminating on the silent node, and a " + run.Workloads[p.Owner].Kind + " waits until the name is free", back
	case result.NameKept:
		return "not replaced: a finalizer keeps it, and a " + run.Workloads[p.Owner].Kind + " waits until the name is free", back
	case result.JobWaits:
		return "not replaced: it stays Terminating on the silent node, and its Job waits for it", back
	case result.NodeBound:
		return "not replaced: a DaemonSet's pod belongs to its node", back
	case result.NotReplacedYet:
		return "not replaced before the run ends", back
	}
	return unworded(outcome), back
}

// WhyFate accounts for a slot that did not simply run. It is "" for one that did.
func WhyFate(run *result.Run, f result.Firing) string {
	var clauses []string
	switch f.Fate {
	case result.NoFate:
		return ""
	case result.Skipped:
		return whyNotOnTime(f)
	case result.Replaced:
		clauses = append(clauses, "deleted after "+words.Duration(f.Job.Deleted-f.Job.Created)+" to make way for the next, under Replace")
	case result.RanLate:
		clauses = append(clauses, words.Duration(f.Job.Created-run.Offset(f.At))+" late: "+whyNotOnTime(f))
	case result.Ran:
	}
	job := f.Job.Job
	switch {
	case job.FirstRan == result.Never && !job.Spec.Suspend:
		clauses = append(clauses, "the Job was created, but its pod never ran")
	case job.FirstRan != result.Never && job.FirstRan > f.Job.Created:
		clauses = append(clauses, "its pod was Pending for "+words.Duration(job.FirstRan-f.Job.Created))
	}
	if job.Failure != "" {
		clauses = append(clauses, WhyJobFailed(f.Job))
	}
	return strings.Join(clauses, "; ")
}

// WhyJobFailed is a clause that names the limit that was reached.
func WhyJobFailed(w *result.Workload) string {
	clause, spec := "the Job failed: "+w.Job.Failure, w.Job.Spec
	switch {
	case w.Job.Message == "": // the text says so
	case spec.ActiveDeadlineSeconds != nil && w.Job.Failure == "DeadlineExceeded":
		clause += ", at its activeDeadlineSeconds of " + words.Duration(kube.Seconds(*spec.ActiveDeadlineSeconds)) + ", and deleted its pods"
	case w.Job.Failure != "BackoffLimitExceeded":
		clause += " (" + w.Job.Message + ")"
	case spec.Template.Spec.RestartPolicy == "OnFailure":
		clause += ", at its backoffLimit of " + words.Number(int(spec.Backoffs())) + ". With restartPolicy OnFailure it then deletes its pod, so no logs are left"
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
		return "the controller did not see it within startingDeadlineSeconds"
	case result.Rescheduled:
		return "the schedule was edited, and the controller looks back over the new one"
	case result.NoObstacle:
	}
	return unworded(f.Obstacle)
}
