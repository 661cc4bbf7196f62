package control

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Blocker returns the pod that a rollout is stuck on. It returns nil if every pod is available or some pod is still making progress.
func Blocker(c *cluster.Cluster, w *cluster.Workload) (blocker *cluster.Pod) {
	for p := range c.Family(w) {
		switch {
		case c.AvailableAt(p) <= c.Now:
		case p.Ready, c.Ask.OnItsWay.Any(p):
			return nil
		case blocker == nil || c.Outdated(blocker) && !c.Outdated(p):
			blocker = p
		}
	}
	return blocker
}

// Recreate is the fix for a Deployment whose new pod needs something that the old pod is still using.
var Recreate = &problem.Fix{Title: "Stop the old pod first (Recreate)", Value: tree.MapOf(tree.Str("Recreate").As("type")).Inline()}

// NoteStuck warns that a rollout is stuck because of the given rule.
func NoteStuck(c *cluster.Cluster, w *cluster.Workload, path string, rule reason.RolloutRule) {
	blocker, refusal, s := Blocker(c, w), admission.For(c).RefusalOf(w), RolloutOf(c, w)
	stuck := reason.StuckRollout{Workload: w.Name, Old: s.Old, Updated: s.Updated, Available: s.Available, Replicas: w.Replicas, Rule: rule}
	switch {
	case c.ManagerDown() || c.Down(history.KubeScheduler):
		return
	case blocker != nil:
		stuck.Pod, stuck.Waiting = blocker.Mention(), WhyWaiting(c, blocker)
	case refusal != nil && len(slices.Collect(c.Family(w))) == s.Available:
		stuck.Message = refusal.Message
	default:
		return
	}
	warning := c.Explain(w.Item, problem.Warning, problem.RolloutStuck, path, stuck)
	if blocker != nil && c.Ask.WaitsForOlder(blocker) {
		cluster.Offer(warning, Recreate)
	}
}
