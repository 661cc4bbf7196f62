package cluster

import (
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
)

// Budget is a PodDisruptionBudget.
type Budget struct {
	*kube.Budget
	Index   int
	Item    *manifest.Item
	Deleted bool
}

// Covers reports whether it selects the pod.
func (b *Budget) Covers(p *Pod) bool {
	return !b.Deleted && p.Shape.Namespace == b.Metadata.Namespace && b.Spec.Selector.Matches(p.Shape.Labels)
}

// BudgetStatus is what the disruption controller writes into a budget's status.
type BudgetStatus struct{ Healthy, Desired, Expected, Allowed int }

// Hold is the Eviction API's refusal to let a pod go.
type Hold struct {
	Pod, Budget int
	Status      BudgetStatus
	// Several budgets cover the pod, which is an error that kubectl does not retry.
	Several bool
}

// Evictable is the Eviction API's check. It returns nil if the pod may go.
func (x PodClient) Evictable() *Hold {
	c, p := x.c, x.p
	if p.Started == Never || p.Stuck || !p.Active() {
		return nil
	}
	var budget *Budget
	for _, b := range c.Budgets {
		if !b.Covers(p) {
			continue
		}
		if budget != nil {
			return &Hold{Pod: p.ID, Budget: budget.Index, Several: true}
		}
		budget = b
	}
	if budget == nil {
		return nil
	}
	s := c.On.BudgetStatus(budget)
	if s.Allowed > 0 || !p.Ready && (budget.Spec.UnhealthyPodEvictionPolicy == "AlwaysAllow" || s.Healthy >= s.Desired && s.Desired > 0) {
		return nil
	}
	return &Hold{Pod: p.ID, Budget: budget.Index, Status: s}
}
