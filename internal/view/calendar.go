package view

import (
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/result"
)

// manyRuns is where the calendar stops counting a day's runs.
const manyRuns = 3

func (fp *firingPane) calendar(schedule *result.Schedule) node {
	today := fp.Run.Clock(fp.clock.Cursor).In(schedule.Zone)
	shown := today
	if next, ok := fp.upcoming(schedule); ok {
		shown = next.In(schedule.Zone)
	}
	if month, err := time.Parse("2006-01", fp.state.Month); err == nil {
		shown = month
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
			content = button(class+".fires", act("day", date), attrs("aria-label", label),
				when(date == fp.state.Day, pressed(true)), number, el("i", strings.Repeat("•", count)))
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
			button("tool", set(keyMonth, first.AddDate(0, -1, 0).Format("2006-01")), named("Previous month"), icon(iconLeft)),
			button("tool", set(keyMonth, first.AddDate(0, 1, 0).Format("2006-01")), named("Next month"), icon(iconRight))),
		el("table", el("thead", el("tr", names)), el("tbody", weeks)))
}

// runsPerDay searches on from each run, as the controller does, and skips the rest of a day that is full.
func (fp *firingPane) runsPerDay(schedule *result.Schedule, month time.Time) (runs [32]int) {
	from := time.Date(month.Year(), month.Month(), -1, 0, 0, 0, 0, schedule.Zone)
	for range 35 * manyRuns {
		next := fp.Run.Firings(schedule, from, month.AddDate(0, 1, 1), 1)
		if len(next) == 0 {
			break
		}
		at := next[0].At.In(schedule.Zone)
		from = at.Add(1)
		inMonth := at.Month() == month.Month()
		if inMonth {
			runs[at.Day()] = min(manyRuns, runs[at.Day()]+1)
		}
		if midnight := time.Date(at.Year(), at.Month(), at.Day()+1, 0, 0, 0, 0, schedule.Zone); (!inMonth || runs[at.Day()] == manyRuns) &&
			midnight.After(from) {
			from = midnight
		}
	}
	return runs
}
