package printed_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/input/printed"
)

// rule gives the expected JSON value of a field in the first object that is read from kubectl's output. An empty value means that the field is absent.
type rule struct{ text, path, value string }

func check(t *testing.T, read func(string) printed.Reading, prefix string, rules []rule) {
	t.Helper()
	for _, r := range rules {
		objects := read(prefix + r.text + "\n").Objects
		require.NotEmpty(t, objects, r.text)
		if field := objects[0].Find(r.path); r.value == "" {
			assert.Nil(t, field, "%s of %q", r.path, r.text)
		} else if assert.NotNil(t, field, "%s of %q", r.path, r.text) {
			assert.JSONEq(t, r.value, field.JSON(), "%s of %q", r.path, r.text)
		}
	}
}

func TestAPodsOwnerIsGuessedFromItsName(t *testing.T) {
	for name, owner := range map[string]string{
		"web-5d59d67564-x7k2p":  "ReplicaSet/web-5d59d67564",
		"db-12":                 "StatefulSet/db",
		"report-29876540-b9xzq": "Job/report-29876540",
		"fluent-bit-x7k2p":      "DaemonSet/fluent-bit",
		"etcd-node-1":           "Node/node-1",
		"debug":                 "/",
		"my-shell":              "/",
		"build-2027":            "/",
	} {
		pod := printed.Table(name + " 1/1 Running 0 5d 10.0.0.1 node-1\n").Objects[0]
		reference := pod.Find("metadata.ownerReferences[0]")
		assert.Equal(t, owner, reference.Value("kind")+"/"+reference.Value("name"), name)
	}
}

func TestRowsOfPods(t *testing.T) {
	check(t, printed.Table, "NAMESPACE NAME READY STATUS RESTARTS AGE IP NODE\nshop a ", []rule{
		{"1/1 Running 0 5d ip n1", "metadata.namespace", `"shop"`},
		{"1/1 Running 3 (5m ago) 5d ip n1", "spec.nodeName", `"n1"`},
		{"1/1 Running 0 5d ip n1", "status.conditions", ""},
		{"1/1 Running 0 5d ip n1", "spec.tolerations[1].tolerationSeconds", "300"},
		{"1/2 Running 0 5d ip n1", "status.conditions[0].status", `"False"`},
		{"0/1 Completed 0 5d ip n1", "status.phase", `"Succeeded"`},
		{"0/1 Error 0 5d ip n1", "status.phase", `"Failed"`},
		{"0/1 Error 4 5d ip n1", "status.phase", `"Running"`},
		{"0/1 Error 4 (20s ago) 5d ip n1", "status.phase", `"Running"`},
		{"0/1 OOMKilled 4 (2d ago) 5d ip n1", "status.phase", `"Failed"`},
		{"1/2 Error 0 5d ip n1", "status.phase", `"Running"`},
		{"0/1 Completed 2 (20s ago) 5d ip n1", "status.phase", `"Succeeded"`},
		{"0/1 Init:0/2 0 20s ip n1", "status.containerStatuses[0].state.waiting.reason", `"ContainerCreating"`},
		{"0/1 ContainerCreating 0 5d ip n1", "metadata.annotations[kubewhen/age]", `"5d"`},
		{"0/1 SchedulingGated 0 5d <none> <none>", "spec.schedulingGates", `[{"name":"unknown"}]`},
		{"0/1 Init:CrashLoopBackOff 4 5d ip n1", "status.containerStatuses[0].state.waiting.reason", `"CrashLoopBackOff"`},
		{"1/1 Terminating 0 5d ip n1", "metadata.deletionTimestamp", `"1970-01-01T00:00:00Z"`},
		{"1/1 Running 0 5d ip n1\nshop a 1/1 Running 0 5d ip n2", "spec.nodeName", `"n2"`},
	})
}

func TestAReplicaThatKeepsExitingWithoutAnErrorHasNotSucceeded(t *testing.T) {
	check(t, printed.Table, "", []rule{{"db-0 0/1 Completed 2 (20s ago) 5d ip n1", "status.phase", `"Running"`}})
}

func TestRowsOfNodes(t *testing.T) {
	const worker = "\nb Ready <none> 5d v1.33.1"
	check(t, printed.Table, "NAME STATUS ROLES AGE VERSION\na ", []rule{
		{"Ready <none> 5d v1.33.1", "status.nodeInfo.kubeletVersion", `"v1.33.1"`},
		{"Ready <none> 5d v1.33.1", "status.conditions", ""},
		{"NotReady <none> 5d v1.33.1", "status.conditions[0].status", `"Unknown"`},
		{"Ready,SchedulingDisabled <none> 5d v1.33.1", "spec.unschedulable", "true"},
		{"Ready control-plane 5d v1.33.1" + worker, "spec.taints[0].effect", `"NoSchedule"`},
		{"Ready control-plane 5d v1.33.1", "spec.taints", ""},
		{"Ready master,worker 5d v1.33.1" + worker, "spec.taints", ""},
	})
}

