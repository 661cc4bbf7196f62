package review_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/tests/simtest"
)

func search(t *testing.T, text, id string) *fix.Search {
	r := reviewOf(text)
	require.NotNil(t, r.Find(id), id)
	s := fix.ForFinding(r, r.Find(id), simtest.Loader())
	for s.Step() {
	}
	return s
}

func TestAFixNeverGoesAgainstTheManifest(t *testing.T) {
	const loss, restart = "down-on-node-loss:Deployment/default/w", "down-on-restart:Deployment/default/w"
	for _, c := range [][3]string{
		{workload("Deployment", "w", "strategy: {rollingUpdate: {maxUnavailable: 1}},", oneVolume) + claim, loss, "only one node can mount"},
		{workload("Deployment", "w", "strategy: {rollingUpdate: {maxUnavailable: 1}},", oneVolume) + claim, restart, "only one node can mount"},
		{workload("Deployment", "w", recreate, ""), restart, "`Recreate`"},
		{workload("Deployment", "w", recreate, ""), loss, "`Recreate`"},
		{workload("Deployment", "w", "strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}},", ""), restart, "`maxSurge: 0`"},
		{workload("Deployment", "w", "", "") + autoscaler(1, 1), loss, "allows at most 1 replica"},
		{workload("StatefulSet", "w", ownVolumes, ""), "down-on-node-loss:StatefulSet/default/w", "an empty volume"},
		{workload("Deployment", "w", "", "nodeSelector: {"+host+": n1},"), "down-on-drain:Deployment/default/w", "The problem would remain."},
	} {
		s := search(t, c[0]+nodes("aabb"), c[1])
		assert.Empty(t, s.Fixes, c)
		require.NotEmpty(t, s.Failures, c)
		assert.Contains(t, s.Failures[0].Why, c[2])
		assert.NotEmpty(t, s.Remedy, c)
	}
}

func TestASecondReplicaUnderAnAutoscalerRaisesItsMinimum(t *testing.T) {
	keda := "---\n{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: w}, spec: {scaleTargetRef: {name: w}, minReplicaCount: 1, triggers: [{type: cpu}]}}\n"
	for scaler, want := range map[string]string{autoscaler(1, 5): "minReplicas: 2", keda: "minReplicaCount: 2"} {
		s := search(t, workload("Deployment", "w", "", "")+scaler+nodes("abc"), "down-on-node-loss:Deployment/default/w")
		require.Len(t, s.Fixes, 1, s.Failures)
		assert.Contains(t, s.Fixes[0].Text(), want)
		assert.NotContains(t, s.Fixes[0].Text(), "replicas:")
	}
}

func TestAFixMustLeaveEveryReplicaReady(t *testing.T) {
	s := search(t, sized(workload("Deployment", "w", "", ""), "3")+sized(workload("Deployment", "big", "", ""), "3500m")+nodes("ab"), "down-on-drain:Deployment/default/w")
	assert.Empty(t, s.Fixes)

	stuck := workload("Deployment", "w", "", "") + `---
kubectl rollout status deploy/w
kubectl patch deploy w -p '{"spec": {"template": {"metadata": {"annotations": {"kubewhen/startup": "never"}}}}}'
`
	s = search(t, stuck, "rollout-stuck:Deployment/default/w")
	assert.Empty(t, s.Fixes)
	assert.Contains(t, s.Failures[0].Why, "Not every replica would be Ready.")
}

func TestReplicasThatShareANodeInADumpAreSpread(t *testing.T) {
	s := search(t, live("", "n1", "n1")+nodes("abc"), "down-on-node-loss:Deployment/default/w")
	require.Len(t, s.Fixes, 1, s.Failures)
	assert.Equal(t, "Spread `w` across nodes and zones (`ScheduleAnyway`)", s.Fixes[0].Title)
	assert.Empty(t, whatif.SideEffects(s.Fixes[0].Effects))
}

func TestAFixListsWhatItMakesWorse(t *testing.T) {
	s := search(t, workload("Deployment", "w", recreate, "")+budget("w", "minAvailable: 1")+nodes("abc"), "drain-blocked:Deployment/default/w")
	require.Len(t, s.Fixes, 1)
	assert.Equal(t, "Replace `minAvailable` with `maxUnavailable: 1` in PDB `w`", s.Fixes[0].Title)
	assert.Contains(t, whatif.SideEffects(s.Fixes[0].Effects), "`w` is down for 20s if a node is drained.")

	crowded := sized(workload("Deployment", "w", "", ""), "2") + sized(workload("Deployment", "other", recreate, ""), "3") + nodes("abc")
	s = search(t, crowded, "down-on-node-loss:Deployment/default/w")
	require.Len(t, s.Fixes, 1, s.Failures)
	assert.Contains(t, whatif.SideEffects(s.Fixes[0].Effects), "`other` can stay down if a node fails.", "the second replica takes the only spare node")
}

func TestAHandWrittenWorkloadsListedPodsAreRestartedToSpreadThem(t *testing.T) {
	s := search(t, strings.Replace(live("", "n1", "n1"), "{name: w, uid: w}", "{name: w}", 1)+nodes("abc"), "down-on-node-loss:Deployment/default/w")
	require.Len(t, s.Fixes, 1, s.Failures)
}

func TestADatabaseThatBlocksADrainGetsALooserPDBAndNoNewMember(t *testing.T) {
	s := search(t, workload("StatefulSet", "w", "replicas: 3,"+ownVolumes, apart)+budget("w", "minAvailable: 3")+nodes("aabbcc"), "drain-blocked:StatefulSet/default/w")
	require.Len(t, s.Fixes, 1, s.Failures)
	assert.Equal(t, "Replace `minAvailable` with `maxUnavailable: 1` in PDB `w`", s.Fixes[0].Title)
}

func TestRecreateIsNotReplacedWhenAnotherWorkloadHoldsTheVolume(t *testing.T) {
	text := workload("Deployment", "w", recreate, oneVolume) + workload("Deployment", "x", recreate, oneVolume) + claim + nodes("aa")
	for _, f := range engine.Review(text, engine.Options{Now: options.Now, Fixes: 10}).Findings {
		assert.Nil(t, f.Fix, f.ID)
	}
}

func TestAPDBThatBlocksAtAnHPAsMinimumGetsAHigherMinimum(t *testing.T) {
	text := workload("Deployment", "w", "replicas: 3,", "") + autoscaler(1, 5) + budget("w", "minAvailable: 1") + nodes("abc")
	s := search(t, text, "drain-blocked:Deployment/default/w")
	require.Len(t, s.Fixes, 1, s.Failures)
	assert.Equal(t, "Run at least 2 replicas of `w` (`minReplicas: 2` in its HorizontalPodAutoscaler)", s.Fixes[0].Title)
	assert.Contains(t, reviewOf(text).Find("drain-blocked:Deployment/default/w").Why, "Its HPA can scale it down to 1 replica.")
}
