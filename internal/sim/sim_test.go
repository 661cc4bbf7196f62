package sim_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// TestMain seeds the properties. The command line is read afterwards, so -rapid.seed and -rapid.checks still work.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "200", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func prepare(text string) *sim.Run {
	return sim.New(manifest.NewLoader().Load(manifest.File{Name: "input", Text: text}), sim.Options{Now: time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)})
}

func finish(run *sim.Run) *report.Report { return answer.Report(run.Finish(), 0, "") }

func hasCode(run *sim.Run, code string) bool {
	return slices.ContainsFunc(run.Diagnostics, func(d manifest.Diagnostic) bool { return d.Code == code })
}

func TestIfNodeFailsIsWhatHappensWhenItDoes(t *testing.T) {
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

func TestAForkEqualsAPlainRunAndLeavesItsParentAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := story(t)
		plain, steps := prepare(text), 0
		for plain.Step() {
			steps++
		}
		expected, parent := finish(plain), prepare(text)
		for range rapid.IntRange(1, steps).Draw(t, "steps") {
			parent.Step()
		}
		twin, rebel := parent.Fork(), parent.Fork()
		rebel.Fail(rebel.Nodes[0])
		rebel.Drain(rebel.Nodes[len(rebel.Nodes)-1])
		for more := true; more; { // in step, so that anything they share is written by each in turn
			more = slices.Contains([]bool{rebel.Step(), parent.Step(), twin.Step()}, true)
		}
		require.Equal(t, expected, finish(parent), text)
		require.Equal(t, expected, finish(twin), text)
	})
}

func TestRandomStoriesEndAndMakeSense(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := story(t)
		run := prepare(text)
		require.Empty(t, run.Input.Refused, "%v\n%s", run.Input.Diagnostics, text)
		for steps := 0; run.Step(); steps++ {
			if steps > 100_000 {
				t.Fatalf("still busy at %s: %v\n%s", run.Now, run.Events[max(0, len(run.Events)-8):], text)
			}
		}
		r := finish(run)
		require.True(t, slices.IsSortedFunc(r.Events, func(a, b report.Event) int { return a.At.Compare(b.At) }), text)
		for _, e := range r.Evictions {
			require.WithinRange(t, e.At, e.Earliest, e.Latest, text)
		}
		for _, p := range r.Placements {
			require.True(t, p.Node == "" || slices.Contains(p.Best, p.Node), "the replay disagrees about %s\n%s", p.Pod, text)
		}
		live := map[int]int{}
		for _, p := range run.Pods {
			require.True(t, p.Created <= min(p.Bound, p.Deleted, p.Gone) && (p.Deleted == sim.Never || p.Deleted <= p.Gone), "%s\n%s", p.Name, text)
			if p.RunningAt(run.End) {
				if n := run.Nodes[p.Node]; n.Condition == sim.Ready && !n.Dead && !n.Deleted {
					live[run.Root(p).ID]++
				}
			}
		}
		for _, w := range run.Roots() {
			require.Equal(t, live[w.ID], w.Live(), "%s\n%s", w.Key(), text)
		}
		for _, o := range run.Outlooks(run.End / 2) {
			require.NotEmpty(t, answer.WhyOutlook(o), text)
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

// endless are texts that never run out of things to do, each in its own way.
var endless = [][2]string{
	{"cron", join(twoNodes, cronJob("10s"), decade())},
	{"jobs-pile-up", join(twoNodes, cronJob("forever"), decade())},
	{"jobs-pending", join("{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {pods: 1}}}", cronJob("90s"), decade())},
	{"drains", join(twoNodes, web, webBudget, everyMinute, decade(`{window: often, run: "kubectl drain a"}`, `{window: often, at: 40s, run: "kubectl uncordon a"}`, `{window: often, at: 50s, run: "kubectl delete pods --all"}`))},
	{"blocked-drains", join(twoNodes, web, webBudget, cronJob("10s"), everyMinute, decade(`{window: often, run: "kubectl drain -l kubernetes.io/os=linux"}`))},
	{"flapping", join(twoNodes, web, everyMinute, decade("{window: often, notReady: a, for: 20s}", "{window: often, at: 25s, notReady: b, for: 20s}", "{window: often, at: 50s, outage: controller-manager, for: 1s}"))},
}

func TestAnEndlessRunStopsAtTheLimit(t *testing.T) {
	run := prepare(endless[0][1]).Finish()
	assert.True(t, hasCode(run, "limit"))
	assert.InDelta(t, sim.MaxEvents, len(run.Events), 10)
	assert.Equal(t, run.Events[len(run.Events)-1].At, run.End)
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
				run := prepare(c[1])
				finish(run)
				require.True(b, hasCode(run, "limit"))
				b.ReportMetric(float64(len(run.Events)), "events")
			}
		})
	}
}
