package session_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/starter"
	"github.com/kubewhen/kubewhen/internal/app/session"
	"github.com/kubewhen/kubewhen/static"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

const web = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2 # two
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: app
        image: nginx
        resources: {requests: {cpu: 500m, memory: 1Gi}, limits: {cpu: 750m}}
`

func cronJobRunning(command string) string {
	return "apiVersion: batch/v1\nkind: CronJob\nmetadata: {name: tick}\nspec:\n  schedule: '*/5 9-17 * * MON'\n  jobTemplate:\n    spec:\n      template:\n" +
		"        spec:\n          restartPolicy: Never\n          containers:\n          - {name: c, image: i, command: " + command + "}\n"
}

func scenarioWith(spec string) string {
	return "---\napiVersion: kubewhen/v1\nkind: Scenario\nspec: " + spec + "\n"
}

// slider returns the markup of the slider whose knob has that ID.
func (r *reader) slider(id string) string {
	return regexp.MustCompile(`<input[^>]*data-arg="` + regexp.QuoteMeta(id) + `"[^>]*>`).FindString(r.html())
}

func TestASliderWritesItsFieldAndMovesTheResult(t *testing.T) {
	const ofWeb, ofTick = " Deployment/default/web", " CronJob/default/tick"
	failing := web + scenarioWith("{duration: 20m, events: [{at: 2m, fail: worker-1}]}")
	for _, c := range []struct{ input, id, value, writes, shows string }{
		{web, "replicas" + ofWeb, "7", "replicas: 7 # two", "7 pods on 3 nodes"},
		{web, "cpu0" + ofWeb, "250", "{cpu: 250m, memory", "250m"},
		{web + fixture.ThreeWorkers, "memory0" + ofWeb, "17408", "memory: 17Gi", "Has insufficient memory"},
		{failing, "unreachable" + ofWeb, "20", "tolerationSeconds: 20", "is evicted 1m10s after"},
		{failing, "event0 Scenario", "330", "at: 5m30s", "Next in 11m20s"},
		{web + scenarioWith("{events: [{at: '2027-03-13T09:10:00Z', fail: worker-1}]}"), "event0 Scenario", "60", "2027-03-13T09:08:00Z", "Next in 6m50s"},
		{cronJobRunning(`[sleep, "10"]`), "runtime" + ofTick, "90", `[sleep, "90"]`, "1m30s"},
		{cronJobRunning(`[sh, -c, sleep 10]`), "runtime" + ofTick, "90", `[sh, -c, "sleep 90"]`, "1m30s"},
		{cronJobRunning(`[backup]`), "runtime" + ofTick, "90", "kubewhen/runtime: 1m30s", "1m30s"},
		{strings.Replace(cronJobRunning(`[sleep, "10"]`), "template:\n", "template:\n        metadata: {annotations: {kubewhen/runtime: 20s}}\n", 1),
			"runtime" + ofTick, "90", "{kubewhen/runtime: 1m30s}", "1m30s"},
		{"$ kubectl create deployment web \\\n  --image=nginx\n", "replicas" + ofWeb, "4", "# $ kubectl create deployment web \\\n#   --image=nginx\n", "4 pods on 3 nodes"},
		{"kubectl create deployment web --image=nginx\n", "replicas" + ofWeb, "4", "replicas: 4", "4 pods on 3 nodes"},
	} {
		r := open(t, c.input)
		require.NotEmpty(t, r.slider(c.id), c.id)
		r.act("adjust", c.id, c.value)
		assert.Contains(t, r.text, c.writes)
		assert.Contains(t, r.reads(), c.shows, c.id)
		assert.Contains(t, r.slider(c.id), `value="`+c.value+`"`, "The slider must still be there.")
		assert.NotContains(t, r.html(), "problembox warnings", c.id)
	}
}

func TestDraggingTheDefaultTolerationAddsOnlyOne(t *testing.T) {
	r := open(t, web)
	for _, value := range []string{"100", "50", "0"} {
		r.act("adjust", "unreachable Deployment/default/web", value)
	}
	assert.Equal(t, 1, strings.Count(r.text, "node.kubernetes.io/unreachable"))
	assert.Contains(t, r.text, "tolerationSeconds: 0\n")
}

func TestASliderStopsAtTheLimitAndKeepsItsScaleDuringADrag(t *testing.T) {
	const cpu, replicas = "cpu0 Deployment/default/web", "replicas Deployment/default/web"
	r := open(t, strings.Replace(web, "replicas: 2", "replicas: 30", 1))
	assert.Contains(t, r.slider(cpu), `max="750"`)
	assert.Contains(t, r.slider(replicas), `max="40"`)
	r.act("adjust", replicas, "3")
	assert.Contains(t, r.slider(replicas), `max="40"`)
}

func TestAControlNeverWritesAnError(t *testing.T) {
	r := open(t, web)
	effect := r.act("adjust", "cpu0 Deployment/default/web", "800")
	assert.Equal(t, web, r.text)
	assert.Contains(t, marked(effect.Message), "must be less than or equal to cpu limit of 750m")

	upgrading := web + scenarioWith("{events: [{at: 0s, upgrade: {}, maxSurge: 0}]}")
	r = open(t, upgrading)
	effect = r.act("upgrade-rule", "0 drainTimeout", "-5m")
	assert.Equal(t, upgrading, r.text)
	assert.NotEmpty(t, effect.Message)
	r.act("upgrade-rule", "0 maxUnavailable", "2")
	assert.Contains(t, r.text, "maxUnavailable: 2")
}

func TestAWorkloadThatAnHPAScalesHasNoReplicasSlider(t *testing.T) {
	r := open(t, static.Text("examples/autoscaler.yaml"))
	assert.Empty(t, r.slider("replicas Deployment/default/web"))
	assert.NotEmpty(t, r.slider("cpu0 Deployment/default/web"))
}

func TestANumberThatSomethingElseDecidesHasNoSlider(t *testing.T) {
	const owned = "apiVersion: v1\nkind: Pod\nmetadata: {name: p, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: r, uid: u, controller: true}]}\n" +
		"spec: {containers: [{name: c, image: i, resources: {requests: {cpu: 1}}}]}\n"
	const window = "---\naws ssm create-maintenance-window --name patch --schedule 'rate(1 hour)' --duration 1 --cutoff 0 --allow-unassociated-targets\n"
	assert.Empty(t, open(t, owned).slider("cpu0 Pod/default/p"))
	assert.Empty(t, open(t, web+"---\nkubectl scale deployment web --replicas=5\n").slider("replicas Deployment/default/web"))
	r := open(t, web+window+scenarioWith("{events: [{window: patch, fail: worker-1}, {at: 1m, fail: worker-2}]}"))
	assert.Empty(t, r.slider("event0 Scenario"))
	assert.NotEmpty(t, r.slider("event1 Scenario"))
}

func TestAManifestThatOverridesACommandGetsAWarning(t *testing.T) {
	r := open(t, "kubectl create deployment web --image=nginx && kubectl run other --image=nginx\n")
	r.act("adjust", "replicas Deployment/default/web", "4")
	assert.Contains(t, r.reads(), "5 pods on 3 nodes")
	assert.Contains(t, r.reads(), "is already defined on line 1")
}

func podTolerating(toleration string) string {
	return "---\napiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: {containers: [{name: c, image: i}], tolerations: [" + toleration + "]}\n"
}

func TestOnlyALoneWorkloadOpensOnItsTolerations(t *testing.T) {
	pod := podTolerating("{key: CriticalAddonsOnly, operator: Exists}")
	assert.Contains(t, open(t, pod).reads(), "tolerates taints with the key")
	chart := open(t, pod+"---\napiVersion: v1\nkind: Service\nmetadata: {name: p}\nspec: {selector: {app: p}}\n").reads()
	assert.NotContains(t, chart, "tolerates taints with the key")
	assert.Contains(t, chart, "p is scheduled on")
}

func TestTheNumberLineIncludesNegativeValues(t *testing.T) {
	r := open(t, podTolerating("{key: celsius, operator: Gt, value: '-15'}"))
	assert.Contains(t, r.slider("threshold0 Pod/default/p"), `min="-20"`)
}

func TestTheComparisonSaysWhenAPodsOwnTolerationDecides(t *testing.T) {
	const unreachable = "{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute"
	assert.Contains(t, open(t, mediumProfile).reads(), "Medium evicts sooner")
	own := open(t, mediumProfile+podTolerating(unreachable+", tolerationSeconds: 600}")).reads()
	assert.Contains(t, own, "Evicted after10m40s12m15m")
	assert.Contains(t, own, "own toleration overrides")
	assert.NotContains(t, own, "Medium evicts sooner")
	assert.NotContains(t, open(t, mediumProfile+podTolerating(unreachable+"}")).reads(), "Medium evicts sooner")
}

func TestADoubleClickAddsOneEvent(t *testing.T) {
	r := open(t, web)
	r.act("fail", "node worker-1", "")
	second := r.call(session.Request{Method: "act", Action: "recover", Argument: "node worker-1", Repeat: true}, nil).Effect
	assert.Nil(t, second.Text)
	assert.Contains(t, marked(r.act("fail", "node worker-1", "").Message), "already has")
	assert.Equal(t, 1, strings.Count(r.text, "worker-1"))
}

const mediumProfile = "apiVersion: config.openshift.io/v1\nkind: Node\nmetadata: {name: cluster}\nspec: {workerLatencyProfile: MediumUpdateAverageReaction}\n"

// The times are the grace period plus the default toleration, from OpenShift's table of the profiles.
func TestAProfileAloneOpensOnTheComparison(t *testing.T) {
	r := open(t, mediumProfile)
	assert.Contains(t, r.reads(), "sample is evicted 3m after")
	assert.Contains(t, r.reads(), "ProfileDefaultMediumLowEvicted after5m40s3m6m")
	assert.NotContains(t, r.html(), `data-arg="review"`)

	delay := regexp.MustCompile(`data-arg="(delay [^"]*)"`).FindStringSubmatch(r.html())[1]
	r.act("adjust", delay, "50")
	r.act("adjust", delay, "100")
	assert.Equal(t, 1, strings.Count(r.text, "by: "))
	assert.Contains(t, r.reads(), "Evicted after5m40s3m6m", "A delay must not change the time after a failure.")
	assert.Contains(t, r.reads(), "1m40s lateNode marked UnknownNode stays ReadyNode stays Ready")

	r.act("adjust", "nodeMonitorGracePeriod Scenario", "30")
	assert.Contains(t, r.reads(), "CustomEvicted after5m40s3m6m1m30s")
	r.act("pure-profile", "LowUpdateSlowReaction", "")
	assert.NotContains(t, r.text, "nodeMonitorGracePeriod")
	assert.Contains(t, r.reads(), "sample is evicted 6m after")
}

