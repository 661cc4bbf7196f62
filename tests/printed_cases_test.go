package tests

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// The files under cases/printed/pastes are small inputs whose right results follow from kubectl's source code.

func pasted(t *testing.T, name string) string { return printedText(t, "pastes/"+name) }

func runPaste(t *testing.T, text string) *report.Report { return simulateAt(t, printedNow, text) }

func settlePaste(t *testing.T, text string) *result.Run {
	return result.Settle(sim.New(inputLoad(text), sim.Options{Now: runPaste(t, "@daily").Start}))
}

// reviewPaste returns the findings by ID.
func reviewPaste(t *testing.T, text string) map[string]report.Finding {
	findings := map[string]report.Finding{}
	for _, f := range review.New(settlePaste(t, text), assess.Scope{}, nil).Report().Findings {
		findings[f.ID] = f
	}
	return findings
}

func codesOf(r *report.Report) (codes []string) {
	for _, d := range r.Diagnostics {
		codes = append(codes, d.Code)
	}
	return codes
}

func podNamed(t *testing.T, r *report.Report, prefix string) report.Pod {
	at := slices.IndexFunc(r.Pods, func(p report.Pod) bool { return strings.HasPrefix(p.Pod, prefix) })
	require.GreaterOrEqual(t, at, 0, prefix)
	return r.Pods[at]
}

func TestAPDBsFailedSyncIsExplained(t *testing.T) {
	messages := runPaste(t, pasted(t, "budget-sync-failed-event.txt")).Messages
	require.Len(t, messages, 2)
	assert.Equal(t, "Failed to calculate the number of expected pods: jobs.batch does not implement the scale subresource", messages[1].Text)
	assert.Contains(t, messages[1].Parts[0].Meaning, "Job")
}

func TestATerminationMessageDoesNotEndADescription(t *testing.T) {
	text := pasted(t, "describe-multiline-message.txt")
	assert.Contains(t, podNamed(t, runPaste(t, text), "default/web").Waiting, "Insufficient cpu")
	assert.EqualValues(t, 60, *inputLoad(text).Find("Pod/shop/api").Object.(*kube.Pod).Spec.Tolerations[1].TolerationSeconds)

	const cut = "Name: a\nNamespace: b\nContainers:\n  c:\n    State: Terminated\n      Message: gone\n    Restart Count: 0\nTolerations: a=b\n\n"
	whole := strings.Replace(strings.Replace(cut, "gone", "gone\n      Exit Code: 1", 1), "Name: a", "Name: z", 1)
	assert.Len(t, inputLoad(cut+whole).Items, 2, "a message whose end was cut doesn't take in the next description")
}

func TestATemplateWithoutItsTolerationsGivesUnknownResults(t *testing.T) {
	text := pasted(t, "describe-old-template.txt")
	const pdb = "---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}\n"
	const untainted = "---\n{apiVersion: v1, kind: Node, metadata: {name: n2}}\n"
	for _, variant := range []string{text, text + untainted, text + untainted + pdb} {
		findings := reviewPaste(t, variant)
		delete(findings, "single-zone:Cluster")
		assert.Equal(t, []string{"unknown:Deployment/default/web"}, kube.Keys(findings))
		assert.Contains(t, findings["unknown:Deployment/default/web"].Message, "tolerations")
	}
	shown := strings.Replace(text, "Conditions:", "  Node-Selectors:  <none>\n  Tolerations:     <none>\nConditions:", 1)
	assert.Contains(t, reviewPaste(t, shown), "pending:Deployment/default/web")
	edited := strings.Replace(printedInYAML(t, text), "      containers:", "      tolerations: [{key: other, operator: Exists}]\n      containers:", 1)
	assert.Contains(t, reviewPaste(t, edited), "pending:Deployment/default/web")
}

func TestADescribedStatefulSetKeepsItsPolicyAndItsProbe(t *testing.T) {
	text := pasted(t, "describe-statefulset.txt")
	for _, variant := range []string{text, strings.Replace(text, "#success=6 #failure=3", "successThreshold=6 failureThreshold=3", 1)} {
		r := runPaste(t, variant)
		for _, name := range []string{"default/db-3", "default/db-4", "default/db-5"} {
			pod := podNamed(t, r, name)
			assert.Equal(t, []time.Duration{time.Minute, 140 * time.Second}, []time.Duration{pod.CreatedAt.Sub(r.Start), pod.ReadyAt.Sub(r.Start)})
		}
	}
}

