package review_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/tests/simtest"
)

func TestAnHPACanAddReplicasThatCannotMountTheVolume(t *testing.T) {
	text := sized(workload("Deployment", "w", recreate, oneVolume), "1") + claim + autoscaler(1, 6) + nodes("aaa")
	for _, others := range []string{"", sized(workload("DaemonSet", "large", "", ""), "3")} {
		assert.Contains(t, facts(engine.Review(text+others, options)), "medium can hpa-max shared-volume 2/6", "spread evenly, two of the six pods are on the volume's node")
	}
}

func TestSampleNodesSayNothingAboutTheMaximumOfAWorkloadWithVolumes(t *testing.T) {
	text := sized(workload("StatefulSet", "w", ownVolumes, ""), "3") + strings.Replace(autoscaler(1, 20), "Deployment", "StatefulSet", 1)
	assert.Nil(t, reviewOf(text).Assessment.Find("StatefulSet/default/w").Cells[assess.HPAMax].Row)
}

func TestAnHPAsMinimumIsNotBlamedForADrainThatTwoPDBsBlock(t *testing.T) {
	second := strings.Replace(budget("w", "maxUnavailable: 1"), "{name: w}", "{name: second}", 1)
	r := reviewOf(workload("Deployment", "w", "replicas: 3,", "") + autoscaler(2, 5) + budget("w", "maxUnavailable: 1") + second + nodes("abc"))
	worst := r.Assessment.Find("Deployment/default/w").Cells[assess.Drain].Worst
	assert.Equal(t, []any{assess.EvictionBlocked, 3}, []any{worst.Cause, worst.Replicas})
}

func TestAPlacementAtTheMinimumLeavesAStoppedWorkloadStopped(t *testing.T) {
	for replicas, want := range map[string]int{"replicas: 4,": 2, "replicas: 0,": 0} {
		run := simtest.Simulate(workload("Deployment", "w", replicas, "") + autoscaler(2, 5) + nodes("abc") + withScenario("placement: {atMinimum: true}"))
		assert.Equal(t, want, run.FindRoot("Deployment/default/w").Live(), replicas)
	}
}
