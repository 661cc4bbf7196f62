package placement

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/kube"
)

func TestAFilteredOutNodeListsEveryFilterThatFails(t *testing.T) {
	w := newWorld(t)
	full := w.node("zone: a, disk: hdd", func(n *Node) {
		n.Unschedulable, n.Taints = true, []kube.Taint{{Key: "team", Value: "a", Effect: kube.NoSchedule}}
	})
	w.node("zone: b")
	w.bind(full, w.pod("old", "app: web", "containers: [{ports: [{hostPort: 80}], resources: {requests: {cpu: 2600m}}}], "+term("podAntiAffinity", "zone", "web")))
	e := w.explain(w.pod("new", "app: web", "containers: [{ports: [{hostPort: 80}], resources: {limits: {cpu: 2, example.com/gpu: 1}}}], "+
		"nodeSelector: {disk: ssd}, "+spreadOver("zone, nodeAffinityPolicy: Ignore", doNotSchedule, "web")+", "+
		term("podAntiAffinity", "zone", "web")))

	assert.Equal(t, []Refusal{
		{Plugin: "NodeUnschedulable", Reason: "node(s) were unschedulable", Details: []string{"The node is cordoned."}},
		{
			Plugin: "TaintToleration", Reason: "node(s) had untolerated taint(s)", Path: "tolerations",
			Details: []string{"The pod doesn't tolerate the taint `team=a:NoSchedule`."},
		},
		{
			Plugin: "NodeAffinity", Reason: "node(s) didn't match Pod's node affinity/selector", Path: "nodeSelector",
			Details: []string{"The pod's `nodeSelector` requires `disk=ssd`, but the node has `disk=hdd`."},
		},
		{
			Plugin: "NodePorts", Reason: "node(s) didn't have free ports for the requested pod ports", Path: "containers",
			Details: []string{"Host port 80/TCP is already in use by `old`."},
		},
		{
			Plugin: "NodeResourcesFit", Reason: "Insufficient cpu, Insufficient example.com/gpu", Path: "containers[0].resources",
			Details: []string{"The pod requests 2 CPU, but the node has only 1.4 free (4 allocatable).", "The pod requests 1 `example.com/gpu`, but the node has none."},
			Short:   []Shortfall{{"cpu", 2000, 1400}, {"example.com/gpu", 1, 0}},
		},
		{
			Plugin: "PodTopologySpread", Reason: "node(s) didn't match pod topology spread constraints", Path: "topologySpreadConstraints[0]",
			Details: []string{"The topology spread skew would be 2, which exceeds `maxSkew: 1`. " +
				"The domain `zone=a` would have 2 matching pods, while the emptiest domain, `zone=b`, has 0."},
		},
		{
			Plugin: "InterPodAffinity", Reason: "node(s) didn't match pod anti-affinity rules",
			Path:    "affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0]",
			Details: []string{"The pod's anti-affinity forbids pods with `app=web` in the same domain, but `zone=a` already has `old`."},
		},
		{
			Plugin: "InterPodAffinity", Reason: "node(s) didn't satisfy existing pods anti-affinity rules",
			Details: []string{"The anti-affinity of `old` keeps this pod out of the domain `zone=a`."},
		},
	}, e.Nodes[0].Refusals)
	assert.Equal(t, "0/2 nodes are available: 1 node(s) didn't match Pod's node affinity/selector, 1 node(s) were unschedulable. "+
		"preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.", e.Message)
	assert.Equal(t, "No node can run this pod. Of the 2 nodes, 1 is cordoned and 1 fails to match the pod's node selector or affinity. "+
		"The closest match is `n1`. The pod's `nodeSelector` requires `disk=ssd`, but the node has no `disk` label. "+
		"The pod requests 1 `example.com/gpu`, but the node has none.", Sentence(&e))
}

func TestDetailsNameWhatIsMissing(t *testing.T) {
	for spec, detail := range map[string]string{
		term("podAffinity", "zone", "db"):        "The pod's affinity requires a pod with `app=db` in the same domain, but `zone=a` has none.",
		term("podAffinity", "rack", "db"):        "The pod's affinity uses the topology key `rack`, but the node doesn't have that label.",
		spreadOver("rack", doNotSchedule, "web"): "The pod's topology spread constraint uses the key `rack`, but the node doesn't have that label.",
		asks("memory: 8589934593"):               "The pod requests 8Gi of memory, which is 1 byte more than the node has free (8Gi allocatable).",

		"affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: " +
			"[{matchExpressions: [{key: zone, operator: In, values: [b, c]}]}]}}}": "The pod's node affinity requires `zone in (b,c)`, but the node has `zone=a`.",
	} {
		w := newWorld(t)
		w.node("zone: a")
		refusals := w.explain(w.pod("new", "", spec)).Nodes[0].Refusals
		require.Len(t, refusals, 1, spec)
		assert.Equal(t, []string{detail}, refusals[0].Details)
	}
}

