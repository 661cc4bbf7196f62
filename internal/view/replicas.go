package view

import (
	"fmt"
	"slices"
	"sort"
	"strconv"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/words"
)

func (s *Screen) replicaCharts() g.Node {
	const few = 8
	levels, matches := s.Run.Levels(), s.filter("workloads")
	workloads := slices.DeleteFunc(s.Run.Roots(), func(w *sim.Workload) bool { return w.Kind == "Node" || !matches(w.Key()) })
	changing := func(w *sim.Workload) bool { return len(levels[w.ID]) > 1 && w.Cron == nil }
	sort.SliceStable(workloads, func(i, j int) bool { return changing(workloads[i]) && !changing(workloads[j]) })
	from, to, pager := s.page("workloads", len(workloads), few)
	var rows []g.Node
	for _, w := range workloads[from:to] {
		own := levels[w.ID]
		now, highest := 0, 1
		steps := make([]string, len(own))
		for i, l := range own {
			if highest = max(highest, l.Live); l.From <= s.clock.Cursor {
				now = l.Live
			}
			steps[i] = strconv.Itoa(l.Live) + choose(i == 0, "", " at "+offset(l.From))
		}
		rows = append(rows, el("tr", el("td.name", attrs("title", w.Key()), w.Name), el("td.chart.wide", s.stepChart(own, highest)),
			cell(el("strong", strconv.Itoa(now))), el("td.prose.muted", words.Some(steps, 3))))
	}
	return g.Group{
		g.If(len(s.Run.Roots()) > few, el("div.controls", s.search("workloads", "Find a workload"), pager)),
		table("Running replicas", []string{"Workload", "Ready on a live node", "Now", "Over time"}, rows),
	}
}

func (s *Screen) stepChart(levels []sim.Level, highest int) g.Node {
	const width, height, mostSteps = 1000, 24, 2000
	path := fmt.Sprint("M0 ", height)
	for _, l := range levels {
		if l.To > s.clock.From && l.From <= s.clock.To && len(path) < 10*mostSteps {
			path += fmt.Sprintf("H%.0fV%d", max(0, s.clock.x(l.From))*width, height-l.Live*(height-2)/highest)
		}
	}
	return picture("steps", el("svg", attrs("viewBox", fmt.Sprint("0 0 ", width, " ", height), "preserveAspectRatio", "none"),
		el("path", attrs("d", fmt.Sprint(path, "H", width, "V", height, "z")))), rule("cursor", s.clock.x(s.clock.Cursor)))
}
