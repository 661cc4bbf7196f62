package schedule

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// clockEffects holds the wall times at which clock changes affect a schedule.
type clockEffects struct {
	skipped, doubled []time.Time // inside the hour that goes missing or repeats
	missed, extra    []time.Time // outside it: faults of robfig's search
}

func (e clockEffects) none() bool {
	return len(e.skipped)+len(e.doubled)+len(e.missed)+len(e.extra) == 0
}

// listWalls gives "02:00 and 02:30 on Sun 8 Mar 2026".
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
	zone, safe := c.zone.String(), ""
	if len(effects.missed)+len(effects.extra) == 0 {
		safe = c.outOfClockChanges(from)
	}
	add := func(code problem.Code, walls []time.Time, before, after string) {
		if len(walls) > 0 {
			findings = append(findings, Finding{Code: code, Message: before + listWalls(walls) + after, Replacement: safe, Warning: true})
		}
	}
	fault := ": a clock change in " + zone + " throws off the controller's search. A schedule in UTC avoids this."
	add(problem.ClockChangeLost, effects.skipped, "No run at ", ": the clocks in "+zone+" go forward past that time, and nothing makes up for it.")
	add(problem.ClockChangeLost, effects.missed, "No run at ", fault)
	add(problem.ClockChangeDoubled, effects.doubled, "Runs twice at ", ": the clocks in "+zone+" go back and show that time again.")
	add(problem.ClockChangeExtra, effects.extra, "An extra run at ", fault)
	return findings
}

// outOfClockChanges returns the nearest expression that no clock change affects, or "".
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

// compareRuns sets the controller's chain of runs round a clock change against the wall times that were meant.
func (c *Cron) compareRuns(from time.Time, change clockChange, effects *clockEffects) {
	p := &c.pattern
	start, end := change.at.Add(-change.shift().Abs()-time.Hour), change.at.Add(day+2*time.Hour)
	lead := 2 * day
	if first, _ := change.span(); first.Equal(first.Truncate(day)) && first.Day() == 1 && p.months != monthUnit.all() {
		// With no midnight on the 1st, the search by months lands on the wrong day and can pass over weeks.
		lead, end = 33*day, change.at.Add(93*day)
	}
	start = later(start, from)
	// The faults depend on where the search starts, which is at the previous run.
	search := later(start.Add(-lead), from)
	if earlier := p.within(wallTime(search, c.zone), wallTime(start, c.zone)); len(earlier) > 0 {
		search = earlier[len(earlier)-1].Add(-change.before)
	}
	// An hourly schedule keeps its rhythm through the change, so nothing seems lost or doubled.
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

// leapFindings warns of a date that the zone leaves out.
func (c *Cron) leapFindings(from time.Time) []Finding {
	var findings []Finding
	for _, leap := range c.leaps {
		if !leap.at.After(from) || leap.at.After(from.AddDate(1, 0, 0)) {
			continue
		}
		start, end := leap.span()
		eve := start.Add(-time.Second)
		message := "The clocks in " + c.zone.String() + " jump from " + dateAndClock(start) + " to " + dateAndClock(end) + ". "
		// robfig's search by days cannot get past the eve of the leap, but its search by hours can.
		if c.pattern.months.has(int(eve.Month())) && !c.pattern.daysIn(eve.Year(), int(eve.Month())).has(eve.Day()) {
			findings = append(findings, warning(problem.SkippedDay, message+
				"The real controller's search for the next run would never get past that. The runs shown carry on after it."))
		} else if lost := c.pattern.within(eve, end.Add(-time.Second)); len(lost) > 0 {
			findings = append(findings, warning(problem.ClockChangeLost, message+"There is no run at "+listWalls(lost)+"."))
		}
	}
	return findings
}