func TestAnotherProvidersClusterHasNoOpenShiftControls(t *testing.T) {
	node := "---\napiVersion: v1\nkind: Node\nmetadata: {name: w, labels: {%s: main}}\n"
	gke := open(t, web+fmt.Sprintf(node, "cloud.google.com/gke-nodepool")).html()
	assert.NotContains(t, gke, `data-act="profile"`)
	assert.NotContains(t, gke, `data-arg="latency"`)
	assert.Contains(t, open(t, web+fmt.Sprintf(node, "pool")).html(), `data-act="profile"`)
}

func TestTheCaretsFieldIsExplained(t *testing.T) {
	for text, want := range map[string][]string{
		"# 😀\n" + cronJobRunning("[a]"):  {"*/5", "9-17", "*", "*", "MON"},
		"CRON_TZ=Etc/GMT+5 5 5 5 5 *\n":  {"5", "5", "5", "5", "*"},
		"--schedule 'cron(0 2 ? * 1 *)'": {"0", "2", "?", "*", "1", "*"},
		"@daily /bin/sleep 0 0\n":        nil,
	} {
		var got []string
		last := -1
		for _, mark := range open(t, text).page.Fields {
			got = append(got, string(utf16.Decode(utf16.Encode([]rune(text))[mark.From:mark.To])))
			assert.Greater(t, mark.From, last)
			last = mark.To
		}
		assert.Equal(t, want, got, text)
	}
	assert.Equal(t, "In the hour field, `9-17` means hours 9 to 17. The hour field accepts 0 to 23.", marked(open(t, cronJobRunning("[a]")).page.Fields[1].Message))
}

