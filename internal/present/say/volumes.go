package say

import (
	"cmp"
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WhereIs says which nodes can use the volume of a PVC.
func WhereIs(disk result.Disk) string { return words.Capital(volumeIs(disk)) + "." }

// volumeIs is WhereIs as a clause.
func volumeIs(disk result.Disk) string {
	template := "the volume of PVC %s is %s"
	if disk.Claim.Assumed() {
		template = "the volume of PVC %s is assumed to be %s"
	}
	return fmt.Sprintf(template, words.Code(disk.Claim.Name()), cmp.Or(disk.Volume.Location(), "available to every node"))
}

// volumeIsOutOfReach is a clause that says that a pod can't be scheduled where its volume is.
func volumeIsOutOfReach(disk result.Disk) string {
	if disk.Volume.IsLocal() {
		return volumeIs(disk) + ", where the pod can't be scheduled"
	}
	return volumeIs(disk) + ", where no node can run the pod"
}

// WhyWaited is for a pod that was scheduled before its volumes could be attached. The subject names the pod, and begins with a capital letter.
func WhyWaited(run *result.Run, p result.Pod, subject string) string {
	from, how := run.Handover(p)
	wait, node := words.Duration(p.Mounted()-p.Bound()), words.Code(run.NodeName(from))
	switch how {
	case history.Unmounted:
		return fmt.Sprintf("%s waits %s for %s to unmount the volume.", subject, wait, node)
	case history.OutOfService:
		return fmt.Sprintf("%s waits %s for its volume, until the out-of-service taint detaches the volume from %s.", subject, wait, node)
	case history.Forced:
		return fmt.Sprintf("%s waits %s for its volume to be force-detached from %s. That happens at least %s after the old pod is deleted.",
			subject, wait, node, words.Duration(result.ForcedDetachWait))
	case history.NotDetached:
	}
	return fmt.Sprintf("%s waits %s for its volumes.", subject, wait)
}

// thenVolume says that a volume would keep the replacement from starting after a node failure. It is "" if none would.
func thenVolume(o result.Outlook) string {
	switch {
	case o.Disk == nil:
		return ""
	case o.Disk.Volume.IsLocal():
		return fmt.Sprintf("The replacement pod would stay Pending, because %s.", volumeIs(*o.Disk))
	}
	return fmt.Sprintf("The replacement pod can't attach PVC %s until the node recovers, is tainted out-of-service or is deleted.",
		words.Code(o.Disk.Claim.Name()))
}

// whyUnmounted explains why a pod is stuck in ContainerCreating. The subject begins with a capital letter.
func whyUnmounted(subject string, m reason.Mount) string {
	claim, node, forced := words.Code(m.Claim), words.Code(m.Node), words.Duration(result.ForcedDetachWait)
	switch m.Kind {
	case reason.ClaimMissing:
		return fmt.Sprintf("%s is stuck in ContainerCreating because PVC %s doesn't exist.", subject, claim)
	case reason.ClaimUnbound:
		return fmt.Sprintf("%s is stuck in ContainerCreating because PVC %s is not bound to a volume. "+
			"A pod with `nodeName` bypasses the scheduler, which would have chosen one.", subject, claim)
	case reason.DiskNotUnmounted:
		return fmt.Sprintf("%s is in ContainerCreating because %s hasn't unmounted PVC %s. "+
			"If that node is not Ready, the volume is force-detached %s after the old pod was deleted.", subject, node, claim, forced)
	case reason.DiskOnSilentNode:
		return fmt.Sprintf("%s is stuck in ContainerCreating because PVC %s is still attached to %s, which is unreachable. "+
			"To release it immediately, taint %[3]s out-of-service. To release it after %s, force-delete the old pod or delete the Node.",
			subject, claim, node, forced)
	case reason.DiskInUse:
		return fmt.Sprintf("%s is stuck in ContainerCreating because %s on %s is still using PVC %s. The volume can be attached to only one node at a time.",
			subject, m.Holder.The(), node, claim)
	case reason.AwaitsAttach:
		return fmt.Sprintf("%s is in ContainerCreating until the controller manager attaches its volumes.", subject)
	}
	return unworded(m.Kind)
}
