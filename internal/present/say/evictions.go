package say

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WhyEvicted gives the cause of an eviction. The caller has already named the pod and said that it is evicted.
func WhyEvicted(run *result.Run, e *history.Eviction) string {
	p := run.Pod(e.Pod)
	node := words.Code(run.NodeName(p.Node()))
	switch e.Cause {
	case history.ByTaint:
		return WhyCounting(run, new(run.Countdowns().At(e.Countdown)))
	case history.ByPreemption:
		by := run.Pod(e.By)
		return words.Sentences(fmt.Sprintf("The scheduler preempts the pod to make room for %s, which has a higher priority (%d versus %d).",
			by.Mention().Beside(p.Mention()), by.Priority(), p.Priority()),
			words.Sentences(slices.Concat(by.Shape().Spec.Origins("", kube.AddedPriority), p.Shape().Spec.Origins("", kube.AddedPriority))...),
			whyThatVictim(p.Mention(), e.Chosen))
	case history.ByDrain:
		return words.Sentences(node+" is drained.", AfterHold(run, e))
	case history.ByNodeDeleted:
		return fmt.Sprintf("Node %s is deleted, and the pod garbage collector removes its pods %s later.", node, words.Duration(result.OrphanWait))
	case history.ByPressure:
		return whyKubeletEvicted(run, e)
	case history.ByReclaim:
		if run.Node(p.Node()).At(e.At).Up() {
			return fmt.Sprintf("The kubelet on %s stops the pod when the node gets its spot notice, regardless of any PDB.", node)
		}
		return fmt.Sprintf("The cloud provider reclaims %s when its notice period ends, regardless of any PDB.", node)
	}
	return unworded(e.Cause)
}

// Onset says what happens at a departure's Begin time. It is a lowercase label that fits before "at +1m".
func Onset(t *result.Departure) string {
	switch {
	case t.Countdown == nil:
		return "eviction"
	case t.Countdown.Failure == t.Begin:
		return "its node fails"
	}
	return "countdown starts"
}

// AfterHold names the PDB that kept a drain from evicting the pod sooner. It is "" if none did.
func AfterHold(run *result.Run, e *history.Eviction) string {
	if e.Held == nil {
		return ""
	}
	if d := run.Drain(e.By); d.Turn().Forced != nil && d.Turn().From+d.Timeout() == e.At {
		return fmt.Sprintf("%s blocks the eviction, so the pod is deleted when the drain times out, bypassing the PDB.", pdbOf(e.Held))
	}
	return fmt.Sprintf("The eviction waits until %s allows it.", pdbOf(e.Held))
}

// Loss tells the whole story of an evicted pod: why it is evicted, and whether it is replaced.
// It begins in lowercase, so that it can follow a condition such as "If `node-1` fails, ".
func Loss(run *result.Run, e *history.Eviction) string {
	p := run.Pod(e.Pod)
	evicted, details := p.Mention().A()+" is evicted", ""
	outcome, back := run.Succession(p)
	switch e.Cause {
	case history.ByTaint:
		c := new(run.Countdowns().At(e.Countdown))
		evicted, details = evicted+" "+byTaint(c), alsoDecides(run, c)
		if delay := usualDetection(run, c); delay > 0 && back != result.Never { // Without it, the parts don't add up to the outage.
			template := "That countdown starts when the node is marked as unreachable, %s after it fails."
			if c.Toleration == nil {
				template = "The node gets that taint %s after it fails."
			}
			details = words.Sentences(fmt.Sprintf(template, words.Duration(delay)), details)
		}
	case history.ByDrain:
		details = AfterHold(run, e)
	case history.ByPreemption, history.ByNodeDeleted, history.ByPressure, history.ByReclaim:
		details = WhyEvicted(run, e)
	}
	if outcome == result.NameHeld || outcome == result.JobWaits {
		return words.Sentences(evicted+", and then gets stuck in Terminating.", whyNotRecreated(run, p), details, Repair(run.RepairBehind(p)))
	}
	succession, _ := Succession(run, p)
	return words.Sentences(evicted+".", details, succession)
}

// byTaint is a clause that follows "is evicted" in the story of a failure or a drain, which can only add the unreachable taint.
func byTaint(c *history.Countdown) string {
	name, limit := words.Code(c.Taint.String()), words.Duration(c.Length())
	switch {
	case c.Toleration == nil:
		return "because it doesn't tolerate " + name
	case c.Taint.Key != taint.Unreachable:
		return fmt.Sprintf("when its %s toleration of %s expires, which would happen anyway", limit, name)
	}
	return fmt.Sprintf("when its %s toleration expires", limit)
}

// FailureBehind says when the node of an evicted pod failed, for a reader who has no timeline. It is "" if no failure caused the eviction.
func FailureBehind(run *result.Run, e *history.Eviction) string {
	if e.Cause != history.ByTaint {
		return ""
	}
	c := new(run.Countdowns().At(e.Countdown))
	host := run.Node(run.Pod(e.Pod).Node())
	node, at := words.Code(host.Name()), words.Duration(c.Failure)
	if c.Failure == result.Never && host.At(max(0, c.Start)).FailedAt >= 0 && (c.Resumed == nil || host.At(0).Condition == history.Ready) {
		return ""
	}
	if c.Start <= 0 || c.Failure == result.Never {
		return node + " is already down when the simulation starts."
	}
	if delay := usualDetection(run, c); delay > 0 {
		return fmt.Sprintf("%s fails at +%s, and is marked as unreachable %s later.", node, at, words.Duration(delay))
	}
	return fmt.Sprintf("%s fails at +%s.", node, at)
}
