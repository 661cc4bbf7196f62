package load_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/repair"
	"github.com/kubewhen/kubewhen/static"
)

func loaded(text string) *manifest.Input {
	return load.NewLoader().Load(manifest.File{Name: "editor", Text: text})
}

// clicked applies the fix of the first error, as the page's button does.
func clicked(t *testing.T, text string) string {
	t.Helper()
	for _, d := range loaded(text).Diagnostics {
		if d.Fix != nil {
			repaired, err := edit.Correct(d, manifest.File{Name: "editor", Text: text})
			require.NoError(t, err)
			assert.Nil(t, loaded(repaired).NewError(&manifest.Input{}), repaired)
			return repaired
		}
	}
	require.Fail(t, "No fix is offered.", text)
	return ""
}

var margin = regexp.MustCompile(`(?m)^ +`)

const indented = `apiVersion: batch/v1
kind: CronJob
metadata:
  labels:
    name: sweep
    tier: batch
  name: sweep
spec:
  schedule: "15 4 * * 1"
  jobTemplate:
    spec:
      template:
        spec:
          initContainers:
          - name: proxy
            image: envoy
            restartPolicy: Always
          containers:
          - name: main
            env:
            - name: MODE
              value: fast
            - name: HOST
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: spec.nodeName
            image: alpine
            ports:
            - containerPort: 80
            - name: admin
              containerPort: 81
          - name: helper
            image: busybox
            args:
            - -c
            - |
              echo one
              echo two
            livenessProbe:
              httpGet:
                path: /
                port: 80
              periodSeconds: 3
            resources:
              requests:
                cpu: 100m
              limits:
                cpu: 200m
          restartPolicy: Never
      activeDeadlineSeconds: 60
  suspend: false
`

func TestOneClickRestoresLostIndentation(t *testing.T) {
	assert.Equal(t, indented, clicked(t, margin.ReplaceAllString(indented, "")))
	assert.Equal(t, indented, clicked(t, margin.ReplaceAllString(indented, " ")), "A web page may collapse the spaces to one.")
}

func TestEveryExampleSurvivesLosingItsIndentationAndSeparators(t *testing.T) {
	for _, path := range static.Paths("examples") {
		var flat string
		var want []*manifest.Item
		for _, item := range loaded(static.Text(path)).Items {
			if item.Source.IsData() && item.Kind != "Scenario" {
				flat, want = flat+margin.ReplaceAllString(item.Standalone(), ""), append(want, item)
			}
		}
		got := loaded(load.Repair(flat)).Items
		require.Len(t, got, len(want), path)
		for i := range want {
			assert.Equal(t, want[i].Standalone(), got[i].Standalone(), path)
		}
	}
}

func TestOneClickRepairsAPageOfDocumentation(t *testing.T) {
	const page = `Source: a blog

1️⃣ Taint the node

apiVersion: v1
kind: Node
metadata:
  name: cheap
spec:
  taints:
  - {key: price, value: "3", effect: NoSchedule}
apiVersion: v1
kind: Node
metadata:
  name: dear

2. Then, in the pod:

    spec:
      tolerations:
      - key: "price" 1
        operator: Lt
        value: "5"
    kubectl cordon dear

Alternatively:

tolerations:
- {key: price, operator: Exists}
`
	assert.Equal(t, repair.WholePaste, loaded(page).Diagnostics[0].Fix.Title)
	repaired := clicked(t, page)
	var ids []string
	for _, item := range loaded(repaired).Items {
		ids = append(ids, cmp.Or(item.ID, item.Kind))
	}
	assert.Equal(t, []string{"Node/cheap", "Node/dear", "Pod/default/example", "Command", "Pod/default/example-2"}, ids)
	for line := range strings.Lines(strings.Replace(page, `" 1`, `"`, 1)) {
		assert.Contains(t, repaired, strings.TrimSpace(line), "No line may be lost.")
	}
}

func TestCalloutsAreRemovedAndNumbersAreKept(t *testing.T) {
	const clean = `apiVersion: batch/v1
kind: CronJob
metadata:
  name: pi
  annotations:
    description: step 2
spec:
  schedule: 0 3 * * 1
  concurrencyPolicy: Replace
  startingDeadlineSeconds: 200
  jobTemplate:
    spec:
      backoffLimit: 4
      template:
        spec:
          containers:
          - name: pi
            image: "perl"
            args:
            - sleep 5
          restartPolicy: Never
`
	for _, style := range []string{" %d", " <%d>", " (%d)"} {
		marked := clean
		for i, line := range []string{"Replace", "Seconds: 200", "jobTemplate:", `"perl"`, "Never"} {
			marked = strings.Replace(marked, line, line+fmt.Sprintf(style, i+1), 1)
		}
		assert.Equal(t, clean, clicked(t, marked), style)
		assert.Equal(t, clean, clicked(t, margin.ReplaceAllString(marked, "")), style)
	}
}

