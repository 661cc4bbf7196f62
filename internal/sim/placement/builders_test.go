package placement

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func read[T any](t testing.TB, text string) *T {
	t.Helper()
	root, fault := tree.ParseYAML(text)
	require.Nil(t, fault)
	result := new(T)
	require.Empty(t, schema.Decode(root, result, false))
	return result
}

// world builds a cluster from YAML snippets. Nodes are named n0, n1 and so on.
type world struct {
	*Cluster
	t           testing.TB
	nodes, pods int
	budgets     []Budget
}

func newWorld(t testing.TB) *world { return &world{Cluster: NewCluster(), t: t} }

func (w *world) configure(profile string) {
	w.Apply(Change{Op: Configure, Setting: &Setting{Config: read[Config](w.t, "profiles: [{"+profile+"}]")}})
}

// node adds a node with 4 CPUs, 8Gi of memory and the given labels.
func (w *world) node(labels string, edits ...func(*Node)) int {
	name := fmt.Sprint("n", w.nodes)
	node := &Node{
		Name: name, Labels: read[kube.Labels](w.t, "{"+labels+"}").With(kube.LabelHostname, name),
		Allocatable: *read[kube.ResourceList](w.t, "{cpu: 4, memory: 8Gi, pods: 110}"),
	}
	for _, edit := range edits {
		edit(node)
	}
	w.Apply(Change{Op: SetNode, NodeID: w.nodes, Node: node})
	w.nodes++
	return w.nodes - 1
}

func (w *world) shape(labels, spec string) *Shape {
	return NewShape("default", *read[kube.Labels](w.t, "{"+labels+"}"), read[kube.PodSpec](w.t, "{"+spec+"}"), nil, nil)
}

func (w *world) podOf(name string, shape *Shape) *Pod {
	w.pods++
	return &Pod{ID: w.pods - 1, Name: "default/" + name, Shape: shape, Tie: uint64(w.pods)}
}

func (w *world) pod(name, labels, spec string) *Pod { return w.podOf(name, w.shape(labels, spec)) }

// bind binds a pod to a node. Pods get start times in the order in which they were created.
func (w *world) bind(node int, pod *Pod) *Pod {
	w.Apply(Change{Op: Bind, NodeID: node, Pod: pod, Started: time.Duration(pod.ID) * time.Second})
	return pod
}

func (w *world) explain(pod *Pod) Explanation {
	return w.Explain(pod, func() []Budget { return w.budgets })
}

func asks(requests string) string {
	return "containers: [{name: app, resources: {requests: {" + requests + "}}}]"
}

func term(kind, key, app string) string {
	return fmt.Sprintf("affinity: {%s: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: %s, labelSelector: {matchLabels: {app: %s}}}]}}", kind, key, app)
}

func spreadOver(key, when, app string) string {
	return fmt.Sprintf("topologySpreadConstraints: [{maxSkew: 1, topologyKey: %s, whenUnsatisfiable: %s, labelSelector: {matchLabels: {app: %s}}}]", key, when, app)
}

func rawScore(t *testing.T, v Verdict, plugin string) int64 {
	t.Helper()
	for _, s := range v.Scores {
		if s.Plugin == plugin {
			return s.Raw
		}
	}
	require.Fail(t, "no score from "+plugin)
	return 0
}

// Sentence summarizes an explanation. An external test file sets it, because the say package imports this one.
var Sentence func(*Explanation) string
