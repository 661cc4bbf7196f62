package review_test

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/tests/simtest"
)

// The severities are those of the table in the manual. The nodes have no platform, so nothing repairs them.
func TestFindingsThatFollowFromTheRules(t *testing.T) {
	deployment := func(spec, podSpec string) string { return workload("Deployment", "w", spec, podSpec) }
	set := func(spec, podSpec string) string { return workload("StatefulSet", "w", spec, podSpec) }
	single := []string{"low will down-on-node-loss single-replica 0/1", "low will down-on-drain single-replica 0/1", "low will down-on-zone-loss single-replica 0/1"}
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"a DaemonSet": {workload("DaemonSet", "w", "", "") + nodes("abc"), nil},
		"one replica": {deployment("", "") + nodes("abc"), single},
		"one replica of a StatefulSet": {set("", "") + nodes("abc"), []string{"medium will down-on-node-loss stuck-on-node 0/1",
			"low will down-on-drain single-replica 0/1", "low will down-on-restart single-replica 0/1", "low will down-on-zone-loss single-replica 0/1"}},
		"one replica under a PDB": {deployment("", "") + budget("w", "minAvailable: 1") + nodes("abc"),
			[]string{"high will drain-blocked pdb-allows-none 1/1", single[0], single[2]}},
		"one replica with a volume in a zone that has one node": {deployment(recreate, oneVolume) + claim + nodes("aab"), []string{
			"medium can down-on-drain zonal-volume 0/1", "medium will down-on-node-loss stuck-on-node 0/1",
			"low will down-on-zone-loss zonal-volume 0/1", "low will down-on-restart single-replica 0/1"}},
		"a rolling update on one volume": {deployment("", oneVolume) + claim + nodes("aa"), []string{"high can rollout-stuck shared-volume 1/1",
			"medium will down-on-node-loss stuck-on-node 0/1", "low will single-zone single-zone 0/0", single[1]}},
		"two replicas with no rule": {deployment("replicas: 2,", "") + nodes("abc"), []string{
			"low can down-on-node-loss colocated 0/2", "low can down-on-drain colocated 0/2", "low can down-on-zone-loss colocated 0/2"}},
		"a preference for nodes":           {deployment("replicas: 2,", spread("ScheduleAnyway", host)) + nodes("abc"), []string{"low can down-on-zone-loss colocated 0/2"}},
		"a preference for nodes and zones": {deployment("replicas: 2,", spread("ScheduleAnyway", host, zone)) + nodes("abc"), nil},
		"two replicas that must be in one zone": {deployment("replicas: 2,", apart+"nodeSelector: {"+zone+": a},") + nodes("aaab"),
			[]string{"high will down-on-zone-loss colocated 0/2"}},
		"a majority in one zone": {set("replicas: 3,", apart) + budget("w", "minAvailable: 2") + nodes("aab"),
			[]string{"high will majority-lost colocated 1/3", "low will degraded stuck-on-node 2/3"}},
		"half of four replicas in one zone": {set("replicas: 4,", apart) + nodes("aabc"),
			[]string{"high will majority-lost colocated 2/4", "low will degraded stuck-on-node 3/4"}},
		"a majority that can be in one zone": {set("replicas: 3,", apart) + nodes("aabbcc"),
			[]string{"medium can majority-lost colocated 1/3", "low will degraded stuck-on-node 2/3"}},
		"a preference against that": {set("replicas: 3,", apart+spread("ScheduleAnyway", zone)) + nodes("aabbcc"),
			[]string{"low can majority-lost colocated 1/3", "low will degraded stuck-on-node 2/3"}},
		"a Deployment needs no majority": {deployment("replicas: 3,", apart) + nodes("aabbcc"), nil},
		"a replica on each node": {deployment("replicas: 3,", apart) + nodes("abc"),
			[]string{"high will rollout-stuck spread-rule 3/3", "low will degraded spread-rule 2/3"}},
		"too little room for one workload": {sized(deployment("replicas: 9,", ""), "1") + nodes("abc"), []string{"medium will degraded no-headroom 6/9"}},
		"an HPA whose maximum doesn't fit": {sized(deployment("replicas: 3,", spread("ScheduleAnyway", host, zone)), "1") + autoscaler(3, 40) + nodes("abc"),
			[]string{"medium will hpa-max hpa-max 12/40"}},
		"an HPA whose maximum fits": {sized(deployment("replicas: 3,", spread("ScheduleAnyway", host, zone)), "1") + autoscaler(3, 12) + nodes("abc"), nil},
		"a PDB that needs all of an HPA's minimum": {deployment("replicas: 3,", spread("ScheduleAnyway", host, zone)) + autoscaler(2, 5) + budget("w", "minAvailable: 2") + nodes("abcd"),
			[]string{"high can drain-blocked pdb-allows-none 2/2"}},
		"a PDB that leaves room at an HPA's minimum": {deployment("replicas: 3,", spread("ScheduleAnyway", host, zone)) + autoscaler(2, 5) + budget("w", "minAvailable: 1") + nodes("abcd"), nil},
		"a single zone": {deployment("replicas: 2,", spread("ScheduleAnyway", host)) + nodes("aaa"), []string{"low will single-zone single-zone 0/0"}},
		"an upgrade that drains both nodes in turn": {deployment("replicas: 2,", spread("ScheduleAnyway", host, zone)) + nodes("ab"), []string{"low can down-on-drain no-pdb 0/2"}},
		"no such node":                   {deployment("replicas: 2,", "nodeSelector: {a: b},") + nodes("abc"), []string{"high will pending unschedulable 0/2"}},
		"no such node for a CronJob":     {cronJob(`schedule: "0 0 1 6 *"`, "nodeSelector: {a: b},") + nodes("abc"), []string{"high will pending unschedulable 0/1"}},
		"a quota":                        {deployment("", "") + "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 0}}}", []string{"high will refused refused 0/1"}},
		"a kubelet that rejects the pod": {set("", "nodeName: worker-1, nodeSelector: {a: b},"), []string{"high will refused refused 0/1"}},
		"paused from the start":          {deployment("paused: true,", ""), []string{"medium will unknown unknown 0/1"}},
		"taken down by a command":        {set("", "") + "---\nkubectl rollout status sts/w\nsleep 60\nkubectl delete statefulset w\n", nil},
		"an operator":                    {"{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: w}, spec: {instances: 3}}", []string{"medium will unknown not-reviewed 0/0"}},
		"a chart that is not rendered":   {"{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: w}}", []string{"medium will not-reviewed not-reviewed 0/0"}},
		"a DST change":                   {cronJob(`schedule: "30 2 * * *", timeZone: America/New_York`, ""), []string{"low will clock-change-lost schedule 0/0"}},
		"no requests":                    {strings.Replace(workload("DaemonSet", "w", "", ""), "cpu: 10m", "", 1), []string{"medium will no-requests no-requests 3/3"}},
		"requests from a LimitRange": {strings.Replace(workload("DaemonSet", "w", "", ""), "cpu: 10m", "", 1) +
			"---\n{apiVersion: v1, kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, defaultRequest: {memory: 1Mi}}]}}", nil},
		"a PDB that selects nothing": {workload("DaemonSet", "w", "", "") + budget("other", "minAvailable: 1"), []string{"medium will inert-rule inert-rule 0/0"}},
		"an HPA with no target":      {workload("DaemonSet", "other", "", "") + autoscaler(1, 2), []string{"medium will inert-rule inert-rule 0/0"}},
		"a dump with both replicas on one node": {live("", "n1", "n1") + nodes("abc"), []string{
			"high will down-on-node-loss colocated 0/2", "high will down-on-drain colocated 0/2", "high will down-on-zone-loss colocated 0/2"}},
		"a dump whose replicas are apart by luck": {live("", "n1", "n3") + budget("w", "maxUnavailable: 1") + nodes("abc"),
			[]string{"low can down-on-node-loss colocated 0/2", "low can down-on-zone-loss colocated 0/2"}},
	} {
		r := engine.Review(c.text, options)
		require.False(t, r.HasErrors(), r.Diagnostics)
		assert.Equal(t, c.want, facts(r), name)
	}
}