func TestEachFormOfFragmentBecomesAnObject(t *testing.T) {
	for fragment, want := range map[string]string{
		"spec.workerLatencyProfile: LowUpdateSlowReaction\n":                            "Node/cluster",
		"MediumUpdateAverageReaction\n":                                                 "Node/cluster",
		"    spec:\n      workerLatencyProfile: Default 1\n\n    1\n    注释\n":           "Node/cluster",
		"$ oc edit nodes.config/cluster\n":                                              "Node/cluster",
		".spec.timeZone: Asia/Taipei\n":                                                 "CronJob/default/example",
		"- key: a\n  effect: NoSchedule\n":                                              "Node/example",
		"ey\"\n  operator: Gt\n  value: \"7\"\n":                                        "Pod/default/example",
		"tolerations:\n- key: a\noperator: Exists\n":                                    "Pod/default/example",
		"resources:\n  requests: {cpu: 1}\n":                                            "Pod/default/example",
		"nodeAffinity: {}\n":                                                            "Pod/default/example",
		"replicas: 3\nselector: {matchLabels: {a: b}}\n":                                "Deployment/default/example",
		"minAvailable: 1\n":                                                             "PodDisruptionBudget/default/example",
		"template: {spec: {restartPolicy: Never, containers: [{name: a, image: b}]}}\n": "Job/default/example",
		"--schedule-offset 3\n":                                                         "MaintenanceWindow/window",
		"--schedule \"cron(0 1 ? * MON *)\n":                                            "MaintenanceWindow/window",
		"# ┌ minute\n# │ ┌ hour\n# * * * * *\n":                                         "Schedule/1",
		"0-23/3\n": "Schedule/1",
		"Entry | Meaning |\n---|---|\n@daily | 1 a day |\n": "Schedule/1",
	} {
		items := loaded(clicked(t, fragment)).Items
		require.NotEmpty(t, items, fragment)
		assert.Equal(t, want, items[0].ID, fragment)
		assert.Empty(t, items[0].Program(), fragment)
	}
}

func TestAMisplacedOrRepeatedKeyIsNotSplitOff(t *testing.T) {
	const pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec:\n  containers:\n  - {name: c, image: i}\n"
	for _, text := range []string{pod + "tolerations:\n- operator: Exists\n", pod + "spec:\n  nodeName: n\n", strings.Replace(pod, "spec:", "spec", 1)} {
		assert.Equal(t, text, load.Repair(text))
	}
}

func TestRepairLeavesValidInputAlone(t *testing.T) {
	for _, path := range static.Paths("examples") {
		assert.Equal(t, static.Text(path), load.Repair(static.Text(path)))
	}
}

// A repair must never crash or discard a word, whatever it is given. Only callout numbers may go.
func TestRepairKeepsEveryWordOfDamagedText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pool := strings.Split(indented+static.Text("examples/gt-lt-tolerations.yaml")+"Some prose.\n--schedule x\n-\n- \nspec.a.b: 1\n.: x\n[\n--feature-gates\nkubectl run\n", "\n")
	word := regexp.MustCompile(`[A-Za-z]{3,}`)
	for range 3000 {
		var text string
		for at, count := random.IntN(len(pool)), random.IntN(14); count >= 0; count-- {
			line := pool[at%len(pool)]
			text += [...]string{line, line, strings.TrimSpace(line), line + " 1"}[random.IntN(4)] + "\n"
			at += [...]int{1, 1, 1, random.IntN(len(pool))}[random.IntN(4)]
		}
		repaired := load.Repair(text)
		for _, w := range word.FindAllString(text, -1) {
			require.GreaterOrEqual(t, strings.Count(repaired, w), strings.Count(text, w), "%s\nbecame\n%s", text, repaired)
		}
		loaded(text)
	}
}

func TestCalloutsAreRemovedFromListItemsAndUnquotedSchedules(t *testing.T) {
	const marked = `apiVersion: batch/v1
kind: CronJob
metadata: {name: pi}
spec:
  schedule: 0 3 * * * 1
  concurrencyPolicy: Forbid 2
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - name: pi
            image: perl
            args:
            - sleep 3
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                - matchExpressions:
                  - key: rack
                    operator: In 3
                    values:
                    - south 4
`
	assert.Equal(t, strings.NewReplacer("* 1", "*", "Forbid 2", "Forbid", "In 3", "In", "south 4", "south").Replace(marked), clicked(t, marked))
	assert.Contains(t, load.Repair(strings.Replace(marked, "Forbid 2", "Forbid", 1)), "0 3 * * * 1\n", "Nothing shows that this number is a callout.")
}

func TestRepairDoesNotChooseOneSideOfADiff(t *testing.T) {
	const diff = " apiVersion: v1\n kind: Node\n metadata:\n-  name: old\n+  name: new\n"
	assert.Contains(t, load.Repair(diff), "name: old")
	assert.NotContains(t, clicked(t, diff), "name: old")
}
