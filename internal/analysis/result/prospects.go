package result

import (
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Prospect is what would keep a pod's replacement Pending if the old pod were deleted now. The zero value means that it would be scheduled.
type Prospect struct {
	Counts string // This is the scheduler's count of the nodes by the reason for which each is filtered out.
	Disk   *Disk  // This volume ties the pod to nodes that can't run it. It may be nil.
}

// ProspectOf tries to schedule a pod again when the simulation has ended, as if its old self had been deleted.
func (r *Run) ProspectOf(p Pod) Prospect {
	view := r.cluster.Ask.SchedulerView()
	view.Apply(placement.Change{Op: placement.Unbind, Pod: p.of.Pod})
	outcome := view.Schedule(p.of.Pod, func() []placement.Budget { return nil })
	if outcome.NodeID != None || outcome.Nominated != None {
		return Prospect{}
	}
	prospect := Prospect{Counts: outcome.Counts}
	if outcome.ByVolume {
		prospect.Disk = r.FindDisk(p, r.Now(), Disk.IsTied)
	}
	return prospect
}
