package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
)

// Fires reports whether a firing starts anything. Past the end of the run, it goes by the CronJob's last spec.
func (r *Run) Fires(s *Schedule, f Firing) bool {
	if f.Fate != NoFate || s.Workload == None {
		return f.Fate != Skipped
	}
	return !r.Halted(s) && f.At.After(r.Workloads[s.Workload].Cron.Current().Anchor)
}

// Halted reports whether the run leaves a CronJob in a state in which none of its later slots can start.
func (r *Run) Halted(s *Schedule) bool {
	if s.Workload == None {
		return false
	}
	version := r.Workloads[s.Workload].Cron.Current()
	interval, _ := version.Schedule.Every()
	deadline := version.Object.Spec.StartingDeadlineSeconds
	return version.Object.Spec.Suspend || deadline != nil && (*deadline == 0 || kube.Seconds(*deadline) < interval)
}

// TimesAt is the schedule in force at a moment, which an edit in mid-run may have changed.
func (r *Run) TimesAt(s *Schedule, at Time) schedule.Schedule {
	if s.Workload == None {
		return s.Times
	}
	return r.Workloads[s.Workload].Cron.VersionAt(at).Schedule
}

// Length is how long one run of a schedule lasts, as far as is known.
func (r *Run) Length(s *Schedule) time.Duration {
	const longest = 365 * 24 * time.Hour
	if s.Workload != None {
		length, _ := r.Workloads[s.Workload].Cron.JobLength()
		return min(length, longest)
	}
	_, end, _ := s.Times.Run(r.Start)
	return end.Sub(r.Start)
}

// MayOverlap reports whether two runs of the schedule can be under way at once.
func (r *Run) MayOverlap(s *Schedule) bool {
	if s.Workload == None {
		return s.Lasts()
	}
	policy := r.Workloads[s.Workload].Cron.Current().Object.Spec.ConcurrencyPolicy
	return policy == "" || policy == "Allow"
}

// NextFiring is the first firing from a moment on that starts anything. It looks only so far past skipped ones.
func (r *Run) NextFiring(s *Schedule, from time.Time) (time.Time, bool) {
	if s.Workload != None {
		if anchor := r.Workloads[s.Workload].Cron.Versions[0].Anchor; anchor.After(from) && anchor.After(r.Clock(r.End)) {
			from = anchor // the dump is later than the start
		}
	}
	for _, count := range []int{1, 500} {
		for _, f := range r.Firings(s, from, time.Time{}, count) {
			if r.Fires(s, f) {
				return f.At, true
			}
		}
	}
	return time.Time{}, false
}
