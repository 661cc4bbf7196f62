package tests

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// nodesOf has a line for each node at the start, with its name, allocatable CPU and memory, labels and taints.
func nodesOf(text string) (lines []string) {
	run := result.Settle(sim.New(inputLoad(text), sim.Options{Now: time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)}))
	for n := range run.Nodes().Values() {
		has := n.State().Allocatable
		lines = append(lines, fmt.Sprint(n.Name(), " ", has[kube.CPU].Text, " ", has[kube.Memory].Text, " ", n.Labels(), " ", n.State().Taints))
	}
	return lines
}

func assertNodes(t *testing.T, text string, patterns ...string) {
	t.Helper()
	nodes := nodesOf(text)
	require.Len(t, nodes, len(patterns), text)
	for i, pattern := range patterns {
		assert.Regexp(t, "^"+pattern, nodes[i])
	}
}

func eksctl(rest string) string {
	return "---\n{apiVersion: eksctl.io/v1alpha5, kind: ClusterConfig, metadata: {name: Demo_1, region: eu-west-1, version: '1.33'}, iam: {withOIDC: true}, " + rest + "}\n"
}

func machineSet(name, provider string) string {
	return object("machine.openshift.io/v1beta1", "MachineSet", name, "spec: {replicas: 2, template: {spec: {metadata: {labels: {tier: infra}}, "+
		"taints: [{key: infra, effect: NoSchedule}], providerSpec: {value: {"+provider+"}}}}}")
}

func TestAPoolCreatesItsNodes(t *testing.T) {
	pool := func(fields string) string { return story("nodePools: [{name: main, " + fields + "}]") }
	assertNodes(t, pool("instanceType: m7g.large, count: 3, zones: [eu-west-1a, eu-west-1b], labels: {team: x}, taints: [{key: k, effect: NoSchedule}]"),
		"main-1 1930m 6903Mi .*capacityType=ON_DEMAND,eks.amazonaws.com/nodegroup=main,kubernetes.io/arch=arm64,.*instance-type=m7g.large,team=x,"+
			"topology.ebs.csi.aws.com/zone=eu-west-1a,topology.kubernetes.io/region=eu-west-1,topology.kubernetes.io/zone=eu-west-1a .k:NoSchedule",
		"main-2 .*zone=eu-west-1b ", "main-3 .*zone=eu-west-1a ")
	assertNodes(t, pool("instanceType: e2-standard-4, min: 2, spot: true"), "main-1 .*gke-nodepool=main,cloud.google.com/gke-spot=true.*zone=a ", "main-2 .*zone=b ")
	assertNodes(t, pool("instanceType: Standard_D4s_v5, count: 1, spot: true, zones: [1]"), "main-1 .*agentpool=main.*zone=1 .*scalesetpriority=spot:NoSchedule")
	assertNodes(t, pool("cpu: 8, memory: 32Gi, count: 1"), "main-1 8 32Gi ")
	assertNodes(t, story("platform: openshift, nodePools: [{name: main, instanceType: m5.xlarge, count: 1}]"), "main-1 3500m .*os_id=rhcos")
	assertNodes(t, host("x1", onOpenShift)+pool("instanceType: m5.xlarge, count: 1"), "x1", "main-1 .*os_id=rhcos.*zone=x ")
	assertNodes(t, pool("instanceType: m5.large, count: 2")+app("Deployment", "web", 1, "1", "nodeSelector: {topology.kubernetes.io/zone: us-east-1b},"),
		"main-1 .*zone=us-east-1a ", "main-2 .*zone=us-east-1b ")

	web := app("Deployment", "web", 3, "3", "")
	factCases{
		"it grows":             {pool("instanceType: m6i.xlarge, count: 2, max: 9") + web, "1 pod web.* on main-3 .*ready 3m"},
		"it grows from zero":   {pool("instanceType: m6i.xlarge, count: 0, max: 2") + web, "2 pod web.* on main-. .*ready 3m", "1 pod web.* on none"},
		"it is repaired":       {story("nodePools: [{name: main, instanceType: m6i.xlarge, count: 2}], events: [{fail: main-1}]"), "1 event RegisteredNode 10m Node/main-1-new"},
		"the pod limit":        {pool("instanceType: t3.small, count: 1") + app("Deployment", "web", 12, "0", ""), "1 pod web.* on none.*Too many pods"},
		"an unknown type":      {pool("instanceType: p5.48xlarge, count: 1"), "1 error invalid .*`p5.48xlarge`.*`cpu: 8, memory: 32Gi`"},
		"its size instead":     {pool("instanceType: p5.48xlarge, cpu: 192, memory: 2Ti, gpus: 8, count: 1") + web, "3 pod web.* on main-1"},
		"no size":              {pool("count: 3"), "1 error invalid .*needs an `instanceType`"},
		"half a size":          {pool("cpu: 4, count: 3"), "1 error invalid .*both `cpu` and `memory`"},
		"no unit":              {pool("cpu: 4, memory: 16, count: 3"), "1 error invalid .*Add a unit"},
		"no count":             {pool("instanceType: m5.large"), "1 error invalid .*`count: 3`"},
		"over its maximum":     {pool("instanceType: m5.large, count: 3, max: 2"), "1 error invalid .*max"},
		"under its minimum":    {pool("instanceType: m5.large, count: 1, min: 2"), "1 error invalid .*`min`"},
		"a bad taint":          {pool("instanceType: m5.large, count: 1, taints: [{key: k}]"), "1 error invalid .*taints.0..effect"},
		"another cloud's type": {story("platform: gke, nodePools: [{name: main, instanceType: m5.large, count: 1}]"), "1 warning described-nodes `m5.large` is an instance type of EKS"},
		"another architecture": {pool("instanceType: m6i.large, count: 1") + app("Deployment", "web", 1, "1", "nodeSelector: {kubernetes.io/arch: arm64},"),
			"1 warning described-nodes .*arm64.*`amd64`"},
		"too many": {pool("instanceType: m5.large, count: 9999"), "1 error limit .*5,000 nodes"},
	}.check(t)
}

