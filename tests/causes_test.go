package tests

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
	"github.com/kubewhen/kubewhen/internal/input/strip"
)

var causesStart = engine.Options{Now: time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)}

func evaluateAll(t *testing.T, documents ...string) *report.Report {
	r := engine.Evaluate(strings.Join(documents, "\n---\n"), causesStart)
	require.False(t, r.HasErrors(), "%v", r.Diagnostics)
	return r
}

func causeFile(t *testing.T, name string) string { return playedFile(t, "cases/causes/"+name+".yaml") }

func zonedNode(name, zone, spec string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {topology.kubernetes.io/zone: %s}}, spec: {%s}, status: {allocatable: {cpu: 2}}}",
		name, zone, spec)
}

func appOf(kind, name, spec, podSpec string) string {
	return fmt.Sprintf("{apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {%s selector: {matchLabels: {app: %[2]s}}, "+
		"template: {metadata: {labels: {app: %[2]s}}, spec: {%[4]s containers: [{name: c, image: i}]}}}}", kind, name, spec, podSpec)
}

func eventsOf(events string) string {
	return "{apiVersion: kubewhen/v1, kind: Scenario, spec: {events: [" + events + "]}}"
}

func waitingIn(r *report.Report) (all string) {
	for _, p := range r.Pods {
		all += p.Waiting
	}
	return all
}

func readyPods(r *report.Report) (names []string) {
	for _, p := range r.Pods {
		if !p.ReadyAt.IsZero() && p.DeletedAt.IsZero() {
			names = append(names, strings.TrimPrefix(p.Pod, "default/"))
		}
	}
	return names
}

const spreadByZone = "topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}],"

func TestAPodThatIsRefusedForItsSpreadNamesTheEmptiestDomainAndWhatClosesIt(t *testing.T) {
	web := appOf("Deployment", "web", "replicas: 3,", spreadByZone)
	r := evaluateAll(t, zonedNode("n1", "a", ""), zonedNode("n2", "b", ""), zonedNode("gpu", "c", "taints: [{key: gpu, effect: NoSchedule}]"), web)
	refused := r.Placements[len(r.Placements)-1]
	assert.Contains(t, refused.Nodes[0].Rejected.Details[0], "while the emptiest domain, `topology.kubernetes.io/zone=c`, has 0.")
	for _, said := range []string{refused.Reason, waitingIn(r)} {
		assert.Contains(t, said, "counts from the emptiest domain, `topology.kubernetes.io/zone=c`, which has 0 matching pods. Its only node, `gpu`, can't run the pod.")
		assert.Contains(t, said, "`gpu:NoSchedule`")
		assert.Contains(t, said, "`nodeTaintsPolicy: Honor`")
	}

	full := "{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {nodeName: %[1]s, containers: [{name: c, image: i, resources: {requests: {cpu: 2}}}]}}"
	r = evaluateAll(t, zonedNode("n1", "a", ""), zonedNode("n2", "b", ""), zonedNode("n3", "b", ""), fmt.Sprintf(full, "n2"), fmt.Sprintf(full, "n3"),
		strings.Replace(web, "image: i", "image: i, resources: {requests: {cpu: 100m}}", 1))
	assert.Contains(t, waitingIn(r), "zone=b`, which has 0 matching pods. None of its 2 nodes can run the pod. The first is `n2`.")
	assert.NotContains(t, waitingIn(r), "nodeTaintsPolicy")

	r = evaluateAll(t, zonedNode("n1", "a", ""), zonedNode("n2", "b", ""), strings.Replace(web, "image: i", "image: i, resources: {requests: {cpu: 2}}", 1))
	assert.NotContains(t, waitingIn(r), "emptiest", "the spread isn't what keeps this pod Pending")
}

