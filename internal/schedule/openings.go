package schedule

import (
	"fmt"
	"time"
)

// openings is the series of a window's runs for one simulation start time.
type openings struct {
	*Window
	floor     time.Time // All runs are strictly after this time.
	cronFloor time.Time // All cron times are strictly after this wall time, before the offset is added.
	firstRate time.Time
}

// From returns the window's opening times for a simulation that starts at the given time. A new window is created at that time.
func (w *Window) From(created time.Time) Series { return w.openings(created) }

func (w *Window) openings(from time.Time) *openings {
	o := &openings{Window: w, floor: from}
	if w.created.given {
		o.floor = later(from, w.created.Time)
	}
	switch {
	case w.start.given && !w.start.Before(o.floor):
		o.floor = w.start.Add(-time.Nanosecond)
	case w.rate > 0:
		o.floor = o.floor.Add(-time.Nanosecond)
	}
	// AWS skips a run if its cron day had already passed when the window was created.
	switch {
	case w.offset == 0:
	case w.created.given:
		o.cronFloor = wallTime(w.created.Time, w.zone)
	case !w.spec.Live && w.start.Equal(from):
		o.cronFloor = wallTime(from, w.zone).Add(-time.Nanosecond)
	case !w.spec.Live:
		o.cronFloor = wallTime(from, w.zone)
	}
	o.firstRate, _ = w.rateAnchor(from)
	return o
}

// rateAnchor returns the first run of a rate schedule, and a message about any assumption that it needed.
func (w *Window) rateAnchor(from time.Time) (first time.Time, assumption string) {
	const moved = "The rate is assumed to count from %s. If the window was updated later, the actual times may differ."
	switch {
	case w.start.given && !w.start.Before(from) && !w.start.Before(w.created.Time):
		return w.start.Time, ""
	case w.nextSeen.given:
		return w.nextSeen.Time, ""
	case w.start.given && (w.spec.Live || w.created.given) && !w.start.Before(w.created.Time):
		return w.start.Time, fmt.Sprintf(moved, w.spec.code("StartDate"))
	case w.created.given:
		return w.created.Add(w.rate), fmt.Sprintf(moved, "`CreatedDate`")
	case w.spec.Live:
		return from.Add(w.rate), "The rate is assumed to count from the simulation's start time, because the input doesn't say when this window last ran. " +
			"Add its `NextExecutionTime` to get the actual times."
	case w.start.given:
		return from.Add(w.rate), fmt.Sprintf("The first run is assumed to be one interval after creation, because AWS replaces a past %s with the creation time.",
			w.spec.code("StartDate"))
	}
	return from.Add(w.rate), fmt.Sprintf("The first run is assumed to be one interval after creation. AWS doesn't document when a rate with no %s first runs.",
		w.spec.code("StartDate"))
}

func (o *openings) Next(after time.Time) (time.Time, bool) {
	next, ok := o.unbounded(later(after, o.floor))
	if !ok || o.spec.Disabled || o.end.given && next.After(o.end.Time) {
		return time.Time{}, false
	}
	return next.In(after.Location()), true
}

func (o *openings) unbounded(after time.Time) (time.Time, bool) {
	switch {
	case o.cron != nil:
		return o.nextCron(after)
	case o.rate == 0:
		at, exists := firstInstant(o.at, o.zone)
		return at, exists && at.After(after)
	}
	// The arithmetic uses whole seconds, because a Duration spans only 292 years.
	seconds := int64(o.rate / time.Second)
	elapsed := max(0, after.Unix()-o.firstRate.Unix())
	next := time.Unix(o.firstRate.Unix()+elapsed/seconds*seconds, int64(o.firstRate.Nanosecond()))
	if !next.After(after) {
		next = next.Add(o.rate)
	}
	return next, true
}

// nextCron skips a wall time that doesn't exist, and uses only the first occurrence of a repeated one.
func (o *openings) nextCron(after time.Time) (time.Time, bool) {
	wall := later(later(wallTime(after, o.zone).Add(-o.offset), o.cronFloor), newYear(yearUnit.low).Add(-time.Second))
	for {
		var ok bool
		wall, ok = o.cron.next(wall, o.cron.lastYear())
		if !ok {
			return time.Time{}, false
		}
		if next, exists := firstInstant(wall.Add(o.offset), o.zone); exists && next.After(after) {
			return next, true
		}
	}
}

func (w *Window) firstRun(from time.Time) (time.Time, bool) {
	return w.openings(from).Next(from.Add(-time.Nanosecond))
}

// Past reports whether all of the window's runs are before the given time. If so, it returns a simulation start time that shows them.
func (w *Window) Past(from time.Time) (start time.Time, past bool) {
	if _, runs := w.firstRun(from); runs {
		return time.Time{}, false
	}
	end := from
	if w.end.given && w.end.Before(end) {
		end = w.end.Time
	}
	var starts []time.Time
	if at, exists := firstInstant(w.at, w.zone); exists && w.cron == nil && w.rate == 0 {
		starts = append(starts, at.Add(-time.Hour))
	}
	if w.start.given {
		starts = append(starts, w.start.Add(-w.offset))
	}
	switch {
	case w.rate > 0 && end.Before(from):
		starts = append(starts, end.Add(-min(w.rate, longestRate/10)*10), end.Add(-w.rate))
	case w.cron != nil && w.cron.years != nil:
		starts = append(starts, newYear(w.cron.years[0]).Add(-day))
	case w.cron != nil:
		starts = append(starts, end.AddDate(0, -1, 0), end.AddDate(-1, 0, 0), end.AddDate(-30, 0, 0))
	}
	for _, start := range starts {
		if first, runs := w.firstRun(start); runs && !first.After(from) {
			return start.UTC(), true
		}
	}
	return time.Time{}, false
}