func TestTheCaptionNarratesTheTour(t *testing.T) {
	r := open(t, static.Text("examples/tour.yaml"))
	for cursor, want := range map[string]string{
		"30":  "Nothing changes until +1m.",
		"125": "+2m: worker-1 stops sending heartbeats.",
		"170": "+2m50s: worker-1 is marked NotReady.",
		"471": "+7m50s: 2 web pods are evicted from worker-1. A web pod is scheduled on",
	} {
		r.take("view cursor " + cursor)
		assert.Contains(t, r.reads(), want)
	}
	assert.NotContains(t, r.reads(), "JST", "The first screen must use one time zone.")
}

func TestEachAdditionWorksInAnyOrder(t *testing.T) {
	for seed := range uint64(12) {
		r, random := open(t, ""), rand.New(rand.NewPCG(seed, 0))
		for _, i := range random.Perm(len(starter.Choices)) {
			before, name := r.text, starter.Choices[i].Name
			effect := r.act("add", string(name), "")
			if name != starter.Failure || !strings.Contains(marked(effect.Message), "already") {
				require.NotEqual(t, before, r.text, "%s: %s", name, marked(effect.Message))
			}
			require.NotContains(t, r.html(), "problembox errors", "%s on\n%s", name, before)
		}
	}
}

func TestAnAdditionFitsTheInput(t *testing.T) {
	r := open(t, static.Text("examples/tour.yaml"))
	r.act("add", "node", "")
	assert.Contains(t, r.reads(), "6 pods on 4 nodes")
	r.act("add", "failure", "")
	assert.Equal(t, 1, strings.Count(r.text, "fail: worker-1"))
	assert.Equal(t, 2, strings.Count(r.text, "fail: "))
	r.act("add", "pdb", "")
	assert.Contains(t, marked(r.act("add", "pdb", "").Message), "already has a PDB")

	r = open(t, "apiVersion: v1\nkind: Node\nmetadata: {name: gpu}\nspec: {taints: [{key: gpu, value: '4', effect: NoSchedule}]}\n")
	assert.Contains(t, r.reads(), `A pod needs {key: gpu, operator: Equal, value: "4", effect: NoSchedule}.`)
	r.act("add", "toleration", "")
	assert.Contains(t, r.reads(), "3 pods on 1 node")

	r = open(t, "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: {containers: [{name: c, image: i}], tolerations: [{key: iops, operator: Gt, value: '3000'}]}\n")
	assert.Contains(t, r.reads(), "a value greater than 3000.")
	r.act("add", "tainted-node", "")
	assert.Contains(t, r.reads(), "That matches the taint on worker-4.")

	r = open(t, strings.Replace(podTolerating("{key: gpu, operator: Exists}"), "image: i", "image: i, resources: {limits: {example.com/gpu: 8}}", 1))
	r.act("add", "tainted-node", "")
	assert.Contains(t, r.reads(), "1 pod on 4 nodes")

	r = open(t, "kubectl create pdb keep -n shop --selector=tier=db --min-available=3\n")
	assert.Contains(t, r.reads(), "no pods or schedules yet")
	assert.Equal(t, "Added a Deployment at the end of your YAML.", marked(r.act("add", "workload", "").Message))
	r.act("tab", "review", "")
	assert.Contains(t, r.reads(), "(3 healthy, 3 required)")
}