func TestAReplicaThatCanNeverStartIsHigh(t *testing.T) {
	r := engine.Review(workload("Deployment", "w", "replicas: 2,"+recreate, oneVolume)+claim+nodes("aa"), options)
	assert.Equal(t, "high can never-ready shared-volume 1/2", facts(r)[0])
	crashing := strings.Replace(live(apart, "n1", "n2"), `status: {phase: Running, conditions: [{type: Ready, status: "True"}]}`,
		`status: {phase: Running, conditions: [{type: Ready, status: "False"}], containerStatuses: [{name: c, state: {waiting: {reason: CrashLoopBackOff}}}]}`, 1)
	assert.Equal(t, "high will never-ready never-ready 1/2", facts(engine.Review(crashing+nodes("abc"), options))[0])
}

func TestAJobCanBeScheduledAwayFromTheVolumeThatItShares(t *testing.T) {
	const beside = "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: " + host + ", labelSelector: {matchLabels: {app: db}}}]}},"
	owner := sized(workload("Deployment", "db", recreate, oneVolume), "2") + claim
	job := func(podSpec string) string {
		return "---\n{apiVersion: batch/v1, kind: Job, metadata: {name: w}, spec: {template: {spec: {restartPolicy: Never, " + podSpec + " containers: [{name: c, image: i}]}}}}\n"
	}
	for kind, manifest := range map[string]func(string) string{"Job": job, "CronJob": func(podSpec string) string { return cronJob(`schedule: "0 3 * * *"`, podSpec) }} {
		id, text := "never-ready:"+kind+"/default/w", manifest(oneVolume)+owner+nodes("aa")
		f := reviewOf(text).Find(id)
		require.NotNil(t, f, kind)
		assert.Equal(t, []any{assess.High, assess.SharedVolume, "`w` can have a pod that never starts."}, []any{f.Severity, f.Cause, f.Title})
		assert.Empty(t, reviewOf(owner + manifest(oneVolume) + nodes("aa")).Assessment.Find(f.Object).Cells[assess.Start].Certain.Code, "it depends on the %s's node", kind)
		shown := simtest.Simulate(f.Trial.Open(simtest.Simulate(text), simtest.Editor(text)))
		assert.Equal(t, result.Never, shown.PodsOf(shown.FindRoot(f.Object)).At(0).Mounted(), kind)
		assert.Nil(t, reviewOf(manifest(oneVolume+beside)+owner+nodes("aa")).Find(id), "a pod affinity keeps the %s on the volume's node", kind)
		assert.Nil(t, reviewOf(manifest(oneVolume)+owner+nodes("ab")).Find(id), "the zone of the %s's volume has one node", kind)
	}
}

