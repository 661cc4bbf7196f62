package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
)

// ago is a timestamp before the start time of evaluateAll.
func ago(length string) string {
	d, _ := time.ParseDuration(length)
	return causesStart.Now.Add(-d).Format(time.RFC3339)
}

func liveNode(name, spec, ready string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: %s, uid: u}, spec: {%s}, status: {conditions: [{type: Ready, %s}]}}", name, spec, ready)
}

func unreachableFor(length, taintFields string) string {
	return liveNode("n1", "taints: [{key: node.kubernetes.io/unreachable, effect: NoExecute, "+taintFields+"}]", "status: Unknown, lastTransitionTime: "+ago(length))
}

// livePod is a pod on n1 whose owner is given as Kind/name.
func livePod(name, owner, meta, spec, status string) string {
	kind, ownerName, _ := strings.Cut(owner, "/")
	return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s, uid: u, labels: {app: %s}, ownerReferences: [{kind: %s, name: %[2]s, controller: true}], %[4]s}, "+
		"spec: {nodeName: n1, %s containers: [{name: c, image: i}]}, status: {%s}}", name, ownerName, kind, meta, spec, status)
}

const running = "phase: Running"

var healthy = liveNode("n2", "", `status: "True"`)

func opening(r *report.Report) (lines []string) {
	for _, incident := range r.Incidents {
		lines = append(lines, incident.Now+" "+incident.Next)
	}
	return lines
}

func TestADumpOpensOnWhatIsWrongAndWhatHappensNext(t *testing.T) {
	documents := []string{unreachableFor("4m10s", "timeAdded: "+ago("4m10s")), healthy, livePod("db-0", "StatefulSet/db", "", "", running)}
	for i := range 11 {
		documents = append(documents, livePod(fmt.Sprint("web-", i), "ReplicaSet/web", "", "", running))
	}
	r := evaluateAll(t, documents...)
	assert.Equal(t, []report.Incident{{Kind: "unreachable", Objects: []string{"Node/n1"}, Now: "`n1` has been unreachable for 4m10s.",
		Next: "12 pods are evicted in 50s. `db-0` will not move until the old pod is removed."}}, r.Incidents)
	assert.Contains(t, r.Evictions[0].Reason, "The countdown began 4m10s before the simulation's start time, according to the taint's `timeAdded`.")
	assert.InDelta(t, 50, *r.IfNodeFails[0].Seconds, 0)
}

// The times are those of the recordings, to the second.
func TestEachRecordedDumpOpensOnItsTrouble(t *testing.T) {
	for name, want := range map[string][]string{
		"node-down-counting": {"`n1` has been unreachable for 27s. 2 pods are evicted in 33s to 1m3s. The replacements are all Ready in 1m13s."},
		"forced-detach":      {"`n1` has been unreachable for 2m20s. The input has no pods on it.", "`db-0` has been waiting for a volume for 2m. It is Ready in 4m10s."},
		"job-backing-off":    {"Job `fails` is backing off after 2 failed pods. The next pod is created in 2s. The Job fails in 52s (BackoffLimitExceeded)."},
		"rollout":            {"`web` is rolling out, with 2 of 4 pods updated. The rollout finishes in 1m13s."},
		"rollout-bad-then-undo": {
			"`web` is rolling out, with 2 of 4 pods updated. The rollout gets stuck. It exceeds its progress deadline in 9m40s."},
		"manual-taint-counting": {"`n1` is tainted with `repair=true:NoExecute`. 1 pod is evicted within 55s. The replacement is Ready within 1m5s."},
		"quota-half-used":       nil,
		"job-waves":             nil,
	} {
		real := readIncident(t, name)
		assert.Equal(t, want, opening(engine.Evaluate(real.dump, engine.Options{Now: real.DumpTime})), name)
	}
}

func TestManifestsHaveNoOpening(t *testing.T) {
	assert.Empty(t, evaluateAll(t, strings.Replace(unreachableFor("1m", ""), ", uid: u", "", 1), appOf("Deployment", "web", "", "")).Incidents)
}

