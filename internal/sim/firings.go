package sim

import (
	"sort"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/words"
)

// Fates of a CronJob's slot. One after the end of the run has none.
const (
	Ran      = "ran"
	RanLate  = "late"
	Replaced = "replaced"
	Skipped  = "skipped"
)

// Firing is one slot of a schedule, or one run of a window.
type Firing struct {
	At          time.Time
	Cutoff, End time.Time // of a window's run
	Fate, Why   string
	Job         *Workload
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
		if at = r.Start; s.Window != nil {
			at = at.Add(-1) // a window may open at the very start
		}
	}
	for {
		var ok bool
		if at, ok = r.nextSlot(s, at); !ok || !to.IsZero() && !at.Before(to) || at.Year() > 9999 {
			return
		}
		firing := Firing{At: at}
		if s.Window != nil && !s.Window.Spec.Bare {
			firing.Cutoff, firing.End = s.Window.Run(at)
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
	return r.startedWhere(s, func(slotRecord) bool { return true })
}

// CaughtUp lists the slots that a CronJob ran although they were not on its schedule in the run: those missed
// before the start, and past slots of a schedule that was edited.
func (r *Run) CaughtUp(s *Schedule) []Firing {
	return r.startedWhere(s, func(slot slotRecord) bool {
		if slot.at <= 0 {
			return true
		}
		if r.Workloads[slot.job].Created == slot.at {
			return false
		}
		next, _ := r.nextSlot(s, r.Clock(slot.at-1))
		return !next.Equal(r.Clock(slot.at))
	})
}

func (r *Run) startedWhere(s *Schedule, wanted func(slotRecord) bool) (firings []Firing) {
	if s.Workload == None {
		return nil
	}
	w := r.Workloads[s.Workload]
	for _, slot := range w.Cron.slots {
		if slot.job != None && wanted(slot) {
			firing := Firing{At: r.Clock(slot.at)}
			r.tellFate(w, &firing)
			firings = append(firings, firing)
		}
	}
	return firings
}

func (r *Run) nextSlot(s *Schedule, after time.Time) (time.Time, bool) {
	if s.Workload == None {
		return s.Next(after)
	}
	w := r.Workloads[s.Workload]
	versions := w.Cron.versions
	for i, version := range versions {
		from := after
		if begins := r.Clock(version.from); from.Before(begins) {
			if from = begins; i > 0 {
				from = from.Add(-1)
			}
		}
		next, ok := slotsAfter(version.schedule, version.anchor).Next(from)
		if ok && (i+1 == len(versions) || r.Offset(next) < versions[i+1].from) {
			return next, r.Offset(next) < w.Deleted
		}
	}
	return time.Time{}, false
}

func (r *Run) tellFate(w *Workload, f *Firing) {
	at := r.Offset(f.At)
	if at > r.End {
		return
	}
	record := w.Cron.recordAt(at)
	obstacle := r.slotObstacle(w, f.At, record.heldBy)
	if record.job == None {
		f.Fate, f.Why = Skipped, obstacle
		return
	}
	f.Fate, f.Job = Ran, r.Workloads[record.job]
	job := f.Job.Job
	switch {
	case job.Replaced:
		f.Fate, f.Why = Replaced, "deleted after "+words.Duration(f.Job.Deleted-f.Job.Created)+" to make way for the next, under Replace"
	case f.Job.Created > at:
		f.Fate, f.Why = RanLate, words.Duration(f.Job.Created-at)+" late: "+obstacle
	}
	switch {
	case job.FirstRan == Never && !job.spec.Suspend:
		f.Why = sentences(f.Why, "the Job was created, but its pod never ran")
	case job.FirstRan != Never && job.FirstRan > f.Job.Created:
		f.Why = sentences(f.Why, "its pod was Pending for "+words.Duration(job.FirstRan-f.Job.Created))
	}
	if job.Failure != "" {
		f.Why = sentences(f.Why, "the Job failed: "+job.Failure)
	}
}

func (c *Cron) recordAt(at Time) slotRecord {
	if i := sort.Search(len(c.slots), func(i int) bool { return c.slots[i].at >= at }); i < len(c.slots) && c.slots[i].at == at {
		return c.slots[i]
	}
	return slotRecord{job: None}
}

func (c *Cron) versionAt(at Time) *cronVersion {
	return &c.versions[max(0, sort.Search(len(c.versions), func(i int) bool { return c.versions[i].from > at })-1)]
}

func sentences(first, second string) string {
	if first == "" {
		return second
	}
	return first + "; " + second
}

// slotObstacle says what kept a slot from starting on time.
func (r *Run) slotObstacle(w *Workload, slot time.Time, heldBy string) string {
	at := r.Offset(slot)
	version := w.Cron.versionAt(at)
	spec := &version.object.Spec
	switch {
	case heldBy != "" && heldBy == JobName(w.Name, slot):
		return "a Job of that name exists, since names change only once a minute"
	case heldBy != "":
		return heldBy + " was still running, under Forbid"
	case at < 0:
		return "it was missed before the start"
	case spec.Suspend:
		return "the CronJob was suspended"
	case r.isDown(controllerManager, at):
		return "the controller was down"
	case !slot.After(version.anchor):
		return "it is not after the CronJob's creation or its lastScheduleTime"
	case spec.StartingDeadlineSeconds != nil:
		return "the controller did not see it within startingDeadlineSeconds"
	}
	return "the schedule was edited, and the controller looks back over the new one"
}

// JobName is the name of a CronJob's Job for a slot.
func JobName(cronJob string, slot time.Time) string {
	return cronJob + "-" + strconv.FormatInt(slot.Unix()/60, 10)
}

// ScheduledTimestamp is the annotation that the controller puts on the Job: the slot in timeZone, or else in UTC.
func (r *Run) ScheduledTimestamp(s *Schedule, slot time.Time) string {
	cron, created, zone := r.Workloads[s.Workload].Cron, max(0, r.Offset(slot)), time.UTC
	if record := cron.recordAt(r.Offset(slot)); record.job != None {
		created = r.Workloads[record.job].Created
	}
	if version := cron.versionAt(created); version.object.Spec.TimeZone != nil {
		zone = version.schedule.Zone()
	}
	return slot.In(zone).Format(time.RFC3339)
}
