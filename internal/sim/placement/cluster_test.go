package placement

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/kube"
)

func TestHugeQuantitiesDoNotOverflowAndAreFullyReleased(t *testing.T) {
	w := newWorld(t)
	node := w.node("", func(n *Node) { n.Allocatable = *read[kube.ResourceList](t, "{cpu: 1e30, memory: 4Ei, pods: 110}") })
	huge := w.shape("", "containers: [{resources: {requests: {cpu: 1e30, memory: 7Ei}}}, {resources: {requests: {cpu: 1e30, memory: 7Ei}}}]")
	pods := []*Pod{w.bind(node, w.podOf("a", huge)), w.bind(node, w.podOf("b", huge)), w.bind(node, w.podOf("c", huge))}
	pod := w.pod("new", "", asks("cpu: 1, memory: 2Ei"))
	for _, old := range pods {
		assert.Equal(t, "Insufficient cpu, Insufficient memory", w.explain(pod).Nodes[0].Refusals[0].Reason)
		w.Apply(Change{Op: Unbind, Pod: old})
	}
	assert.EqualValues(t, (99+50)/2, rawScore(t, w.explain(pod).Nodes[0], nodeResourcesFit))
}

func TestUnlimitedResourcesAlwaysFit(t *testing.T) {
	w := newWorld(t)
	w.node("", func(n *Node) { n.Allocatable, n.Unlimited = nil, []string{"*"} })
	w.node("", func(n *Node) { n.Unlimited = []string{"example.com/gpu"} })
	assert.Equal(t, []string{"n0"}, w.Best(w.pod("large", "", asks("cpu: 900, example.com/gpu: 9"))))
	assert.Equal(t, []string{"n1"}, w.Best(w.pod("small", "", asks("cpu: 1, example.com/gpu: 9"))), "only real room scores")
}

func TestFractionsOfAByteAreAddedBeforeRounding(t *testing.T) {
	shape := newWorld(t).shape("", "containers: [{resources: {requests: {memory: 1.1Gi}}}, {resources: {requests: {memory: 1.1Gi}}}]")
	assert.EqualValues(t, 2362232013, shape.Requests.Get(kube.Memory), "2.2 × 2³⁰ is 2362232012.8")
}

func TestProfilesAreChosenBySchedulerName(t *testing.T) {
	w := newWorld(t)
	ordinary, packed := w.shape("", asks("cpu: 1")), w.shape("", "schedulerName: packer, "+asks("cpu: 1"))
	w.bind(w.node(""), w.podOf("old", ordinary))
	w.node("")
	assert.Equal(t, []bool{true, false}, []bool{w.setting.Config.Handles(""), w.setting.Config.Handles("packer")})
	assert.Equal(t, []string{"n1"}, w.Best(w.podOf("new", packed)))
	w.configure("schedulerName: packer, pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated}}}]")
	assert.Equal(t, []bool{false, true}, []bool{w.setting.Config.Handles(""), w.setting.Config.Handles("packer")})
	assert.Equal(t, []string{"n0"}, w.Best(w.podOf("new", packed)))
}

// branch is a cluster together with every change that was applied to it.
type branch struct {
	*Cluster
	changes []Change
	pods    []*Pod
}

func (b *branch) apply(change Change) {
	b.Apply(change)
	b.changes = append(b.changes, change)
}

