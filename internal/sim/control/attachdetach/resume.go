package attachdetach

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// resume attaches the volumes that unreachable nodes list in their status. Such a node may have a volume although none of its pods remains.
func (c *Controller) resume(cluster.Time) {
	in, hosts := c.cluster, map[string]*cluster.Node{}
	for _, n := range in.Nodes {
		if n.Silent() && n.Item != nil {
			for _, attached := range n.Item.Object.(*kube.Node).Status.VolumesAttached {
				hosts[attached.Name] = n
			}
		}
	}
	if len(hosts) == 0 {
		return
	}
	for _, v := range in.Volumes {
		driver, handle := v.Driver()
		name := "kubernetes.io/csi/" + driver + "^" + handle
		if n := hosts[name]; n != nil && control.IsExclusive(in, v) {
			in.Volume(v).Attach(n.ID)
			*c.inUse.Of(v.ID), c.changed = slices.Contains(n.Item.Object.(*kube.Node).Status.VolumesInUse, name), append(c.changed, v.ID)
		}
	}
}

// unwantedSince returns when the wait for a forced detach began. That is now, unless the volume was already unwanted in a dump.
// The dump doesn't show when the old pod was removed. Its replacement was created at the same time, unless it was evicted earlier.
func (c *Controller) unwantedSince(v *cluster.Volume) cluster.Time {
	in := c.cluster
	if in.Stage > cluster.Placing || v.Claim == cluster.None {
		return in.Now
	}
	claim := in.Claims[v.Claim]
	for p := range in.UsersOf(claim.Key()) {
		if born := in.Pod(p).Born(); born < 0 && born+ForcedDetachWait > 0 && p.Active() {
			in.Assume(claim.Item, "metadata.name", "The %s wait before the volume of PVC %s is force-detached from %s is assumed to have begun when %s was created. "+
				"If the old pod was removed later than that, the wait ends later.",
				words.Duration(ForcedDetachWait), words.Code(claim.Metadata.Name), words.Code(in.Nodes[v.Node].Name), p.Mention().A())
			return born
		}
	}
	return in.Now
}
