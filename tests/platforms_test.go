package tests

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
)

// These labels make a node part of the pool main on each platform.
const (
	onEKS       = "eks.amazonaws.com/nodegroup: main"
	onKarpenter = "karpenter.sh/nodepool: main"
	onAutoMode  = onKarpenter + ", eks.amazonaws.com/compute-type: auto"
	onGKE       = "cloud.google.com/gke-nodepool: main"
	onAKS       = "kubernetes.azure.com/agentpool: main"
	onOpenShift = "node.openshift.io/os_id: rhcos, node-role.kubernetes.io/worker: ''"
	onK3s       = "node.kubernetes.io/instance-type: k3s"
	onKubeadm   = "role: worker"
)

// host is a Node with 4 CPUs, in the zone that its name begins with.
func host(name, labels string) string {
	return fmt.Sprintf("---\n{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {topology.kubernetes.io/zone: %s, %s}}, status: {allocatable: {cpu: 4, memory: 16Gi}}}\n",
		name, name[:1], labels)
}

func hosts(labels string, names ...string) (text string) {
	for _, name := range names {
		text += host(name, labels)
	}
	return text
}

// app is a workload whose pods request that much CPU. The spec has further fields of the pod, each with a comma after it.
func app(kind, name string, replicas int, cpu, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {replicas: %d, selector: {matchLabels: {app: %[2]s}}, "+
		"template: {metadata: {labels: {app: %[2]s}}, spec: {%[5]s containers: [{name: c, image: i, resources: {requests: {cpu: %[4]s}}}]}}}}\n", kind, name, replicas, cpu, spec)
}

func annotated(workload, annotation string) string {
	return strings.Replace(workload, "template: {metadata: {", "template: {metadata: {annotations: {"+annotation+"}, ", 1)
}

// keepsOne is a PDB that keeps one of a workload's pods.
func keepsOne(name string) string {
	return fmt.Sprintf("---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: %s}, spec: {minAvailable: 1, selector: {matchLabels: {app: %[1]s}}}}\n", name)
}

func story(spec string) string {
	return "---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {" + spec + "}}\n"
}

func object(apiVersion, kind, name, rest string) string {
	return fmt.Sprintf("---\n{apiVersion: %s, kind: %s, metadata: {name: %s}, %s}\n", apiVersion, kind, name, rest)
}

const prefersA1 = "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, preference: {matchFields: [{key: metadata.name, operator: In, values: [a1]}]}}]}},"

// dbOnA1 has a StatefulSet's only pod on a1, and room for it on a2.
func dbOnA1(labels string) string {
	return hosts(labels, "a1", "a2") + app("StatefulSet", "db", 1, "1", prefersA1)
}

func healthCheck(spec string) string {
	return object("machine.openshift.io/v1beta1", "MachineHealthCheck", "check", "spec: {"+spec+
		", unhealthyConditions: [{type: Ready, status: Unknown, timeout: 300s}, {type: Ready, status: 'False', timeout: 300s}]}")
}

const ofWorkers = "selector: {matchLabels: {machine.openshift.io/cluster-api-cluster: c, machine.openshift.io/cluster-api-machine-role: worker}}"

