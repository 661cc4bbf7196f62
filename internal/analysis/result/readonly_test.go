package result_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// reachable visits every type that a caller can reach from t through exported fields and methods.
func reachable(t reflect.Type, path string, seen map[reflect.Type]string) {
	if _, visited := seen[t]; visited {
		return
	}
	seen[t] = path
	for method := range t.Methods() {
		reachable(method.Type, path+"."+method.Name, seen)
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		reachable(t.Elem(), path, seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() || field.Anonymous {
				reachable(field.Type, path+"."+field.Name, seen)
			}
		}
	case reflect.Func:
		for _, each := range slices.Concat(slices.Collect(t.Ins()), slices.Collect(t.Outs())) {
			if each != reflect.TypeFor[*sim.Baseline]() { // A Baseline is a copy, from which new simulations start.
				reachable(each, path, seen)
			}
		}
	default:
	}
}

func TestACallerCannotReachTheClusterOrAController(t *testing.T) {
	seen := map[reflect.Type]string{}
	reachable(reflect.TypeFor[*result.Run](), "Run", seen)
	require.Contains(t, seen, reflect.TypeFor[reason.Hold](), "the search must reach nested types such as reason.Hold")
	for each, path := range seen {
		assert.NotRegexp(t, `/sim/(cluster|admission|control)`, each.PkgPath(), "%s exposes the internal type %s", path, each)
	}
}

const drainedAndFailed = `
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 3, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {maxUnavailable: 0, selector: {matchLabels: {app: web}}}}
---
{apiVersion: kubewhen/v1, kind: Scenario, spec: {events: [{at: 1m, fail: worker-1}, {at: 20m, run: kubectl drain worker-2}]}}
`

func TestChangingReturnedValuesDoesNotChangeTheResults(t *testing.T) {
	run := result.Finish(sim.New(load.NewLoader().Load(manifest.File{Text: drainedAndFailed}), sim.Options{Now: time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)}))
	before := answer.Report(run, 0, "")

	departure := run.Departures()[0]
	departure.Countdown.Due, departure.Eviction.At, run.EvictionOf(departure.Pod).At = 0, 0, 0
	drain, turn := run.BlockedTurn()
	turn.From, drain.Turn().From = 0, 0
	run.Node(departure.Pod.Node()).At(run.End()).Dead, run.Node(0).State().Deleted = false, true
	run.Outlooks(5 * time.Minute)[0].Total, run.Spec().Latency.NodeMonitorGracePeriod = 0, &kube.Duration{}
	clear(run.Pods().Clone())
	clear(run.Roots())
	clear(run.Drains())

	assert.Equal(t, before, answer.Report(run, 0, ""))
	assert.True(t, run.Node(departure.Pod.Node()).At(run.End()).Dead)
	assert.False(t, run.Node(0).State().Deleted)
	assert.Nil(t, run.Spec().Latency.NodeMonitorGracePeriod)
}
