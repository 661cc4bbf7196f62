package replicaset

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
)

// worth ranks a pod for a scale-down.
// It prefers to keep pods that share their node with fewer pods of the same Deployment, and then older pods.
// Ages are compared on a logarithmic scale, and ties are broken at random. The second result is the time when the rank can next change.
func (c *Controller) worth(p *cluster.Pod, crowd int64) (control.Worth, cluster.Time) {
	now := c.cluster.Now
	var cost int64
	if text, stated := p.Meta.Annotations[kube.AnnotationCost]; stated {
		cost, _ = strconv.ParseInt(text, 10, 32)
	}
	if !p.Ready { // The pod may start at any time, so its rank cannot be cached.
		return control.Worth{control.Progress(p), cost, -crowd, -int64(p.Restarts), int64(bits.Len64(uint64(max(0, now-c.cluster.Pod(p).Born())))), int64(p.Tie)}, now
	}
	const oldest = 62 // a later moment would overflow
	age, until := bits.Len64(uint64(max(0, now-p.Transition))), cluster.Never
	if age <= oldest {
		until = p.Transition + 1<<age
	}
	return control.Worth{control.Progress(p), cost, -crowd, int64(age), -int64(p.Restarts), int64(p.Tie)}, until
}

// leastWorth picks the pods that a scale-down deletes.
func (c *Controller) leastWorth(w *cluster.Workload, count int) []*cluster.Pod {
	const many = 64
	if w.Active < many {
		delete(c.rankings, w.ID)
	} else if p := c.leastByNode(w, count); p != nil {
		return []*cluster.Pod{p}
	}
	in, crowd := c.cluster, map[int]int64{}
	if w.Root != w.ID {
		for p := range in.Family(in.Workloads[w.Root]) {
			if p.Active() {
				crowd[p.Node]++
			}
		}
	}
	return control.LeastWorth(in.Workload(w).ActivePods(), count, func(p *cluster.Pod) control.Worth {
		value, _ := c.worth(p, crowd[p.Node])
		return value
	})
}

// rank caches the lowest-ranked pod of one ReplicaSet on one node, so that a large rollout does not rank every pod for each deletion.
type rank struct {
	least   *cluster.Pod
	worth   control.Worth // excludes the crowd, which is the number of related pods on the node
	pods    int
	until   cluster.Time // The entry is valid until this time, unless one of its pods changes.
	crowd   int64
	counted bool
}

// leastByNode uses the per-node cache to pick the pod to delete. It returns nil if more than one pod is needed or some pod is not scheduled yet.
func (c *Controller) leastByNode(w *cluster.Workload, count int) *cluster.Pod {
	if count > 1 {
		return nil
	}
	ranks := c.rankings[w.ID]
	if ranks == nil {
		ranks = new(cluster.Table[rank])
		c.rankings[w.ID] = ranks
	}
	var all rank
	for _, n := range c.cluster.Nodes {
		r := ranks.Of(n.ID)
		if r.until <= c.cluster.Now {
			c.rate(r, n, w)
		}
		all.pods += r.pods
		if r.least != nil {
			value := r.worth
			value[2] = -c.crowdOn(r, n, w)
			all.consider(r.least, value)
		}
	}
	if all.pods != w.Active {
		return nil
	}
	return all.least
}

func (c *Controller) rate(r *rank, n *cluster.Node, w *cluster.Workload) {
	r.least, r.pods, r.until = nil, 0, cluster.Never
	for _, id := range n.Pods {
		if p := c.cluster.Pods[id]; p.Owner == w.ID && p.Active() {
			value, until := c.worth(p, 0)
			r.pods, r.until = r.pods+1, min(r.until, until)
			r.consider(p, value)
		}
	}
}

func (c *Controller) crowdOn(r *rank, n *cluster.Node, w *cluster.Workload) int64 {
	if in := c.cluster; !r.counted && w.Root != w.ID {
		r.crowd, r.counted = 0, true
		for _, id := range n.Pods {
			if p := in.Pods[id]; p.Active() && (p.Owner == w.ID || in.Workloads[p.Owner].Root == w.Root) {
				r.crowd++
			}
		}
	}
	return r.crowd
}

func (r *rank) consider(p *cluster.Pod, value control.Worth) {
	if order := slices.Compare(value[:], r.worth[:]); r.least == nil || order < 0 || order == 0 && p.ID > r.least.ID {
		r.least, r.worth = p, value
	}
}

func (c *Controller) forget(p *cluster.Pod) {
	for id, ranks := range c.rankings {
		if p.Node == cluster.None {
			return
		}
		r := ranks.Of(p.Node)
		r.counted = false
		if p.Owner == id {
			r.until = 0
		}
	}
}
