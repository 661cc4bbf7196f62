package result

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/control/cronjob"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Fate is what happened at one of a CronJob's scheduled times. Its values appear in the JSON report.
type Fate string

// These are the values of Fate. A scheduled time after the simulation's end has NoFate.
const (
	NoFate   Fate = ""
	Ran      Fate = "ran"
	RanLate  Fate = "late"
	Replaced Fate = "replaced"
	Skipped  Fate = "skipped"
	Waiting  Fate = "waiting" // The simulation ends before the result is known.
)

// Obstacle is what kept a Job from starting at its scheduled time.
type Obstacle uint8

// These are the values of Obstacle.
const (
	NoObstacle Obstacle = iota
	NameTaken           // A Job with the same name already exists.
	Forbidden           // The concurrency policy is Forbid, and an earlier Job is still active.
	Refused             // The API server rejected the Job because of a quota.
	BeforeStart
	Suspended
	ManagerDown
	BeforeCreation // The scheduled time is before the CronJob's creation or its lastScheduleTime.
	PastDeadline
	Rescheduled
)

// tellFate fills in the firing for a CronJob's scheduled time within the simulation, including when its Job starts and ends.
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

// tellPast fills in the firing from what has already happened, and predicts nothing.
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

// mayYetStart reports whether a longer simulation could still create a Job for the scheduled time.
// That requires it to be the latest one, and its obstacle to clear before the deadline.
func (r *Run) mayYetStart(s Schedule, f *Firing) bool {
	w := r.Workload(s.Workload())
	if next, more := r.nextSlot(s, f.At); more && r.Offset(next) <= r.End() || w.Deleted() != Never || !f.At.After(w.of.Cron.Since()) {
		return false
	}
	deadline := w.of.Cron.Current().Object.Spec.StartingDeadlineSeconds
	inTime := deadline == nil || r.End()-r.Offset(f.At) < kube.Seconds(*deadline)
	return r.cluster.EditsToCome || inTime && !r.Halted(s) && (f.Obstacle == Forbidden || f.Obstacle == Refused || f.Obstacle == ManagerDown)
}

// tellDeadline sets Deadline and Expired for a skipped run.
// The run has expired if its obstacle cleared after the deadline but before the next scheduled time.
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
	// The blocking Job is the one from the most recent scheduled time that has a Job.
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

// LosesRuns reports whether the schedule loses or doubles a run because of a DST change, or the controller skips or replaces a run.
func (r *Run) LosesRuns(s Schedule) bool { return r.MeetsClockChange(s) || r.SkipsSlots(s) }

// SkipsSlots reports whether the controller skips or replaces any run of the schedule during the simulation.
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

// MeetsClockChange reports whether a DST change loses or doubles a run of the schedule.
func (r *Run) MeetsClockChange(s Schedule) bool {
	return slices.ContainsFunc(r.cluster.History.Diagnostics, func(d history.Diagnostic) bool { return d.Object == s.ID() && d.Code.IsClockChange() })
}
