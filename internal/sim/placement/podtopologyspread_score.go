package placement

import (
	"math"

	"github.com/kubewhen/kubewhen/internal/kube"
)

func scoreSpread(a *attempt, raw, normalized []int64) bool {
	soft := a.plan.soft
	if len(soft) == 0 {
		return false
	}
	ignored, scored := a.ignoredBySpread(), len(a.feasible)
	if ignored != nil {
		for _, id := range a.feasible {
			scored -= int(ignored[id])
		}
	}
	a.costs = append(a.costs[:0], make([]float64, len(a.feasible))...)
	for i := range soft {
		a.addSpreadCosts(&soft[i], ignored, scored)
	}
	lowest, highest := int64(math.MaxInt64), int64(0)
	for i, id := range a.feasible {
		raw[i] = 0
		if ignored == nil || ignored[id] == 0 {
			// This rounds halves up. Adding 0.5 instead could introduce a rounding error of its own.
			raw[i] = (int64(2*a.costs[i]) + 1) / 2
			lowest, highest = min(lowest, raw[i]), max(highest, raw[i])
		}
	}
	last, points := int64(-1), int64(100)
	for i, id := range a.feasible {
		if raw[i] != last && highest > 0 {
			last, points = raw[i], 100*(highest+lowest-raw[i])/highest
		}
		normalized[i] = points
		if ignored != nil && ignored[id] != 0 {
			normalized[i] = 0
		}
	}
	return true
}

// ignoredBySpread returns a list, by node ID, with 1 for each node that lacks a topology key. It returns nil for the built-in constraints, which ignore no nodes.
func (a *attempt) ignoredBySpread() []int64 {
	if a.usesBuiltInSpread() {
		return nil
	}
	ignored := a.numbers(len(a.hosts))
	for i := range a.plan.soft {
		for id, domain := range a.layout.topology(a.plan.soft[i].TopologyKey).domains {
			if domain == noDomain {
				ignored[id] = 1
			}
		}
	}
	return ignored
}

// addSpreadCosts adds a cost to each feasible node for the matching pods in its domain. The cost per pod rises with the number of domains.
func (a *attempt) addSpreadCosts(c *constraint, ignored []int64, scored int) {
	counts, domains, costs, slack := a.matching(c), a.layout.topology(c.TopologyKey).domains, a.costs, float64(c.MaxSkew-1)
	if c.TopologyKey == kube.LabelHostname {
		weight := math.Log(float64(scored + 2))
		for i, id := range a.feasible {
			if domains[id] != noDomain {
				costs[i] += float64(float64(counts[id])*weight) + slack
			}
		}
		return
	}
	// If a node without the label is scored, it belongs to the domain of the empty value.
	sums, choosy, size := a.newSums(c.TopologyKey).sums, a.choosy(c), 0
	seen := a.numbers(len(sums))
	for _, id := range a.feasible {
		if domain := max(domains[id], 0); seen[domain] == 0 && (ignored == nil || ignored[id] == 0) {
			seen[domain], size = 1, size+1
		}
	}
	for _, id := range a.layout.present {
		if counts[id] != 0 && (ignored == nil || ignored[id] == 0) && (!choosy || a.admits(c, id)) {
			sums[max(domains[id], 0)] += int64(counts[id])
		}
	}
	weight := math.Log(float64(size + 2))
	for i, id := range a.feasible {
		if domain := domains[id]; domain != noDomain {
			costs[i] += float64(float64(sums[domain])*weight) + slack
		}
	}
}