// The node fails at 0s. It is marked as unreachable at 50s, and a deleted Node's pods are removed 40s after it. A node boots in 3m.
func TestEachPlatformRespondsToEachFailure(t *testing.T) {
	const never = ""
	for _, c := range []struct{ labels, more, cause, deleted, added, back string }{
		{onEKS, "", "machine", "7m", "10m", "7m40s"},
		{onEKS, "", "kubelet", never, never, never},
		{onEKS, "", "terminated", "50s", "5m", "1m30s"},
		{onKarpenter, "", "machine", "2m", never, "2m40s"},
		{onKarpenter, "", "kubelet", never, never, never},
		{onKarpenter, "", "terminated", "0s", never, "40s"},
		{onAutoMode, "", "machine", "2m", never, "2m40s"},
		{onAutoMode, "", "kubelet", "30m", never, "30m40s"},
		{onGKE, "", "machine", never, never, "13m"},
		{onGKE, "", "kubelet", never, never, "13m"},
		{onGKE, "", "terminated", "50s", "4m", "1m30s"},
		{onAKS, "", "machine", never, never, "13m"},
		{onAKS, "", "kubelet", never, never, "13m"},
		{onAKS, "", "terminated", "50s", never, "1m30s"},
		{onOpenShift, "", "machine", never, never, never},
		{onOpenShift, "", "kubelet", never, never, never},
		{onOpenShift, "", "terminated", "50s", never, "1m30s"},
		// The check acts 5m after the node is marked. The drain gives the pod 1s, and waits 1s more.
		{onOpenShift, healthCheck(ofWorkers), "machine", "5m52s", "8m50s", "6m32s"},
		{onOpenShift, healthCheck(ofWorkers), "kubelet", "5m52s", "8m50s", "6m32s"},
		{onOpenShift, healthCheck(ofWorkers), "terminated", "50s", "4m", "1m30s"},
		{onOpenShift, healthCheck(ofWorkers) + keepsOne("db"), "machine", "5m52s", "8m50s", "6m32s"}, // The taint has already evicted the pod.
		{onOpenShift, healthCheck(ofWorkers + ", maxUnhealthy: 40%"), "machine", never, never, never},
		{onOpenShift, healthCheck("selector: {matchLabels: {machine.openshift.io/cluster-api-machine-role: infra}}"), "machine", never, never, never},
		{onK3s, "", "machine", never, never, never},
		{onK3s, "", "terminated", never, never, never},
		{onKubeadm, "", "machine", never, never, never},
		{onKubeadm, "", "terminated", never, never, never},
	} {
		t.Run(c.labels+" "+c.cause, func(t *testing.T) {
			once := func(pattern, at string) string {
				if at == never {
					return "0 " + strings.Replace(pattern, "%s", "[1-9].*", 1)
				}
				return "1 " + fmt.Sprintf(pattern, at)
			}
			assertFacts(t, dbOnA1(c.labels)+c.more+story("events: [{fail: a1, cause: "+c.cause+"}]"),
				once("event RemovingNode %s Node/a1 ", c.deleted), once("event RegisteredNode %s Node/a1-new ", c.added), once("pod db-0 .* ready %s;", c.back))
		})
	}
}

func TestRepairsFollowTheScenario(t *testing.T) {
	const untouched = "0 event (RemovingNode|RegisteredNode|NodeRepair)"
	for name, c := range map[string]struct {
		text  string
		facts []string
	}{
		"the result names the default": {dbOnA1(onEKS) + story("events: [{fail: a1}]"),
			[]string{"1 aftermath db-0 By default, EKS replaces `a1` 7m after it fails", "1 note pool-assumed The nodes are managed by EKS.*`platform: none`"}},
		"a pod that doesn't wait for the repair": {hosts(onEKS, "a1", "a2") + app("Deployment", "web", 1, "1", prefersA1) + story("events: [{fail: a1}]"),
			[]string{"1 aftermath web.* immediately", "0 aftermath .*EKS"}},
		"no platform":            {dbOnA1(onEKS) + story("platform: none, events: [{fail: a1}]"), []string{untouched, "0 aftermath .*EKS"}},
		"a named one":            {dbOnA1(onKubeadm) + story("platform: gke, events: [{fail: a1}]"), []string{"1 pod db-0 .* ready 13m;"}},
		"a failure's end":        {dbOnA1(onEKS) + story("events: [{fail: a1, for: 30m}]"), []string{untouched, "1 pod db-0 on a1 .* ready 30m;", "1 note pool-assumed EKS doesn't repair `a1`"}},
		"a later recover":        {dbOnA1(onGKE) + story("events: [{fail: a1}, {at: 1h, recover: {zone: a}}]"), []string{untouched, "1 pod db-0 .* ready 1h;"}},
		"another node's recover": {dbOnA1(onEKS) + story("events: [{fail: a1}, {at: 1h, recover: a2}]"), []string{"1 event RemovingNode 7m"}},
		"a zone": {dbOnA1(onEKS) + host("b1", onEKS) + story("events: [{fail: {zone: a}, cause: terminated}]"),
			[]string{untouched, "1 aftermath db-0 .*Nothing replaces `a1` while its zone is down"}},
		"replaceAfter": {dbOnA1(onEKS) + story("nodePools: [{name: main, replaceAfter: 30m, bootTime: 1m}], events: [{fail: a1, cause: kubelet}]"),
			[]string{"1 event RemovingNode 30m", "1 event RegisteredNode 31m"}},
		"never":    {dbOnA1(onGKE) + story("nodePools: [{name: main, replaceAfter: never}], events: [{fail: a1}]"), []string{untouched}},
		"NotReady": {dbOnA1(onEKS) + story("events: [{notReady: a1}]"), []string{untouched}},
		"two failures": {dbOnA1(onGKE) + story("events: [{fail: a1}, {at: 20m, fail: a1}]"),
			[]string{"1 event NodeRepair 10m", "1 event NodeReady 13m", "1 event NodeRepair 30m", "1 event NodeReady 33m"}},
		"replaceAfter and an end": {dbOnA1(onEKS) + story("nodePools: [{name: main, replaceAfter: 9m}], events: [{fail: a1, for: 30m}]"), []string{"1 event RemovingNode 9m"}},
		"a failure after a drain": {host("a1", onEKS) + app("Deployment", "web", 1, "1", "") + story("events: [{run: kubectl drain a1}, {at: 5m, fail: a1}]"),
			[]string{"1 aftermath web.*Pending for 15m", "0 aftermath .*EKS"}},
		"a failure during the repair": {dbOnA1(onGKE) + story("events: [{fail: a1}, {at: 12m, notReady: a1}]"), []string{"1 event NodeReady", "1 event NodeReady 25m"}},
		"a slow reboot":               {dbOnA1(onEKS) + story("events: [{upgrade: a1, like: none, bootTime: 20m}]"), []string{untouched, "1 upgrade at 0s finished 20m30s"}},
		"a cause without a failure":   {story("events: [{recover: worker-1, cause: kubelet}]"), []string{"1 error invalid .*only a `fail` event"}},
		"an unknown cause":            {story("events: [{fail: worker-1, cause: power}]"), []string{`1 error invalid .*"terminated"`}},
		"an unknown platform":         {story("platform: ekss"), []string{`1 error invalid spec.platform.*"eks"`}},
	} {
		t.Run(name, func(t *testing.T) { assertFacts(t, c.text, c.facts...) })
	}
}

