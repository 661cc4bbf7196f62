package fix_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/tests/fixture"
	"github.com/kubewhen/kubewhen/tests/simtest"
)

func search(trouble fix.Trouble, run *result.Run) []fix.Fix {
	s := fix.NewSearch(trouble, run, simtest.Loader())
	for s.Step() {
	}
	return s.Fixes
}

func troubles(run *result.Run) (all []fix.Trouble) {
	for _, w := range run.Roots() {
		all = append(all, fix.Trouble{Kind: fix.Pending, Object: w.Key()}, fix.Trouble{Kind: fix.Evicted, Object: w.Key()})
	}
	for s := range run.Schedules().Values() {
		if run.LosesRuns(s) {
			all = append(all, fix.Trouble{Kind: fix.LostRun, Object: s.ID()})
		}
	}
	return append(all, fix.Trouble{Kind: fix.BlockedDrain})
}

// achieves checks a claim independently of the search, using the public report and the goal language.
func achieves(t *testing.T, text string, claim string, object string) bool {
	r := engine.Evaluate(text, engine.Options{Now: simtest.Start, Firings: 20})
	name := object[strings.LastIndexByte(object, '/')+1:]
	diagnosed := func(prefix string) bool {
		return slices.ContainsFunc(r.Diagnostics, func(d report.Diagnostic) bool { return d.Severity != "note" && strings.HasPrefix(d.Code, prefix) })
	}
	stated := func(statement string) bool {
		g, err := goal.Parse(statement)
		require.NoError(t, err)
		return g.Check(simtest.Simulate(text)).Met
	}
	require.False(t, r.HasErrors(), r.Diagnostics)
	switch claim {
	case "all pods are scheduled":
		return !stated(name + " is Pending")
	case "none of the workload's pods are evicted":
		return !slices.ContainsFunc(r.Evictions, func(e report.Eviction) bool { return strings.HasPrefix(e.Pod, "default/"+name+"-") })
	case "every drain finishes":
		return !diagnosed("drain") && slices.ContainsFunc(r.Events, func(e report.Event) bool { return e.Reason == "Drained" })
	case "no run is missed, repeated or skipped":
		return !diagnosed("clock-change") && !slices.ContainsFunc(r.Schedules[0].Firings, func(f report.Firing) bool { return f.Fate == "skipped" })
	}
	after := claim[strings.LastIndex(claim, "“")+len("“") : len(claim)-len("”")]
	if length, isDown := strings.CutPrefix(after, "down for "); isDown {
		return stated(name + " is down for at most " + length)
	}
	return stated(name+" is down for at most 0s") == (after != "briefly interrupted")
}

func TestEveryOfferedFixAchievesWhatItClaims(t *testing.T) {
	offered := map[string]int{}
	events := []string{"{at: 5m, fail: n0}", "{at: 5m, run: kubectl drain n1 --ignore-daemonsets}", "{at: 5m, run: kubectl drain n1}", "{at: 5m, run: 'kubectl taint node n2 x=1:NoExecute'}"}
	for seed := range uint64(80) {
		text := simtest.WithEvents(fixture.Crowded(seed), events[seed%4])
		run := simtest.Simulate(text)
		for _, trouble := range troubles(run) {
			fixes := search(trouble, run)
			require.LessOrEqual(t, len(fixes), 3)
			for _, f := range fixes {
				require.True(t, achieves(t, f.Text(), f.Claim, trouble.Object), "seed %d, %s: %s", seed, trouble, f.Title)
				require.Equal(t, strings.Count(text, "# kept"), strings.Count(f.Text(), "# kept"), "seed %d: %s", seed, f.Title)
				offered[f.Claim]++
				verb := strings.Fields(f.Title)[0]
				if verb == "Remove" && strings.Contains(f.Title, "`nodeSelector`") {
					verb = "Remove from the nodeSelector"
				}
				offered[verb]++
			}
		}
	}
	for _, kind := range []string{
		"all pods are scheduled", "none of the workload's pods are evicted", "every drain finishes", "no run is missed, repeated or skipped", "Leave",
		"Tolerate", "Lower", "Remove from the nodeSelector", "Make", "Run", "Change", "Add",
	} {
		assert.Positive(t, offered[kind], kind)
	}
}

func TestARequestIsLoweredToWhatFitsAndNoFurther(t *testing.T) {
	const text = "apiVersion: v1\nkind: Pod\nmetadata: {name: big}\nspec:\n  containers:\n  - name: c\n    image: i\n    resources:\n      requests:\n        cpu: 6  # a guess\n" + fixture.ThreeWorkers
	fixes := search(fix.Trouble{Kind: fix.Pending, Object: "Pod/default/big"}, simtest.Simulate(text))
	require.Len(t, fixes, 1)
	assert.Equal(t, strings.Replace(text, "cpu: 6", `cpu: "4"`, 1), fixes[0].Text(), "the workers have 4 CPUs")
}