func TestRoomThatOtherWorkloadsTakeIsFoundInTheWholeCluster(t *testing.T) {
	var text string
	for _, name := range []string{"a", "b", "c"} {
		text += sized(workload("Deployment", name, recreate, ""), "3")
	}
	r := engine.Review(text+nodes("abc"), options)
	assert.Equal(t, []any{"no-headroom", "medium", 3}, []any{r.Problems[0].Cause, r.Problems[0].Severity, len(r.Problems[0].Objects)})
	assert.Equal(t, "single-replica", engine.Review(text+nodes("abcd"), options).Problems[0].Cause, "one spare node is enough")
}

func TestSampleNodesRaiseNoAlarm(t *testing.T) {
	inZones := strings.Replace(apart, host, zone, 1)
	for _, text := range []string{
		workload("Deployment", "w", "replicas: 3,", apart), workload("Deployment", "w", "replicas: 4,", inZones), workload("Deployment", "w", "replicas: 3,", inZones),
		sized(workload("Deployment", "w", "replicas: 9,", ""), "1") + autoscaler(9, 400),
	} {
		for _, f := range engine.Review(text, engine.Options{Now: options.Now, Fixes: 9}).Findings {
			assert.Equal(t, "low", f.Severity, f.Message)
			assert.True(t, f.Fix == nil || f.Cause == "colocated", f.Message)
		}
	}
}

func TestFortySingleReplicasAreOneLowProblem(t *testing.T) {
	text := nodes("abc")
	for i := range 40 {
		text += workload("Deployment", fmt.Sprint("w", i), "", "")
	}
	r := engine.Review(text, options)
	require.Len(t, r.Problems, 1)
	assert.Equal(t, "40 workloads have one replica, so they are down whenever that pod is replaced.", r.Problems[0].Title)
	assert.Equal(t, []any{"low", 40, 120, 40}, []any{r.Problems[0].Severity, len(r.Problems[0].Objects), len(r.Problems[0].Findings), r.Coverage.Workloads})
}

