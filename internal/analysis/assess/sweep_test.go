package assess_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/tests/fixture"
	"github.com/kubewhen/kubewhen/tests/simtest"
)

func sweep(text string, drains bool) *assess.Sweep {
	s := assess.NewSweep(simtest.Simulate(text), drains)
	for s.Step() {
	}
	return s
}

// measure counts a workload's running pods at each event of an ordinary simulation. It shares no code with the sweep's own tally.
func measure(run *result.Run, key string) (down, recovery result.Time) {
	runningAt := func(run *result.Run, at result.Time) (count int) {
		for p := range run.Pods().Values() {
			if run.Root(p).Key() == key && run.Status(p, at) == "Running" && !run.Node(p.Node()).At(at).Dead {
				count++
			}
		}
		return count
	}
	moments := []result.Time{0}
	for i := range run.EventCount() {
		moments = append(moments, run.Event(i).At)
	}
	moments = append(slices.Compact(moments), result.Never)
	before := runningAt(run.Settled(), 0)
	for i, at := range moments[:len(moments)-1] {
		count, until := runningAt(run, at), moments[i+1]
		if count < max(1, before) {
			recovery = until
		}
		if count == 0 && until == result.Never {
			down = result.Never
		} else if count == 0 {
			down += until - at
		}
	}
	return down, recovery
}

func TestEachCellOfTheSweepEqualsAnOrdinarySimulationOfThatFailure(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(60) {
		cluster := fixture.Crowded(seed)
		for _, drains := range []bool{false, true} {
			s := sweep(cluster, drains)
			for _, c := range s.Cases {
				event := "{at: 0s, fail: " + map[string]string{"node": c.Target.Name, "zone": "{zone: " + c.Target.Name + "}"}[c.Target.Kind] + "}"
				if drains {
					event = "{at: 0s, run: kubectl drain " + c.Target.Name + " --ignore-daemonsets --force}"
				}
				plain := simtest.Simulate(simtest.WithEvents(cluster, event))
				if drains {
					_, blocked := plain.BlockedTurn()
					require.Equal(t, blocked != nil, c.Blocked != "", "seed %d, %s", seed, event)
					require.Equal(t, plain.Drain(0).Turns().At(0).To, c.Took, "seed %d, %s", seed, event)
				}
				for _, w := range s.Workloads {
					if impact := c.Impacts[w.ID()]; w.Live() > 0 {
						down, recovery := measure(plain, w.Key())
						require.Equal(t, [2]result.Time{down, recovery}, [2]result.Time{impact.Down, impact.Recovery}, "seed %d, %s, %s", seed, event, w.Key())
						seen[impact.String()[:min(10, len(impact.String()))]]++
					}
				}
			}
		}
	}
	for _, outcome := range []string{"no impact", "degraded f", "down, neve", "down for 5"} {
		assert.Greater(t, seen[outcome], 20, outcome)
	}
}

const threeKinds = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: c, image: i}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: c, image: i}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: job}
spec:
  template:
    spec: {restartPolicy: Never, containers: [{name: c, image: i, args: [sleep, "900"]}]}
`

// The defaults are a grace period of 50s and a toleration of 5m. A StatefulSet's pod on a failed node is never replaced.
func TestTheSweepGivesTheKnownTimes(t *testing.T) {
	s := sweep(threeKinds, false)
	require.Len(t, s.Cases, 6)
	harm := map[string][]result.Time{}
	for _, c := range s.Cases[:3] {
		for _, w := range s.Workloads {
			if impact, harmed := c.Impacts[w.ID()]; harmed {
				harm[w.Name()] = append(harm[w.Name()], impact.Down, impact.Recovery)
			}
		}
	}
	const wait = 350 * time.Second
	assert.Equal(t, map[string][]result.Time{"web": {wait, wait}, "job": {wait, wait}, "db": {result.Never, result.Never}}, harm)
}

func TestASuspendedJobIsUnaffected(t *testing.T) {
	s := sweep(`{apiVersion: batch/v1, kind: Job, metadata: {name: job}, spec: {suspend: true, template: {spec: {restartPolicy: Never, `+oneCPU+`}}}}`, false)
	require.Len(t, s.Workloads, 1)
	assert.Empty(t, s.Cases[0].Impacts)
}

const oneCPU = `containers: [{name: c, image: i, resources: {requests: {cpu: 1}}}]`

func webOnTwoNodes(before, spec string) string {
	return `
{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 1}}}
---
{apiVersion: v1, kind: Node, metadata: {name: b}, status: {allocatable: {cpu: 1}}}
---
` + before + `
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web},
 spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {` + oneCPU + spec + `}}}}
