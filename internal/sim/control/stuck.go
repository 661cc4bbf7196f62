package control

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Blocker returns the pod for which a rollout waits in vain. It is nil if none is amiss, or some pod is still on its way.
func Blocker(c *cluster.Cluster, w *cluster.Workload) (blocker *cluster.Pod) {
	for p := range c.Family(w) {
		switch heard := p.Node != cluster.None && !c.Nodes[p.Node].Silent(); {
		case c.AvailableAt(p) <= c.Now:
		case p.Ready, p.Nominated != cluster.None, p.Mounted == cluster.Never && p.Awaited != cluster.None && c.Volumes[p.Awaited].Unwanted != cluster.Never:
			return nil
		case heard && p.Stopped == cluster.Never && (p.Deleted != cluster.Never || p.ReadyDue != cluster.Never && p.ReadyDue > c.Now):
			return nil
		case blocker == nil || c.Outdated(blocker) && !c.Outdated(p):
			blocker = p
		}
	}
	return blocker
}

// Recreate is the fix for a Deployment whose new pod needs what its old one has.
var Recreate = &problem.Fix{Title: "Stop the old pod first (Recreate)", Value: tree.MapOf(tree.Str("Recreate").As("type")).Inline()}

// NoteStuck warns of a rollout that cannot move. The rule is a clause with the numbers that hold it.
func NoteStuck(c *cluster.Cluster, w *cluster.Workload, path, rule string) {
	blocker, refusal, s := Blocker(c, w), c.RefusalOf(w), c.RolloutOf(w)
	var cause string
	switch {
	case c.ManagerDown() || c.Down(cluster.KubeScheduler):
		return
	case blocker != nil:
		cause = blocker.ShortName() + " is not ready: " + c.SayWaiting(blocker)
	case refusal != nil && len(slices.Collect(c.Family(w))) == s.Available:
		cause = "Its next pod is refused: " + refusal.Message
	default:
		return
	}
	warning := c.Note(w.Item, problem.Warning, problem.RolloutStuck, path, "The rollout of %s cannot move: it has %s and %s, and %d of %d are available. %s. %s.",
		w.Name, words.Count(s.Old, "old pod"), words.Count(s.Updated, "new one"), s.Available, w.Replicas, rule, cause)
	if blocker != nil && c.WaitsForOlder(blocker) {
		cluster.Offer(warning, Recreate)
	}
}

// Rolling reports whether a workload has pods of an earlier template that its rollout is to replace, or has begun to.
func Rolling(c *cluster.Cluster, w *cluster.Workload) bool {
	for p := range c.Family(w) {
		if p.Stopped == cluster.Never && c.Outdated(p) && p.Serial >= w.LowestUpdated() {
			return true
		}
	}
	return len(w.Earlier) > 0 && !w.OnDelete() && c.RolloutOf(w).Updated > 0 && neverUp(c, w)
}

// neverUp is for the last step of a rollout, in which the old pods have gone and a new one has yet to be ready.
func neverUp(c *cluster.Cluster, w *cluster.Workload) bool {
	for p := range c.Family(w) {
		if p.Active() && p.ReadyAt == cluster.Never && p.Replaces == cluster.None && p.Created > 0 {
			return true
		}
	}
	return false
}

// SayBound spells a bound of a rollout, with the arithmetic if it is a percentage.
func SayBound(name string, bound kube.Portion, total int, roundUp bool) string {
	count := bound.Of(total, roundUp)
	switch {
	case !bound.Percent:
		return fmt.Sprintf("%s is %d", name, count)
	case int(bound.Value)*total%100 == 0:
		return fmt.Sprintf("%s is %d (%d%% of %d)", name, count, bound.Value, total)
	case roundUp:
		return fmt.Sprintf("%s is %d (%d%% of %d, rounded up)", name, count, bound.Value, total)
	}
	return fmt.Sprintf("%s is %d (%d%% of %d, rounded down)", name, count, bound.Value, total)
}
