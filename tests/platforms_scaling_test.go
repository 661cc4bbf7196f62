package tests

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/input/strip"
)

// nodePool is a Karpenter NodePool. The spec has further fields, and the template has further fields of the template's spec, each with a comma after it.
func nodePool(name, spec, template string, requirements ...string) string {
	return object("karpenter.sh/v1", "NodePool", name,
		fmt.Sprintf("spec: {%s template: {spec: {%s nodeClassRef: {kind: EC2NodeClass, name: default}, requirements: [%s]}}}", spec, template, strings.Join(requirements, ", ")))
}

func in(key, values string) string {
	return "{key: " + key + ", operator: In, values: [" + values + "]}"
}

func autoscalerWith(flags string) string {
	return strings.Replace(app("Deployment", "cluster-autoscaler", 1, "0", ""), "image: i,", "image: i, command: [./cluster-autoscaler, --token=s3cret, "+flags+"],", 1)
}

func autoscalerStatus(status string) string {
	return object("v1", "ConfigMap", "cluster-autoscaler-status", "data: {status: "+strconv.Quote(status)+"}")
}

var m6i = in("karpenter.k8s.aws/instance-family", "m6i")

const lowPriority = "---\n{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: -100, globalDefault: true}\n"

type factCases map[string][]string

// check treats the first string of each case as the input, and the others as facts.
func (cases factCases) check(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { assertFacts(t, c[0], c[1:]...) })
	}
}

