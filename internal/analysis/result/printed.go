package result

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/scheduler"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// These methods say what the output of kubectl leaves unknown.

// Unexplained reports whether the pod is Pending in a table, and the input doesn't show what it needs. The scheduler never tries such a pod.
func (p Pod) Unexplained() bool { return p.of.Unexplained() }

// NowFits reports whether the pod is Unschedulable in the cluster, and is scheduled at the simulation's start time because of a change in the input.
func (r *Run) NowFits(p Pod) bool { return scheduler.NowFits(r.cluster, p.of) }

// HidesRules reports whether the workload comes from a description that shows neither its tolerations nor its node selector.
func (w Workload) HidesRules() bool { return scheduler.HidesRules(w.Item()) }

// UnknownBudgets lists the PDBs whose selectors are unknown.
func (r *Run) UnknownBudgets() (unknown []Budget) {
	for _, b := range r.cluster.Budgets {
		if b.SelectorUnknown() && !b.Deleted {
			unknown = append(unknown, Budget{b})
		}
	}
	return unknown
}

// Guessed reports whether the PDB's selector was guessed from its name.
func (b Budget) Guessed() bool {
	return b.of.Metadata.Origin == kube.FromTable && !b.of.SelectorUnknown()
}

// HasGuessedBudgets reports whether any PDB's selector was guessed from its name.
func (r *Run) HasGuessedBudgets() bool {
	return slices.ContainsFunc(r.cluster.Budgets, func(b *cluster.Budget) bool { return Budget{b}.Guessed() && !b.Deleted })
}

// MayBlock lists the PDBs with unknown selectors that could have blocked a drain that finishes. One could if the drain evicts a pod
// in its namespace, or if the input has no scheduled pods from its namespace at all.
func (r *Run) MayBlock(turn *history.Turn) []Budget {
	unknown := r.UnknownBudgets()
	if unknown == nil || turn.Obstacle != nil || turn.To == Never {
		return nil
	}
	shown, evicted := map[string]bool{}, map[string]bool{}
	for p := range r.Pods().Values() {
		namespace, e := p.of.Shape.Namespace, r.EvictionOf(p)
		shown[namespace] = shown[namespace] || p.Node() != None
		if e != nil && e.Cause == history.ByDrain && p.Node() == turn.Node && e.At >= turn.From && e.At <= turn.To {
			evicted[namespace] = true
		}
	}
	return slices.DeleteFunc(unknown, func(b Budget) bool { return shown[b.of.Metadata.Namespace] && !evicted[b.of.Metadata.Namespace] })
}
