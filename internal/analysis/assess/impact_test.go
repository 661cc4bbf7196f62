package assess_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
)

func TestAnImpactNamesTheAffectedPod(t *testing.T) {
	const text = `{apiVersion: v1, kind: Pod, metadata: {name: first}, spec: {nodeName: worker-1, containers: [{name: c, image: i}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: second}, spec: {nodeName: worker-2, containers: [{name: c, image: i}]}}`
	settled := result.Settle(sim.New(load.NewLoader().Load(manifest.File{Text: text}), sim.Options{Now: time.Unix(0, 0)}))
	baseline := settled.Baseline()
	control := assess.NewControl(result.Finish(baseline.Wait()))
	for p := range settled.Pods().Values() {
		run := result.Finish(baseline.Fail(p.Node()))
		hit := control.Impacts(run)[p.Owner()].Pod(run)
		require.NotNil(t, hit)
		assert.Equal(t, p.Name(), hit.Name())
	}
	assert.Len(t, settled.Pods().Clone(), 2)
}
