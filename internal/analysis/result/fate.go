package result

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/control/cronjob"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Fate is what became of a CronJob's slot. Its values are the report's.
type Fate string

// The fates. A slot after the end of the run has none.
const (
	NoFate   Fate = ""
	Ran      Fate = "ran"
	RanLate  Fate = "late"
	Replaced Fate = "replaced"
	Skipped  Fate = "skipped"
	Waiting  Fate = "waiting" // the run ends before it is decided
)

// Obstacle is what kept a slot from starting on time.
type Obstacle uint8

// The obstacles.
const (
	NoObstacle Obstacle = iota
	NameTaken           // a Job of that name exists
	Forbidden           // by the concurrency policy
	Refused             // by a quota
	BeforeStart
	Suspended
	ManagerDown
	BeforeCreation // or before lastScheduleTime
	PastDeadline
	Rescheduled
)

// tellFate is for a CronJob's slot within the run.
func (r *Run) tellFate(s Schedule, f *Firing) {
	r.tellPast(s, f)
	if !f.Job.Exists() {
		return
	}
	c := r.courseOf(s)
	f.Start, f.Until = r.Clock(f.Job.Created()), r.Clock(c.endOf(f.Job))
	if f.Fate == Waiting && f.Until.Sub(f.Start) < c.Length {
		f.Expected = Replaced
	}
}

// tellPast goes only by what has happened.
func (r *Run) tellPast(s Schedule, f *Firing) {
	w, at := r.Workload(s.Workload()), r.Offset(f.At)
	if i, found := w.of.Cron.FindSlot(at); found {
		slot := w.of.Cron.Slots[i]
		f.HeldBy, f.Refusal, f.ManyMissed = slot.HeldBy, slot.Refusal, slot.Missed > cronjob.ManyMisses
		if slot.Job != None {
			f.Job = r.Workload(slot.Job)
		}
	}
	if !f.Job.Exists() || f.Job.Created() > at {
		f.Obstacle = r.obstacle(w, f)
	}
	switch {
	case !f.Job.Exists() && r.mayYetStart(s, f):
		f.Fate = Waiting
	case !f.Job.Exists():
		f.Fate = Skipped
		r.tellDeadline(w, f)
	case f.Job.of.Job.Replaced:
		f.Fate = Replaced
	case min(f.Job.Job().Finished, f.Job.Deleted()) == Never && w.of.Cron.Current().Object.Spec.ConcurrencyPolicy == "Replace":
		f.Fate = Waiting
	case f.Job.Created() > at:
		f.Fate = RanLate
	default:
		f.Fate = Ran
	}
}

// mayYetStart reports whether a longer run could give a slot its Job: it is still the latest, and its way may come free in time.
func (r *Run) mayYetStart(s Schedule, f *Firing) bool {
	w := r.Workload(s.Workload())
	if next, more := r.nextSlot(s, f.At); more && r.Offset(next) <= r.End() || w.Deleted() != Never || !f.At.After(w.of.Cron.Since()) {
		return false
	}
	deadline := w.of.Cron.Current().Object.Spec.StartingDeadlineSeconds
	inTime := deadline == nil || r.End()-r.Offset(f.At) < kube.Seconds(*deadline)
	return r.cluster.EditsToCome || inTime && !r.Halted(s) && (f.Obstacle == Forbidden || f.Obstacle == Refused || f.Obstacle == ManagerDown)
}

// tellDeadline finds whether a skipped slot was still the latest when its way was free.
func (r *Run) tellDeadline(w Workload, f *Firing) {
	at := r.Offset(f.At)
	version := w.of.Cron.VersionAt(at)
	if version.Object.Spec.StartingDeadlineSeconds == nil {
		return
	}
	f.Deadline = kube.Seconds(*version.Object.Spec.StartingDeadlineSeconds)
	free := Never
	for _, outage := range r.cluster.History.Outages {
		if f.Obstacle == ManagerDown && outage.Component == history.ControllerManager && outage.From <= at && at < outage.To {
			free = outage.To
		}
	}
	for _, later := range w.of.Cron.Versions {
		if f.Obstacle == Suspended && later.From > at && !later.Object.Spec.Suspend {
			free = min(free, later.From)
		}
	}
	// The Job in its way is that of the last slot to have one.
	for i, _ := w.of.Cron.FindSlot(at); f.Obstacle == Forbidden && i > 0; i-- {
		if id := w.of.Cron.Slots[i-1].Job; id != None {
			job := r.Workload(id)
			free = min(job.Job().Finished, job.Deleted())
			if free == Never && job.Job().FirstRan != Never {
				length, _ := w.of.Cron.JobLength()
				free = max(r.End(), Add(job.Job().FirstRan, length))
			}
			break
		}
	}
	next, more := version.Schedule.From(version.Anchor).Next(f.At)
	f.Expired = free != Never && free-at >= f.Deadline && (!more || free < r.Offset(next))
}

func (r *Run) obstacle(w Workload, f *Firing) Obstacle {
	at := r.Offset(f.At)
	version := w.of.Cron.VersionAt(at)
	switch spec := &version.Object.Spec; {
	case f.Refusal != "":
		return Refused
	case f.HeldBy != "" && f.HeldBy == cronjob.JobName(w.Name(), f.At):
		return NameTaken
	case f.HeldBy != "":
		return Forbidden
	case at < 0:
		return BeforeStart
	case spec.Suspend:
		return Suspended
	case r.ManagerStopped(at, at):
		return ManagerDown
	case !f.At.After(version.Anchor):
		return BeforeCreation
	case spec.StartingDeadlineSeconds != nil:
		return PastDeadline
	}
	return Rescheduled
}

// LosesRuns reports whether a clock change or the controller costs the schedule a run, or doubles one.
func (r *Run) LosesRuns(s Schedule) bool { return r.MeetsClockChange(s) || r.SkipsSlots(s) }

// SkipsSlots reports whether the controller skips or replaces one within the run.
func (r *Run) SkipsSlots(s Schedule) (loses bool) {
	toLookAt := 2000
	if s.Workload() != None {
		r.VisitFirings(s, r.Start(), r.Clock(r.End()+1), func(f Firing) bool {
			loses, toLookAt = f.Fate == Skipped || f.Fate == Replaced || f.Fate == Waiting && (f.Start.IsZero() || f.Expected == Replaced), toLookAt-1
			return !loses && toLookAt > 0
		})
	}
	return loses
}

// MeetsClockChange reports whether one loses or doubles a run of the schedule.
func (r *Run) MeetsClockChange(s Schedule) bool {
	return slices.ContainsFunc(r.cluster.History.Diagnostics, func(d history.Diagnostic) bool { return d.Object == s.ID() && d.Code.IsClockChange() })
}
