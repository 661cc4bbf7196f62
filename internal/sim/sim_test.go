package sim_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// TestMain sets a fixed seed for the property tests. The command line is read afterwards, so -rapid.seed and -rapid.checks still work.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "200", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func prepare(text string) *sim.Simulation {
	return sim.New(load.NewLoader().Load(manifest.File{Name: "input", Text: text}), sim.Options{Now: time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)})
}

func finish(run *sim.Simulation) *report.Report { return answer.Report(result.Finish(run), 0, "") }

func TestIfNodeFailsPredictsTheEvictionsOfASimulatedFailure(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := author{t, rapid.IntRange(1, 6).Draw(t, "nodes")}
		documents, node := a.cluster(), a.nodeName()
		for i := range 12 {
			documents = append(documents, a.boundPod(fmt.Sprint("p", i)))
		}
		settings := a.pick("", `kubernetesVersion: "1.30",`, "latency: {nodeMonitorGracePeriod: 15s},", "latency: {nodeMonitorGracePeriod: 2m, defaultUnreachableTolerationSeconds: 60},")
		text := join(append(documents, scenario(settings, "{at: 0s, fail: "+node+"}"))...)
		r := finish(prepare(text))
		require.False(t, r.HasErrors(), "%v", r.Diagnostics)
		evicted := map[string]*float64{}
		for _, e := range r.Evictions {
			evicted[e.Pod] = new(e.At.Sub(r.Start).Seconds())
		}
		for _, c := range r.IfNodeFails {
			if c.Node == node {
				require.Equal(t, evicted[c.Pod], c.Seconds, "%s\n%s", c.Pod, text)
			}
		}
	})
}

const (
	twoNodes = "{apiVersion: v1, kind: Node, metadata: {name: a}}\n---\n{apiVersion: v1, kind: Node, metadata: {name: b}}"
	web      = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, " +
		"spec: {tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 1}], containers: [{name: c, image: i}]}}}}"
	webBudget   = "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}"
	everyMinute = `aws ssm create-maintenance-window --name often --schedule "cron(* * * * ? *)" --duration 1 --cutoff 0 --allow-unassociated-targets`
)

func cronJob(runtime string) string {
	return `{apiVersion: batch/v1, kind: CronJob, metadata: {name: tick}, spec: {schedule: "* * * * *", jobTemplate: {spec: {template: {metadata: {annotations: {kubewhen/runtime: ` +
		runtime + "}}, spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}}}"
}

func decade(events ...string) string { return scenario("duration: 3650d,", events...) }

// endless lists inputs that keep the simulation busy indefinitely, each for a different reason.
var endless = [][2]string{
	{"cron", join(twoNodes, cronJob("10s"), decade())},
	{"jobs-pile-up", join(twoNodes, cronJob("forever"), decade())},
	{"jobs-pending", join("{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {pods: 1}}}", cronJob("90s"), decade())},
	{"drains", join(twoNodes, web, webBudget, everyMinute, decade(`{window: often, run: "kubectl drain a"}`, `{window: often, at: 40s, run: "kubectl uncordon a"}`, `{window: often, at: 50s, run: "kubectl delete pods --all"}`))},
	{"blocked-drains", join(twoNodes, web, webBudget, cronJob("10s"), everyMinute, decade(`{window: often, run: "kubectl drain -l kubernetes.io/os=linux"}`))},
	{"flapping", join(twoNodes, web, everyMinute, decade("{window: often, notReady: a, for: 20s}", "{window: often, at: 25s, notReady: b, for: 20s}", "{window: often, at: 50s, outage: controller-manager, for: 1s}"))},
}

func TestAnEndlessSimulationStopsOnceItsRateIsKnown(t *testing.T) {
	run := result.Finish(prepare(endless[0][1]))
	assert.True(t, run.Limited())
	assert.Equal(t, problem.Limit, say.Diagnostics(run)[0].Code)
	assert.Contains(t, say.Diagnostics(run)[0].Message, "At this rate")
	assert.Less(t, run.Pods().Len(), sim.MaxPodsEver/5)
	assert.Equal(t, run.Event(run.EventCount()-1).At, run.End())
}

func TestTheRateIsMeasuredFromTheEventThatStartsIt(t *testing.T) {
	suspended := strings.Replace(cronJob("10s"), "spec: {", "spec: {suspend: true, ", 1)
	run := result.Finish(prepare(join(twoNodes, suspended, decade(`{at: 1500d, run: "kubectl patch cronjob tick -p '{spec: {suspend: false}}'"}`))))
	assert.True(t, run.Limited())
	assert.Less(t, run.Pods().Len(), sim.MaxPodsEver/5)
}

