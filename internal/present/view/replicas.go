package view

import (
	"fmt"
	"slices"
	"sort"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (ev *evictionPane) replicaCharts() node {
	const few = 8
	levels, matches := ev.Run.Levels(), ev.filter("workloads")
	workloads := slices.DeleteFunc(ev.Run.Roots(), func(w result.Workload) bool { return w.Kind() == "Node" || !matches(w.Key()) })
	changing := func(w result.Workload) bool { return len(levels[w.ID()]) > 1 && !w.IsCronJob() }
	sort.SliceStable(workloads, func(i, j int) bool { return changing(workloads[i]) && !changing(workloads[j]) })
	from, to, pager := ev.page("workloads", len(workloads), few)
	var rows []node
	for _, w := range workloads[from:to] {
		own := levels[w.ID()]
		now, highest := 0, 1
		steps := make([]string, len(own))
		for i, l := range own {
			highest = max(highest, l.Live)
			if l.From <= ev.clock.Cursor {
				now = l.Live
			}
			steps[i] = strconv.Itoa(l.Live) + choose(l.From == l.To, " briefly", "") + choose(i == 0, "", " at "+offset(l.From))
		}
		rows = append(rows, el("tr", el("td.name", workloadName(w)), el("td.chart.wide", ev.stepChart(own, highest)),
			cell(el("strong", strconv.Itoa(now))), el("td.prose.muted", words.Some(steps, 3))))
	}
	return group{
		when(len(ev.Run.Roots()) > few, el("div.controls", ev.search("workloads", "Find a workload"), pager)),
		table("Running replicas", []string{"Workload", "Ready on a live node", "Now", "Over time"}, rows),
	}
}

func (ev *evictionPane) stepChart(levels []result.Level, highest int) node {
	const width, height, notch, mostSteps = 1000, 24, 6, 2000
	path, x := fmt.Sprint("M0 ", height), 0.0
	for _, l := range levels {
		if l.To >= ev.clock.From && l.From <= ev.clock.To && len(path) < 10*mostSteps {
			x = max(x, ev.clock.x(l.From)*width)
			path += fmt.Sprintf("H%.0fV%d", x, height-l.Live*(height-2)/highest)
			if l.From == l.To { // an interruption needs some width to be seen
				x += notch
			}
		}
	}
	return picture("steps", el("svg", attrs("viewBox", fmt.Sprint("0 0 ", width, " ", height), "preserveAspectRatio", "none"),
		el("path", attrs("d", fmt.Sprint(path, "H", width, "V", height, "z")))), rule("cursor", ev.clock.x(ev.clock.Cursor)))
}
