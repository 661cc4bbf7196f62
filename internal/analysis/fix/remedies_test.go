package fix_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/tests/simtest"
)

func TestEachCauseHasItsRemedies(t *testing.T) {
	const node = "{apiVersion: v1, kind: Node, metadata: {name: a, labels: {zone: a}}, status: {allocatable: {cpu: 2, memory: 4Gi}}}\n"
	deployment := func(name string, replicas int, annotations, spec, container string) string {
		return fmt.Sprintf(`---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s}, spec: {replicas: %d, selector: {matchLabels: {app: %[1]s}},
  template: {metadata: {labels: {app: %[1]s}, annotations: {%[3]s}}, spec: {%s containers: [{name: c, image: i, %s}]}}}}
`, name, replicas, annotations, spec, container)
	}
	web := func(replicas int, spec, container string) string {
		return node + deployment("web", replicas, "", spec, container)
	}
	const wholeNode = "resources: {requests: {cpu: 2}}"
	for name, c := range map[string]struct {
		trouble fix.Kind
		text    string
		want    []string
	}{
		"a scheduling gate": {fix.Pending, web(1, "schedulingGates: [{name: g}],", ""), []string{"Remove the scheduling gates"}},
		"a host port":       {fix.Pending, web(2, "", "ports: [{containerPort: 80, hostPort: 80}]"), []string{"Remove the `hostPort`"}},
		"a required node affinity": {fix.Pending, web(1, "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "+
			"{nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [b]}]}]}}},", ""),
			[]string{"Make the `nodeAffinity` preferred instead of required"}},
		"too few domains": {fix.Pending, web(2, "topologySpreadConstraints: [{maxSkew: 1, minDomains: 2, topologyKey: zone, "+
			"whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}],", ""),
			[]string{"Make the topology spread constraint a preference (`ScheduleAnyway`)"}},
		"an init container's request": {fix.Pending, web(1, "initContainers: [{name: i, image: i, resources: {requests: {cpu: 3}}}],", ""),
			[]string{"Lower the `cpu` request to `2`"}},
		"a request of the whole pod": {fix.Pending, web(1, "resources: {requests: {memory: 5Gi}},", ""), []string{"Lower the `memory` request to `4Gi`"}},
		"preemption": {fix.Evicted, simtest.WithEvents(web(1, "", wholeNode)+deployment("urgent", 0, "", "priorityClassName: high,", wholeNode)+
			"---\n{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}\n",
			"{at: 1m, run: kubectl scale deploy/urgent --replicas=1}"),
			[]string{"Give `web` the PriorityClass `high`", "Turn off preemption for PriorityClass `high` (`preemptionPolicy: Never`)"}},
		"usage above the request": {fix.Evicted, simtest.WithEvents(node+deployment("web", 1, "kubewhen/usage: memory=2Gi", "", "resources: {requests: {memory: 1Gi}}")+
			deployment("other", 1, "kubewhen/usage: memory=1Gi", "", "resources: {requests: {memory: 512Mi}}"), "{at: 1m, pressure: a, short: 100Mi}"),
			[]string{"Raise the `memory` request to `2Gi` to match actual usage", "Run 2 replicas of `web`, if the app supports multiple replicas"}},
		"a PDB that protects a pod that is not Ready": {fix.BlockedDrain, simtest.WithEvents(web(0, "", "readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 36000}")+
			"---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {maxUnavailable: 0, selector: {matchLabels: {app: web}}}}\n",
			"{at: 30s, run: kubectl scale deploy/web --replicas=3}", "{at: 1m, run: kubectl drain a}"),
			[]string{"Set `unhealthyPodEvictionPolicy: AlwaysAllow` in PDB `web`"}},
		"a drain of an unreachable node": {fix.BlockedDrain, simtest.WithEvents(web(1, "", ""), "{at: 0s, fail: a}", "{at: 1m, run: kubectl drain a}"),
			[]string{"Add `--skip-wait-for-delete-timeout=60` to the drain command"}},
	} {
		var titles []string
		for _, f := range search(fix.Trouble{Kind: c.trouble, Object: "Deployment/default/web"}, simtest.Simulate(c.text)) {
			titles = append(titles, f.Title)
			assert.True(t, achieves(t, f.Text(), f.Claim, "Deployment/default/web"), "%s: %s", name, f.Title)
		}
		assert.ElementsMatch(t, c.want, titles, name)
	}
}

// A Deployment replaces a Pending pod when its template changes. A StatefulSet waits for the pod, and a ReplicaSet leaves it alone.
func TestAFixDeletesAPendingPodOnlyIfItsControllerWouldKeepIt(t *testing.T) {
	const spec = "{containers: [{name: c, image: i, resources: {requests: {cpu: 3}}}]}"
	object := func(kind, metadata string) string {
		return fmt.Sprintf(`---
{apiVersion: apps/v1, kind: %s, metadata: {name: web, uid: %[1]s, %s}, spec: {replicas: 1, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: %s}}}
`, kind, metadata, spec)
	}
	ownedBy := func(kind string) string {
		return fmt.Sprintf("ownerReferences: [{apiVersion: apps/v1, kind: %s, name: web, uid: %[1]s, controller: true}]", kind)
	}
	pod := func(owner string) string {
		return "---\n{apiVersion: v1, kind: Pod, metadata: {name: web-0, uid: p, labels: {app: web}, " + ownedBy(owner) + "}, spec: " + spec + "}\n"
	}
	const node = "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 2}}}\n"
	const revision = `annotations: {deployment.kubernetes.io/revision: "1"}`
	const lower, remove = "Lower the `cpu` request to `2`", ", then delete `web-0`, which still has the old spec"
	for kind, c := range map[string]struct{ text, want string }{
		"Deployment":  {object("Deployment", revision) + object("ReplicaSet", ownedBy("Deployment")) + pod("ReplicaSet"), lower},
		"ReplicaSet":  {object("ReplicaSet", "") + pod("ReplicaSet"), lower + remove},
		"StatefulSet": {object("StatefulSet", "") + pod("StatefulSet"), lower + remove},
	} {
		var titles []string
		for _, f := range search(fix.Trouble{Kind: fix.Pending, Object: kind + "/default/web"}, simtest.Simulate(node+c.text)) {
			titles = append(titles, f.Title)
		}
		assert.Equal(t, []string{c.want}, titles, kind)
	}
}