// An m6i.xlarge has 4 CPUs, of which 3920m are allocatable.
func TestKarpenterProvisions(t *testing.T) {
	two, web := hosts(onKarpenter, "a1", "a2"), func(replicas int, spec string) string { return app("Deployment", "web", replicas, "3", spec) }
	spread := func(key, when string) string {
		return "topologySpreadConstraints: [{maxSkew: 1, topologyKey: " + key + ", whenUnsatisfiable: " + when + ", labelSelector: {matchLabels: {app: web}}}],"
	}
	daemon := strings.Replace(app("DaemonSet", "agent", 1, "1", ""), "replicas: 1, ", "", 1)
	gpu := strings.Replace(web(1, ""), "resources: {", "resources: {limits: {nvidia.com/gpu: 1}, ", 1)
	factCases{
		"at its limit": {two + nodePool("main", "limits: {cpu: 8},", "") + web(6, ""),
			"0 event RegisteredNode", "4 pod web.* on none.*over its limits \\(`cpu: 8`\\)", "0 pod .*may add"},
		"up to its limit":         {two + nodePool("main", "limits: {cpu: 16},", "", m6i) + web(6, ""), "1 event Launched .*m6i.2xlarge` for 2 pods", "2 pod web.* on none"},
		"a limit counts capacity": {strings.ReplaceAll(two, "status: {", "status: {capacity: {cpu: 5}, ") + nodePool("main", "limits: {cpu: 13},", "") + web(3, ""), "0 event Launched"},
		"a limit in a later round": {nodePool("main", "limits: {cpu: 12},", "", m6i) + web(3, spread("kubernetes.io/hostname", "DoNotSchedule")),
			"3 event Launched .*m6i.xlarge", "0 pod .* on none"},
		"one large node":       {two + nodePool("main", "", "", m6i) + web(6, ""), "1 event Launched", "1 event Launched 0s .*m6i.4xlarge` for 4 pods", "4 pod web.* on main-1 .*ready 1m"},
		"the cheapest type":    {nodePool("main", "", "", in("kubernetes.io/arch", "amd64"), in("karpenter.k8s.aws/instance-category", "c, m, r")) + web(1, ""), "1 event Launched .*c6i.xlarge"},
		"room for a DaemonSet": {nodePool("main", "", "", m6i) + web(1, "") + daemon, "1 event Launched .*m6i.2xlarge", "1 pod agent.* on main-1"},
		"maxPods":              {nodePool("main", "", "", m6i) + object("karpenter.k8s.aws/v1", "EC2NodeClass", "default", "spec: {kubelet: {maxPods: 2}}") + web(4, ""), "2 event Launched"},
		"any priority":         {two + nodePool("main", "", "") + web(3, "") + lowPriority, "1 event RegisteredNode 1m"},
		"the largest type": {two + nodePool("main", "", "", "{key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ['3']}") + web(3, ""),
			"1 pod web.* on none.*no instance type has enough resources", "0 pod .*may add"},
		"a zone that it may not use": {two + nodePool("main", "", "", in("topology.kubernetes.io/zone", "a, b")) + web(1, "nodeSelector: {topology.kubernetes.io/zone: c},"),
			"1 pod web.* on none.*incompatible requirements", "0 event Launched"},
		"a zone that has no node": {two + nodePool("main", "", "", in("topology.kubernetes.io/zone", "a, b")) + web(1, "nodeSelector: {topology.kubernetes.io/zone: b},"), "1 pod web.* on main-1"},
		"a zone that is down": {host("a1", onKarpenter) + host("b1", onKarpenter) + nodePool("main", "", "", in("topology.kubernetes.io/zone", "a")) + web(2, "") +
			story("events: [{fail: {zone: a}}]"), "0 event Launched"},
		"a type that a pod names": {nodePool("main", "", "") + web(1, "nodeSelector: {node.kubernetes.io/instance-type: r6a.2xlarge},"), "1 event Launched .*r6a.2xlarge"},
		"a GPU":                   {nodePool("main", "", "") + gpu, "1 event Launched .*g5.xlarge", "1 pod web.* on main-1"},
		"an unknown type":         {two + nodePool("main", "", "", in("karpenter.k8s.aws/instance-family", "p5")) + gpu, "1 pod web.* on none.*may add a type"},
		"a taint":                 {nodePool("main", "", "taints: [{key: x, effect: NoSchedule}],") + web(1, ""), "1 pod web.* on none.*did not tolerate.*other nodes or NodePools"},
		"the heaviest pool":       {nodePool("heavy", "weight: 9,", "") + nodePool("light", "", "") + web(1, ""), "1 pod web.* on heavy-1 created 0s ready 0s"},
		"the last name":           {nodePool("b", "", "") + nodePool("a", "", "") + web(1, ""), "1 pod web.* on b-1"},
		"spread over zones":       {nodePool("main", "", "") + web(6, spread("topology.kubernetes.io/zone", "DoNotSchedule")), "3 event Launched .*for 2 pods"},
		"a preference adds nodes": {nodePool("main", "", "") + web(4, spread("kubernetes.io/hostname", "ScheduleAnyway")), "4 event Launched", "0 warning"},
		"a preference that can't be met": {nodePool("main", "", "") + web(1, "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: "+
			"[{weight: 1, preference: {matchExpressions: ["+in("x", "z")+"]}}]}},"), "1 pod web.* on main-1"},
		"without the NodePool": {two + web(3, "") + app("Deployment", "big", 1, "9", ""), "1 pod web.* on main-1", "1 pod big.* on none.*may add a type"},
		"beside the Cluster Autoscaler": {host("a1", "eks.amazonaws.com/nodegroup: system") + nodePool("main", "", "") + autoscalerWith("--v=4") +
			web(2, "nodeSelector: {eks.amazonaws.com/nodegroup: system},") + app("Deployment", "api", 1, "9", ""), "1 pod web.* on a1-new .*ready 3m", "1 pod api.* on main-1 .*ready 1m"},
		"it runs on some other node": {nodePool("main", "", "") + web(1, "") + story("events: [{fail: {zone: a}}]"), "1 pod web.* on main-2 created 5m50s ready 6m50s", "0 warning"},
		"what it has launched": {nodePool("main", "limits: {cpu: 4},", "", m6i) + web(3, ""),
			"1 note pool-assumed Karpenter launches 1 `m6i.xlarge` amd64 node", "2 pod web.* on none.*0/1 nodes"},
		"a zone that recovers": {hosts(onKarpenter, "a1", "b1") + nodePool("main", "", "") + story("events: [{fail: {zone: a}, for: 5m}, {at: 1m, run: kubectl scale deploy web --replicas 2}]") +
			web(1, "nodeSelector: {topology.kubernetes.io/zone: a},"), "1 event RegisteredNode 6m"},
		"Auto Mode": {eksctl("autoModeConfig: {enabled: true}") + web(1, "") + story("events: [{fail: general-purpose-1, cause: kubelet}]"),
			"1 event Launched 0s .*c6i.xlarge", "1 event RemovingNode 30m"},
		"a static pool":    {nodePool("main", "replicas: 2,", "") + web(1, ""), "1 warning not-modelled A static NodePool"},
		"another cloud":    {strings.Replace(nodePool("main", "", ""), "EC2NodeClass", "AKSNodeClass", 1) + two + web(3, ""), "1 warning not-modelled .*only on AWS", "1 pod web.* on main-1"},
		"arm64 is cheaper": {nodePool("main", "", "") + web(1, ""), "1 note .*launches 1 `c6g.xlarge` arm64"},
		"a reclaimed node frees its share of the limit": {two + nodePool("main", "limits: {cpu: 8},", "") + web(2, "") + story("events: [{reclaim: a1}]"), "1 event Launched 0s"},
		"the zone with the fewest nodes":                {two + host("b1", onKarpenter) + nodePool("main", "", "") + web(4, "") + story("events: [{at: 5m, fail: {zone: b}}]"), "1 event NodeSilent 5m Node/main-1"},
		"the zone's own labels":                         {host("a1", onKarpenter+", topology.example.com/site: x") + nodePool("main", "", "") + web(2, "nodeSelector: {topology.example.com/site: x},"), "1 pod web.* on main-1"},
		"a pod that gets a toleration": {nodePool("main", "", "taints: [{key: x, effect: NoSchedule}],") + object("v1", "Pod", "p", "spec: {containers: [{name: c, image: i}]}") +
			web(1, "tolerations: [{key: x, operator: Exists}], nodeSelector: {z: z},") + story(`events: [{at: 1m, run: kubectl scale deploy web --replicas 2}, {at: 2m, `+
			`run: "kubectl patch pod p --type json -p '[{\"op\": \"add\", \"path\": \"/spec/tolerations/-\", \"value\": {\"key\": \"x\", \"operator\": \"Exists\"}}]'"}]`),
			"1 pod p on main-1 .*ready 3m"},
		"an event that names a sample node": {nodePool("main", "", "") + web(1, "") + story("events: [{fail: worker-1}]"), "1 event NodeSilent 0s Node/worker-1"},
	}.check(t)
}