// The simulation starts at midnight.
func TestANodeThatIsDownInADumpIsRepairedOnlyIfItsTimeHasNotPassed(t *testing.T) {
	down := func(name, since string) string {
		node := strings.Replace(host(name, onEKS), "metadata: {", "metadata: {uid: u, ", 1)
		return strings.Replace(node, "status: {", "status: {conditions: [{type: Ready, status: Unknown"+since+"}], ", 1)
	}
	const twoMinutesAgo = ", lastTransitionTime: '2027-01-03T23:58:00Z'"
	rest := host("b1", onEKS) + app("Deployment", "web", 1, "1", "")
	assertFacts(t, down("a1", twoMinutesAgo)+rest, "1 event DeletingNode 5m Node/a1 .*assumes that the machine has failed")
	assertFacts(t, down("a1", ", lastTransitionTime: '2027-01-03T23:00:00Z'")+rest, "0 event RemovingNode")
	assertFacts(t, down("a1", "")+rest, "0 event RemovingNode")
	assertFacts(t, down("a1", twoMinutesAgo)+down("a2", twoMinutesAgo)+rest, "0 event RemovingNode")
	assertFacts(t, down("a1", twoMinutesAgo)+down("a2", twoMinutesAgo)+host("a3", onEKS)+rest, "2 event RemovingNode 5m")
}

// The notice comes at 0s, and a PDB protects the pod.
func TestEachPlatformReclaimsASpotNode(t *testing.T) {
	for labels, facts := range map[string][]string{
		onEKS:       {"1 drain a1 at 0s failed 2m", "1 eviction reclaim 2m db-0", "1 event RegisteredNode 3m"},
		onOpenShift: {"1 drain a1 at 0s failed 2m", "1 eviction reclaim 2m db-0", "1 event RegisteredNode 3m"},
		onKarpenter: {"1 drain a1 at 0s failed 2m", "1 eviction reclaim 2m db-0", "0 event RegisteredNode"},
		onGKE:       {"0 drain", "1 eviction reclaim 0s db-0 The kubelet", "1 pod db-0 on a2 created 15s", "1 event RemovingNode 30s", "1 event RegisteredNode 3m30s"},
		onAKS:       {"1 drain a1 at 0s failed 30s", "1 eviction reclaim 30s db-0", "0 event RegisteredNode"},
		onK3s:       {"0 drain", "0 event RemovingNode", "1 eviction taint 7m50s db-0"},
		onKubeadm:   {"1 drain a1 at 0s failed 2m", "0 event RegisteredNode"},
	} {
		t.Run(labels, func(t *testing.T) {
			assertFacts(t, dbOnA1(labels)+keepsOne("db")+story("events: [{reclaim: a1}]"), facts...)
		})
	}
	full := hosts(onKarpenter, "a1", "a2") + app("Deployment", "web", 2, "3", "")
	assertFacts(t, full+story("events: [{reclaim: a1}]"), "1 event RegisteredNode 1m")
	const refilled = "nodePools: [{name: main, replaceAfter: 1m}], events: [{reclaim: a1}, {reclaim: a1}]"
	assertFacts(t, dbOnA1(onAKS)+story(refilled), "1 event RegisteredNode", "1 event RegisteredNode 4m30s")
	assertFacts(t, dbOnA1(onEKS)+story(refilled), "1 event RegisteredNode")
	assertFacts(t, dbOnA1(onEKS)+story("platform: none, "+refilled), "0 event RegisteredNode")
	assertFacts(t, dbOnA1(onEKS)+story(strings.Replace(refilled, "1m", "never", 1)), "0 event RegisteredNode")
}

