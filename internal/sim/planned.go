package sim

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Fires reports whether a firing starts anything. Past the end of the run, it goes by the CronJob's last spec.
func (r *Run) Fires(s *Schedule, f Firing) bool {
	if f.Fate != "" || s.Workload == None {
		return f.Fate != Skipped
	}
	version := r.Workloads[s.Workload].Cron.current()
	interval, _ := version.schedule.Every()
	deadline := version.object.Spec.StartingDeadlineSeconds
	return !version.object.Spec.Suspend && f.At.After(version.anchor) && (deadline == nil || *deadline > 0 && kube.Seconds(*deadline) >= interval)
}

// MayOverlap reports whether two runs of the schedule can be under way at once.
func (r *Run) MayOverlap(s *Schedule) bool {
	if s.Workload == None {
		return s.Window != nil
	}
	policy := r.Workloads[s.Workload].Cron.current().object.Spec.ConcurrencyPolicy
	return policy == "" || policy == "Allow"
}

// NextFiring is the first firing from a moment on that starts anything. It looks only so far past skipped ones.
func (r *Run) NextFiring(s *Schedule, from time.Time) (time.Time, bool) {
	if s.Workload != None {
		if anchor := r.Workloads[s.Workload].Cron.versions[0].anchor; anchor.After(from) && anchor.After(r.Clock(r.End)) {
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
