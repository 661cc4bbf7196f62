package nodelifecycle

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// resume rebuilds each zone's queue and rate limiter from the times at which the nodes in the input went down and were tainted.
func (c *Controller) resume(cluster.Time) {
	in := c.cluster
	down := slices.DeleteFunc(slices.Clone(in.Nodes), func(n *cluster.Node) bool { return n.Condition == history.Ready || n.Deleted })
	if len(down) == 0 {
		return
	}
	slices.SortStableFunc(down, func(a, b *cluster.Node) int { return cmp.Compare(a.FailedAt, b.FailedAt) })
	zones, _ := Census(in, in.Now)
	for _, n := range down {
		z := c.zoneOf(n.Labels)
		interval := zones[z.key].Interval(in.Timings())
		if key := taint.OfCondition(n.Taints); key != "" {
			if added := n.Taints[taint.Index(n.Taints, key, kube.NoExecute)].TimeAdded; !added.IsZero() && interval != cluster.Never {
				z.nextTurn = max(z.nextTurn, in.Past(added)+interval)
			}
			continue
		}
		state := c.nodes.Of(n.ID)
		state.queued, z.queue = true, append(z.queue, n.ID)
		if n.Condition == history.Unknown && n.ShowsTransition() {
			state.queuedAt = max(0, n.FailedAt+in.Timings().TaintLag)
		}
	}
}
