package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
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
			by.Mention().Beside(p.Mention()), by.Priority(), p.Priority()), whyThatVictim(p.Mention(), e.Chosen))
	case history.ByDrain:
		return words.Sentences(node+" is drained.", afterHold(run, e))
	case history.ByNodeDeleted:
		return fmt.Sprintf("Node %s is deleted, and the pod garbage collector removes its pods %s later.", node, words.Duration(result.OrphanWait))
	case history.ByPressure:
		return whyKubeletEvicted(run, e)
	case history.ByReclaim:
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

// afterHold names the PDB that kept a drain from evicting the pod sooner. It is "" if none did.
func afterHold(run *result.Run, e *history.Eviction) string {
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
	switch e.Cause {
	case history.ByTaint:
		c := new(run.Countdowns().At(e.Countdown))
		details = alsoDecides(run, c)
		if c.Toleration == nil {
			evicted = fmt.Sprintf("%s is evicted because it doesn't tolerate %s", p.Mention().A(), words.Code(c.Taint.String()))
		} else {
			evicted = fmt.Sprintf("%s is evicted when its %s toleration expires", p.Mention().A(), words.Duration(c.Due-c.Start))
		}
	case history.ByDrain:
		details = afterHold(run, e)
	case history.ByPreemption, history.ByNodeDeleted, history.ByPressure, history.ByReclaim:
		details = WhyEvicted(run, e)
	}
	if outcome, _ := run.Succession(p); outcome == result.NameHeld || outcome == result.JobWaits {
		return words.Sentences(evicted+", and then gets stuck in Terminating.", whyNotRecreated(run, p), details)
	}
	succession, _ := Succession(run, p)
	return words.Sentences(evicted+".", details, succession)
}