func TestDetailsReferToOtherPodsByWorkloadAndNamespace(t *testing.T) {
	const port = "containers: [{ports: [{hostPort: 80}]}]"
	w := newWorld(t)
	node := w.node("")
	holder := w.podOf("web-abcde", NewShape("shop", nil, read[kube.PodSpec](t, port), nil, nil))
	holder.Workload = "web"
	w.bind(node, holder)
	w.Apply(Change{Op: Nominate, Pod: w.pod("db-0", "", port), NodeID: node})
	assert.Equal(t, []string{"Host port 80/TCP is already in use by a `web` pod in namespace `shop` and `db-0` (nominated for this node)."},
		w.explain(w.pod("new", "", port)).Nodes[0].Refusals[0].Details)
}

func TestTheWinnerIsExplainedAgainstTheRunnerUp(t *testing.T) {
	w := newWorld(t)
	w.node("", func(n *Node) { n.Taints = []kube.Taint{{Key: "spot", Effect: kube.PreferNoSchedule}} })
	pod := w.pod("new", "", asks("cpu: 1, memory: 2Gi"))
	assert.Equal(t, "`n0` is the only node that passes every filter.", Sentence(new(w.explain(pod))))

	w.node("")
	e := w.explain(pod)
	assert.Equal(t, []Score{
		{"TaintToleration", 0, 100, 3}, {"NodeResourcesFit", 75, 75, 1}, {"VolumeBinding", 0, 0, 1}, {"DynamicResources", 0, 0, 2},
		{"NodeResourcesBalancedAllocation", 75, 75, 1}, {"ImageLocality", 0, 0, 1},
	}, e.Nodes[1].Scores)
	assert.Equal(t, "`n1` scores higher than `n0` (450 versus 150), because it has fewer untolerated `PreferNoSchedule` taints (TaintToleration +300).", Sentence(&e))
}

func TestTiesAreShownAndEitherNodeCanWin(t *testing.T) {
	w := newWorld(t)
	w.node("")
	w.node("")
	shape, wins := w.shape("", asks("cpu: 1")), [2]int{}
	for range 200 {
		e := w.explain(w.podOf("new", shape))
		require.Equal(t, []string{"n0", "n1"}, e.Best)
		require.Contains(t, Sentence(&e), "Both nodes score 454. The scheduler breaks ties at random")
		wins[e.NodeID]++
	}
	assert.InDelta(t, 100, wins[0], 30)
}

func TestPreemptionExplainsItsChoiceOfVictimsAndNode(t *testing.T) {
	w := newWorld(t)
	first, second := w.node(""), w.node("")
	w.bind(first, w.pod("guarded", "app: db", "priority: 1, "+asks("cpu: 4")))
	elder := w.bind(second, w.pod("elder", "", "priority: 5, "+asks("cpu: 2")))
	younger := w.bind(second, w.pod("younger", "", "priority: 5, "+asks("cpu: 2")))
	pod := w.pod("new", "", "priority: 9, "+asks("cpu: 2"))
	assert.Equal(t, "`n0` is chosen over `n1` because the highest priority among its victims is lower (1 versus 5).", Sentence(new(w.explain(pod))))

	w.budgets = []Budget{{Namespace: "default", Selector: &kube.Selector{MatchLabels: kube.Labels{"app": "db"}}}}
	e := w.explain(pod)
	assert.Equal(t, Candidate{Name: "n1", Victims: []*Pod{younger}, Spared: []*Pod{elder}, Tied: true}, e.Candidates[0])
	assert.Equal(t, "`n1` is chosen over `n0` because fewer of its evictions would violate a PDB (0 versus 1).", Sentence(&e))

	w.Apply(Change{Op: Nominate, Pod: pod, NodeID: e.Nominated})
	w.Apply(Change{Op: Preempted, Pod: younger})
	e = w.explain(pod)
	assert.Equal(t, Outcome{NodeID: -1, Nominated: second, Particulars: &Particulars{Counts: "0/2 nodes are available: 2 Insufficient cpu"},
		Message: "0/2 nodes are available: 2 Insufficient cpu. " +
			"preemption: not eligible due to a terminating pod on the nominated node."}, e.Outcome)

	w.Apply(Change{Op: Unbind, Pod: younger})
	assert.Equal(t, []string{"The pod requests 2 CPU, but the node has none free (4 allocatable).", "Some of the node's capacity is reserved for 1 nominated pod."},
		w.explain(w.pod("other", "", asks("cpu: 2"))).Nodes[1].Refusals[0].Details)
	assert.Equal(t, second, w.explain(pod).NodeID)
}

func TestPDBsAreNotFetchedWithoutVictims(t *testing.T) {
	w := newWorld(t)
	w.bind(w.node(""), w.pod("old", "", asks("cpu: 4")))
	outcome := w.Schedule(w.pod("new", "", asks("cpu: 1")), func() []Budget {
		require.Fail(t, "the PDBs were fetched")
		return nil
	})
	assert.Contains(t, outcome.Message, "1 No preemption victims found for incoming pod.")
}