func TestRowsOfCronJobs(t *testing.T) {
	check(t, printed.Table, "", []rule{
		{"a */5 * * * * False 0 2m 5d", "spec.schedule", `"*/5 * * * *"`},
		{"a */5 * * * * False 0 2m 5d", "spec.suspend", ""},
		{"a @every 1h True 0 2m 5d", "spec.suspend", "true"},
		{"shop a @daily Asia/Tokyo False 0 2m 5d", "spec.timeZone", `"Asia/Tokyo"`},
		{"shop a @daily <none> False 0 2m 5d", "spec.timeZone", ""},
	})
}

func TestOnlyAPDBThatAllowsNoDisruptionIsAWarning(t *testing.T) {
	for allowed, warns := range map[string]bool{"0": true, "1": false} {
		assert.Equal(t, warns, printed.Table("NAME  MIN AVAILABLE  MAX UNAVAILABLE  ALLOWED DISRUPTIONS  AGE\ndb  1  N/A  "+allowed+"  5d\n").Warns)
	}
}

func TestDescribedPods(t *testing.T) {
	const started = "Start Time: Mon, 01 Mar 2027 09:00:00 +0000\n"
	check(t, printed.Describe, "Name: a\nContainers:\n  app:\n    Image: i\n", []rule{
		{"    Requests:\n      cpu: 250m", "spec.containers[0].resources.requests.cpu", `"250m"`},
		{"    Ports: 80/TCP, 53/UDP\n    Host Ports: 0/TCP, 5353/UDP", "spec.containers[0].ports",
			`[{"protocol":"TCP","containerPort":80},{"protocol":"UDP","containerPort":53,"hostPort":5353}]`},
		{"    Readiness: http-get http://:80/ delay=20s timeout=1s period=5s #success=1 #failure=3", "spec.containers[0].readinessProbe.initialDelaySeconds", "20"},
		{"    Command:\n      sleep\n      30", "spec.containers[0].command", `["sleep","30"]`},
		{"    Command:\n      login\n      hunter2", "spec.containers[0].command", `["..."]`},
		{"Init Containers:\n  proxy:\n    State: Running\n    Ready: True", "spec.initContainers[0].restartPolicy", `"Always"`},
		{"Init Containers:\n  setup:\n    State: Running\n    Ready: False", "spec.initContainers[0].restartPolicy", ""},
		{"Node: n1/10.0.0.1", "spec.nodeName", `"n1"`},
		{"Status: Pending", "status.conditions[0].reason", `"Unschedulable"`},
		{"Status: SchedulingGated", "status.phase", `"Pending"`},
		{"Node: n1\nStatus: Terminating (lasts 5m)", "status.phase", `"Running"`},
		{"    State: Waiting\nNode: n1\nStatus: Terminating (lasts 5m)", "status.phase", `"Pending"`},
		{"Status: Pending\nQoS Class: BestEffort", "status.conditions", ""},
		{"Status: Terminating (lasts 5m)", "metadata.deletionTimestamp", `"1970-01-01T00:00:00Z"`},
		{started + "Status: Terminating (lasts 5m)\nEvents:\n  Normal  Scheduled  65m  default-scheduler  Assigned", "metadata.deletionTimestamp", `"2027-03-01T10:00:00Z"`},
		{started + "Status: Terminating (lasts <invalid>)\nTermination Grace Period: 30s\nEvents:\n  Normal  Scheduled  60s  default-scheduler  Assigned\n" +
			"  Normal  Killing  2s (x2 over 10s)  kubelet  Stopping", "metadata.deletionTimestamp", `"2027-03-01T09:01:20Z"`},
		{"    Readiness: tcp-socket :80 delay=0s timeout=1s period=5s #success=6 #failure=3 # why six?", "spec.containers[0].readinessProbe.successThreshold", "6"},
		{"    State: Running\nInit Containers:\n  proxy:\n    State: Waiting", "spec.initContainers[0].restartPolicy", `"Always"`},
		{"Message: Pod was rejected: hunter2", "status.message", ""},
		{"Tolerations: node.kubernetes.io/not-ready:NoExecute for 300s", "spec.tolerations[0].operator", `"Exists"`},
		{"Start Time: Mon, 01 Mar 2027 09:00:00 +0900", "status.startTime", `"2027-03-01T00:00:00Z"`},
		{"Tolerations: gpu=a100:NoExecute for 60s", "spec.tolerations", `[{"key":"gpu","value":"a100","effect":"NoExecute","tolerationSeconds":60}]`},
		{"Tolerations: op=Exists", "spec.tolerations", `[{"operator":"Exists"}]`},
		{"Volumes:\n  data:\n    ClaimName: d-0", "spec.volumes[0].persistentVolumeClaim.claimName", `"d-0"`},
		{"Topology Spread Constraints: zone:DoNotSchedule when max skew 2 is exceeded for selector app=a", "spec.topologySpreadConstraints",
			`[{"topologyKey":"zone","whenUnsatisfiable":"DoNotSchedule","maxSkew":2,"labelSelector":{"matchLabels":{"app":"a"}}}]`},
	})
}

