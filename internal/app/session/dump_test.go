package session_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/app/session"
)

func livePod(spec, status string) string {
	return `apiVersion: v1
kind: Pod
metadata:
  name: api-5d-x3k2p
  uid: "1"
  ownerReferences: [{kind: ReplicaSet, name: api-5d, controller: true}]
spec:
  containers: [{name: app, image: api}]
  ` + spec + "\nstatus: " + status + "\n"
}

const (
	oneNode       = "{apiVersion: v1, kind: Node, metadata: {name: metal}}\n---\n"
	unschedulable = `{phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: "0/3 nodes are available: 3 Insufficient cpu."}]}`
)

// withDump opens a session with the dump attached and the editor empty.
func withDump(t *testing.T, dump string) *reader {
	r := open(t, "")
	r.call(session.Request{Method: "attach", Name: "dump.yaml"}, []byte(dump))
	r.write("")
	return r
}

func TestAPodThatIsPendingOnlyInTheDumpIsNotCalledPlaced(t *testing.T) {
	for text, advice := range map[string]string{
		livePod("", unschedulable):                                        "The input has no Nodes",
		oneNode + livePod("", unschedulable):                              "pods in other namespaces",
		oneNode + livePod("resourceClaims: [{name: gpu}]", unschedulable): "the cause is not modeled",
	} {
		r := open(t, text)
		r.act("tab", "why", "")
		for _, want := range []string{"1 Pending in the dump", "is Pending in the dump, but the simulation schedules it on", "3 Insufficient cpu.", advice} {
			assert.Contains(t, r.reads(), want)
		}
		assert.Contains(t, r.page.Regions["problems"], "is Pending in the dump")
	}
}

func TestAPodThatCannotStartIsNotCalledRunning(t *testing.T) {
	waiting := func(reason string) string {
		r := open(t, oneNode+livePod("nodeName: metal", "{phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: "+reason+"}}}]}"))
		r.act("tab", "why", "")
		return r.html()
	}
	assert.Contains(t, waiting("ImagePullBackOff"), "is on <code>metal</code>, but is not Ready (ImagePullBackOff).")
	assert.Contains(t, waiting("ImagePullBackOff"), "0 of 1 pod running")
	assert.Contains(t, waiting("ContainerCreating"), "1 pod on 1 node")
}

func TestAnOwnedPodHasItsOwnHintAndResults(t *testing.T) {
	text := oneNode + livePod("nodeName: metal", "{phase: Running}")
	r := open(t, text)
	require.Len(t, r.page.Hints, 1)
	assert.Equal(t, "→ metal", marked(r.page.Hints[0].Message))
	assert.Equal(t, "default/api-5d-x3k2p", r.act("line", "90", "").View["pod"])
	assert.Equal(t, "node metal", r.act("line", "5", "").View["target"])
	assert.Contains(t, marked(open(t, "{apiVersion: v1, kind: Namespace, metadata: {name: a}}").act("line", "5", "").Message), "no results")
}

func TestALinkIntoAnAttachedObjectSelectsItsField(t *testing.T) {
	r := withDump(t, oneNode+livePod("nodeName: metal", "{phase: Running}"))
	effect := r.act("goto", "pod 0 nodeName", "")
	assert.Contains(t, r.text[effect.Select.From:effect.Select.To], "metal")
	assert.Contains(t, r.page.Regions["files"], "Pod/default/api-5d-x3k2p", "the object is still listed")
}

func TestAnErrorInACopiedObjectDoesNotSilentlyFallBackToTheOriginal(t *testing.T) {
	r := withDump(t, oneNode+livePod("priority: 1", "{}"))
	r.act("goto", "pod 0 ", "")
	require.NotContains(t, r.html(), "last valid results")
	r.write(strings.Replace(r.text, "priority: 1", "priority: 1x", 1))
	assert.Contains(t, r.html(), "last valid results")
}

func TestAFixIsOfferedOnlyWhereItCanBeMade(t *testing.T) {
	const tabbed = "apiVersion: v1\nkind: Node\nmetadata:\n\tname: metal\n"
	assert.Contains(t, open(t, tabbed).html(), "Indent with spaces")
	assert.NotContains(t, withDump(t, tabbed).html(), "Indent with spaces")
}

func TestADumpThatIsNewerThanTheStartTimeIsPointedOut(t *testing.T) {
	html := open(t, `{apiVersion: batch/v1, kind: CronJob, metadata: {name: c}, status: {lastScheduleTime: "2027-09-01T00:00:00Z"},
  spec: {schedule: "@hourly", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}}}`).html()
	assert.Contains(t, html, "next runs on Wednesday 1 September at 01:00")
	assert.Contains(t, html, "The simulation starts earlier than that.")
}
