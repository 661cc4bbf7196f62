package load_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/strip"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

const nodes = `apiVersion: v1
kind: NodeList
items:
- metadata: {name: a} # first
- metadata:
    name: b
`

func TestAnEditParsesOnlyWhatItTouched(t *testing.T) {
	loader := load.NewLoader()
	before := loader.Load(manifest.File{Name: "editor", Text: nodes})
	after := loader.Load(manifest.File{Name: "editor", Text: "# moved\n" + strings.Replace(nodes, "name: a", "name: c", 1)})
	assert.Nil(t, after.Find("Node/a"))
	assert.Same(t, before.Find("Node/b").Entry, after.Find("Node/b").Entry)
	place := after.Find("Node/b").Locate("metadata.name")
	assert.Equal(t, [2]int{7, 5}, [2]int{place.Line, place.Column})
}

func TestColumnsCountCharactersAcrossPiecesOfOneLine(t *testing.T) {
	const before = `{"apiVersion":"v1","kind":"NodeList","items":[{"metadata":{"name":"a","annotations":{"a":"节点"}}},{"metadata":{`
	place := load.NewLoader().Load(manifest.File{Name: "dump", Text: before + `"name":"B"}}]}`}).Diagnostics[0].Place()
	assert.Equal(t, [2]int{1, len([]rune(before)) + 1}, [2]int{place.Line, place.Column})
}

func TestEdits(t *testing.T) {
	cordon := edit.Set("spec.unschedulable", tree.Boolean(true))
	editor := manifest.File{Name: "editor", Text: nodes}
	text, err := edit.Object(load.NewLoader().Load(editor).Find("Node/a"), editor, cordon)
	require.NoError(t, err)
	assert.Equal(t, strings.Replace(nodes, "# first\n", "# first\n  spec:\n    unschedulable: true\n", 1), text)

	dump := manifest.File{Name: "dump", Text: nodes}
	text, err = edit.Object(load.NewLoader().Load(dump).Find("Node/b"), manifest.File{Name: "editor"}, cordon)
	require.NoError(t, err)
	input := load.NewLoader().Load(dump, manifest.File{Name: "editor", Text: text})
	assert.Len(t, input.Items, 2)
	assert.True(t, input.Find("Node/b").Object.(*kube.Node).Spec.Unschedulable, "the copy overrides the attached file")
}

func TestAStrippedScriptKeepsItsOperatorsAndNoSecrets(t *testing.T) {
	input := load.NewLoader().Load(manifest.File{Text: `kubectl cordon a --token hunter2 -s https://hunter2.example && echo hunter2 &&
kubectl annotate deploy/web note=hunter2 || kubectl patch deploy/web -p '{"env":[{"value":"hunter2"}]}' & sleep 5 # hunter2`})
	assert.Equal(t, []string{"kubectl", "cordon", "a", "&&", "kubectl", "annotate", "deploy/web", "note=...", "||", "kubectl", "patch", "deploy/web"},
		strings.Fields(strip.Text(input))[:12])
	assert.True(t, strings.HasSuffix(strip.Text(input), " &\nsleep 5\n"), strip.Text(input))
	assert.NotContains(t, strip.Text(input), "hunter2")
	assert.Equal(t, "a password or token (line 1)", input.Private())
}

func TestAnIndentedQuotationIsAnErrorAtItsOwnLine(t *testing.T) {
	input := load.NewLoader().Load(manifest.File{Text: "# a comment\n---\n  > kind: Node\n  > apiVersion: v1\n"})
	require.NotEmpty(t, input.Diagnostics)
	assert.Equal(t, problem.Error, input.Diagnostics[0].Severity)
	assert.Equal(t, 3, input.Diagnostics[0].Place().Line)
}

func TestListedPodsAreAlikeOnlyIfTheSchedulerWouldSeeNoDifference(t *testing.T) {
	const pod = "- {apiVersion: v1, kind: Pod, metadata: {name: a, namespace: x, labels: {app: web}, ownerReferences: [{kind: ReplicaSet, name: web}]}, " +
		"spec: {nodeName: one, priority: 1, containers: [{name: c, image: i}]}}\n"
	for change, alike := range map[[2]string]bool{
		{"nodeName: one", "nodeName: two"}: true,
		{"namespace: x", "namespace: z"}:   false,
		{"app: web", "app: api"}:           false,
		{"priority: 1", "priority: 2"}:     false,
		{"name: web", "name: api"}:         false,
	} {
		second := strings.NewReplacer("name: a,", "name: b,", change[0], change[1]).Replace(pod)
		items := load.NewLoader().Load(manifest.File{Text: "apiVersion: v1\nkind: List\nitems:\n" + pod + second}).Items
		require.Len(t, items, 2)
		assert.Equal(t, alike, items[1].Like == items[0].Entry, change)
	}
}