func TestPoolsUpgradeSeparately(t *testing.T) {
	const system, user = "kubernetes.azure.com/agentpool: system", "kubernetes.azure.com/agentpool: user"
	text := hosts(system, "a1", "a2") + host("a3", user) + app("Deployment", "web", 2, "1", "nodeSelector: {"+user+"},") + keepsOne("web")
	// The system pool's spare boots for 3m, and its two nodes take 3m each. Then the user pool's spare boots.
	assertFacts(t, text+story("events: [{upgrade: {}}]"), "1 event RegisteredNode 12m Node/a3-new", "1 upgrade at 0s finished 16m")
	assertFacts(t, text+story("platform: none, events: [{upgrade: {}}]"), "0 event RegisteredNode", "1 upgrade at 0s waiting")
	assertFacts(t, text+story("events: [{upgrade: {}, like: none, maxUnavailable: 0}]"), "1 error invalid .*may not be 0")
	assertFacts(t, dbOnA1(onKubeadm)+story("events: [{upgrade: {}, maxUnavailable: 0}]"), "1 error invalid .*may not be 0")

	assertFacts(t, hosts(onGKE, "a1", "a2")+story("events: [{upgrade: {}}, {at: 1m, upgrade: {}}]"), "2 event RegisteredNode", "2 upgrade .* finished")

	mixed := host("a1", onEKS) + host("a2", "karpenter.sh/nodepool: extra") + story("events: [{upgrade: {}, like: eks}]")
	assertFacts(t, mixed, "1 event RegisteredNode 1m Node/a2-new", "1 event TaintAdded 0s Node/a2 .*karpenter.sh/disrupted", "1 event RegisteredNode 3m Node/a1-new")
}

func TestAnUpgradeAddsNoNodeInAZoneThatIsDown(t *testing.T) {
	for _, labels := range []string{onEKS, onGKE, "kubernetes.azure.com/agentpool: main"} {
		for _, rules := range []string{"", ", maxSurge: 0, maxUnavailable: 1, like: eks"} {
			nodes := hosts(labels, "a1", "b1")
			assertFacts(t, nodes+story("events: [{fail: {zone: a}}, {upgrade: a1"+rules+"}]"),
				"0 event RegisteredNode .* Node/a1-new", "1 upgrade at 0s waiting.*zone `a` to recover")
			// The node is requested again when the zone recovers, and boots for 3m.
			assertFacts(t, nodes+story("events: [{fail: {zone: a}, for: 20m}, {upgrade: a1"+rules+"}]"),
				"1 event RegisteredNode 23m Node/a1-new ", "1 upgrade at 0s finished")
		}
	}
	// The upgrade has deleted a1 by the time that its zone recovers.
	assertFacts(t, hosts(onEKS, "a1", "a2")+story("events: [{fail: {zone: a}}, {upgrade: a1, maxSurge: 0}, {at: 20m, recover: {zone: a}}]"),
		"1 event RegisteredNode 23m Node/a1-new ")
	assertFacts(t, hosts(onGKE, "a1", "b1", "c1")+story("events: [{fail: {zone: a}}, {fail: {zone: b}, for: 20m}, {upgrade: a1}]"),
		"0 event RegisteredNode", "1 upgrade at 0s waiting.*zone `a` to recover")
}

func TestAPodThatToleratesACordonMayFailAnEKSUpgrade(t *testing.T) {
	text := app("Deployment", "web", 2, "1", "tolerations: [{operator: Exists}],") + story("events: [{upgrade: {}}]")
	assertFacts(t, hosts(onEKS, "a1", "a2")+text, "1 warning upgrade-may-fail .*PodEvictionFailure", "1 upgrade .*may fail")
	assertFacts(t, hosts(onGKE, "a1", "a2")+text, "0 warning upgrade-may-fail")
	assertFacts(t, dbOnA1(onEKS)+story("events: [{upgrade: {}}]"), "0 warning upgrade-may-fail")
}

