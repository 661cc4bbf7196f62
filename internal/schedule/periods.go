package schedule

import "time"

// Periods is a recurring window of any program other than AWS. It defines when each run opens and closes.
type Periods struct {
	Opens       Series
	Closes      func(open time.Time) time.Time
	In          *time.Location
	Description string
	Explained   []Field
	// Cron, if set, is the expression that opens the window. Its warnings are reported for the window.
	Cron *Cron
}

// From implements Schedule.
func (p *Periods) From(time.Time) Series { return p.Opens }

// FiresAtCreation implements Schedule.
func (*Periods) FiresAtCreation() bool { return true }

// IsInterval implements Schedule.
func (*Periods) IsInterval() bool { return false }

// Run implements Schedule. Work may start until the end.
func (p *Periods) Run(open time.Time) (cutoff, end time.Time, lasts bool) {
	end = p.Closes(open)
	return end, end, true
}

// Zone implements Schedule.
func (p *Periods) Zone() *time.Location { return p.In }

// Noun implements Schedule.
func (*Periods) Noun() string { return "window" }

// Describe implements Schedule.
func (p *Periods) Describe() string { return p.Description }

// Fields implements Schedule.
func (p *Periods) Fields() []Field { return p.Explained }

// Findings implements Schedule. These programs don't accept @every, so it is never suggested.
func (p *Periods) Findings(from time.Time) (findings []Finding) {
	if p.Cron != nil {
		findings = p.Cron.surprises(from, false)
	}
	return findings
}

// AffectedRuns implements Schedule.
func (p *Periods) AffectedRuns(from, to time.Time) []AffectedRun {
	if p.Cron == nil {
		return nil
	}
	return p.Cron.AffectedRuns(from, to)
}

// Past implements Schedule.
func (*Periods) Past(time.Time) (time.Time, bool) { return time.Time{}, false }

// Shifted implements Schedule.
func (*Periods) Shifted(time.Duration) (string, bool) { return "", false }

// NextFunc adapts a function to the Series interface.
type NextFunc func(after time.Time) (time.Time, bool)

// Next implements Series.
func (f NextFunc) Next(after time.Time) (time.Time, bool) { return f(after) }

// Merged combines several series. A time that is in more than one appears once.
func Merged(all ...Series) Series {
	return NextFunc(func(after time.Time) (first time.Time, found bool) {
		for _, s := range all {
			if next, ok := s.Next(after); ok && (!found || next.Before(first)) {
				first, found = next, true
			}
		}
		return first, found
	})
}

// While returns the periods during which a condition is true. The condition may change only at the times in turns.
func While(turns Series, holds func(time.Time) bool) *Periods {
	const mostTurns = 20_000
	becomes := func(after time.Time, wanted bool) (time.Time, bool) {
		was := holds(after)
		for range mostTurns {
			next, ok := turns.Next(after)
			if !ok {
				break
			}
			is := holds(next)
			if is == wanted && was != wanted {
				return next, true
			}
			after, was = next, is
		}
		return after, false
	}
	return &Periods{
		Opens: NextFunc(func(after time.Time) (time.Time, bool) { return becomes(after, true) }),
		Closes: func(open time.Time) time.Time {
			if !holds(open) {
				return open
			}
			end, _ := becomes(open, false)
			return end
		},
	}
}

// OnTheWall interprets a series of wall times in a time zone. A wall time that a DST change skips happens at the time of the change.
func OnTheWall(walls Series, zone *time.Location) Series {
	return NextFunc(func(after time.Time) (time.Time, bool) {
		for wall, ok := walls.Next(wallTime(after, zone)); ok; wall, ok = walls.Next(wall) {
			if next := instantOf(wall, zone); next.After(after) {
				return next.In(after.Location()), true
			}
		}
		return time.Time{}, false
	})
}

// AddOnTheWall returns the time at which the clocks in a time zone have advanced by d.
func AddOnTheWall(t time.Time, d time.Duration, zone *time.Location) time.Time {
	return later(t, instantOf(wallTime(t, zone).Add(d), zone)).In(t.Location())
}

func instantOf(wall time.Time, zone *time.Location) time.Time {
	if t, exists := firstInstant(wall, zone); exists {
		return t
	}
	changes := clockChanges(zone, wall.Add(-2*day), wall.Add(2*day))
	for _, change := range changes {
		if change.covers(wall) {
			return change.at
		}
	}
	return wall.Add(-offsetAt(wall, zone))
}

// Lasting describes a window's length, as in "for 8 hours".
func Lasting(d time.Duration) string {
	if d == time.Hour || d == time.Minute || d == time.Second {
		return "for 1 " + interval(d)
	}
	return "for " + interval(d)
}
