// Package dialect reads the schedules of programs other than the CronJob controller. Each program has its own file and an entry in Kinds.
package dialect

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Kinds lists the custom resources that have schedules. They create no pods in the simulation.
var Kinds = []kube.Kind{
	kind("CronWorkflow", "argoproj.io/v1alpha1", func() kube.Object { return &CronWorkflow{} }, sampleCronWorkflow),
	kind("Schedule", "velero.io/v1", func() kube.Object { return &VeleroSchedule{} }, sampleVelero),
	kind("ScheduledBackup", "postgresql.cnpg.io/v1", func() kube.Object { return &ScheduledBackup{} }, sampleScheduledBackup),
	kind("ScaledObject", "keda.sh/v1alpha1", func() kube.Object { return &ScaledObject{} }, sampleScaledObject),
	kind("AppProject", "argoproj.io/v1alpha1", func() kube.Object { return &AppProject{} }, sampleAppProject),
	kind("NodePool", "karpenter.sh/v1", func() kube.Object { return &NodePool{} }, sampleNodePool),
	kind("NodePool", "karpenter.sh/v1beta1", func() kube.Object { return &NodePool{} }, kube.Sample{}),
}

func kind(name, apiVersion string, create func() kube.Object, sample kube.Sample) kube.Kind {
	return kube.Kind{Name: name, APIVersion: apiVersion, Namespaced: name != "NodePool", Rare: true, New: create, Sample: sample, Validate: Validate}
}

// Scheduled is an object that has schedules.
type Scheduled interface {
	kube.Object
	Read(*Reading)
}

// Reading collects an object's schedules and their problems.
type Reading struct {
	ControllerZone *time.Location // A cron expression uses this time zone if it doesn't set one.
	Start          time.Time
	Timetables     []Timetable
	Problems       problem.List
}

// Timetable is one of an object's schedules, with the path of the field that defines it.
type Timetable struct {
	schedule.Schedule
	RunPolicy
	Path             string
	Index            int    // This is the position in the object's list of schedules.
	Name             string // This is set if the schedule isn't named after its object.
	InControllerZone bool
}

// RunPolicy says how long runs take and how they may overlap, for a schedule that doesn't define a length itself.
type RunPolicy struct {
	Length      time.Duration
	Assumed     bool   // Length is an assumption.
	Concurrency string // This has the same values as a CronJob's concurrencyPolicy.
	Deadline    *int64 // This is how many seconds late a delayed run can still start.
	Suspended   bool
	Missed      time.Time // This is a missed run that starts when the simulation does, or zero.
}

// Read returns an object's schedules. It accepts objects of any kind.
func Read(object kube.Object, zone *time.Location, start time.Time) *Reading {
	r := &Reading{ControllerZone: zone, Start: start}
	switch o := object.(type) {
	case Scheduled:
		o.Read(r)
	case *kube.DaemonSet:
		readKured(o, r)
	}
	return r
}

// Number returns the suffix, such as "#2", that distinguishes an object's second and later schedules.
func Number(i int) string {
	if i == 0 {
		return ""
	}
	return "#" + strconv.Itoa(i+1)
}

// Validate returns the problems that don't depend on the simulation's start time.
func Validate(object kube.Object) problem.List {
	return Read(object, time.UTC, time.Unix(0, 0).UTC()).Problems
}

// cron parses an expression. If the expression is invalid, it reports an error at the path and returns nil.
func (r *Reading) cron(path, expression string, parse func(string, *time.Location) (*schedule.Cron, *schedule.Error), zone *time.Location) *schedule.Cron {
	if expression == "" {
		r.Problems.Required(path, "")
		return nil
	}
	cron, refusal := parse(expression, zone)
	if refusal != nil {
		r.Problems.Invalid(path, expression, refusal.WithHint()).Fix = problem.Use(refusal.Replacement)
	}
	return cron
}

// zone loads a time zone. If the name is unknown, it reports a problem and returns UTC. The consequence is "" or a sentence with a leading space.
func (r *Reading) zone(severity problem.Severity, path, name, consequence string) *time.Location {
	zone, err := schedule.LoadZone(name)
	if err != nil {
		likely := schedule.SuggestZone(name)
		r.Problems.Add(severity, problem.Invalid, path, "%s: %v.%s", path, err, consequence).Fix = problem.Use(likely)
	}
	return cmp.Or(zone, time.UTC)
}

// length parses a window's length as a Go duration, which has no unit for days. It returns 0 if the length is invalid.
func (r *Reading) length(path, text string) time.Duration {
	length, err := time.ParseDuration(text)
	switch {
	case text == "":
		r.Problems.Required(path, "a window must have a duration, such as `8h`")
	case err != nil || length < time.Second || length > 366*24*time.Hour:
		refusal := r.Problems.Invalid(path, text, "must be between 1s and one year, in units of `h`, `m` and `s`, such as `1h30m`. There is no unit for days.")
		if loose, err := kube.ParseDuration(text); err == nil && strings.Contains(text, "d") {
			refusal.Fix = problem.Use(strings.TrimSuffix(strings.TrimSuffix(loose.String(), "0s"), "0m"))
		}
	default:
		return length
	}
	return 0
}

func (r *Reading) warn(code problem.Code, path, format string, args ...any) *problem.Problem {
	return r.Problems.Add(problem.Warning, code, path, format, args...)
}

func (r *Reading) note(code problem.Code, path, format string, args ...any) {
	r.Problems.Add(problem.Note, code, path, format, args...)
}

// runPolicy reads the length of a run from the object's kubewhen/runtime annotation, and adds a note if the object is suspended.
func (r *Reading) runPolicy(h *kube.Header, suspended bool, path string) RunPolicy {
	length, stated := h.Metadata.Annotations.Duration(kube.AnnotationRuntime)
	if text, given := h.Metadata.Annotations[kube.AnnotationRuntime]; given && !stated {
		r.Problems.Invalid("metadata.annotations["+kube.AnnotationRuntime+"]", text, "must be a duration, such as `20m`")
	}
	if !stated {
		length = kube.AssumedRuntime
	}
	if suspended {
		r.note(problem.Suspended, path, "%s is suspended. Its scheduled times are listed, but nothing runs until it is resumed.", words.Code(h.Metadata.Name))
	}
	return RunPolicy{Length: min(length, kube.Longest), Assumed: !stated, Suspended: suspended}
}

// missed returns the first scheduled time after since, if that is no later than the simulation's start time. Otherwise it returns zero.
func (r *Reading) missed(slots schedule.Series, since time.Time) time.Time {
	if slot, ok := slots.Next(since); ok && !since.IsZero() && !slot.After(r.Start) {
		return slot
	}
	return time.Time{}
}

func latest(times ...kube.Time) (last time.Time) {
	for _, t := range times {
		if t.After(last) {
			last = t.Time
		}
	}
	return last
}

// anchored is a cron schedule whose @every interval counts from since, if that is set. The review function can amend its findings.
type anchored struct {
	*schedule.Cron
	since  time.Time
	review func([]schedule.Finding) []schedule.Finding
}

func (a *anchored) From(created time.Time) schedule.Series {
	if !a.since.IsZero() {
		created = a.since
	}
	return a.Cron.From(created)
}

func (a *anchored) Findings(from time.Time) []schedule.Finding {
	if a.review == nil {
		return a.Cron.Findings(from)
	}
	return a.review(a.Cron.Findings(from))
}
