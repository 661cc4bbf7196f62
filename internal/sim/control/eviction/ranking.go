package eviction

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Rank sorts pods into eviction order. In a tie, a pod with no request comes first, because it certainly uses more than zero.
// Any remaining tie is broken at random.
func Rank(c *cluster.Cluster, pods []*cluster.Pod, pressure reason.Pressure) []reason.Rating {
	ratings, resource := make([]reason.Rating, len(pods)), pressure.Resource()
	for i, p := range pods {
		request := p.Shape.Requests.Get(resource)
		usage, stated := uses(p, resource)
		if !stated {
			usage = request
		}
		ratings[i] = reason.Rating{Pod: p.ID, Usage: usage, Request: request, Priority: p.Priority(), Stated: stated, Exempt: control.IsCritical(c, p)}
	}
	slices.SortFunc(ratings, func(a, b reason.Rating) int {
		return cmp.Or(a.Compare(&b), cmp.Compare(min(a.Request, 1), min(b.Request, 1)), cmp.Compare(c.Pods[a.Pod].Tie, c.Pods[b.Pod].Tie), a.Pod-b.Pod)
	})
	return ratings
}

// uses returns a pod's usage according to its annotation. It is at least the sum of the emptyDir volumes that are kept in that resource.
func uses(p *cluster.Pod, resource string) (amount int64, stated bool) {
	usage, _ := p.Meta.Annotations.Usage()
	own, stated := usage[resource]
	for name, volume := range usage {
		if dir, isDir := strings.CutPrefix(name, kube.EmptyDirPrefix); isDir && resource == backing(p.Shape.Spec, dir) {
			amount, stated = max(amount, amount+volume.Value), true
		}
	}
	return max(amount, own.Value), stated
}

// backing returns the resource that an emptyDir volume uses.
func backing(spec *kube.PodSpec, name string) string {
	if slices.ContainsFunc(spec.Volumes, func(v kube.Volume) bool { return v.Name == name && v.EmptyDir != nil && v.EmptyDir.Medium == "Memory" }) {
		return kube.Memory
	}
	return kube.EphemeralStorage
}
