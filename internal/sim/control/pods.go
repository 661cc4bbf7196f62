// Package control holds what several controllers share. Each package below it is one component of Kubernetes,
// which owns its state and imports no other. It hears of changes through the cluster's topics, and asks about another's state through its questions.
package control

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Worth orders pods for a scale-down: the least goes first.
type Worth [6]int64

// Progress is what every controller looks at first: whether the pod has a node, runs, and is ready.
func Progress(p *cluster.Pod) (steps int64) {
	for _, reached := range [...]bool{p.Node != cluster.None, p.Phase() == "Running", p.Ready} {
		if reached {
			steps++
		}
	}
	return steps
}

// LeastWorth picks that many of the pods.
func LeastWorth(pods []*cluster.Pod, count int, worth func(*cluster.Pod) Worth) []*cluster.Pod {
	type rated struct {
		pod   *cluster.Pod
		worth Worth
	}
	all := make([]rated, len(pods))
	for i, p := range pods {
		all[i] = rated{p, worth(p)}
	}
	compare := func(a, b rated) int { return cmp.Or(slices.Compare(a.worth[:], b.worth[:]), b.pod.ID-a.pod.ID) }
	if count == 1 {
		return []*cluster.Pod{slices.MinFunc(all, compare).pod}
	}
	slices.SortFunc(all, compare)
	chosen := make([]*cluster.Pod, count)
	for i := range chosen {
		chosen[i] = all[i].pod
	}
	return chosen
}

// Available reports whether a pod has been ready for long enough, and asks for a sync when it will have been.
func Available(c *cluster.Cluster, p *cluster.Pod) bool {
	at := c.AvailableAt(p)
	if at > c.Now {
		c.Workload(c.Root(p)).EnqueueAt(at)
	}
	return at <= c.Now
}

// IsCritical reports whether a kubelet never evicts or refuses the pod.
func IsCritical(c *cluster.Cluster, p *cluster.Pod) bool {
	const systemCritical = 2_000_000_000
	return c.Workloads[p.Owner].Kind == cluster.StaticKind || p.Priority() >= systemCritical
}

// AssumeRuntime notes that nothing tells how long a workload's pods run.
func AssumeRuntime(c *cluster.Cluster, w *cluster.Workload) {
	c.Assume(w.Item, w.SpecPath()+".containers", "Each pod of %s is assumed to run for %s. To say otherwise, annotate its pod template with %s: 20m.",
		c.Workloads[w.Root].Name, words.Duration(kube.AssumedRuntime), kube.AnnotationRuntime)
}
