package tests

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/strip"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// editedAfter replaces the first occurrence of a text that comes after the object with that name begins.
func editedAfter(t *testing.T, text, name, old, replacement string) string {
	before, after, found := strings.Cut(text, "\n  name: "+name+"\n")
	require.True(t, found, name)
	require.Contains(t, after, old)
	return before + "\n  name: " + name + "\n" + strings.Replace(after, old, replacement, 1)
}

const trainerPod = "trainer-5c7679f7b8-pmzsj"

func TestAnEditToConvertedYAMLIsNotAMismatch(t *testing.T) {
	converted := printedInYAML(t, printedText(t, "on-call/describe-nodes.txt", "on-call/describe-pods.txt"))
	assert.NotContains(t, codesOf(runPaste(t, converted)), "now-fits")
	const newNode = "---\n{apiVersion: v1, kind: Node, metadata: {name: n5, labels: {pool: gpu}}}\n"
	for edited, node := range map[string]string{
		editedAfter(t, converted, trainerPod, "  tolerations:\n", "  tolerations:\n  - {key: dedicated, operator: Exists}\n"): "n4",
		editedAfter(t, converted, "n4", "effect: NoSchedule", "effect: PreferNoSchedule"):                                     "n4",
		converted + newNode: "n5",
	} {
		for _, text := range []string{edited, strip.Text(inputLoad(edited))} {
			r := runPaste(t, text)
			assert.Equal(t, node, podNamed(t, r, "default/trainer").Node)
			assert.Contains(t, fmt.Sprint(inputProblems(r, "note")), "A `trainer-5c7679f7b8` pod now fits on `"+node+"`.")
			assert.Empty(t, inputProblems(r, "warning"))
		}
	}
}

func TestARealMismatchOutlastsTheConversion(t *testing.T) {
	pods := printedText(t, "on-call/describe-pods.txt")
	output := strings.Replace(printedText(t, "on-call/describe-nodes.txt"), "dedicated=gpu:NoSchedule", "<none>", 1) + pods
	converted := printedInYAML(t, output)
	mismatchOf := func(text string) string { return fmt.Sprint(inputProblems(runPaste(t, text), "warning")) }
	for name, text := range map[string]string{
		"as printed":          output,
		"converted":           converted,
		"stripped":            strip.Text(inputLoad(converted)),
		"with a comment":      "# Why?\n" + converted,
		"with a Scenario":     converted + "---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {duration: 1m}}",
		"with the original":   output + "---\n" + converted,
		"another pod edited":  editedAfter(t, converted, "search-0", "image: ", "image: my-"),
		"on the sample nodes": editedAfter(t, printedInYAML(t, pods), trainerPod, "  nodeSelector:\n    pool: gpu\n", ""),
	} {
		assert.Contains(t, mismatchOf(text), "A `trainer-5c7679f7b8` pod is Pending in the dump", name)
	}
	assert.NotContains(t, codesOf(runPaste(t, strings.ReplaceAll(pods, "pool=gpu", "<none>")+"\nkubectl cordon worker-1\n")), "now-fits", "the nodes are only samples")
	const fixed = "---\n{apiVersion: v1, kind: Node, metadata: {name: n4, uid: from-describe, labels: {pool: gpu}}, status: {allocatable: {cpu: 1, pods: 9}}}\n"
	assert.Contains(t, codesOf(runPaste(t, printedInYAML(t, printedText(t, "on-call/describe-nodes.txt")+pods+fixed))), "now-fits", "a fix came before the conversion")
}

func TestEditingAConvertedWorkloadStartsARollout(t *testing.T) {
	const deployment = "\nName: trainer\nNamespace: default\nSelector: app=trainer\nReplicas: 1 desired\nStrategyType: Recreate\nPod Template:\n  Labels: app=trainer\n" +
		"  Containers:\n   app:\n    Image: app:1\n  Node-Selectors: pool=gpu\n  Tolerations: <none>\n"
	converted := printedInYAML(t, printedText(t, "on-call/describe-nodes.txt", "on-call/describe-pods.txt")+deployment)
	assert.Len(t, runPaste(t, converted).Pods, 13)
	r := runPaste(t, editedAfter(t, converted, "trainer", "      nodeSelector:\n", "      tolerations: [{operator: Exists}]\n      nodeSelector:\n"))
	assert.Equal(t, "n4", r.Pods[len(r.Pods)-1].Node)
	assert.NotContains(t, codesOf(r), "pending-in-dump")
}

