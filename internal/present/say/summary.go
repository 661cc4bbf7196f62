package say

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Summary has a line for each kind of result that the simulation has.
func Summary(run *result.Run) []string {
	lines := []string{fmt.Sprintf("Simulated %s from %s.", words.Duration(run.End()), run.Start().Format(time.RFC3339))}
	lines = append(append(lines, sumUpIncidents(run)...), sumUpFirings(run), sumUpPods(run))
	for _, u := range run.RequestedUpgrades() {
		headline, _ := Upgrade(run, u)
		lines = append(lines, headline)
	}
	if _, turn := run.BlockedTurn(); turn != nil && len(run.RequestedUpgrades()) == 0 {
		lines = append(lines, fmt.Sprintf("Draining %s doesn't finish.", words.Code(run.NodeName(turn.Node))))
	}
	lines = append(lines, sumUpNowFitting(run), sumUpEvictions(run), sumUpDowntime(run), sumUpDiagnostics(run))
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

func sumUpIncidents(run *result.Run) (lines []string) {
	const most = 10
	incidents, others := Incidents(run, most)
	for _, incident := range incidents {
		lines = append(lines, words.Sentences(incident.Now, incident.Next))
	}
	if others > 0 {
		lines = append(lines, fmt.Sprintf("The dump shows %s.", words.Count(others, "more problem")))
	}
	return lines
}

func sumUpFirings(run *result.Run) string {
	var first result.Schedule
	var next time.Time
	for s := range run.Schedules().Values() {
		if at, fires := run.NextFiring(s, run.Start()); fires && (!first.Exists() || at.Before(next)) {
			first, next = s, at
		}
	}
	switch count := run.Schedules().Len(); {
	case first.Exists() && count == 1:
		return fmt.Sprintf("%s next runs on %s.", words.Code(first.Name()), next.In(first.Zone()).Format(DateTime))
	case first.Exists():
		return fmt.Sprintf("Of the %s, %s runs next, on %s.", words.Count(count, "schedule"), words.Code(first.Name()), next.In(first.Zone()).Format(DateTime))
	case count == 1:
		return "The schedule has no upcoming runs."
	case count > 1:
		return fmt.Sprintf("None of the %s has an upcoming run.", words.Count(count, "schedule"))
	}
	return ""
}

func sumUpPods(run *result.Run) string {
	ready := 0
	var pending []words.Pod
	var refused []string
	for p := range run.Pods().Values() {
		if p.Active() && p.Node() == result.None {
			pending = append(pending, p.Mention())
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
	line := fmt.Sprintf("The simulation ends with %s and %s.", words.Count(ready, "Ready pod"), words.Count(run.ReadyNodes(), "Ready node"))
	if pending != nil {
		line += fmt.Sprintf(" %s %s Pending.", words.Capital(words.Pods(pending, few)), words.Pick(len(pending), "is", "are"))
	}
	if pending == nil && slices.ContainsFunc(run.Input().Diagnostics,
		func(d manifest.Diagnostic) bool { return d.Code == problem.Partial && d.Severity == problem.Warning }) {
		line += " Some of the kubectl output could not be simulated. See the warnings."
	}
	if refused != nil {
		line += fmt.Sprintf(" The API server rejects %s.", words.Some(refused, few))
	}
	return line
}

func sumUpEvictions(run *result.Run) string {
	if run.Evictions().Len() == 0 {
		return ""
	}
	var lost []words.Pod
	for e := range run.Evictions().Values() {
		p := run.Pod(e.Pod)
		if outcome, back := run.Succession(p); back == result.Never && outcome != result.NodeBound {
			lost = append(lost, p.Mention())
		}
	}
	count := run.Evictions().Len()
	line := fmt.Sprintf(words.Pick(count, "%s is evicted at +%s.", "%s are evicted, starting at +%s."),
		words.Count(count, "pod"), words.Duration(run.Evictions().At(0).At))
	if lost != nil {
		line += fmt.Sprintf(words.Pick(len(lost), " %s doesn't get a Ready replacement.", " %s don't get Ready replacements."), words.Capital(words.Pods(lost, few)))
	}
	return line
}

func sumUpDowntime(run *result.Run) string {
	if !slices.ContainsFunc(run.Roots(), result.Workload.IsService) {
		return ""
	}
	var outages []string
	names := map[string][]string{}
	levels := run.Levels()
	for _, w := range run.Roots() {
		if w.IsService() && w.Replicas() > 0 && w.Deleted() == result.Never && levels[w.ID()][0].Live > 0 {
			if length, ever := result.TimeBelow(levels[w.ID()], 1); ever {
				outage := Outage(length, result.Outages(levels[w.ID()]))
				if names[outage] == nil {
					outages = append(outages, outage)
				}
				names[outage] = append(names[outage], w.Name())
			}
		}
	}
	var sentences []string
	others := 0
	for i, outage := range outages {
		if down := names[outage]; i < few || len(outages) == few+1 {
			sentences = append(sentences, fmt.Sprintf("%s %s %s.", words.SomeNames(down, few), words.Pick(len(down), "is", "are"), outage))
		} else {
			others += len(down)
		}
	}
	if others > 0 {
		sentences = append(sentences, fmt.Sprintf("%s other workloads also have an outage.", words.Number(others)))
	}
	return words.Sentences(sentences...)
}

// Outage is a phrase that follows "is", such as "down for 5m". The length adds up count separate outages, and may be zero or result.Never.
func Outage(length result.Time, count int) string {
	switch {
	case length == 0:
		return "briefly interrupted"
	case length == result.Never:
		return "down until the simulation ends"
	case count > 1:
		return "down for a total of " + words.Duration(length)
	}
	return "down for " + words.Duration(length)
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
