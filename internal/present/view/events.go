package view

import (
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

func (tl *timeline) eventLog() node {
	run, matches := tl.Run, tl.filter("events")
	count := run.EventCount()
	if tl.state.Log != "all" {
		count = run.EventsUntil(tl.clock.Cursor)
	}
	eventAt := run.Event
	if tl.searching("events") {
		var found []int
		for i := range count {
			if e := run.Event(i); matches(e.Type(), e.Reason, e.Object, say.Event(e)) {
				found = append(found, i)
			}
		}
		count, eventAt = len(found), func(i int) history.Event { return run.Event(found[i]) }
	}
	from, to, pager := tl.page("events", count, 20)
	var rows []node
	for i := from; i < to; i++ {
		e := eventAt(count - 1 - i)
		rows = append(rows, el(choose(e.At > tl.clock.Cursor, "tr.future", "tr"), cell(jump(e.At)),
			cell(badge(choose(e.Warning, "warn", "quiet"), e.Type())),
			cell(e.Reason), el("td.name", e.Object), el("td.prose", say.Event(e))))
	}
	return group{
		el("div.controls", tl.search("events", "Filter events"),
			el("label", el("input", set(keyLog, choose(tl.state.Log == "all", "", "all")), attrs("type", "checkbox"),
				flag("checked", tl.state.Log == "all")), "After the cursor too"), pager),
		table("Events, newest first", []string{"Time", "Type", "Reason", "Object", "Message"}, rows),
		when(rows == nil, aside("No events.")),
	}
}
