package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
)

// Halted reports whether the run leaves a CronJob in a state in which none of its later slots can start.
func (r *Run) Halted(s Schedule) bool {
	if s.Workload() == None {
		return s.of.RunPolicy.Suspended
	}
	version := r.Workload(s.Workload()).of.Cron.Current()
	interval, _ := version.Schedule.Every()
	deadline := version.Object.Spec.StartingDeadlineSeconds
	return version.Object.Spec.Suspend || deadline != nil && (*deadline == 0 || kube.Seconds(*deadline) < interval)
}

// TimesAt is the schedule in force at a moment, which an edit in mid-run may have changed.
func (r *Run) TimesAt(s Schedule, at Time) schedule.Schedule {
	if s.Workload() == None {
		return s.Times()
	}
	return r.Workload(s.Workload()).of.Cron.VersionAt(at).Schedule
}

// MayOverlap reports whether two runs of the schedule can be under way at once.
func (r *Run) MayOverlap(s Schedule) bool {
	if s.Workload() == None {
		return s.Lasts()
	}
	policy := r.Workload(s.Workload()).of.Cron.Current().Object.Spec.ConcurrencyPolicy
	return policy == "" || policy == "Allow"
}

// AffectedRuns lists the runs that clock changes take away or add between two moments. One that starts nothing loses none.
func (r *Run) AffectedRuns(s Schedule, from, to time.Time) []schedule.AffectedRun {
	if from.Before(r.Start()) {
		from = r.Start()
	}
	if r.Halted(s) || !from.Before(to) {
		return nil
	}
	return r.TimesAt(s, r.Offset(from)).AffectedRuns(from, to)
}

// EquivalenceKey is the same for schedules whose runs are the same from a moment on, so that they can share the work of listing them. It may be "".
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
