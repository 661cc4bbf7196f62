package view

import (
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
)

// manyRuns is where the calendar stops counting a day's runs.
const manyRuns = 3

func (fp *firingPane) calendar(schedule result.Schedule) node {
	today := fp.Run.Clock(fp.clock.Cursor).In(schedule.Zone())
	shown := today
	if next, ok := fp.upcoming(schedule); ok {
		shown = next.In(schedule.Zone())
	}
	chosen, turned := fp.movedTo(fp.state.Runs, schedule)
	if turned {
		shown = chosen
	}
	if month, moved := fp.movedTo(fp.state.Month, schedule); moved {
		shown = month.UTC()
	}
	first := time.Date(shown.Year(), shown.Month(), 1, 12, 0, 0, 0, time.UTC)
	runs := fp.runsPerDay(schedule, first)
	var weeks, days []node
	for range (first.Weekday() + 6) % 7 {
		days = append(days, cell())
	}
	for day := first; day.Month() == first.Month(); day = day.AddDate(0, 0, 1) {
		date, number, count := day.Format(time.DateOnly), strconv.Itoa(day.Day()), runs[day.Day()]
		class := choose(date == today.Format(time.DateOnly), "day.today", "day")
		content := el("span."+class, number)
		if count > 0 {
			label := day.Format("2 January") + ": " + [...]string{"", "one run", "two runs", "three or more runs"}[count]
			content = button(class+".fires", fp.moveTo(keyRuns, schedule, time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, schedule.Zone())), attrs("aria-label", label),
				when(turned && date == chosen.Format(time.DateOnly), pressed(true)), number, el("i", strings.Repeat("•", count)))
		}
		days = append(days, cell(content))
		if len(days) == 7 || day.AddDate(0, 0, 1).Day() == 1 {
			weeks, days = append(weeks, el("tr", days)), nil
		}
	}
	var names []node
	for _, name := range strings.Fields("Mo Tu We Th Fr Sa Su") {
		names = append(names, el("th", attrs("scope", "col"), name))
	}
	return el("div.calendar",
		el("div.month", el("strong", first.Format("January 2006")),
			button("tool", fp.moveTo(keyMonth, schedule, first.AddDate(0, -1, 0)), named("Previous month"), icon(iconLeft)),
			button("tool", fp.moveTo(keyMonth, schedule, first.AddDate(0, 1, 0)), named("Next month"), icon(iconRight))),
		el("table", el("thead", el("tr", names)), el("tbody", weeks)))
}

// runsPerDay searches on from each run, as the controller does, and skips the rest of a day that is full.
func (fp *firingPane) runsPerDay(schedule result.Schedule, month time.Time) (runs [32]int) {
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
