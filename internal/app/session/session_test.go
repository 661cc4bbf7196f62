package session_test

import (
	"encoding/json"
	"encoding/xml"
	"html"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/app/session"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/text/words"
	"github.com/kubewhen/kubewhen/static"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

// reader drives a session in the same way as the shell.
type reader struct {
	t    *testing.T
	hub  *session.Hub
	text string
	view map[nav.Key]string
	page *session.Page
}

func open(t *testing.T, text string) *reader {
	r := &reader{t: t, hub: session.NewHub(), view: map[nav.Key]string{"app": "1"}}
	r.write(text)
	return r
}

func (r *reader) call(request session.Request, data []byte) (reply session.Reply) {
	request.View = r.view
	encoded, err := json.Marshal(request)
	require.NoError(r.t, err)
	require.NoError(r.t, json.Unmarshal(r.hub.Call(encoded, data, func() time.Duration { return time.Hour }), &reply))
	require.Empty(r.t, reply.Error, "%+v\n%s", request, r.text)
	if request.Method != "verify" {
		require.Empty(r.t, reply.Message, "%+v", request)
	}
	return reply
}

// marked joins a message's spans, and puts its code back between backticks.
func marked(message session.Prose) (text string) {
	for _, span := range message {
		if span.Code {
			span.Text = words.Code(span.Text)
		}
		text += span.Text
	}
	return text
}

func (r *reader) write(text string) {
	r.text = text
	r.call(session.Request{Method: "load", Text: text, Now: "2027-03-13T09:07:00Z", Zone: "Asia/Tokyo"}, nil)
	r.settle()
}

func (r *reader) settle() {
	for r.page = nil; r.page == nil || r.page.Busy; r.page = r.call(session.Request{Method: "render"}, nil).Page {
		for r.call(session.Request{Method: "step"}, nil).Progress != nil {
		}
	}
}

func (r *reader) act(action, argument, value string) *session.Effect {
	effect := r.call(session.Request{Method: "act", Action: action, Argument: argument, Value: value}, nil).Effect
	maps.Copy(r.view, effect.View)
	if effect.Text != nil {
		r.write(*effect.Text)
	}
	r.settle()
	return effect
}

func (r *reader) html() string {
	var all string
	for _, name := range slices.Sorted(maps.Keys(r.page.Regions)) {
		all += r.page.Regions[name]
	}
	return all
}

var (
	tag     = regexp.MustCompile(`<[^>]*>`)
	control = regexp.MustCompile(`data-act="([a-z-]+)" data-arg="([^"]*)"`)
)

func (r *reader) reads() string { return html.UnescapeString(tag.ReplaceAllString(r.html(), "")) }

const pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web  # 节点 😀\nspec:\n  containers: [{name: c, image: i}]\n"

// valuesOffered lists the values of the button or menu at the start of the markup.
func valuesOffered(markup string) (values []string) {
	end := regexp.MustCompile(`</(button|select)>`).FindStringIndex(markup)
	for _, match := range regexp.MustCompile(` value="([^"]+)"`).FindAllStringSubmatch(markup[:end[0]], -1) {
		values = append(values, match[1])
	}
	return values
}

func TestNoSequenceOfClicksBreaksThePageOrTheYAML(t *testing.T) {
	used := map[string]bool{}
	for seed, name := range static.Paths("examples") {
		r, random := open(t, static.Text(name)), rand.New(rand.NewPCG(uint64(seed), 0))
		for range 80 {
			page := r.html()
			controls := control.FindAllStringSubmatchIndex(page, -1)
			chosen := controls[random.IntN(len(controls))]
			action, argument := page[chosen[2]:chosen[3]], html.UnescapeString(page[chosen[4]:chosen[5]])
			value := map[string][]string{"adjust": {"0", "20", "90"}, "bind": {"", "web", "120"},
				"taint": {`{"key":"a","effect":"NoExecute"}`, `{"key":"a b"}`}, "shortage": {`{"resource":"disk","short":"1Gi"}`, ""},
				"duration": {"", "10m", "6h"}}[action]
			if action == "event" || action == "profile" {
				value = valuesOffered(page[chosen[1]:])
			}
			if action == "lesson" || action == "example" {
				continue
			}
			r.act(action, argument, append(value, "")[random.IntN(max(1, len(value)))])
			used[action] = true
			require.NotContains(t, r.html(), `class="banner"`, "%s %s on\n%s", action, argument, r.text)
			require.NotContains(t, r.html(), " style=")
			require.NotContains(t, r.html(), "NaN")
			require.NotContains(t, r.html(), "106751d", "Never was printed as a time")
			r.assertNoBackticks(name + ": " + action + " " + argument)
		}
	}
	assert.Greater(t, len(used), 20)
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = `<img src=x>"'&`
	r := open(t, "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  uid: u\n  ownerReferences: [{kind: '<img src=x>', name: '<img src=x>'}]\n"+
		"spec: {nodeName: worker-1, schedulerName: '<img src=x>', containers: [{name: c, image: i}]}\n---\nkind: <img src=x>\n---\n*/5 * * * *\n---\n"+
		"apiVersion: kubewhen/v1\nkind: Scenario\nspec: {events: [{at: 0s, fail: [worker-1, '<img src=x>']}], expect: ['<img src=x>']}\n")
	r.act("bind", "find.events", hostile)
	r.act("toggle", "replicas", "")
	r.act("target", "node "+hostile, "")
	for _, tab := range []string{"why", "latency", "review", "whatif", "schedules", "nodes", "pods", "countdowns", "events"} {
		r.act("tab", tab, "")
		assert.Contains(t, r.reads(), "<img src=x>")
		assert.NotContains(t, r.html(), "<img")
	}
	assert.NotContains(t, strings.ReplaceAll(r.act("export", "markdown", "").Copy, `\<`, ""), "<img")
	svg := r.act("export", "svg", "").Download.Content
	assert.NoError(t, xml.Unmarshal([]byte(svg), new(any)))
	assert.Contains(t, svg, "worker-1")
}

func TestLessonProseCannotRunScript(t *testing.T) {
	r := open(t, "")
	r.call(session.Request{Method: "lessons", Name: "own.md", Text: "---\nlesson: kubewhen/v1\nid: own\ntitle: <script>t</script>\n---\n" +
		"<script>x</script> [bad](javascript:x) [good](https://example.org/\"onclick=\"x) **bold**\n" +
		"## Start\n```yaml\n" + pod + "```\n## Task\nt\n## Goals\n- web is Pending\n## Solution\n```yaml\n" + pod + "```\n"}, nil)
	r.act("set", "lesson=own", "")
	assert.NotContains(t, r.html(), "<script")
	assert.NotContains(t, r.html(), `href="javascript`)
	assert.Contains(t, r.html(), `href="https://example.org/&#34;onclick=&#34;x"`)
	assert.Contains(t, r.html(), "<strong>bold</strong>")
}

func TestControlsEditTheYAMLAndKeepItsComments(t *testing.T) {
	r := open(t, pod)
	r.act("profile", "LowUpdateSlowReaction", "")
	r.act("profile", "MediumUpdateAverageReaction", "")
	r.act("set", "cursor=90", "")
	r.act("fail", "node worker-2", "")
	r.act("event", "zone c", "drain")
	assert.Equal(t, pod+`---
apiVersion: config.openshift.io/v1
kind: Node
metadata:
  name: cluster
spec:
  workerLatencyProfile: MediumUpdateAverageReaction
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  events:
  - {at: 1m30s, fail: worker-2}
  - {at: 1m30s, run: "kubectl drain -l topology.kubernetes.io/zone=c --ignore-daemonsets --delete-emptydir-data --force"}
`, r.text)

	own := r.text
	r.act("set", "sweep=fail", "")
	r.act("open-failure", "zone a", "")
	r.act("open-failure", "node worker-3", "")
	require.True(t, strings.HasPrefix(r.text, own), r.text)
	assert.Equal(t, 1, strings.Count(r.text[len(own):], "kind: Scenario"), "the second what-if replaces the first")
	assert.True(t, strings.HasSuffix(r.text, "\n  events:\n  - {at: 0s, fail: worker-3}\n"), r.text)
	assert.Empty(t, r.page.Marks)
	r.act("close-what-if", "", "")
	assert.Equal(t, own, r.text)
}

func TestAFailureTestDoesNotBlameFailuresForAPendingPod(t *testing.T) {
	r := open(t, pod+"  nodeSelector: {a: b}\n"+fixture.ThreeWorkers)
	r.act("tab", "whatif", "")
	r.act("set", "sweep=fail", "")
	assert.Contains(t, r.reads(), "0 of 6 failures cause an outage.")
}

func TestFixesCloseWhenAnotherPodIsSelected(t *testing.T) {
	stuck := pod + "  nodeSelector: {a: b}\n"
	r := open(t, stuck+"---\n"+strings.Replace(stuck, "name: web", "name: other", 1)+fixture.ThreeWorkers)
	r.act("find-fix", "pending Pod/default/web", "")
	require.Contains(t, r.reads(), "Suggested fixes for web")
	require.Contains(t, r.reads(), "Verified in simulation: all pods are scheduled.Apply")
	r.act("pod", "default/other", "")
	assert.NotContains(t, r.reads(), "Apply")
}

func TestAnErrorIsMarkedInUTF16UnitsWhileTheLastValidResultsStay(t *testing.T) {
	r := open(t, pod)
	r.write(pod + "  nodeselector: {}\n")
	require.Len(t, r.page.Marks, 1)
	mark := r.page.Marks[0]
	assert.Equal(t, "nodeselector: {}", string(utf16.Decode(utf16.Encode([]rune(r.text))[mark.From:mark.To])))
	assert.Contains(t, r.reads(), "Error on line 7. Showing the last valid results. Ignore errors and run")
	assert.Contains(t, r.reads(), "web is scheduled on")

	r.act("correct", mark.Argument, "")
	assert.Equal(t, pod+"  nodeSelector: {}\n", r.text)
	assert.NotContains(t, r.reads(), "last valid results")
}

func TestTheShellGetsCodeAsSpansAndNeverAsBackticks(t *testing.T) {
	r := open(t, pod+"  nodeselector: {}\n")
	require.Len(t, r.page.Marks, 1)
	assert.Contains(t, r.page.Marks[0].Message, session.Span{Text: "nodeSelector", Code: true})
	assert.NotEmpty(t, r.page.Marks[0].Fix)
	assert.Contains(t, r.page.Regions["problems"], "<code>nodeSelector</code>")

	r.write(pod + "  restartPolicy: Never\n")
	hover := r.call(session.Request{Method: "hover", Text: r.text, At: len(utf16.Encode([]rune(r.text))) - 2}, nil).Hover
	assert.Contains(t, hover.Message, session.Span{Text: "OnFailure", Code: true})
	assert.Contains(t, r.act("fail", "node worker-1", "").Message, session.Span{Text: "{at: 0s, fail: worker-1}", Code: true})

	for _, text := range []string{pod + "  nodeselector: {}\n", "0/1 nodes are available: 1 Too many pods."} {
		page, err := json.Marshal(open(t, text).page)
		require.NoError(t, err)
		assert.NotContains(t, string(page), "`", text)
	}
}

func TestADumpIsExplainedFixedAndSharedWithoutItsSecrets(t *testing.T) {
	r := open(t, "")
	r.call(session.Request{Method: "attach", Name: "dump.yaml"}, []byte(fixture.Dump(12, 200, false)))
	r.write("")
	require.True(t, r.page.HasDump)
	assert.Contains(t, r.page.Regions["details"], `id="review"`, "a dump opens on its review")
	r.act("tab", "why", "")
	assert.Contains(t, r.reads(), "is Pending.No node can run this pod.")

	r.call(session.Request{Method: "attach", Name: "big.yaml"}, []byte(strings.Replace(pod, "image: i", "image: i, resources: {requests: {cpu: 99}}", 1)))
	r.write("")
	r.act("pod", "default/web", "")
	r.act("find-fix", "pending Pod/default/web", "")
	changed := r.act("apply-fix", "0", "").Changed
	require.Len(t, changed, 1)
	assert.Empty(t, r.text, "the fix is made in the attached file")
	r.call(session.Request{Method: "attach", Name: changed[0].Name}, changed[0].Data)
	r.write("")
	r.act("pod", "default/web", "")
	assert.Contains(t, r.reads(), "web is scheduled on node-")

	share := r.call(session.Request{Method: "share"}, nil).Share
	assert.NotEmpty(t, share.Stripped)
	assert.NotContains(t, share.Text, fixture.DumpSecret)
}

func TestAWindowInThePastOffersToMoveTheStartBack(t *testing.T) {
	r := open(t, `aws ssm create-maintenance-window --name once --schedule "at(2020-07-07T15:55:00)" --duration 5 --cutoff 2 --allow-unassociated-targets`+"\n")
	assert.Contains(t, r.reads(), "All of this window's scheduled times are in the past.")
	offer := regexp.MustCompile(`data-act="start" data-arg="([^"]*)"`).FindStringSubmatch(r.html())
	r.act("start", offer[1], "")
	assert.Contains(t, r.reads(), "next opens on Tuesday 7 July at 15:55 UTC")
	r.act("toggle", "runs", "")
	assert.Contains(t, r.reads(), "Cutoff 18:55, ends 20:55")
	assert.Contains(t, r.act("export", "ics", "").Download.Content, "DTSTART:20200707T155500Z")
}

func TestAScheduleIsDescribedAsItIsAtThePlayhead(t *testing.T) {
	r := open(t, `{apiVersion: batch/v1, kind: CronJob, metadata: {name: c}, spec: {schedule: "0 3 * * *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}}}
---
{apiVersion: kubewhen/v1, kind: Scenario, spec: {events: [{at: 10m, run: "kubectl patch cronjob c -p '{\"spec\":{\"schedule\":\"0 5 * * *\"}}'"}]}}
`)
	assert.Contains(t, r.html(), "At 03:00 every day (UTC).")
	r.act("set", "cursor=601", "")
	assert.Contains(t, r.html(), "At 05:00 every day (UTC). The schedule was edited during the simulation.")
}

func TestAControlCannotEditWhatALessonLocks(t *testing.T) {
	r := open(t, "")
	start := r.call(session.Request{Method: "lesson", Name: "five-minutes-forty"}, nil).Lesson.Start
	r.view["lesson"], r.view["guess"] = "five-minutes-forty", "skip"
	r.write(start)
	assert.Regexp(t, `data-act="fail" data-arg="[^"]*" disabled`, r.html())
	r.act("target", "node worker-1", "")
	assert.Contains(t, r.reads(), "These controls are disabled because this lesson locks the Scenario.")
	assert.Equal(t, "Your YAML wasn't changed, because this lesson locks `Scenario`.", marked(r.act("fail", "node worker-2", "").Message))
	assert.Equal(t, start, r.text)
}

func TestAnotherDocumentDoesNotShowThePreviousResults(t *testing.T) {
	r := open(t, pod)
	require.Contains(t, r.reads(), "web is scheduled on")
	r.call(session.Request{Method: "load", Document: "other", Text: "kind: [", Now: "2027-03-13T09:07:00Z"}, nil)
	r.settle()
	assert.NotContains(t, r.reads(), "web is scheduled on")
}
