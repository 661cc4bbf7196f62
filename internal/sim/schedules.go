package sim

import (
	"cmp"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/tree"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Schedule is anything that fires: a CronJob, a maintenance window or a bare expression.
type Schedule struct {
	schedule.Schedule
	ID, Name, Expression string
	Item                 *manifest.Item
	Path                 string // of the expression
	Zone                 *time.Location
	Description          string
	Fields               []schedule.Field
	Window               *manifest.Window // nil for Kubernetes cron
	Cron                 *schedule.Cron   // nil for AWS
	Workload             int              // None unless it is a CronJob
}

// every counts @every from a fixed moment, as the controller does, where the library counts from whenever it is asked.
type every struct {
	anchor   time.Time
	interval time.Duration
}

func (e every) Next(after time.Time) (time.Time, bool) {
	return e.anchor.Add((max(0, after.Sub(e.anchor))/e.interval + 1) * e.interval), true
}

// slotsAfter is a cron's slots later than the anchor.
func slotsAfter(cron *schedule.Cron, anchor time.Time) schedule.Schedule {
	if interval, ok := cron.Every(); ok {
		return every{anchor, interval}
	}
	return cron
}

func (r *Run) addSchedules(items []*manifest.Item) {
	cronJobs := map[*manifest.Item]*Workload{}
	for _, w := range r.Roots() {
		if w.Cron != nil {
			cronJobs[w.Item] = w
		}
	}
	for _, item := range items {
		switch object := item.Object.(type) {
		case *kube.CronJob:
			r.addCronSchedule(cronJobs[item])
		case *manifest.Expression:
			cron, _ := schedule.ParseCron(object.Text, r.controllerZone)
			r.addCron(&Schedule{ID: item.ID, Name: object.Text, Expression: object.Text, Item: item, Workload: None}, cron, r.Start, false)
		case *manifest.Window:
			r.addWindow(item, object)
		}
	}
}

func (r *Run) addWindow(item *manifest.Item, window *manifest.Window) {
	s := &Schedule{
		Schedule: window.From(r.Start), ID: item.ID, Name: strings.TrimPrefix(item.ID, manifest.WindowKind+"/"), Expression: window.Spec.Schedule,
		Item: item, Path: "Schedule", Zone: window.Zone(), Description: window.Describe(), Fields: window.Fields(), Window: window, Workload: None,
	}
	if window.Spec.Bare {
		s.Name = s.Expression
	}
	r.Schedules = append(r.Schedules, s)
	r.noteFindings(s, window.Findings(r.Start))
}

func (s *Schedule) follow(cron *schedule.Cron, anchor time.Time) {
	if s.Cron != cron {
		s.Schedule, s.Cron, s.Zone, s.Description, s.Fields = slotsAfter(cron, anchor), cron, cron.Zone(), cron.Describe(), cron.Fields()
	}
}

// CronAt is the schedule that a CronJob has at a moment, which an edit in mid-run may have changed. It is nil for AWS.
func (r *Run) CronAt(s *Schedule, at Time) *schedule.Cron {
	if s.Workload == None {
		return s.Cron
	}
	return r.Workloads[s.Workload].Cron.versionAt(at).schedule
}

func (r *Run) addCron(s *Schedule, cron *schedule.Cron, anchor time.Time, zoneGiven bool) {
	s.follow(cron, anchor)
	r.Schedules = append(r.Schedules, s)
	if !zoneGiven && r.Spec.ControllerTimeZone == "" && !strings.Contains(s.Expression, "TZ=") {
		r.assume(nil, "", "A schedule with no timeZone follows the controller's own zone, assumed to be UTC. A Scenario's controllerTimeZone says otherwise.")
	}
	r.noteFindings(s, cron.Findings(r.Clock(r.Now)))
}

func (r *Run) noteFindings(s *Schedule, findings []schedule.Finding) {
	for _, f := range findings {
		p := problem.Problem{Severity: problem.Note, Code: f.Code, Path: cmp.Or(f.Field, s.Path), Message: f.Message, Fix: problem.Use(f.Replacement)}
		if f.Warning {
			p.Severity = problem.Warning
		}
		r.Diagnostics = append(r.Diagnostics, s.Item.Diagnose(p))
	}
}

func (r *Run) addCronSchedule(w *Workload) {
	version := w.Cron.current()
	spec := &version.object.Spec
	s := &Schedule{ID: w.Key(), Name: w.Name, Expression: spec.Schedule, Item: w.Item, Path: "spec.schedule", Workload: w.ID}
	r.addCron(s, version.schedule, version.anchor, spec.TimeZone != nil)
	warn := func(code, path, format string, args ...any) *problem.Problem {
		return r.note(w.Item, problem.Warning, code, path, format, args...)
	}
	const deadlinePath = "spec.startingDeadlineSeconds"
	interval, isEvery := version.schedule.Every()
	switch deadline := spec.StartingDeadlineSeconds; {
	case deadline == nil:
	case *deadline == 0:
		offer(warn("deadline-zero", deadlinePath, "With startingDeadlineSeconds: 0, %s never fires: every slot is already too old when the controller wakes.", w.Name),
			&problem.Fix{Title: "Allow 60 seconds", Value: tree.Int(60)})
	case isEvery && kube.Seconds(*deadline) < interval:
		warn("never-fires", deadlinePath, "%s never fires: @every counts from the deadline's horizon, and %d s is shorter than its interval. Use five fields, or a longer deadline.", w.Name, *deadline)
	}
	if version.anchor.After(r.Start.Add(time.Minute)) {
		r.note(nil, problem.Warning, "start-before-dump", "", "%s was created or last ran at %s, after the start, so it does not fire until then. Set spec.start in a Scenario to when the dump was taken.",
			w.Name, version.anchor.UTC().Format(time.RFC3339))
	}
	if spec.Suspend {
		r.note(w.Item, problem.Note, "suspended", "spec.suspend", "%s is suspended: its slots are listed, but no Job starts until it is resumed.", w.Name)
	}
	r.noteLongJob(w, s)
}

func (r *Run) noteLongJob(w *Workload, s *Schedule) {
	spec := &w.Cron.current().object.Spec
	length, assumed := r.JobLength(s)
	if assumed {
		return
	}
	if gap := s.Cron.ShortestGap(r.Clock(r.Now)); gap > 0 && length > gap {
		runs, consequence := "for ever", "its Jobs overlap"
		if length != Never {
			runs = "for " + words.Duration(length)
		}
		switch spec.ConcurrencyPolicy {
		case "Forbid":
			consequence = "under Forbid slots start late or are skipped"
		case "Replace":
			consequence = "under Replace Jobs are deleted before they finish"
		}
		r.note(w.Item, problem.Warning, "longer-than-interval", s.Path, "A Job of %s runs %s, longer than the %s between slots, so %s.", w.Name, runs, words.Duration(gap), consequence)
	}
}

// JobLength is how long one of a CronJob's Jobs takes if nothing gets in its way.
func (r *Run) JobLength(s *Schedule) (length time.Duration, assumed bool) {
	spec := &r.Workloads[s.Workload].Cron.versions[0].object.Spec.JobTemplate.Spec
	length, assumed = Runtime(&spec.Template)
	parallelism := max(1, kube.Or(spec.Parallelism, 1))
	if waves := time.Duration((kube.Or(spec.Completions, 1) + parallelism - 1) / parallelism); waves > 0 && length > kube.Longest/waves {
		length = Never
	} else {
		length *= waves
	}
	if spec.ActiveDeadlineSeconds != nil {
		length = min(length, kube.Seconds(*spec.ActiveDeadlineSeconds))
	}
	return length, assumed
}
