package say

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WhyCounting is a clause that names the taint, and the toleration that set the time.
func WhyCounting(run *result.Run, c *history.Countdown) string {
	if c.Toleration == nil {
		return "it does not tolerate " + c.Taint.String() + AlsoDecides(run, c)
	}
	return "it tolerates " + c.Taint.String() + " for " + words.Duration(c.Due-c.Start) + AlsoDecides(run, c)
}

// AlsoDecides adds the rules that keep a countdown from being what its pod's tolerations suggest. It is often "".
func AlsoDecides(run *result.Run, c *history.Countdown) (clauses string) {
	clauses = shadows(run, run.Pod(c.Pod), c.Toleration, &c.Taint)
	if c.Ignored > 0 {
		clauses += "; an edit to " + words.Duration(c.Ignored) + " came too late, since a running countdown does not move"
	}
	if c.Restarted {
		return clauses + "; the countdown began again at +" + words.Duration(c.Start) + ", when the controller manager restarted"
	}
	if c.Failure == result.Never || c.Taint.Key != taint.Unreachable {
		return clauses
	}
	if rule := whyTaintedThen(run, c); rule != "" {
		clauses += "; the taint came " + words.Duration(c.Start-c.Failure) + " after its node went silent" + rule
	}
	return clauses
}

func whyTaintedThen(run *result.Run, c *history.Countdown) string {
	timings, tainting := run.PhaseAt(c.Start).Timings, run.Taintings().At(c.Tainting)
	switch usual := c.Failure + timings.Grace + timings.TaintLag; {
	case c.Start == usual:
		return ruleOfDetection(run, c.Start)
	case run.ManagerStopped(c.Failure, c.Start):
		return " (the controller manager stopped meanwhile, and a new one begins the grace period again)"
	case c.Start > tainting.Later && tainting.Interval > 0:
		return " (a zone's nodes take turns, one in " + words.Duration(tainting.Interval) + ", and none while too many of a small zone are down)"
	}
	return ""
}

// shadows names a later toleration that also matches, and would have given another time.
func shadows(run *result.Run, p result.Pod, first *kube.Toleration, t *kube.Taint) string {
	all := p.Shape().Spec.Tolerations
	at := slices.IndexFunc(all, func(own kube.Toleration) bool { return first != nil && own.String() == first.String() })
	for i := at + 1; at >= 0 && i < len(all); i++ {
		if run.Matcher().Tolerates(&all[i], t) && kube.Or(all[i].TolerationSeconds, -1) != kube.Or(first.TolerationSeconds, -1) {
			return "; the first toleration that matches decides, and its " + words.Ordinal(at+1) + " (" + first.String() + ") stands before its " +
				words.Ordinal(i+1) + " (" + all[i].String() + ")"
		}
	}
	return ""
}

// ruleOfDetection is in brackets, and is "" where the time to the taint is just the grace period that people expect.
func ruleOfDetection(run *result.Run, at result.Time) string {
	phase := run.PhaseAt(at)
	timings, unset := phase.Timings, latency.Unset.Timings(run.Spec().Minor()).Grace
	switch explicit := latency.Default.Timings(run.Spec().Minor()).Grace; {
	case timings.TaintLag > 0:
		return " (a grace period of " + words.Duration(timings.Grace) + ", and through Kubernetes 1.33 the taint comes " +
			words.Duration(timings.TaintLag) + " later)"
	case run.Input().Find(manifest.NodeConfigKey) == nil || unset == explicit || run.Spec().Latency.NodeMonitorGracePeriod != nil:
	case phase.Running == latency.Unset:
		return " (with no workerLatencyProfile the grace period is Kubernetes' own; an explicit Default sets " + words.Duration(explicit) + ")"
	case phase.Running == latency.Default:
		return " (the Default profile sets that grace period; with no profile it is Kubernetes' own " + words.Duration(unset) + ")"
	}
	return ""
}

// WhyOutlook is a clause that accounts for the countdown that a failure would bring, or for its absence.
func WhyOutlook(run *result.Run, o result.Outlook) string { return whyCountdown(run, o) + ThenDisk(o) }

func whyCountdown(run *result.Run, o result.Outlook) string {
	switch {
	case o.Running != nil:
		return "it is already counting down under " + o.Running.Taint.String() + ", and a running countdown does not move"
	case o.Untolerated != nil:
		return "no toleration matches " + o.Untolerated.String() + ", and one with that key keeps the default from being added"
	case o.Spared != result.NotSpared:
		return whySpared(o.Spared, "with it, ", "would be")
	}
	return words.Duration(o.Detection) + " to notice" + ruleOfDetection(run, o.At) + ", then the toleration " + o.Toleration.String() + Shadowed(run, o)
}

// Shadowed is a clause on a toleration that comes too late in the list to decide an outlook, or "".
func Shadowed(run *result.Run, o result.Outlook) string {
	return shadows(run, o.Pod, o.Toleration, &kube.Taint{Key: taint.Unreachable, Effect: kube.NoExecute})
}
