// Package podgc force-deletes the pods on nodes that are deleted or out of service.
package podgc

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// The garbage collector's timings.
const (
	Period     = 20 * time.Second // the time between two passes
	OrphanWait = 40 * time.Second // how long it waits before it treats a missing node as deleted
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster    *cluster.Cluster
	quarantine cluster.Alarm
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	c.quarantine = in.NewAlarm(cluster.GarbageIsCollected, func(id int) { c.collectOrphans(in.Nodes[id]) })
	in.On.NodeDeleted.Watch(c.lookAt)
	in.On.NodeRelisted.Watch(c.lookAt)
	in.On.NodeEdited.Watch(func(edit cluster.NodeEdit) { c.collectOutOfService(edit.Node) })
	in.On.PodTerminating.Watch(func(t cluster.Termination) { c.collectOutOfService(in.Nodes[t.Pod.Node]) })
	in.On.PodBound.Watch(func(b cluster.Binding) {
		if b.Pod.Orphan {
			c.lookAt(in.Nodes[b.Pod.Node])
		}
	})
}

// IsConsequence implements control.Routine. The timer counts if losing any pod on its node would be an effect of the what-if.
func (c *Controller) IsConsequence(t cluster.Timer, so *control.Consequences) bool {
	return slices.ContainsFunc(c.cluster.Nodes[t.ID].Pods, func(id int) bool { return so.IsLoss(c.cluster.Pods[id]) })
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	return new(*c)
}

func (c *Controller) lookAt(n *cluster.Node) {
	if n.Deleted {
		c.cluster.SetTimer(c.quarantine, c.cluster.After(OrphanWait), n.ID)
	} else {
		c.collectOutOfService(n)
	}
}

func (c *Controller) collectOrphans(n *cluster.Node) {
	if c.cluster.ManagerDown() {
		return
	}
	for _, id := range c.cluster.Node(n).Ended() {
		c.cluster.Pod(c.cluster.Pods[id]).Delete(0)
	}
	for _, id := range slices.Clone(n.Pods) {
		p := c.cluster.Pods[id]
		c.cluster.Warn(p.Key(), "DeletionByPodGC", "PodGC: node no longer exists")
		if p.Active() {
			c.cluster.Pod(p).Evict(history.Eviction{Cause: history.ByNodeDeleted}, 0)
		}
		c.cluster.Pod(p).Remove()
	}
}

// collectOutOfService force-deletes the Terminating pods on a node that is not Ready and has the out-of-service taint, with any effect.
func (c *Controller) collectOutOfService(n *cluster.Node) {
	if n.Condition == history.Ready || c.cluster.ManagerDown() ||
		!slices.ContainsFunc(n.Taints, func(t kube.Taint) bool { return t.Key == taint.OutOfService }) {
		return
	}
	for _, id := range slices.Clone(n.Pods) {
		if p := c.cluster.Pods[id]; p.Deleted != cluster.Never {
			c.cluster.Warn(p.Key(), "DeletionByPodGC", "PodGC force-deleted this Terminating pod because its node is out of service.")
			c.cluster.Pod(p).Remove()
		}
	}
}
