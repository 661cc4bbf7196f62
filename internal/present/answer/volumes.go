package answer

import (
	"cmp"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WhereIs is a clause that says where a claim's volume is.
func WhereIs(disk result.Disk) string {
	is := " is "
	if disk.Claim.Assumed {
		is = " is taken to be "
	}
	return "the volume of the claim " + disk.Claim.Metadata.Name + is + cmp.Or(disk.Volume.Where(), "within reach of every node")
}

// WhyWaited is a predicate for a pod that had its node before it had its volumes.
func WhyWaited(run *result.Run, p *result.Pod) string {
	waits := "waits " + words.Duration(p.Mounted-p.Bound) + " for its "
	switch node, how := run.Handover(p); how {
	case result.Unmounted:
		return waits + "disk, until " + NodeName(run, node) + " has unmounted it"
	case result.OutOfService:
		return waits + "disk, until the out-of-service taint takes it from " + NodeName(run, node)
	case result.Forced:
		return waits + "disk, which is detached by force " + words.Duration(result.ForcedDetachWait) + " after the pod on " + NodeName(run, node) + " has gone"
	case result.NotDetached:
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
	return "; then its replacement cannot have the disk of the claim " + o.Disk.Claim.Metadata.Name + " until the node is back, is marked out of service, or is deleted"
}

// whyPending goes on from "stays Pending".
func whyPending(run *result.Run, lost, next *result.Pod) string {
	if next.Attempt == result.None {
		return ""
	}
	disk := run.BlockingDisk(next)
	if disk == nil {
		return ": " + run.Attempts[next.Attempt].Counts() + run.SayScaleUp(next)
	}
	clause := ": " + WhereIs(*disk) + ", where no node can take it"
	if lost.Node != result.None && run.Nodes[lost.Node].Up() && run.Nodes[lost.Node].Unschedulable {
		clause += " while " + NodeName(run, lost.Node) + " is cordoned"
	}
	return clause + run.SayScaleUp(next)
}

// WhyWaiting adds to the scheduler's words, which name no claim.
func WhyWaiting(run *result.Run, p *result.Pod) string {
	why := run.SayWaiting(p)
	if p.Node != result.None || p.Attempt == result.None || !p.Active() {
		return why
	}
	if disk := run.BlockingDisk(p); disk != nil {
		return why + "; " + WhereIs(*disk)
	}
	for name, claim := range run.ClaimsOf(p, run.Now) {
		if claim != nil && claim.Volume == result.None {
			return why + "; its claim " + name + " has no volume"
		}
	}
	return why
}

func claims(run *result.Run) []report.Claim {
	list := make([]report.Claim, len(run.Claims))
	for i, claim := range run.Claims {
		list[i] = report.Claim{Claim: claim.Key(), Assumed: claim.Assumed, CreatedAt: run.Clock(claim.Created), BoundAt: moment(run, claim.BoundAt),
			GoneAt: moment(run, claim.Gone)}
		if claim.Volume != result.None {
			v := run.Volumes[claim.Volume]
			list[i].Volume, list[i].Where = v.Metadata.Name, v.Where()
			if v.Claim == claim.ID {
				list[i].AttachedTo = NodeName(run, v.Node)
			}
		}
	}
	return list
}
