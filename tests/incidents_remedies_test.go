package tests

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
)

const fiveMinutes = "tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 300}],"

func TestTheOpeningFollowsWhatIsDoneAboutADeadNode(t *testing.T) {
	dead := unreachableFor("4m10s", "timeAdded: "+ago("4m10s"))
	web := livePod("web-1", "ReplicaSet/web", "annotations: {kubewhen/startup: 20s}", fiveMinutes, running)
	db := livePod("db-0", "StatefulSet/db", "annotations: {kubewhen/startup: 20s}, deletionTimestamp: "+ago("1m"), fiveMinutes, running)
	keeper := livePod("keep-1", "ReplicaSet/keep", "", "tolerations: [{operator: Exists}],", running)
	agent := livePod("agent-1", "DaemonSet/agent", "", "tolerations: [{operator: Exists}],", running)
	for name, c := range map[string]struct {
		documents []string
		next      string
	}{
		"no pods":          {nil, "The input has no pods on it."},
		"only a DaemonSet": {[]string{agent}, "No pod has to move."},
		"a drain":          {[]string{web, "kubectl drain n1"}, "1 pod is evicted now. The replacement is Ready in 20s."},
		"a deletion":       {[]string{web, "kubectl delete pod web-1 --force"}, "1 pod is deleted now. The replacement is Ready in 20s."},
		"a recovery":       {[]string{web, eventsOf("{recover: n1}")}, "A `web` pod is not evicted. The node recovers in time."},
		"a stuck pod":      {[]string{db}, "1 pod is stuck in Terminating. `db-0` will not move until the old pod is removed."},
		"a late recovery":  {[]string{db, eventsOf("{at: 2m, recover: n1}")}, "1 Terminating pod is removed in 2m. The replacement is Ready in 2m20s."},
		"a pod that stays": {[]string{web, keeper, agent}, "1 pod is evicted in 50s. The replacement is Ready in 1m10s. A `keep` pod is not evicted. " +
			"The first matching toleration has no `tolerationSeconds`, so the pod tolerates the taint indefinitely."},
	} {
		r := evaluateAll(t, append([]string{dead, healthy}, c.documents...)...)
		require.Len(t, r.Incidents, 1, name)
		assert.Equal(t, c.next, r.Incidents[0].Next, name)
	}
}

func waitingFor(reason string) string {
	return `phase: Pending, conditions: [{type: Ready, status: "False"}], startTime: ` + ago("1h") + ", containerStatuses: [{name: c, state: {waiting: {reason: " + reason + "}}}]"
}

func TestANewPodFailsIfEveryPodWithItsTemplateDoes(t *testing.T) {
	node, pulling := strings.Replace(healthy, "n2", "n1", 1), livePod("web-1", "ReplicaSet/web", "", "", waitingFor("ImagePullBackOff"))
	for name, c := range map[string]struct {
		pods  []string
		ready int
		next  string
	}{
		"all fail":            {[]string{pulling}, 0, "It is deleted now. New pods with the same template are assumed to fail too."},
		"a later one runs":    {[]string{pulling, livePod("web-2", "ReplicaSet/web", "", "", running)}, 2, "It is deleted now. `web` ends with 2 of 2 pods Ready."},
		"an earlier one runs": {[]string{livePod("web-0", "ReplicaSet/web", "", "", running), pulling}, 2, "It is deleted now. `web` ends with 2 of 2 pods Ready."},
		"stuck on its node":   {[]string{strings.Replace(pulling, "ImagePullBackOff", "ContainerCreating", 1)}, 1, "It is deleted now. `web` ends with 1 of 1 pod Ready."},
	} {
		r := evaluateAll(t, append(c.pods, node, "kubectl delete pod web-1")...)
		assert.Len(t, readyPods(r), c.ready, name)
		assert.Equal(t, c.next, r.Incidents[0].Next, name)
	}
}

