package schedule

import "time"

// Periods is a window of any program but AWS: when it opens, and when a run that opens then closes.
type Periods struct {
	Opens       Series
	Closes      func(open time.Time) time.Time
	In          *time.Location
	Description string
	Explained   []Field
	// Cron, if set, is the expression that opens it. Its warnings are the window's.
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

// Findings implements Schedule. These programs take no @every, so none is suggested.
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

// NextFunc is a function as a Series.
type NextFunc func(after time.Time) (time.Time, bool)

// Next implements Series.
func (f NextFunc) Next(after time.Time) (time.Time, bool) { return f(after) }

// Merged has the instants of all, each once.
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

// While makes periods of the stretches in which a test holds. The test may change only at one of the turns.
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

// OnTheWall reads a series of wall times in a zone. One that the clocks skip comes when they do so.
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

// AddOnTheWall gives the moment at which a zone's clocks have gone on by that much.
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

// Lasting words a window's length.
func Lasting(d time.Duration) string {
	if d == time.Hour || d == time.Minute || d == time.Second {
		return ", for 1 " + interval(d)
	}
	return ", for " + interval(d)
}
