package say

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WhyEvicted is a clause that gives the cause of an eviction.
func WhyEvicted(run *result.Run, e *history.Eviction) string {
	node := run.NodeName(run.Pod(e.Pod).Node())
	switch e.Cause {
	case history.ByTaint:
		return WhyCounting(run, new(run.Countdowns().At(e.Countdown)))
	case history.ByPreemption:
		return fmt.Sprintf("preempted to make room for %s, which has a higher priority (%d against %d). %s",
			run.Pod(e.By).ShortName(), run.Pod(e.By).Priority(), run.Pod(e.Pod).Priority(), whyThatVictim(e.Chosen))
	case history.ByDrain:
		return node + " is drained" + afterHold(run, e)
	case history.ByNodeDeleted:
		return "the Node " + node + " is deleted, and the pod garbage collector waits " + words.Duration(result.OrphanWait)
	case history.ByPressure:
		return whyKubeletEvicted(run, e)
	case history.ByReclaim:
		return node + " is reclaimed at the end of its notice, whatever the budgets say"
	}
	return unworded(e.Cause)
}

// afterHold names the budget that kept a drain from evicting the pod sooner.
func afterHold(run *result.Run, e *history.Eviction) string {
	if e.Held == nil {
		return ""
	}
	budget := "the budget " + e.Held.BudgetName
	if d := run.Drain(e.By); d.Turn().Forced != nil && d.Turn().From+d.Timeout() == e.At {
		return ", by force, though " + budget + " holds it"
	}
	return ", once " + budget + " allows it"
}

// WhySpared is a clause that says why a pod on a failed node is not evicted.
func WhySpared(spared result.Spared) string { return whySpared(spared, "", "is") }

func whySpared(spared result.Spared, given, is string) string {
	switch spared {
	case result.NodeIsDeleted:
		return "its node has been deleted, so the garbage collector removes it instead"
	case result.ControlPlaneLost:
		return given + "the control plane " + is + " down, so nothing taints the node, evicts or replaces"
	case result.AllNodesDown:
		return given + "every node " + is + " down, and then the controller evicts nothing"
	case result.ZoneDisrupted:
		return given + strconv.Itoa(result.UnhealthyPercent) + "% of a small zone " + is + " down, and then the controller taints no more nodes"
	case result.DaemonTolerates:
		return "a DaemonSet's pods tolerate an unreachable node for ever"
	case result.ToleratesForEver:
		return "its first matching toleration has no tolerationSeconds"
	case result.NodeIsBack:
		return "the node is back in time"
	case result.EndsFirst:
		return "it ends, or is deleted, before any countdown does"
	case result.RunEndsFirst:
		return "the run ends before any countdown begins"
	case result.NotRunning:
		return "it is not running"
	case result.NotSpared:
	}
	return unworded(spared)
}

// Succession says what becomes of an evicted pod's place. Back is when another runs in it, or result.Never.
func Succession(run *result.Run, p result.Pod) (clause string, back result.Time) {
	outcome, back := run.Succession(p)
	next := run.Successor(p)
	switch outcome {
	case result.ReplacementRuns:
		return replacedBy(run, next, back), back
	case result.ReplacementNotReady:
		return "its replacement on " + run.NodeName(next.Node()) + " is not ready (" + cmp.Or(Waiting(run.WhyWaiting(next)), "it is deleted first") + ")", back
	case result.ReplacementOnSilentNode:
		return "its replacement is sent to " + run.NodeName(next.Node()) + ", which is silent", back
	case result.ReplacementPending:
		return "its replacement stays Pending" + whyStaysPending(run, p, next), back
	case result.ReplacementRefused:
		return "its replacement is refused: " + run.RefusalOf(run.Workload(p.Owner())).Message, back
	case result.NoController:
		return "never replaced: it has no controller", back
	case result.ControllerNotModeled:
		return "its controller, " + run.Workload(p.Owner()).Job().Spec.ManagedBy + ", is not modeled", back
	case result.JobFailed:
		return "not replaced: " + WhyJobFailed(run.Workload(p.Owner())), back
	case result.NameHeld:
		return "never replaced: it stays Terminating on the silent node, and " + words.A(run.Workload(p.Owner()).Kind()) + " waits until the name is free", back
	case result.NameKept:
		return "not replaced: a finalizer keeps it, and " + words.A(run.Workload(p.Owner()).Kind()) + " waits until the name is free", back
	case result.JobWaits:
		return "not replaced: it stays Terminating on the silent node, and its Job waits for it", back
	case result.NodeBound:
		return "not replaced: a DaemonSet's pod belongs to its node", back
	case result.NotReplacedYet:
		return "not replaced before the run ends", back
	}
	return unworded(outcome), back
}

// replacedBy tells what held a replacement up, until it was ready at the time back.
func replacedBy(run *result.Run, next result.Pod, back result.Time) string {
	clause := "replaced by " + next.ShortName() + " on " + run.NodeName(next.Node())
	if refusal := run.RefusedBefore(next); refusal != nil {
		clause += " once a quota has room, after " + words.Duration(refusal.To-refusal.From)
	}
	if next.Bound() > next.Created() {
		clause += " after " + words.Duration(next.Bound()-next.Created()) + " as Pending"
	}
	var waits []string
	if next.Mounted() > next.Bound() {
		waits = append(waits, WhyWaited(run, next))
	}
	if startup := run.StartupOf(next); startup.Ready > 0 && back > next.Mounted() {
		waits = append(waits, "is ready "+words.Duration(back-next.Mounted())+" later, "+StartupSource(startup))
	}
	return words.Join(", which ", clause, strings.Join(waits, ", and "))
}
