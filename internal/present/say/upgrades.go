package say

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Upgrade gives one sentence on how an upgrade ends, and the detail that goes with it. That may be "".
func Upgrade(run *result.Run, u result.Upgrade) (headline, detail string) {
	subject := "The upgrade "
	if run.OutcomeOf(u).State == result.UpgradeFinished {
		_, total := u.Count()
		subject += "of " + words.Count(total, "node") + " "
	}
	ending, detail := UpgradeEnding(run, u)
	return subject + ending + ".", detail
}

// UpgradeEnding is that sentence without its subject.
func UpgradeEnding(run *result.Run, u result.Upgrade) (ending, detail string) {
	o := run.OutcomeOf(u)
	done, total := u.Count()
	progress := ", with " + words.Number(done) + " of " + words.Count(total, "node") + " done"
	switch o.State {
	case result.UpgradeFinished:
		ending = "finishes in " + words.Duration(u.To()-u.From())
		if o.Forced != nil {
			ending += ", by forcing " + words.Count(len(o.Forced), "drain")
		}
		if run.Input().OmitsBudgets() {
			ending += ", with no disruption budget in the text"
		}
	case result.UpgradeFailed:
		ending = "stops at " + run.NodeName(o.Turn.Node) + " after " + words.Duration(u.To()-u.From()) + heldBy(o.Turn) + progress
	case result.UpgradeHeld:
		ending = "still waits at " + run.NodeName(o.Turn.Node) + " when the run ends" + heldBy(o.Turn) + progress
	case result.AwaitsNode:
		ending = "waits for " + run.NodeName(o.Node) + ", which is down or cordoned" + progress
		if result.StatusOf(run.Node(o.Node).At(run.End())) == result.NodeCordoned {
			detail = "A cordoned node counts as unavailable. To go on, run kubectl uncordon " + run.NodeName(o.Node) + "."
		}
	case result.AwaitsWindow:
		ending = "is past the cutoff of the window " + u.Window() + progress
		detail = "The window does not open again."
		if u.NextWindow() != result.Never {
			detail = "It goes on in the next window, at " + run.Clock(u.NextWindow()).UTC().Format(DateTime) + ", after the end of the run."
		}
	case result.UpgradeUnderWay:
		ending = "is still under way when the run ends" + progress
	}
	if o.Turn != nil {
		obstacle := *o.Turn.Obstacle
		obstacle.Timeout = 0 // the ending has it, and kubectl's words are not a provider's
		detail = words.Capital(Obstacle(&obstacle)) + WhyNoSpare(run, o.Turn, o.Turn.Obstacle.Hold)
	}
	if o.Forced != nil {
		detail += " " + Reason(reason.ForcedDrain{Node: run.NodeName(o.Forced[0].Node), Timeout: u.Strategy().DrainTimeout, Obstacle: o.Forced[0].Forced})
	}
	return ending, strings.TrimSpace(detail)
}

func heldBy(turn *history.Turn) string {
	if hold := turn.Obstacle.Hold; hold != nil {
		return ", held by the budget " + hold.BudgetName
	}
	return ""
}

// Downtime is the harm to a workload in a few words, and a clause on what becomes of the pod that is hit worst.
func Downtime(run *result.Run, d result.Downtime) (harm, why string) {
	why, _ = Succession(run, d.Pod)
	switch {
	case d.Down == result.Never:
		return "still down at the end", why
	case d.Down > 0:
		return "down for " + words.Duration(d.Down), why
	case d.Lowest == 0:
		return "interrupted", why
	}
	return "keeps " + words.Number(d.Lowest) + " of " + words.Number(d.Replicas), why
}
