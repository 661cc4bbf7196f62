package view

import (
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// poolBar has the controls of the cluster as a whole, and leads to each pool.
func (pl *placementPane) poolBar() node {
	const few = 6
	sizes := map[result.Pool]int{}
	for _, n := range pl.nodesNow() {
		if !n.Deleted {
			sizes[pl.Run.PoolOf(n.host)]++
		}
	}
	from, to, pager := pl.page("pools", len(pl.Run.Pools()), few)
	var pools []node
	for _, pool := range pl.Run.Pools()[from:to] {
		pools = append(pools, el("span.pool", "Pool ", targetLink("pool", pool.Name()), el("span.muted", describePool(pool, sizes[pool]))))
	}
	return el("div.controls.pools", pl.clusterEvents(pl.Run), pools, pager)
}

// clusterEvents are those for every worker.
func (e editing) clusterEvents(run *result.Run) node {
	return when(e.editable && run.Nodes().ContainsFunc(result.Node.IsWorker), group{
		e.upgradeAll("button.small"),
		when(len(run.Pools()) == 0, button("button.small", act("event", "all"), attrs("value", "grow"), e.lockedBy("spec.nodePools"), "Let the cluster grow")),
	})
}

func (e editing) upgradeAll(class string) node {
	return button(class, act("event", "all"), attrs("value", "upgrade"), e.lockedBy("spec.events"), "Upgrade all nodes")
}

func describePool(pool result.Pool, size int) string {
	text := words.Count(size, "node")
	if pool.Max() > 0 {
		text += choose(pool.Max() == manifest.MaxNodes, ", grows", ", grows to "+words.Number(pool.Max()))
	}
	if pool.ReplaceAfter() != result.Never {
		text += ", replaced after " + words.Duration(pool.ReplaceAfter())
	}
	return text
}
