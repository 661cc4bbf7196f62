package evictions

import (
	"fmt"
	"slices"
	"sort"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (ev *Pane) replicaCharts() ui.Node {
	const few = 8
	levels, matches := ev.Run.Levels(), ev.Filter("workloads")
	workloads := slices.DeleteFunc(ev.Run.Roots(), func(w result.Workload) bool { return w.Kind() == "Node" || !matches(w.Key()) })
	changing := func(w result.Workload) bool { return len(levels[w.ID()]) > 1 && !w.IsCronJob() }
	sort.SliceStable(workloads, func(i, j int) bool { return changing(workloads[i]) && !changing(workloads[j]) })
	from, to, pager := ev.Page("workloads", len(workloads), few)
	var rows []ui.Node
	for _, w := range workloads[from:to] {
		own := levels[w.ID()]
		now, highest := 0, 1
		steps := make([]string, len(own))
		for i, l := range own {
			highest = max(highest, l.Live)
			if l.From <= ev.Clock.Cursor {
				now = l.Live
			}
			steps[i] = strconv.Itoa(l.Live) + ui.Choose(l.From == l.To, " briefly", "") + ui.Choose(i == 0, " at the start", " at "+ui.Offset(l.From))
		}
		rows = append(rows, ui.El("tr", ui.El("td.name", scene.WorkloadName(w)), ui.El("td.chart.wide", ev.stepChart(own, highest)),
			ui.Cell(ui.El("strong", strconv.Itoa(now))), ui.El("td.prose.muted", someSteps(steps))))
	}
	return ui.Group{
		ui.When(len(ev.Run.Roots()) > few, ui.El("div.controls", ev.Search("workloads", "Find a workload"), pager)),
		ui.Table("Ready replicas", []string{"Workload", "Ready replicas on reachable nodes", "Now", "Over time"}, rows),
	}
}

// someSteps lists the first few replica counts, and says how many changes follow.
func someSteps(steps []string) string {
	const few = 3
	if len(steps) > few+1 {
		steps = append(steps[:few:few], words.Count(len(steps)-few, "later change"))
	}
	return words.And(steps)
}

func (ev *Pane) stepChart(levels []result.Level, highest int) ui.Node {
	const width, height, notch, mostSteps = 1000, 24, 6, 2000
	path, x := fmt.Sprint("M0 ", height), 0.0
	for _, l := range levels {
		if l.To >= ev.Clock.From && l.From <= ev.Clock.To && len(path) < 10*mostSteps {
			x = max(x, ev.Clock.X(l.From)*width)
			path += fmt.Sprintf("H%.0fV%d", x, height-l.Live*(height-2)/highest)
			if l.From == l.To { // An instant's interruption needs some width to be visible.
				x += notch
			}
		}
	}
	return ui.Picture("steps", ui.El("svg", ui.Attrs("viewBox", fmt.Sprint("0 0 ", width, " ", height), "preserveAspectRatio", "none"),
		ui.El("path", ui.Attrs("d", fmt.Sprint(path, "H", width, "V", height, "z")))), ui.Rule("cursor", ev.Clock.X(ev.Clock.Cursor)))
}

// Scaling explains how the workload whose load changes first is scaled, and what stops it.
func (ev *Pane) Scaling() ui.Node {
	w := ev.Run.LoadedWorkload()
	levels := ev.Run.Levels()[w.ID()]
	peak := slices.MaxFunc(levels, func(a, b result.Level) int { return a.Live - b.Live })
	last := levels[len(levels)-1]
	outcome := fmt.Sprintf(" has at most %s, although its load changes.", words.Count(peak.Live, "Ready replica"))
	if peak.From > 0 {
		outcome = fmt.Sprintf(" scales up to %s by %s.", words.Count(peak.Live, "Ready replica"), ui.Offset(peak.From))
	}
	if last.Live < peak.Live {
		outcome += fmt.Sprintf(" It is down to %d at %s.", last.Live, ui.Offset(last.From))
	}
	parts := ui.Group{ui.Sentence(ui.El("strong", ui.El("code", w.Name())), outcome)}
	if i := ev.Run.Refusals().IndexFunc(func(r history.Refusal) bool { return ev.Run.Workload(r.Workload).Root() == w.ID() }); i >= 0 {
		refusal := ev.Run.Refusals().At(i)
		parts = append(parts, ui.Callout("warning", "From "+ui.Offset(refusal.From), say.Refusal(refusal.Refusal)))
	}
	return append(parts, ev.replicaCharts())
}
