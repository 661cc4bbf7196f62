package whatif_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

func workload(kind string, replicas int, spec string) string {
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: %s, metadata: {name: web}, spec: {replicas: %d, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {%s containers: [{name: c, image: i}]}}}}
`, kind, replicas, spec)
}

func titles(fixes []whatif.Fix) (all string) {
	for _, fix := range fixes {
		all += fix.Title + "\n"
	}
	return all
}

const (
	apart = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}},"
	first = "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 9, preference: {matchFields: [{key: metadata.name, operator: In, values: [worker-1]}]}}]}},"
	web   = "Deployment/default/web"
)

func TestAPastedDrainIsNotBlamedOnAFailure(t *testing.T) {
	s := sweep(workload("StatefulSet", 3, "")+"---\nkubectl drain worker-1\n", false)
	for _, c := range s.Cases[:3] {
		assert.Equal(t, "degraded, never recovers", c.Impacts[s.Workloads[0].ID()].String(), "a StatefulSet's pod never leaves %s while that node is unreachable", c.Name)
		assert.Contains(t, c.Impacts[s.Workloads[0].ID()].Why, "The StatefulSet can't recreate it")
	}
	s = sweep(workload("Deployment", 1, first)+"---\nkubectl drain worker-1\n", false)
	assert.Empty(t, s.Cases[0].Impacts, "the pod has already left that node")
}

func TestToleratingADeadNodeIsNoFixForOneReplica(t *testing.T) {
	trouble := whatif.Trouble{Kind: whatif.Evicted, Object: web}
	offered := titles(search(trouble, simulate(withEvents(workload("Deployment", 1, first), "{at: 1m, fail: worker-1}"))))
	assert.NotContains(t, offered, "Tolerate")
	offered = titles(search(trouble, simulate(withEvents(workload("Deployment", 1, first), "{at: 1m, run: 'kubectl taint node worker-1 x:NoExecute'}"))))
	assert.Contains(t, offered, "Tolerate `x:NoExecute` indefinitely", "a toleration is a fix if the node is healthy")
}

func TestMovingAnOverrunOutOfTheSimulationIsNoFix(t *testing.T) {
	const text = `{apiVersion: batch/v1, kind: CronJob, metadata: {name: c}, spec: {schedule: "*/5 9 * * *", concurrencyPolicy: Forbid,
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i, args: [sleep, "700"]}]}}}}}}`
	assert.Equal(t, "Let Jobs overlap (`concurrencyPolicy: Allow`)\n", titles(search(whatif.Trouble{Kind: whatif.LostRun, Object: "CronJob/default/c"}, simulate(text))))
}

func TestADeadlockedRolloutHasAFix(t *testing.T) {
	run := simulate(withEvents(workload("Deployment", 3, apart), "{at: 5m, run: kubectl set image deploy/web c=new}"))
	fixes := search(whatif.Trouble{Kind: whatif.Pending, Object: web}, run)
	require.NotEmpty(t, fixes)
	assert.Contains(t, fixes[0].Title, "maxUnavailable: 1")
	assert.Equal(t, whatif.Difference{Topic: "availability", Subject: "`web`", Before: "running", After: "degraded for 1m30s", Worse: true}, fixes[0].Effects[0],
		"three pods stop in turn, for 30s each")
}

func TestEachPendingPodOfADumpHasAFixThatAClusterWouldAccept(t *testing.T) {
	dump, err := os.ReadFile("testdata/on-call.yaml")
	require.NoError(t, err)
	load := func(editor string) *result.Run {
		files := []manifest.File{{Name: "dump", Text: string(dump)}, {Name: "editor", Text: editor}}
		return result.Finish(sim.New(load.NewLoader().Load(files...), sim.Options{Now: start}))
	}
	for object, ending := range map[string]string{
		"Deployment/default/reports": "kubectl uncordon n3\n",
		"StatefulSet/default/search": "kubectl delete pod search-0 -n default\n",
		"Job/default/migrate":        "kubectl delete job migrate -n default\n",
	} {
		fixes := search(whatif.Trouble{Kind: whatif.Pending, Object: object}, load(""))
		require.NotEmpty(t, fixes, object)
		assert.True(t, strings.HasSuffix(fixes[0].Text, ending), fixes[0].Text)
		assert.Len(t, load(fixes[0].Text).Pods().Filter(func(p result.Pod) bool { return p.Active() && p.Node() == result.None }), 3, "one of the four Pending pods is scheduled")
		assert.False(t, fixes[0].Effects[0].Worse, fixes[0].Effects)
	}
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
		run := simulate(withEvents(nodes, event))
		subject := whatif.Subject(run, "")
		assert.Equal(t, "default/on-b", subject.Name(), event)
		assert.Equal(t, want, whatif.Outcome(run, subject.Name()), event)
	}
}

func TestAvailabilityIsOneRowWithABeforeAndAnAfter(t *testing.T) {
	const failure = "{at: 1m, fail: worker-1}"
	for _, c := range []struct {
		was, is, before, after string
		worse                  bool
	}{
		{workload("Deployment", 1, "nodeSelector: {a: b},") + fixture.ThreeWorkers, workload("Deployment", 1, "nodeName: worker-2,") + fixture.ThreeWorkers, "never starts", "running", false},
		{workload("Deployment", 3, ""), workload("Deployment", 3, apart), "degraded for 5m50s", "degraded, never recovers", true},
		{workload("Deployment", 1, first), workload("Deployment", 3, ""), "down for 5m50s", "degraded for 5m50s", false},
		{workload("Deployment", 3, apart), workload("Deployment", 1, first), "degraded, never recovers", "down for 5m50s", true},
	} {
		rows := slices.DeleteFunc(whatif.Diff(simulate(withEvents(c.was, failure)), simulate(withEvents(c.is, failure))),
			func(d whatif.Difference) bool { return d.Topic != "availability" })
		assert.Equal(t, []whatif.Difference{{Topic: "availability", Subject: "`web`", Before: c.before, After: c.after, Worse: c.worse}}, rows)
	}
}

func TestWhatChangedListsDrainsAndRecoveries(t *testing.T) {
	cluster := workload("Deployment", 1, first)
	budget := "---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}\n"
	const drain, failure = "{at: 1m, run: kubectl drain worker-1}", "{at: 1m, fail: worker-2}"
	for want, texts := range map[string][2]string{
		"“blocked” to “takes 30s”":                           {withEvents(cluster+budget, drain), withEvents(cluster, drain)},
		"“takes 30s” to “takes 1m”":                          {withEvents(cluster, drain), withEvents(workload("Deployment", 1, first+"terminationGracePeriodSeconds: 60,"), drain)},
		"and Ready at +20m”.":                                {withEvents(cluster, failure), withEvents(cluster, failure, "{at: 20m, recover: worker-2}")},
		"The report field `end` changes from “2027-03-01T12": {withEvents(cluster), cluster},
	} {
		assert.Contains(t, fmt.Sprint(whatif.Changes(simulate(texts[0]), simulate(texts[1]))), want)
	}
}

func TestAnyEditThatChangesTheReportShowsInWhatChanged(t *testing.T) {
	events := []string{"{at: 5m, fail: n0, for: 20m}", "{at: 5m, run: kubectl drain n1 --ignore-daemonsets --timeout=90s}", "{at: 2m, upgrade: {}, bootTime: 4m}"}
	number, position := regexp.MustCompile(`\d+`), regexp.MustCompile(`"(line|column)":\d+`)
	report := func(text string) string {
		encoded, err := json.Marshal(engine.Evaluate(text, engine.Options{Now: start}))
		require.NoError(t, err)
		return position.ReplaceAllString(string(encoded), "")
	}
	seen := map[bool]int{}
	for seed := range uint64(150) {
		r, text := rand.New(rand.NewPCG(seed, 1)), withEvents(fixture.Crowded(seed), events[seed%3])
		numbers := number.FindAllStringIndex(text, -1)
		at := numbers[len(numbers)-1-r.IntN(1+r.IntN(len(numbers)))]
		edited := "# a comment\n" + text[:at[0]] + fmt.Sprint(1+r.IntN(9)) + text[at[1]:]
		differs := report(text) != report(edited)
		require.Equal(t, differs, len(whatif.Changes(simulate(text), simulate(edited))) > 0, "seed %d", seed)
		seen[differs]++
	}
	assert.Greater(t, min(seen[true], seen[false]), 10)
}
