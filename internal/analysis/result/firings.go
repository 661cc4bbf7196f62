package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Firing is one scheduled time of a schedule, or one run of a maintenance window.
type Firing struct {
	At          time.Time
	Cutoff, End time.Time // These are set only for a maintenance window.

	// The run is active from Start to Until, either as simulated or as predicted. Both are zero if nothing starts.
	Start, Until time.Time

	// Fate is set for a CronJob's scheduled time within the simulation.
	// Expected is the prediction for a run that is Waiting or was not simulated. It is empty if the run is expected to start on time.
	Fate, Expected Fate
	Obstacle       Obstacle // why the run was skipped or late
	HeldBy         string   // the name of the Job that blocked the run
	Refusal        string   // the API server's message if it rejected the Job
	Job            Workload

	Deadline   time.Duration // the CronJob's startingDeadlineSeconds, if it is set
	Expired    bool          // The run was blocked, and only the deadline kept it from starting late.
	ManyMissed bool          // The controller counted over 100 missed start times when it started this run.
}

// Firings lists a schedule's firings in [from, to), up to a limit. It follows edits made during the simulation. If to is zero, the range has no end.
func (r *Run) Firings(s Schedule, from, to time.Time, limit int) (firings []Firing) {
	if limit > 0 {
		r.VisitFirings(s, from, to, func(f Firing) bool {
			firings = append(firings, f)
			return len(firings) < limit
		})
	}
	return firings
}

// VisitFirings is like Firings, but calls visit for each firing until visit returns false.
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

// VisitSlots is like VisitFirings, but gives only the scheduled times.
func (r *Run) VisitSlots(s Schedule, from, to time.Time, visit func(time.Time) bool) {
	at := from.Add(-1)
	if at.Before(r.Start()) {
		at = r.Start()
		if s.Times().FiresAtCreation() {
			at = at.Add(-1) // A window may open exactly at the simulation's start time.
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

// Started lists the scheduled times for which a CronJob created a Job, including those that it caught up on.
func (r *Run) Started(s Schedule) []Firing {
	return r.startedWhere(s, func(history.Slot) bool { return true })
}

// CaughtUp lists the runs that are active during the simulation although Firings does not list them.
// Such a run was missed before the simulation's start time, or was already in the past when the schedule was edited, or is a window that is already open.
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

// firingOf builds the firing for a scheduled time that has a Job. It also accepts a Job from the input, which the simulation did not schedule.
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

// ScheduledTimestamp returns the annotation that the controller puts on the Job. It is the scheduled time in the CronJob's timeZone, or else in UTC.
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
