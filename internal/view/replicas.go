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

// level is a stretch of time with one count of live replicas.
type level struct {
	from sim.Time
	live int
}

func (s *Screen) replicaCharts() g.Node {
	const few = 8
	levels := make(map[int][]level)
	for _, change := range s.Run.Replicas {
		own := levels[change.Workload]
		if last := len(own) - 1; last >= 0 && own[last].from == change.At {
			own = own[:last]
		}
		levels[change.Workload] = append(own, level{change.At, change.Live})
	}
	matches := s.filter("workloads")
	workloads := slices.DeleteFunc(s.Run.Roots(), func(w *sim.Workload) bool { return w.Kind == "Node" || !matches(w.Key()) })
	changing := func(w *sim.Workload) bool { return len(levels[w.ID]) > 1 && w.Cron == nil }
	sort.SliceStable(workloads, func(i, j int) bool { return changing(workloads[i]) && !changing(workloads[j]) })
	from, to, pager := s.page("workloads", len(workloads), few)
	var rows []g.Node
	for _, w := range workloads[from:to] {
		own := levels[w.ID]
		if len(own) == 0 || own[0].from > 0 {
			own = slices.Insert(own, 0, level{})
		}
		now, highest := 0, 1
		steps := make([]string, len(own))
		for i, l := range own {
			if highest = max(highest, l.live); l.from <= s.clock.Cursor {
				now = l.live
			}
			steps[i] = strconv.Itoa(l.live) + choose(i == 0, "", " at "+offset(l.from))
		}
		rows = append(rows, el("tr", el("td.name", attrs("title", w.Key()), w.Name), el("td.chart.wide", s.stepChart(own, highest)),
			cell(el("strong", strconv.Itoa(now))), el("td.prose.muted", words.Some(steps, 3))))
	}
	return g.Group{
		g.If(len(s.Run.Roots()) > few, el("div.controls", s.search("workloads", "Find a workload"), pager)),
		table("Running replicas", []string{"Workload", "Ready on a live node", "Now", "Over time"}, rows),
	}
}

func (s *Screen) stepChart(levels []level, highest int) g.Node {
	const width, height, mostSteps = 1000, 24, 2000
	path := fmt.Sprint("M0 ", height)
	for i, l := range levels {
		if (i+1 == len(levels) || levels[i+1].from > s.clock.From) && l.from <= s.clock.To && len(path) < 10*mostSteps {
			path += fmt.Sprintf("H%.0fV%d", max(0, s.clock.x(l.from))*width, height-l.live*(height-2)/highest)
		}
	}
	return picture("steps", el("svg", attrs("viewBox", fmt.Sprint("0 0 ", width, " ", height), "preserveAspectRatio", "none"),
		el("path", attrs("d", fmt.Sprint(path, "H", width, "V", height, "z")))), rule("cursor", s.clock.x(s.clock.Cursor)))
}
