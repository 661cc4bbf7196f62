package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func stuckRollout(s reason.StuckRollout) string {
	cause := words.Sentence("The API server rejects the next pod: " + s.Message)
	if s.Pod.Name != "" {
		cause = waiting(s.Pod.A(), s.Waiting)
	}
	rule := rolloutRule(s.Rule)
	terminating := s.Waiting.Kind == reason.TerminatingUnheard || s.Waiting.Kind == reason.KeptByFinalizer
	if s.Rule.Kind == reason.Recreate && s.Old == 0 && !terminating { // The strategy has no old pods left to wait for.
		rule = ""
	}
	counts := fmt.Sprintf("%s and %s. Of those, %d %s available",
		words.Count(s.Old, "old pod"), words.Count(s.Updated, "new pod"), s.Available, words.Pick(s.Available, "is", "are"))
	if s.Old+s.Updated == 0 {
		counts = "no available pod"
	}
	return words.Sentences(fmt.Sprintf("The rollout of %s is stuck with %s (%d desired).", words.Code(s.Workload), counts, s.Replicas), cause, rule)
}

func rolloutRule(r reason.RolloutRule) string {
	switch r.Kind {
	case reason.Recreate:
		return "The `Recreate` strategy starts no new pod until all the old pods have stopped."
	case reason.RollingUpdate:
		return fmt.Sprintf("%s, so %s must stay available. %s, so no more than %s can exist.",
			bound("`maxUnavailable`", r.Unavailable), words.Count(r.MinAvailable, "pod"), bound("`maxSurge`", r.Surge), words.Count(r.MaxPods, "pod"))
	case reason.MaxUnavailable:
		return bound("`maxUnavailable`", r.Unavailable) + ", so no more pods can be taken down."
	case reason.MaxSurge:
		return bound("`maxSurge`", r.Surge) + ", and an old pod is deleted only after the new pod on its node is available."
	case reason.OrderedReady:
		return "With `OrderedReady`, the StatefulSet doesn't replace any pod, even a broken one, until all are available. Delete the broken pod manually."
	case reason.HighestFirst:
		return "The StatefulSet replaces a pod only when all pods with higher ordinals are available."
	}
	return unworded(r.Kind)
}

// bound gives the value of maxSurge or maxUnavailable, with the arithmetic if it is a percentage.
func bound(name string, b reason.Bound) string {
	count := b.Of(b.Total, b.RoundUp)
	switch {
	case !b.Percent:
		return fmt.Sprintf("%s is %d", name, count)
	case int(b.Value)*b.Total%100 == 0:
		return fmt.Sprintf("%s is %d (%d%% of %d)", name, count, b.Value, b.Total)
	case b.RoundUp:
		return fmt.Sprintf("%s is %d (%d%% of %d, rounded up)", name, count, b.Value, b.Total)
	}
	return fmt.Sprintf("%s is %d (%d%% of %d, rounded down)", name, count, b.Value, b.Total)
}
