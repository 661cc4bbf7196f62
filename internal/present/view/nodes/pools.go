package nodes

import (
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// poolBar draws the controls for the whole cluster, and a link to each node pool.
func (np *Pane) poolBar() ui.Node {
	const few = 6
	sizes := map[result.Pool]int{}
	for _, n := range np.NodesNow() {
		if !n.Deleted {
			sizes[np.Run.PoolOf(n.Host)]++
		}
	}
	from, to, pager := np.Page("pools", len(np.Run.Pools()), few)
	var pools []ui.Node
	for _, pool := range np.Run.Pools()[from:to] {
		pools = append(pools, ui.El("span.pool", "Pool ", scene.TargetLink("pool", pool.Name()), ui.El("span.muted", describePool(pool, sizes[pool]))))
	}
	return ui.El("div.controls.pools", np.clusterEvents(), pools, pager)
}

// clusterEvents draws the buttons that apply to every worker node.
func (np *Pane) clusterEvents() ui.Node {
	run := np.Run
	return ui.When(np.Editable && run.Nodes().ContainsFunc(result.Node.IsWorker), ui.Group{
		np.UpgradeAll("button.small"),
		ui.When(len(run.Pools()) == 0, ui.Button("button.small", ui.Act(action.Event, "all"), ui.Attrs("value", "grow"),
			np.LockedBy("spec.nodePools"), "Enable autoscaling")),
	})
}

func describePool(pool result.Pool, size int) string {
	text := words.Count(size, "node")
	switch {
	case pool.Scaler() == reason.Karpenter || pool.Scaler() == reason.Fargate:
		text += ", added by " + string(pool.Scaler())
	case pool.Max() > 0:
		text += ui.Choose(pool.Max() == manifest.MaxNodes, ", autoscaling", ", autoscaling up to "+words.Number(pool.Max()))
	}
	if pool.ReplaceAfter() != result.Never {
		text += ", failed nodes replaced after " + words.Duration(pool.ReplaceAfter())
	}
	return text
}