func TestAGoodPracticeNeverRaisesTheSeverity(t *testing.T) {
	worst := func(text string) assess.Severity {
		return cmp.Or(append(reviewOf(text).Findings(), &review.Finding{})...).Severity
	}
	for _, cluster := range []string{nodes("abc"), nodes("aabbcc"), nodes("aab"), ""} {
		for _, kind := range []string{"Deployment", "StatefulSet"} {
			spec := "replicas: 3," + map[string]string{"StatefulSet": ownVolumes}[kind]
			plain := worst(cluster + workload(kind, "w", spec, ""))
			for _, better := range []string{
				workload(kind, "w", spec, "") + budget("w", "maxUnavailable: 1"), workload(kind, "w", spec, spread("ScheduleAnyway", host)),
				workload(kind, "w", spec, spread("ScheduleAnyway", zone)), workload(kind, "w", spec, spread("DoNotSchedule", zone)),
			} {
				assert.LessOrEqual(t, worst(cluster+better), plain, cluster+better)
			}
		}
	}
}

func TestAFailClosedWebhookForPodsNeedsBackendsOnTwoNodes(t *testing.T) {
	const pods = `rules: [{apiGroups: [""], operations: [CREATE], resources: [pods]}]`
	hook := func(fields string) string {
		return "---\n{apiVersion: v1, kind: Service, metadata: {name: s}, spec: {selector: {app: w}}}\n---\n{apiVersion: admissionregistration.k8s.io/v1, " +
			"kind: MutatingWebhookConfiguration, metadata: {name: h}, webhooks: [{name: h.example.test, clientConfig: {service: {name: s, namespace: default}}, " + fields + "}]}\n"
	}
	for _, c := range [][4]string{
		{"", "", pods, "high will"}, {"replicas: 2,", "", pods, "high can"}, {"replicas: 2,", spread("ScheduleAnyway", host), pods, "medium can"},
		{"replicas: 0,", "", pods, "high will"}, {"replicas: 2,", apart, pods, ""}, {"", "", pods + ", failurePolicy: Ignore", ""}, {"", "", strings.Replace(pods, "pods", "secrets", 1), ""},
		{"", "", strings.Replace(pods, "CREATE", "DELETE", 1), ""}, {"", "", `rules: [{apiGroups: ["*"], operations: ["*"], resources: ["*"]}]`, "high will"},
	} {
		found := ""
		if f := reviewOf(nodes("abc") + workload("Deployment", "w", c[0], c[1]) + hook(c[2])).Find("webhook:Deployment/default/w"); f != nil {
			found = f.Severity.String() + " " + string(f.Certainty)
		}
		assert.Equal(t, c[3], found, c)
	}
	elsewhere := strings.Replace(workload("Deployment", "w", "", ""), "{name: w}", "{name: w, namespace: other}", 1)
	assert.Nil(t, reviewOf(nodes("abc")+elsewhere+hook(pods)).Find("webhook:Deployment/other/w"))

	r := reviewOf(nodes("abc") + workload("Deployment", "w", "", "") + hook(pods))
	older := &report.Review{Findings: []report.Finding{{ID: "down-on-node-loss:Deployment/default/w", Code: "down-on-node-loss", Severity: "medium"}}}
	assert.Equal(t, []string{"webhook:Deployment/default/w"}, r.CompareWith(older, r.Report()).Uncompared, "an older baseline has the same loss under another code")
}

func TestAFindingNamesTheAssumptionThatMattersMost(t *testing.T) {
	const id = "down-on-restart:Deployment/default/w"
	slow := workload("Deployment", "w", recreate, "terminationGracePeriodSeconds: 600,")
	assert.Contains(t, reviewOf(slow).Find(id).Message(), "`w` is down for 10m20s if it is restarted.")
	assert.Contains(t, reviewOf(slow).Find(id).Message(), "Of that time, 10m comes from assuming that the old pod uses its whole grace period")
	quick := reviewOf(strings.Replace(slow, "600", "5", 1)).Find(id)
	assert.Equal(t, []problem.Code{problem.StartupProbes, problem.GraceAssumed}, quick.RestsOn, "the pod takes 20s to start")
	stated := reviewOf(strings.Replace(slow, "labels: {app: w}},\n", "labels: {app: w}, annotations: {kubewhen/shutdown: 2m}},\n", 1)).Find(id)
	assert.Equal(t, []any{140 * time.Second, []problem.Code{problem.StartupProbes}}, []any{stated.Down, stated.RestsOn})
	assert.Contains(t, reviewOf(workload("StatefulSet", "w", "replicas: 3,", apart) + nodes("aab")).Findings()[0].Message(), "needs a quorum")
}