`
}

func TestWhatTheFirstNodeDoesToWeb(t *testing.T) {
	const (
		pod = `{apiVersion: v1, kind: Pod, metadata: {name: p, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: old}]}, spec: {nodeName: a, ` + oneCPU + `}}`
		set = `{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: old, labels: {app: web}},
 spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {` + oneCPU + `}}}}`
		job = `{apiVersion: batch/v1, kind: Job, metadata: {name: job},
 spec: {parallelism: 2, template: {metadata: {annotations: {kubewhen/runtime: 1m}}, spec: {priority: 1, restartPolicy: Never, ` + oneCPU + `}}}}`
	)
	for _, c := range []struct {
		name, text string
		down       result.Time
		workloads  int
	}{
		{"replacements that go back to the dead node end the case", webOnTwoNodes("", ", nodeName: a"), result.Never, 1},
		{"a pod that is Pending at the start runs once a Job has made room", webOnTwoNodes(job, ""), time.Minute, 2},
		{"an inferred ReplicaSet belongs to the Deployment that selects its pods", webOnTwoNodes(pod, ""), 350 * time.Second, 1},
		{"a Deployment adopts a ReplicaSet that has no owner", webOnTwoNodes(pod+"\n---\n"+set, ""), 350 * time.Second, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := sweep(c.text, false)
			require.Len(t, s.Workloads, c.workloads)
			web := s.Workloads[c.workloads-1]
			require.Equal(t, "Deployment/default/web", web.Key())
			assert.Equal(t, c.down, s.Cases[0].Impacts[web.ID()].Down)
		})
	}
}

func TestAJobThatWaitsForRoomIsDownOnlyUntilItStarts(t *testing.T) {
	job := func(name, spec string) string {
		return "\n---\n{apiVersion: batch/v1, kind: Job, metadata: {name: " + name + "}, spec: {template: " +
			"{metadata: {annotations: {kubewhen/runtime: 1m}}, spec: {restartPolicy: Never, " + oneCPU + spec + "}}}}"
	}
	// Node a has no room for either Job. The eviction of its pod keeps the case going until both Jobs have finished.
	s := sweep(`{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 500m}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a, containers: [{name: c, image: i}]}}
---
{apiVersion: v1, kind: Node, metadata: {name: b}, status: {allocatable: {cpu: 1}}}`+job("first", ", priority: 1")+job("second", ""), false)
	down := map[string]result.Time{}
	for _, w := range s.Workloads {
		down[w.Name()] = s.Cases[0].Impacts[w.ID()].Down
	}
	assert.Equal(t, map[string]result.Time{"first": 0, "second": time.Minute, "p": result.Never}, down)
}

// The dump's pods started before the simulation did, some are Pending, and its CronJobs never stop.
func TestABranchOfADumpEndsWithItsConsequences(t *testing.T) {
	input := load.NewLoader().Load(manifest.File{Name: "dump", Text: fixture.Dump(12, 200, false)})
	branch := result.Finish(sim.New(input, sim.Options{Now: fixture.DumpTime})).Baseline().Fail(0)
	assert.Equal(t, (350+30)*time.Second, result.Finish(branch).End(), "the evictions, and their grace period")
}

func TestImpactFollowsReadiness(t *testing.T) {
	web := func(replicas, container string) string {
		return `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: ` + replicas + `, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: i, ` + container + `}]}}}}`
	}
	const probe = "readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 120}"
	for _, c := range []struct {
		text    string
		drains  bool
		harm    assess.Harm
		said    string
		restsOn []string
		why     string
	}{
		{web("1", ""), true, assess.Interrupted, "briefly interrupted", []string{"startup-assumed"}, "A `web` pod is evicted."},
		{web("1", probe), true, assess.Down, "down for 2m", []string{"startup-probes"}, "based on its probes"},
		{web("1", probe), false, assess.Down, "down for 7m50s", []string{"startup-probes"}, "The replacement pod takes 2m to become Ready"},
		{web("3", ""), true, assess.Degraded, "briefly degraded", []string{"startup-assumed"}, "The replacement pod is Ready on"},
		{web("3", probe), true, assess.Degraded, "degraded for 2m", []string{"startup-probes"}, "The replacement pod takes 2m to become Ready on"},
		{`{apiVersion: v1, kind: Pod, metadata: {name: p, ownerReferences: [{kind: Cluster, name: db}]}, spec: {containers: [{name: c, image: i}]}}`,
			true, assess.Interrupted, "briefly interrupted", []string{"startup-assumed", "operator-assumed"}, "The replacement pod is Ready on"},
		{`{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: db}, spec: {instances: 3}}`,
			true, assess.Unknown, "unknown", []string{"unknown"}, "An operator creates this workload's pods"},
		{`{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {activeDeadlineSeconds: 120, template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}`,
			false, assess.Down, "down, never recovers", []string{}, "DeadlineExceeded when it reaches its 2m `activeDeadlineSeconds`"},
	} {
		s := sweep(c.text, c.drains)
		hit := s.Cases[slices.IndexFunc(s.Cases, func(c assess.Case) bool { return len(c.Impacts) > 0 })].Impacts[s.Workloads[0].ID()]
		assert.Equal(t, []any{c.harm, c.said, c.restsOn}, []any{hit.Harm(), hit.String(), problem.Names(hit.RestsOn...)}, c.text)
		assert.Contains(t, hit.Why, c.why)
	}
}

func TestASweepWaitsForADrainThatSlowPodsDelay(t *testing.T) {
	s := sweep(`{apiVersion: v1, kind: Node, metadata: {name: a}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 3, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}, annotations: {kubewhen/startup: 2h}}, spec: {containers: [{name: c, image: i}], affinity: {nodeAffinity: {
    preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, preference: {matchFields: [{key: metadata.name, operator: In, values: [a]}]}}]}}}}}}