func TestTheOpeningKeepsDifferentTroublesApart(t *testing.T) {
	pressured := liveNode("n1", "", `status: "True"}, {type: DiskPressure, status: "True"`)
	r := evaluateAll(t, pressured, livePod("web-1", "ReplicaSet/web", "", "", waitingFor("ImagePullBackOff")),
		livePod("web-2", "ReplicaSet/web", "", "", waitingFor("CreateContainerConfigError")),
		livePod("api-1", "ReplicaSet/api", "finalizers: [example.com/x], deletionGracePeriodSeconds: 60, deletionTimestamp: "+ago("1h"), "", running),
		livePod("api-2", "ReplicaSet/api", "finalizers: [example.com/x], deletionGracePeriodSeconds: 60, deletionTimestamp: "+ago("-10s"), "", running))
	assert.Equal(t, []string{
		"`n1` is under DiskPressure. The condition is assumed to stay, and keeps most new pods away. The kubelet may evict pods.",
		"A `web` pod is in ImagePullBackOff. It is assumed to stay that way.",
		"A `web` pod is in CreateContainerConfigError. It is assumed to stay that way.",
		"An `api` pod has been Terminating for 1h1m. The finalizer `example.com/x` blocks its deletion.",
	}, opening(r))
}

// On the real cluster, this rollout finished.
func TestAHealthyRolloutInAnOldDumpIsNotCalledStuck(t *testing.T) {
	real := readIncident(t, "rollout")
	withoutHeartbeats := strings.ReplaceAll(real.dump, "lastHeartbeatTime", "lastProbeTime")
	for name, r := range map[string]*report.Report{
		"only its deadline shows its age": engine.Evaluate(withoutHeartbeats, engine.Options{Now: real.DumpTime.Add(48 * time.Hour), AtOldDump: true}),
		"a later start":                   engine.Evaluate(real.dump, engine.Options{Now: real.DumpTime.Add(time.Hour)}),
	} {
		require.Len(t, r.Incidents, 1, name)
		assert.Contains(t, r.Incidents[0].Next, "The rollout finishes", name)
		assert.Empty(t, messagesOf(r, "progress-deadline"), name)
	}
}

func TestOnlyADeadlineThatIsStillRunningShowsThatADumpIsOld(t *testing.T) {
	job := "{apiVersion: batch/v1, kind: Job, metadata: {name: j, uid: u}, spec: {activeDeadlineSeconds: 600, " +
		"template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}, status: {startTime: " + ago("1h") + "}}"
	startOf := func(text string) string {
		return engine.Evaluate(text, engine.Options{Now: causesStart.Now, AtOldDump: true}).Start.Format(time.RFC3339)
	}
	assert.Equal(t, ago("1h"), startOf(job))
	assert.Equal(t, ago("0s"), startOf(strings.Replace(job, "activeDeadline", "suspend: true, activeDeadline", 1)))
	web := strings.TrimSuffix(appOf("Deployment", "web", "", ""), "}") + ", status: {conditions: [{type: Progressing, status: 'True', lastUpdateTime: " + ago("1h")
	assert.Equal(t, ago("1h"), startOf(web+", reason: ReplicaSetUpdated}]}}"))
	assert.Equal(t, ago("0s"), startOf(web+", reason: NewReplicaSetAvailable}]}}"))
	assert.Equal(t, ago("0s"), startOf(strings.Replace(job, "600", "6000", 1)))
	assert.Equal(t, ago("0s"), startOf(strings.Replace(job, "status: {", "status: {conditions: [{type: Complete, status: 'True'}], ", 1)))
}

func TestAStartBeforeTheDumpGetsAWarning(t *testing.T) {
	real := readIncident(t, "preemption-waiting")
	r := engine.Evaluate(real.dump, engine.Options{Now: real.DumpTime.Add(-time.Hour)})
	assert.Contains(t, messagesOf(r, "start-before-dump"), "the simulation starts earlier than that")
	assert.Contains(t, r.Incidents[0].Next, "in 45s", "the victim's whole grace period")
	assert.Empty(t, messagesOf(engine.Evaluate(real.dump, engine.Options{Now: real.DumpTime}), "start-before-dump"))
}

