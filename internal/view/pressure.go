package view

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/words"
)

// FoldPressure is the fold that ranks a node's pods.
const FoldPressure = "pressure"

// pressureRanking lists a node's pods in the order in which its kubelet would evict them at the cursor.
func (ev *evictionPanel) pressureRanking() node {
	const few = 8
	host, pressure := ev.rankedNode(), result.MemoryPressure
	if ev.state.Resource == "disk" {
		pressure = result.DiskPressure
	}
	running := slices.DeleteFunc(slices.Clone(ev.now.byNode[host.ID]), func(p *result.Pod) bool { return !p.RunningAt(ev.clock.Cursor) })
	ranking, resource := ev.Run.Rank(running, pressure), pressure.Resource()
	from, to, pager := ev.page("ranking", len(ranking), few)
	var rows []node
	for i := from; i < to; i++ {
		r, next := &ranking[i], (*result.Rating)(nil)
		if i+1 < len(ranking) {
			next = &ranking[i+1]
		}
		rows = append(rows, el("tr", cell(choose(r.Exempt, "never", words.Ordinal(i+1))), el("td.name", ev.podLink(ev.Run.Pods[r.Pod])),
			el("td.time", kube.FormatAmount(resource, r.Usage)+choose(r.Stated, "", " (assumed)")), el("td.time", kube.FormatAmount(resource, r.Request)),
			cell(strconv.FormatInt(r.Priority, 10)), el("td.prose.muted", words.Capital(answer.WhyRanked(ev.Run, pressure, r, next))+".")))
	}
	return group{
		el("div.controls", ev.nodeChoice(host), el("span.segments", attrs("role", "group", "aria-label", "What is short"),
			button("segment", set(keyResource, ""), pressed(pressure == result.MemoryPressure), "Memory"),
			button("segment", set(keyResource, "disk"), pressed(pressure == result.DiskPressure), "Disk")), pager),
		when(rows != nil, table("Order of eviction", []string{"Goes", "Pod", "Uses", "Requests", "Priority", "Why before the next"}, rows)),
		when(rows == nil, aside("No pod runs on "+host.Name+" at this moment.")),
		aside("A pod is taken to use what it requests, unless its template has the annotation " + kube.AnnotationUsage +
			". Budgets, tolerations and the QoS class play no part."),
	}
}

// rankedNode is the reader's choice, else one that comes under pressure, else the selected pod's.
func (ev *evictionPanel) rankedNode() *result.Node {
	for _, test := range []func(*result.Node) bool{
		func(n *result.Node) bool { return n.Name == ev.state.Node },
		func(n *result.Node) bool {
			return slices.ContainsFunc(n.Timeline, func(state result.NodeState) bool { return state.Conditions() != nil })
		},
		func(n *result.Node) bool { return ev.pod != nil && ev.pod.Node == n.ID },
	} {
		if i := slices.IndexFunc(ev.Run.Nodes, test); i >= 0 {
			return ev.Run.Nodes[i]
		}
	}
	return ev.Run.Nodes[0]
}

// nodeChoice lists the first nodes of a large cluster. Each of the others has this in its own menu.
func (ev *evictionPanel) nodeChoice(chosen *result.Node) node {
	const most = 100
	var options []node
	for i, n := range ev.Run.Nodes {
		if i < most || n == chosen {
			options = append(options, el("option", attrs("value", n.Name), flag("selected", n == chosen), n.Name))
		}
	}
	return el("select", bind(keyNode), attrs("id", "ranked-node", "aria-label", "Node"), options)
}
