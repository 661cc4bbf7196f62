package sim_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
)

// The test checks each PDB against the number of Ready replicas, independently of the Eviction API's own counts.
func TestNoUpgradeViolatesAPDBUnlessItsProviderForcesTheDrain(t *testing.T) {
	finished, stopped, forced := 0, 0, 0
	rapid.Check(t, func(t *rapid.T) {
		a := author{t, rapid.IntRange(2, 6).Draw(t, "nodes")}
		var documents []string
		for i := range a.nodes {
			documents = append(documents, fmt.Sprintf(
				"{apiVersion: v1, kind: Node, metadata: {name: n%d, labels: {topology.kubernetes.io/zone: %s}}, status: {allocatable: {cpu: %d}}}", i, a.pick("a", "b"), 2+a.upTo(2)))
		}
		least := map[string]int{}
		for _, app := range []string{"web", "db"} {
			replicas := 1 + a.upTo(3)
			least[app] = a.upTo(replicas)
			documents = append(documents,
				fmt.Sprintf("{apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {replicas: %d, selector: {matchLabels: {app: %[2]s}}, template: {metadata: "+
					"{labels: {app: %[2]s}, annotations: {kubewhen/startup: %[4]s}}, spec: {containers: [{name: c, image: i, resources: {requests: {cpu: 500m}}}]}}}}",
					a.pick("Deployment", "StatefulSet"), app, replicas, a.duration()),
				fmt.Sprintf("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: %s}, spec: {minAvailable: %d, selector: {matchLabels: {app: %[1]s}}}}", app, least[app]))
		}
		text := join(append(documents, scenario("", "{at: 1m, upgrade: {}"+a.upgradeRules()+"}"))...)
		run := result.Finish(prepare(text))
		require.Len(t, run.Upgrades(), 1, text)
		upgrade, levels := run.Upgrades()[0], run.Levels()
		outcome := run.OutcomeOf(upgrade)
		switch {
		case outcome.Forced != nil:
			forced++
			require.Contains(t, []string{"gke", "karpenter"}, upgrade.Pools()[0].Like.Name, text)
			return
		case outcome.Turn != nil:
			stopped++
		default:
			finished++
		}
		for _, w := range run.Roots() {
			for _, level := range levels[w.ID()] {
				require.True(t, level.From == 0 || level.Live >= least[w.Name()], "%s has %d at %s\n%s", w.Name(), level.Live, level.From, text)
			}
		}
	})
	require.Positive(t, min(finished, stopped), "%d finished, %d stopped and %d were forced", finished, stopped, forced)
}