func TestADescribedStorageClassKeepsItsParameters(t *testing.T) {
	r := runPaste(t, pasted(t, "describe-storageclass.txt"))
	replacement := r.Pods[len(r.Pods)-1]
	assert.Equal(t, "n2", replacement.Node)
	assert.Equal(t, 90*time.Second, replacement.ReadyAt.Sub(r.Start))
}

func TestATimeZoneThatIsShownAsUnsetIsKnown(t *testing.T) {
	text := pasted(t, "describe-time-zone-unset.txt")
	hidden := strings.Replace(text, "Time Zone:                     <unset>\n", "", 1)
	assert.NotContains(t, codesOf(runPaste(t, text)), "zone-unknown")
	assert.NotContains(t, codesOf(runPaste(t, printedInYAML(t, text))), "zone-unknown")
	assert.Contains(t, codesOf(runPaste(t, hidden)), "zone-unknown")
	assert.Contains(t, codesOf(runPaste(t, printedInYAML(t, hidden))), "zone-unknown")
}

// hardWrapped breaks a line as a terminal does.
func hardWrapped(line string, width int, trims bool) (text string) {
	for part := range slices.Chunk([]byte(line), width) {
		if trims {
			part = []byte(strings.TrimRight(string(part), " "))
		}
		text += string(part) + "\n"
	}
	return text
}

func wordWrapped(line string, width int) (text string) {
	length := 0
	for word := range strings.FieldsSeq(line) {
		if length > 0 && length+1+len(word) > width {
			text, length = text+"\n", 0
		} else if length > 0 {
			text, length = text+" ", length+1
		}
		text, length = text+word, length+len(word)
	}
	return text + "\n"
}

func TestAMessageThatATerminalWrappedIsReadWhole(t *testing.T) {
	sample := pasted(t, "hard-wrapped-message.txt")
	row := strings.ReplaceAll(sample, "\n", "")
	_, message, _ := strings.Cut(row, "default-scheduler  ")
	assertWhole := func(text, want string) {
		r := inputRun(text)
		assert.Empty(t, inputProblems(r, "error"), text)
		if assert.Len(t, r.Messages, 1, text) {
			assert.Equal(t, strings.TrimSuffix(want, "."), strings.TrimSuffix(r.Messages[0].Text, "."), text)
		}
	}
	assertWhole(sample, message)
	assertWhole(strings.ReplaceAll(sample, "\n", "  \r\n"), message)
	for width := 60; width <= 200; width++ {
		for _, line := range []string{row, message} {
			assertWhole(hardWrapped(line, width, false), message)
			assertWhole(hardWrapped(line, width, true), message)
			assertWhole(wordWrapped(line, width), message)
		}
		assertWhole("Events:\n  Type  Reason  Age  From  Message\n"+hardWrapped(row, width, false), message)
	}
	const multiAttach = `Multi-Attach error for volume "pvc-0f3a1b2c-77aa-4bde-9c3e-5d6f8c2a4b1e" Volume is already used by pod(s) postgres-0`
	assertWhole(hardWrapped(multiAttach, 80, false), multiAttach)
}

func TestLinesOfTheSameLengthAreNotJoined(t *testing.T) {
	const blocked = `error when evicting pods/"db-%d" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.` + "\n"
	const marked = "I0301 12:00:00.000000 1 taint_eviction.go:111] Marking for deletion Pod shop/db-%d\n"
	assert.Equal(t, []string{"db-0", "db-1"}, inputRun(fmt.Sprintf(blocked+blocked+"evicting pod shop/db-0\n", 0, 1)).Messages[0].About)
	assert.Len(t, inputRun(fmt.Sprintf(marked+marked, 0, 1)).Messages, 2)
}

