package podautoscaler

import (
	"math"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// rules holds the scaling rules for one direction, with the defaults filled in.
type rules struct {
	window    time.Duration
	selects   string
	policies  []kube.ScalingPolicy
	tolerance float64
}

var (
	usualUp = rules{policies: []kube.ScalingPolicy{{Type: "Pods", Value: 4, PeriodSeconds: 15}, {Type: "Percent", Value: 100, PeriodSeconds: 15}},
		tolerance: 0.1}
	usualDown = rules{window: 5 * time.Minute, policies: usualUp.policies[1:], tolerance: 0.1}
)

func rulesOf(a *kube.Autoscaler, up bool) rules {
	r, stated := usualDown, kube.Or(a.Spec.Behavior, kube.Behavior{}).ScaleDown
	if up {
		r, stated = usualUp, kube.Or(a.Spec.Behavior, kube.Behavior{}).ScaleUp
	}
	if stated.StabilizationWindowSeconds != nil {
		r.window = kube.Seconds(*stated.StabilizationWindowSeconds)
	}
	if stated.Policies != nil {
		r.policies = stated.Policies
	}
	if stated.Tolerance != nil {
		r.tolerance = float64(stated.Tolerance.Milli) / 1000
	}
	r.selects = stated.SelectPolicy
	return r
}

func (r rules) longestPeriod() (longest time.Duration) {
	for _, policy := range r.policies {
		longest = max(longest, kube.Seconds(policy.PeriodSeconds))
	}
	return longest
}

// sample is a replica count or a change in the count. It expires when it is exactly as old as the window, because a real pass never runs early.
type sample struct {
	at    cluster.Time
	count int
}

// history is what the controller remembers of one autoscaler.
type history struct {
	recommended  []sample // each recommended count, with the last time it was recommended
	rises, falls []sample
	passed       cluster.Time // the last pass
	repeats      bool         // whether the last pass made a recommendation, which skipped passes would have repeated
}

// resume updates the history as if the skipped passes had run.
func (h *history) resume(now cluster.Time) {
	if h.repeats {
		h.recommended[len(h.recommended)-1].at = now - period
	}
	h.passed, h.repeats = now, false
}

func (h *history) recommend(now cluster.Time, replicas int) {
	const longestWindow = time.Hour
	h.recommended = slices.DeleteFunc(h.recommended, func(s sample) bool { return s.count == replicas || s.at <= now-longestWindow })
	h.recommended = append(h.recommended, sample{now, replicas})
}

// record stores a scaling event. Like the real controller, it overwrites an expired event in the same direction if there is one.
func (h *history) record(a *kube.Autoscaler, now cluster.Time, change int) {
	if a.Spec.Behavior == nil {
		return
	}
	changes := &h.falls
	if change > 0 {
		changes = &h.rises
	}
	for i, old := range slices.Backward(*changes) {
		if old.at <= now-rulesOf(a, change > 0).longestPeriod() {
			(*changes)[i] = sample{now, change}
			return
		}
	}
	*changes = append(*changes, sample{now, change})
}

// settled reports whether the replica count will stay the same if nothing but time changes.
func (h *history) settled(a *kube.Autoscaler, now cluster.Time) bool {
	up, down := rulesOf(a, true), rulesOf(a, false)
	within := func(length time.Duration) func(sample) bool { return func(s sample) bool { return s.at > now-length } }
	return !slices.ContainsFunc(h.recommended[:len(h.recommended)-1], within(max(up.window, down.window))) &&
		!slices.ContainsFunc(slices.Concat(h.rises, h.falls), within(max(up.longestPeriod(), down.longestPeriod())))
}

// stabilize records a recommendation, and returns the replica count that the stabilization windows and policies allow now.
func (h *history) stabilize(a *kube.Autoscaler, now cluster.Time, current, proposed int) int {
	up, down := rulesOf(a, true), rulesOf(a, false)
	lowest, highest := proposed, proposed
	for _, s := range h.recommended {
		if s.at > now-up.window {
			lowest = min(lowest, s.count)
		}
		if s.at > now-down.window {
			highest = max(highest, s.count)
		}
	}
	h.recommend(now, proposed)
	h.repeats = true
	if a.Spec.Behavior == nil { // Without a behavior field, the count can at most double or rise to four.
		return min(highest, max(2*current, 4))
	}
	desired := min(max(current, lowest), highest)
	if desired > current {
		return min(desired, max(current, h.limit(up, now, current, 1)))
	}
	return max(desired, min(current, h.limit(down, now, current, -1)))
}

// limit returns the furthest replica count that the policies allow. The sign is 1 for scaling up and -1 for scaling down.
func (h *history) limit(r rules, now cluster.Time, current, sign int) int {
	if r.selects == "Disabled" || len(r.policies) == 0 {
		return current
	}
	var limits []int
	for _, policy := range r.policies {
		before := current
		for _, change := range slices.Concat(h.rises, h.falls) {
			if change.at > now-kube.Seconds(policy.PeriodSeconds) {
				before -= change.count
			}
		}
		switch share := float64(policy.Value) / 100; {
		case policy.Type == "Pods":
			limits = append(limits, before+sign*int(policy.Value))
		case sign > 0:
			limits = append(limits, int(math.Ceil(float64(before)*(1+share))))
		default:
			limits = append(limits, int(float64(before)*(1-share)))
		}
	}
	if (r.selects == "Min") == (sign > 0) {
		return slices.Min(limits)
	}
	return slices.Max(limits)
}
