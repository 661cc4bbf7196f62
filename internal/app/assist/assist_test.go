package assist_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/app/assist"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

const (
	pod     = "apiVersion: v1\nkind: Pod\nspec:\n"
	events  = "kind: Node\n---\napiVersion: kubewhen/v1\nkind: Scenario\nspec:\n  events:\n"
	cluster = `{apiVersion: v1, kind: Node, metadata: {name: big, labels: {pool: spot, cores: "64", topology.kubernetes.io/zone: north}},
  spec: {taints: [{key: gpu, value: a100, effect: NoSchedule}, {key: team, value: red, effect: NoSchedule}]}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: urgent}, value: 5}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: shop, labels: {app: web}}, spec: {containers: [{name: a, image: a}]}}
---
aws ssm create-maintenance-window --name patching --schedule "rate(1 day)" --duration 2 --cutoff 1 --allow-unassociated-targets
`
)

func loadText(text string) *manifest.Input {
	return load.NewLoader().Load(manifest.File{Name: "input", Text: text})
}

// complete asks for completions at the ‸ in the text.
func complete(marked string, input *manifest.Input) (replaced string, inserts []string) {
	before, after, _ := strings.Cut(marked, "‸")
	from, options := assist.Complete(before+after, len(before), input)
	for _, option := range options {
		inserts = append(inserts, option.Insert)
	}
	return before[from:], inserts
}

func TestStructuralKeysHaveHelp(t *testing.T) {
	const text = "apiVersion: batch/v1\nkind: CronJob\nspec:\n  jobTemplate:\n    spec:\n      template: {}\n"
	for _, key := range []string{"apiVersion", "kind", "jobTemplate", " template"} {
		_, _, help := assist.Hover(text, strings.Index(text, key)+2)
		assert.NotEmpty(t, help, key)
	}
}

func TestComplete(t *testing.T) {
	input := loadText(cluster)
	require.Empty(t, input.Diagnostics)
	for _, c := range []struct {
		name, text, replaced string
		want                 []string
	}{
		{"a half-typed key", pod + "  toler‸\n  containers: []", "toler", []string{"tolerations: "}},
		{"a key that has its colon", pod + "  toler‸: []", "toler", []string{"tolerations"}},
		{"the kind comes later", "spec:\n  toler‸\nkind: Pod", "toler", []string{"tolerations: "}},
		{"keys that are there are left out", pod + "  tolerations:\n  - key: a\n    ‸\n    effect: NoExecute\n  - value: b", "", []string{"operator: ", "value: ", "tolerationSeconds: "}},
		{"after a dash", pod + "  tolerations:\n    - op‸", "op", []string{"operator: "}},
		{"a list with no dash yet", pod + "  tolerations:\n    op‸", "op", []string{"- operator: "}},
		{"back out of a list", pod + "  tolerations:\n  - key: a\n  nodeN‸", "nodeN", []string{"nodeName: "}},
		{"an enum", pod + "  tolerations:\n  - effect: NoE‸ # soon\r\n", "NoE", []string{"NoExecute"}},
		{"a boolean", pod + "  hostNetwork: ‸", "", []string{"true", "false"}},
		{"the values of the taint beside it", pod + "  tolerations: [{value: ‸, key: gpu}]", "", []string{"a100"}},
		{"taint keys", pod + "  tolerations: [{key: a}, {key: gp‸", "gp", []string{"gpu"}},
		{"label keys", pod + "  nodeSelector:\n    poo‸", "poo", []string{"pool: "}},
		{"a value that needs quotes", pod + "  nodeSelector:\n    cores: ‸", "", []string{`"64"`}},
		{"a value that has quotes", pod + "  nodeSelector:\n    cores: \"6‸\"", "6", []string{"64"}},
		{"selector values", "kind: Deployment\nspec:\n  selector:\n    matchExpressions:\n    - key: app\n      values: [x, ‸]", "", []string{"web"}},
		{"classes", pod + "  priorityClassName: ur‸", "ur", []string{"urgent"}},
		{"namespaces", "kind: Pod\nmetadata: {namespace: ‸}", "", []string{"default", "shop"}},
		{"time zones", "kind: CronJob\nspec:\n  timeZone: berl‸", "berl", []string{"Europe/Berlin"}},
		{"kinds", "kind: Cron‸", "Cron", []string{"CronJob", "CronWorkflow"}},
		{"the kind's version", "apiVersion: ‸\nkind: CronJob", "", []string{"batch/v1"}},
		{"an open bracket", events + "  - {at: 10m, fail: ‸", "", []string{"big"}},
		{"a key in an open bracket", events + "  - {at: 10m, rec‸\n  - {at: 1h}", "rec", []string{"recover: ", "reclaim: "}},
		{"after a bracket that was never closed", events + "  - {at: 10m, fail: [a\n  - window: ‸", "", []string{"patching"}},
		{"a bracket over two lines", events + "  - {at: 10m,\n     outage: s‸}", "s", []string{"scheduler"}},
		{"a list of targets", events + "  - fail:\n    - ‸", "", []string{"big"}},
		{"a target's keys", events + "  - {fail: {‸}}", "", []string{"zone: ", "selector: "}},
		{"zones", events + "  - {fail: {zone: ‸}}", "", []string{"north"}},
		{"selectors", events + "  - {fail: {selector: po‸}}", "po", []string{"pool=spot", "topology.kubernetes.io/zone=north"}},
		{"a command's verb", events + "  - run: \"kubectl dr‸", "kubectl dr", []string{"kubectl drain "}},
		{"a command's node", events + "  - run: kubectl drain b‸", "b", []string{"big"}},
		{"inside apply", events + "  - apply: {apiVersion: config.openshift.io/v1, kind: Node, spec: {workerLatencyProfile: Low‸", "Low", []string{"LowUpdateSlowReaction"}},
		{"inside a List", "items:\n- kind: Node\n  spec:\n    tai‸\nkind: List", "tai", []string{"taints: "}},
		{"JSON", "{\n\"kind\":\"Pod\",\n\"spec\": {\"restartPolicy\": \"Nev‸\"}}", "Nev", []string{"Never"}},
		{"after text that is not ASCII", "# 节点\n" + pod + "  nodeName: ‸", "", []string{"big"}},
		{"nothing in a comment", pod + "  # toler‸", "", nil},
		{"nothing in a block scalar", events + "  - run: |\n      at‸", "", nil},
		{"nothing in an unread field", pod + "  securityContext:\n    ‸", "", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			replaced, inserts := complete(c.text, input)
			assert.Equal(t, c.replaced, replaced)
			assert.Equal(t, c.want, inserts)
		})
	}
}

