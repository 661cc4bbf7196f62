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

// Rank orders pods for eviction. Of equals, one that requests nothing goes first, since it surely uses something; then the seed picks.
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

// uses is what a pod's annotation says that it uses. Its ephemeral storage is at least that of its volumes.
func uses(p *cluster.Pod, resource string) (amount int64, stated bool) {
	usage, _ := p.Meta.Annotations.Usage()
	own, stated := usage[resource]
	for name, volume := range usage {
		if resource == kube.EphemeralStorage && strings.HasPrefix(name, kube.EmptyDirPrefix) {
			amount, stated = max(amount, amount+volume.Value), true
		}
	}
	return max(amount, own.Value), stated
}