// A replacement boots in 1m, and a pod stops in 30s. The simulation starts on a Monday at midnight.
func TestKarpenterReplacesDriftedNodes(t *testing.T) {
	nodes, drift := hosts(onKarpenter, "a1", "a2"), story("events: [{upgrade: {}}]")
	web := annotated(app("Deployment", "web", 1, "3", prefersA1), "kubewhen/startup: 20s")
	protected := func(value string) string {
		return annotated(app("Deployment", "web", 1, "3", prefersA1), "karpenter.sh/do-not-disrupt: '"+value+"'")
	}
	budgets := func(list string) string { return nodePool("main", "disruption: {budgets: ["+list+"]},", "") }
	bounded, one := nodePool("main", "", "terminationGracePeriod: 1h,"), host("a1", onKarpenter)
	factCases{
		"replace first":               {one + web + drift, "1 event RegisteredNode 1m", "1 drain a1 at 1m drained 1m30s", "1 cost Deployment/web .*down for 20s", "0 event NodeNotSchedulable"},
		"one at a time":               {nodes + drift, "1 drain a1 at 1m", "1 drain a2 at 2m"},
		"a wider budget":              {nodes + budgets("{nodes: 100%}") + drift, "2 drain a. at 1m"},
		"a budget for another reason": {nodes + budgets("{nodes: '0', reasons: [Empty]}") + drift, "2 drain a. at 1m"},
		// Two of four nodes may drift. A replacement doesn't make the pool larger, or a third would start when it joins.
		"half of the pool":                  {hosts(onKarpenter, "a1", "a2", "a3", "a4") + app("Deployment", "web", 4, "3", "") + budgets("{nodes: 50%}") + drift, "2 drain a. at 1m ", "2 drain a. at 2m30s"},
		"a DaemonSet's PDB":                 {one + strings.Replace(app("DaemonSet", "agent", 1, "0", ""), "replicas: 1, ", "", 1) + keepsOne("agent") + drift, "1 upgrade at 0s finished"},
		"a budget of none":                  {nodes + budgets("{nodes: '0'}") + drift, "0 drain", "1 upgrade at 0s waiting.*allow no drifted node"},
		"a scheduled budget":                {nodes + budgets("{nodes: '0', schedule: '0 0 * * *', duration: 8h}") + drift, "2 drain a. at 8h1m"},
		"an endless schedule":               {nodes + budgets("{nodes: '0', schedule: '0 0 * * *', duration: 24h}") + drift, "0 drain"},
		"a hung kubelet uses up the budget": {nodes + story("events: [{fail: a2, cause: kubelet}, {at: 5m, upgrade: {}}]"), "0 drain", "1 upgrade .*used up by 1 node that is not Ready"},
		"do-not-disrupt":                    {nodes + protected("true") + drift, "0 eviction", "1 upgrade at 0s waiting.*1 of 2.*`a1` alone.*do-not-disrupt"},
		"do-not-disrupt for a while":        {one + protected("30m") + drift, "1 eviction drain 31m"},
		"do-not-disrupt is false":           {one + protected("false") + drift, "1 eviction drain 1m"},
		"a protected node":                  {strings.Replace(one, "metadata: {", "metadata: {annotations: {karpenter.sh/do-not-disrupt: 'true'}, ", 1) + bounded + drift, "0 drain"},
		"a PDB":                             {one + web + keepsOne("web") + drift, "0 event RegisteredNode", "1 upgrade .*checks PDBs before it starts"},
		"a PDB that relents":                {one + web + keepsOne("web") + story("events: [{upgrade: {}}, {at: 10m, run: kubectl delete pdb web}]"), "1 drain a1 at 11m"},
		// The pod is deleted 30s before the hour that began with the drain is over.
		"a grace period overrides the annotation": {one + protected("true") + bounded + drift, "1 eviction drain 1h0m30s", "1 event RemovingNode 1h1m Node/a1"},
		"a grace period overrides a PDB":          {one + web + keepsOne("web") + bounded + drift, "1 eviction drain 1h0m30s"},
		"critical pods go last": {one + web + app("Deployment", "dns", 1, "100m", "priorityClassName: system-cluster-critical,") + drift,
			"1 eviction drain 1m web", "1 eviction drain 1m30s dns"},
		"a pod that tolerates the taint": {one + app("Deployment", "web", 1, "1", "tolerations: [{key: karpenter.sh/disrupted, operator: Exists}],") + drift,
			"0 eviction drain", "1 eviction nodeDeleted 1m40s"},
	}.check(t)
	assert.True(t, slices.ContainsFunc(engine.Review(one+protected("true"), engine.Options{Now: time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)}).Findings,
		func(f report.Finding) bool {
			return f.Code == "drain-blocked" && strings.Contains(f.Message, "do-not-disrupt")
		}))
}