func TestTheReviewSaysWhatItTriedAndWhatItLeftOut(t *testing.T) {
	r := reviewOf(nodes("aa") + workload("Deployment", "w", "", "") + workload("Deployment", "idle", "replicas: 0,", "") + workload("Deployment", "bad", "replicas: -1,", "") +
		"---\n{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: db}}\n")
	assert.Equal(t, "The review covered 1 workload. "+
		"With each workload alone in its best and worst placements, it simulated 1 node failure, 1 drain, 1 rolling upgrade and 1 restart. "+
		"In the whole cluster, it simulated 1 node failure, 1 drain, 1 rolling upgrade and 1 restart.", r.Method())
	assert.Equal(t, []string{
		"Cluster `db` was not reviewed. An operator creates the pods, and they are not in the input.",
		"Deployment `idle` was not reviewed. The number of replicas is zero.", "Deployment `bad` was not reviewed. The manifest has an error.",
	}, r.Gaps())
	assert.Equal(t, "The next year of 1 schedule was checked.", reviewOf("*/5 * * * *").Method())
}

func TestWhatIsNotModeledIsNamedAndMakesTheResultUnknown(t *testing.T) {
	for podSpec, named := range map[string]string{
		"schedulerName: other,":   "The scheduler `other` is not modeled",
		"runtimeClassName: kata,": "RuntimeClass `kata` is not in the input",
		"volumes: [{name: data, awsElasticBlockStore: {volumeID: v}}],": "The location of the inline volume `data` is not modeled",
		"resourceClaims: [{name: gpu, resourceClaimName: gpu}],":        "resourceClaims",
	} {
		assert.Contains(t, reviewOf(workload("Deployment", "w", "", podSpec)).Find("unknown:Deployment/default/w").Message(), named)
	}
}

func TestAZoneFailureNamesBothTheStuckPodAndItsVolume(t *testing.T) {
	f := reviewOf(workload("StatefulSet", "db", ownVolumes, "")).Find("down-on-zone-loss:StatefulSet/default/db")
	assert.Equal(t, "`db` stays down if a zone fails.", f.Title)
	assert.Contains(t, f.Why, "`db-0` is evicted when its 5m toleration expires, and then gets stuck in Terminating.")
	assert.Contains(t, f.Why, "Even then, the new pod would stay Pending, because the volume of PVC `data-db-0`")
}

func TestEachWorkloadThatBlocksADrainIsNamed(t *testing.T) {
	text := "{apiVersion: v1, kind: Node, metadata: {name: n1}}\n"
	for _, name := range []string{"a", "b"} {
		text += workload("Deployment", name, "", "") + budget(name, "maxUnavailable: 0")
	}
	r := engine.Review(text, options)
	assert.Equal(t, []string{"drain-blocked:Deployment/default/a", "drain-blocked:Deployment/default/b"}, r.Problems[0].Findings)
	assert.Equal(t, []string{"node/n1", "upgrade"}, r.Findings[0].Targets)
}

func TestAWorkloadIsTestedWithThoseThatItDependsOn(t *testing.T) {
	beside := "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: " + host + ", labelSelector: {matchLabels: {app: cache}}}]}},"
	r := reviewOf(nodes("abc") + workload("Deployment", "w", "replicas: 2,", beside) + workload("Deployment", "cache", "", ""))
	f := r.Find("down-on-node-loss:Deployment/default/w")
	assert.Equal(t, []any{assess.High, assess.Will}, []any{f.Severity, f.Certainty}, "both replicas must be beside the only cache")

	shared := "---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: all}, spec: {minAvailable: 1, selector: {}}}\n"
	r = reviewOf(nodes("abc") + workload("Deployment", "a", "", "") + workload("Deployment", "b", "", "") + shared)
	assert.Nil(t, r.Find("drain-blocked:Deployment/default/a"), "the PDB counts the other workload's pod too")
}

func TestAnAutoscalerActsOnAWorkloadThatIsTestedAlone(t *testing.T) {
	const pool = "{apiVersion: v1, kind: Node, metadata: {name: n1, labels: {eks.amazonaws.com/nodegroup: main}}, status: {allocatable: {cpu: 4}}}\n"
	const id = "down-on-drain:Deployment/default/w"
	text := pool + workload("Deployment", "w", "", "")
	assert.Equal(t, assess.NoOtherNode, reviewOf(text).Find(id).Cause)
	scaler := strings.Replace(workload("Deployment", "scaler", "", ""), "image: i", "image: cluster-autoscaler", 1)
	assert.Equal(t, assess.SingleReplica, reviewOf(text+scaler).Find(id).Cause)
}

