// Package say turns the typed reasons of a run into words. The report, the page and the CLI all use it.
//
// A function whose name begins with Why returns a clause, which its caller puts into a sentence.
package say

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// few is how many names a sentence gives before it counts the rest.
const few = 3

// unworded ends a switch that names every value of its type. The linter holds each switch to that.
func unworded(value any) string { panic(fmt.Sprintf("the reason %v has no words", value)) }

// Diagnostics lists those of the input and of the run: errors, then warnings, then notes.
func Diagnostics(run *result.Run) []manifest.Diagnostic {
	all := append(make([]manifest.Diagnostic, 0, len(run.Input().Diagnostics)+run.Diagnostics().Len()), run.Input().Diagnostics...)
	for d := range run.Diagnostics().Values() {
		all = append(all, Diagnostic(d))
	}
	slices.SortStableFunc(all, func(a, b manifest.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	return all
}

// Diagnostic gives one of the run's diagnostics its whole message.
func Diagnostic(d history.Diagnostic) manifest.Diagnostic {
	if d.Cause != nil {
		d.Message = Reason(d.Cause)
	}
	if d.Last {
		d.Message += " More like this are not listed."
	}
	if d.Quoted != "" {
		d.Message += " The cluster said: " + d.Quoted
	}
	return d.Diagnostic
}

// Event is the whole message of an event.
func Event(e history.Event) string {
	if e.Cause == nil {
		return e.Message
	}
	return e.Message + " " + Reason(e.Cause)
}

// Reason words the cause of a diagnostic or an event.
func Reason(cause reason.Reason) string {
	switch cause := cause.(type) {
	case *reason.Hold:
		return Hold(cause)
	case *reason.Obstacle:
		return Obstacle(cause)
	case reason.FailedDrain:
		return words.Sentence(cause.Node + " is cordoned but not drained: " + Obstacle(cause.Obstacle))
	case reason.ForcedDrain:
		return "The drain of " + cause.Node + " is forced after " + words.Duration(cause.Timeout) + ". " + Obstacle(cause.Obstacle)
	case reason.EndlessDrain:
		return "The drain of " + cause.Node + " has not finished when the run ends. " + Obstacle(cause.Obstacle)
	case reason.StuckRollout:
		return stuckRollout(cause)
	case reason.RefusedCreate:
		return refusedCreate(cause)
	case reason.ProbedStartup:
		return probedStartup(cause)
	case reason.Disagreement:
		return cause.Pod.Name + " is Pending in the dump, but here it fits on " + cause.Node + ". " + Gap(cause.Gap)
	case reason.DoubtfulNode:
		return "Where " + cause.Workload + " lands may differ. Not modeled: " + Caveat(cause.Caveat) + "."
	}
	return unworded(cause)
}