func TestTheClusterAutoscalerIsReadFromTheInput(t *testing.T) {
	const other = "eks.amazonaws.com/nodegroup: main-large"
	crowd := host("a1", onEKS) + app("Deployment", "web", 9, "3", "")
	both := crowd + host("a2", other)
	outage := func(zoneB ...string) string {
		return hosts(onEKS, "a1", "a2", "a3", "a4") + hosts(onEKS, zoneB...) + app("Deployment", "web", 4+len(zoneB), "3", "")
	}
	const failing = "nodePools: [{name: main, max: 20}], events: [{fail: {zone: b}}"
	factCases{
		"no autoscaler":    {crowd, "0 event RegisteredNode"},
		"its flags":        {crowd + autoscalerWith("'--nodes=1:3:eks-main-7ac8'"), "2 event RegisteredNode 3m", "6 pod web.*max node group size reached"},
		"the longest name": {both + autoscalerWith("--nodes, '1:3:eks-main-large-7ac8'"), "2 event RegisteredNode .*a2-new", "0 event RegisteredNode .*a1-new"},
		"its operator":     {crowd + app("Deployment", "cluster-autoscaler-operator", 1, "0", ""), "0 event RegisteredNode"},
		"scaled to zero":   {crowd + app("Deployment", "cluster-autoscaler", 0, "0", ""), "0 event RegisteredNode"},
		"a bare status":    {crowd + autoscalerStatus("autoscalerStatus: Running"), "8 event RegisteredNode", "1 note pool-assumed .*without limit"},
		"a status with a group in each zone": {crowd + autoscalerStatus("nodeGroups:\n- name: https://example.test/gke-c-main-1-grp\n  health: {minSize: 0, maxSize: 2}\n"+
			"- health:\n    maxSize: 2\n  name: gke-c-main-2-grp\n"), "3 event RegisteredNode"},
		"a status in plain text": {crowd + autoscalerStatus("NodeGroups:\n  Name: aks-main-1-vmss\n  Health: Healthy (ready=1 cloudProviderTarget=1 (minSize=1, maxSize=5))\n"),
			"4 event RegisteredNode"},
		"a name that GKE has cut short, with a maximum for each zone": {strings.NewReplacer("name: a1", "name: gke-c-long-1-x", "name: b1", "name: gke-c-long-2-x").
			Replace(hosts("cloud.google.com/gke-nodepool: long-name", "a1", "b1")) + app("Deployment", "web", 3, "3", "nodeSelector: {topology.kubernetes.io/zone: a},") +
			autoscalerStatus("- {name: gke-c-long-1-grp, maxSize: 2}\n- {name: gke-c-long-2-grp, maxSize: 2}"), "1 event RegisteredNode", "1 pod web.* on none", "0 pod .*may add"},
		"a group with no nodes": {crowd + autoscalerWith("'--nodes=1:1:main', '--nodes=0:5:batch'"), "8 pod web.* on none.*may add a type"},
		"Autopilot": {strings.Replace(host("a1", onGKE), "name: a1", "name: gk3-c-1", 1) + app("Deployment", "web", 2, "3", "") + app("Deployment", "big", 1, "9", ""),
			"1 event RegisteredNode", "1 pod big.*may add a type"},
		"a total":             {crowd + autoscalerWith("--max-nodes-total=3"), "2 event RegisteredNode", "6 pod web.*max total nodes"},
		"the Scenario wins":   {crowd + autoscalerWith("'--nodes=1:3:main'") + story("nodePools: [{name: main, max: 2}]"), "1 event RegisteredNode"},
		"the priority cutoff": {crowd + autoscalerWith("--v=4") + lowPriority, "0 event RegisteredNode"},
		"a lower cutoff":      {crowd + autoscalerWith("--expendable-pods-priority-cutoff=-200") + lowPriority, "8 event RegisteredNode"},
		"four of eight unready": {outage("b1", "b2", "b3", "b4") + story(failing+"]"),
			"0 event RegisteredNode", "4 pod web.* on none.*halted, because 4 of 8", "1 event ClusterUnhealthy"},
		"three unready":     {outage("b1", "b2", "b3") + story(failing+"]"), "3 event RegisteredNode"},
		"four of nine":      {outage("b1", "b2", "b3", "b4") + strings.Replace(host("a5", onEKS), "cpu: 4", "cpu: 1", 1) + story(failing+"]"), "4 event RegisteredNode"},
		"a Node is deleted": {outage("b1", "b2", "b3", "b4") + story(failing+", {at: 30m, run: kubectl delete node b1}]"), "4 event RegisteredNode 33m"},
		"new nodes that fail": {hosts(onKubeadm, "a1", "a2", "a3") + app("Deployment", "web", 7, "3", "") + story("nodePools: [{name: main, selector: role, max: 20}], "+
			"events: [{at: 4m, fail: [a1-new, a1-new2, a1-new3, a1-new4]}, {at: 5m, run: kubectl scale deploy web --replicas 8}]"), "1 event TriggeredScaleUp 5m"},
		"a higher threshold": {outage("b1", "b2", "b3", "b4") + autoscalerWith("--max-total-unready-percentage=60") + story(failing+"]"), "4 event RegisteredNode"},
	}.check(t)
	assert.NotContains(t, strip.Text(inputLoad(autoscalerWith("'--nodes=1:3:main'"))), "s3cret")
}

