package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/words"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

var options = engine.Options{Now: time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)}

func editor(text string) manifest.File { return manifest.File{Name: "editor", Text: text} }

func simulate(text string) *result.Run {
	return result.Finish(sim.New(load.NewLoader().Load(editor(text)), sim.Options{Now: options.Now}))
}

func workload(kind, name, spec, podSpec string) string {
	return fmt.Sprintf(`---
{apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {%s selector: {matchLabels: {app: %[2]s}},
  template: {metadata: {labels: {app: %[2]s}}, spec: {%[4]s containers: [{name: c, image: i, readinessProbe: {tcpSocket: {port: 1}, initialDelaySeconds: 20}}]}}}}
`, kind, name, spec, podSpec)
}

func budget(name, rule string) string {
	return "---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: " + name + "}, spec: {" + rule + ", selector: {matchLabels: {app: " + name + "}}}}\n"
}

func cronJob(schedule, podSpec string) string {
	return `{apiVersion: batch/v1, kind: CronJob, metadata: {name: w}, spec: {` + schedule + `,
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, ` + podSpec + ` containers: [{name: c, image: i}]}}}}}}`
}

const apart = "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: w}}}]}},"

// The cluster is the three sample workers. An unreachable node's pods are evicted after 5m50s, a pod stops in 30s, and a new pod is Ready in 20s.
func TestFindingsThatFollowFromTheRules(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"three replicas under a PDB": {workload("Deployment", "w", "replicas: 3,", "") + budget("w", "maxUnavailable: 1"), nil},
		"a DaemonSet":                {workload("DaemonSet", "w", "", ""), nil},
		"one replica": {workload("Deployment", "w", "", ""), []string{
			"medium down-on-node-loss `w` is down for 6m10s if a node fails. If `worker-", "medium down-on-drain `w` is down for",
			"medium down-on-zone-loss `w` is down for 6m10s if a zone fails. If zone `"}},
		"one replica of a StatefulSet": {workload("StatefulSet", "w", "", "") + budget("w", "minAvailable: 1"), []string{
			"high drain-blocked `w` blocks a node drain.", "high down-on-node-loss `w` does not recover from a node failure.",
			"high down-on-zone-loss `w` does not recover from a zone failure.", "medium down-on-restart `w` is down for 50s if it is restarted."}},
		"a replica on each node": {workload("Deployment", "w", "replicas: 3,", apart), []string{
			"high rollout-stuck `w` can't finish a rollout if it is restarted.", "low degraded `w` stays degraded after a node drain, with 2 of 3 replicas."}},
		"no such node":               {workload("Deployment", "w", "replicas: 2,", "nodeSelector: {a: b},") + fixture.ThreeWorkers, []string{"high pending `w` has 2 Pending pods"}},
		"no such node for a CronJob": {cronJob(`schedule: "0 0 1 6 *"`, "nodeSelector: {a: b},") + fixture.ThreeWorkers, []string{"high pending `w` has 1 Pending pod on its next run."}},
		"a quota": {workload("Deployment", "w", "", "") + "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 0}}}",
			[]string{"high refused `w` can't create all of its pods."}},
		"paused from the start":   {workload("Deployment", "w", "paused: true,", ""), []string{"medium unknown `w` can't be fully reviewed."}},
		"taken down by a command": {workload("StatefulSet", "w", "", "") + "---\nkubectl rollout status sts/w\nsleep 60\nkubectl delete statefulset w\n", nil},
		"more pods than fit on two nodes": {strings.Replace(workload("Deployment", "w", "replicas: 9,", ""), "image: i", "image: i, resources: {requests: {cpu: 1}}", 1),
			[]string{"low degraded `w` stays degraded after a node drain, with 8 of 9 replicas."}},
		"a kubelet that rejects the pod": {workload("StatefulSet", "w", "", "nodeName: worker-1, nodeSelector: {a: b},"), []string{"high refused `w` fails to start."}},
		"an operator":                    {"{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: w}, spec: {instances: 3}}", []string{"medium unknown `w` can't be fully reviewed."}},
		"a DST change":                   {cronJob(`schedule: "30 2 * * *", timeZone: America/New_York`, ""), []string{"low clock-change-lost `w` misses a run because of a DST change. The schedule doesn't run at 02:30 on Sun 14 Mar 2027"}},
	} {
		r := engine.Review(c.text, options)
		require.False(t, r.HasErrors(), r.Diagnostics)
		require.Len(t, r.Findings, len(c.want), "%s: %v", name, r.Findings)
		for i, f := range r.Findings {
			assert.Contains(t, f.Severity+" "+f.Code+" "+f.Message, c.want[i], name)
			assert.Positive(t, f.Line, name)
		}
	}
}

