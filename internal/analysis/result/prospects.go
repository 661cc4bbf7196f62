package result

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Prospect is everything that keeps a replacement pod Pending. The zero value means that it can be scheduled.
type Prospect struct {
	// Disk is a volume that ties the pod to nodes that can't run it. It may be nil.
	Disk *Disk
	// Counts is the scheduler's count of the nodes by the reason for which each is filtered out. It is "" if the volume explains everything.
	Counts string
}

// ProspectOf tries to schedule a pod again when the simulation has ended, as if the old pod had been deleted.
func (r *Run) ProspectOf(p Pod) Prospect {
	view := r.cluster.Ask.SchedulerView()
	view.Apply(placement.Change{Op: placement.Unbind, Pod: p.of.Pod})
	outcome := view.Schedule(p.of.Pod, func() []placement.Budget { return nil })
	if outcome.NodeID != None || outcome.Nominated != None {
		return Prospect{}
	}
	return r.prospectAfter(p, outcome)
}

// ProspectOfPending is for a pod that the scheduler has already tried.
func (r *Run) ProspectOfPending(p Pod) Prospect {
	return r.prospectAfter(p, r.Attempts().At(p.Attempt()).Outcome)
}

// HiddenCauses says what keeps a pod Pending when the simulation ends, beyond what its manifest and the scheduler's message show. It is often "".
func (r *Run) HiddenCauses(p Pod) string {
	if spec := p.Shape().Spec; p.Node() != None || spec.Additions == nil && spec.TopologySpreadConstraints == nil {
		return ""
	}
	view := r.schedulerView()
	if _, known := r.causes[p.Shape()]; !known {
		r.causes[p.Shape()] = words.Sentences(view.HiddenCauses(p.of.Pod)...)
	}
	return r.causes[p.Shape()]
}

func (r *Run) schedulerView() *placement.Cluster {
	if r.view == nil {
		r.view, r.causes = r.cluster.Ask.SchedulerView(), map[*placement.Shape]string{}
	}
	return r.view
}

// LacksOnlyRoom reports whether a Pending pod could be scheduled when the simulation ends, if some node had more resources free.
func (r *Run) LacksOnlyRoom(p Pod) bool { return r.schedulerView().LacksOnlyRoom(p.of.Pod) }

func (r *Run) prospectAfter(p Pod, failure placement.Outcome) Prospect {
	stranded := r.FindDisk(p, r.Now(), r.isStranded)
	switch {
	case !failure.ByVolume:
		return Prospect{Disk: stranded, Counts: failure.Counts}
	case stranded != nil:
		return Prospect{Disk: stranded}
	}
	return Prospect{Disk: r.FindDisk(p, r.Now(), Disk.IsTied), Counts: failure.Counts}
}

// isStranded reports whether every node that can use a volume is down or cordoned when the simulation ends.
func (r *Run) isStranded(d Disk) bool {
	return d.IsTied() && !slices.ContainsFunc(r.cluster.Nodes, func(n *cluster.Node) bool { return n.Up() && !n.Unschedulable && d.Volume.Reaches(n.Labels) })
}
