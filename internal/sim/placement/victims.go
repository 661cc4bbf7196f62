package placement

import (
	"slices"
	"sort"
)

// preemption is the working state of a search for victims.
type preemption struct {
	*attempt
	ledger
	lower           byImportance
	breaks, goes    []bool // by index into lower
	victims, spared []resident
}

// byImportance sorts by priority and then by age. Upstream doesn't define the order of equal pods.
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

// dryRun is the result of trying preemption on one node.
type dryRun struct {
	refused reasons
	short   shortage
	costs   [5]int64

	seen     int32 // This works like row.seen.
	priority int64
	budgets  int  // the edition of the PDBs that was used
	charged  bool // A PDB covered at least one pod.
}

// dryRuns caches dry runs, so that each of a series of similar pods recomputes only the nodes that earlier pods changed.
type dryRuns struct {
	byNode  []dryRun
	budgets []Budget
	// edition increases whenever the PDBs change. coverEdition increases only when the set of pods that they cover may have changed.
	edition, coverEdition int
}

func (d *dryRuns) compare(budgets []Budget) {
	if slices.Equal(d.budgets, budgets) {
		return
	}
	d.edition++
	if !slices.EqualFunc(d.budgets, budgets, func(a, b Budget) bool { return a.Namespace == b.Namespace && a.Selector == b.Selector }) {
		d.coverEdition = d.edition
	}
	d.budgets = slices.Clone(budgets)
}

func (p *preemption) openBudgets() {
	if p.open() {
		p.plan.dryRuns.compare(p.listed)
	}
}

// selfContained reports whether a dry run depends only on the node and the plan, so that it can be cached.
// Topology spread and anti-affinity don't matter if they pass now, because they also pass with fewer pods. A plan never covers PVCs.
func (a *attempt) selfContained(id int32) bool {
	if id == a.nominated || a.naming.active || a.volumes.active {
		return false
	}
	return len(a.peerChecks) == 0 || len(a.hosts[id].nominees)+len(a.affinity.wants) == 0 && a.checkAmongPeers(id, nil) == 0
}

var noDryRun = dryRun{refused: noVictims}

func (p *preemption) dryRun(id int32) *dryRun {
	if p.hosts[id].lowestPriority >= p.shape.priority {
		return &noDryRun
	}
	past := &p.plan.dryRuns
	if len(past.byNode) < len(p.hosts) {
		past.byNode = make([]dryRun, len(p.hosts))
	}
	run, keep := &past.byNode[id], p.selfContained(id)
	if keep && p.explanation == nil && run.seen > p.stamps[id].changed && run.priority == p.shape.priority {
		if run.refused != 0 {
			return run
		}
		p.openBudgets()
		if run.budgets == past.edition || !run.charged && run.budgets >= past.coverEdition {
			return run
		}
	}
	*run = dryRun{priority: p.shape.priority}
	if keep {
		run.seen = p.clock + 1
	}
	if r := p.clearNode(id); r != 0 {
		run.refused, run.short = p.profile.first(r)|r&noVictims, p.shortage(&p.trial)
		return run
	}
	run.costs = p.reprieve()
	run.budgets, run.charged = past.edition, p.charged
	return run
}

// clearNode removes every lower-priority pod from the trial node, and returns the reasons why the pod still doesn't fit.
func (p *preemption) clearNode(id int32) reasons {
	p.load(&p.trial, id)
	p.lower = p.lower[:0]
	for _, r := range p.hosts[id].residents {
		if r.Shape.priority < p.shape.priority {
			p.lower = append(p.lower, r)
			p.shift(&p.trial, r.Pod, -1)
		}
	}
	if len(p.lower) == 0 {
		return noVictims
	}
	return p.judge(&p.trial)
}

// reprieve puts pods back as long as the incoming pod still fits, starting with those that a PDB protects.
// It stores the victims and the spared pods in the preemption, and returns the costs.
func (p *preemption) reprieve() (costs [5]int64) {
	sort.Sort(&p.lower)
	p.breaks, p.goes = p.breaks[:0], p.goes[:0]
	p.openBudgets()
	for _, r := range p.lower {
		p.breaks, p.goes = append(p.breaks, p.charge(r.Shape)), append(p.goes, false)
	}
	for _, protected := range [...]bool{true, false} {
		for i, r := range p.lower {
			if p.breaks[i] != protected {
				continue
			}
			p.shift(&p.trial, r.Pod, 1)
			p.goes[i] = p.judge(&p.trial) != 0
			if p.goes[i] {
				p.dismissNominated(&p.trial)
				p.shift(&p.trial, r.Pod, -1)
			}
		}
	}
	p.victims, p.spared = p.victims[:0], p.spared[:0]
	for i, r := range p.lower {
		if !p.goes[i] {
			p.spared = append(p.spared, r)
			continue
		}
		p.victims = append(p.victims, r)
		if len(p.victims) == 1 {
			costs[topPriority], costs[earliness] = r.Shape.priority, -int64(r.started)
		}
		costs[brokenBudgets] += int64(one(p.breaks[i]))
		costs[prioritySum] += r.Shape.priority + 1<<31 // The offset keeps a negative priority from lowering the sum.
		costs[victimCount]++
	}
	return costs
}
