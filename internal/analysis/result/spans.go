package result

import (
	"sort"
	"time"
)

// VisitSpans visits the firings that are active at some point in [from, to), in the order in which they start. It skips firings that start nothing.
// If to is zero, the range has no end.
func (r *Run) VisitSpans(s Schedule, from, to time.Time, visit func(Firing) bool) {
	const mostIdle = 50_000
	c, done := r.courseOf(s), false
	offer := func(f Firing) bool {
		switch {
		case done, f.Start.IsZero():
		case !to.IsZero() && !f.Start.Before(to):
			done = true
		case f.Until.After(from) || !f.Start.Before(from):
			done = !visit(f)
		}
		return !done
	}
	since := from.Add(-2 * c.Length) // A late run starts at most one run's duration after its scheduled time.
	if s.Workload() == None {
		for _, f := range r.CaughtUp(s) {
			offer(f)
		}
		if open, _, found := s.OpenAt(from); found {
			since = open
		}
	} else {
		at := r.Offset(from)
		for i := sort.Search(len(c.jobs), func(i int) bool { return c.reach[i] >= at }); i < len(c.jobs) && !done; i++ {
			offer(r.firingOf(s, c.jobs[i]))
		}
		if c.waiting != nil {
			offer(*c.waiting)
		}
		if end := r.Clock(r.End() + 1); since.Before(end) || c.first.free.After(since) {
			since = end
		}
		if anchor := r.Workload(s.Workload()).of.Cron.Current().Anchor; anchor.After(since) { // The dump was taken after the simulation's start time.
			since = anchor
		}
	}
	if done || c.Suspended || c.first.free.Sub(r.Clock(r.End())) > endless/2 {
		return
	}
	idle := 0
	r.VisitFirings(s, since, to, func(f Firing) bool {
		idle++
		if !f.Start.IsZero() {
			idle = 0
		}
		return offer(f) && idle < mostIdle && (idle > 0 || c.Length < endless || c.Concurrency != "Forbid")
	})
}

// NextFiring returns when the schedule next starts a run, at or after from. It ignores runs that catch up at the simulation's start time.
func (r *Run) NextFiring(s Schedule, from time.Time) (at time.Time, found bool) {
	r.VisitSpans(s, from, time.Time{}, func(f Firing) bool {
		caughtUp := f.Start.Equal(r.Start()) && (s.Workload() != None || f.At.Before(r.Start()))
		found = !f.Start.Before(from) && !caughtUp
		if found {
			at = f.Start
		}
		return !found
	})
	return at, found
}

// Overlaps finds the schedules that are active at the same time as a firing. It is fastest if the firings are passed in time order.
type Overlaps struct {
	run  *Run
	next []upcoming
}

// upcoming caches a schedule's first run that ends after the time asked.
type upcoming struct {
	asked, start, until int64 // These are Unix times. The entry is valid for any time in [asked, until).
}

// Overlaps returns an Overlaps that caches its work, so use the same one for many firings.
func (r *Run) Overlaps() *Overlaps { return &Overlaps{r, make([]upcoming, r.Schedules().Len())} }

// seconds returns the firing's start and end as Unix times. A run of zero length counts as one second.
func (f Firing) seconds() (start, until int64) {
	return f.Start.Unix(), max(f.Until.Unix(), f.Start.Unix()+1)
}

// Of lists the schedules that overlap the firing. That includes the firing's own schedule if another of its runs overlaps.
func (o *Overlaps) Of(s Schedule, f Firing) (others []Schedule) {
	const never = 1 << 62
	if f.Start.IsZero() {
		return nil
	}
	start, until := f.seconds()
	for i, other := range o.run.Schedules().All() {
		next := &o.next[i]
		if other == s || start < next.asked || start >= next.until {
			*next = upcoming{start, never, never}
			o.run.VisitSpans(other, f.Start, time.Time{}, func(rival Firing) bool {
				if other == s && rival.At.Equal(f.At) && rival.Job == f.Job {
					return true
				}
				next.start, next.until = rival.seconds()
				return false
			})
		}
		if next.start < until {
			others = append(others, other)
		}
		if other == s {
			*next = upcoming{}
		}
	}
	return others
}

// LengthAssumed reports whether the duration of the schedule's runs is assumed, because the input does not give it.
func (r *Run) LengthAssumed(s Schedule) bool { return r.courseOf(s).Assumed }

// Length returns the known or assumed duration of one run of a schedule. For a window, it is the duration of the next run.
func (r *Run) Length(s Schedule) time.Duration {
	if !s.Lasts() {
		return r.courseOf(s).Length
	}
	open, _ := s.Series().Next(r.Start().Add(-1))
	_, end, _ := s.Times().Run(open)
	return end.Sub(open)
}
