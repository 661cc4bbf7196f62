package placement

import (
	"math"
	"slices"
)

var balancedAllocationPlugin = plugin{
	name: balancedAllocation, points: scoring, weight: 1, args: "resources",
	score: &scoreRule{rate: scoreBalance, merit: "the pod does more to even out its use of resources such as CPU and memory"},
}

// rateBalance scores how much the pod would even out the node's resource usage. No change scores 75.
func (a *attempt) rateBalance(h *host) int32 {
	var room [2][4]float64
	before, after := room[0][:0], room[1][:0]
	for i := range a.plan.balanceRated {
		r, capacity, held := &a.plan.balanceRated[i], h.cpu, h.usedCPU
		if r.memory {
			capacity, held = h.memory, h.usedMemory
		} else if !r.cpu {
			capacity, held = h.holding(r.resource)
		}
		if used := held.value(); capacity > 0 {
			before = append(before, float64(min(used, capacity))/float64(capacity))
			after = append(after, float64(min(plus(used, r.request), capacity))/float64(capacity))
		}
	}
	return 50 + (50+evenness(after)-evenness(before))/2
}

// evenness returns 100 × (1 − the standard deviation). The float64 conversions prevent a fused multiply-add, which rounds differently.
func evenness(shares []float64) int32 {
	var deviation float64
	if count := float64(len(shares)); count == 2 {
		return evennessOfTwo(shares[0], shares[1])
	} else if count > 2 {
		var sum, squares float64
		for _, share := range shares {
			sum += share
		}
		for _, share := range shares {
			gap := share - sum/count
			squares += float64(gap * gap)
		}
		deviation = math.Sqrt(squares / count)
	}
	return int32((1 - deviation) * 100)
}

func evennessOfTwo(a, b float64) int32 { return int32((1 - math.Abs(a-b)/2) * 100) }

func (p *plan) asksForBalanced() bool {
	return slices.ContainsFunc(p.balanceRated, func(r rated) bool { return r.request > 0 })
}

func scoreBalance(a *attempt, raw, normalized []int64) bool {
	if !a.plan.asksForBalanced() {
		return false
	}
	rows := a.plan.rows
	for i, id := range a.feasible {
		raw[i] = int64(rows[id].balance)
	}
	copy(normalized, raw)
	return true
}
