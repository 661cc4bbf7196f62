package cluster

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// Budget is a PodDisruptionBudget.
type Budget struct {
	*kube.Budget
	Index   int
	Item    *manifest.Item
	Deleted bool
	Changed bool // since its status was written
}

// Covers reports whether it selects the pod.
func (b *Budget) Covers(p *Pod) bool {
	return !b.Deleted && p.Shape.Namespace == b.Metadata.Namespace && b.Spec.Selector.Matches(p.Shape.Labels)
}

// BudgetStatus is what the disruption controller writes into a budget's status.
type BudgetStatus struct {
	Healthy, Desired, Expected, Allowed int
	// SyncFailure is the controller's error, if it cannot tell how many pods to expect. Culprit is the pod that it is about.
	SyncFailure string
	Culprit     int
}

// Hold is the Eviction API's refusal to let a pod go.
type Hold struct {
	Pod, Budget int
	Status      BudgetStatus
	// Several budgets cover the pod, which is an error that kubectl does not retry. Second is the next of them.
	Several bool
	Second  int
}

// RequestEviction is the Eviction API's check. It returns nil if the pod may go, and then the budget has been charged.
func (x PodClient) RequestEviction() *Hold {
	c, p := x.c, x.p
	if p.Phase() != "Running" || p.Deleted != Never {
		return nil
	}
	var budget *Budget
	for _, b := range c.On.BudgetsOf(p) {
		if budget != nil {
			return &Hold{Pod: p.ID, Budget: budget.Index, Several: true, Second: b.Index}
		}
		budget = b
	}
	if budget == nil {
		return nil
	}
	s := c.On.BudgetStatus(budget)
	if !p.Ready && (budget.Spec.UnhealthyPodEvictionPolicy == "AlwaysAllow" || s.Healthy >= s.Desired && s.Desired > 0) {
		return nil
	}
	if s.Allowed > 0 {
		c.On.BudgetSpent.tell(budget)
		return nil
	}
	return &Hold{Pod: p.ID, Budget: budget.Index, Status: s}
}
