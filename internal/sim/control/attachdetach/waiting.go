package attachdetach

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Awaited returns the last volume that a pod had to wait for, or None.
func (c *Controller) Awaited(p *cluster.Pod) int {
	if volume, found := c.awaited[p.ID]; found {
		return volume
	}
	return cluster.None
}

// wantsVolumes reports whether the pod's volumes must stay attached to its node. A Terminating pod on an unreachable node still counts as running.
func wantsVolumes(p *cluster.Pod) bool {
	return p.Node != cluster.None && p.Stopped == cluster.Never && (p.Deleted == cluster.Never || p.Started != cluster.Never)
}

// holdersOf lists the pods that keep a volume attached to its current node.
func (c *Controller) holdersOf(v *cluster.Volume) (holders []*cluster.Pod) {
	if v.Claim == cluster.None {
		return nil
	}
	for p := range c.cluster.UsersOf(c.cluster.Claims[v.Claim].Key()) {
		if p.Node == v.Node && wantsVolumes(p) {
			holders = append(holders, p)
		}
	}
	return holders
}

// awaitsForcedDetach reports whether the pod is waiting for a volume whose forced detach timer is running.
func (c *Controller) awaitsForcedDetach(p *cluster.Pod) bool {
	_, counting := c.unwanted[c.Awaited(p)]
	return counting && p.Mounted == cluster.Never
}

// waitsForOlder reports whether a Deployment's pod is waiting for a volume that a Ready pod of another revision is using.
func (c *Controller) waitsForOlder(p *cluster.Pod) bool {
	in := c.cluster
	if p.Mounted != cluster.Never || c.Awaited(p) == cluster.None || !kube.Deploys(in.Root(p).Kind) {
		return false
	}
	return slices.ContainsFunc(c.holdersOf(in.Volumes[c.Awaited(p)]), func(holder *cluster.Pod) bool {
		return holder.Ready && in.Root(holder) == in.Root(p) && holder.Revision != p.Revision
	})
}

// whyUnmounted explains the first volume that a scheduled pod is missing.
func (c *Controller) whyUnmounted(p *cluster.Pod) reason.Mount {
	in := c.cluster
	for name, claim := range in.ClaimsOf(p, in.Now) {
		if claim == nil {
			return reason.Mount{Kind: reason.ClaimMissing, Claim: name}
		}
		if claim.Volume == cluster.None {
			return reason.Mount{Kind: reason.ClaimUnbound, Claim: name}
		}
		if v := in.Volumes[claim.Volume]; v.Node != cluster.None && v.Node != p.Node {
			return c.whyHeld(v, name)
		}
	}
	return reason.Mount{Kind: reason.AwaitsAttach}
}

func (c *Controller) whyHeld(v *cluster.Volume, claim string) reason.Mount {
	n := c.cluster.Nodes[v.Node]
	why := reason.Mount{Kind: reason.DiskNotUnmounted, Claim: claim, Node: n.Name}
	if holders := c.holdersOf(v); holders != nil {
		why.Kind, why.Holder = reason.DiskInUse, holders[0].Mention()
		if n.Silent() {
			why.Kind = reason.DiskOnSilentNode
		}
	}
	return why
}