// The test makes enough changes, with enough shapes, to overflow every cache.
func TestForksAndWarmCachesAgreeWithAColdReplay(t *testing.T) {
	w, random := newWorld(t), rand.New(rand.NewPCG(1, 2))
	var shapes []*Shape
	for i := range 3 * maxTallies {
		app, other := fmt.Sprint("a", i%(maxTallies+9)), fmt.Sprint("a", random.IntN(maxTallies))
		rule := []string{
			term("podAntiAffinity", "zone", app), term("podAntiAffinity", kube.LabelHostname, other), term("podAffinity", "zone", app),
			spreadOver("zone", doNotSchedule, app), spreadOver("zone", scheduleAnyway, app), "nodeSelector: {zone: z1}",
		}[random.IntN(6)]
		shapes = append(shapes, w.shape("app: "+app, fmt.Sprintf("priority: %d, %s, %s", i%3, asks(fmt.Sprintf("cpu: %dm", 50+10*(i%50))), rule)))
	}
	var budgets []Budget
	list := func() []Budget { return budgets }
	selectors := []*kube.Selector{
		read[kube.Selector](t, "matchExpressions: [{key: app, operator: In, values: [a1, a3, a4, a6, a9]}]"),
		read[kube.Selector](t, "matchExpressions: [{key: app, operator: NotIn, values: [a1]}]"),
	}
	branches, outcomes := []*branch{{Cluster: NewCluster()}}, map[string]int{}
	for step := range 6000 {
		b, nodeID := branches[random.IntN(len(branches))], random.IntN(12)
		pod := &Pod{ID: len(b.pods), Name: fmt.Sprint(step), Shape: shapes[random.IntN(1+random.IntN(len(shapes)))], Tie: random.Uint64()}
		switch roll := random.IntN(1000); {
		case roll < 2 && len(branches) < 4:
			branches = append(branches, &branch{b.Fork(), slices.Clone(b.changes), slices.Clone(b.pods)})
		case roll < 6:
			b.apply(Change{Op: RemoveNode, NodeID: nodeID})
		case roll < 40:
			b.apply(Change{Op: SetNode, NodeID: nodeID, Node: &Node{
				Name: fmt.Sprint("n", nodeID), Labels: kube.Labels{kube.LabelHostname: fmt.Sprint(nodeID), "zone": fmt.Sprint("z", random.IntN(3))},
				Allocatable: *read[kube.ResourceList](t, "{cpu: 4, pods: 20}"), Unschedulable: roll < 10,
			}})
		case roll < 400 && len(b.pods) > 0:
			b.apply(Change{Op: []Op{Terminate, Unbind, Unbind}[roll%3], Pod: b.pods[random.IntN(len(b.pods))]})
		default:
			if roll%50 == 0 {
				budgets = []Budget{{Namespace: "default", Selector: selectors[random.IntN(2)], Allowed: random.IntN(3)}}
			}
			outcome := b.Schedule(pod, list)
			require.Equal(t, b.Explain(pod, list).Outcome, outcome, "step %d", step)
			if step%10 == 0 {
				cold := NewCluster()
				for _, change := range b.changes {
					cold.Apply(change)
				}
				expected := cold.Explain(pod, list)
				require.Equal(t, expected.Outcome, outcome, "step %d", step)
				require.Equal(t, expected, b.Explain(pod, list), "step %d", step)
				outcomes[fmt.Sprint(outcome.NodeID >= 0, outcome.Victims != nil)]++
			}
			b.pods = append(b.pods, pod)
			if outcome.NodeID >= 0 {
				b.apply(Change{Op: Bind, Pod: pod, NodeID: outcome.NodeID})
			} else if roll%8 == 0 {
				b.apply(Change{Op: Nominate, Pod: pod, NodeID: outcome.Nominated})
			}
		}
	}
	assert.Len(t, branches, 4)
	assert.Len(t, outcomes, 3, "pods were placed, refused, and made room for")
}

func TestCachedDryRunsFollowPDBsAndPriority(t *testing.T) {
	w := newWorld(t)
	w.bind(w.node(""), w.pod("cheap", "app: db", "priority: 1, "+asks("cpu: 4")))
	w.bind(w.node(""), w.pod("dear", "app: web", "priority: 5, "+asks("cpu: 4")))
	db, other := read[kube.Selector](t, "matchLabels: {app: db}"), read[kube.Selector](t, "matchLabels: {app: other}")
	for i, step := range []struct {
		selector                    *kube.Selector
		allowed, priority, expected int
	}{{other, 0, 9, 0}, {db, 0, 9, 1}, {db, 1, 9, 0}, {db, 0, 9, 1}, {db, 0, 3, 0}, {db, 0, 9, 1}, {other, 0, 9, 0}} {
		outcome := w.Schedule(w.pod("new", "", fmt.Sprintf("priority: %d, %s", step.priority, asks("cpu: 1"))), func() []Budget {
			return []Budget{{Namespace: "default", Selector: step.selector, Allowed: step.allowed}}
		})
		assert.Equal(t, step.expected, outcome.Nominated, "step %d", i)
	}
}
