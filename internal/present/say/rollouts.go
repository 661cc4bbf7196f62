package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func stuckRollout(s reason.StuckRollout) string {
	cause := "Its next pod is refused: " + s.Message
	if s.Pod.Name != "" {
		cause = s.Pod.Name + " is not ready: " + Waiting(s.Waiting)
	}
	return fmt.Sprintf("The rollout of %s cannot move: it has %s and %s, and %d of %d are available. %s. %s.",
		s.Workload, words.Count(s.Old, "old pod"), words.Count(s.Updated, "new one"), s.Available, s.Replicas, rolloutRule(s.Rule), cause)
}

func rolloutRule(r reason.RolloutRule) string {
	switch r.Kind {
	case reason.Recreate:
		return "Recreate starts no new pod until all the old ones have stopped"
	case reason.RollingUpdate:
		return fmt.Sprintf("%s, so %d must stay available; %s, so there may be %d in all",
			bound("maxUnavailable", r.Unavailable), r.MinAvailable, bound("maxSurge", r.Surge), r.MaxPods)
	case reason.MaxUnavailable:
		return bound("maxUnavailable", r.Unavailable)
	case reason.MaxSurge:
		return bound("maxSurge", r.Surge) + ", and an old pod goes only when the new one beside it is available"
	case reason.OrderedReady:
		return "Under OrderedReady no pod is replaced while any is unavailable, not even that one: it has to be deleted by hand"
	case reason.HighestFirst:
		return "A pod is replaced only when all above it are available"
	}
	return unworded(r.Kind)
}

// bound gives the arithmetic too, if it is a percentage.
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