func TestOtherDescribedKinds(t *testing.T) {
	const backingOff = "Backoff Limit: 6\nPods Statuses: 0 Active / 0 Succeeded / 2 Failed"
	const rolling = "StrategyType: RollingUpdate\nRollingUpdateStrategy: 1 max unavailable, 25% max surge"
	check(t, printed.Describe, "Name: a\n", []rule{
		{rolling, "spec.strategy.rollingUpdate", `{"maxUnavailable":1,"maxSurge":"25%"}`},
		{rolling + "\nReplicas: 3 desired | 2 updated | 4 total", "spec.replicas", "3"},
		{rolling + "\nConditions:\n  Progressing Unknown DeploymentPaused", "spec.paused", "true"},
		{"Update Strategy: RollingUpdate\n  Partition: 2", "spec.updateStrategy.rollingUpdate.partition", "2"},
		{"Pods Statuses: 0 Active (0 Ready) / 1 Succeeded / 2 Failed", "status", `{"succeeded":1,"failed":2,"conditions":[{"type":"Failed","status":"True"}]}`},
		{"Pods Statuses: 1 Active (1 Ready) / 0 Succeeded / 2 Failed", "status.conditions", ""},
		{backingOff + "\nEvents:\n  Normal  SuccessfulCreate  20s  job-controller  Created pod", "status.conditions", ""},
		{backingOff + "\nEvents:\n  Warning  DeadlineExceeded  20s  job-controller  Job was active longer", "status.conditions[0].type", `"Failed"`},
		{backingOff + "\nEvents: <none>", "status.conditions[0].type", `"Failed"`},
		{backingOff, "status.conditions", ""},
		{"Update Strategy: RollingUpdate\n  Partition: 824634206760\nReplicas: 824634206344 desired | 3 total", "spec", `{"replicas":3,"updateStrategy":{"type":"RollingUpdate"}}`},
		{"Concurrency Policy: Forbid\nStarting Deadline Seconds: 200s", "spec.startingDeadlineSeconds", "200"},
		{"Min available: 2\nSelector: app=db,tier in (a)", "spec.selector", `{"matchLabels":{"app":"db"},"matchExpressions":[{"key":"tier","operator":"In","values":["a"]}]}`},
		{"Access Modes: RWOP,RWX\nUsed By: a", "spec.accessModes", `["ReadWriteOncePod","ReadWriteMany"]`},
		{"Reclaim Policy: Delete\nNode Affinity:\n  Required Terms:\n    Term 0: zone in [a, b]", "spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions",
			`[{"key":"zone","operator":"In","values":["a","b"]}]`},
		{"IsDefaultClass: No", "metadata.annotations", ""},
		{"Unschedulable: true\nTaints: gpu=a100:NoSchedule", "spec", `{"taints":[{"key":"gpu","value":"a100","effect":"NoSchedule"}],"unschedulable":true}`},
	})
}

func TestADescribedNodeIncludesItsPodsAndItsTotals(t *testing.T) {
	r := printed.Describe(strings.Join([]string{
		"Name: n1", "Taints: <none>", "Unschedulable: false", "Non-terminated Pods: (1 in total)",
		"  shop  db-0  250m (6%)  1 (25%)  64Mi (1%)  128Mi (2%)  5d", "Allocated resources:", "  cpu  900m (22%)  1 (25%)", "  hugepages-2Mi  0 (0%)  0 (0%)", "",
	}, "\n"))
	require.Len(t, r.Objects, 3)
	assert.False(t, r.Warns)
	assert.JSONEq(t, `{"cpu":"250m","memory":"64Mi"}`, r.Objects[1].Find("spec.containers[0].resources.requests").JSON())
	assert.JSONEq(t, `{"cpu":"900m"}`, r.Objects[2].Find("spec.containers[0].resources.requests").JSON())
}
