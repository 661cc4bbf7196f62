package placement

import (
	"fmt"
	"slices"
)

var (
	preemptionUseless = reason("Preemption is not helpful for scheduling")
	noVictims         = reason("No preemption victims found for incoming pod")
)

// eviction is a way to make room on one node.
type eviction struct {
	id              int32
	victims, spared []resident // most important first
	// costs are compared in order, and the first difference decides.
	costs [5]int64
}

// These are the indexes into an eviction's costs.
const (
	brokenBudgets = iota
	topPriority
	prioritySum
	victimCount
	earliness // This is higher the earlier the most important victim started.
)

// firstDifference returns the index of the cost that decides between two evictions, or -1.
func (e *eviction) firstDifference(other *eviction) int {
	for i := range e.costs {
		if e.costs[i] != other.costs[i] {
			return i
		}
	}
	return -1
}

func (a *attempt) cheaper(e, other *eviction) bool {
	if i := e.firstDifference(other); i >= 0 {
		return e.costs[i] < other.costs[i]
	}
	return a.tieBreak(e.id) > a.tieBreak(other.id)
}

// preempt looks for victims on the nodes where that could help. It returns upstream's message, and whether it found any.
func (a *attempt) preempt(outcome *Outcome, nodes []int32, budgets func() []Budget) (string, bool) {
	if a.shape.Spec.PreemptionPolicy == "Never" {
		return "not eligible due to preemptionPolicy=Never.", false
	}
	if a.awaitsVictims(nodes) {
		return "not eligible due to a terminating pod on the nominated node.", false
	}
	counts := histogram{short: a.numbers(len(a.plan.needs))}
	for range len(a.layout.present) - len(nodes) {
		counts.add(a, preemptionUseless, "")
	}
	p := preemption{attempt: a, ledger: ledger{source: budgets}}
	best, second := eviction{id: -1}, eviction{id: -1}
	var all []eviction
	for _, id := range nodes {
		run := p.dryRun(id)
		if run.refused != 0 {
			counts.add(a, run.refused, run.short)
			continue
		}
		if e := (eviction{id: id, costs: run.costs}); best.id < 0 || a.cheaper(&e, &best) {
			best, second = e, best
		} else if second.id < 0 || a.cheaper(&e, &second) {
			second = e
		}
		if a.explanation != nil {
			all = append(all, eviction{id, slices.Clone(p.victims), slices.Clone(p.spared), run.costs})
		}
	}
	if best.id < 0 {
		outcome.Nominated = -1
		return counts.text(a) + ".", false
	}
	p.clearNode(best.id)
	p.reprieve()
	best.victims = p.victims
	if a.explanation != nil {
		a.noteCandidates(all)
	}
	a.commit(&best, outcome)
	rivals := []eviction{best}
	if second.id >= 0 {
		rivals = append(rivals, second)
	}
	node := a.nodeChoice(rivals)
	for _, victim := range outcome.Victims {
		outcome.Chosen = append(outcome.Chosen, p.victimChoice(victim, node))
	}
	return fmt.Sprintf("found a potential placement for pod on node %s, preempting %d victims", a.hosts[best.id].Name, len(best.victims)), true
}

// awaitsVictims reports whether the victims of an earlier preemption are still terminating on the pod's nominated node.
func (a *attempt) awaitsVictims(resolvable []int32) bool {
	if !slices.Contains(resolvable, a.nominated) {
		return false
	}
	for _, r := range a.hosts[a.nominated].residents {
		if r.preempted && r.Shape.priority < a.shape.priority {
			return true
		}
	}
	return false
}

func (a *attempt) commit(e *eviction, outcome *Outcome) {
	outcome.Nominated = int(e.id)
	for _, victim := range e.victims {
		if !victim.terminating {
			outcome.Victims = append(outcome.Victims, victim.Pod)
		}
	}
	for _, nominee := range a.hosts[e.id].nominees {
		if nominee.Shape.priority < a.shape.priority {
			outcome.Displaced = append(outcome.Displaced, nominee)
		}
	}
}
