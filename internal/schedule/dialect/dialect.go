// Package dialect reads the schedules of other programs than Kubernetes' own CronJob controller. Each has a file, and a line in Kinds.
package dialect

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Kinds are those that fire, and make no pods here.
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

// Reading gathers an object's schedules, and what is wrong with them.
type Reading struct {
	ControllerZone *time.Location // which cron follows if it names none
	Start          time.Time
	Timetables     []Timetable
	Problems       problem.List
}

// Timetable is one schedule of an object, and where it is written.
type Timetable struct {
	schedule.Schedule
	RunPolicy
	Path             string
	Index            int    // in the object's list of them
	Name             string // if it does not go by the object's
	InControllerZone bool
}

// RunPolicy is how the runs of a schedule that has no length of its own follow one another.
type RunPolicy struct {
	Length      time.Duration
	Assumed     bool   // the length
	Concurrency string // as a CronJob's concurrencyPolicy
	Deadline    *int64 // for a slot that is held up, in seconds
	Suspended   bool
	Missed      time.Time // a slot that is made up for at the start, or zero
}

// Read gives an object's schedules. Any object may be asked.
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

// Number follows the name of an object's second and later schedules.
func Number(i int) string {
	if i == 0 {
		return ""
	}
	return "#" + strconv.Itoa(i+1)
}

// Validate finds what is wrong whatever the start.
func Validate(object kube.Object) problem.List {
	return Read(object, time.UTC, time.Unix(0, 0).UTC()).Problems
}

// cron reports a refusal at the path, and then gives nil.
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

// zone gives UTC for one that it has to refuse.
func (r *Reading) zone(severity problem.Severity, path, name, consequence string) *time.Location {
	zone, err := schedule.LoadZone(name)
	if err != nil {
		likely := schedule.SuggestZone(name)
		r.Problems.Add(severity, problem.Invalid, path, "%s: %v%s.", path, err, consequence).Fix = problem.Use(likely)
	}
	return cmp.Or(zone, time.UTC)
}

// length reads one of Go's, which has no unit for days. It is 0 if it is refused.
func (r *Reading) length(path, text string) time.Duration {
	length, err := time.ParseDuration(text)
	switch {
	case text == "":
		r.Problems.Required(path, "a window needs a length, such as 8h")
	case err != nil || length < time.Second || length > 366*24*time.Hour:
		refusal := r.Problems.Invalid(path, text, "give a length of up to a year in h, m and s, such as 1h30m. There is no unit for days")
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

// runPolicy takes a run's length from the object's annotation.
func (r *Reading) runPolicy(h *kube.Header, suspended bool, path string) RunPolicy {
	length, stated := h.Metadata.Annotations.Duration(kube.AnnotationRuntime)
	if text, given := h.Metadata.Annotations[kube.AnnotationRuntime]; given && !stated {
		r.Problems.Invalid("metadata.annotations["+kube.AnnotationRuntime+"]", text, "give a length such as 20m")
	}
	if !stated {
		length = kube.AssumedRuntime
	}
	if suspended {
		r.note(problem.Suspended, path, "%s is suspended: its slots are listed, but nothing starts until it is resumed.", h.Metadata.Name)
	}
	return RunPolicy{Length: min(length, kube.Longest), Assumed: !stated, Suspended: suspended}
}

// missed gives a slot after that moment and up to the start, or zero. It is the first, unless a deadline leaves only later ones.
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

// anchored is cron whose @every counts from a moment of its own, and which may have more to warn of.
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
