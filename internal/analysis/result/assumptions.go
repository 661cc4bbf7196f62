package result

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/podautoscaler"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// RestsOn lists the codes of the assumptions that could change the result for a workload.
// The pod next is the replacement for a lost pod, and may be the zero Pod.
func (r *Run) RestsOn(w Workload, next Pod) []problem.Code { return r.RestsOnChange(w, Pod{}, next) }

// LossRestsOn is like RestsOn, for the loss of a pod and its replacement.
func (r *Run) LossRestsOn(lost Pod) []problem.Code {
	codes := r.RestsOnChange(r.Root(lost), lost, r.Successor(lost))
	if e := r.EvictionOf(lost); e != nil && e.Cause == history.ByDrain && r.cluster.Drains[e.By].ByUpgrade &&
		r.Node(lost.Node()).Platform() != platform.None && !slices.Contains(codes, problem.PoolAssumed) {
		return append(codes, problem.PoolAssumed)
	}
	return codes
}

// RestsOnChange is like RestsOn, for a pod that takes the place of another. The assumption that accounts for the most time comes first.
func (r *Run) RestsOnChange(w Workload, lost, next Pod) (codes []problem.Code) {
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
	times := map[problem.Code]Time{problem.GraceAssumed: r.AssumedShutdown(lost, next)}
	add(times[problem.GraceAssumed] > 0, problem.GraceAssumed)
	if repair != nil {
		times[problem.PoolAssumed] = repair.After
	}
	if next.Exists() && next.ReadyAt() != Never {
		times[problem.StartupProbes], times[problem.StartupDump] = next.ReadyAt()-next.Mounted(), next.ReadyAt()-next.Mounted()
	}
	slices.SortStableFunc(codes, func(a, b problem.Code) int { return cmp.Compare(times[b], times[a]) })
	return codes
}

// AssumedShutdown is how long a new pod waits for an old one that is assumed to use its whole grace period. It accepts zero Pods.
func (r *Run) AssumedShutdown(old, next Pod) Time {
	if !old.Exists() || !next.Exists() || old.Node() == None || old.Deleted() == Never || old.Stopped() == Never || next.Mounted() < old.Stopped() ||
		next.Mounted() == Never || !r.Node(old.Node()).At(old.Deleted()).Up() {
		return 0
	}
	if _, isStated := old.Meta().Annotations.Duration(kube.AnnotationShutdown); isStated {
		return 0
	}
	return max(0, old.Stopped()-old.Deleted())
}

// OnSampleNodes reports whether the simulation uses sample nodes, because the input has no Nodes.
func (r *Run) OnSampleNodes() bool {
	return slices.ContainsFunc(r.cluster.History.Diagnostics, func(d history.Diagnostic) bool { return d.Code == problem.SampleCluster })
}

// HasWorkloads reports whether the simulation has any workload or pod besides the sample pod.
func (r *Run) HasWorkloads() bool {
	return slices.ContainsFunc(r.Roots(), func(w Workload) bool { return !w.IsSample() })
}