func TestReplicasOnNodesThatKarpenterLaunchesOnlyCanShareOne(t *testing.T) {
	r := reviewOf("{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: p}, spec: {template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: c}}}}}\n" +
		workload("Deployment", "w", "replicas: 2,", ""))
	assert.Equal(t, assess.Can, r.Find("down-on-node-loss:Deployment/default/w").Certainty)
	assert.Nil(t, r.Find("single-zone:Cluster"))
}

func TestAcceptedFindingsKeepTheirReasonAndAnUnusedAcceptanceIsReported(t *testing.T) {
	r := engine.Review(nodes("abc")+workload("Deployment", "tool-a", "", "")+workload("Deployment", "web", "", "")+withScenario(`accept: [
  {cause: single-replica, object: "Deployment/default/tool-*", reason: Internal},
  {cause: down-on-drain, reason: By code},
  {cause: singel-replica, reason: Misspelled},
  {object: web, reason: Too short},
  {cause: colocated, reason: Solved}]`), options)
	accepted := map[string]string{}
	for _, f := range r.Findings {
		accepted[f.ID] = f.Accepted
	}
	assert.Equal(t, []string{"Internal", "By code", ""}, []string{accepted["down-on-node-loss:Deployment/default/tool-a"],
		accepted["down-on-drain:Deployment/default/web"], accepted["down-on-node-loss:Deployment/default/web"]})
	var unused []string
	for _, d := range r.Diagnostics {
		if d.Code == "unused-acceptance" {
			unused = append(unused, fmt.Sprint(d.Line, " ", d.Message))
		}
	}
	assert.Equal(t, []string{
		"17 The acceptance of `singel-replica` matches no finding. Did you mean `single-replica`?",
		"18 The acceptance of `web` matches no finding. An object is written with its kind and its namespace, as in `Deployment/default/web`.",
		"19 The acceptance of `colocated` matches no finding. If the problem is solved, remove the acceptance.",
	}, unused)
	for _, entry := range []string{"{cause: colocated}", "{cause: colocated, reason: ' '}", "{reason: Everything}"} {
		assert.True(t, engine.Review(workload("Deployment", "w", "", "")+withScenario("accept: ["+entry+"]"), options).HasErrors(), entry)
	}
}

func TestEveryCauseHasATitleAndIsOfferedForAnAcceptance(t *testing.T) {
	var names []string
	for _, cause := range assess.Causes {
		two := [][]*review.Finding{{{}}, {{}}}
		if cause != assess.SingleZone {
			assert.Contains(t, (&review.Problem{Cause: cause, Members: two}).Title(), "2 ", cause)
		}
		names = append(names, string(cause))
	}
	field, _ := reflect.TypeFor[scenario.Acceptance]().FieldByName("Cause")
	assert.Equal(t, names, strings.Fields(field.Tag.Get("enum")))
}

// Each of three pods takes 30s to stop and 20s to become Ready, one after the other.
func TestTheTableHasTheWholeLengthOfARestartAndOfAnUpgrade(t *testing.T) {
	cells := reviewOf(workload("StatefulSet", "w", "replicas: 3,", apart) + budget("w", "maxUnavailable: 1") + nodes("abca")).Lines[0].Cells
	assert.Equal(t, "2 of 3 Ready for 2m30s", cells[assess.Restart].Label())
	assert.True(t, cells[assess.Upgrade].Recovers)
	assert.GreaterOrEqual(t, cells[assess.Upgrade].Degraded, 150*time.Second)
}

func TestAScaledObjectKeepsItsMinimumUnlessItIsPaused(t *testing.T) {
	scaled := func(annotations string) int {
		return reviewOf(workload("Deployment", "w", "", "") + "---\n{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: w, annotations: {" + annotations +
			"}}, spec: {scaleTargetRef: {name: w}, minReplicaCount: 3, triggers: [{type: prometheus}]}}").Lines[0].Replicas
	}
	assert.Equal(t, 3, scaled(""))
	assert.Equal(t, 1, scaled(`autoscaling.keda.sh/paused: "true"`))
}

