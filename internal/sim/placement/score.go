package placement

import (
	"math"
	"slices"
)

// rank returns the feasible nodes with the highest total score. It reads the fit and balance scores straight from the rows,
// because most pods have no other scores.
func (a *attempt) rank() []int32 {
	var fit, balance int64
	var others []int64
	for i, scorer := range a.profile.scorers {
		switch weight := a.profile.weights[i]; {
		case scorer.name == nodeResourcesFit:
			fit = weight
		case scorer.name == balancedAllocation:
			if a.plan.asksForBalanced() {
				balance = weight
			}
		case a.score(scorer):
			if others == nil {
				others = a.numbers(len(a.feasible))
			}
			for j, value := range a.normalized {
				others[j] += weight * value
			}
		}
	}
	best, top, rows := a.best[:0], int64(math.MinInt64), a.plan.rows
	for i, id := range a.feasible {
		total := fit*int64(rows[id].fit) + balance*int64(rows[id].balance)
		if others != nil {
			total += others[i]
		}
		if total < top {
			continue
		}
		if total > top {
			top, best = total, best[:0]
		}
		best = append(best, id)
	}
	a.best = best
	return best
}

// score fills in raw and normalized. It returns false if the plugin is skipped.
func (a *attempt) score(scorer *plugin) bool {
	count := len(a.feasible)
	a.raw, a.normalized = slices.Grow(a.raw[:0], count)[:count], slices.Grow(a.normalized[:0], count)[:count]
	return scorer.score != nil && scorer.score.rate(a, a.raw, a.normalized)
}

// scale sets each normalized score to its raw score's percentage of the highest.
func scale(raw, normalized []int64) {
	var highest int64
	for _, value := range raw {
		highest = max(highest, value)
	}
	if highest == 0 {
		clear(normalized)
		return
	}
	for i, value := range raw {
		normalized[i] = 100 * value / highest
	}
}
