package placement

import (
	"fmt"
	"slices"
	"sort"
)

// eviction is a way to make room on one node.
type eviction struct {
	id              int32
	victims, spared []resident // most important first
	// costs are compared in order, and the first difference decides.
	costs [5]int64
}

// What each cost is.
const (
	brokenBudgets = iota
	topPriority
	prioritySum
	victimCount
	earliness // of the start of the most important victim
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
	return a.luck(e.id) > a.luck(other.id)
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
		counts.add(preemptionUseless, nil)
	}
	p := preemption{attempt: a, ledger: ledger{source: budgets}}
	var best eviction
	var all []eviction
	for _, id := range nodes {
		if r := p.clearNode(id); r != 0 {
			counts.add(a.profile.first(r)|r&noVictims, &a.trial)
			continue
		}
		e := p.reprieve(id)
		wins := best.victims == nil || a.cheaper(&e, &best)
		if wins || a.explanation != nil {
			e.victims, e.spared = slices.Clone(e.victims), slices.Clone(e.spared)
		}
		if wins {
			best = e
		}
		if a.explanation != nil {
			all = append(all, e)
		}
	}
	if best.victims == nil {
		outcome.Nominated = -1
		return counts.text(a), false
	}
	if a.explanation != nil {
		a.noteCandidates(all)
	}
	a.commit(&best, outcome)
	return fmt.Sprintf("found a potential placement for pod on node %s, preempting %d victims", a.hosts[best.id].Name, len(best.victims)), true
}

// awaitsVictims reports whether an earlier preemption is still making room on a node that could take the pod.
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

// preemption is the working state of a search for victims.
type preemption struct {
	*attempt
	ledger
	lower           byImportance
	breaks, goes    []bool // by index into lower
	victims, spared []resident
}

// byImportance ranks by priority, then by age. Upstream leaves the order of equals open.
type byImportance []resident

func (r *byImportance) Len() int      { return len(*r) }
func (r *byImportance) Swap(i, j int) { (*r)[i], (*r)[j] = (*r)[j], (*r)[i] }
func (r *byImportance) Less(i, j int) bool {
	a, b := &(*r)[i], &(*r)[j]
	switch {
	case a.Shape.priority != b.Shape.priority:
		return a.Shape.priority > b.Shape.priority
	case a.started != b.started:
		return a.started < b.started
	}
	return a.ID < b.ID
}

// clearNode takes every pod of lower priority off the node, and returns what still stands in the way.
func (p *preemption) clearNode(id int32) reasons {
	h := p.hosts[id]
	if h.lowestPriority >= p.shape.priority {
		return noVictims
	}
	p.load(&p.trial, id)
	p.lower = p.lower[:0]
	for _, r := range h.residents {
		if r.Shape.priority < p.shape.priority {
			p.lower = append(p.lower, r)
			p.shift(&p.trial, r.Shape, -1)
		}
	}
	if len(p.lower) == 0 {
		return noVictims
	}
	return p.judge(&p.trial)
}

// reprieve puts pods back while the incoming one still fits: first those that a budget protects, then the rest.
// The result's lists last until the next call.
func (p *preemption) reprieve(id int32) eviction {
	sort.Sort(&p.lower)
	p.breaks, p.goes = p.breaks[:0], p.goes[:0]
	p.open()
	for _, r := range p.lower {
		p.breaks, p.goes = append(p.breaks, p.charge(r.Shape)), append(p.goes, false)
	}
	for _, protected := range [...]bool{true, false} {
		for i, r := range p.lower {
			if p.breaks[i] != protected {
				continue
			}
			p.shift(&p.trial, r.Shape, 1)
			if p.goes[i] = p.judge(&p.trial) != 0; p.goes[i] {
				p.dismissGuests(&p.trial)
				p.shift(&p.trial, r.Shape, -1)
			}
		}
	}
	e := eviction{id: id}
	p.victims, p.spared = p.victims[:0], p.spared[:0]
	for i, r := range p.lower {
		if !p.goes[i] {
			p.spared = append(p.spared, r)
			continue
		}
		if p.victims = append(p.victims, r); len(p.victims) == 1 {
			e.costs[topPriority], e.costs[earliness] = r.Shape.priority, -int64(r.started)
		}
		e.costs[brokenBudgets] += int64(one(p.breaks[i]))
		e.costs[prioritySum] += r.Shape.priority + 1<<31 // so that no victim makes the sum smaller
		e.costs[victimCount]++
	}
	e.victims, e.spared = p.victims, p.spared
	return e
}