func TestACountdownFromADumpBeginsWhenTheDumpSaysSo(t *testing.T) {
	const limited = "tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 300}],"
	pod := livePod("web-1", "ReplicaSet/web", "", limited, running)
	repair := func(added string) string { return "{key: repair, effect: NoExecute, timeAdded: " + ago(added) + "}" }
	for name, c := range map[string]struct {
		node, pod            string
		earliest, at, latest float64
	}{
		"timeAdded":              {unreachableFor("2m", "timeAdded: "+ago("100s")), pod, 200, 200, 200},
		"only the condition":     {unreachableFor("2m", ""), pod, 180, 180, 300},
		"nothing":                {liveNode("n1", "taints: [{key: repair, effect: NoExecute}]", `status: "True"`), pod, 0, 300, 300},
		"already over":           {unreachableFor("1h", "timeAdded: "+ago("1h")), pod, 0, 0, 0},
		"after the start":        {unreachableFor("-1h", "timeAdded: "+ago("-1h")), pod, 300, 300, 300},
		"the oldest of two":      {liveNode("n1", "taints: ["+strings.Replace(repair("10s"), "repair", "new", 1)+", "+repair("1m")+"]", `status: "True"`), pod, 240, 240, 240},
		"bound after the taint":  {liveNode("n1", "taints: ["+repair("1h")+"]", `status: "True"`), strings.Replace(pod, running, running+", startTime: "+ago("20s"), 1), 280, 280, 280},
		"a node written by hand": {"{apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {taints: [{key: repair, effect: NoExecute}]}}", pod, 300, 300, 300},
	} {
		for _, script := range []string{"", "kubectl taint node n1 other:NoExecute"} {
			r := evaluateAll(t, c.node, healthy, c.pod, script)
			require.NotEmpty(t, r.Evictions, name)
			e := r.Evictions[0]
			assert.Equal(t, []float64{c.earliest, c.at, c.latest},
				[]float64{e.Earliest.Sub(r.Start).Seconds(), e.At.Sub(r.Start).Seconds(), e.Latest.Sub(r.Start).Seconds()}, "%s %s", name, script)
		}
	}
}

func TestOnlyAPodThatIsFailingOrWellOverdueStaysUnready(t *testing.T) {
	unready := func(age, changed, container string) string {
		return fmt.Sprintf(`phase: Running, startTime: %s, conditions: [{type: Ready, status: "False", lastTransitionTime: %s}], `+
			"containerStatuses: [{name: c, state: {running: {startedAt: %[1]s}}, %[3]s}]", ago(age), ago(changed), container)
	}
	creating := func(age, reason string) string {
		return fmt.Sprintf("phase: Pending, startTime: %s, containerStatuses: [{name: c, state: {waiting: {reason: %s}}}]", ago(age), reason)
	}
	const never = -1
	for name, c := range map[string]struct {
		status, others string
		ready          float64
	}{
		"starting":                  {unready("20s", "20s", ""), "", 40},
		"a little late":             {unready("6m", "6m", ""), "", 0},
		"well overdue":              {unready("8m", "8m", ""), "", never},
		"overdue by a later record": {unready("5m", "5m", ""), liveNode("n3", "", `status: "True", lastHeartbeatTime: `+ago("5s")), never},
		"restarted":                 {unready("20s", "20s", "restartCount: 2"), "", never},
		"was Ready":                 {unready("100s", "10s", ""), "", never},
		"no timestamps":             {`phase: Running, conditions: [{type: Ready, status: "False"}]`, "", never},
		"creating":                  {creating("15s", "ContainerCreating"), "", 45},
		"creating for hours":        {creating("3h", "ContainerCreating"), "", never},
		"can't pull":                {creating("15s", "ImagePullBackOff"), "", never},
	} {
		r := evaluateAll(t, strings.Replace(healthy, "n2", "n1", 1), livePod("web-1", "ReplicaSet/web", "annotations: {kubewhen/startup: 1m}", "", c.status), c.others)
		if c.ready == never {
			assert.Zero(t, r.Pods[0].ReadyAt, name)
			assert.Equal(t, "failing", r.Incidents[0].Kind, name)
			continue
		}
		assert.InDelta(t, c.ready, r.Pods[0].ReadyAt.Sub(r.Start).Seconds(), 0, name)
		assert.Empty(t, r.Incidents, name)
	}
}

func TestAStartupTimeFromProbesCountsFromWhenTheContainerStarted(t *testing.T) {
	status := fmt.Sprintf(`phase: Running, startTime: %s, conditions: [{type: Ready, status: "False"}], containerStatuses: [{name: c, state: {running: {startedAt: %s}}}]`,
		ago("100s"), ago("10s"))
	pod := strings.Replace(livePod("web-1", "ReplicaSet/web", "", "", status), "image: i", "image: i, readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 30}", 1)
	r := evaluateAll(t, pod)
	assert.Equal(t, 20*time.Second, r.Pods[0].ReadyAt.Sub(r.Start))
}

