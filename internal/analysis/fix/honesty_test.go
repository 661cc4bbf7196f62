package fix_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/tests/simtest"
)

func workload(kind string, replicas int, spec string) string {
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: %s, metadata: {name: web}, spec: {replicas: %d, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {%s containers: [{name: c, image: i}]}}}}
`, kind, replicas, spec)
}

func titles(fixes []fix.Fix) (all string) {
	for _, f := range fixes {
		all += f.Title + "\n"
	}
	return all
}

const (
	apart = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}},"
	first = "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 9, preference: {matchFields: [{key: metadata.name, operator: In, values: [worker-1]}]}}]}},"
	web   = "Deployment/default/web"
)

func TestToleratingADeadNodeIsNoFixForOneReplica(t *testing.T) {
	trouble := fix.Trouble{Kind: fix.Evicted, Object: web}
	offered := titles(search(trouble, simtest.Simulate(simtest.WithEvents(workload("Deployment", 1, first), "{at: 1m, fail: worker-1}"))))
	assert.NotContains(t, offered, "Tolerate")
	offered = titles(search(trouble, simtest.Simulate(simtest.WithEvents(workload("Deployment", 1, first), "{at: 1m, run: 'kubectl taint node worker-1 x:NoExecute'}"))))
	assert.Contains(t, offered, "Tolerate `x:NoExecute` indefinitely", "a toleration is a fix if the node is healthy")
}

// The node is marked as unreachable after 50s.
func TestAShorterTolerationIsTheFixForAFailedNode(t *testing.T) {
	trouble := fix.Trouble{Kind: fix.Evicted, Object: web}
	fixes := search(trouble, simtest.Simulate(simtest.WithEvents(workload("Deployment", 6, ""), "{at: 2m, fail: worker-1}")))
	require.Equal(t, "Leave a failed node sooner (`tolerationSeconds: 30` for `node.kubernetes.io/unreachable`)\n", titles(fixes))
	assert.Equal(t, "the result changes from “degraded for 5m50s” to “degraded for 1m20s”", fixes[0].Claim)
	assert.Empty(t, whatif.SideEffects(fixes[0].Effects))
	assert.Equal(t, []any{true, 200 * time.Second}, []any{fixes[0].Shows.IsEvicted, fixes[0].Shows.At})

	own := "tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 900}],"
	assert.Empty(t, search(trouble, simtest.Simulate(simtest.WithEvents(workload("Deployment", 6, own), "{at: 2m, fail: worker-1}"))), "its own toleration is deliberate")
	assert.Empty(t, search(fix.Trouble{Kind: fix.Evicted, Object: "StatefulSet/default/web"},
		simtest.Simulate(simtest.WithEvents(workload("StatefulSet", 3, ""), "{at: 2m, fail: worker-1}"))), "the pod stays in Terminating either way")
}

func TestMovingAnOverrunOutOfTheSimulationIsNoFix(t *testing.T) {
	const text = `{apiVersion: batch/v1, kind: CronJob, metadata: {name: c}, spec: {schedule: "*/5 9 * * *", concurrencyPolicy: Forbid,
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i, args: [sleep, "700"]}]}}}}}}`
	s := fix.NewSearch(fix.Trouble{Kind: fix.LostRun, Object: "CronJob/default/c"}, simtest.Simulate(text), simtest.Loader())
	for s.Step() {
	}
	assert.Empty(t, s.Fixes)
	assert.Contains(t, s.Failures[0].Why, "`concurrencyPolicy: Forbid` says that two Jobs must never run at the same time.")
	assert.Equal(t, "It only moves the skipped runs out of the simulation.", s.Failures[1].Why)
}

func TestADeadlockedRolloutHasAFix(t *testing.T) {
	run := simtest.Simulate(simtest.WithEvents(workload("Deployment", 3, apart), "{at: 5m, run: kubectl set image deploy/web c=new}"))
	fixes := search(fix.Trouble{Kind: fix.Pending, Object: web}, run)
	require.NotEmpty(t, fixes)
	assert.Contains(t, fixes[0].Title, "maxUnavailable: 1")
	assert.Contains(t, fmt.Sprint(fixes[0].Effects), "from “1 pod Pending” to “degraded for 1m30s”", "three pods stop in turn, for 30s each")
}

func TestEachPendingPodOfADumpHasAFixThatAClusterWouldAccept(t *testing.T) {
	dump, err := os.ReadFile("testdata/on-call.yaml")
	require.NoError(t, err)
	load := func(editor string) *result.Run {
		files := []manifest.File{{Name: "dump", Text: string(dump)}, {Name: "editor", Text: editor}}
		return result.Finish(sim.New(load.NewLoader().Load(files...), sim.Options{Now: simtest.Start}))
	}
	for object, ending := range map[string]string{
		"Deployment/default/reports": "kubectl uncordon n3\n",
		"StatefulSet/default/search": "kubectl delete pod search-0 -n default\n",
		"Job/default/migrate":        "kubectl delete job migrate -n default\n",
	} {
		fixes := search(fix.Trouble{Kind: fix.Pending, Object: object}, load(""))
		require.NotEmpty(t, fixes, object)
		assert.True(t, strings.HasSuffix(fixes[0].Text(), ending), fixes[0].Text())
		assert.Len(t, load(fixes[0].Text()).Pods().Filter(func(p result.Pod) bool { return p.Active() && p.Node() == result.None }), 3, "one of the four Pending pods is scheduled")
		assert.False(t, fixes[0].Effects[0].Worse, fixes[0].Effects)
	}
}
