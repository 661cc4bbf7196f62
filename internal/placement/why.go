package placement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/words"
)

// why sums up an attempt that preempts nothing.
func (a *attempt) why() string {
	e := a.explanation
	switch {
	case len(e.Nodes) == 0:
		return "The cluster has no nodes."
	case e.NodeID < 0:
		return whyNowhere(e.Nodes)
	}
	winner := e.verdict(e.NodeID)
	switch {
	case e.NodeID == int(a.nominated):
		return winner.Name + " was nominated for the pod and now has room, so it is taken whatever the scores."
	case len(a.feasible) == 1:
		return winner.Name + " is the only node that passes every rule."
	case len(e.Best) > 1:
		return fmt.Sprintf("%s tie at %d points; the seed picks %s, and a real scheduler could pick any of them.", words.Some(e.Best, 3), winner.Total, winner.Name)
	}
	var second *Verdict
	for i := range e.Nodes {
		if v := &e.Nodes[i]; v != winner && v.Refusals == nil && (second == nil || v.Total > second.Total) {
			second = v
		}
	}
	return whyAhead(winner, second)
}

func whyAhead(winner, second *Verdict) string {
	var plugin string
	var lead int64
	leads := 0
	for i, s := range winner.Scores {
		gap := (s.Normalised - second.Scores[i].Normalised) * s.Weight
		if leads += int(one(gap > 0)); gap > lead {
			plugin, lead = s.Plugin, gap
		}
	}
	return fmt.Sprintf("%s beats %s by %d points to %d, %sbecause %s (%s +%d).",
		winner.Name, second.Name, winner.Total, second.Total, words.Pick(leads, "", "mainly "), merit(plugin), plugin, lead)
}

// merit says what a higher score from a plugin means.
func merit(plugin string) string {
	switch plugin {
	case "TaintToleration":
		return "it has fewer PreferNoSchedule taints that the pod does not tolerate"
	case nodeAffinity:
		return "it suits the preferred node affinity better"
	case nodeResourcesFit:
		return "how full it would be suits the scoring strategy better"
	case podTopologySpread:
		return "it spreads the matching pods more evenly"
	case interPodAffinity:
		return "the pods near it suit the pod affinity rules better"
	case balancedAllocation:
		return "the pod does more for the balance of its resources"
	}
	return "it already has more of the pod's images"
}

// whyNowhere names the rule that refuses most nodes, with the first of them as an example.
func whyNowhere(nodes []Verdict) string {
	counts := map[string]int{}
	for _, v := range nodes {
		for i, refusal := range v.Refusals {
			if i == 0 || !slices.ContainsFunc(v.Refusals[:i], func(r Refusal) bool { return r.Plugin == refusal.Plugin }) {
				counts[refusal.Plugin]++
			}
		}
	}
	var node string
	var example Refusal
	for _, v := range nodes {
		for _, refusal := range v.Refusals {
			if counts[refusal.Plugin] > counts[example.Plugin] {
				node, example = v.Name, refusal
			}
		}
	}
	count := counts[example.Plugin]
	share := words.Number(count) + " of " + words.Count(len(nodes), "node")
	if count == len(nodes) {
		share = words.Pick(count, "the only node", "all "+words.Count(count, "node"))
	}
	return fmt.Sprintf("%s refuses %s (%s: %s).", example.Plugin, share, node, strings.Join(example.Details, ", and "))
}

// whyPreempt says why the first of the evictions, which are in order, was chosen.
func (a *attempt) whyPreempt(all []eviction) string {
	best, name := &all[0], a.hosts[all[0].id].Name
	if len(all) == 1 {
		return name + " is the only node where removing pods of lower priority makes room."
	}
	second := &all[1]
	other, cost := a.hosts[second.id].Name, best.firstDifference(second)
	if cost < 0 {
		return fmt.Sprintf("Preempting on %s costs the same as on %s; the seed picks %[1]s, and a real scheduler could pick either.", name, other)
	}
	if cost == prioritySum && len(best.victims) < len(second.victims) {
		cost = victimCount
	}
	because := "its most important victim started later"
	switch own, others := best.costs[cost], second.costs[cost]; cost {
	case brokenBudgets:
		because = fmt.Sprintf("fewer of its victims break a disruption budget (%d against %d)", own, others)
	case topPriority:
		because = fmt.Sprintf("its most important victim has a lower priority (%d against %d)", own, others)
	case prioritySum:
		because = "its victims' priorities add up to less"
	case victimCount:
		because = fmt.Sprintf("it needs fewer victims (%d against %d)", own, others)
	}
	return name + " is chosen over " + other + " because " + because + "."
}
