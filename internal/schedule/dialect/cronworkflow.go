package dialect

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// CronWorkflow is an Argo Workflows CronWorkflow.
type CronWorkflow struct {
	kube.Header
	Spec struct {
		Schedules               []string `help:"Each schedule is five cron fields or a macro. If several match the same time, the workflow runs once."`
		Schedule                string   `help:"This field was removed in Argo Workflows 4.0. Use <schedules> instead."`
		Timezone                string   `help:"The time zone of the schedules. The field name has a lowercase <z>. Defaults to the controller's time zone." from:"zone"`
		ConcurrencyPolicy       string   `help:"If the previous run is still active, <Forbid> skips the new run, and <Replace> stops the previous one." enum:"Allow Forbid Replace"`
		StartingDeadlineSeconds *int64   `help:"How many seconds late a missed run can still start. Unlike in a CronJob, missed runs never start if this is unset."`
		Suspend                 bool
		When                    Expression `help:"An expression that can prevent a run. It is not simulated."`
		StopStrategy            *struct{ Expression Expression }

		_ struct{} `unread:"workflowSpec workflowMetadata successfulJobsHistoryLimit failedJobsHistoryLimit"`
	}
	Status struct {
		LastScheduledTime kube.Time

		_ struct{} `unread:"*"`
	}
}

// Expression records only that an expression is set. Its text is discarded because it could contain anything.
type Expression string

// Decode implements schema's decoder.
func (e *Expression) Decode(n *tree.Node) error {
	if n.Text != "" {
		*e = kube.Hidden
	}
	return nil
}

var sampleCronWorkflow = kube.Sample{Name: "nightly", Body: "spec:\n  schedules: [\"30 2 * * *\"]\n  timezone: Europe/London\n",
	Help: "An Argo workflow that runs on a schedule."}

// Read implements Scheduled.
func (w *CronWorkflow) Read(r *Reading) {
	spec, zone := &w.Spec, r.ControllerZone
	if spec.Timezone != "" {
		zone = r.zone(problem.Error, "spec.timezone", spec.Timezone, "")
	}
	expressions, pathOf := spec.Schedules, func(i int) string { return tree.Index("spec.schedules", i) }
	switch {
	case spec.Schedule != "" && len(expressions) > 0:
		r.Problems.Forbidden("spec.schedule", "cron workflow cant be configured with both Spec.Schedule and Spec.Schedules")
	case spec.Schedule != "":
		expressions, pathOf = []string{spec.Schedule}, func(int) string { return "spec.schedule" }
		r.warn(problem.OldCronForm, "spec.schedule", "The `schedule` field was removed in Argo Workflows 4.0. Use the `schedules` list instead.")
	case len(expressions) == 0:
		r.Problems.Required("spec.schedules", "must have at least one schedule")
	}
	several := &severalCrons{}
	for i, expression := range expressions {
		if strings.Contains(expression, "TZ=") {
			r.warn(problem.TZPrefix, pathOf(i), "Argo's full CRD rejects `CRON_TZ=` in a schedule. Set `timezone` instead.")
		}
		several.all, several.paths = append(several.all, r.cron(pathOf(i), expression, schedule.ParseCron, zone)), append(several.paths, pathOf(i))
	}
	if spec.ConcurrencyPolicy != "" {
		r.Problems.OneOf("spec.concurrencyPolicy", spec.ConcurrencyPolicy, "Allow", "Forbid", "Replace")
	}
	r.Problems.NotNegative("spec.startingDeadlineSeconds", spec.StartingDeadlineSeconds)
	if spec.When != "" || spec.StopStrategy != nil {
		r.warn(problem.NotModeled, "spec", "Every scheduled run of %s is shown, because `when` and `stopStrategy` aren't simulated. They can prevent runs on a real cluster.",
			words.Code(w.Metadata.Name))
	}
	policy := r.runPolicy(&w.Header, spec.Suspend, "spec.suspend")
	if r.Problems.FirstError() != nil {
		return
	}
	several.Cron = several.all[0]
	policy.Concurrency, policy.Deadline = spec.ConcurrencyPolicy, cmp.Or(spec.StartingDeadlineSeconds, new(int64))
	if last := w.Status.LastScheduledTime; !last.IsZero() {
		policy.Missed = r.missed(several.From(last.Time), latest(last, kube.Time{Time: r.Start.Add(-kube.Seconds(*policy.Deadline))}))
	}
	r.Timetables = append(r.Timetables, Timetable{Schedule: several, RunPolicy: policy, Path: pathOf(0), InControllerZone: spec.Timezone == ""})
}

// severalCrons runs whenever any of its schedules does. The methods that it doesn't override come from the first schedule.
type severalCrons struct {
	*schedule.Cron
	all   []*schedule.Cron
	paths []string
}

func (s *severalCrons) From(created time.Time) schedule.Series {
	series := make([]schedule.Series, len(s.all))
	for i, cron := range s.all {
		series[i] = cron.From(created)
	}
	return schedule.Merged(series...)
}

func (s *severalCrons) Describe() string {
	text := s.Cron.Describe()
	for _, cron := range s.all[1:] {
		text += ", and also " + cron.Phrase().Clause()
	}
	return text
}

func (s *severalCrons) Fields() (fields []schedule.Field) {
	for _, cron := range s.all {
		fields = append(fields, cron.Fields()...)
	}
	return fields
}

func (s *severalCrons) Findings(from time.Time) (findings []schedule.Finding) {
	for i, cron := range s.all {
		for _, f := range cron.Findings(from) {
			f.Field = s.paths[i]
			findings = append(findings, f)
		}
	}
	return findings
}

func (s *severalCrons) AffectedRuns(from, to time.Time) (affected []schedule.AffectedRun) {
	for _, cron := range s.all {
		affected = append(affected, cron.AffectedRuns(from, to)...)
	}
	slices.SortStableFunc(affected, func(a, b schedule.AffectedRun) int { return a.At.Compare(b.At) })
	return affected
}
