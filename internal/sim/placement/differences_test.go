package placement

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Each test covers a difference that was found by comparing this package with the real scheduler.

func TestTheFitScoreIgnoresTheIncomingPodsPodLevelRequests(t *testing.T) {
	w := newWorld(t)
	w.node("")
	e := w.explain(w.pod("new", "", "resources: {requests: {memory: 6Gi}}, "+asks("cpu: 1, memory: 2Gi")))
	assert.EqualValues(t, 75, rawScore(t, e.Nodes[0], nodeResourcesFit), "the container requests a quarter of each resource")
	assert.EqualValues(t, 62, rawScore(t, e.Nodes[0], balancedAllocation), "the pod requests a quarter of the CPU and three quarters of the memory")
}

func TestAResourceSeenOnlyInAResizeGetsNoStandInBesidePodLevelRequests(t *testing.T) {
	w := newWorld(t)
	spec := read[kube.PodSpec](t, "{resources: {requests: {memory: 4Gi}}, containers: [{name: a}, {name: b}]}")
	status := read[kube.PodStatus](t, "containerStatuses: [{name: a, allocatedResources: {cpu: 2}}]")
	w.bind(w.node(""), w.podOf("old", NewShape("default", nil, spec, nil, status)))
	e := w.explain(w.pod("new", "", asks("cpu: 0, memory: 0")))
	assert.EqualValues(t, 50, rawScore(t, e.Nodes[0], nodeResourcesFit))
}

func TestAPreFilterReasonAlsoNamesThePluginThatFilteredOutTheNominatedNode(t *testing.T) {
	w := newWorld(t)
	w.bind(w.node(""), w.pod("old", "", asks("cpu: 4")))
	w.node("")
	pod := w.pod("new", "", asks("cpu: 1"))
	pod.OnlyNode = "n0"
	assert.Contains(t, w.explain(pod).Message, "1 node(s) didn't satisfy plugin(s) [NodeAffinity].")
	w.Apply(Change{Op: Nominate, Pod: pod, NodeID: 0})
	assert.Contains(t, w.explain(pod).Message, "1 node(s) didn't satisfy plugin(s) [NodeAffinity NodeResourcesFit].")
}

func TestADaemonSetPodIsScoredOnANodeThatFailsItsTemplatesAffinity(t *testing.T) {
	w := newWorld(t)
	w.node("")
	pod := w.pod("new", "", asks("cpu: 1, memory: 2Gi")+", affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "+
		"{nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: Exists}]}]}}}")
	pod.OnlyNode = "n0"
	assert.EqualValues(t, 75, rawScore(t, w.explain(pod).Nodes[0], nodeResourcesFit))
}

func TestHugePagesDefaultToThePodLevelAndSurviveARejectedResize(t *testing.T) {
	spec := read[kube.PodSpec](t, "{resources: {requests: {cpu: 1}}, containers: [{name: a, resources: {limits: {hugepages-2Mi: 64Mi}}}]}")
	status := read[kube.PodStatus](t, "{conditions: [{type: PodResizePending, reason: Infeasible}], containerStatuses: [{name: a}]}")
	assert.EqualValues(t, 64<<20, NewShape("default", nil, spec, nil, status).Requests.Get("hugepages-2Mi"))
}