func TestTheReviewDoesNotBlameATestForWhatADumpAlreadyShows(t *testing.T) {
	elsewhere := strings.Replace(livePod("db-1", "StatefulSet/db", "", fiveMinutes, running), "nodeName: n1", "nodeName: n2", 1)
	text := strings.Join([]string{unreachableFor("4m", "timeAdded: "+ago("4m")), healthy, strings.Replace(healthy, "n2", "n3", 1),
		livePod("db-0", "StatefulSet/db", "", fiveMinutes, running), elsewhere, livePod("web-1", "ReplicaSet/web", "", fiveMinutes, running)}, "\n---\n")
	var details string
	for _, finding := range engine.Review(text, engine.Options{Now: causesStart.Now}).Findings {
		details += finding.Message + "\n"
	}
	assert.Contains(t, details, "If `n2` fails, `db-1` is evicted")
	assert.NotContains(t, details, "`db-0` is evicted")
	assert.Contains(t, details, "A `web` pod is on `n1`, which is down in the dump.")
}

func TestANewTemplateOrAJobsNextPodIsNotAssumedToFail(t *testing.T) {
	node, failing := strings.Replace(healthy, "n2", "n1", 1), waitingFor("ImagePullBackOff")
	db := strings.Replace(appOf("StatefulSet", "db", "", ""), "name: db", "name: db, uid: u", 1)
	pod := livePod("db-0", "StatefulSet/db", "", "", failing)
	assert.Empty(t, readyPods(evaluateAll(t, node, db, pod, "kubectl delete pod db-0")))
	assert.Len(t, readyPods(evaluateAll(t, node, db, pod, "kubectl set image sts/db c=fixed\nkubectl delete pod db-0")), 1)

	r := evaluateAll(t, node, livePod("j-1", "Job/j", "finalizers: [batch.kubernetes.io/job-tracking]", "restartPolicy: Never,", failing), "kubectl delete pod j-1")
	require.Len(t, r.Pods, 2)
	assert.NotZero(t, r.Pods[1].ReadyAt)
}

func TestAPodThatWasStartingWhenItsNodeFailedIsReadyAfterTheNodeRecovers(t *testing.T) {
	status := "phase: Running, startTime: " + ago("1h") + ", conditions: [{type: ContainersReady, status: 'False'}, {type: Ready, status: 'False'}]"
	r := evaluateAll(t, unreachableFor("1h", "timeAdded: "+ago("1h")), healthy, livePod("web-1", "ReplicaSet/web", "", "tolerations: [{operator: Exists}],", status),
		eventsOf("{at: 1m, recover: n1}"))
	assert.Equal(t, time.Minute, r.Pods[0].ReadyAt.Sub(r.Start))
}

func TestTheTroubleWithMorePodsComesFirst(t *testing.T) {
	failing := waitingFor("ImagePullBackOff")
	r := evaluateAll(t, livePod("a-1", "ReplicaSet/a", "", "", failing), livePod("b-1", "ReplicaSet/b", "", "", failing), livePod("b-2", "ReplicaSet/b", "", "", failing))
	assert.Equal(t, "2 `b` pods are in ImagePullBackOff.", r.Incidents[0].Now)
}

func TestAPodThatToleratesAManualTaintIsNoTrouble(t *testing.T) {
	r := evaluateAll(t, liveNode("n1", "taints: [{key: repair, effect: NoExecute, timeAdded: "+ago("1m")+"}]", `status: "True"`), healthy,
		livePod("web-1", "ReplicaSet/web", "", fiveMinutes, running), livePod("keep-1", "ReplicaSet/keep", "", "tolerations: [{operator: Exists}],", running))
	assert.Equal(t, "1 pod is evicted in 4m. The replacement is Ready in 4m.", r.Incidents[0].Next)
}

func TestAPendingPodThatARemedySchedulesAtOnceIsStillInTheOpening(t *testing.T) {
	pod := livePod("web-1", "ReplicaSet/web", "", "", "phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable}]")
	r := evaluateAll(t, liveNode("n2", "unschedulable: true", `status: "True"`), strings.Replace(pod, "nodeName: n1,", "", 1), "kubectl uncordon n2")
	assert.Equal(t, []string{"A `web` pod is Pending. It is scheduled on `n2` now."}, opening(r))
}