func TestAPasteOverEverythingClearsTheOldResults(t *testing.T) {
	r := open(t, web)
	r.call(session.Request{Method: "load", Text: "kind: [", Now: "2027-03-13T09:07:00Z", Replacements: 1}, nil)
	r.settle()
	assert.NotContains(t, r.reads(), "worker-1")
	assert.Contains(t, r.reads(), "Nothing to simulate yet")
	assert.Contains(t, r.reads(), "Error on line 1.")
}

func TestScoresSeparateThePluginsThatDecide(t *testing.T) {
	r := open(t, static.Text("examples/scoring.yaml"))
	assert.Contains(t, r.reads(), "NodeAffinityA node scores higher if it matches the preferred node affinity better.100 × 2 +2000 × 2 ")
	assert.Regexp(t, `<tr class="muted"><td class="plugin">TaintToleration.*?100 × 3`, r.html())
	assert.Contains(t, r.page.Regions["placement"], "Has insufficient cpu")
}

func TestAWidgetsShortFormHasTheSentenceThatTheInputIsAbout(t *testing.T) {
	example := func(name string) string { return static.Text("examples/" + name + ".yaml") }
	tick := strings.Replace(cronJobRunning(`[sleep, "600"]`), "*/5 9-17 * * MON", "*/5 * * * *", 1)
	for _, c := range [][2]string{
		{example("tour"), "The web pod is evicted 5m50s after worker-1 stops sending heartbeats."},
		{example("clock-change"), "backup runs at 02:30 every day (America/New_York). DST skips or repeats a run."},
		{example("upgrade"), "The upgrade of 3 nodes finishes in"},
		{example("why-pending"), "search is Pending."},
		{tick + "  concurrencyPolicy: Forbid\n", "Some runs are skipped or replaced."},
		{tick + "          nodeSelector: {disk: ssd}\n" + fixture.ThreeWorkers, "Some pods stay Pending."},
		{tick, "tick runs every 5 minutes (UTC)."},
	} {
		input, sentence := c[0], c[1]
		r := open(t, "")
		delete(r.view, "app")
		r.write(input)
		assert.Contains(t, r.reads(), sentence)
		assert.NotContains(t, r.reads(), sentence+" Some")
		assert.NotContains(t, r.html(), `id="details"`, sentence)
		r.act("tab", "why", "")
		assert.Contains(t, r.html(), `id="details"`, sentence)
	}
}