func TestARequestFromALimitRangeIsNamedWhereItDecides(t *testing.T) {
	const origin = "LimitRange `limits` gives each of 2 containers a default cpu request of 100m."
	text := causeFile(t, "default-request-fills-node")
	r := evaluateAll(t, text)
	assert.Contains(t, r.Placements[len(r.Placements)-1].Reason, origin)
	assert.Contains(t, waitingIn(r), origin)
	assert.Contains(t, messagesOf(r, "admission-default"), origin)
	assert.Contains(t, fmt.Sprint(engine.Review(text, causesStart).Findings[0]), origin)

	r = evaluateAll(t, text, "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {requests.cpu: 300m}}}")
	assert.Contains(t, messagesOf(r, "refused"), origin)

	r = evaluateAll(t, strings.ReplaceAll(text, "spec: {containers:", "spec: {nodeSelector: {disk: ssd}, containers:"))
	assert.NotContains(t, waitingIn(r), "LimitRange", "the request isn't what keeps these pods Pending")
}

func TestValuesFromARuntimeClassAndADefaultPriorityClassAreNamed(t *testing.T) {
	class := func(fields string) string {
		return "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, handler: kata, " + fields + "}"
	}
	node, web := zonedNode("n1", "a", ""), appOf("Deployment", "web", "", "runtimeClassName: kata,")
	assert.Contains(t, waitingIn(evaluateAll(t, node, web, class("overhead: {podFixed: {cpu: 3}}"))), "RuntimeClass `kata` adds 3 of cpu as overhead.")
	r := evaluateAll(t, node, web, class("scheduling: {nodeSelector: {sandbox: kata}}"))
	assert.Contains(t, waitingIn(r), "RuntimeClass `kata` adds `sandbox=kata` to the `nodeSelector`.")
	assert.Contains(t, r.Placements[0].Reason, "RuntimeClass `kata` adds `sandbox=kata`")
	r = evaluateAll(t, node, web, class("scheduling: {tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}]}"),
		zonedNode("n2", "a", ""))
	assert.Contains(t, r.IfNodeFails[0].Reason, "RuntimeClass `kata` adds the toleration")

	big := func(name, spec string) string {
		return "{apiVersion: v1, kind: Pod, metadata: {name: " + name + "}, spec: {" + spec + "containers: [{name: c, image: i, resources: {requests: {cpu: 2}}}]}}"
	}
	r = evaluateAll(t, node, "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: usual}, value: 100, globalDefault: true}",
		"{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: 1}", big("batch", "priorityClassName: low, "),
		eventsOf("{at: 1m, apply: "+big("plain", "")+"}"))
	assert.Contains(t, r.Evictions[0].Reason, "gets priority 100 from `usual`, which is the `globalDefault`.")
}

func TestPodEvictionTimeoutDoesNothing(t *testing.T) {
	r := evaluateAll(t, causeFile(t, "eviction-timeout-flag"))
	assert.Equal(t, time.Minute+45*time.Second+5*time.Minute, r.Evictions[0].At.Sub(r.Start))
	assert.Contains(t, messagesOf(r, "inert-rule"), "`--pod-eviction-timeout` does nothing")
}