---
{apiVersion: v1, kind: Node, metadata: {name: b}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}`, true)
	assert.Equal(t, 4*time.Hour+30*time.Second, s.Cases[0].Took)
	assert.Equal(t, "degraded for 6h", s.Cases[0].Impacts[s.Workloads[0].ID()].String())
}

func TestASweepAllowsForAnAutoscaler(t *testing.T) {
	cluster := func(labels, more string) string {
		return `{apiVersion: v1, kind: Node, metadata: {name: a, labels: {` + labels + `}}, status: {allocatable: {cpu: 4}}}
---
{apiVersion: v1, kind: Node, metadata: {name: small}, status: {allocatable: {cpu: 1}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: i, resources: {requests: {cpu: 3}}}]}}}}
---
` + more
	}
	const pool = "eks.amazonaws.com/nodegroup: main"
	const autoscaler = `{apiVersion: v1, kind: Pod, metadata: {name: z}, spec: {nodeName: small, containers: [{name: c, image: cluster-autoscaler}]}}`
	for text, want := range map[string]string{
		cluster(pool, ""): "down for 10m", // EKS replaces the machine.
		cluster(pool, "{apiVersion: kubewhen/v1, kind: Scenario, spec: {platform: none}}"): "down, never recovers",
		cluster(pool, autoscaler): "down for 8m50s", // The eviction takes 5m50s, and the new node boots in 3m.
		cluster("", autoscaler):   "unknown",
		cluster(pool, "{apiVersion: kubewhen/v1, kind: Scenario, spec: {nodePools: [{name: main, replaceAfter: 10m}]}}"): "down for 13m",
	} {
		s := sweep(text, false)
		web := s.Workloads[slices.IndexFunc(s.Workloads, func(w result.Workload) bool { return w.Name() == "web" })]
		assert.Equal(t, want, s.Cases[0].Impacts[web.ID()].String(), text)
	}
}

func workload(kind string, replicas int, spec string) string {
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: %s, metadata: {name: web}, spec: {replicas: %d, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {%s containers: [{name: c, image: i}]}}}}
`, kind, replicas, spec)
}

const first = "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 9, preference: {matchFields: [{key: metadata.name, operator: In, values: [worker-1]}]}}]}},"

func TestAPastedDrainIsNotBlamedOnAFailure(t *testing.T) {
	s := sweep(workload("StatefulSet", 3, "")+"---\nkubectl drain worker-1\n", false)
	for _, c := range s.Cases[:3] {
		assert.Equal(t, "degraded, never recovers", c.Impacts[s.Workloads[0].ID()].String(), "a StatefulSet's pod never leaves %s while that node is unreachable", c.Target.Name)
		assert.Contains(t, c.Impacts[s.Workloads[0].ID()].Why, "The StatefulSet can't recreate it")
	}
	s = sweep(workload("Deployment", 1, first)+"---\nkubectl drain worker-1\n", false)
	assert.Empty(t, s.Cases[0].Impacts, "the pod has already left that node")
}

func TestTheSweepFollowsAVolumeAndListsItsAssumptions(t *testing.T) {
	worst := func(text string, drains bool) assess.Impact {
		for _, c := range sweep(text, drains).Cases {
			for _, impact := range c.Impacts {
				return impact
			}
		}
		require.Fail(t, "nothing is affected")
		return assess.Impact{}
	}
	for _, c := range []struct {
		impact    assess.Impact
		said, why string
	}{
		{worst(simtest.TwoInAZone+simtest.WithDisk, true), "down for 30s", "to unmount the volume"},
		{worst(simtest.TwoInAZone+simtest.WithDisk, false), "down, never recovers", "PVC `data` is still attached to"},
		{worst(simtest.WithDisk, true), "down, never recovers", "where no node can run the pod. The pod can't return to `worker-"},
	} {
		assert.Equal(t, c.said, c.impact.String())
		assert.Contains(t, c.impact.Why, c.why)
		assert.Contains(t, c.impact.RestsOn, problem.VolumeAssumed)
	}
}

func TestHooksAreLeftOutOfTheSweep(t *testing.T) {
	s := sweep(`{apiVersion: v1, kind: Pod, metadata: {name: test, annotations: {helm.sh/hook: test}}, spec: {containers: [{name: c, image: i}]}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: migrate, annotations: {argocd.argoproj.io/hook: PreSync}},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}
---
`+simtest.WithDisk, false)
	require.Len(t, s.Workloads, 1)
	assert.Equal(t, "app", s.Workloads[0].Name())
}