func TestAJobThatIsCrashLoopingInADumpKeepsFailing(t *testing.T) {
	status := fmt.Sprintf(`phase: Running, conditions: [{type: Ready, status: "False"}], containerStatuses: [{name: c, restartCount: 5, `+
		`state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 2, finishedAt: %s}}}]`, ago("1m"))
	r := evaluateAll(t, livePod("report-1", "Job/report", "finalizers: [batch.kubernetes.io/job-tracking]", "restartPolicy: OnFailure,", status))
	// The sixth restart comes 2m40s after the crash, and reaches the default backoffLimit.
	assert.Equal(t, []string{"A `report` pod is in CrashLoopBackOff. The Job fails in 1m50s (BackoffLimitExceeded)."}, opening(r))
}

func TestAPodWhoseNodeAWholeDumpLacksIsRemoved(t *testing.T) {
	const namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: default, uid: u}}"
	pod := livePod("web-1", "ReplicaSet/web", "", "", running)
	r := evaluateAll(t, healthy, namespace, pod)
	assert.Equal(t, []string{"`n1` has been deleted, but still has pods. 1 pod is evicted within 1m20s. The replacement is Ready within 1m20s."}, opening(r))
	assert.Equal(t, r.Start, r.Evictions[0].Earliest)
	assert.Empty(t, evaluateAll(t, healthy, pod).Evictions, "a few pasted objects don't show that the node is gone")
}

func TestAnOldDumpStartsWhenItWasTaken(t *testing.T) {
	beating := func(age string) string { return liveNode("n2", "", `status: "True", lastHeartbeatTime: `+ago(age)) }
	cronJob := "{apiVersion: batch/v1, kind: CronJob, metadata: {name: c, creationTimestamp: " + ago("900h") + "}, spec: {schedule: '@yearly', " +
		"jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}}}"
	deleted := func(age string) string {
		return livePod("web-1", "ReplicaSet/web", "deletionGracePeriodSeconds: 600, deletionTimestamp: "+ago(age), "", running)
	}
	dead := unreachableFor("3h", "timeAdded: "+ago("3h"))
	counting := livePod("web-1", "ReplicaSet/web", "", "tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 300}],", running)
	for name, c := range map[string]struct {
		documents []string
		age       string
	}{
		"old heartbeats":                    {[]string{beating("3h"), cronJob}, "3h"},
		"a newer timestamp than those":      {[]string{beating("3h"), deleted("2h")}, "2h10m"},
		"heartbeats in the future":          {[]string{beating("-3h")}, "-3h"},
		"fresh heartbeats":                  {[]string{beating("5m")}, "0s"},
		"only a CronJob that is months old": {[]string{cronJob}, "0s"},
		"only a node that died long ago":    {[]string{strings.Replace(dead, "status: Unknown", "status: Unknown, lastHeartbeatTime: "+ago("3h"), 1), deleted("2h")}, "0s"},
		"a pod that would be evicted":       {[]string{dead, counting}, "3h"},
		"a Scenario's start":                {[]string{beating("3h"), "{apiVersion: kubewhen/v1, kind: Scenario, spec: {start: " + ago("1h") + "}}"}, "1h"},
	} {
		text := strings.Join(c.documents, "\n---\n")
		r := engine.Evaluate(text, engine.Options{Now: causesStart.Now, AtOldDump: true})
		assert.Equal(t, ago(c.age), r.Start.Format(time.RFC3339), name)
		assert.Equal(t, c.age != "0s" && name != "a Scenario's start", messagesOf(r, "dump-time") != "", name)
	}
	assert.Equal(t, causesStart.Now, evaluateAll(t, beating("3h")).Start, "a start time that is given stays")
}

func TestKEDAWaitsOutItsCooldownForALiveWorkload(t *testing.T) {
	scaled := "{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: s}, spec: {scaleTargetRef: {name: web}, " +
		"triggers: [{type: cron, metadata: {timezone: UTC, start: 0 20 * * *, end: 58 23 * * *, desiredReplicas: '1'}}]}}"
	r := evaluateAll(t, scaled, strings.Replace(appOf("Deployment", "web", "", ""), "name: web", "name: web, uid: u", 1))
	assert.Equal(t, 3*time.Minute, r.Pods[0].DeletedAt.Sub(r.Start), "the trigger ended 2m ago, and the cooldown is 5m")
	assert.Empty(t, evaluateAll(t, scaled, appOf("Deployment", "web", "", "")).Pods)
}