func TestTheControlPlanesTimingFlagsAreFollowed(t *testing.T) {
	pod := func(component, command string) string {
		return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s-cp, namespace: kube-system}, spec: {nodeName: n3, containers: [{name: %[1]s, image: i, command: [%s]}]}}",
			component, command)
	}
	const kubeadm = "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\nnetworking: {podSubnet: 10.0.0.0/8}\n" +
		"apiServer: {extraArgs: {default-unreachable-toleration-seconds: '30', token-auth-file: CANARY}}\ncontrollerManager: {extraArgs: {node-monitor-grace-period: 20s}}\n"
	cluster := []string{zonedNode("n1", "a", ""), zonedNode("n2", "a", ""), zonedNode("n3", "b", ""), eventsOf("{at: 1m, fail: [n1, n2]}"),
		appOf("Deployment", "one", "", "nodeSelector: {kubernetes.io/hostname: n1},"), appOf("Deployment", "two", "", "nodeSelector: {kubernetes.io/hostname: n2},")}
	for name, c := range map[string]struct {
		documents     []string
		first, second int // seconds from the failure to each eviction
		code, said    string
	}{
		"static pods": {[]string{pod("kube-controller-manager", "kube-controller-manager, --node-monitor-grace-period=20s, --key=CANARY"),
			pod("kube-apiserver", "sh, -c, 'exec kube-apiserver --default-unreachable-toleration-seconds 30 --token=CANARY'")},
			50, 60, "control-plane-flag", "follows `--node-monitor-grace-period=20s`"},
		"kubeadm v1beta3": {[]string{kubeadm}, 50, 60, "control-plane-flag", "follows `--default-unreachable-toleration-seconds=30`"},
		"kubeadm v1beta4": {[]string{"{apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, controllerManager: {extraArgs: [{name: node-eviction-rate, value: '0.01'}]}}"},
			350, 450, "control-plane-flag", "`--node-eviction-rate=0.01`"},
		"the ConfigMap": {[]string{fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: kubeadm-config, namespace: kube-system}, data: {ClusterConfiguration: %q}}", kubeadm)},
			50, 60, "control-plane-flag", "`--node-monitor-grace-period=20s`"},
		"a pod before kubeadm": {[]string{pod("kube-controller-manager", "x, --node-monitor-grace-period=2m"), kubeadm}, 150, 160, "control-plane-flag", "=2m`"},
		"a profile before a flag": {[]string{kubeadm, "{apiVersion: config.openshift.io/v1, kind: Node, metadata: {name: cluster}, spec: {workerLatencyProfile: Default}}"},
			340, 350, "control-plane-flag", "is overridden"},
		"an invalid value": {[]string{pod("kube-controller-manager", "x, --node-monitor-grace-period=CANARY")}, 350, 360, "invalid", "Kubernetes would reject"},
		"not modeled":      {[]string{pod("kube-controller-manager", "x, --unhealthy-zone-threshold=0.9")}, 350, 360, "not-modelled", "the default of 0.55"},
		"a disabled controller": {[]string{pod("kube-controller-manager", "x, '--controllers=*,CANARY,-taint-eviction-controller'")},
			350, 360, "not-modelled", "turns off `taint-eviction-controller`"},
		"two pods that disagree": {[]string{pod("kube-controller-manager", "x, --node-monitor-grace-period=20s"),
			strings.Replace(pod("kube-controller-manager", "x, --node-monitor-grace-period=2m"), "-cp", "-cp2", 1)}, 320, 330, "control-plane-flag", "but 2m in another pod"},
		"another cluster's control plane": {[]string{strings.Replace(pod("kube-apiserver", "x, --default-unreachable-toleration-seconds=30"), "kube-system", "tenant", 1)},
			350, 360, "control-plane-flag", ""},
	} {
		t.Run(name, func(t *testing.T) {
			text := strings.Join(slices.Concat(cluster, c.documents), "\n---\n")
			stripped := strip.Text(loadText(text))
			assert.NotContains(t, stripped, "CANARY")
			for _, input := range []string{text, stripped} {
				r := evaluateAll(t, input)
				require.Len(t, r.Evictions, 2)
				assert.Equal(t, []int{c.first, c.second}, []int{int(r.Evictions[0].At.Sub(r.Start).Seconds()) - 60, int(r.Evictions[1].At.Sub(r.Start).Seconds()) - 60})
				assert.Contains(t, messagesOf(r, c.code), c.said)
			}
		})
	}
	never := evaluateAll(t, append(cluster, pod("kube-controller-manager", "x, --node-eviction-rate=0"))...)
	assert.Empty(t, never.Evictions)
	assert.Contains(t, never.IfNodeFails[0].Reason, "`--node-eviction-rate=0`")
}

