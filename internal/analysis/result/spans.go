package result

import (
	"sort"
	"time"
)

// VisitSpans visits, in the order in which they start, the firings whose work is under way at some moment of [from, to).
// Those that start nothing are left out. A zero to means no end.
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
	since := from.Add(-2 * c.Length) // a late start comes at most one length after its slot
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
		if anchor := r.Workload(s.Workload()).of.Cron.Current().Anchor; anchor.After(since) { // the dump is later than the start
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

// NextFiring is when the schedule next starts anything, from a moment on. What it catches up on at the start does not count.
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

// Overlaps finds the schedules whose work is under way together with a firing's. It is quickest if asked in the order of time.
type Overlaps struct {
	run  *Run
	next []upcoming
}

// upcoming is a schedule's first span that ends after some moment.
type upcoming struct {
	asked, start, until int64 // in seconds; it holds for any moment from asked up to until
}

// Overlaps begins a series of questions.
func (r *Run) Overlaps() *Overlaps { return &Overlaps{r, make([]upcoming, r.Schedules().Len())} }

// seconds counts an instant as one.
func (f Firing) seconds() (start, until int64) {
	return f.Start.Unix(), max(f.Until.Unix(), f.Start.Unix()+1)
}

// Of has the firing's own schedule too, if another of its runs is among them.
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

// LengthAssumed reports whether nothing says how long the schedule's runs take.
func (r *Run) LengthAssumed(s Schedule) bool { return r.courseOf(s).Assumed }

// Length is how long one run of a schedule lasts, as far as is known. For a window, it is that of the next.
func (r *Run) Length(s Schedule) time.Duration {
	if !s.Lasts() {
		return r.courseOf(s).Length
	}
	open, _ := s.Series().Next(r.Start().Add(-1))
	_, end, _ := s.Times().Run(open)
	return end.Sub(open)
}
