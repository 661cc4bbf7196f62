package evictions

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// PressureRanking lists a node's pods in the order in which its kubelet would evict them at the playhead.
func (ev *Pane) PressureRanking(host result.Node) ui.Node {
	const few = 8
	pressure := reason.MemoryPressure
	if ev.State.Resource == "disk" {
		pressure = reason.DiskPressure
	}
	running := slices.DeleteFunc(slices.Clone(ev.Now.ByNode[host.ID()]), func(p result.Pod) bool { return !p.RunningAt(ev.Clock.Cursor) })
	ranking, resource := ev.Run.Rank(running, pressure), pressure.Resource()
	from, to, pager := ev.Page("ranking", len(ranking), few)
	var rows []ui.Node
	var why ui.Ditto
	for i := from; i < to; i++ {
		r, next := &ranking[i], (*reason.Rating)(nil)
		if i+1 < len(ranking) {
			next = &ranking[i+1]
		}
		rows = append(rows, ui.El("tr", ui.Cell(ui.Choose(r.Exempt, "Never", words.Ordinal(i+1))),
			ui.El("td.name", ev.PodLink(action.Eviction, ev.Run.Pod(r.Pod))),
			ui.El("td.time", kube.FormatAmount(resource, r.Usage)+ui.Choose(r.Stated, "", " (assumed)")),
			ui.El("td.time", kube.FormatAmount(resource, r.Request)),
			ui.Cell(strconv.FormatInt(r.Priority, 10)), ui.El("td.prose.muted", why.Prose(say.WhyRanked(ev.Run, pressure, r, next)))))
	}
	return ui.Group{
		ui.El("div.controls", ui.El("span.segments", ui.Attrs("role", "group", "aria-label", "Resource under pressure"),
			ui.Button("segment", controls.Set(nav.KeyResource, ""), ui.Pressed(pressure == reason.MemoryPressure), "Memory"),
			ui.Button("segment", controls.Set(nav.KeyResource, "disk"), ui.Pressed(pressure == reason.DiskPressure), "Disk")), pager),
		ui.When(rows != nil, ui.El("div.ranking",
			ui.Table("Eviction order", []string{"Order", "Pod", "Usage", "Request", "Priority", "Compared with the next pod"}, rows))),
		ui.When(rows == nil, ui.Aside(fmt.Sprintf("No pod is running on %s at the current time.", words.Code(host.Name())))),
		ui.Aside(fmt.Sprintf("A pod is assumed to use exactly what it requests, unless the %s annotation in its template gives its usage. "+
			"PDBs, tolerations and QoS classes don't affect this order.", words.Code(kube.AnnotationUsage))),
	}
}
