package tests

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/input/strip"
)

func TestAStrippedPatchHasTheSameEffectAsTheOriginal(t *testing.T) {
	const app = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app, args: [serve]}, {name: side, image: side}]}}}}
---
`
	const later = "kubectl get pods\nsleep 60\n"
	inApp := func(fields string) string {
		return `kubectl patch deploy web -p '{"spec":{"template":{"spec":{"containers":[{"name":"app",` + fields + `}]}}}}'` + "\nsleep 60\n"
	}
	env := func(value string) string { return inApp(`"env":[{"name":"A","value":"` + value + `"}]`) }
	for name, c := range map[string]struct {
		script string
		pods   int
	}{
		"other arguments":  {later + inApp(`"args":["hunter2"]`), 2},
		"two values":       {later + env("hunter2") + env("hunter3"), 3},
		"one value, twice": {later + env("hunter2") + env("hunter2"), 2},
		"fields that are read": {later + inApp(`"resources":{"requests":{"cpu":2}},"lifecycle":{"preStop":{"exec":{"command":["sh","-c","sleep 9; hunter2"]}}}`) +
			"kubectl delete pods --all\n", 3},
		"a directive": {later + inApp(`"$patch":"delete"`), 2},
		"a JSON patch": {`kubectl -n default patch deploy web --type=json -p '[{"op":"add","path":"/spec/replicas","value":3},` +
			`{"op":"add","path":"/spec/template/metadata/annotations","value":{"kubewhen/startup":"40s","note":"hunter2"}},` +
			`{"op":"replace","path":"/spec/template/metadata/annotations/kubewhen~1startup","value":"50s"}]'` + "\n", 3},
	} {
		t.Run(name, func(t *testing.T) {
			// A patched pod's name depends on the contents of the patch, so only times and counts are compared.
			course := func(text string) (moments []any) {
				r := inputRun(text)
				assert.Empty(t, inputProblems(r, "error"))
				assert.Len(t, r.Pods, c.pods)
				for _, p := range r.Pods {
					moments = append(moments, p.CreatedAt, p.ReadyAt, p.GoneAt)
				}
				return moments
			}
			stripped := strip.Text(inputLoad(app + c.script))
			assert.NotContains(t, stripped, "hunter")
			assert.Equal(t, course(app+c.script), course(stripped))
			assert.Equal(t, stripped, strip.Text(inputLoad(stripped)))
			assert.Equal(t, strings.Count(c.script, "$patch"), strings.Count(stripped, `"$patch": "delete"`))
		})
	}
}

func TestAStrippedPatchKeepsTheOrderOfAListThatIsRead(t *testing.T) {
	stripped := strip.Text(inputLoad(`kubectl patch pod web -p '{"spec":{"$setElementOrder/containers":[{"name":"b"},{"name":"a"}]}}'`))
	assert.Contains(t, stripped, `"$setElementOrder/containers": [{"name": "b"}, {"name": "a"}]`)
}

func TestAStrippedCopyLeavesOutAMessageThatQuotesACredential(t *testing.T) {
	stripped := strip.Text(inputLoad("0/3 nodes are available: 3 Insufficient cpu.\nError: exceeded quota at https://example.com/?token=hunter2\n"))
	assert.Equal(t, "0/3 nodes are available: 3 Insufficient cpu.\n", stripped)
}

func TestOnlyALiveClusterCountsAsADump(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: a%s}, spec: {containers: [{name: a, image: a}]}}\n---\n"
	live, written := strings.Replace(pod, "%s", ", uid: u", 1), strings.Replace(pod, "%s", "", 1)
	for text, isDump := range map[string]bool{
		live: true, live + written: true, written + "kind: Secret\n": false,
		"{apiVersion: config.openshift.io/v1, kind: Node, metadata: {name: cluster, uid: u}}": false,
	} {
		assert.Equal(t, isDump, inputLoad(text).HasDump, text)
	}
}
