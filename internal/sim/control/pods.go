// Package control holds what several controllers share. Each package below it is one component of Kubernetes,
// which owns its state, hears of changes from the cluster, and imports no other.
package control

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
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
