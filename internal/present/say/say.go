// Package say turns the typed reasons of a simulation into English. The report, the page and the CLI all use it.
//
// A function returns whole sentences unless its comment says otherwise. Names in them are marked as code, as words.Code does.
// The sentences call their subject "the pod" or "this run", so the caller names the subject first.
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

// unworded follows a switch that covers every value of its type, which the linter checks.
func unworded(value any) string { panic(fmt.Sprintf("the reason %v has no words", value)) }

// Diagnostics lists the diagnostics of the input and of the simulation. Errors come first, then warnings, then notes.
func Diagnostics(run *result.Run) []manifest.Diagnostic {
	all := append(make([]manifest.Diagnostic, 0, len(run.Input().Diagnostics)+run.Diagnostics().Len()), run.Input().Diagnostics...)
	for d := range run.Diagnostics().Values() {
		all = append(all, Diagnostic(d))
	}
	slices.SortStableFunc(all, func(a, b manifest.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	return all
}

// Diagnostic completes the message of one of the simulation's diagnostics.
func Diagnostic(d history.Diagnostic) manifest.Diagnostic {
	if d.Cause != nil {
		d.Message = Reason(d.Cause)
	}
	if d.Last {
		d.Message += " Similar messages are not listed."
	}
	if d.Quoted != "" {
		d.Message += " The real cluster reported: " + d.Quoted
	}
	return d.Diagnostic
}

// Event is the whole message of an event.
func Event(e history.Event) string {
	if e.Cause == nil {
		return e.Message
	}
	if hold, isHold := e.Cause.(*reason.Hold); isHold {
		return e.Message + " " + evictionError(hold)
	}
	if obstacle, isObstacle := e.Cause.(*reason.Obstacle); isObstacle && kubectlError(obstacle) != "" {
		return words.Join(". ", e.Message+" "+kubectlError(obstacle), whatStops(obstacle))
	}
	return words.Sentences(e.Message, Reason(e.Cause))
}

// Reason explains the cause of a diagnostic or an event.
func Reason(cause reason.Reason) string {
	switch cause := cause.(type) {
	case *reason.Hold:
		return Hold(cause)
	case *reason.Obstacle:
		return Obstacle(cause)
	case reason.FailedDrain:
		if cause.Obstacle != nil && cause.Obstacle.Reclaimed {
			return fmt.Sprintf("Draining %s fails. %s", words.Code(cause.Node), Obstacle(cause.Obstacle))
		}
		return fmt.Sprintf("Draining %s fails, and the node stays cordoned. %s", words.Code(cause.Node), Obstacle(cause.Obstacle))
	case reason.Repair:
		return Repair(&cause)
	case reason.PlatformDefaults:
		return platformDefaults(cause)
	case reason.SpotDefaults:
		return spotDefaults(cause)
	case reason.ReturningPod:
		return returningPod(cause.Workload)
	case reason.ForcedDrain:
		return fmt.Sprintf("Draining %s times out after %s, and the remaining pods are deleted, bypassing any PDBs. %s",
			words.Code(cause.Node), words.Duration(cause.Timeout), Obstacle(cause.Obstacle))
	case reason.EndlessDrain:
		return endlessDrain(cause)
	case reason.StuckRollout:
		return stuckRollout(cause)
	case reason.RefusedCreate:
		return refusedCreate(cause)
	case reason.ProbedStartup:
		return probedStartup(cause)
	case reason.Disagreement:
		return fmt.Sprintf("%s is Pending in the dump, but the simulation schedules it on %s. %s",
			words.Capital(cause.Pod.A()), words.Code(cause.Node), Gap(cause.Gap))
	case reason.NowFits:
		return nowFits(cause.Pod, cause.Node)
	case reason.DoubtfulNode:
		return fmt.Sprintf("A real cluster may schedule %s on different nodes. %s", words.Code(cause.Workload), Caveat(cause.Caveat))
	}
	return unworded(cause)
}

// Qualified puts the namespace before a name, unless it is the default namespace.
func Qualified(namespace, name string) string {
	if namespace == "" || namespace == "default" {
		return name
	}
	return namespace + "/" + name
}
