package say

import (
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Hold is a budget's refusal, mostly in the words of the API server.
func Hold(h *reason.Hold) string {
	switch h.Kind {
	case reason.SeveralBudgets:
		return "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support. Both " + h.BudgetName + " and " +
			h.OtherBudget + " select it."
	case reason.SyncFailed:
		return fmt.Sprintf("The disruption budget %s does not allow evicting pods currently because it failed sync: %s. Its selector also matches %s, of the %s %s.",
			h.BudgetName, h.Failure.Message, h.Failure.Pod.Name, h.Failure.OwnerKind, h.Failure.OwnerName)
	case reason.NoExpectedPods:
		return "The disruption budget " + h.BudgetName + " allows no disruption, since it cannot tell how many pods to expect."
	case reason.TooFewHealthy:
		return fmt.Sprintf("The disruption budget %s needs %s and has %d currently.", h.BudgetName, words.Count(h.Desired, "healthy pod"), h.Healthy)
	}
	return unworded(h.Kind)
}

// Obstacle is what stops a drain, or "" for nil. Where it quotes kubectl, it has kubectl's punctuation.
func Obstacle(o *reason.Obstacle) string {
	switch {
	case o == nil:
		return ""
	case o.Reclaimed:
		return "the node is reclaimed first. " + whatStops(o)
	case o.Timeout > 0:
		return "global timeout reached: " + o.Timeout.String() + ". " + whatStops(o)
	}
	return whatStops(o)
}

func whatStops(o *reason.Obstacle) string {
	switch o.Kind {
	case reason.PastCutoff:
		return "it would start after the cutoff of the window " + o.Window
	case reason.NeedsFlags:
		refusals := make([]string, len(o.Unflagged))
		for i, u := range o.Unflagged {
			refusals[i] = "cannot delete " + u.Message + ": " + words.Some(u.Pods, few)
		}
		return strings.Join(refusals, "; ")
	case reason.HeldByBudget:
		if o.Hold.Kind == reason.SeveralBudgets {
			return o.Hold.Mention.Name + ": " + Hold(o.Hold)
		}
		return "A PodDisruptionBudget holds " + o.Hold.Mention.Name + ". " + Hold(o.Hold)
	case reason.PodTerminating:
		if o.Silent {
			return "It waits for " + o.Mention.Name + " to stop, which a silent node never confirms."
		}
		return "It waits for " + o.Mention.Name + " to stop."
	case reason.HeldByFinalizer:
		return "It waits for " + o.Mention.Name + " to go, which is kept by the finalizer " + words.And(o.Finalizers) + "."
	}
	return unworded(o.Kind)
}

// WhyDrainTakes says what stopped a node's drain or held it up. It is "" if nothing did.
func WhyDrainTakes(turn *history.Turn) string {
	if turn.Obstacle == nil && turn.Forced != nil {
		return "It is forced at its timeout. " + Obstacle(turn.Forced)
	}
	if turn.Obstacle == nil && turn.Hold != nil && turn.HeldTo != result.Never {
		return "It is held for " + words.Duration(turn.HeldTo-turn.From) + ". " + Hold(turn.Hold)
	}
	return Obstacle(turn.Obstacle)
}

// WhyNoSpare names a pod for want of which the budget has no disruption to spare. The hold may be nil.
func WhyNoSpare(run *result.Run, turn *history.Turn, hold *reason.Hold) string {
	for p := range run.Pods().Values() {
		if hold != nil && p.ReadyAt() > min(turn.To, run.End()) && p.Active() && run.Budget(hold.Budget).Covers(p) && !p.Ready() {
			return " " + p.ShortName() + " is not ready: " + WhyWaiting(run, p) + "."
		}
	}
	return ""
}
