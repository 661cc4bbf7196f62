// Package control holds what several controllers share. Each package below it is one component of Kubernetes,
// which owns its state, hears of changes from the cluster, and imports no other.
package control

import (
	"slices"
	"sort"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// LeastUseful orders pods as the controller does when it scales down.
func LeastUseful(c *cluster.Cluster, w *cluster.Workload) []*cluster.Pod {
	pods, perNode := c.Workload(w).ActivePods(), map[int]int64{}
	for _, p := range pods {
		perNode[p.Node]++
	}
	worth := func(p *cluster.Pod) []int64 {
		var progress, cost int64
		for _, reached := range []bool{p.Node != cluster.None, p.Started != cluster.Never, p.Ready} {
			if reached {
				progress++
			}
		}
		if p.Item != nil {
			cost, _ = strconv.ParseInt(p.Item.Object.Head().Metadata.Annotations[kube.AnnotationCost], 10, 32)
		}
		return []int64{progress, cost, -perNode[p.Node], -int64(p.Started), -int64(p.ID)}
	}
	sort.Slice(pods, func(i, j int) bool { return slices.Compare(worth(pods[i]), worth(pods[j])) < 0 })
	return pods
}

// Available reports whether a pod has been ready for long enough, and asks for a sync when it will have been.
func Available(c *cluster.Cluster, p *cluster.Pod, minReadySeconds int64) bool {
	if !p.Ready {
		return false
	}
	at := p.Started + kube.Seconds(minReadySeconds)
	c.Workload(c.Root(p)).EnqueueAt(at)
	return at <= c.Now || p.Item != nil
}