func TestFragmentsOfCustomResourcesAndOfChartValuesAreWrapped(t *testing.T) {
	for text, want := range map[string][]string{
		pasted(t, "nodepool-fragment.yaml"):                                                                                  {"NodePool/example"},
		pasted(t, "values-fragment.yaml"):                                                                                    {"Pod/default/front"},
		"budgets:\n- nodes: \"0\"\n  schedule: 0 9 * * *\n  duration: 8h\n":                                                  {"NodePool/example"},
		"spec:\n  limits: {cpu: 100}\n  disruption:\n    consolidateAfter: 1m\n":                                             {"NodePool/example"},
		"triggers:\n- type: cron\n  metadata: {start: 0 8 * * *, end: 0 9 * * *, timezone: UTC, desiredReplicas: \"3\"}\n":   {"ScaledObject/default/example"},
		"spec:\n  minReplicas: 2\n  maxReplicas: 4\n":                                                                        {"HorizontalPodAutoscaler/default/example"},
		"podManagementPolicy: Parallel\nreplicas: 3\n":                                                                       {"StatefulSet/default/example"},
		"replicaCount: 2\ntolerations:\n- operator: Exists\nredis:\n  master:\n    affinity: {}\n    nodeSelector: {a: b}\n": {"Pod/default/example", "Pod/default/master"},
	} {
		assert.Equal(t, []string{"fragment"}, codesOf(inputRun(text)), text)
		repaired := inputLoad(load.Repair(text))
		var got []string
		for _, it := range repaired.Items {
			got = append(got, it.ID)
		}
		assert.Equal(t, want, got, text)
	}
	front := inputLoad(load.Repair(pasted(t, "values-fragment.yaml"))).Items[0].Object.(*kube.Pod)
	assert.Equal(t, kube.LabelHostname, front.Spec.Affinity.PodAntiAffinity.Required[0].TopologyKey)
	assert.Contains(t, load.Repair("replicaCount: 2\nnodeSelector: {a: b}\n"), "# replicaCount: 2\n")
	assert.Equal(t, []string{"not-an-object"}, codesOf(inputRun("image:\n  tag: v1\naffinity: {}\n")))
}

func TestPodsThatAKubeletRejectedAreNotReplicas(t *testing.T) {
	r := runPaste(t, pasted(t, "table-failed-pods.txt"))
	require.Len(t, r.Placements, 1)
	assert.Equal(t, "n2", r.Placements[0].Node)
}

func TestTheOwnersOfRowsAreGuessedFromAllTheRows(t *testing.T) {
	r := runPaste(t, pasted(t, "table-owner-guess.txt"))
	assert.Equal(t, "drained", r.Drains[0].Outcome)
	assert.Equal(t, "Job/default/migrate", podNamed(t, r, "default/migrate").Owner)
	assert.Equal(t, "ReplicaSet/default/kube-prometheus-stack-prometheus-kube-state-metrics-5d6f8c", podNamed(t, r, "default/kube-prometheus").Owner)

	const nodes = "NAME STATUS ROLES AGE VERSION\nn1 Ready <none> 9d v1.33.1\nn2 Ready <none> 9d v1.33.1\nn3 Ready <none> 9d v1.33.1\n\n"
	const template = "template: {metadata: {labels: {a: b}}, spec: {restartPolicy: %s, containers: [{name: c, image: i}]}}"
	job := "---\n{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {" + fmt.Sprintf(template, "Never") + "}}"
	daemons := "---\n{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a}, spec: {selector: {matchLabels: {a: b}}, " + fmt.Sprintf(template, "Always") + "}}"
	for rows, want := range map[string]string{
		"a-x7k2p 1/1 Running 0 1m ip n1\n":                                                                   "Job",
		"a-x7k2p 1/1 Running 0 9d ip n1\n":                                                                   "DaemonSet",
		"a-x7k2p 1/1 Running 0 1m ip n1\na-x7k2q 1/1 Running 0 1m ip n2\n":                                   "DaemonSet",
		"a-x7k2p 1/1 Running 0 1m ip n1\na-x7k2q 1/1 Running 0 1m ip n2\na-x7k2r 1/1 Running 0 1m ip n2\n":   "Job",
		"a-x7k2p 1/1 Running 0 1m ip n1\na-x7k2q 1/1 Running 0 1m ip n2\na-x7k2r 0/1 Completed 0 1m ip n3\n": "Job",
		"a-x7k2p 1/1 Running 0 9d ip n1\na-x7k2q 1/1 Running 0 9d ip n1\n":                                   "ReplicaSet",
		"a-x7k2p 1/1 Running 0 9d ip n1\n" + job:                                                             "Job",
		"a-3-x7k2p 1/1 Running 0 9d ip n1\n" + job:                                                           "Job",
		"a-x7k2p 1/1 Running 0 1m ip n1\n" + daemons:                                                         "DaemonSet",
	} {
		assert.Equal(t, want+"/default/a", podNamed(t, runPaste(t, nodes+rows), "default/a-").Owner, rows)
	}
}