func TestARuleThatHasNoEffectGetsAWarning(t *testing.T) {
	assert.Contains(t, messagesOf(evaluateAll(t, causeFile(t, "anti-affinity-selects-nothing")), "inert-rule"),
		"The required pod anti-affinity of `front` has no effect. Its selector, `role=front`, matches no pod")
	away := func(term string) string {
		return appOf("Deployment", "web", "", "affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {"+term+"}}]}},")
	}
	spread := func(fields string) string {
		return appOf("Deployment", "web", "", "topologySpreadConstraints: [{maxSkew: 1, "+fields+"}],")
	}
	const own, other, byHost = "labelSelector: {matchLabels: {app: web}}", "labelSelector: {matchLabels: {app: db}}", ", topologyKey: kubernetes.io/hostname"
	node, db := zonedNode("n1", "a", ""), appOf("StatefulSet", "db", "replicas: 0,", "")
	budget := "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}}"
	for name, c := range map[string]struct {
		documents []string
		said      string
	}{
		"its own pods":                 {[]string{node, away(own + byHost)}, ""},
		"another workload":             {[]string{node, away(other + byHost), db}, ""},
		"a workload that comes later":  {[]string{node, away(other + byHost), eventsOf("{at: 1m, apply: " + db + "}")}, ""},
		"a missing workload":           {[]string{node, away(other + byHost)}, "`app=db`, matches no pod"},
		"another namespace":            {[]string{node, away(own + byHost + ", namespaces: [shop]")}, "in namespace `shop`"},
		"a label from a controller":    {[]string{node, away("labelSelector: {matchLabels: {statefulset.kubernetes.io/pod-name: db-0}}" + byHost)}, ""},
		"an operator's pods":           {[]string{node, away(other + byHost), "{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: db}}"}, ""},
		"a mistyped key":               {[]string{node, away(own + ", topologyKey: topology.kubernetes.io/zones")}, "Did you mean `topology.kubernetes.io/zone`?"},
		"a key on sample nodes":        {[]string{away(own + ", topologyKey: rack")}, ""},
		"a soft spread's key":          {[]string{node, spread("whenUnsatisfiable: ScheduleAnyway, topologyKey: rack, " + own)}, "No node has the label `rack`"},
		"a hard spread's key blocks":   {[]string{node, spread("whenUnsatisfiable: DoNotSchedule, topologyKey: rack, " + own)}, ""},
		"a spread without a selector":  {[]string{node, spread("whenUnsatisfiable: DoNotSchedule" + byHost)}, "It has no selector"},
		"a PDB for nothing":            {[]string{node, away(own + byHost), budget}, "PDB `b` has no effect."},
		"a PDB for a scaled-down one":  {[]string{node, db, budget}, ""},
		"a PDB without any other YAML": {[]string{budget}, ""},
	} {
		said := messagesOf(evaluateAll(t, c.documents...), "inert-rule")
		assert.Contains(t, said, c.said, name)
		assert.Equal(t, c.said == "", said == "", "%s: %s", name, said)
	}
	byRack := away(own + ", topologyKey: rack")
	said := messagesOf(evaluateAll(t, node, byRack, strings.ReplaceAll(byRack, "web", "api")), "inert-rule")
	assert.Equal(t, 1, strings.Count(said, "No node has"), "a missing key is reported once")
}

func TestARecreateRolloutThatWaitsForAPodOnADeadNodeIsStuck(t *testing.T) {
	web := appOf("Deployment", "web", "strategy: {type: Recreate},", "nodeSelector: {kubernetes.io/hostname: n1},")
	r := evaluateAll(t, zonedNode("n1", "a", ""), zonedNode("n2", "a", ""), web, eventsOf("{at: 1m, fail: n1}, {at: 2m, run: kubectl set image deploy/web c=j}"))
	said := messagesOf(r, "rollout-stuck")
	assert.Contains(t, said, "is stuck in Terminating, because its node is unreachable")
	assert.Contains(t, said, "The `Recreate` strategy starts no new pod until all the old pods have stopped.")
	assert.Empty(t, messagesOf(r, "progress-deadline"), "the recorded Progressing condition still says NewReplicaSetAvailable")
}

