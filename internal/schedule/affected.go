package schedule

import (
	"slices"
	"time"
)

// Effect is what a DST change does to a run. Its values appear in reports.
type Effect string

// These are the effects.
const (
	Lost    Effect = "lost"
	Doubled Effect = "doubled" // This is the second of two runs at the same wall time.
	Extra   Effect = "extra"   // The run is at a time that the expression doesn't match.
)

// AffectedRun is a run that a DST change removes or adds.
type AffectedRun struct {
	Effect
	At      time.Time // For a run in the skipped hour, this is the time of the DST change.
	Wall    time.Time
	Skipped bool // The wall time doesn't exist, because the clocks skip it.
}

// ClockChange is a change in a time zone's UTC offset, which is usually a DST change.
type ClockChange struct {
	At    time.Time
	Shift time.Duration
}

// ClockChanges lists a time zone's offset changes between two times.
func ClockChanges(zone *time.Location, from, to time.Time) (changes []ClockChange) {
	for _, change := range clockChanges(zone, from, to) {
		changes = append(changes, ClockChange{change.at, change.shift()})
	}
	return changes
}

func affectedWithin(all []AffectedRun, from, to time.Time) []AffectedRun {
	all = slices.DeleteFunc(all, func(u AffectedRun) bool { return u.At.Before(from) || !u.At.Before(to) })
	for i := 1; i < len(all); i++ { // The list is short, so an insertion sort is enough.
		for j := i; j > 0 && all[j].At.Before(all[j-1].At); j-- {
			all[j], all[j-1] = all[j-1], all[j]
		}
	}
	return all
}

// AffectedRuns implements Schedule.
func (c *Cron) AffectedRuns(from, to time.Time) (affected []AffectedRun) {
	if c.spec == nil || c.pattern.hours == hourUnit.all() && c.pattern.allYear() {
		return nil
	}
	lead := from.Add(-3 * day)
	for _, change := range clockChanges(c.zone, lead, to) {
		var effects clockEffects
		if change.shift().Abs() < day/2 {
			c.compareRuns(lead, change, &effects)
		}
		for _, wall := range effects.skipped {
			affected = append(affected, AffectedRun{Lost, change.at, wall, true})
		}
		for effect, walls := range map[Effect][]time.Time{Lost: effects.missed, Doubled: effects.doubled, Extra: effects.extra} {
			for _, wall := range walls {
				affected = append(affected, AffectedRun{effect, wall.Add(-change.after), wall, false})
			}
		}
	}
	return affectedWithin(affected, from, to)
}

// AffectedRuns implements Schedule. A window opens only once at a repeated time, so no run is doubled.
func (w *Window) AffectedRuns(from, to time.Time) (affected []AffectedRun) {
	if w.spec.Disabled || w.cron == nil || w.cron.hours == hourUnit.all() {
		return nil
	}
	for _, change := range clockChanges(w.zone, from, to) {
		start, end := change.span()
		if change.shift() < 0 || w.end.given && change.at.After(w.end.Time) || w.start.given && change.at.Before(w.start.Time) {
			continue
		}
		for _, wall := range w.cron.within(start.Add(-w.offset-time.Second), end.Add(-w.offset-time.Second)) {
			affected = append(affected, AffectedRun{Lost, change.at, wall.Add(w.offset), true})
		}
	}
	return affectedWithin(affected, from, to)
}
