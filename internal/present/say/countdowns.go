package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WhyCounting explains a countdown to eviction. It names the taint, the toleration that set the time, and anything else that changed the time.
func WhyCounting(run *result.Run, c *history.Countdown) string {
	if c.Toleration == nil {
		return words.Sentences("The pod doesn't tolerate the taint "+words.Code(c.Taint.String())+".", alsoDecides(run, c))
	}
	return words.Sentences(whyTolerated(run, run.Pod(c.Pod), c.Toleration, &c.Taint), alsoDecides(run, c))
}

// alsoDecides names the rules that make a countdown differ from what the pod's tolerations suggest. It is often "".
func alsoDecides(run *result.Run, c *history.Countdown) string {
	sentences := ignoredToleration(run, run.Pod(c.Pod), c.Toleration, &c.Taint)
	if c.Ignored > 0 {
		sentences = words.Sentences(sentences,
			fmt.Sprintf("Changing the toleration to %s had no effect, because the countdown had already started.", words.Duration(c.Ignored)))
	}
	if c.Restarted {
		sentences = words.Sentences(sentences,
			fmt.Sprintf("The countdown started over at +%s, when the controller manager restarted.", words.Duration(c.Start)))
	}
	return words.Sentences(sentences, whenTainted(run, c), whenResumed(c))
}

// whenResumed says when a countdown from a dump began, and which field shows that. It is "" for any other countdown.
func whenResumed(c *history.Countdown) string {
	if c.Resumed == nil {
		return ""
	}
	began := "The countdown began " + words.Duration(-c.Start) + " before the simulation's start time, "
	if c.Start == 0 {
		began = "The countdown begins at the simulation's start time, "
	}
	switch c.Resumed.Source {
	case history.ByTimeAdded:
		return began + "according to the taint's `timeAdded`."
	case history.ByBinding:
		return began + "when the pod was scheduled."
	case history.ByCondition:
		return began + "if the node was tainted as soon as its Ready condition changed. The input doesn't show the taint's `timeAdded`."
	case history.ByNothing:
		return "The input doesn't show when the countdown began, so the eviction may come sooner."
	}
	return unworded(c.Resumed.Source)
}

// followsDetection reports whether a countdown began when a failed node was marked as unreachable.
func followsDetection(c *history.Countdown) bool {
	return !c.Restarted && c.Failure != result.Never && c.Taint.Key == taint.Unreachable
}

// usualDetection is the delay between a node's failure and its taint, if that is simply the grace period. Otherwise it is 0.
func usualDetection(run *result.Run, c *history.Countdown) result.Time {
	if grace := run.PhaseAt(c.Start).Timings.Grace; followsDetection(c) && c.Start == c.Failure+grace && whyTaintedThen(run, c) == "" {
		return grace
	}
	return 0
}

// whenTainted explains the delay between a node's failure and its taint. It is "" if that delay is simply the grace period.
func whenTainted(run *result.Run, c *history.Countdown) string {
	if !followsDetection(c) {
		return ""
	}
	why := whyTaintedThen(run, c)
	if why == "" {
		return ""
	}
	return fmt.Sprintf("The node was tainted %s after its last heartbeat. %s", words.Duration(c.Start-c.Failure), why)
}

func whyTaintedThen(run *result.Run, c *history.Countdown) string {
	timings, tainting := run.PhaseAt(c.Start).Timings, run.Taintings().At(c.Tainting)
	switch usual := c.Failure + timings.Grace + timings.TaintLag; {
	case c.Start == usual:
		return ruleOfDetection(run, c.Start)
	case run.ManagerStopped(c.Failure, c.Start):
		return "The controller manager restarted in between, which starts `node-monitor-grace-period` over."
	case c.Start > tainting.Later && tainting.Interval > 0:
		return fmt.Sprintf("The node controller taints only one node per zone every %s. "+
			"In a zone of up to %d nodes, it pauses while at least %d%% of them, but not all, are down.",
			words.Duration(tainting.Interval), result.SmallZone, result.UnhealthyPercent)
	}
	return ""
}