func TestOtherObjectsDescribePools(t *testing.T) {
	assertNodes(t, eksctl("managedNodeGroups: [{name: big, instanceType: m6i.4xlarge, minSize: 3, maxSize: 9}]"),
		"big-1 15890m .*nodegroup=big.*zone=eu-west-1a ", "big-2 .*zone=eu-west-1b ", "big-3 .*zone=eu-west-1c ")
	assertNodes(t, eksctl("availabilityZones: [z], nodeGroups: [{name: old, taints: {k: 'v:NoSchedule'}}]"), "old-1 .*m5.large.*zone=z .k=v:NoSchedule", "old-2")
	assertNodes(t, eksctl("managedNodeGroups: [{name: s, desiredCapacity: 1, minSize: 0, spot: true, instanceTypes: [c5.large, m5.large], availabilityZones: [z]}]"),
		"s-1 .*capacityType=SPOT.*c5.large.*zone=z ")
	assertNodes(t, eksctl("managedNodeGroups: [{name: s, desiredCapacity: 1, instanceSelector: {vCPUs: 2, memory: 4GiB}}]"), "s-1 1930m ")
	assertNodes(t, host("a1", onEKS)+eksctl("managedNodeGroups: [{name: main}, {name: more, desiredCapacity: 1}]"), "a1", "more-1")
	assertNodes(t, strings.Replace(host("a1", onEKS), "metadata: {", "metadata: {uid: u, ", 1)+eksctl("managedNodeGroups: [{name: more}]"), "a1")
	assertNodes(t, eksctl("managedNodeGroups: [{name: gpu, instanceType: p5.48xlarge}]")+story("nodePools: [{name: gpu, cpu: 4, memory: 16Gi, count: 1}]"), "gpu-1 ")
	assertNodes(t, machineSet("infra", "instanceType: m5.xlarge, placement: {availabilityZone: us-east-1a}"),
		"infra-1 3500m .*os_id=rhcos.*tier=infra.*zone=us-east-1a .infra:NoSchedule", "infra-2 .*zone=us-east-1a ")
	assertNodes(t, machineSet("metal", "numCPUs: 8, memoryMiB: 16384"), "metal-1 7500m 15260Mi .*tier=infra ", "metal-2")

	web, bounded := app("Deployment", "web", 4, "3", "tolerations: [{key: infra, operator: Exists}],"), eksctl("managedNodeGroups: [{name: g, instanceType: m5.xlarge, minSize: 1, maxSize: 3}]")
	terraform := func(block string) string {
		return block + " {\n  instance_types = [\"m6i.large\"]\n  scaling_config {\n    desired_size = 4\n  }\n}\n"
	}
	factCases{
		"bounds alone scale nothing": {bounded + web, "3 pod web.* on none"},
		"with the autoscaler":        {bounded + web + autoscalerWith("--v=4"), "3 pod web.* on g-. .*ready 0s", "1 pod web.* on none"},
		"a MachineAutoscaler": {machineSet("m", "vmSize: Standard_D4s_v3, zone: 1") + web + object("autoscaling.openshift.io/v1beta1", "MachineAutoscaler", "m",
			"spec: {minReplicas: 1, maxReplicas: 3, scaleTargetRef: {kind: MachineSet, name: m}}"), "1 pod web.* on m-3", "1 pod web.* on none"},
		"an unknown type": {eksctl("managedNodeGroups: [{name: gpu, instanceType: p5.48xlarge}]"), "1 error invalid .*`nodePools: ..name: gpu, count: 2, cpu: 8, memory: 32Gi..`"},
		"Terraform":       {terraform(`resource "aws_eks_node_group" "main"`), "1 warning not-read .*`nodePools: ..name: main, instanceType: m6i.large, count: 4..`"},
		"a module": {"module \"eks\" {\n  eks_managed_node_groups = {\n    blue = {\n      instance_types = var.types\n    }\n  }\n}\n",
			"1 warning not-read .*name: blue, instanceType: TYPE, count: COUNT"},
		"two groups": {"module \"eks\" {\n  eks_managed_node_groups = {\n    a = { instance_types = [\"t3.large\"], desired_size = 2 }\n" +
			"    b = {\n      labels = { x = \"y\" }\n      capacity_type = \"SPOT\"\n    }\n  }\n  tags = { c = \"d\" }\n}\n",
			"1 warning not-read .*: ..name: a, instanceType: t3.large, count: 2., .name: b, instanceType: TYPE, count: COUNT, spot: true..`"},
		"GKE counts in each zone": {"resource \"google_container_node_pool\" \"p\" {\n  name = \"primary\"\n  node_count = 2\n  node_locations = [\"b\", \"c\"]\n}\n",
			`1 warning not-read .*name: primary, instanceType: TYPE, count: 4, zones: ."b", "c".`},
		"updateConfig": {eksctl("managedNodeGroups: [{name: g, desiredCapacity: 4, updateConfig: {maxUnavailablePercentage: 50}}]") + story("events: [{upgrade: {}}]"), "2 drain .* at 3m"},
		"node repair": {eksctl("managedNodeGroups: [{name: g, nodeRepairConfig: {enabled: true}}]") + story("events: [{fail: g-1, cause: kubelet}]"),
			"1 event DeletingNode 30m Node/g-1 EKS node repair replaces"},
		"another resource": {terraform(`resource "aws_instance" "main"`), "0 warning"},
	}.check(t)
}

