package view

import (
	"slices"
	"sort"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/answer"
)

func (tl *timeline) eventLog() node {
	run, matches := tl.Run, tl.filter("events")
	events := run.Events
	if tl.state.Log != "all" {
		events = events[:sort.Search(len(events), func(i int) bool { return events[i].At > tl.clock.Cursor })]
	}
	if tl.searching("events") {
		events = slices.DeleteFunc(slices.Clone(events), func(entry result.Entry) bool {
			e := run.Event(entry)
			return !matches(answer.EventType(e), e.Reason, e.Object, e.Message)
		})
	}
	from, to, pager := tl.page("events", len(events), 20)
	var rows []node
	for i := from; i < to; i++ {
		e := run.Event(events[len(events)-1-i])
		rows = append(rows, el(choose(e.At > tl.clock.Cursor, "tr.future", "tr"), cell(jump(e.At)),
			cell(badge(choose(e.Warning, "warn", "quiet"), answer.EventType(e))),
			cell(e.Reason), el("td.name", e.Object), el("td.prose", e.Message)))
	}
	return group{
		el("div.controls", tl.search("events", "Filter events"),
			el("label", el("input", set(keyLog, choose(tl.state.Log == "all", "", "all")), attrs("type", "checkbox"),
				flag("checked", tl.state.Log == "all")), "After the cursor too"), pager),
		table("Events, newest first", []string{"Time", "Type", "Reason", "Object", "Message"}, rows),
		when(rows == nil, aside("No events.")),
	}
}
