package answer

import (
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// SayUpgrade gives one sentence on how an upgrade ends, and the detail that goes with it. That may be "".
func SayUpgrade(run *result.Run, u *result.Upgrade) (headline, detail string) {
	subject := "The upgrade "
	if run.OutcomeOf(u).State == result.UpgradeFinished {
		_, total := u.Count()
		subject += "of " + words.Count(total, "node") + " "
	}
	ending, detail := UpgradeEnding(run, u)
	return subject + ending + ".", detail
}

// UpgradeEnding is that sentence without its subject.
func UpgradeEnding(run *result.Run, u *result.Upgrade) (ending, detail string) {
	o := run.OutcomeOf(u)
	done, total := u.Count()
	progress := ", with " + words.Number(done) + " of " + words.Count(total, "node") + " done"
	switch o.State {
	case result.UpgradeFinished:
		ending = "finishes in " + words.Duration(u.To-u.From)
		if o.Forced != nil {
			ending += ", by forcing " + words.Count(len(o.Forced), "drain")
		}
		if run.Input.OmitsBudgets() {
			ending += ", with no disruption budget in the text"
		}
	case result.UpgradeFailed:
		ending = "stops at " + NodeName(run, o.Turn.Node) + " after " + words.Duration(u.To-u.From) + heldBy(run, o.Turn) + progress
	case result.UpgradeHeld:
		ending = "still waits at " + NodeName(run, o.Turn.Node) + " when the run ends" + heldBy(run, o.Turn) + progress
	case result.AwaitsNode:
		ending = "waits for " + NodeName(run, o.Node) + ", which is down or cordoned" + progress
		if result.StatusOf(run.Nodes[o.Node].At(run.End)) == result.NodeCordoned {
			detail = "A cordoned node counts as unavailable. To go on, run kubectl uncordon " + NodeName(run, o.Node) + "."
		}
	case result.AwaitsWindow:
		ending = "is past the cutoff of the window " + u.Window + progress
		detail = "The window does not open again."
		if u.NextWindow != result.Never {
			detail = "It goes on in the next window, at " + run.Clock(u.NextWindow).UTC().Format(DateTime) + ", after the end of the run."
		}
	case result.UpgradeUnderWay:
		ending = "is still under way when the run ends" + progress
	}
	if o.Turn != nil {
		obstacle := *o.Turn.Obstacle
		obstacle.Timeout = 0 // the ending has it, and kubectl's words are not a provider's
		detail = words.Capital(run.SayObstacle(&obstacle)) + WhyNoSpare(run, o.Turn, o.Turn.Obstacle.Hold)
	}
	if o.Forced != nil {
		detail += " The drain of " + NodeName(run, o.Forced[0].Node) + " is forced after " + words.Duration(u.DrainTimeout) + ". " + run.SayObstacle(o.Forced[0].Forced)
	}
	return ending, strings.TrimSpace(detail)
}

func heldBy(run *result.Run, turn *result.Turn) string {
	if hold := turn.Obstacle.Hold; hold != nil {
		return ", held by the budget " + run.Budgets[hold.Budget].Metadata.Name
	}
	return ""
}

// WhyNoSpare names a pod for want of which the budget has no disruption to spare. The hold may be nil.
func WhyNoSpare(run *result.Run, turn *result.Turn, hold *result.Hold) string {
	for _, p := range run.Pods {
		if hold != nil && p.ReadyAt > min(turn.To, run.End) && p.Active() && run.Budgets[hold.Budget].Covers(p) && !p.Ready {
			return " " + p.ShortName() + " is not ready: " + strings.TrimSuffix(WhyWaiting(run, p), ".") + "."
		}
	}
	return ""
}

// SayDowntime is the harm to a workload in a few words, and a clause on what becomes of the pod that is hit worst.
func SayDowntime(run *result.Run, d result.Downtime) (harm, why string) {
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

func upgrades(run *result.Run) []report.Upgrade {
	list := []report.Upgrade{}
	for _, u := range run.RequestedUpgrades() {
		headline, detail := SayUpgrade(run, u)
		entry := report.Upgrade{At: run.Clock(u.From), EndedAt: moment(run, u.To), Outcome: "finished",
			Reason: strings.TrimSpace(headline + " " + detail), Workloads: []report.Downtime{}}
		if u.Stopped != result.None {
			entry.Outcome = "failed"
		} else if u.To == result.Never {
			entry.Outcome = "waiting"
		}
		for _, d := range run.Downtimes(u) {
			harm, why := SayDowntime(run, d)
			downtime := report.Downtime{Object: d.Workload.Key(), Lowest: d.Lowest, Replicas: d.Replicas, Reason: harm + ": " + why,
				RestsOn: problem.Names(run.RestsOn(d.Workload, run.Successor(d.Pod))...)}
			if d.Down != result.Never {
				downtime.DownSeconds = new(d.Down.Seconds())
			}
			entry.Workloads = append(entry.Workloads, downtime)
		}
		list = append(list, entry)
	}
	return list
}
