package whatif_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

func search(trouble whatif.Trouble, run *result.Run) []whatif.Fix {
	s := whatif.NewSearch(trouble, run, load.NewLoader())
	for s.Step() {
	}
	return s.Fixes
}

func troubles(run *result.Run) (all []whatif.Trouble) {
	for _, w := range run.Roots() {
		all = append(all, whatif.Trouble{Kind: whatif.Pending, Object: w.Key()}, whatif.Trouble{Kind: whatif.Evicted, Object: w.Key()})
	}
	for s := range run.Schedules().Values() {
		if run.LosesRuns(s) {
			all = append(all, whatif.Trouble{Kind: whatif.LostRun, Object: s.ID()})
		}
	}
	return append(all, whatif.Trouble{Kind: whatif.BlockedDrain})
}

// achieves checks a claim independently of the search, using the public report and the goal language.
func achieves(t *testing.T, text string, claim *whatif.Claim, object string) bool {
	r := engine.Evaluate(text, engine.Options{Now: start, Firings: 20})
	name := object[strings.LastIndexByte(object, '/')+1:]
	diagnosed := func(prefix string) bool {
		return slices.ContainsFunc(r.Diagnostics, func(d report.Diagnostic) bool { return d.Severity != "note" && strings.HasPrefix(d.Code, prefix) })
	}
	stated := func(statement string) bool {
		g, err := goal.Parse(statement)
		require.NoError(t, err)
		return g.Check(simulate(text)).Met
	}
	require.False(t, r.HasErrors(), r.Diagnostics)
	switch claim {
	case whatif.NonePending:
		return !stated(name + " is Pending")
	case whatif.NoneEvicted:
		return !slices.ContainsFunc(r.Evictions, func(e report.Eviction) bool { return strings.HasPrefix(e.Pod, "default/"+name+"-") })
	case whatif.NeverDown:
		return stated(name + " is down for at most 0s")
	case whatif.DrainsFinish:
		return !diagnosed("drain") && slices.ContainsFunc(r.Events, func(e report.Event) bool { return e.Reason == "Drained" })
	}
	return !diagnosed("clock-change") && !slices.ContainsFunc(r.Schedules[0].Firings, func(f report.Firing) bool { return f.Fate == "skipped" })
}

func TestEveryOfferedFixAchievesWhatItClaims(t *testing.T) {
	offered := map[string]int{}
	events := []string{"{at: 5m, fail: n0}", "{at: 5m, run: kubectl drain n1 --ignore-daemonsets}", "{at: 5m, run: kubectl drain n1}", "{at: 5m, run: 'kubectl taint node n2 x=1:NoExecute'}"}
	for seed := range uint64(80) {
		text := withEvents(fixture.Crowded(seed), events[seed%4])
		run := simulate(text)
		for _, trouble := range troubles(run) {
			fixes := search(trouble, run)
			require.LessOrEqual(t, len(fixes), 3)
			for _, fix := range fixes {
				require.True(t, achieves(t, fix.Text, fix.Claim, trouble.Object), "seed %d, %s: %s", seed, trouble, fix.Title)
				require.Equal(t, strings.Count(text, "# kept"), strings.Count(fix.Text, "# kept"), "seed %d: %s", seed, fix.Title)
				offered[fix.Claim.Text]++
				verb := strings.Fields(fix.Title)[0]
				if verb == "Remove" && strings.Contains(fix.Title, "`nodeSelector`") {
					verb = "Remove from the nodeSelector"
				}
				offered[verb]++
			}
		}
	}
	for _, kind := range []string{
		whatif.NonePending.Text, whatif.NoneEvicted.Text, whatif.NeverDown.Text, whatif.DrainsFinish.Text, whatif.NoRunLost.Text,
		"Tolerate", "Lower", "Remove from the nodeSelector", "Make", "Run", "Change", "Add", "Remove",
	} {
		assert.Positive(t, offered[kind], kind)
	}
}

func TestARequestIsLoweredToWhatFitsAndNoFurther(t *testing.T) {
	const text = "apiVersion: v1\nkind: Pod\nmetadata: {name: big}\nspec:\n  containers:\n  - name: c\n    image: i\n    resources:\n      requests:\n        cpu: 6  # a guess\n" + fixture.ThreeWorkers
	fixes := search(whatif.Trouble{Kind: whatif.Pending, Object: "Pod/default/big"}, simulate(text))
	require.Len(t, fixes, 1)
	assert.Equal(t, strings.Replace(text, "cpu: 6", `cpu: "4"`, 1), fixes[0].Text, "the workers have 4 CPUs")
}

func TestDiffListsMovesEvictionsAndRuns(t *testing.T) {
	text := func(node, profile, schedule string) string {
		return withEvents("apiVersion: v1\nkind: Pod\nmetadata: {name: stays}\nspec: {nodeName: worker-1, containers: [{name: c, image: i}]}\n---\n"+
			"apiVersion: v1\nkind: Pod\nmetadata: {name: moves}\nspec: {nodeName: "+node+", containers: [{name: c, image: i}]}\n---\n"+
			"apiVersion: config.openshift.io/v1\nkind: Node\nmetadata: {name: cluster}\nspec: {workerLatencyProfile: "+profile+"}\n---\n"+schedule+"\n", "{at: 0s, fail: worker-1}")
	}
	before := simulate(text("worker-2", "Default", "0 0 1 6,7 *"))
	assert.Empty(t, whatif.Diff(before, simulate(text("worker-2", "Default", "0 0 1 6,7 *"))))
	assert.Equal(t, []whatif.Difference{
		{Topic: "node status", Subject: "`worker-1`",
			Before: "heartbeats stop at +0s and marked unreachable at +40s", After: "heartbeats stop at +0s and marked unreachable at +2m"},
		{Topic: "eviction", Subject: "`stays`", Before: "evicted at +5m40s", After: "evicted at +3m (2m40s earlier)"},
		{Topic: "placement", Subject: "`moves`", Before: "on `worker-2`", After: "on `worker-3`"},
		{Topic: "if the node fails", Subject: "`stays` and `moves`", Before: "evicted after 5m40s", After: "evicted after 3m"},
		{Topic: "scheduled runs", Subject: "`0 0 1 6,8 *`", Before: "Thu 1 Jul 00:00 UTC", After: "Sun 1 Aug 00:00 UTC (1 run moved)"},
	}, whatif.Diff(before, simulate(text("worker-3", "MediumUpdateAverageReaction", "0 0 1 6,8 *"))))
}
