// Package control holds the code that several controllers share.
// Each package below it simulates one Kubernetes component, owns its state, and imports no other controller.
// A controller learns about changes through cluster.Topics, and reads another controller's state through cluster.Questions.
package control

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Worth ranks a pod for a scale-down. The pod with the lowest value is deleted first.
type Worth [6]int64

// Progress is the first thing that every controller ranks pods by. It counts one step each for being scheduled, Running and Ready.
func Progress(p *cluster.Pod) (steps int64) {
	for _, reached := range [...]bool{p.Node != cluster.None, p.Phase() == "Running", p.Ready} {
		if reached {
			steps++
		}
	}
	return steps
}

// LeastWorth returns the count pods with the lowest Worth.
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

// Available reports whether a pod has been Ready for minReadySeconds. If not, it schedules a sync for the time when the pod becomes available.
func Available(c *cluster.Cluster, p *cluster.Pod) bool {
	at := c.AvailableAt(p)
	if at > c.Now {
		c.Workload(c.Root(p)).EnqueueAt(at)
	}
	return at <= c.Now
}

// IsCritical reports whether the pod is critical, which means that node pressure never makes the kubelet evict or reject it.
func IsCritical(c *cluster.Cluster, p *cluster.Pod) bool {
	const systemCritical = 2_000_000_000
	return c.Workloads[p.Owner].Kind == cluster.StaticKind || p.Priority() >= systemCritical
}

// AssumeRuntime reports the assumed runtime of a workload's pods when the input does not give one.
func AssumeRuntime(c *cluster.Cluster, w *cluster.Workload) {
	c.Assume(w.Item, w.SpecPath()+".containers",
		"Each %s pod is assumed to run for %s. To override this, add an annotation such as `%s: 20m` to the pod template.",
		words.Code(c.Workloads[w.Root].Name), words.Duration(kube.AssumedRuntime), kube.AnnotationRuntime)
}

// ProtectedUntil returns when a pod's do-not-disrupt annotation stops protecting it from Karpenter. That is in the past for a pod without one.
func ProtectedUntil(p *cluster.Pod) cluster.Time {
	length := platform.ProtectedFor(p.Meta.Annotations)
	if length == 0 || !p.Active() {
		return -1
	}
	return cluster.Add(min(p.Started, p.Bound), length)
}
