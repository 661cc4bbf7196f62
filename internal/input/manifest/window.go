package manifest

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// WindowKind names maintenance windows in the report.
const WindowKind = "MaintenanceWindow"

// Window is an AWS maintenance window, or an AWS schedule expression on a line of its own.
type Window struct {
	kube.Header
	*schedule.Window
	Spec schedule.WindowSpec
}

// Read implements dialect.Scheduled.
func (w *Window) Read(r *dialect.Reading) {
	table := dialect.Timetable{Schedule: w.Window, Path: "Schedule"}
	if w.Spec.Bare {
		table.Name = w.Spec.Schedule
	}
	r.Timetables = append(r.Timetables, table)
}

// Text writes the window as YAML or as flags, with only the fields that are read.
func (w *Window) Text() string {
	if w.Spec.Bare {
		return w.Spec.Schedule + "\n"
	}
	fields := tree.MapOf()
	for _, field := range schema.Encode(&w.Spec).Children {
		switch field.Key {
		case "live":
			fields = fields.With("WindowId", tree.Str("mw-0"))
		case "disabled":
			fields = fields.With("Enabled", tree.Boolean(false))
		default:
			fields = fields.With(strings.ToUpper(field.Key[:1])+field.Key[1:], field)
		}
	}
	if w.Spec.Partial {
		return command.WindowFlags(fields)
	}
	return fields.YAML()
}

// NewWindow validates a window, and adds any errors to the entry's problems.
func NewWindow(e *Entry, spec schedule.WindowSpec) *Window {
	window, errors := schedule.ParseWindow(spec)
	for _, err := range errors {
		e.Problems.Add(problem.Error, problem.Invalid, err.Field, "%s", err.WithHint()).Fix = problem.Use(err.Replacement)
	}
	return &Window{kube.Header{Kind: e.Kind, Metadata: kube.Meta{Name: spec.Name}}, window, spec}
}
