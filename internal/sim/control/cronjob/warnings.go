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

// warn reports the settings that keep a CronJob from running as its schedule suggests.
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
	raiseDeadline := func() *problem.Fix {
		return &problem.Fix{Title: "Raise the deadline to " + words.Duration(kube.Seconds(lenientDeadline)), Value: tree.Int(lenientDeadline)}
	}
	interval, isEvery := version.Schedule.Every()
	switch deadline := spec.StartingDeadlineSeconds; {
	case deadline == nil:
	case *deadline == 0:
		cluster.Offer(warn(problem.DeadlineZero, deadlinePath,
			"%s never runs. With `startingDeadlineSeconds: 0`, the deadline has always passed by the time the controller checks the schedule.",
			words.Code(w.Name)), raiseDeadline())
	case isEvery && kube.Seconds(*deadline) < interval:
		warn(problem.NeverFires, deadlinePath, "%s never runs because its deadline (`startingDeadlineSeconds: %d`) is shorter than its `@every` interval of %s. "+
			"The controller looks back only as far as the deadline, so a full interval never passes. Use a five-field cron expression or a longer deadline.",
			words.Code(w.Name), *deadline, words.Duration(interval))
	case *deadline <= tightDeadline:
		cluster.Offer(warn(problem.DeadlineTight, deadlinePath,
			"%s skips a run whenever the controller is more than %s late (`startingDeadlineSeconds: %d`). "+
				"That can happen after a controller restart or a leader election, and no event reports it.",
			words.Code(w.Name), words.Duration(kube.Seconds(*deadline)), *deadline), raiseDeadline())
	}
	if version.Anchor.After(c.cluster.Start.Add(time.Minute)) {
		c.cluster.Note(nil, problem.Warning, problem.StartBeforeDump, "",
			"%s doesn't run before %s, which is when it was created or last ran. The simulation starts earlier than that. "+
				"Set `spec.start` in a Scenario to the time when the dump was taken.",
			words.Code(w.Name), version.Anchor.UTC().Format(time.RFC3339))
	}
	if spec.Suspend {
		c.cluster.Note(w.Item, problem.Note, problem.Suspended, "spec.suspend",
			"%s is suspended. Its scheduled times are listed, but no Job starts until it is resumed.", words.Code(w.Name))
	}
	if w.Cron.IsObserved(&spec.JobTemplate.Spec.Template) {
		c.cluster.Note(w.Item, problem.Note, problem.RuntimeDump, "spec.jobTemplate", "Each %s Job is assumed to run for %s, based on %s in the input.",
			words.Code(w.Name), words.Duration(w.Cron.Took),
			words.Pick(w.Cron.Observed, "the one finished Job", "the median of the "+words.Number(w.Cron.Observed)+" finished Jobs"))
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
		runs, consequence := "indefinitely", "As a result, the Jobs overlap."
		if length != cluster.Never {
			runs = "for " + words.Duration(length)
		}
		switch spec.ConcurrencyPolicy {
		case "Forbid":
			consequence = "With `concurrencyPolicy: Forbid`, runs start late or are skipped."
		case "Replace":
			consequence = "With `concurrencyPolicy: Replace`, Jobs are deleted before they finish."
		}
		c.cluster.Note(w.Item, problem.Warning, problem.LongerThanInterval, s.Path,
			"Each %s Job runs %s, but the scheduled times are as little as %s apart. %s", words.Code(w.Name), runs, words.Duration(gap), consequence)
	}
}

// noteAssumedLengths reports the assumed duration of each schedule's runs.
// Overlaps between schedules depend on those durations, even if no Job starts during the simulation.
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
			in.Assume(s.Item, "metadata.name", "Each run of %s is assumed to take %s. To override this, add an annotation such as `%s: 20m`.",
				words.Code(s.Name), words.Duration(s.RunPolicy.Length), kube.AnnotationRuntime)
		}
	}
}
