package fix

import (
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// whyNotSolved is "" if the Scenario's own simulation is better after the edit. It also checks that the trouble could still have occurred,
// because deleting the object or moving it away from an event is no fix.
func (p *proof) whyNotSolved() string {
	before, after := p.run, p.shown
	switch p.Trouble.Kind {
	case Finding:
		return ""
	case LostRun:
		return whyRunsAreLost(before, after, before.FindSchedule(p.object), after.FindSchedule(p.edited))
	case BlockedDrain:
		return p.whyStillBlocked()
	case Pending, Evicted:
	}
	was, w := before.FindRoot(p.object), after.FindRoot(p.edited)
	entry := entryOf(after, p.edited)
	entry.Key = assess.ScenarioKey(p.object)
	changes := assess.Compare([]assess.Entry{entryOf(before, p.object)}, []assess.Entry{entry})
	stuck, victim := stuckPod(before, was), evictedPod(before, was)
	switch {
	case !after.PodsOf(w).ContainsFunc(func(pod result.Pod) bool { return pod.Started() != result.Never }):
		return "None of its pods would start."
	case p.Trouble.Kind == Pending && entry.Missing > 0:
		return fmt.Sprintf("%s would still be Pending.", words.Count(entry.Missing, "pod"))
	case p.Trouble.Kind == Pending:
		if stuck.Exists() && stuck.Replaces() != result.None && victim.Exists() && !evictedPod(after, w).Exists() {
			return avoidsEvent
		}
	case len(changes) == 0 || !changes[0].Better:
		return fmt.Sprintf("The result would be no better (%s).", entry.Label)
	case !p.onVictimsNode(victim).Exists():
		return avoidsEvent
	}
	return ""
}

const avoidsEvent = "It only moves the pod away from the node that the Scenario disrupts."

func entryOf(run *result.Run, object string) assess.Entry {
	entries := assess.ScenarioEntries(run)
	if at := slices.IndexFunc(entries, func(e assess.Entry) bool { return e.Object == object }); at >= 0 {
		return entries[at]
	}
	return assess.Entry{}
}

// onVictimsNode finds a pod of the edited workload that is on the victim's node by the time the victim was evicted. The result may not exist.
func (p *proof) onVictimsNode(victim result.Pod) result.Pod {
	name, by := p.run.NodeName(victim.Node()), p.run.EvictionOf(victim).At
	return p.shown.PodsOf(p.shown.FindRoot(p.edited)).Find(func(pod result.Pod) bool { return pod.Bound() <= by && p.shown.NodeName(pod.Node()) == name })
}

func (p *proof) whyStillBlocked() string {
	if _, blocked := p.shown.BlockedTurn(); blocked != nil {
		return "A drain would still be blocked. " + say.Obstacle(blocked.Obstacle)
	}
	if len(p.shown.Drains()) == 0 || p.object != "" && !evictedPod(p.shown, p.shown.FindRoot(p.edited)).Exists() {
		return avoidsEvent
	}
	return ""
}

// whyRunsAreLost rejects an edit that avoids skipped runs by moving scheduled times out of the simulation.
// That check doesn't apply to runs lost to a DST change, which are found from the calendar.
func whyRunsAreLost(before, after *result.Run, was, s result.Schedule) string {
	const enough = 2000
	if !s.Exists() || after.LosesRuns(s) || len(after.Firings(s, after.Start(), time.Time{}, 1)) == 0 {
		return "Runs would still be missed, repeated or skipped."
	}
	slots := func(run *result.Run, s result.Schedule) int {
		return len(run.Firings(s, run.Start(), run.Clock(run.End()+1), enough))
	}
	overruns := after.Diagnostics().ContainsFunc(func(d history.Diagnostic) bool { return d.Object == s.ID() && d.Code == problem.LongerThanInterval })
	if before.SkipsSlots(was) && slots(after, s) < slots(before, was) || overruns && !after.MayOverlap(s) {
		return "It only moves the skipped runs out of the simulation."
	}
	return ""
}

// claim says what the edit achieves.
func (p *proof) claim() string {
	switch p.Trouble.Kind {
	case Pending:
		return "all pods are scheduled"
	case BlockedDrain:
		return "every drain finishes"
	case LostRun:
		return "no run is missed, repeated or skipped"
	case Evicted:
		before, after := entryOf(p.run, p.object), entryOf(p.shown, p.edited)
		if after.Evictions == 0 {
			return "none of the workload's pods are evicted"
		}
		return fmt.Sprintf("the result changes from “%s” to “%s”", before.Label, after.Label)
	case Finding:
	}
	return "this finding no longer appears"
}