// In a large cluster, one node of a pool stands for the others.
func TestALargeClusterHasTheFindingsOfASmallOneWithFewerTrials(t *testing.T) {
	text := workload("StatefulSet", "w", "replicas: 3,", apart)
	small, large := reviewOf(text+nodes(strings.Repeat("abc", 4))), reviewOf(text+nodes(strings.Repeat("abc", 12)))
	assert.Equal(t, facts(small.Report()), facts(large.Report()))
	assert.Less(t, large.Alone[assess.NodeLoss], small.Alone[assess.NodeLoss])
}

func TestEachOfTwoWorkloadsOnOneVolumeCanFailToStart(t *testing.T) {
	r := reviewOf(workload("Deployment", "w", recreate, oneVolume) + workload("Deployment", "x", recreate, oneVolume) + claim + nodes("aa"))
	for _, name := range []string{"w", "x"} {
		f := r.Find("never-ready:Deployment/default/" + name)
		require.NotNil(t, f, name)
		assert.Equal(t, []any{assess.Can, assess.SharedVolume}, []any{f.Certainty, f.Cause})
	}
}

func TestAVolumeThatLimitsAnHPAIsTheCause(t *testing.T) {
	text := sized(workload("Deployment", "w", recreate, oneVolume), "1") + claim + autoscaler(1, 6) + nodes("aa")
	assert.Equal(t, assess.SharedVolume, reviewOf(text).Find("hpa-max:Deployment/default/w").Cause)
}

// The replica that is Pending has its own finding, so the loss of the other one is not reported again.
func TestAWorkloadWithOneOfTwoReplicasIsReportedOnce(t *testing.T) {
	text := workload("Deployment", "w", "replicas: 2,", apart+"nodeSelector: {"+host+": n1},") + nodes("abc")
	assert.NotContains(t, fmt.Sprint(facts(engine.Review(text, options))), "down-on")
}

func TestTheWorstPlacementOfADumpIsTestedInFull(t *testing.T) {
	together := "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: " + host + ", labelSelector: {matchLabels: {app: w}}}]}},"
	assert.NotNil(t, reviewOf(live(together, "n1", "n2")+nodes("abc")).Find("down-on-node-loss:Deployment/default/w"))
}

// Each workload could roll out on an empty cluster. Together they leave no room for a surge.
func TestARolloutThatOtherWorkloadsLeaveNoRoomForIsStuck(t *testing.T) {
	text := sized(workload("Deployment", "w", "", ""), "3") + sized(workload("Deployment", "x", "", ""), "3") + nodes("ab")
	assert.Contains(t, facts(engine.Review(text, options)), "high can rollout-stuck no-headroom 1/1")
}

func TestAnEarlierReviewIsNotReusedIfTheNodesChange(t *testing.T) {
	loader, text := load.NewLoader(), workload("Deployment", "w", "replicas: 3,", apart)
	reviewWith := func(zones string, earlier *review.Review) *review.Review {
		run := result.Finish(sim.New(loader.Load(simtest.Editor(text+nodes(zones))), sim.Options{Now: options.Now}))
		return review.New(run, assess.Scope{}, earlier).Finish()
	}
	assert.Equal(t, facts(reviewWith("abcab", nil).Report()), facts(reviewWith("abcab", reviewWith("abc", nil)).Report()))
}

func TestReplicasOfADumpThatShareAVolumeCanBeSeparatedFromIt(t *testing.T) {
	dump := strings.ReplaceAll(live(oneVolume, "n1", "n1"), "replicas: 2,", "replicas: 2,"+recreate)
	assert.Contains(t, facts(engine.Review(dump+claim+nodes("aa"), options)), "high can never-ready shared-volume 1/2")
}

// Zone c has one node, so the replica whose volume is there has nowhere to go.
func TestEveryZoneOfALargeClusterCountsForAWorkloadWithVolumes(t *testing.T) {
	r := reviewOf(workload("StatefulSet", "w", "replicas: 3,"+ownVolumes, spread("DoNotSchedule", zone)) + nodes(strings.Repeat("ab", 16)+"c"))
	assert.Equal(t, assess.ZonalVolume, r.Lines[0].Cells[assess.Drain].Cause)
}

func TestAnUpgradeThatAnotherWorkloadBlocksIsNotBlamedForAPendingReplica(t *testing.T) {
	blocker := workload("Deployment", "x", "", "nodeName: n1,") + budget("x", "minAvailable: 1")
	cell := reviewOf(live(apart, "n1", "n2") + blocker + nodes("ab")).Assessment.Find("Deployment/default/w").Cells[assess.Upgrade]
	assert.Empty(t, cell.Code)
}
