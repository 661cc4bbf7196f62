package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
)

// Halted reports whether the simulation leaves a CronJob in a state in which none of its later runs can start.
func (r *Run) Halted(s Schedule) bool {
	if s.Workload() == None {
		return s.of.RunPolicy.Suspended
	}
	version := r.Workload(s.Workload()).of.Cron.Current()
	interval, _ := version.Schedule.Every()
	deadline := version.Object.Spec.StartingDeadlineSeconds
	return version.Object.Spec.Suspend || deadline != nil && (*deadline == 0 || kube.Seconds(*deadline) < interval)
}

// TimesAt returns the schedule that applies at the given time. An edit during the simulation may have changed it.
func (r *Run) TimesAt(s Schedule, at Time) schedule.Schedule {
	if s.Workload() == None {
		return s.Times()
	}
	return r.Workload(s.Workload()).of.Cron.VersionAt(at).Schedule
}

// MayOverlap reports whether two runs of the schedule can be active at the same time.
func (r *Run) MayOverlap(s Schedule) bool {
	if s.Workload() == None {
		return s.Lasts()
	}
	policy := r.Workload(s.Workload()).of.Cron.Current().Object.Spec.ConcurrencyPolicy
	return policy == "" || policy == "Allow"
}

// AffectedRuns lists the runs that DST changes remove or add between two times. A halted schedule has none.
func (r *Run) AffectedRuns(s Schedule, from, to time.Time) []schedule.AffectedRun {
	if from.Before(r.Start()) {
		from = r.Start()
	}
	if r.Halted(s) || !from.Before(to) {
		return nil
	}
	return r.TimesAt(s, r.Offset(from)).AffectedRuns(from, to)
}

// EquivalenceKey returns a key that is equal for schedules whose runs are identical after since, so that a caller can list those runs once.
// The key is "" if the schedule's runs can't be shared.
func (r *Run) EquivalenceKey(s Schedule) (key string, since time.Time) {
	since = r.Clock(r.End() + time.Second)
	if line, isLine := s.Item().Object.(*manifest.Expression); isLine {
		return line.Text, r.Start()
	}
	c := r.courseOf(s)
	if s.Workload() == None || c.tight || c.Suspended || c.first.free.After(since.Add(time.Minute)) || r.Workload(s.Workload()).Deleted() != Never {
		return "", since
	}
	version := r.Workload(s.Workload()).of.Cron.Current()
	if _, counts := version.Schedule.Every(); counts || version.Anchor.After(since) {
		return "", since
	}
	return version.Object.Spec.Schedule + " " + version.Schedule.Zone().String() + " " + c.Length.String(), since
}
