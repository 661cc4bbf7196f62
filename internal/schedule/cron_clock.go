package schedule

import (
	"fmt"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// clockEffects lists the wall times at which DST changes affect a schedule.
type clockEffects struct {
	skipped, doubled []time.Time // These are inside the hour that is skipped or repeated.
	missed, extra    []time.Time // These are outside that hour, and come from mistakes in robfig/cron's search.
}

func (e clockEffects) none() bool {
	return len(e.skipped)+len(e.doubled)+len(e.missed)+len(e.extra) == 0
}

// listWalls formats wall times, as in "02:00 and 02:30 on Sun 8 Mar 2026".
func listWalls(walls []time.Time) string {
	var dates, clocks []string
	for i, wall := range walls {
		clocks = append(clocks, clockText(wall))
		if i+1 == len(walls) || walls[i+1].YearDay() != wall.YearDay() {
			dates, clocks = append(dates, words.Some(clocks, 3)+" on "+wall.Format(dateLayout)), nil
		}
	}
	return words.Some(dates, 4)
}

func (c *Cron) clockFindings(from time.Time) []Finding {
	effects := c.clockEffects(from)
	if effects.none() {
		return nil
	}
	var findings []Finding
	zone, safe := words.Code(c.zone.String()), ""
	if len(effects.missed)+len(effects.extra) == 0 {
		safe = c.outOfClockChanges(from)
	}
	add := func(code problem.Code, walls []time.Time, format string) {
		if len(walls) > 0 {
			times := listWalls(walls)
			if code == problem.ClockChangeLost { // A list after "doesn't" takes "or".
				times = strings.ReplaceAll(times, " and ", " or ")
			}
			findings = append(findings, Finding{Code: code, Message: fmt.Sprintf(format, times, zone), Replacement: safe, Warning: true})
		}
	}
	const searchBug = "A DST change in %s triggers a bug in the controller's search for the next run. Schedule in UTC to avoid this."
	add(problem.ClockChangeLost, effects.skipped,
		"The schedule doesn't run at %s, because the clocks in %s skip forward for DST. A skipped run isn't made up later.")
	add(problem.ClockChangeLost, effects.missed, "The schedule doesn't run at %s. "+searchBug)
	add(problem.ClockChangeDoubled, effects.doubled, "The schedule runs twice at %s, because the clocks in %s go back when DST ends.")
	add(problem.ClockChangeExtra, effects.extra, "The schedule has an extra run at %s. "+searchBug)
	return findings
}

// outOfClockChanges returns an expression up to two hours away that no DST change affects, or "".
func (c *Cron) outOfClockChanges(from time.Time) string {
	for _, hours := range [...]time.Duration{1, 2, -1, -2} {
		if text, ok := c.Shifted(hours * time.Hour); ok {
			if moved, refusal := ParseCron(text, c.zone); refusal == nil && moved.clockEffects(from).none() {
				return text
			}
		}
	}
	return ""
}

func (c *Cron) clockEffects(from time.Time) clockEffects {
	var effects clockEffects
	p := &c.pattern
	if p.hours == hourUnit.all() && p.allYear() {
		return effects
	}
	for _, change := range comingClockChanges(c.zone, from) {
		if change.shift().Abs() < day/2 {
			c.compareRuns(from, change, &effects)
		}
	}
	return effects
}

// compareRuns compares the controller's actual runs around a DST change with the wall times that the expression matches.
func (c *Cron) compareRuns(from time.Time, change clockChange, effects *clockEffects) {
	p := &c.pattern
	start, end := change.at.Add(-change.shift().Abs()-time.Hour), change.at.Add(day+2*time.Hour)
	lead := 2 * day
	if first, _ := change.span(); first.Equal(first.Truncate(day)) && first.Day() == 1 && p.months != monthUnit.all() {
		// If midnight on the 1st doesn't exist, the search by months reaches the wrong day and can skip weeks of runs.
		lead, end = 33*day, change.at.Add(93*day)
	}
	start = later(start, from)
	// The mistakes depend on where the search starts, which is at the previous run.
	search := later(start.Add(-lead), from)
	if earlier := p.within(wallTime(search, c.zone), wallTime(start, c.zone)); len(earlier) > 0 {
		search = earlier[len(earlier)-1].Add(-change.before)
	}
	// An hourly schedule still runs once an hour through the change, so its runs aren't reported as lost or doubled.
	hourly := p.hours == hourUnit.all()
	runs := map[int64]int{}
	for run, ok := c.Next(search); ok && !run.After(end); run, ok = c.Next(run) {
		wall := wallTime(run, c.zone)
		runs[wall.Unix()]++
		if !p.matches(wall) {
			effects.extra = append(effects.extra, wall)
		} else if runs[wall.Unix()] == 2 && !hourly {
			effects.doubled = append(effects.doubled, wall)
		}
	}
	for _, wall := range p.within(wallTime(start, c.zone), wallTime(end, c.zone)) {
		switch {
		case runs[wall.Unix()] > 0:
		case change.shift() < 0 || !change.covers(wall):
			effects.missed = append(effects.missed, wall)
		case !hourly:
			effects.skipped = append(effects.skipped, wall)
		}
	}
}

// leapFindings warns when the time zone skips a whole date in the coming year.
func (c *Cron) leapFindings(from time.Time) []Finding {
	var findings []Finding
	for _, leap := range c.leaps {
		if !leap.at.After(from) || leap.at.After(from.AddDate(1, 0, 0)) {
			continue
		}
		start, end := leap.span()
		eve := start.Add(-time.Second)
		jump := fmt.Sprintf("the clocks in %s jump from %s to %s", words.Code(c.zone.String()), dateAndClock(start), dateAndClock(end))
		// robfig/cron's search by days can't get past the day before the leap, but its search by hours can.
		if c.pattern.months.has(int(eve.Month())) && !c.pattern.daysIn(eve.Year(), int(eve.Month())).has(eve.Day()) {
			findings = append(findings, warning(problem.SkippedDay, fmt.Sprintf(
				"On a real cluster, the controller's search for the next run never finishes, because %s. The simulation still shows the later runs.", jump)))
		} else if lost := c.pattern.within(eve, end.Add(-time.Second)); len(lost) > 0 {
			findings = append(findings, warning(problem.ClockChangeLost, fmt.Sprintf("The schedule doesn't run at %s, because %s.", listWalls(lost), jump)))
		}
	}
	return findings
}