func TestSampleNodesAdaptToTheWorkloads(t *testing.T) {
	usual := []string{"worker-1 4 16Gi .*zone=a ", "worker-2 4 16Gi .*zone=b ", "worker-3 4 16Gi .*zone=c "}
	assertNodes(t, app("Deployment", "web", 3, "4", ""), usual...)
	assertNodes(t, app("Deployment", "web", 12, "1", "nodeSelector: {disk: ssd},"), "worker-1 4 16Gi disk=ssd", "worker-2", "worker-3")
	assertNodes(t, app("Deployment", "web", 99, "1", "")+story("nodePools: [{name: all, selector: kubernetes.io/os, max: 3}]"), usual...)
	assertNodes(t, app("Deployment", "web", 1, "1", "nodeSelector: {disk: ssd},")+"---\nkubectl label node worker-2 disk=ssd\n", "worker-1 4 16Gi kub", "worker-2 4 16Gi disk", "worker-3")
	assertNodes(t, app("Deployment", "web", 1, "99999", ""), usual...)

	assertNodes(t, fateJob("a", "0 0 * * *", "1m", "", 4)+fateJob("b", "0 0 * * *", "1m", "", 4)+app("Deployment", "web", 3, "3", ""), usual...)

	required := func(expression string) string {
		return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [" + expression + "]}]}}},"
	}
	apart := "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}},"
	for name, text := range map[string]string{
		"many pods":     app("Deployment", "web", 400, "100m", ""),
		"one more":      app("Deployment", "web", 13, "1", ""),
		"a large pod":   app("StatefulSet", "web", 2, "30", ""),
		"anti-affinity": app("Deployment", "web", 7, "100m", apart),
		"a host port":   strings.Replace(app("Deployment", "web", 5, "0", ""), "image: i,", "image: i, ports: [{containerPort: 80, hostPort: 80}],", 1),
		"a DaemonSet":   app("Deployment", "web", 3, "3", "") + strings.Replace(app("DaemonSet", "agent", 1, "2", ""), "replicas: 1, ", "", 1),
		"a LimitRange": strings.Replace(app("Deployment", "web", 9, "0", ""), "cpu: 0", "", 1) +
			object("v1", "LimitRange", "l", "spec: {limits: [{type: Container, defaultRequest: {cpu: 2}}]}"),
		"an HPA": app("Deployment", "web", 1, "3", "") + object("autoscaling/v2", "HorizontalPodAutoscaler", "web",
			"spec: {minReplicas: 8, maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}"),
		"a GPU":    strings.Replace(app("Deployment", "web", 20, "0", ""), "resources: {", "resources: {limits: {nvidia.com/gpu: 2}, ", 1),
		"one zone": app("Deployment", "web", 9, "1", "nodeSelector: {topology.kubernetes.io/zone: us-east-1c},"),
		"selectors that conflict": app("Deployment", "not", 1, "1", required("{key: pool, operator: DoesNotExist}")) + app("Deployment", "a", 2, "1", "nodeSelector: {pool: a},") +
			app("Deployment", "b", 2, "1", "nodeSelector: {pool: b},") + app("Deployment", "windows", 1, "1", "nodeSelector: {kubernetes.io/os: windows},"),
		"each operator": app("Deployment", "web", 1, "1", required("{key: e, operator: Exists}, {key: g, operator: Gt, values: ['5']}, {key: l, operator: Lt, values: ['5']}")),
		"a hostname":    app("Deployment", "web", 9, "1", "nodeSelector: {kubernetes.io/hostname: storage},"),
		"racks": app("Deployment", "web", 3, "1",
			"topologySpreadConstraints: [{maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}],"),
	} {
		t.Run(name, func(t *testing.T) {
			assertFacts(t, text, "0 pod .* on none", "0 warning", "1 note sample-cluster .*`nodePools: ")
		})
	}

	// Resized nodes have room for the loss of a zone.
	assertFacts(t, app("Deployment", "web", 50, "1", "")+story("events: [{fail: {zone: a}}]"), "0 pod .* on none")
	assert.LessOrEqual(t, len(nodesOf(app("Deployment", "web", 300, "1", ""))), 12)
}
