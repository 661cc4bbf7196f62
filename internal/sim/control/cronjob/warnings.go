package cronjob

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// warn says what in a CronJob's spec will keep it from firing as its schedule reads.
func (c *Controller) warn(s *cluster.Schedule) {
	if s.Workload == cluster.None {
		return
	}
	const tightDeadline, lenientDeadline = 10, 60
	w := c.cluster.Workloads[s.Workload]
	version := w.Cron.Current()
	spec := &version.Object.Spec
	warn := func(code problem.Code, path, format string, args ...any) *history.Diagnostic {
		return c.cluster.Note(w.Item, problem.Warning, code, path, format, args...)
	}
	const deadlinePath = "spec.startingDeadlineSeconds"
	interval, isEvery := version.Schedule.Every()
	switch deadline := spec.StartingDeadlineSeconds; {
	case deadline == nil:
	case *deadline == 0:
		cluster.Offer(warn(problem.DeadlineZero, deadlinePath,
			"With startingDeadlineSeconds: 0, %s never fires: every slot is already too old when the controller wakes.", w.Name),
			&problem.Fix{Title: "Allow " + words.Count(lenientDeadline, "second"), Value: tree.Int(lenientDeadline)})
	case isEvery && kube.Seconds(*deadline) < interval:
		warn(problem.NeverFires, deadlinePath, "%s never fires: @every counts from the deadline's horizon, and %d s is shorter than its interval. "+
			"Use five fields, or a longer deadline.", w.Name, *deadline)
	case *deadline <= tightDeadline:
		cluster.Offer(warn(problem.DeadlineTight, deadlinePath, "With startingDeadlineSeconds: %d, %s loses a run whenever its controller is that late, "+
			"as it can be after a restart or a change of leader. No event says so.", *deadline, w.Name),
			&problem.Fix{Title: "Allow " + words.Count(lenientDeadline, "second"), Value: tree.Int(lenientDeadline)})
	}
	if version.Anchor.After(c.cluster.Start.Add(time.Minute)) {
		c.cluster.Note(nil, problem.Warning, problem.StartBeforeDump, "",
			"%s was created or last ran at %s, after the start, so it does not fire until then. Set spec.start in a Scenario to when the dump was taken.",
			w.Name, version.Anchor.UTC().Format(time.RFC3339))
	}
	if spec.Suspend {
		c.cluster.Note(w.Item, problem.Note, problem.Suspended, "spec.suspend",
			"%s is suspended: its slots are listed, but no Job starts until it is resumed.", w.Name)
	}
	if w.Cron.IsObserved(&spec.JobTemplate.Spec.Template) {
		c.cluster.Note(w.Item, problem.Note, problem.RuntimeDump, "spec.jobTemplate", "A Job of %s is taken to run for %s, as %s in the dump did.",
			w.Name, words.Duration(w.Cron.Took),
			words.Pick(w.Cron.Observed, "the finished one", "the median of the "+words.Number(w.Cron.Observed)+" finished ones"))
	}
	c.noteLongJob(w, s)
}

func (c *Controller) noteLongJob(w *cluster.Workload, s *cluster.Schedule) {
	spec := &w.Cron.Current().Object.Spec
	length, assumed := w.Cron.JobLength()
	if assumed || spec.Suspend {
		return
	}
	if gap := w.Cron.Current().Schedule.ShortestGap(c.cluster.Clock(c.cluster.Now)); gap > 0 && length > gap {
		runs, consequence := "for ever", "its Jobs overlap"
		if length != cluster.Never {
			runs = "for " + words.Duration(length)
		}
		switch spec.ConcurrencyPolicy {
		case "Forbid":
			consequence = "under Forbid slots start late or are skipped"
		case "Replace":
			consequence = "under Replace Jobs are deleted before they finish"
		}
		c.cluster.Note(w.Item, problem.Warning, problem.LongerThanInterval, s.Path,
			"A Job of %s runs %s, longer than the %s between slots, so %s.", w.Name, runs, words.Duration(gap), consequence)
	}
}

// noteAssumedLengths is for the overlaps, which rest on each length whether or not its Job starts within the run.
func (c *Controller) noteAssumedLengths(cluster.Time) {
	in := c.cluster
	for _, s := range in.Schedules {
		switch {
		case len(in.Schedules) == 1:
		case s.Workload != cluster.None:
			if _, assumed := in.Workloads[s.Workload].Cron.JobLength(); assumed {
				control.AssumeRuntime(in, in.Workloads[s.Workload])
			}
		case s.RunPolicy.Assumed:
			in.Assume(s.Item, "metadata.name", "Each run of %s is assumed to last %s. To say otherwise, annotate it with %s: 20m.",
				s.Name, words.Duration(s.RunPolicy.Length), kube.AnnotationRuntime)
		}
	}
}
