package view

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// pressureRanking lists a node's pods in the order in which its kubelet would evict them at the cursor.
func (ev *evictionPane) pressureRanking(host result.Node) node {
	const few = 8
	pressure := reason.MemoryPressure
	if ev.state.Resource == "disk" {
		pressure = reason.DiskPressure
	}
	running := slices.DeleteFunc(slices.Clone(ev.now.byNode[host.ID()]), func(p result.Pod) bool { return !p.RunningAt(ev.clock.Cursor) })
	ranking, resource := ev.Run.Rank(running, pressure), pressure.Resource()
	from, to, pager := ev.page("ranking", len(ranking), few)
	var rows []node
	for i := from; i < to; i++ {
		r, next := &ranking[i], (*reason.Rating)(nil)
		if i+1 < len(ranking) {
			next = &ranking[i+1]
		}
		rows = append(rows, el("tr", cell(choose(r.Exempt, "never", words.Ordinal(i+1))), el("td.name", ev.podLink("eviction", ev.Run.Pod(r.Pod))),
			el("td.time", kube.FormatAmount(resource, r.Usage)+choose(r.Stated, "", " (assumed)")), el("td.time", kube.FormatAmount(resource, r.Request)),
			cell(strconv.FormatInt(r.Priority, 10)), el("td.prose.muted", words.Capital(say.WhyRanked(ev.Run, pressure, r, next))+".")))
	}
	return group{
		el("div.controls", el("span.segments", attrs("role", "group", "aria-label", "What is short"),
			button("segment", set(keyResource, ""), pressed(pressure == reason.MemoryPressure), "Memory"),
			button("segment", set(keyResource, "disk"), pressed(pressure == reason.DiskPressure), "Disk")), pager),
		when(rows != nil, table("Order of eviction", []string{"Goes", "Pod", "Uses", "Requests", "Priority", "Why before the next"}, rows)),
		when(rows == nil, aside("No pod runs on "+host.Name()+" at this moment.")),
		aside("A pod is taken to use what it requests, unless its template has the annotation " + kube.AnnotationUsage +
			". Budgets, tolerations and the QoS class play no part."),
	}
}