func TestWhatIsNotModeledIsNamedAndMakesTheResultUnknown(t *testing.T) {
	for podSpec, named := range map[string]string{
		"schedulerName: other,":   "The scheduler `other` is not modeled",
		"runtimeClassName: kata,": "RuntimeClass `kata` is not in the input",
		"volumes: [{name: data, awsElasticBlockStore: {volumeID: v}}],": "The location of the inline volume `data` is not modeled",
		"resourceClaims: [{name: gpu, resourceClaimName: gpu}],":        "resourceClaims",
	} {
		findings := engine.Review(workload("Deployment", "w", "", podSpec), options).Findings
		assert.True(t, slices.ContainsFunc(findings, func(f report.Finding) bool {
			return f.Code == "unknown" && strings.Contains(f.Message, named)
		}), "%s: %v", podSpec, findings)
	}
}

func TestAZoneFailureNamesBothTheStuckPodAndItsVolume(t *testing.T) {
	text := workload("StatefulSet", "db",
		"volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}],", "")
	f := review.New(simulate(text), review.Scope{}).Finish().Find("down-on-zone-loss:StatefulSet/default/db")
	assert.Equal(t, "`db` does not recover from a zone failure.", f.Title)
	assert.Contains(t, f.Detail, "`db-0` is evicted when its 5m toleration expires, and then gets stuck in Terminating.")
	assert.Contains(t, f.Detail, "Even then, the new pod would stay Pending, because the volume of PVC `data-db-0`")
}

func TestEachWorkloadThatBlocksADrainIsNamed(t *testing.T) {
	text := "{apiVersion: v1, kind: Node, metadata: {name: n1}}\n"
	for _, name := range []string{"a", "b"} {
		text += workload("Deployment", name, "", "") + budget(name, "maxUnavailable: 0")
	}
	found := engine.Review(text, options).Findings
	assert.Equal(t, []string{"drain-blocked:Deployment/default/a", "drain-blocked:Deployment/default/b"}, []string{found[0].ID, found[1].ID})
	assert.Equal(t, []string{"node/n1", "upgrade"}, found[0].Targets)
}

func TestAFindingThatDependsOnTiesIsFoundWithAnySeed(t *testing.T) {
	text := workload("Deployment", "w", "", "nodeSelector: {pool: a},") +
		"---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: d}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}\n"
	text = strings.Replace(text, "nodeSelector:", "volumes: [{name: d, persistentVolumeClaim: {claimName: d}}], nodeSelector:", 1)
	for i, zone := range []string{"a", "a", "b"} {
		text += fmt.Sprintf("---\n{apiVersion: v1, kind: Node, metadata: {name: n%d, labels: {pool: a, topology.kubernetes.io/zone: %s}}}\n", i, zone)
	}
	var first []report.Finding
	for seed := range 6 {
		found := engine.Review(text+fmt.Sprintf("---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {seed: %d}}\n", seed*7), options).Findings
		if first == nil {
			first = found
		}
		require.Equal(t, first, found)
	}
	drain := first[slices.IndexFunc(first, func(f report.Finding) bool { return f.Code == review.DownOnDrain })]
	assert.Equal(t, "high", drain.Severity, "only one node can use a volume that is created in zone b")
	assert.Equal(t, []string{"node/n2"}, drain.Targets)
	assert.Contains(t, drain.RestsOn, review.Tie)
}

