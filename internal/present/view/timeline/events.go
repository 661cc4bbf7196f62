package timeline

import (
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// EventLog lists the events, newest first.
func (tl *Timeline) EventLog() ui.Node {
	run, matches := tl.Run, tl.Filter("events")
	count := run.EventCount()
	if tl.State.Log != "all" {
		count = run.EventsUntil(tl.Clock.Cursor)
	}
	eventAt := run.Event
	if tl.Searching("events") {
		var found []int
		for i := range count {
			if e := run.Event(i); matches(e.Type(), e.Reason, e.Object, words.Plain(say.Event(e))) {
				found = append(found, i)
			}
		}
		count, eventAt = len(found), func(i int) history.Event { return run.Event(found[i]) }
	}
	from, to, pager := tl.Page("events", count, 20)
	var rows []ui.Node
	for i := from; i < to; i++ {
		e := eventAt(count - 1 - i)
		rows = append(rows, ui.El(ui.Choose(e.At > tl.Clock.Cursor, "tr.future", "tr"), ui.Cell(controls.Jump(e.At)),
			ui.Cell(ui.Badge(ui.Choose(e.Warning, "warn", "quiet"), e.Type())),
			ui.Cell(e.Reason), ui.El("td.name", e.Object), ui.El("td.prose", ui.Prose(say.Event(e)))))
	}
	return ui.Group{
		ui.El("div.controls", tl.Search("events", "Filter events"),
			ui.El("label", ui.El("input", controls.Set(nav.KeyLog, ui.Choose(tl.State.Log == "all", "", "all")), ui.Attrs("type", "checkbox"),
				ui.Flag("checked", tl.State.Log == "all")), "Include future events"), pager),
		ui.Table("Events, newest first", []string{"Time", "Type", "Reason", "Object", "Message"}, rows),
		ui.When(rows == nil, ui.Aside("There are no events to show.")),
	}
}
