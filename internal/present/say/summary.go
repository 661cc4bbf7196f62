package say

import (
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Summary is a sentence on each answer that the run has.
func Summary(run *result.Run) []string {
	lines := []string{"From " + run.Start().Format(time.RFC3339) + ", for " + words.Duration(run.End()) + ".", sumUpFirings(run), sumUpPods(run)}
	for _, u := range run.RequestedUpgrades() {
		headline, _ := Upgrade(run, u)
		lines = append(lines, headline)
	}
	if _, turn := run.BlockedTurn(); turn != nil && len(run.RequestedUpgrades()) == 0 {
		lines = append(lines, "The drain of "+run.NodeName(turn.Node)+" does not finish.")
	}
	lines = append(lines, sumUpEvictions(run), sumUpDowntime(run), sumUpDiagnostics(run))
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

func sumUpFirings(run *result.Run) string {
	var first result.Schedule
	var next time.Time
	for s := range run.Schedules().Values() {
		if at, fires := run.NextFiring(s, run.Start()); fires && (!first.Exists() || at.Before(next)) {
			first, next = s, at
		}
	}
	switch count := words.Count(run.Schedules().Len(), "schedule"); {
	case first.Exists():
		return count + ": " + first.Name() + " fires next, on " + next.In(first.Zone()).Format(DateTime) + "."
	case run.Schedules().Len() > 0:
		return count + ", and nothing fires."
	}
	return ""
}

func sumUpPods(run *result.Run) string {
	ready := 0
	var pending, refused []string
	for p := range run.Pods().Values() {
		if p.Active() && p.Node() == result.None {
			pending = append(pending, p.ShortName())
		} else if p.Active() && p.Ready() {
			ready++
		}
	}
	for _, refusal := range run.RefusalsAt(run.End()) {
		refused = append(refused, Refused(refusal.Refusal))
	}
	if run.Pods().Len() == 0 && refused == nil {
		return ""
	}
	line := "At the end " + words.Count(ready, "pod") + words.Pick(ready, " is", " are") + " ready, on " + words.Count(run.ReadyNodes(), "Ready node") + "."
	if pending != nil {
		line += " Pending: " + words.Some(pending, few) + "."
	}
	if pending == nil && slices.ContainsFunc(run.Input().Diagnostics,
		func(d manifest.Diagnostic) bool { return d.Code == problem.Partial && d.Severity == problem.Warning }) {
		line += " Not all that kubectl printed is simulated: see the warnings."
	}
	if refused != nil {
		line += " Refused: " + words.Some(refused, few) + "."
	}
	return line
}

func sumUpEvictions(run *result.Run) string {
	if run.Evictions().Len() == 0 {
		return ""
	}
	var lost []string
	for e := range run.Evictions().Values() {
		p := run.Pod(e.Pod)
		if outcome, back := run.Succession(p); back == result.Never && outcome != result.NodeBound {
			lost = append(lost, p.ShortName())
		}
	}
	count := run.Evictions().Len()
	line := words.Count(count, "pod") + words.Pick(count, " is evicted, at +", " are evicted, the first at +") + words.Duration(run.Evictions().At(0).At) + "."
	if lost != nil {
		line += " No ready pod takes the place of " + words.Some(lost, few) + "."
	}
	return line
}

func sumUpDowntime(run *result.Run) string {
	if !slices.ContainsFunc(run.Roots(), result.Workload.IsService) {
		return ""
	}
	var down []string
	levels := run.Levels()
	for _, w := range run.Roots() {
		if w.IsService() && w.Replicas() > 0 && w.Deleted() == result.Never && levels[w.ID()][0].Live > 0 {
			if length, ever := result.TimeBelow(levels[w.ID()], 1); ever {
				down = append(down, w.Name()+" ("+Down(length)+")")
			}
		}
	}
	if down == nil {
		return ""
	}
	return "Left with no ready pod: " + words.Some(down, few) + "."
}

// Down gives a time without pods, which may be none or have no end.
func Down(length result.Time) string {
	if length == 0 {
		return "for an instant"
	}
	if length == result.Never {
		return "to the end"
	}
	return "for " + words.Duration(length)
}

func sumUpDiagnostics(run *result.Run) string {
	counts := map[problem.Severity]int{}
	for _, d := range Diagnostics(run) {
		counts[d.Severity]++
	}
	var parts []string
	for _, severity := range []problem.Severity{problem.Error, problem.Warning, problem.Note} {
		if counts[severity] > 0 {
			parts = append(parts, words.Count(counts[severity], severity.String()))
		}
	}
	if parts == nil {
		return ""
	}
	return strings.Join(parts, ", ") + ":"
}