// reproduces checks a finding's Scenario independently of the review, using the public report and the goal language.
func reproduces(t *testing.T, f *review.Finding, text string) bool {
	run, r := simulate(text), engine.Evaluate(text, options)
	require.False(t, r.HasErrors(), r.Diagnostics)
	holds := func(statement string) bool {
		g, err := goal.Parse(f.Object + " " + statement)
		require.NoError(t, err)
		return g.Check(run).Met
	}
	switch {
	case f.Code == review.Pending:
		return holds("is Pending")
	case f.Code == review.RolloutStuck:
		return slices.ContainsFunc(r.Diagnostics, func(d report.Diagnostic) bool { return d.Code == f.Code && d.Object == f.Object })
	case f.Code == review.DrainBlocked:
		return slices.ContainsFunc(r.Drains, func(d report.Drain) bool {
			return d.Outcome != "drained" && slices.ContainsFunc(r.Pods, func(p report.Pod) bool { return p.Owner == f.Object && p.Node == d.Node && p.DeletedAt.IsZero() })
		})
	case f.Code == review.Degraded:
		return holds("always has at least 1 running replica") && !holds("is running")
	case f.Down == result.Never:
		return !holds("has at least 1 running replica")
	case f.Down == 0:
		return holds("is down for at most 1s") && !holds("is down for at most 0s")
	}
	return holds("is down for at most "+words.Duration(f.Down)) && !holds("is down for at most "+words.Duration(f.Down-time.Second))
}

func TestEachFindingIsReproducedByTheScenarioThatItOpens(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(40) {
		text := fixture.Crowded(seed) + "---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {startup: 5s, duration: 1m, events: [{at: 0s, fail: n1}]}}\n"
		if seed%2 == 0 {
			text = fixture.Crowded(seed)
		}
		run := simulate(text)
		for _, f := range review.New(run, review.Scope{}).Finish().Findings() {
			if f.Trial.Verb == "" || f.Code == review.Unknown {
				continue
			}
			opened := f.Trial.Open(run, editor(text))
			require.True(t, reproduces(t, f, opened), "seed %d: %s %s\n%s", seed, f.Sentence(), f.Numbers(), opened)
			require.Equal(t, text, edit.Cut(simulate(opened).Input().Scenario), "removing the Scenario restores the text")
			seen[f.Code]++
		}
	}
	for _, code := range []string{
		review.Pending, review.RolloutStuck, review.DrainBlocked, review.Degraded, review.DownOnDrain, review.DownOnNodeLoss, review.DownOnZoneLoss, review.DownOnRestart,
	} {
		assert.Positive(t, seen[code], code)
	}
}

func TestEachFixRemovesItsFindingAndSaysWhatGetsWorse(t *testing.T) {
	fixed, worse := map[string]int{}, 0
	for seed := range uint64(8) {
		text := fixture.Crowded(seed)
		r := review.New(simulate(text), review.Scope{}).Finish()
		for _, group := range review.Groups(r.Findings()) {
			f := group[0]
			search := r.Fix(f, load.NewLoader())
			for search.Step() {
			}
			for _, fix := range search.Fixes {
				after := engine.Review(fix.Text, options)
				require.False(t, after.HasErrors())
				for _, other := range after.Findings {
					require.NotEqual(t, f.ID(), other.ID, "seed %d: %s", seed, fix.Title)
					if was := r.Find(other.ID); was == nil || slices.Index(review.Severities, other.Severity) > int(was.Severity) {
						sentence, _, _ := strings.Cut(other.Message, ". ")
						require.Contains(t, fmt.Sprint(fix.Effects), sentence, "seed %d: %s", seed, fix.Title)
						worse++
					}
				}
				fixed[f.Code]++
			}
		}
	}
	assert.GreaterOrEqual(t, len(fixed), 6, fixed)
	assert.Positive(t, worse)
}