func TestOpenShiftUpdatesEachMachineConfigPool(t *testing.T) {
	configPool := func(name, rest string) string {
		return object("machineconfiguration.openshift.io/v1", "MachineConfigPool", name,
			"spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/"+name+": ''}}, "+rest+"}")
	}
	text := hosts(onOpenShift, "a1", "a2", "a3", "a4", "a5") + hosts(onOpenShift+", node-role.kubernetes.io/infra: ''", "b1", "b2") + story("events: [{upgrade: {}}]")
	assertFacts(t, text, "1 upgrade at 0s finished 21m", "7 event TaintAdded 0s .*UpdateInProgress:PreferNoSchedule", "1 event TaintRemoved 3m Node/a2 .*UpdateInProgress")
	// Half of five workers is rounded down to two, which takes three rounds. The infra nodes go meanwhile.
	assertFacts(t, text+configPool("infra", "")+configPool("worker", "maxUnavailable: 50%"), "1 upgrade at 0s finished 9m", "3 drain .* at 0s", "1 drain b2 at 3m")
	assertFacts(t, text+configPool("worker", "")+configPool("infra", "paused: true"),
		"1 upgrade at 0s waiting.*5 of 7.*`infra` is paused", "0 event TaintAdded .* Node/b")

	master := host("c1", onOpenShift+", node-role.kubernetes.io/infra: '', node-role.kubernetes.io/master: ''") + story("events: [{upgrade: c1}]")
	assertFacts(t, master+configPool("infra", "")+configPool("master", "paused: true"), "1 upgrade .*`master` is paused")

	// The pod can move to a node that awaits the update only at first, when no node has been updated.
	solo := hosts(onOpenShift, "a1", "a2", "a3", "a4", "a5", "a6") + app("Deployment", "web", 6, "500m", "") + app("Deployment", "solo", 1, "100m", "")
	for seed := range 5 {
		assert.LessOrEqual(t, strings.Count(account(solo+story(fmt.Sprintf("seed: %d, events: [{upgrade: {}}]", seed))), "\naftermath solo"), 2)
	}
}

func TestK3sServersInATableTakePods(t *testing.T) {
	table := "---\nNAME   STATUS   ROLES                  AGE   VERSION\ns1     Ready    control-plane,master   90d   %s\na1     Ready    <none>                 90d   %[1]s\n"
	for version, onServer := range map[string]string{"v1.33.4+k3s1": "1", "v1.33.4+rke2r1": "1", "v1.33.4": "0"} {
		assertFacts(t, app("Deployment", "web", 2, "1", "")+fmt.Sprintf(table, version), onServer+" pod web.* on s1")
	}
}

func TestTheReviewOfAManagedPoolIsFiniteAndSaysWhy(t *testing.T) {
	find := func(text string) report.Finding {
		findings := engine.Review(text, engine.Options{Now: time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)}).Findings
		return findings[slices.IndexFunc(findings, func(f report.Finding) bool { return f.Code == "down-on-node-loss" })]
	}
	managed := find(dbOnA1(onEKS))
	assert.Equal(t, "low", managed.Severity)
	assert.Contains(t, managed.Message, "down for 7m40s")
	assert.Contains(t, managed.RestsOn, "pool-assumed")

	unmanaged := find(dbOnA1(onEKS) + story("platform: none"))
	assert.Equal(t, "medium", unmanaged.Severity)
	assert.NotContains(t, unmanaged.RestsOn, "pool-assumed")

	assert.Contains(t, find(dbOnA1(onOpenShift)).Message, "only if a MachineHealthCheck covers it")
	assert.Contains(t, find(host("a1", onGKE)+app("Deployment", "web", 1, "1", "")).Message,
		"down for 13m if a node fails. If `a1` fails, a `web` pod stays on the failed node until that node is repaired. By default, GKE")
}

func TestIfNodeFailsIsTheCountdownAndNamesAnEarlierRepair(t *testing.T) {
	for labels, isNamed := range map[string]bool{onKarpenter: true, onEKS: false, onKubeadm: false} {
		countdown := engine.Evaluate(dbOnA1(labels), engine.Options{Now: time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)}).IfNodeFails[0]
		assert.InDelta(t, 350, *countdown.Seconds, 0, labels)
		assert.Equal(t, isNamed, strings.Contains(countdown.Reason, "By default, Karpenter deletes `a1` 2m after it fails."), labels)
	}
}
