package whatif_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/tests/simtest"
)

func TestDiffListsMovesEvictionsAndRuns(t *testing.T) {
	text := func(node, profile, schedule string) string {
		return simtest.WithEvents("apiVersion: v1\nkind: Pod\nmetadata: {name: stays}\nspec: {nodeName: worker-1, containers: [{name: c, image: i}]}\n---\n"+
			"apiVersion: v1\nkind: Pod\nmetadata: {name: moves}\nspec: {nodeName: "+node+", containers: [{name: c, image: i}]}\n---\n"+
			"apiVersion: config.openshift.io/v1\nkind: Node\nmetadata: {name: cluster}\nspec: {workerLatencyProfile: "+profile+"}\n---\n"+schedule+"\n", "{at: 0s, fail: worker-1}")
	}
	before := simtest.Simulate(text("worker-2", "Default", "0 0 1 6,7 *"))
	assert.Empty(t, whatif.Diff(before, simtest.Simulate(text("worker-2", "Default", "0 0 1 6,7 *"))))
	assert.Equal(t, []whatif.Difference{
		{Topic: "node status", Subject: "`worker-1`",
			Before: "heartbeats stop at +0s and marked unreachable at +40s", After: "heartbeats stop at +0s and marked unreachable at +2m"},
		{Topic: "eviction", Subject: "`stays`", Before: "evicted at +5m40s", After: "evicted at +3m (2m40s earlier)"},
		{Topic: "placement", Subject: "`moves`", Before: "on `worker-2`", After: "on `worker-3`"},
		{Topic: "if the node fails", Subject: "`stays` and `moves`", Before: "evicted after 5m40s", After: "evicted after 3m"},
		{Topic: "scheduled runs", Subject: "`0 0 1 6,8 *`", Before: "Thu 1 Jul 00:00 UTC", After: "Sun 1 Aug 00:00 UTC (1 run moved)"},
	}, whatif.Diff(before, simtest.Simulate(text("worker-3", "MediumUpdateAverageReaction", "0 0 1 6,8 *"))))
}

func TestProfilesAreComparedOnTheScenariosOwnFailure(t *testing.T) {
	var nodes string
	for _, name := range []string{"a", "b", "c", "d"} {
		nodes += "---\n{apiVersion: v1, kind: Node, metadata: {name: " + name + "}}\n---\n" +
			"{apiVersion: v1, kind: Pod, metadata: {name: on-" + name + "}, spec: {nodeName: " + name + ", containers: [{name: c, image: i}]}}\n"
	}
	for event, want := range map[string]result.Outlook{
		"{at: 1m, fail: [b, c, d]}": {Total: result.Never, Spared: result.ZoneDisrupted},
		"{at: 1m, notReady: b}":     {Total: 300 * time.Second},
		"{at: 1m, fail: b}":         {Detection: 50 * time.Second, Total: 350 * time.Second},
	} {
		run := simtest.Simulate(simtest.WithEvents(nodes, event))
		subject := whatif.Subject(run, "")
		assert.Equal(t, "default/on-b", subject.Name(), event)
		assert.Equal(t, want, whatif.Outcome(run, subject.Name()), event)
	}
}

// The total for each profile is its grace period plus its toleration. The gap between heartbeats is the delay plus one lease interval.
func TestADelayEvictsOnlyUnderTheProfilesThatItOutlasts(t *testing.T) {
	run := simtest.Simulate("{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i}]}}")
	trial := whatif.NewDelayTrial(whatif.NewComparison(run), run.Pod(0).Node(), 200*time.Second)
	for trial.Step() {
	}
	var unknown, evicts []bool
	for _, verdict := range trial.Verdicts[:4] {
		unknown, evicts = append(unknown, verdict.Unknown), append(evicts, verdict.Evicts)
	}
	assert.Equal(t, []bool{true, true, true, false}, unknown)
	assert.Equal(t, []bool{false, false, true, false}, evicts)
}
