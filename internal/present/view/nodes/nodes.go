// Package nodes lists the nodes, and explains a node, a zone or a pool.
package nodes

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/evictions"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pane lists the nodes, and explains a node, a zone or a pool.
type Pane struct {
	*scene.Scene
	controls.Lists
	controls.Editing
	Evictions *evictions.Pane
}

// nodeTable lists nodes, with the unhealthy ones first.
func (np *Pane) nodeTable(nodes []scene.Node) ui.Node {
	const few = 20
	searchable, matches := len(nodes) > scene.FewNodes, np.Filter("node-table")
	var ailing, well []scene.Node
	for _, n := range nodes {
		switch {
		case searchable && !n.Matches(matches):
		case n.Ailment() != "":
			ailing = append(ailing, n)
		default:
			well = append(well, n)
		}
	}
	nodes = slices.Concat(ailing, well)
	from, to, pager := np.Page("node-table", len(nodes), few)
	var rows []ui.Node
	for _, n := range nodes[from:to] {
		rows = append(rows, ui.El("tr", ui.El("td.name", scene.TargetLink("node", n.Name), n.Badge()),
			ui.El("td.name", ui.When(n.Zone != "", scene.TargetLink("zone", n.Zone))),
			ui.El("td.time", words.Number(len(np.Now.ByNode[n.Host.ID()]))), ui.El("td.time", np.Usage(n, kube.CPU)),
			ui.El("td.time", np.Usage(n, kube.Memory))))
	}
	return ui.Group{
		ui.When(searchable, ui.El("div.controls", np.Search("node-table", "Find a node, zone or status"), pager)),
		ui.Table("Nodes", []string{"Node", "Zone", "Pods", "CPU", "Memory"}, rows),
		ui.Aside("The CPU and Memory columns compare the pods' requests with the node's allocatable resources."),
	}
}

// NodesTab lists the pools and the nodes.
func (np *Pane) NodesTab() ui.Node {
	return ui.Group{np.description(), np.poolBar(), np.nodeTable(np.NodesNow())}
}