func TestReplicasThatOnlyTiesKeepApartAreFoundTogether(t *testing.T) {
	// A spread over hostnames takes the place of the default one, which also looks at zones.
	text := workload("StatefulSet", "w", "replicas: 4,",
		"topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: w}}}],")
	for i := range 12 {
		text += fmt.Sprintf("---\n{apiVersion: v1, kind: Node, metadata: {name: n%d, labels: {topology.kubernetes.io/zone: z%d}}}\n", i, i%3)
	}
	worst := engine.Review(text, options).Findings[0]
	assert.Equal(t, []any{"down-on-zone-loss:StatefulSet/default/w", "high", []string{review.Tie}}, []any{worst.ID, worst.Severity, worst.RestsOn})
}

func TestNoFixTakesTheLastReadyPod(t *testing.T) {
	text := workload("Deployment", "w", "", "") + `---
kubectl rollout status deploy/w
kubectl patch deploy w -p '{"spec": {"template": {"metadata": {"annotations": {"kubewhen/startup": "never"}}}}}'
`
	found := engine.Review(text, engine.Options{Now: options.Now, Fixes: 1}).Findings[0]
	assert.Equal(t, review.RolloutStuck, found.Code)
	assert.Nil(t, found.Fix)
}

// Adding a spread constraint changes the template, so Recreate stops the only pod just as the trials begin. They then have no pod to disrupt.
func TestAFixIsNotVerifiedByTheOutageThatItCauses(t *testing.T) {
	const text = `{apiVersion: v1, kind: Node, metadata: {name: a, uid: a, labels: {role: only, kubernetes.io/hostname: a}}, status: {conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: v1, kind: Node, metadata: {name: b}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: w, uid: w}, spec: {strategy: {type: Recreate}, selector: {matchLabels: {app: w}},
  template: {metadata: {labels: {app: w}}, spec: {nodeSelector: {role: only}, containers: [{name: c, image: i}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: w-1-x, uid: p, labels: {app: w, pod-template-hash: "1"},
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: w-1, uid: r, controller: true}]},
  spec: {nodeName: a, nodeSelector: {role: only}, containers: [{name: c, image: i}]}, status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}
`
	found := engine.Review(text, engine.Options{Now: options.Now, Fixes: 9}).Findings
	at := slices.IndexFunc(found, func(f report.Finding) bool { return f.Code == review.DownOnDrain })
	require.GreaterOrEqual(t, at, 0)
	assert.Nil(t, found[at].Fix, "only one node can run the pods, however many replicas there are")
}

func TestAPodThatFitsNoSampleNodeSaysThatTheyAreSamples(t *testing.T) {
	text := workload("Deployment", "w", "replicas: 4,", strings.Replace(apart, "kubernetes.io/hostname", "topology.kubernetes.io/zone", 1))
	assert.Contains(t, engine.Review(text, options).Findings[0].RestsOn, "sample-cluster")
	assert.Empty(t, engine.Review(text+fixture.ThreeWorkers, options).Findings[0].RestsOn)
}

// A drain evicts the pod once. An upgrade can evict it from each node in turn, and each replacement takes 20s.
func TestAFindingGivesTheLongestOutageOfItsTrials(t *testing.T) {
	const nodes = "{apiVersion: v1, kind: Node, metadata: {name: n1}}\n---\n{apiVersion: v1, kind: Node, metadata: {name: n2}}\n"
	r := review.New(simulate(nodes+workload("Deployment", "w", "", "")), review.Scope{}).Finish()
	assert.Equal(t, 40*time.Second, r.Find("down-on-drain:Deployment/default/w").Down)
	assert.Contains(t, r.Find("down-on-drain:Deployment/default/w").Message(), "`w` is down for a total of 40s during a rolling upgrade. "+
		"A rolling upgrade evicts `w` twice. The longest outage is 20s, which is the time needed to become Ready.")
}