func TestOnlyAnEditToItsOwnSpecGetsAConvertedRowScheduled(t *testing.T) {
	converted := printedInYAML(t, printedText(t, "on-call/describe-nodes.txt", "on-call/get-pods.txt"))
	assert.Empty(t, podNamed(t, runPaste(t, converted+"---\n{apiVersion: v1, kind: Node, metadata: {name: n5}}"), "default/trainer").Node)
	edited := editedAfter(t, converted, trainerPod, "    image: unknown\n", "    image: unknown\n    resources: {requests: {cpu: 64}}\n")
	assert.Contains(t, podNamed(t, runPaste(t, edited), "default/trainer").Waiting, "Insufficient cpu")
}

func TestConvertedOutputIsCleanYAMLWithEveryMessage(t *testing.T) {
	nodes, pods, events := printedText(t, "on-call/describe-nodes.txt"), printedText(t, "on-call/describe-pods.txt"), printedText(t, "on-call/get-events.txt")
	for name, text := range map[string]string{
		"descriptions": nodes + pods,
		"tables":       pasted(t, "three-tables.txt"),
		"events":       "$ kubectl get events\n" + events + "$ kubectl get pods -o wide\n" + printedText(t, "on-call/get-pods.txt") + "$ \n",
		"a chat":       "Any idea?\n```\n$ kubectl describe pods\n" + pods + "```\nThe drain says this:\nerror: global timeout reached: 5m0s\n```\n" + nodes + "```\nThanks!\n",
		"a manifest":   "\n\n" + nodes + "\n```yaml\napiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n```\n\n" + pods,
	} {
		converted := load.InYAML(manifest.File{Name: "input", Text: text})
		assert.True(t, strings.HasPrefix(converted, "apiVersion: "), "%s begins with %.80q", name, converted)
		assert.NotContains(t, converted, "\n\n", name)
		for document := range strings.SplitSeq(converted, "---\n") {
			root, err := tree.ParseYAML(document)
			require.Nil(t, err, document)
			assert.NotEmpty(t, root.Value("kind"), document)
		}
		before, after := runPaste(t, text), runPaste(t, converted)
		require.Len(t, after.Messages, len(before.Messages), name)
		for i, m := range before.Messages {
			m.Line = after.Messages[i].Line
			assert.Equal(t, m, after.Messages[i], name)
		}
		assert.Equal(t, before.Pods, after.Pods, name)
		assert.NotContains(t, codesOf(after), "not-read", name)
		assert.NotContains(t, codesOf(after), "passed-over", name)
		for _, kept := range []string{"Any idea?", "Thanks!", "Created pod: web-6658987b74-h8qpz"} {
			assert.Equal(t, strings.Contains(text, kept), strings.Contains(converted, kept), "%s in %s", kept, name)
		}
	}
}

func TestTheConversionLeavesCommandsAndPrivateOutputAsTheyAre(t *testing.T) {
	const secret = "Name:  token\nNamespace:  shop\nLabels:  <none>\nAnnotations:  note: hunter2\nType:  Opaque\n"
	const script = "kubectl cordon n1 &&\n  kubectl get pods && kubectl cordon n2\necho done\nkubectl cordon n3\n"
	const leak = "Warning: the token is at https://admin:hunter2@example.com/a\n"
	for _, kept := range []string{secret, script, leak} {
		text := kept + "\n" + twoNodes
		converted := load.InYAML(manifest.File{Name: "input", Text: text})
		assert.True(t, strings.HasPrefix(converted, kept+"---\napiVersion: v1\nkind: Node\n"), converted)
		assert.Equal(t, inputLoad(text).Private(), inputLoad(converted).Private())
	}
	assert.Equal(t, inputClean, load.InYAML(manifest.File{Text: inputClean}))
}