func TestFargateMakesANodeForEachPod(t *testing.T) {
	node := host("a1", "eks.amazonaws.com/compute-type: fargate")
	listed := "---\n{apiVersion: v1, kind: Pod, metadata: {name: db-0, uid: u, labels: {app: db}}, spec: {nodeName: a1, schedulerName: fargate-scheduler, " +
		"containers: [{name: c, image: i}]}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}\n"
	db := node + listed + app("StatefulSet", "db", 1, "1", "")
	profile := object("eksctl.io/v1alpha5", "ClusterConfig", "c", "fargateProfiles: [{name: p, selectors: [{namespace: def*, labels: {app: web}}]}]")
	daemon := strings.Replace(app("DaemonSet", "agent", 1, "0", "tolerations: [{operator: Exists}],"), "replicas: 1, ", "", 1)
	factCases{
		"a new pod":  {db + story("events: [{run: kubectl delete pod db-0}]"), "1 event RemovingNode 30s Node/a1", "1 pod db-0 on fargate-1 created 30s ready 1m30s", "0 warning"},
		"one each":   {db + app("Deployment", "web", 3, "100m", "") + daemon, "3 event RegisteredNode 1m", "3 pod web.* ready 1m", "0 pod agent"},
		"a failure":  {db + host("b1", onEKS) + story("events: [{fail: a1}]"), "1 event RemovingNode 7m Node/a1", "1 pod db-0 on fargate-1 .*ready 8m40s"},
		"beside EC2": {db + host("b1", onEKS) + app("Deployment", "web", 2, "1", ""), "2 pod web.* on b1"},
		"a profile":  {profile + host("b1", onEKS) + app("Deployment", "web", 2, "1", "") + app("Deployment", "api", 1, "1", ""), "2 pod web.* on fargate-. .*ready 0s", "1 pod api.* on b1"},
		"too large":  {db + app("Deployment", "web", 1, "17", "") + app("Deployment", "api", 1, "1", ""), "1 pod web.* on none.*more than 16 CPUs", "1 event RegisteredNode"},
		"a pod that no node helps": {db + app("Deployment", "web", 1, "1", "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}],") +
			object("v1", "PersistentVolumeClaim", "data", "spec: {storageClassName: '', accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}"),
			"1 pod web.* on none", "1 event RegisteredNode"},
		"an upgrade": {db + story("events: [{upgrade: {}}]"), "0 drain", "1 note pool-assumed Fargate nodes are not upgraded"},
	}.check(t)
}
