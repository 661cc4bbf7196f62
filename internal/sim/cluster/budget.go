package cluster

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Budget is a PodDisruptionBudget.
type Budget struct {
	*kube.Budget
	Index   int
	Item    *manifest.Item
	Deleted bool
	Changed bool // The PDB has been edited since its status was written.
}

// Covers reports whether the PDB selects the pod.
func (b *Budget) Covers(p *Pod) bool {
	return !b.Deleted && p.Shape.Namespace == b.Metadata.Namespace && b.Spec.Selector.Matches(p.Shape.Labels)
}

// BudgetStatus is what the disruption controller writes into a PDB's status.
type BudgetStatus struct {
	Healthy, Desired, Expected, Allowed int
	// Failure is set if the controller cannot tell how many pods to expect.
	Failure *reason.SyncFailure
}
