package say

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Placement sums up an attempt. It says why the winner beat the runner-up, or that it tied, was the only one or was nominated.
// For a pod that preempts, it says why on that node. For one that fits nowhere, it says what refuses most nodes, with the numbers.
func Placement(e *placement.Explanation) string {
	switch {
	case e.Preemption != nil:
		return whyThatNode(e.Preemption) + "."
	case len(e.Nodes) == 0:
		return "The cluster has no nodes."
	case e.Halted != nil:
		return "No node is tried: " + e.Halted.Details[0] + "."
	case e.NodeID == result.None:
		return whyNowhere(e.Nodes)
	}
	winner := e.Verdict(e.NodeID)
	switch {
	case e.ByNomination:
		return winner.Name + " was nominated for the pod and now has room, so it is taken whatever the scores."
	case e.Feasible == 1:
		return winner.Name + " is the only node that passes every rule."
	case len(e.Best) > 1:
		return fmt.Sprintf("%s tie at %d points; the seed picks %s, and a real scheduler could pick any of them.",
			words.Some(e.Best, few), winner.Total, winner.Name)
	}
	var second *placement.Verdict
	for i := range e.Nodes {
		if v := &e.Nodes[i]; v != winner && v.Refusals == nil && (second == nil || v.Total > second.Total) {
			second = v
		}
	}
	return whyAhead(winner, second)
}

func whyAhead(winner, second *placement.Verdict) string {
	var plugin string
	var lead int64
	leads := 0
	for i, s := range winner.Scores {
		gap := (s.Normalized - second.Scores[i].Normalized) * s.Weight
		if gap > 0 {
			leads++
		}
		if gap > lead {
			plugin, lead = s.Plugin, gap
		}
	}
	return fmt.Sprintf("%s beats %s by %d points to %d, %sbecause %s (%s +%d).",
		winner.Name, second.Name, winner.Total, second.Total, words.Pick(leads, "", "mainly "), placement.Merit(plugin), plugin, lead)
}

// whyNowhere counts the nodes by the first rule that refuses them, and gives the numbers for the one that got furthest.
func whyNowhere(nodes []placement.Verdict) string {
	var plugins []string
	counts, nearest := map[string]int{}, &nodes[0]
	for i := range nodes {
		v := &nodes[i]
		first := v.Refusals[0].Plugin
		counts[first]++
		if counts[first] == 1 {
			plugins = append(plugins, first)
		}
		if v.Distance() < nearest.Distance() {
			nearest = v
		}
	}
	var details []string
	for _, refusal := range nearest.Objections() {
		details = append(details, refusal.Details...)
	}
	if len(nodes) == 1 {
		return "The only node, " + nearest.Name + ", will not do: " + strings.Join(details, ", and ") + "."
	}
	slices.SortStableFunc(plugins, func(a, b string) int { return cmp.Compare(counts[b], counts[a]) })
	shares := make([]string, len(plugins))
	for i, plugin := range plugins {
		one, many := placement.Fault(plugin)
		shares[i] = words.Number(counts[plugin]) + " " + words.Pick(counts[plugin], one, many)
	}
	tally := "Of " + words.Count(len(nodes), "node") + ", " + words.And(shares)
	if len(plugins) == 1 {
		_, many := placement.Fault(plugins[0])
		tally = words.Pick(len(nodes)-1, "Both nodes ", "All "+words.Count(len(nodes), "node")+" ") + many
	}
	return tally + ". The nearest miss is " + nearest.Name + ": " + strings.Join(details, ", and ") + "."
}