func TestQuotasAndLimitRangesApplyToClaims(t *testing.T) {
	text := causeFile(t, "quota-storage")
	r := evaluateAll(t, text)
	assert.Equal(t, []string{"db-0"}, readyPods(r))
	assert.Equal(t, `persistentvolumeclaims "data-db-1" is forbidden: exceeded quota: storage, requested: requests.storage=100Gi, `+
		`used: requests.storage=100Gi, limited: requests.storage=150Gi`, r.Refusals[0].Message)

	with := func(hard string) string { return strings.Replace(text, "requests.storage: 150Gi", hard, 1) }
	const class = "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gold, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}, provisioner: ebs.csi.aws.com}"
	assert.Len(t, readyPods(evaluateAll(t, with("persistentvolumeclaims: 2"))), 2)
	assert.Len(t, readyPods(evaluateAll(t, with("gold.storageclass.storage.k8s.io/requests.storage: 250Gi"), class)), 2)
	assert.Len(t, readyPods(evaluateAll(t, with("iron.storageclass.storage.k8s.io/requests.storage: 1Gi"), class)), 3)
	assert.Len(t, readyPods(evaluateAll(t, with("requests.storage: 350Gi}}\nstatus: {used: {requests.storage: 100Gi"))), 2, "status.used counts")

	const claim = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %s}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}}}"
	dumped := fmt.Sprintf(claim, "old, uid: u", "100Gi")
	assert.Len(t, readyPods(evaluateAll(t, with("requests.storage: 350Gi}}\nstatus: {used: {requests.storage: 100Gi"), dumped)), 2, "a dumped PVC counts once")
	assert.Len(t, readyPods(evaluateAll(t, with("requests.storage: 350Gi"), dumped, "kubectl delete pvc old")), 3, "a deleted PVC frees its share")

	const limits = "{apiVersion: v1, kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: PersistentVolumeClaim, min: {storage: 1Gi}, max: {storage: 50Gi}}]}}"
	r = evaluateAll(t, with("pods: 9"), limits, fmt.Sprintf(claim, "tiny", "1Mi"), fmt.Sprintf(claim, "fine", "50Gi"))
	assert.Contains(t, messagesOf(r, "refused"), "maximum storage usage per PersistentVolumeClaim is 50Gi, but request is 100Gi")
	assert.Contains(t, messagesOf(r, "refused"), `"tiny" is forbidden: minimum storage usage per PersistentVolumeClaim is 1Gi, but request is 1Mi`)
	require.Len(t, r.Claims, 1)
	assert.Len(t, evaluateAll(t, limits, fmt.Sprintf(claim, "least", "1Gi")).Claims, 1)
	const scoped = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {count/persistentvolumeclaims: 0}, " +
		"scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: Exists}]}}}"
	r = evaluateAll(t, scoped, fmt.Sprintf(claim, "free", "1Gi"))
	assert.False(t, r.HasErrors(), "%v", r.Diagnostics)
	assert.Len(t, r.Claims, 1, "a quota for a PriorityClass doesn't apply to PVCs")

	scratch := "volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 60Gi}}}}}}],"
	r = evaluateAll(t, limits, appOf("Deployment", "web", "", scratch))
	assert.Empty(t, readyPods(r))
	assert.Len(t, readyPods(evaluateAll(t, limits, appOf("Deployment", "web", "", scratch), eventsOf("{at: 1m, run: kubectl delete limitrange l}"))), 1)
}

// The zones are FNV-32 of the name, modulo 3. That is 0 for "reports", 1 for "cache" and 1 for "db".
func TestAnImmediateVolumesZoneComesFromTheNameOfItsClaim(t *testing.T) {
	text := causeFile(t, "two-claims-two-zones")
	where := func(r *report.Report) (zones []string) {
		for _, claim := range r.Claims {
			zones = append(zones, claim.Claim+" "+claim.Where)
		}
		return zones
	}
	assert.Equal(t, []string{"default/reports in zone a", "default/cache in zone b"}, where(evaluateAll(t, text)))
	assert.Equal(t, "pending:Deployment/default/runner", engine.Review(text, causesStart).Findings[0].ID)

	const template = "{metadata: {name: %s}, spec: {storageClassName: disks, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}"
	db := appOf("StatefulSet", "db", "replicas: 2, volumeClaimTemplates: ["+fmt.Sprintf(template, "data")+", "+fmt.Sprintf(template, "wal")+"],", "")
	assert.Equal(t, []string{"default/data-db-0 in zone b", "default/wal-db-0 in zone b", "default/data-db-1 in zone c", "default/wal-db-1 in zone c"},
		where(evaluateAll(t, text, db))[2:])
}

