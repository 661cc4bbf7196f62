package schedules

import (
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// manyRuns is the most runs that the calendar counts on one day.
const manyRuns = 3

func (fp *Pane) calendar(schedule result.Schedule) ui.Node {
	today := fp.Run.Clock(fp.Clock.Cursor).In(schedule.Zone())
	shown := today
	if next, ok := fp.Upcoming(schedule); ok {
		shown = next.In(schedule.Zone())
	}
	chosen, turned := fp.movedTo(fp.State.Runs, schedule)
	if turned {
		shown = chosen
	}
	if month, moved := fp.movedTo(fp.State.Month, schedule); moved {
		shown = month.UTC()
	}
	first := time.Date(shown.Year(), shown.Month(), 1, 12, 0, 0, 0, time.UTC)
	runs := fp.runsPerDay(schedule, first)
	var weeks, days []ui.Node
	for range (first.Weekday() + 6) % 7 {
		days = append(days, ui.Cell())
	}
	for day := first; day.Month() == first.Month(); day = day.AddDate(0, 0, 1) {
		date, number, count := day.Format(time.DateOnly), strconv.Itoa(day.Day()), runs[day.Day()]
		class := ui.Choose(date == today.Format(time.DateOnly), "day.today", "day")
		content := ui.El("span."+class, number)
		if count > 0 {
			label := day.Format("2 January") + ": " + [...]string{"", "one run", "two runs", "three or more runs"}[count]
			content = ui.Button(class+".fires", fp.moveTo(nav.KeyRuns, schedule,
				time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, schedule.Zone())), ui.Attrs("aria-label", label),
				ui.When(turned && date == chosen.Format(time.DateOnly), ui.Pressed(true)), number, ui.El("i", strings.Repeat("•", count)))
		}
		days = append(days, ui.Cell(content))
		if len(days) == 7 || day.AddDate(0, 0, 1).Day() == 1 {
			weeks, days = append(weeks, ui.El("tr", days)), nil
		}
	}
	var names []ui.Node
	for _, name := range strings.Fields("Mo Tu We Th Fr Sa Su") {
		names = append(names, ui.El("th", ui.Attrs("scope", "col"), name))
	}
	return ui.El("div.calendar",
		ui.El("div.month", ui.El("strong", first.Format("January 2006")),
			ui.Button("tool", fp.moveTo(nav.KeyMonth, schedule, first.AddDate(0, -1, 0)), ui.Named("Previous month"), ui.Icon(ui.IconLeft)),
			ui.Button("tool", fp.moveTo(nav.KeyMonth, schedule, first.AddDate(0, 1, 0)), ui.Named("Next month"), ui.Icon(ui.IconRight))),
		ui.El("table", ui.El("thead", ui.El("tr", names)), ui.El("tbody", weeks)))
}

// runsPerDay counts the runs on each day of a month. Like the controller, it searches forward from each run.
// It skips the rest of a day once it has counted manyRuns.
func (fp *Pane) runsPerDay(schedule result.Schedule, month time.Time) (runs [32]int) {
	from := time.Date(month.Year(), month.Month(), -1, 0, 0, 0, 0, schedule.Zone())
	for range 35 * manyRuns {
		var at time.Time
		fp.Run.VisitSlots(schedule, from, month.AddDate(0, 1, 1), func(slot time.Time) bool {
			at = slot.In(schedule.Zone())
			return false
		})
		if at.IsZero() {
			break
		}
		from = at.Add(1)
		inMonth := at.Month() == month.Month()
		if inMonth {
			runs[at.Day()] = min(manyRuns, runs[at.Day()]+1)
		}
		if midnight := time.Date(at.Year(), at.Month(), at.Day()+1, 0, 0, 0, 0, schedule.Zone()); (!inMonth || runs[at.Day()] == manyRuns) &&
			midnight.After(from) {
			from = midnight
		}
	}
	return runs
}
