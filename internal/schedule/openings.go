package schedule

import "time"

// openings is a window's runs as seen from one starting moment.
type openings struct {
	*Window
	floor     time.Time // runs lie strictly after this
	cronFloor time.Time // and so do their wall times, before the offset is added
	firstRate time.Time
}

// From returns the window's opening times when the simulation starts, and a new window is created, at a moment.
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
	// AWS skips a period whose cron day was over when the window was created.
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

// rateAnchor returns a rate's first run, and what is assumed to arrive at it.
func (w *Window) rateAnchor(from time.Time) (first time.Time, assumption string) {
	switch {
	case w.start.given && !w.start.Before(from) && !w.start.Before(w.created.Time):
		return w.start.Time, ""
	case w.nextSeen.given:
		return w.nextSeen.Time, ""
	case w.start.given && (w.spec.Live || w.created.given) && !w.start.Before(w.created.Time):
		return w.start.Time, "The rate is assumed to count from " + w.spec.FieldName("StartDate") + ". An update of the window may have moved it."
	case w.created.given:
		return w.created.Add(w.rate), "The rate is assumed to count from CreatedDate. An update of the window may have moved it."
	case w.spec.Live:
		return from.Add(w.rate), "Nothing here says when this window last ran, so its rate is counted from the start. Add its NextExecutionTime."
	case w.start.given:
		return from.Add(w.rate), "AWS replaces a past " + w.spec.FieldName("StartDate") + " with the time of creation. The first run is assumed to come one interval later."
	}
	return from.Add(w.rate), "AWS does not say when a rate with no " + w.spec.FieldName("StartDate") + " first runs. It is assumed to be one interval after creation."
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
	// In whole seconds, as a Duration spans only 292 years.
	seconds := int64(o.rate / time.Second)
	elapsed := max(0, after.Unix()-o.firstRate.Unix())
	next := time.Unix(o.firstRate.Unix()+elapsed/seconds*seconds, int64(o.firstRate.Nanosecond()))
	if !next.After(after) {
		next = next.Add(o.rate)
	}
	return next, true
}

// nextCron skips a wall time that does not exist, and takes one that repeats only the first time.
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

// Past reports whether all the window's runs lie before a moment, and if so gives a start that shows them.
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