func TestGtAndLtAreRefusedBeforeKubernetes135(t *testing.T) {
	web := appOf("Deployment", "web", "", "tolerations: [{key: sla, operator: Gt, value: '900'}],")
	node := "{apiVersion: v1, kind: Node, metadata: {name: n1}, status: {nodeInfo: {kubeletVersion: v1.%d.2}}}"
	r := engine.Evaluate(fmt.Sprintf(node, 34)+"\n---\n"+web, causesStart)
	assert.True(t, r.HasErrors())
	assert.Contains(t, fmt.Sprint(r.Diagnostics), `supported values: "Equal", "Exists". `+"`Gt` and `Lt` need Kubernetes 1.35, but this cluster runs 1.34.")
	assert.Len(t, readyPods(evaluateAll(t, fmt.Sprintf(node, 35), web)), 1)
}

func TestAPodIsRefusedIfADumpLacksItsPriorityClass(t *testing.T) {
	web := appOf("Deployment", "web", "", "priorityClassName: high,")
	const class = "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low%s}, value: 1}"
	r := evaluateAll(t, web, fmt.Sprintf(class, ", uid: u"))
	assert.Empty(t, r.Pods)
	assert.Contains(t, r.Refusals[0].Message, "is forbidden: no PriorityClass with name high was found")
	assert.Empty(t, messagesOf(r, "missing-priority-class"))
	assert.Len(t, readyPods(evaluateAll(t, web, fmt.Sprintf(class, ""))), 1, "manifests may leave out a class")
	assert.Len(t, readyPods(evaluateAll(t, strings.Replace(web, "high", "system-node-critical", 1), fmt.Sprintf(class, ", uid: u"))), 1)
}

func TestAMemoryBackedEmptyDirCountsAsMemory(t *testing.T) {
	text := causeFile(t, "pressure-memory-emptydir")
	assert.Contains(t, evaluateAll(t, text).Evictions[0].Pod, "default/b-")
	r := evaluateAll(t, strings.Replace(text, "resource: disk", "resource: memory", 1))
	assert.Contains(t, r.Evictions[0].Pod, "default/a-")
}

// After an eviction, the kubelet polls every second for up to 30s, and its usage figures are up to 10s old.
func TestTheRangeOfAPressureEvictionGrowsWithEachEarlierOne(t *testing.T) {
	r := evaluateAll(t, causeFile(t, "pressure-pace"))
	var ranges [][2]float64
	for _, e := range r.Evictions {
		ranges = append(ranges, [2]float64{e.Earliest.Sub(r.Start).Seconds(), e.Latest.Sub(r.Start).Seconds()})
	}
	assert.Equal(t, [][2]float64{{60, 70}, {61, 110}, {62, 150}}, ranges)
}

func TestAPendingPodNamesTheMissingKeyOrDomainsOfItsSpread(t *testing.T) {
	for fields, want := range map[string]string{
		"topologyKey: rack": "No node has the label `rack`, which the topology spread constraint needs.",
		"topologyKey: topology.kubernetes.io/zone, minDomains: 3": "because `topology.kubernetes.io/zone` has 2 domains, fewer than `minDomains: 3`.",
	} {
		r := evaluateAll(t, zonedNode("n1", "a", ""), zonedNode("n2", "b", ""), appOf("Deployment", "web", "replicas: 3,",
			"topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, "+fields+"}],"))
		assert.Contains(t, r.Pods[2].Waiting, want)
	}
}