func TestALongAgeKeepsItsTwoLargestUnits(t *testing.T) {
	for length, want := range map[string]string{"59m59s": "59m59s", "3h20m41s": "3h20m", "50h37m14s": "2d2h"} {
		assert.Equal(t, "`n1` has been unreachable for "+want+".", evaluateAll(t, unreachableFor(length, ""), healthy).Incidents[0].Now)
	}
}

func printedIn(t *testing.T, incident string, files ...string) *report.Report {
	t.Helper()
	var text string
	for _, file := range files {
		printed, err := os.ReadFile(filepath.Join("cases", "incidents", incident, file+".txt"))
		require.NoError(t, err)
		text += string(printed) + "\n---\n"
	}
	return engine.Evaluate(text, engine.Options{Now: causesStart.Now, AtOldDump: true})
}

// In the recording, the pods were evicted 32.6s and 62.6s after the dump.
func TestDescriptionsContinueACountdownFromWhenTheyWerePrinted(t *testing.T) {
	r := printedIn(t, "node-down-counting", "describe-nodes", "describe-pods")
	assert.Equal(t, readIncident(t, "node-down-counting").DumpTime, r.Start)
	assert.Equal(t, []string{"`n1` has been unreachable for 27s. 2 pods are evicted in 33s to 1m3s. The replacements are all Ready in 1m13s."}, opening(r))
	assert.Equal(t, r.Start.Add(-time.Second), printedIn(t, "node-down-counting", "describe-nodes").Start, "the newest lease")
}

func TestAPodThatKubectlPrintsAsStartingBecomesReady(t *testing.T) {
	for _, files := range [][]string{{"describe-nodes", "describe-pods"}, {"describe-nodes", "get-pods"}, {"get-pods", "get-events"}} {
		r := printedIn(t, "rollout", files...)
		assert.Len(t, readyPods(r), 5, files)
		assert.Empty(t, r.Incidents, files)
	}
	for row, want := range map[string][]string{
		"0/1     Running             0          17s": nil,
		"0/1     ContainerCreating   0          90s": nil,
		"0/1     Running             1          17s": {"A `web-69dfd857fb` pod is not Ready. It is assumed to stay that way."},
		"0/1     Running             0          45m": {"A `web-69dfd857fb` pod is not Ready. It is assumed to stay that way."},
		"0/1     ContainerCreating   0          2y ": {"A `web-69dfd857fb` pod is stuck in ContainerCreating. It is assumed to stay that way."},
	} {
		assert.Equal(t, want, opening(evaluateAll(t, "NAME                   READY   STATUS              RESTARTS   AGE   IP       NODE\n"+
			"web-69dfd857fb-666c2   "+row+"   <none>   n2\n")), row)
	}
}

func TestACountdownBeginsAtAConditionThatChangedAtTheStartTime(t *testing.T) {
	pod := livePod("web-1", "ReplicaSet/web", "", "tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 300}],", running)
	r := evaluateAll(t, unreachableFor("0s", ""), healthy, pod)
	assert.Equal(t, r.Start.Add(5*time.Minute), r.Evictions[0].Earliest)
}

func TestANodeThatATableShowsAsNotReadyMayHaveBeenTaintedLongAgo(t *testing.T) {
	const tables = "NAME   STATUS     ROLES    AGE   VERSION\nn1     NotReady   <none>   9d    v1.34.3\nn2     Ready      <none>   9d    v1.34.3\n\n" +
		"NAME   READY   STATUS    RESTARTS   AGE   IP         NODE\ndb-0   1/1     Running   0          2d    10.0.0.1   n1\n"
	r := evaluateAll(t, tables)
	assert.Contains(t, r.Incidents[0].Next, "1 pod is evicted within 5m.")
	assert.Equal(t, r.Start, r.Evictions[0].Earliest)

	r = evaluateAll(t, strings.Replace(tables, "NotReady", "Ready   ", 1), eventsOf("{fail: n1}"))
	assert.Equal(t, r.Start.Add(340*time.Second), r.Evictions[0].Earliest, "a failure in the Scenario has a known time")
}