// ruleOfDetection explains the time that it takes to taint a failed node. It is "" if that is the grace period that people expect.
func ruleOfDetection(run *result.Run, at result.Time) string {
	phase := run.PhaseAt(at)
	timings, unset := phase.Timings, latency.Unset.Timings(run.Spec().Minor()).Grace
	switch explicit := latency.Default.Timings(run.Spec().Minor()).Grace; {
	case timings.TaintLag > 0:
		return fmt.Sprintf("`node-monitor-grace-period` is %s, and Kubernetes 1.33 and earlier add the taint %s after that.",
			words.Duration(timings.Grace), words.Duration(timings.TaintLag))
	case phase.Running == latency.Unset && timings.Grace != unset && run.Spec().Latency.NodeMonitorGracePeriod == nil:
		return fmt.Sprintf("The controller manager runs with `--node-monitor-grace-period=%s`.", words.Duration(timings.Grace))
	case run.Input().Find(manifest.NodeConfigKey) == nil || unset == explicit || run.Spec().Latency.NodeMonitorGracePeriod != nil:
	case phase.Running == latency.Unset:
		return fmt.Sprintf("With no `workerLatencyProfile`, `node-monitor-grace-period` has its Kubernetes default. The `Default` profile would set it to %s.",
			words.Duration(explicit))
	case phase.Running == latency.Default:
		return fmt.Sprintf("The `Default` profile sets `node-monitor-grace-period` to %s. With no profile, it would be the Kubernetes default of %s.",
			words.Duration(explicit), words.Duration(unset))
	}
	return ""
}

// WhyOutlook explains when a pod would be evicted if its node stopped sending heartbeats, or why it would not be.
func WhyOutlook(run *result.Run, o result.Outlook) string {
	why := words.Sentences(whyCountdown(run, o), thenVolume(o))
	if repair := run.RepairAhead(&o); repair != nil {
		return words.Sentences(why, "This leaves out the platform's response.", Repair(repair))
	}
	return why
}

func whyCountdown(run *result.Run, o result.Outlook) string {
	switch {
	case o.Running != nil:
		return fmt.Sprintf("The taint %s has already started the countdown to eviction. A node failure doesn't change that countdown.",
			words.Code(o.Running.Taint.String()))
	case o.Untolerated != nil:
		return fmt.Sprintf("The pod doesn't tolerate %s. It has another toleration with that key, so it doesn't get the default one.",
			words.Code(o.Untolerated.String()))
	case o.Spared != result.NotSpared:
		return whyWouldBeSpared(o.Spared)
	}
	unreachable := &kube.Taint{Key: taint.Unreachable, Effect: kube.NoExecute}
	return words.Sentences("The node is tainted as unreachable after "+words.Duration(o.Detection)+".", ruleOfDetection(run, o.At),
		whyTolerated(run, o.Pod, o.Toleration, unreachable), ignoredToleration(run, o.Pod, o.Toleration, unreachable))
}

// whyWouldBeSpared is WhySpared for a failure that has not happened.
func whyWouldBeSpared(spared result.Spared) string {
	switch spared {
	case result.ControlPlaneLost:
		return "The control plane would be down, so nothing would taint the node or evict its pods."
	case result.AllNodesDown:
		return "Every node would be down, and the node controller evicts no pods when that happens."
	case result.ZoneDisrupted:
		return fmt.Sprintf("At least %d%% of the nodes in a small zone (up to %d nodes) would be down, so the node controller would stop tainting nodes there.",
			result.UnhealthyPercent, result.SmallZone)
	case result.NotSpared, result.NodeIsDeleted, result.TaintingOff, result.DaemonTolerates, result.ToleratesForEver, result.NodeIsBack, result.EndsFirst,
		result.RunEndsFirst, result.NotRunning:
	}
	return WhySpared(spared)
}

// WhySpared explains why a pod on a failed node is not evicted.
func WhySpared(spared result.Spared) string {
	switch spared {
	case result.NodeIsDeleted:
		return "The Node object has been deleted, so the pod garbage collector removes the pod instead."
	case result.ControlPlaneLost:
		return "The control plane is down, so nothing taints the node or evicts its pods."
	case result.AllNodesDown:
		return "Every node is down, and the node controller evicts no pods when that happens."
	case result.ZoneDisrupted:
		return fmt.Sprintf("At least %d%% of the nodes in a small zone (up to %d nodes) are down, so the node controller stops tainting nodes there.",
			result.UnhealthyPercent, result.SmallZone)
	case result.TaintingOff:
		return "The controller manager runs with `--node-eviction-rate=0`, so it never taints a node for eviction."
	case result.DaemonTolerates:
		return "DaemonSet pods tolerate an unreachable node indefinitely."
	case result.ToleratesForEver:
		return "The first matching toleration has no `tolerationSeconds`, so the pod tolerates the taint indefinitely."
	case result.NodeIsBack:
		return "The node recovers in time."
	case result.EndsFirst:
		return "The pod finishes or is deleted before it would be evicted."
	case result.RunEndsFirst:
		return "The simulation ends before a countdown starts."
	case result.NotRunning:
		return "The pod is not running."
	case result.NotSpared:
	}
	return unworded(spared)
}

// These correct what people expect of OpenShift's latency profiles after reading their names.
const (
	MediumIsSooner = "Medium evicts sooner than Default, because it shortens the toleration by more than it lengthens the grace period."
	ProfileLimits  = "Pods that already exist keep their old `tolerationSeconds`. The status update frequency doesn't change the time to eviction, " +
		"because heartbeats are leases that are renewed every 10s."
)
