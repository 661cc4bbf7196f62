package schedule

import "time"

// A wall time is the time that the clocks in a time zone show. It is stored as a UTC time, so that arithmetic on it ignores DST changes.

func offsetAt(t time.Time, zone *time.Location) time.Duration {
	_, seconds := t.In(zone).Zone()
	return time.Duration(seconds) * time.Second
}

func wallTime(t time.Time, zone *time.Location) time.Time { return t.UTC().Add(offsetAt(t, zone)) }

// firstInstant returns the first instant at which the clocks show a wall time. It reports false if they skip it.
func firstInstant(wall time.Time, zone *time.Location) (time.Time, bool) {
	for _, near := range [...]time.Duration{-day, 0, day} {
		if t := wall.Add(-offsetAt(wall.Add(near), zone)); wallTime(t, zone).Equal(wall) {
			return t, true
		}
	}
	return time.Time{}, false
}

// clockChange is a change in a time zone's UTC offset.
type clockChange struct {
	at            time.Time
	before, after time.Duration
}

func (c clockChange) shift() time.Duration { return c.after - c.before }

// span gives the wall times that are skipped or repeated, from start up to but not including end.
func (c clockChange) span() (start, end time.Time) {
	return c.at.Add(min(c.before, c.after)), c.at.Add(max(c.before, c.after))
}

func (c clockChange) covers(wall time.Time) bool {
	start, end := c.span()
	return !wall.Before(start) && wall.Before(end)
}

func clockChanges(zone *time.Location, from, until time.Time) []clockChange {
	var changes []clockChange
	for t := from; ; {
		_, end := t.In(zone).ZoneBounds()
		if end.IsZero() || end.After(until) {
			return changes
		}
		// ZoneBounds also stops at the end of each year, and stops one day early in a leap year.
		if !end.After(t) {
			end = t.Add(day)
		}
		if before, after := offsetAt(t, zone), offsetAt(end, zone); before != after {
			changes = append(changes, clockChange{end.UTC(), before, after})
		}
		t = end
	}
}

func comingClockChanges(zone *time.Location, from time.Time) []clockChange {
	return clockChanges(zone, from, from.AddDate(1, 0, 0))
}

func newYear(year int) time.Time { return time.Date(year, time.January, 1, 0, 0, 0, 0, time.UTC) }

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
