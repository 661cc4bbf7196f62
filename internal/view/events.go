package view

import (
	"slices"
	"sort"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
)

func (s *Screen) eventLog() g.Node {
	run, matches := s.Run, s.filter("events")
	events := run.Events
	if s.State["log"] != "all" {
		events = events[:sort.Search(len(events), func(i int) bool { return events[i].At > s.clock.Cursor })]
	}
	if s.State["find.events"] != "" {
		events = slices.DeleteFunc(slices.Clone(events), func(e sim.Event) bool { return !matches(answer.EventType(e), e.Reason, e.Object, e.Message) })
	}
	from, to, pager := s.page("events", len(events), 10)
	var rows []g.Node
	for i := from; i < to; i++ {
		e := events[len(events)-1-i]
		rows = append(rows, el(choose(e.At > s.clock.Cursor, "tr.future", "tr"), cell(jump(e.At)), cell(badge(choose(e.Warning, "warn", "quiet"), answer.EventType(e))),
			cell(e.Reason), el("td.name", e.Object), el("td.prose", e.Message)))
	}
	return g.Group{
		el("div.controls", s.search("events", "Filter events"),
			el("label", el("input", set("log", choose(s.State["log"] == "all", "", "all")), attrs("type", "checkbox"), flag("checked", s.State["log"] == "all")), "After the cursor too"), pager),
		table("Events, newest first", []string{"Time", "Type", "Reason", "Object", "Message"}, rows),
		g.If(rows == nil, aside("No events.")),
	}
}
