package sim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
)

func runText(text string) *sim.Run {
	return sim.New(manifest.NewLoader().Load(manifest.File{Name: "text", Text: text}), sim.Options{Now: time.Unix(0, 0)}).Finish()
}

func TestAScheduleIsDescribedAsAPastedPatchLeavesIt(t *testing.T) {
	run := runText(`apiVersion: batch/v1
kind: CronJob
metadata: {name: c}
spec:
  schedule: "*/10 * * * *"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}
---
kubectl patch cronjob c -p '{"spec":{"schedule":"0 3 * * *","timeZone":"Asia/Tokyo"}}'
`)
	require.Len(t, run.Schedules, 1)
	assert.Equal(t, "At 03:00 every day", run.Schedules[0].Description)
	assert.Equal(t, "Asia/Tokyo", run.Schedules[0].Zone.String())
}

func TestIdenticalObjectsWithGenerateNameGetTheirOwnNames(t *testing.T) {
	const twice = `{apiVersion: v1, kind: Pod, metadata: {generateName: p-}, spec: {containers: [{name: c, image: i}]}}
---
{apiVersion: batch/v1, kind: Job, metadata: {generateName: j-}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}
---
`
	names := map[string]bool{}
	for _, p := range runText(twice + twice).Pods {
		names[p.Name] = true
	}
	assert.Len(t, names, 4)
}

func TestAWindowListedWithoutItsScheduleIsLeftOutWithAWarning(t *testing.T) {
	run := runText(`{"WindowIdentities": [{"WindowId": "mw-1", "Name": "patching", "Enabled": true, "Duration": 2, "Cutoff": 0}]}`)
	assert.Empty(t, run.Schedules)
	require.Len(t, run.Input.Diagnostics, 1)
	assert.Equal(t, "warning", run.Input.Diagnostics[0].Severity)
}
