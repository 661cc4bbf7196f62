package view

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/words"
)

// The choices of the menus. The session package knows each by its verb.
var menuLabels = map[string]string{
	"notReady": "Report NotReady", "reclaim": "Reclaim as spot", "memory": "Run short of memory", "disk": "Run short of disk",
	"rank": "Who goes first?", "grow": "Let it grow", "repair": "Replace dead nodes",
}

// poolBar has the controls of the cluster as a whole, and of each pool.
func (pl *placementPanel) poolBar() node {
	const few = 6
	var pools []node
	for _, pool := range pl.Run.Pools[:min(few, len(pl.Run.Pools))] {
		pools = append(pools, el("span.pool", el("strong", "Pool "+pool.Name), el("span.muted", pl.describePool(pool)),
			pl.eventMenu("pool "+pool.Name, "Pool "+pool.Name, "upgrade", "reclaim", "fail", "grow", "repair")))
	}
	workers := slices.ContainsFunc(pl.Run.Nodes, (*result.Node).IsWorker)
	return el("div.controls.pools",
		when(pl.editable && workers, button("button.small", act("event", "all"), attrs("value", "upgrade"), pl.lockedBy("spec.events"), "Upgrade all nodes")),
		when(pl.editable && workers && pools == nil,
			button("button.small", act("event", "all"), attrs("value", "grow"), pl.lockedBy("spec.nodePools"), "Let the cluster grow")),
		pools, when(len(pl.Run.Pools) > few, el("span.muted", "and "+words.Count(len(pl.Run.Pools)-few, "more pool"))))
}

func (pl *placementPanel) describePool(pool *result.Pool) string {
	size := 0
	for _, n := range pl.Run.Nodes {
		if state := n.At(pl.clock.Cursor); state != nil && !state.Deleted && pl.Run.PoolOf(n) == pool {
			size++
		}
	}
	text := words.Count(size, "node")
	if pool.Max > 0 {
		text += choose(pool.Max == manifest.MaxNodes, ", grows", ", grows to "+words.Number(pool.Max))
	}
	if pool.ReplaceAfter != result.Never {
		text += ", replaced after " + words.Duration(pool.ReplaceAfter)
	}
	return text
}
