package sim_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// editor simulates one input after another with a shared cache, as the page does.
type editor struct {
	loader   *load.Loader
	snapshot sim.Snapshot
}

func (e *editor) run(text string) *result.Run { return result.Finish(e.begin(text)) }

func (e *editor) begin(text string) *sim.Simulation {
	options := sim.Options{Now: time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC), Snapshot: &e.snapshot}
	return sim.New(e.loader.Load(manifest.File{Name: "text", Text: text}), options)
}

// admittedPod already has every field that admission would add.
const admittedPod = `{apiVersion: v1, kind: Pod, metadata: {name: web-0, labels: {app: web}},
  spec: {priority: 0, preemptionPolicy: Never, tolerations: [{operator: Exists}], containers: [{name: c, image: i}]}}`

func profile(name string) string {
	return "{apiVersion: config.openshift.io/v1, kind: Node, metadata: {name: cluster}, spec: {workerLatencyProfile: " + name + "}}"
}

// linked returns the state that points back to the input, which the report omits. Forking first makes nil and empty lists compare equal.
func linked(s *sim.Simulation) []any {
	fork := s.Cluster().Fork()
	return []any{fork.Nodes, fork.Pods, fork.Workloads, fork.Budgets, fork.Schedules}
}

func TestASnapshotChangesNoResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := author{t, rapid.IntRange(1, 3).Draw(t, "nodes")}
		objects := slices.Concat(a.cluster(), []string{admittedPod, a.boundPod("bound")}, a.some(5, a.object), a.some(2, a.command))
		e := editor{loader: load.NewLoader()}
		for range 4 {
			if a.upTo(4) == 0 {
				objects = append(objects, a.object())
			}
			fields := a.pick("", "", "", "", "seed: 2,", "start: 2027-03-01T00:00:10Z,", "controllerTimeZone: Asia/Kolkata,", "latency: {nodeMonitorGracePeriod: 20s},")
			cached := e.begin(a.pick("", "# This moves every object.\n---\n") + join(append(slices.Clip(objects),
				profile(a.pick("Default", "Default", "LowUpdateSlowReaction")), scenario(fields+" duration: 12m,", a.some(4, a.event)...))...))

			run := result.Finish(cached)
			fresh := sim.New(run.Input(), sim.Options{Now: run.Start()})
			require.Equal(t, answer.Report(result.Finish(fresh), 3, ""), answer.Report(run, 3, ""))
			require.Equal(t, linked(fresh), linked(cached))
		}
	})
}

func TestASnapshotIsUsedUntilAnObjectChanges(t *testing.T) {
	pod := func(image string) string {
		return "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {tolerations: [{operator: Exists}], containers: [{name: c, image: " + image + "}]}}"
	}
	e := editor{loader: load.NewLoader()}
	first := e.run(pod("old") + "\n").Pod(0).Shape()
	assert.Same(t, first, e.run(join(pod("old"), scenario("", "{at: 1m, fail: worker-1}"), profile("LowUpdateSlowReaction"))).Pod(0).Shape())
	assert.NotSame(t, first, e.run(join(pod("new"))).Pod(0).Shape())
}
