package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Firing is one slot of a schedule, or one run of a window.
type Firing struct {
	At          time.Time
	Cutoff, End time.Time // of a window's run

	// Its work is under way from Start to Until, as simulated or as expected. Both are zero if it starts nothing.
	Start, Until time.Time

	// Fate is for a CronJob's slot within the run. Expected is for one that is waiting or was not simulated, unless it is to run on time.
	Fate, Expected Fate
	Obstacle       Obstacle // if it was skipped or late
	HeldBy         string   // the Job in its way
	Refusal        string   // by the API server
	Job            Workload

	Deadline   time.Duration // its startingDeadlineSeconds, if it has any
	Expired    bool          // it was held up, and only the deadline kept it from starting late
	ManyMissed bool          // the controller counted over 100 missed slots when it started this one
}

// Firings lists a schedule's firings in [from, to), up to a limit. Edits in mid-run are followed.
// A zero to means no end.
func (r *Run) Firings(s Schedule, from, to time.Time, limit int) (firings []Firing) {
	if limit > 0 {
		r.VisitFirings(s, from, to, func(f Firing) bool {
			firings = append(firings, f)
			return len(firings) < limit
		})
	}
	return firings
}

// VisitFirings is Firings for a caller that may stop early, by returning false.
func (r *Run) VisitFirings(s Schedule, from, to time.Time, visit func(Firing) bool) {
	c, end := r.courseOf(s), r.Clock(r.End())
	var held *hold
	r.VisitSlots(s, from, to, func(at time.Time) bool {
		f := Firing{At: at}
		switch {
		case s.Lasts():
			f = windowRun(s, at)
		case s.Workload() != None && c.waiting != nil && at.Equal(c.waiting.At):
			f = *c.waiting
		case s.Workload() != None && !at.After(end):
			r.tellFate(s, &f)
		default:
			if held == nil {
				held = new(c.holdBefore(at))
			}
			c.project(held, &f)
		}
		return visit(f)
	})
}

func windowRun(s Schedule, open time.Time) Firing {
	cutoff, end, _ := s.Times().Run(open)
	return Firing{At: open, Cutoff: cutoff, End: end, Start: open, Until: end}
}

// VisitSlots is VisitFirings for a caller that needs only the times.
func (r *Run) VisitSlots(s Schedule, from, to time.Time, visit func(time.Time) bool) {
	at := from.Add(-1)
	if at.Before(r.Start()) {
		at = r.Start()
		if s.Times().FiresAtCreation() {
			at = at.Add(-1) // a window may open at the very start
		}
	}
	for {
		var ok bool
		at, ok = r.nextSlot(s, at)
		if !ok || !to.IsZero() && !at.Before(to) || at.Year() > 9999 || !visit(at) {
			return
		}
	}
}

// Started lists the slots for which a CronJob made a Job, caught up or not.
func (r *Run) Started(s Schedule) []Firing {
	return r.startedWhere(s, func(history.Slot) bool { return true })
}

// CaughtUp lists what is not on the schedule in the run, and yet is at work in it: a slot that was missed before the start,
// a past slot of a schedule that was edited, or a window that is open already.
func (r *Run) CaughtUp(s Schedule) []Firing {
	if open, _, found := s.OpenAt(r.Start()); found && open.Before(r.Start()) {
		return []Firing{windowRun(s, open)}
	}
	if policy := s.of.RunPolicy; !policy.Missed.IsZero() && !policy.Suspended {
		f := Firing{At: policy.Missed, Start: r.Start(), Until: r.Start().Add(policy.Length)}
		if f.At.Before(f.Start) {
			f.Expected, f.Obstacle = RanLate, BeforeStart
		}
		return []Firing{f}
	}
	return r.startedWhere(s, func(slot history.Slot) bool {
		if slot.At <= 0 {
			return true
		}
		if r.Workload(slot.Job).Created() == slot.At {
			return false
		}
		next, _ := r.nextSlot(s, r.Clock(slot.At-1))
		return !next.Equal(r.Clock(slot.At))
	})
}

func (r *Run) startedWhere(s Schedule, wanted func(history.Slot) bool) (firings []Firing) {
	if s.Workload() == None {
		return nil
	}
	for _, slot := range r.Workload(s.Workload()).of.Cron.Slots {
		if slot.Job != None && wanted(slot) {
			firings = append(firings, r.firingOf(s, slot))
		}
	}
	return firings
}

// firingOf also takes a Job that the text shows running, which has no slot in the run.
func (r *Run) firingOf(s Schedule, slot history.Slot) Firing {
	f := Firing{At: r.Clock(slot.At)}
	if job := r.Workload(slot.Job); job.Object() != nil || job.of.Inferred {
		f.Job, f.Fate, f.Start, f.Until = job, Ran, f.At, r.Clock(r.courseOf(s).endOf(job))
		return f
	}
	r.tellFate(s, &f)
	return f
}

func (r *Run) nextSlot(s Schedule, after time.Time) (time.Time, bool) {
	if s.Workload() == None {
		return s.Series().Next(after)
	}
	w := r.Workload(s.Workload())
	versions := w.of.Cron.Versions
	for i, version := range versions {
		from := after
		if begins := r.Clock(version.From); from.Before(begins) {
			from = begins
			if i > 0 {
				from = from.Add(-1)
			}
		}
		next, ok := version.Schedule.From(version.Anchor).Next(from)
		if ok && (i+1 == len(versions) || r.Offset(next) < versions[i+1].From) {
			return next, r.Offset(next) < w.Deleted()
		}
	}
	return time.Time{}, false
}

// ScheduledTimestamp is the annotation that the controller puts on the Job: the slot in timeZone, or else in UTC.
func (r *Run) ScheduledTimestamp(s Schedule, slot time.Time) string {
	cron, created, zone := r.Workload(s.Workload()).of.Cron, max(0, r.Offset(slot)), time.UTC
	if i, found := cron.FindSlot(r.Offset(slot)); found && cron.Slots[i].Job != None {
		created = r.Workload(cron.Slots[i].Job).Created()
	}
	if version := cron.VersionAt(created); version.Object.Spec.TimeZone != nil {
		zone = version.Schedule.Zone()
	}
	return slot.In(zone).Format(time.RFC3339)
}
