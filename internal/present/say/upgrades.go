package say

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Upgrade gives one sentence on how an upgrade ends, and the details that go with it. The details may be "".
func Upgrade(run *result.Run, u result.Upgrade) (headline, detail string) {
	ending, detail := UpgradeEnding(run, u)
	if _, total := u.Count(); run.OutcomeOf(u).State == result.UpgradeFinished {
		return fmt.Sprintf("The upgrade of %s %s.", words.Count(total, "node"), ending), detail
	}
	return fmt.Sprintf("The upgrade %s.", ending), detail
}

// UpgradeEnding is that sentence without its subject, such as "finishes in 40m".
func UpgradeEnding(run *result.Run, u result.Upgrade) (ending, detail string) {
	o := run.OutcomeOf(u)
	done, total := u.Count()
	progress := fmt.Sprintf("with %s of %s upgraded", words.Number(done), words.Count(total, "node"))
	switch o.State {
	case result.UpgradeFinished:
		ending = "finishes in " + words.Duration(u.To()-u.From())
		if o.Forced != nil {
			ending += ", after forcing " + words.Count(len(o.Forced), "drain")
		}
		if run.Input().OmitsBudgets() {
			ending += ", assuming that the cluster has no PDBs"
		} else if run.HasGuessedBudgets() {
			ending += ", assuming that each PDB selects the pods that it is named after"
		}
	case result.UpgradeUnknown:
		ending, detail = "has an unknown outcome, because a PDB may block it", MayBlock(o.MayBlock)
	case result.UpgradeProtected:
		ending, detail = "is still blocked when the simulation ends, "+progress, Protection(o.Protection)
	case result.UpgradeFailed:
		ending = fmt.Sprintf("fails at %s after %s, %s", words.Code(run.NodeName(o.Turn.Node)), words.Duration(u.To()-u.From()), progress)
	case result.UpgradeHeld:
		ending = fmt.Sprintf("is still blocked at %s when the simulation ends, %s", words.Code(run.NodeName(o.Turn.Node)), progress)
	case result.AwaitsNode:
		ending = fmt.Sprintf("is waiting for %s to become available, %s", words.Code(run.NodeName(o.Node)), progress)
		detail = "That node is down or cordoned, so it counts as unavailable."
		if o.DownZone != "" {
			ending = fmt.Sprintf("is waiting for zone %s to recover, %s", words.Code(o.DownZone), progress)
			detail = "The upgrade needs a new node there, and none can start while the zone is down."
		} else if result.StatusOf(run.Node(o.Node).At(run.End())) == result.NodeCordoned {
			ending = fmt.Sprintf("is waiting for %s to be uncordoned, %s", words.Code(run.NodeName(o.Node)), progress)
			detail = fmt.Sprintf("A cordoned node counts as unavailable. To continue, run %s.", words.Code("kubectl uncordon "+run.NodeName(o.Node)))
		}
	case result.AwaitsWindow:
		ending = fmt.Sprintf("stops at the cutoff of maintenance window %s, %s", words.Code(u.Window()), progress)
		detail = "The window doesn't open again."
		if u.NextWindow() != result.Never {
			detail = fmt.Sprintf("It resumes when the window next opens, on %s, after the simulation ends.", run.Clock(u.NextWindow()).UTC().Format(DateTime))
		}
	case result.UpgradeUnderWay:
		ending = "is still in progress when the simulation ends, " + progress
	}
	if o.Turn != nil {
		obstacle := *o.Turn.Obstacle
		obstacle.Timeout = 0 // The ending already gives the timeout.
		detail = words.Sentences(Obstacle(&obstacle), WhyNoSpare(run, o.Turn, o.Turn.Obstacle.Hold))
	}
	if o.Forced != nil {
		detail = words.Sentences(detail, Reason(o.Forced[0]))
	}
	if o.Returning.Exists() {
		detail = words.Sentences(detail, returningPod(run.Root(o.Returning).Name()))
	}
	return ending, detail
}

// Downtime describes what an upgrade does to a workload. The impact is a label that also fits after "`web` is", such as "down for 1m".
// The explanation says what happens to the pod that takes the longest to replace.
func Downtime(run *result.Run, d result.Downtime) (impact, why string) {
	why, _ = Succession(run, d.Pod)
	switch {
	case d.Down == result.Never:
		return "still down at the end", why
	case d.Lowest == 0:
		return Outage(d.Down, d.Outages), why
	}
	return fmt.Sprintf("degraded to %s of %s replicas", words.Number(d.Lowest), words.Number(d.Replicas)), why
}
