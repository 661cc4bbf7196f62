package assess

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// scenarioTopic is what the entries of a simulation with the Scenario's own events are about.
const scenarioTopic = "availability"

// ScenarioKey is the key of a workload's entry among the ScenarioEntries.
func ScenarioKey(object string) string { return scenarioTopic + " " + object }

// ScenarioEntries measures each workload in a finished simulation, as if the Scenario's events were one more test.
// They have no severity, because the user has chosen those events.
func ScenarioEntries(run *result.Run) (entries []Entry) {
	levels := run.Levels()
	for _, w := range run.Roots() {
		if w.Opaque() || w.IsSample() || w.Kind() == "Node" {
			continue
		}
		e := Entry{Key: ScenarioKey(w.Key()), Object: w.Key(), Subject: words.Code(NameOf(w)), Topic: scenarioTopic, Label: "running"}
		for p := range run.PodsOf(w).Values() {
			e.Missing, e.Evictions = e.Missing+rank(run.IsStuck(p)), e.Evictions+rank(run.EvictionOf(p) != nil)
		}
		if e.Missing > 0 {
			e.Code, e.Label = StaysDegraded, words.Count(e.Missing, "pod")+" Pending"
		}
		switch {
		case !w.IsService():
		case w.Deleted() != result.Never && w.Kind() != "Pod":
			e.Label = "deleted"
		case w.Replicas() == 0 && w.Kind() != "DaemonSet":
			e.Label = "scaled to zero"
		default:
			e.measure(w, levels[w.ID()])
		}
		entries = append(entries, e)
	}
	return entries
}

// measure compares a long-running workload's Ready replicas with those that it should have.
func (e *Entry) measure(w result.Workload, levels []result.Level) {
	wanted := w.Replicas()
	if w.Kind() == "DaemonSet" {
		wanted = w.Live()
	}
	down, isDown := result.TimeBelow(levels, min(1, wanted))
	degraded, isDegraded := result.TimeBelow(levels, min(levels[0].Live, wanted))
	if w.Live() < wanted {
		degraded, isDegraded = result.Never, true
	}
	e.Down, e.Longest = down, degraded
	switch {
	case isDown && !slices.ContainsFunc(levels, func(level result.Level) bool { return level.Live > 0 }):
		e.Code, e.Label = DownOnNodeLoss, "never starts"
	case isDown:
		e.Code, e.Label = DownOnNodeLoss, lasting("down", down)
	case degraded == result.Never:
		e.Code, e.Label = StaysDegraded, fmt.Sprintf("%s of %s Ready, never recovers", words.Number(w.Live()), words.Number(wanted))
	case isDegraded:
		e.Code, e.Label = StaysDegraded, lasting("degraded", degraded)
	}
}