func TestSampleNodesAreOfferedIfTheInputHasNone(t *testing.T) {
	for _, input := range []*manifest.Input{nil, loadText("")} {
		_, inserts := complete(events+"  - {at: 10m, fail: ‸", input)
		assert.Equal(t, []string{"worker-1", "worker-2", "worker-3"}, inserts)
	}
}

func TestEverySnippetIsAValidObject(t *testing.T) {
	_, inserts := complete("kind: Pod\n---\n‸", nil)
	whole := 0
	for _, insert := range inserts {
		if strings.HasSuffix(insert, "\n") {
			input := loadText(insert)
			assert.Empty(t, slices.DeleteFunc(input.Diagnostics, func(d manifest.Diagnostic) bool { return d.Code == problem.SamplePod }), insert)
			assert.Len(t, slices.DeleteFunc(input.Items, func(item *manifest.Item) bool { return item.Sample }), 1, insert)
			whole++
		}
	}
	assert.Greater(t, whole, 10)
}

func TestHover(t *testing.T) {
	for marked, want := range map[string][2]string{
		pod + "  tolerations:\n  - toleration‸Seconds: 5\n bad": {"tolerationSeconds", "If unset, it stays indefinitely"},
		pod + "  tolerations: [{operator: ‸Exists}]":            {"Exists", "Valid values are `Equal`, `Exists`, `Gt` and `Lt`."},
		events + "  - {at: 10m, fail‸: [":                       {"fail", "stop sending heartbeats"},
		events + "  - {at: 10m, fa‸il: [":                       {"fail", "stop sending heartbeats"},
		pod + "  dns‸Policy: None":                              {"dnsPolicy", "ignores this field"},
	} {
		before, after, _ := strings.Cut(marked, "‸")
		from, to, help := assist.Hover(before+after, len(before))
		assert.Equal(t, want[0], (before + after)[from:to])
		assert.Contains(t, help, want[1])
	}
	_, _, help := assist.Hover(pod+"  nonsense: 1", len(pod)+4)
	assert.Empty(t, help)
}

func FuzzAssist(f *testing.F) {
	f.Add(cluster)
	f.Add(events + "  - {at: 10m, fail: [a, {zone: \"b\n]]}: - : ,\n- - '\n: :")
	f.Fuzz(func(t *testing.T, text string) {
		for at := range min(len(text), 300) + 1 {
			from, _ := assist.Complete(text, at, nil)
			require.True(t, from >= 0 && from <= at)
			from, to, _ := assist.Hover(text, at)
			require.True(t, from >= 0 && from <= at && at <= to && to <= len(text))
		}
	})
}

func TestDescribedNodesAndInstanceTypesAreOffered(t *testing.T) {
	const scenario = "apiVersion: kubewhen/v1\nkind: Scenario\nspec:\n  nodePools:\n  - {name: main, count: 2, instanceType: "
	_, inserts := complete(events+"  - {at: 10m, fail: ‸", loadText(scenario+"m5.large}\n"))
	assert.Equal(t, []string{"main-1", "main-2"}, inserts)
	_, inserts = complete(scenario+"‸", nil)
	assert.Contains(t, inserts, "m6i.xlarge")
}
