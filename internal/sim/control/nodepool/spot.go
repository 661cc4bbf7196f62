package nodepool

import (
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const shutdownMessage = "Pod was terminated in response to imminent node shutdown."

// giveNotice starts the reclaim of a spot node.
func (c *Controller) giveNotice(r cluster.Reclamation) {
	in, n, spot := c.cluster, r.Node, r.Node.Platform.Spot
	in.Warn(n.Key(), "SpotInterrupted", fmt.Sprintf("Spot node %s will be reclaimed in %s.", words.Code(n.Name), words.Duration(r.Notice)))
	in.SetTimer(c.reclaims, in.After(r.Notice), n.ID)
	if c.machines.At(n.ID).noticed {
		return
	}
	c.machines.Of(n.ID).noticed = true
	if n.Platform != platform.None {
		in.Explain(r.Origin.Item, problem.Note, problem.PoolAssumed, r.Origin.Path, reason.SpotDefaults{Platform: n.Platform.Title, Spot: spot})
	}
	if spot.Refill == platform.AtNotice {
		c.refill(n)
	}
	switch {
	case r.Notice > 0 && spot.Drains:
		c.machines[n.ID].noticeDrain = len(in.Drains) + 1
		in.StartDrain([]int{n.ID}, command.Thorough, cluster.OriginAt(r.Origin.Item, r.Origin.Path))
	case r.Notice > 0 && spot.Shutdown > 0:
		in.Node(n).Cordon(true) // The kubelet rejects new pods while it shuts down.
		for _, id := range slices.Clone(n.Pods) {
			if p := in.Pods[id]; p.Active() && in.Workloads[p.Owner].Kind != "DaemonSet" && in.Workloads[p.Owner].Kind != cluster.StaticKind {
				c.terminate(p, min(p.Shape.Spec.Grace(), spot.Shutdown))
			}
		}
	}
}

func (c *Controller) terminate(p *cluster.Pod, grace time.Duration) {
	c.cluster.Warn(p.Key(), "Terminated", shutdownMessage)
	c.cluster.Pod(p).Evict(history.Eviction{Cause: history.ByReclaim}, grace)
}

func (c *Controller) refill(n *cluster.Node) {
	if pool := c.PoolOf(n); pool == nil || pool.ReplaceAfter == nil || pool.ReplaceAfter.Duration.Duration != cluster.Never {
		c.start(c.copyOf(n))
	}
}

// reclaim deletes a spot node and terminates the pods that are still on it.
func (c *Controller) reclaim(n *cluster.Node) {
	in, spot := c.cluster, n.Platform.Spot
	if drain := c.machines.At(n.ID).noticeDrain; drain > 0 {
		in.Drain(in.Drains[drain-1]).Abort()
	}
	if n.Deleted {
		return
	}
	if spot.KeepsNode {
		in.Node(n).FailBy(platform.Terminated)
		return
	}
	failure := platform.Frozen // Nothing repairs a frozen node that has been deleted.
	if pool := c.PoolOf(n); spot.Refill == platform.NoRefill && pool != nil && pool.ReplaceAfter != nil && in.Spec.Platform != platform.None.Name {
		failure = platform.Terminated // The Scenario's replaceAfter keeps the pool's size where the platform doesn't.
	}
	in.Node(n).FailBy(failure)
	in.Node(n).Delete()
	for _, id := range slices.Clone(n.Pods) {
		if in.Pods[id].Active() {
			c.terminate(in.Pods[id], 0)
		}
		in.Pod(in.Pods[id]).Remove()
	}
	if spot.Refill == platform.AtReclaim {
		c.refill(n)
	}
}
