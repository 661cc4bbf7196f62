package sim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

func runText(text string) *result.Run {
	return result.Finish(sim.New(load.NewLoader().Load(manifest.File{Name: "text", Text: text}), sim.Options{Now: time.Unix(0, 0)}))
}

func TestAScheduleIsDescribedAfterAPastedPatchIsApplied(t *testing.T) {
	run := runText(`apiVersion: batch/v1
kind: CronJob
metadata: {name: c}
spec:
  schedule: "*/10 * * * *"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}
---
kubectl patch cronjob c -p '{"spec":{"schedule":"0 3 * * *","timeZone":"Asia/Tokyo"}}'
`)
	require.Len(t, run.Schedules().Clone(), 1)
	assert.Equal(t, "At 03:00 every day", run.Schedules().At(0).Description())
	assert.Equal(t, "Asia/Tokyo", run.Schedules().At(0).Zone().String())
}

func TestIdenticalObjectsWithGenerateNameGetTheirOwnNames(t *testing.T) {
	const twice = `{apiVersion: v1, kind: Pod, metadata: {generateName: p-}, spec: {containers: [{name: c, image: i}]}}
---
{apiVersion: batch/v1, kind: Job, metadata: {generateName: j-}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}
---
`
	names := map[string]bool{}
	for p := range runText(twice + twice).Pods().Values() {
		names[p.Name()] = true
	}
	assert.Len(t, names, 4)
}

func TestAWindowListedWithoutItsScheduleIsLeftOutWithAWarning(t *testing.T) {
	run := runText(`{"WindowIdentities": [{"WindowId": "mw-1", "Name": "patching", "Enabled": true, "Duration": 2, "Cutoff": 0}]}`)
	assert.Empty(t, run.Schedules().Clone())
	require.Len(t, run.Input().Diagnostics, 1)
	assert.Equal(t, problem.Warning, run.Input().Diagnostics[0].Severity)
}

func TestADaemonSetAdoptsItsPodsIfTheyHaveNoOwnerReferences(t *testing.T) {
	const spec = "containers: [{name: c, image: i}]"
	run := runText(join(
		"{apiVersion: v1, kind: Node, metadata: {name: n0}}",
		"{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: d}, spec: {selector: {matchLabels: {app: d}}, template: {metadata: {labels: {app: d}}, spec: {"+spec+"}}}}",
		"{apiVersion: v1, kind: Pod, metadata: {name: d-x7k2p, labels: {app: d}}, spec: {nodeName: n0, "+spec+"}}",
	))
	require.Len(t, run.Pods().Clone(), 1)
	assert.Equal(t, "DaemonSet/default/d", run.Root(run.Pod(0)).Key())
}

func TestUnmodeledFieldsThatCouldChangeAResultAreReported(t *testing.T) {
	run := runText(join(
		"{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i, restartPolicy: Never, restartPolicyRules: [{action: RestartAllContainers, exitCodes: {operator: In, values: [88]}}]}]}}",
		`{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {minAvailable: 1, selector: {}}, status: {disruptedPods: {p: "2027-03-01T00:00:00Z"}}}`,
	))
	var said string
	for _, d := range say.Diagnostics(run) {
		require.NotEqual(t, problem.Error, d.Severity, d.Message)
		said += d.Message
	}
	assert.Contains(t, said, "RestartAllContainers")
	assert.Contains(t, said, "PDB `b` has just allowed the eviction of `p`")
}
