package review

import (
	"cmp"
	"strings"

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

var meanings = map[assess.Code]string{
	assess.Pending: "A pod can't be scheduled.", assess.Refused: "A pod is rejected.", assess.NotReady: "A pod never becomes Ready.",
	assess.DrainBlocked: "A node drain never finishes.", assess.RolloutStuck: "A rollout never finishes.",
	assess.MajorityLost: "A StatefulSet loses its majority.", assess.StaysDegraded: "Some replicas don't recover.",
	assess.MaxDoesNotFit: "An HPA's maximum doesn't fit.", assess.IsUnknown: "A result depends on something that is not modeled.",
	NoRequests: "Pods request no CPU and no memory.", InertRule: "A rule has no effect.", Webhook: "A fail-closed webhook loses its backend.",
	SingleZone: "All the nodes are in one zone.", NotReviewed: "Some workloads were not reviewed.", PileUp: "CronJobs wait because their runs overlap.",
}

// Meaning describes a finding's code in one sentence.
func Meaning(code string) string {
	if test, isDown := strings.CutPrefix(code, "down-on-"); isDown {
		return "A workload has no Ready pod after a " + strings.ReplaceAll(test, "-", " ") + "."
	}
	return cmp.Or(meanings[assess.Code(code)], "A schedule probably has a mistake.")
}

// Finding is the worst occurrence of one kind of result for one object. Its Trial has no Verb if it needs no simulation.
type Finding struct {
	assess.Row
	Path     string // This is the field that the finding points to.
	Objects  int    // This is set if the finding stands for all the objects of a kind.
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
	return cmp.Or(run.Input().Find(object), run.Input().FirstIgnored[object])
}
