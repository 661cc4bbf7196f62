package say

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WhereIs is a clause that says where a claim's volume is.
func WhereIs(disk result.Disk) string {
	is := " is "
	if disk.Claim.Assumed() {
		is = " is taken to be "
	}
	return "the volume of the claim " + disk.Claim.Name() + is + cmp.Or(disk.Volume.Where(), "within reach of every node")
}

// WhyWaited is a predicate for a pod that had its node before it had its volumes.
func WhyWaited(run *result.Run, p result.Pod) string {
	waits := "waits " + words.Duration(p.Mounted()-p.Bound()) + " for its "
	switch node, how := run.Handover(p); how {
	case history.Unmounted:
		return waits + "disk, until " + run.NodeName(node) + " has unmounted it"
	case history.OutOfService:
		return waits + "disk, until the out-of-service taint takes it from " + run.NodeName(node)
	case history.Forced:
		return waits + "disk, which is detached by force " + words.Duration(result.ForcedDetachWait) + " after the pod on " + run.NodeName(node) + " has gone"
	case history.NotDetached:
	}
	return waits + "volumes"
}

// ThenDisk goes on from a countdown, if a disk will keep the replacement from starting. Else it is "".
func ThenDisk(o result.Outlook) string {
	switch {
	case o.Disk == nil:
		return ""
	case o.Disk.Volume.IsLocal():
		return "; then its replacement stays Pending, as " + WhereIs(*o.Disk)
	}
	return "; then its replacement cannot have the disk of the claim " + o.Disk.Claim.Name() +
		" until the node is back, is marked out of service, or is deleted"
}

// whyStaysPending goes on from "stays Pending".
func whyStaysPending(run *result.Run, lost, next result.Pod) string {
	if next.Attempt() == result.None {
		return ""
	}
	disk := run.BlockingDisk(next)
	if disk == nil {
		return ": " + words.Join("; ", run.Attempts().At(next.Attempt()).Counts, ScaleUp(run.ScaleUp(next)))
	}
	clause := ": " + WhereIs(*disk) + ", where no node can take it"
	if lost.Node() != result.None && run.Node(lost.Node()).State().Up() && run.Node(lost.Node()).State().Unschedulable {
		clause += " while " + run.NodeName(lost.Node()) + " is cordoned"
	}
	return words.Join("; ", clause, ScaleUp(run.ScaleUp(next)))
}

func whyUnmounted(m reason.Mount) string {
	waits, forced := "it waits for the disk of the claim "+m.Claim+", which ", words.Duration(result.ForcedDetachWait)
	switch m.Kind {
	case reason.ClaimMissing:
		return "there is no claim " + m.Claim
	case reason.ClaimUnbound:
		return "its claim " + m.Claim + " is unbound, and a pod with nodeName passes by the scheduler, which would choose a volume"
	case reason.DiskNotUnmounted:
		return waits + m.Node + " has not unmounted: it is detached by force " + forced + " after the last pod there went, if the node is not Ready"
	case reason.DiskOnSilentNode:
		return waits + "the silent node " + m.Node + " keeps for as long as " + m.Holder.Name + " exists. " +
			"The out-of-service taint frees it at once, and deleting that pod by force or the Node frees it after " + forced
	case reason.DiskInUse:
		return waits + m.Holder.Name + " has on " + m.Node + ", and only one node can have it"
	case reason.AwaitsAttach:
		return "it waits for the controller manager to attach its disks"
	}
	return unworded(m.Kind)
}
