package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/cluster"
)

// Firing is one slot of a schedule, or one run of a window.
type Firing struct {
	At          time.Time
	Cutoff, End time.Time // of a window's run

	// These are for a CronJob's slot.
	Fate     Fate
	Obstacle Obstacle // if it was skipped or late
	HeldBy   string   // the Job in its way
	Refusal  string   // by the API server
	Job      *Workload

	Deadline   time.Duration // its startingDeadlineSeconds, if it has any
	Expired    bool          // it was held up, and only the deadline kept it from starting late
	ManyMissed bool          // the controller counted over 100 missed slots when it started this one
}

// Firings lists a schedule's firings in [from, to), up to a limit. Edits in mid-run are followed.
// A zero to means no end.
func (r *Run) Firings(s *Schedule, from, to time.Time, limit int) (firings []Firing) {
	if limit > 0 {
		r.VisitFirings(s, from, to, func(f Firing) bool {
			firings = append(firings, f)
			return len(firings) < limit
		})
	}
	return firings
}

// VisitFirings is Firings for a caller that may stop early, by returning false.
func (r *Run) VisitFirings(s *Schedule, from, to time.Time, visit func(Firing) bool) {
	at := from.Add(-1)
	if at.Before(r.Start) {
		at = r.Start
		if s.Times.FiresAtCreation() {
			at = at.Add(-1) // a window may open at the very start
		}
	}
	for {
		var ok bool
		at, ok = r.nextSlot(s, at)
		if !ok || !to.IsZero() && !at.Before(to) || at.Year() > 9999 {
			return
		}
		firing := Firing{At: at}
		if cutoff, end, lasts := s.Times.Run(at); lasts {
			firing.Cutoff, firing.End = cutoff, end
		} else if s.Workload != None {
			r.tellFate(r.Workloads[s.Workload], &firing)
		}
		if !visit(firing) {
			return
		}
	}
}

// Started lists the slots for which a CronJob made a Job, caught up or not.
func (r *Run) Started(s *Schedule) []Firing {
	return r.startedWhere(s, func(cluster.Slot) bool { return true })
}

// CaughtUp lists the slots that a CronJob ran although they were not on its schedule in the run: those missed
// before the start, and past slots of a schedule that was edited.
func (r *Run) CaughtUp(s *Schedule) []Firing {
	return r.startedWhere(s, func(slot cluster.Slot) bool {
		if slot.At <= 0 {
			return true
		}
		if r.Workloads[slot.Job].Created == slot.At {
			return false
		}
		next, _ := r.nextSlot(s, r.Clock(slot.At-1))
		return !next.Equal(r.Clock(slot.At))
	})
}

func (r *Run) startedWhere(s *Schedule, wanted func(cluster.Slot) bool) (firings []Firing) {
	if s.Workload == None {
		return nil
	}
	w := r.Workloads[s.Workload]
	for _, slot := range w.Cron.Slots {
		if slot.Job != None && wanted(slot) {
			firing := Firing{At: r.Clock(slot.At)}
			r.tellFate(w, &firing)
			firings = append(firings, firing)
		}
	}
	return firings
}

func (r *Run) nextSlot(s *Schedule, after time.Time) (time.Time, bool) {
	if s.Workload == None {
		return s.Series.Next(after)
	}
	w := r.Workloads[s.Workload]
	versions := w.Cron.Versions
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
			return next, r.Offset(next) < w.Deleted
		}
	}
	return time.Time{}, false
}

// ScheduledTimestamp is the annotation that the controller puts on the Job: the slot in timeZone, or else in UTC.
func (r *Run) ScheduledTimestamp(s *Schedule, slot time.Time) string {
	cron, created, zone := r.Workloads[s.Workload].Cron, max(0, r.Offset(slot)), time.UTC
	if i, found := cron.FindSlot(r.Offset(slot)); found && cron.Slots[i].Job != None {
		created = r.Workloads[cron.Slots[i].Job].Created
	}
	if version := cron.VersionAt(created); version.Object.Spec.TimeZone != nil {
		zone = version.Schedule.Zone()
	}
	return slot.In(zone).Format(time.RFC3339)
}
