package sim_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/control/nodelifecycle"
)

func TestAQuotaRejectionEndsWhenThePodIsNoLongerNeeded(t *testing.T) {
	const quota = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 1}}}"
	r := finish(prepare(join(twoNodes, web, quota, scenario("", "{at: 5m, run: kubectl scale deploy/web --replicas=1}"))))
	require.Len(t, r.Refusals, 1)
	assert.Equal(t, r.Start.Add(5*time.Minute), r.Refusals[0].EndedAt)
}

// The Job controller looks for a failure only until the Job has the SuccessCriteriaMet condition.
func TestAJobThatHasMetItsSuccessPolicyCannotFail(t *testing.T) {
	// The dump is taken just after the controller has deleted the pod that it no longer needs.
	const job = `{apiVersion: batch/v1, kind: Job, metadata: {name: j, uid: u}, spec: {completionMode: Indexed, completions: 2, parallelism: 2,
  successPolicy: {rules: [{succeededCount: 1}]}, podFailurePolicy: {rules: [{action: FailJob, onPodConditions: [{type: Ready, status: "False"}]}]},
  template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}},
  status: {succeeded: 1, completedIndexes: "0", conditions: [{type: SuccessCriteriaMet, status: "True"}]}}`
	const pod = `{apiVersion: v1, kind: Pod, metadata: {name: j-1-abcde, finalizers: [batch.kubernetes.io/job-tracking],
  annotations: {batch.kubernetes.io/job-completion-index: "1"}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: j, uid: u, controller: true}]},
  spec: {nodeName: a, restartPolicy: Never, containers: [{name: c, image: i}]},
  status: {phase: Failed, conditions: [{type: Ready, status: "False"}]}}`
	r := finish(prepare(join(twoNodes, job, pod)))
	var reasons []string
	for _, e := range r.Events {
		if e.Object == "Job/default/j" {
			reasons = append(reasons, e.Reason)
		}
	}
	assert.Contains(t, reasons, "Completed")
	assert.NotContains(t, reasons, "PodFailurePolicy")
}

// Large and small ReplicaSets rank their pods with different code, so both sizes are tested.
func TestAScaleDownTakesPodsFromTheMostCrowdedNodeBeforeTheNewestPods(t *testing.T) {
	for _, sizes := range [][4]string{{"7", "8", "7", "6"}, {"70", "80", "79", "78"}} {
		events := []string{"{at: 1m, run: kubectl uncordon b}", "{at: 1m, run: kubectl cordon a}"}
		for i, at := range []string{"1h", "2h", "3h"} {
			events = append(events, "{at: "+at+", run: kubectl scale deploy/web --replicas="+sizes[i+1]+"}")
		}
		nodes := strings.Replace(twoNodes, "{name: b}", "{name: b}, spec: {unschedulable: true}", 1)
		run := result.Finish(prepare(join(nodes, strings.Replace(web, "replicas: 2", "replicas: "+sizes[0], 1), scenario("duration: 4h,", events...))))
		var deletedFrom []string
		for p := range run.Pods().Values() {
			if p.Deleted() != result.Never {
				deletedFrom = append(deletedFrom, run.NodeName(p.Node()))
			}
		}
		assert.Equal(t, []string{"a", "a"}, deletedFrom, sizes)
	}
}

func TestAScaleDownTakesAPendingPodFirst(t *testing.T) {
	for _, sizes := range [][2]string{{"7", "6"}, {"70", "69"}} {
		node := "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {pods: " + sizes[1] + "}}}"
		scaleDown := scenario("", "{at: 1m, run: kubectl scale deploy/web --replicas="+sizes[1]+"}")
		run := result.Finish(prepare(join(node, strings.Replace(web, "replicas: 2", "replicas: "+sizes[0], 1), scaleDown)))
		var deletedFrom []int
		for p := range run.Pods().Values() {
			if p.Deleted() != result.Never {
				deletedFrom = append(deletedFrom, p.Node())
			}
		}
		assert.Equal(t, []int{result.None}, deletedFrom, sizes)
	}
}

// A race can leave a cluster with several default classes. The Priority admission plugin then takes the lowest.
func TestOfSeveralDefaultPriorityClassesTheLowestApplies(t *testing.T) {
	class := func(name, value string) string {
		return "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: " + name + ", uid: " + name + "}, globalDefault: true, value: " + value + "}"
	}
	run := result.Finish(prepare(join(twoNodes, class("middle", "20"), class("low", "10"), class("high", "30"), web)))
	assert.Equal(t, "low", run.Pods().At(0).Shape().Spec.PriorityClassName)
}

// The rates are the defaults of --node-eviction-rate and --secondary-node-eviction-rate: 0.1 and 0.01 nodes a second.
func TestTheNodeControllerSlowsDownInAZoneThatIsPartlyDown(t *testing.T) {
	for health, interval := range map[nodelifecycle.Health]time.Duration{
		{Total: 100, Down: 54}:  10 * time.Second,
		{Total: 100, Down: 55}:  100 * time.Second,
		{Total: 100, Down: 100}: 10 * time.Second,
		{Total: 51, Down: 40}:   100 * time.Second,
		{Total: 50, Down: 40}:   result.Never,
		{Total: 4, Down: 3}:     result.Never,
		{Total: 3, Down: 2}:     10 * time.Second,
	} {
		assert.Equal(t, interval, health.Interval(latency.Unset.Timings(37)), "%d of %d nodes are down", health.Down, health.Total)
	}
}
