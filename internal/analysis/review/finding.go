package review

import (
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// These are the codes of the findings that don't come from the table. A finding about a schedule uses the code of its warning.
// Baselines store the codes, so they must not change.
const (
	NoRequests  assess.Code = "no-requests"
	InertRule   assess.Code = "inert-rule"
	Webhook     assess.Code = "webhook"
	SingleZone  assess.Code = "single-zone"
	NotReviewed assess.Code = "not-reviewed"
	PileUp      assess.Code = "pile-up"
)

// Finding is the worst occurrence of one kind of result for one object. Its Trial has no Verb if it needs no simulation.
type Finding struct {
	assess.Row
	Path     string // This is the field that the finding points to.
	Assumes  string // This states the assumption that matters most, or is "".
	Accepted string // This is the Scenario's reason for accepting the finding, or "".
}

// ID identifies the finding in a baseline. It doesn't depend on any wording, or on the rest of the input.
func (f *Finding) ID() string { return string(f.Code) + ":" + f.Object }

// Message is the title, the explanation and the assumption that matters most.
func (f *Finding) Message() string { return words.Sentences(f.Title, f.Why, f.Assumes) }

// Brief is the title alone, unless the result comes mostly from the grace period that a pod is assumed to use.
func (f *Finding) Brief() string {
	if len(f.RestsOn) > 0 && f.RestsOn[0] == problem.GraceAssumed {
		return words.Sentences(f.Title, f.Assumes)
	}
	return f.Title
}

// Item locates a finding's object in the input. If the object is known only from its pods, Item returns one of those pods.
func Item(run *result.Run, object string) *manifest.Item {
	if w := run.FindRoot(object); w.Exists() && run.Input().Find(object) == nil {
		return w.Item()
	}
	if s := run.FindSchedule(object); s.Exists() && s.Workload() == result.None {
		return s.Item()
	}
	return run.Input().Find(object)
}