func TestAReplicationControllerIsRecognizedByItsPods(t *testing.T) {
	const controller = "Name: web-1\nNamespace: default\nSelector: app=web\nReplicas: 1 current / 1 desired\nPods Status: 1 Running\nPod Template:\n" +
		"  Labels: app=web\n  Containers:\n   c:\n    Image: i\n  Tolerations: <none>\n\n"
	const pod = "Name: web-1-x7k2p\nNamespace: default\nNode: n1\nLabels: app=web\nStatus: Running\nControlled By: ReplicationController/web-1\n" +
		"Containers:\n  c:\n    Image: i\nTolerations: <none>\n"
	assert.NotNil(t, inputLoad(controller+pod).Find("ReplicationController/default/web-1"))
	assert.Len(t, runPaste(t, controller+pod).Pods, 1)
}

func TestANodesLeaseShowsWhenDescriptionsWerePrinted(t *testing.T) {
	const node = "Name: n1\nRoles: <none>\nCreationTimestamp: Mon, 01 Mar 2027 08:00:00 +0000\nUnschedulable: false\nLease:\n  RenewTime: Mon, 01 Mar 2027 09:00:00 +0000\n\n"
	const pod = "Name: a\nNamespace: default\nNode: n1\nStatus: Terminating (lasts 2m30s)\nContainers:\n  c:\n    Image: i\n"
	in := inputLoad(pod + node)
	assert.Equal(t, "08:57:30", in.Find("Pod/default/a").Object.Head().Metadata.DeletionTimestamp.Format(time.TimeOnly))
	assert.Equal(t, "09:00:00", inputLoad(load.InYAML(manifest.File{Text: pod + node})).Taken.Newest.Format(time.TimeOnly), "the conversion keeps that time")
}

func TestAMessageIsFoundWhateverFollowsIt(t *testing.T) {
	line := "0/1 nodes are available: 1 " + strings.Repeat("x", 52) + "\t\n"
	for _, next := range []string{`\n`, "\x00", "Thanks"} {
		assert.Len(t, inputRun(line+next+"\n").Messages, 1, next)
	}
}

func TestOnlyKubectlsOwnLinesBelongToADescription(t *testing.T) {
	const start = "Name: a\nNamespace: default\nContainers:\n  c:\n    Image: i\n"
	const script = "    Args:\n      set -e\n      \n      kubectl cordon n1\n      ```\n    Requests:\n      cpu: 3\n"
	in := inputLoad(start + script)
	assert.Empty(t, in.Script)
	assert.EqualValues(t, 3000, in.Find("Pod/default/a").Object.(*kube.Pod).Spec.Containers[0].Resources.Requests[kube.CPU].Milli)

	const event = "Events:\n  Warning  Unhealthy  5s  kubelet  Readiness probe failed\n"
	next := "\n\n" + strings.Replace(start, "Name: a", "Name: b", 1)
	assert.Empty(t, inputLoad(start+event+"kubectl cordon n1\n"+next).Script, "this is the probe's output")
	assert.Len(t, inputLoad(start+event+"\nkubectl cordon n1\n"+next).Script, 1, "this is the user's command")
}

func TestADaemonSetIsRecognizedFromOneNodeOrByItsNamespace(t *testing.T) {
	const others = "NAME STATUS ROLES AGE VERSION\nn2 Ready <none> 9d v1.33.1\nn3 Ready <none> 9d v1.33.1\n\n"
	const described = "Name: n1\nRoles: <none>\nUnschedulable: false\nNon-terminated Pods: (1 in total)\n  shop  a-x7k2p  0 (0%)  0 (0%)  0 (0%)  0 (0%)  5m\n"
	assert.Equal(t, "DaemonSet/shop/a", runPaste(t, others+described).Pods[0].Owner)
	assert.Equal(t, "DaemonSet/kube-system/a", runPaste(t, others+"kube-system a-x7k2p 1/1 Running 0 5m ip n2\n").Pods[0].Owner)
}

func TestAFailureTestOfATemplateWithoutItsTolerationsIsUnknown(t *testing.T) {
	const untainted = "---\n{apiVersion: v1, kind: Node, metadata: {name: n2}}\n"
	sweep := assess.NewSweep(settlePaste(t, pasted(t, "describe-old-template.txt")+untainted), true)
	for sweep.Step() {
	}
	assert.Equal(t, assess.Unknown, sweep.Cases[1].Impacts[sweep.Workloads[0].ID()].Harm())
}

func TestAnEventAboutANodeNamesTheNode(t *testing.T) {
	r := runPaste(t, "{apiVersion: events.k8s.io/v1, kind: Event, regarding: {kind: Node, name: n1}, note: Kubelet stopped posting node status.}")
	assert.Equal(t, []string{"n1"}, r.Messages[0].About)
}
