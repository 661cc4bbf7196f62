package result

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/podautoscaler"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// RestsOn lists the codes of the assumptions that could change the result for a workload.
// The pod next is the replacement for a lost pod, and may be the zero Pod.
func (r *Run) RestsOn(w Workload, next Pod) []problem.Code { return r.restsOn(w, Pod{}, next) }

// LossRestsOn is like RestsOn, for the loss of a pod and its replacement.
func (r *Run) LossRestsOn(lost Pod) []problem.Code {
	codes := r.restsOn(r.Root(lost), lost, r.Successor(lost))
	if e := r.EvictionOf(lost); e != nil && e.Cause == history.ByDrain && r.cluster.Drains[e.By].ByUpgrade &&
		r.Node(lost.Node()).Platform() != platform.None && !slices.Contains(codes, problem.PoolAssumed) {
		return append(codes, problem.PoolAssumed)
	}
	return codes
}

func (r *Run) restsOn(w Workload, lost, next Pod) (codes []problem.Code) {
	add := func(holds bool, code problem.Code) {
		if holds && !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	if next.Exists() && next.Mounted() != Never {
		codes = r.StartupOf(next).RestsOn()
	}
	if next.Exists() {
		for _, disk := range r.Disks(next, min(next.Bound(), r.Now())) {
			add(disk.Claim.Assumed(), problem.VolumeAssumed)
			add(disk.Volume.of.ByChance, problem.VolumeZone)
		}
		add(r.Caveats(next) != nil, problem.NotModeled)
		add(next.Bound() > next.Created() && (len(r.Pools()) > len(r.Spec().NodePools) || r.NodeAutoscaler() != "" && len(r.Pools()) == 0), problem.PoolAssumed)
	}
	repair := r.RepairBehind(lost)
	add(repair != nil && repair.Pool == "", problem.PoolAssumed)
	// A platform would have ended the wait for a node that has failed alone.
	isStranded := lost.Exists() && lost.Node() != None && repair == nil && r.cluster.Nodes[lost.Node()].Dead && !r.cluster.Nodes[lost.Node()].ZoneFailed &&
		(!next.Exists() && w.KeepsName(lost) || next.Exists() && next.ReadyAt() == Never)
	add((next.Exists() && (r.Input().HasDump || next.Node() == None) || isStranded) && r.OnSampleNodes(), problem.SampleCluster)
	add(next.Exists() && r.IsPartial(next) || w.Item() != nil && w.Item().Object != nil && w.Item().Object.Head().Metadata.Partial(), problem.Partial)
	add(cluster.Find[*podautoscaler.Controller](r.cluster).Holds(w.of), problem.AutoscalerHeld)
	add(w.of.Operated(), problem.OperatorAssumed)
	return codes
}

// OnSampleNodes reports whether the simulation uses sample nodes, because the input has no Nodes.
func (r *Run) OnSampleNodes() bool {
	return slices.ContainsFunc(r.cluster.History.Diagnostics, func(d history.Diagnostic) bool { return d.Code == problem.SampleCluster })
}

// HasWorkloads reports whether the simulation has any workload or pod besides the sample pod.
func (r *Run) HasWorkloads() bool {
	return slices.ContainsFunc(r.Roots(), func(w Workload) bool { return !w.IsSample() })
}
