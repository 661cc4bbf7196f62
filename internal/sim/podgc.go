package sim

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/taint"
)

// Pod garbage collection.
const (
	collectorPeriod = 20 * time.Second
	orphanWait      = 40 * time.Second
)

func (r *Run) deleteNode(n *Node) {
	r.log(n.object(), "RemovingNode", "Removing Node "+n.Name+" from Controller")
	r.dequeue(n)
	r.silence(n, func() { n.Deleted = true })
	if !n.Inferred {
		r.change(placement.Change{Op: placement.RemoveNode, NodeID: n.ID})
	}
	r.nodesChanged()
	r.resumeRollout(n)
	r.awaitCollector(n)
}

func (r *Run) awaitCollector(n *Node) { r.setTimer(r.after(orphanWait), nodeCollected, n.ID) }

func (r *Run) collectOrphans(n *Node) {
	if r.controllersDown() {
		return
	}
	for _, id := range slices.Clone(n.pods) {
		p := r.Pods[id]
		r.warn(p.object(), "DeletionByPodGC", "PodGC: node no longer exists")
		if p.Active() {
			r.evict(p, Eviction{Cause: ByNodeDeleted}, 0)
		} else {
			r.remove(p)
		}
	}
}

// collectOutOfService force-deletes the terminating pods of a node that is not Ready and has the taint, with any effect.
func (r *Run) collectOutOfService(n *Node) {
	if n.Condition == Ready || r.controllersDown() || !slices.ContainsFunc(n.Taints, func(t kube.Taint) bool { return t.Key == taint.OutOfService }) {
		return
	}
	for _, id := range slices.Clone(n.pods) {
		if p := r.Pods[id]; p.Deleted != Never {
			r.warn(p.object(), "DeletionByPodGC", "PodGC: the node is out of service, so its terminating pod is deleted by force")
			r.remove(p)
		}
	}
}
