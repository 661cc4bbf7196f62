package scheduler

import (
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// attempt tries to schedule a pod, and reports whether the pod was bound.
func (c *Controller) attempt(p *cluster.Pod) bool {
	in, a := c.cluster, c.decide(p)
	c.hopeless = a.Hopeless
	if a.NodeID == cluster.None && p.Attempt != cluster.None && len(a.Victims) == 0 && in.History.Attempts[p.Attempt].Message == a.Message &&
		p.Nominated == a.Nominated {
		return false // A repeat of the previous outcome is not recorded.
	}
	defer c.noteCaveats(p) // Some caveats depend on the volumes that are bound below.
	if len(in.History.Attempts) == 0 {
		c.firstSeen = c.cache.Fork()
	}
	p.Attempt = len(in.History.Attempts)
	in.History.Attempts = append(in.History.Attempts, a)
	if a.NodeID == cluster.None {
		in.Warn(p.Key(), "FailedScheduling", a.Message)
		c.preempt(p, a.Outcome)
		return false
	}
	if p.Nominated != cluster.None && p.Nominated != a.NodeID {
		c.events |= placement.PodLeft // The capacity that was reserved on the nominated node is now free.
	}
	c.bindClaims(a.Bindings, in.Nodes[a.NodeID])
	scheduled.Log(in, p.ID)
	in.Pod(p).Bind(in.Nodes[a.NodeID])
	c.noteDisagreement(p)
	return true
}

func (c *Controller) bindClaims(bindings []placement.Binding, n *cluster.Node) {
	in := c.cluster
	for _, b := range bindings {
		switch claim := in.FindClaim(b.Claim.Metadata.Namespace, b.Claim.Metadata.Name, in.Now); {
		case claim.Volume != cluster.None: // The pod uses this PVC twice, and it is already bound.
		case b.Volume != nil:
			in.Claim(claim).Bind(in.FindVolume(b.Volume.Metadata.Name))
		default:
			in.Claim(claim).Select(n)
		}
	}
}

func (c *Controller) decide(p *cluster.Pod) history.Attempt {
	a := history.Attempt{Pod: p.ID, At: c.cluster.Now, Subject: p.Pod, Applied: len(c.changes)}
	ordinary := isOrdinary(p)
	if ordinary && c.failed == p.Shape && c.failedAfter == a.Applied {
		a.Outcome = c.failedOutcome
		return a
	}
	a.Outcome = c.cache.Schedule(p.Pod, c.budgets)
	if ordinary && a.NodeID == cluster.None && a.Nominated == cluster.None && a.Budgets == nil {
		c.failed, c.failedOutcome, c.failedAfter = p.Shape, a.Outcome, a.Applied
	}
	return a
}

func (c *Controller) budgets() []placement.Budget {
	budgets := make([]placement.Budget, 0, len(c.cluster.Budgets))
	for _, b := range c.cluster.Budgets {
		if !b.Deleted {
			allowed := c.cluster.Ask.BudgetStatus(b).Allowed
			budgets = append(budgets, placement.Budget{Name: b.Metadata.Name, Namespace: b.Metadata.Namespace, Selector: b.Spec.Selector, Allowed: allowed})
		}
	}
	return budgets
}

func (c *Controller) preempt(p *cluster.Pod, outcome placement.Outcome) {
	c.cluster.Pod(p).Nominate(outcome.Nominated)
	for _, displaced := range outcome.Displaced {
		c.cluster.Pod(c.cluster.Pods[displaced.ID]).Nominate(cluster.None)
	}
	for i, victim := range outcome.Victims {
		if v := c.cluster.Pods[victim.ID]; v.Active() {
			c.cluster.Log(v.Key(), "Preempted", "Preempted by pod "+p.Name+" on node "+c.cluster.Nodes[v.Node].Name)
			c.cluster.Pod(v).Evict(history.Eviction{Cause: history.ByPreemption, By: p.ID, Chosen: &outcome.Chosen[i]}, cluster.OwnGrace)
		}
	}
}

var scheduled = &cluster.Wording{Reason: "Scheduled", Say: func(c *cluster.Cluster, id int) (string, string) {
	p := c.Pods[id]
	return p.Key(), "Successfully assigned " + p.Name + " to " + c.Nodes[p.Node].Name
}}
