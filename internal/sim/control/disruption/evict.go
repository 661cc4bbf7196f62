package disruption

import (
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// evict is the Eviction API's check. It returns nil if the pod may be evicted, in which case the eviction counts against the PDB.
func (c *Controller) evict(p *cluster.Pod) *reason.Hold {
	if p.Phase() != "Running" || p.Deleted != cluster.Never {
		return nil
	}
	budgets := c.budgetsOf(p)
	if len(budgets) == 0 {
		return nil
	}
	budget := budgets[0]
	hold := func(kind reason.HoldKind) *reason.Hold {
		operator := platform.OperatorOf(budget.Budget)
		return &reason.Hold{Kind: kind, Pod: p.ID, Mention: p.Mention(), Namespace: p.Shape.Namespace, Budget: budget.Index, BudgetName: budget.Metadata.Name,
			Operator: operator, Primary: operator != nil && operator.IsPrimary(p.Shape.Labels)}
	}
	if len(budgets) > 1 {
		several := hold(reason.SeveralBudgets)
		several.OtherBudget = budgets[1].Metadata.Name
		return several
	}
	status := c.status(budget)
	if !p.Ready && (budget.Spec.UnhealthyPodEvictionPolicy == "AlwaysAllow" || status.Healthy >= status.Desired && status.Desired > 0) {
		return nil
	}
	if status.Allowed > 0 {
		if budget.Index < len(c.frozen) {
			c.frozen[budget.Index].Allowed--
		}
		return nil
	}
	refused := hold(reason.TooFewHealthy)
	refused.Healthy, refused.Desired, refused.Failure = status.Healthy, status.Desired, status.Failure
	if status.Failure != nil {
		refused.Kind = reason.SyncFailed
	} else if status.Expected == 0 {
		refused.Kind = reason.NoExpectedPods
	}
	return refused
}