func TestASimulationWithinTheLimitsIsNotStoppedEarly(t *testing.T) {
	const job = `{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {completions: 70000, parallelism: 100,
  template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}`
	for name, text := range map[string]string{
		"a steady rate":          join(twoNodes, cronJob("10s"), scenario("duration: 50d,")),
		"an event that ends it":  join(twoNodes, cronJob("10s"), decade("{at: 50d, run: kubectl delete cronjob tick}", "{at: 51d, fail: a}")),
		"a long Job that ends":   join(twoNodes, job, decade()),
		"a burst that soon ends": join(twoNodes, web, decade("{at: 1m, run: kubectl scale deploy web --replicas=70000; sleep 60; kubectl scale deploy web --replicas=1}")),
		"a long script":          join(twoNodes, web, decade("{at: 1m, run: "+strings.Repeat("kubectl scale deploy web --replicas=2000; sleep 60; kubectl scale deploy web --replicas=0; sleep 60; ", 45)+"}")),
	} {
		run := result.Finish(prepare(text))
		assert.Greater(t, run.Pods().Len(), sim.MaxPodsEver/9, name)
		assert.False(t, run.Limited(), name)
	}
}

func TestAnIdleYearTakesNoMoreStepsThanAnHour(t *testing.T) {
	steps := func(duration string) (count int) {
		for run := prepare(join(twoNodes, web, scenario("duration: "+duration+",", "{at: 1m, fail: a}"))); run.Step(); {
			count++
		}
		return count
	}
	assert.Equal(t, steps("1h"), steps("365d"))
}

func BenchmarkToTheLimit(b *testing.B) {
	for _, c := range endless {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				run := result.Finish(prepare(c[1]))
				answer.Brief(run, 0, "")
				require.True(b, run.Limited())
				b.ReportMetric(float64(run.EventCount()), "events")
			}
		})
	}
}

// With more than 100 nodes, the report has no explanations, and takes the tied nodes from Replay.Best.
func TestALargeClusterStillNamesItsTiedNodes(t *testing.T) {
	var documents []string
	for i := range 101 {
		cpu := map[bool]int{true: 8, false: 4}[i == 7 || i == 70]
		documents = append(documents, fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: n%d}, status: {allocatable: {cpu: %d, memory: 8Gi}}}", i, cpu))
	}
	pod := func(name string, cpu int) string {
		return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {containers: [{name: c, image: i, resources: {requests: {cpu: %d}}}]}}", name, cpu)
	}
	placements := finish(prepare(join(append(documents, pod("a", 5), pod("b", 5), pod("c", 5))...))).Placements
	require.Len(t, placements, 3)
	assert.Empty(t, placements[0].Nodes)
	assert.Equal(t, []string{"n7", "n70"}, placements[0].Best, "only those two have room")
	assert.Equal(t, slices.DeleteFunc([]string{"n7", "n70"}, func(name string) bool { return name == placements[0].Node }), placements[1].Best)
	assert.Empty(t, placements[2].Best)
}

// The dump lists only two of ten pods, and the PDB requires eight. The PDB's status is therefore more accurate than a count of the listed pods.
func TestAPDBStartsFromItsStatusInTheDumpAndThenTracksItsPods(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: %s, uid: u, labels: {app: web}}, spec: {nodeName: a, containers: [{name: c, image: i}]}, status: {phase: Running}}"
	for status, evictions := range map[string]int{
		"": 0,
		"disruptionsAllowed: 2, currentHealthy: 10, desiredHealthy: 8, expectedPods: 10": 2,
		"disruptionsAllowed: 1, currentHealthy: 9, desiredHealthy: 8, expectedPods: 10":  1,
		"disruptionsAllowed: 0, currentHealthy: 8, desiredHealthy: 8, expectedPods: 10":  0,
	} {
		budget := "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 8, selector: {matchLabels: {app: web}}}, status: {" + status + "}}"
		run := result.Finish(prepare(join(twoNodes, fmt.Sprintf(pod, "p1"), fmt.Sprintf(pod, "p2"), budget, "kubectl drain a --force")))
		assert.Len(t, run.Evictions().Clone(), evictions, status)
	}

	// kubectl create --dry-run prints a status of all zeros, which must be ignored.
	dryRun := strings.TrimSuffix(webBudget, "}") + ", status: {disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 0, expectedPods: 0}}"
	adopted := strings.Replace(web, "kind: Deployment", "kind: ReplicaSet", 1)
	run := result.Finish(prepare(join(twoNodes, adopted, fmt.Sprintf(pod, "p1"), fmt.Sprintf(pod, "p2"), dryRun, "kubectl drain a")))
	assert.Len(t, run.Evictions().Clone(), 2)
}
