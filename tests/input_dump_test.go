package tests

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/strip"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

// The small dump has one pod that is Pending, one that is terminating and three that have finished.
const (
	inputDumpPods    = 80
	inputDumpRunning = inputDumpPods - 5
	inputFailure     = "---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {duration: 2h, events: [{at: 1m, fail: node-1}]}}\n"
	inputQuiet       = "---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {duration: 30m}}\n"
)

// inputOnly keeps the items of a dump that have one of the given kinds.
func inputOnly(dump string, kinds ...string) string {
	kept, wanted := "apiVersion: v1\nkind: List\nitems:", regexp.MustCompile(`\n  kind: (`+strings.Join(kinds, "|")+`)\n`)
	items, _, _ := strings.Cut(dump, "\nkind: List")
	for _, item := range strings.Split(items, "\n- ") {
		if wanted.MatchString(item) {
			kept += "\n- " + item
		}
	}
	return kept + "\n"
}

func TestADumpCreatesNothingTwice(t *testing.T) {
	dump := fixture.Dump(6, inputDumpPods, false)
	for name, c := range map[string]struct {
		text     string
		inferred bool
	}{
		"whole":                   {dump, false},
		"pasted twice":            {dump + "---\n" + dump, false},
		"pods and nodes":          {inputOnly(dump, "Pod", "Node"), true},
		"without its ReplicaSets": {inputOnly(dump, "Pod", "Node", "Deployment", "StatefulSet", "DaemonSet"), true},
		"without its Deployments": {inputOnly(dump, "Pod", "Node", "ReplicaSet", "Job"), true},
	} {
		t.Run(name, func(t *testing.T) {
			r := inputRun(c.text + inputQuiet)
			assert.Empty(t, inputProblems(r, "error"))
			assert.Empty(t, inputProblems(r, "warning"))
			require.Len(t, r.Placements, 1, "only the Pending pod is tried")
			assert.Contains(t, r.Placements[0].Message, "6 Insufficient cpu")
			assert.Len(t, r.IfNodeFails, inputDumpRunning)
			assert.Empty(t, r.Evictions)
			inferred := false
			for _, d := range r.Diagnostics {
				inferred = inferred || d.Code == "inferred"
			}
			assert.Equal(t, c.inferred, inferred)
		})
	}
}

func TestADumpReadsTheSameInEveryForm(t *testing.T) {
	dump, asJSON := fixture.Dump(6, inputDumpPods, false), fixture.Dump(6, inputDumpPods, true)
	want := inputAnswers(t, dump+inputFailure)
	require.Contains(t, want, `"cause": "taint"`)
	typed := strings.NewReplacer("kind: List", "kind: NodeList", "- apiVersion: v1\n  kind: Node\n  metadata", "- metadata").Replace(inputOnly(dump, "Node"))
	for name, text := range map[string]string{
		"JSON":              asJSON,
		"JSON on one line":  regexp.MustCompile(`\n +`).ReplaceAllString(asJSON, ""),
		"a typed list":      typed + "---\n" + inputOnly(dump, "Namespace", "Pod", "Deployment", ".*Set", "Job", "CronJob", "Service", "Pr.*", "PodD.*"),
		"CRLF":              strings.ReplaceAll(dump, "\n", "\r\n"),
		"under its command": "$ kubectl get all -A -o yaml\n" + dump + "$ \n",
		"with an anchor":    strings.Replace(dump, "items:", "items: &all", 1),
	} {
		assert.Equal(t, want, inputAnswers(t, text+inputFailure), name)
	}
}

func TestAReusedEngineMatchesAFreshOneAfterEachEdit(t *testing.T) {
	dump := engine.File{Name: "dump", Text: fixture.Dump(6, inputDumpPods, false)}
	edited := dump
	edited.Text = strings.Replace(dump.Text, "cpu: 300m", `cpu: "30"`, 1)
	options := engine.Options{Now: fixture.DumpTime}
	var reused engine.Engine
	for _, files := range [][]engine.File{{dump}, {dump, {Name: "editor", Text: inputFailure}}, {edited, {Name: "editor", Text: inputFailure}}, {dump}} {
		assert.Equal(t, new(engine.Engine).Evaluate(files, options), reused.Evaluate(files, options))
	}
}

func TestPodsThatDifferDoNotShareTheirRequests(t *testing.T) {
	pod := func(name, spec, cpu string) string {
		return "{apiVersion: v1, kind: Pod, metadata: {name: " + name + ", ownerReferences: [{kind: ReplicaSet, name: set}]}, spec: {" + spec +
			"containers: [{name: a, image: a, resources: {requests: {cpu: " + cpu + "}}}]}}\n---\n"
	}
	r := inputRun("{apiVersion: v1, kind: Node, metadata: {name: one}, status: {allocatable: {cpu: 5, pods: 9}}}\n---\n" +
		pod("a", "nodeName: one, ", "1") + pod("b", "nodeName: one, ", "1") + pod("c", "nodeName: one, ", "2") + pod("d", "", "2") + pod("e", "", "1"))
	require.GreaterOrEqual(t, len(r.Placements), 2)
	assert.Equal(t, []string{"", "one"}, []string{r.Placements[0].Node, r.Placements[1].Node})
}

func TestAStrippedCopyGivesTheSameResultsAndContainsNoSecret(t *testing.T) {
	const secret = fixture.DumpSecret
	withEnv := strings.Replace(inputClean, "image: nginx\n", "image: nginx\n        env: [{name: A, value: "+secret+"}]\n", 1)
	// Here an old ReplicaSet differs from the current one only in what is stripped.
	dump := strings.ReplaceAll(fixture.Dump(6, inputDumpPods, false), "        terminationGracePeriodSeconds: 60", "        terminationGracePeriodSeconds: 30\n        hostname: old")
	require.Contains(t, dump, "hostname: old")
	for name, text := range map[string]string{
		"a dump":            dump + inputFailure,
		"JSON":              fixture.Dump(6, inputDumpPods, true) + inputFailure,
		"written manually":  withEnv + "---\n{apiVersion: v1, kind: Secret, stringData: {a: " + secret + "}}\n",
		"windows and lines": inputWindowJSON + "\n" + inputWindowCommand + " --description " + secret + "\n*/5 * * * * # " + secret + "\nrate(2 days)\nkubectl cordon worker-1 # " + secret,
		"events": inputBefore(withEnv, "  events:") + `  events:
  - {at: 1500ms, fail: worker-1, for: 90.5s}
  - {at: 1m, run: "kubectl create secret generic a --from-literal=a=` + secret + `; kubectl cordon worker-2"}
  - {at: 5m, apply: {apiVersion: v1, kind: Pod, metadata: {name: late}, spec: {containers: [{name: a, image: a, args: [` + secret + `]}]}}}
  - {at: 3h, apply: {apiVersion: v1, kind: Secret, stringData: {a: ` + secret + `}}}
`,
	} {
		t.Run(name, func(t *testing.T) {
			stripped := strip.Text(inputLoad(text))
			assert.NotContains(t, stripped, secret)
			assert.Equal(t, inputAnswers(t, text), inputAnswers(t, stripped))
			assert.Equal(t, stripped, strip.Text(inputLoad(stripped)))
		})
	}
	patch := strip.Text(inputLoad(`kubectl patch deploy web -p '{"spec":{"template":{"spec":{"containers":[{"name":"app","env":[{"name":"A","value":"` + secret + `"}]}]}}}}'`))
	assert.NotContains(t, patch, secret)
	assert.NotNil(t, inputLoad(patch).Items[0].Object.(*manifest.Command).Patch.Get("spec", "template"))
}
