package result

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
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

func (r *Run) tellFate(w *Workload, f *Firing) {
	at := r.Offset(f.At)
	if at > r.End {
		return
	}
	if i, found := w.Cron.FindSlot(at); found {
		slot := w.Cron.Slots[i]
		f.HeldBy, f.Refusal, f.ManyMissed = slot.HeldBy, slot.Refusal, slot.Missed > cluster.ManyMisses
		if slot.Job != None {
			f.Job = r.Workloads[slot.Job]
		}
	}
	switch {
	case f.Job == nil:
		f.Fate, f.Obstacle = Skipped, r.obstacle(w, f)
		r.tellDeadline(w, f)
	case f.Job.Job.Replaced:
		f.Fate = Replaced
	case f.Job.Created > at:
		f.Fate, f.Obstacle = RanLate, r.obstacle(w, f)
	default:
		f.Fate = Ran
	}
}

// tellDeadline finds whether a skipped slot was still the latest when its way was free.
func (r *Run) tellDeadline(w *Workload, f *Firing) {
	at := r.Offset(f.At)
	version := w.Cron.VersionAt(at)
	if version.Object.Spec.StartingDeadlineSeconds == nil {
		return
	}
	f.Deadline = kube.Seconds(*version.Object.Spec.StartingDeadlineSeconds)
	free := Never
	for _, outage := range r.Outages {
		if f.Obstacle == ManagerDown && outage.Component == cluster.ControllerManager && outage.From <= at && at < outage.To {
			free = outage.To
		}
	}
	for _, later := range w.Cron.Versions {
		if f.Obstacle == Suspended && later.From > at && !later.Object.Spec.Suspend {
			free = min(free, later.From)
		}
	}
	// The Job in its way is that of the last slot to have one.
	for i, _ := w.Cron.FindSlot(at); f.Obstacle == Forbidden && i > 0; i-- {
		if id := w.Cron.Slots[i-1].Job; id != None {
			free = min(r.Workloads[id].Job.Finished, r.Workloads[id].Deleted)
			break
		}
	}
	next, more := version.Schedule.From(version.Anchor).Next(f.At)
	f.Expired = free <= r.End && free-at >= f.Deadline && (!more || free < r.Offset(next))
}

func (r *Run) obstacle(w *Workload, f *Firing) Obstacle {
	at := r.Offset(f.At)
	version := w.Cron.VersionAt(at)
	switch spec := &version.Object.Spec; {
	case f.Refusal != "":
		return Refused
	case f.HeldBy != "" && f.HeldBy == cluster.JobName(w.Name, f.At):
		return NameTaken
	case f.HeldBy != "":
		return Forbidden
	case at < 0:
		return BeforeStart
	case spec.Suspend:
		return Suspended
	case r.WasDown(cluster.ControllerManager, at):
		return ManagerDown
	case !f.At.After(version.Anchor):
		return BeforeCreation
	case spec.StartingDeadlineSeconds != nil:
		return PastDeadline
	}
	return Rescheduled
}

// LosesRuns reports whether a clock change or the controller costs the schedule a run, or doubles one.
func (r *Run) LosesRuns(s *Schedule) bool { return r.MeetsClockChange(s) || r.SkipsSlots(s) }

// SkipsSlots reports whether the controller skips or replaces one within the run.
func (r *Run) SkipsSlots(s *Schedule) (loses bool) {
	toLookAt := 2000
	if s.Workload != None {
		r.VisitFirings(s, r.Start, r.Clock(r.End+1), func(f Firing) bool {
			loses, toLookAt = f.Fate == Skipped || f.Fate == Replaced, toLookAt-1
			return !loses && toLookAt > 0
		})
	}
	return loses
}

// MeetsClockChange reports whether one loses or doubles a run of the schedule.
func (r *Run) MeetsClockChange(s *Schedule) bool {
	return slices.ContainsFunc(r.Diagnostics, func(d manifest.Diagnostic) bool { return d.Object == s.ID && strings.HasPrefix(d.Code, "clock-change") })
}
