package result

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// RestsOn lists the codes of the assumptions that could change what becomes of a workload, given the pod that takes a lost one's place.
// That may be nil.
func (r *Run) RestsOn(w *Workload, next *Pod) (codes []string) {
	add := func(holds bool, code string) {
		if holds && !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	if next != nil && next.Mounted != Never {
		codes = r.StartupOf(next).RestsOn()
	}
	if next != nil {
		for _, disk := range r.Disks(next, min(next.Bound, r.Now)) {
			add(disk.Claim.Assumed, cluster.CodeVolumeAssumed)
			add(disk.Volume.ByChance, cluster.CodeVolumeZone)
		}
		add(r.Caveats(next) != nil, "not-modelled")
		add(next.Bound > next.Created && (len(r.Pools) > len(r.Spec.NodePools) || r.NodeAutoscaler != "" && len(r.Pools) == 0), cluster.CodePool)
	}
	add(next != nil && (r.Input.HasDump || next.Node == None) && r.OnSampleNodes(), cluster.CodeSampleCluster)
	add(next != nil && r.IsPartial(next) || w.Item != nil && w.Item.Object != nil && w.Item.Object.Head().Metadata.Partial(), cluster.CodePartial)
	add(w.Autoscaled && w.Load == None, cluster.CodeAutoscaler)
	add(w.Operated(), cluster.CodeOperator)
	return codes
}

// OnSampleNodes reports whether the cluster was made up, for want of Nodes in the text.
func (r *Run) OnSampleNodes() bool {
	return slices.ContainsFunc(r.Diagnostics, func(d manifest.Diagnostic) bool { return d.Code == cluster.CodeSampleCluster })
}
