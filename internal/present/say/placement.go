package say

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Placement explains the result of a scheduling attempt. For a pod that is scheduled, it says why the node won.
// For a pod that preempts, it says why that node was chosen. For a pod that fits nowhere, it says why the nodes were filtered out.
func Placement(e *placement.Explanation) string {
	switch {
	case e.Preemption != nil:
		return whyThatNode(e.Preemption)
	case len(e.Nodes) == 0:
		return "The cluster has no nodes."
	case e.Halted != nil:
		return "The scheduler doesn't consider any node. " + e.Halted.Details[0]
	case e.NodeID == result.None:
		return words.Sentences(whyNowhere(e.Nodes), words.Sentences(e.Blocked...))
	}
	winner := e.Verdict(e.NodeID)
	switch {
	case e.ByNomination:
		return words.Code(winner.Name) + " was nominated for the pod and now has room, so the scheduler skips scoring."
	case e.Feasible == 1:
		return words.Code(winner.Name) + " is the only node that passes every filter."
	case e.Steered:
		return fmt.Sprintf("The Scenario's `placement` chooses %s among the %s that pass every filter. It ignores their scores.",
			words.Code(winner.Name), words.Count(e.Feasible, "node"))
	case len(e.Best) > 1:
		return whyTied(e, winner)
	}
	var second *placement.Verdict
	for i := range e.Nodes {
		if v := &e.Nodes[i]; v != winner && v.Refusals == nil && (second == nil || v.Total > second.Total) {
			second = v
		}
	}
	return whyAhead(e, winner, second)
}

// Rejection is a label of a few words for why a filter rejects a node, such as "Has insufficient cpu".
func Rejection(r placement.Refusal) string {
	if len(r.Short) == 0 {
		predicate, _ := placement.Fault(r.Plugin)
		return words.Capital(predicate)
	}
	resources := make([]string, len(r.Short))
	for i, short := range r.Short {
		resources[i] = short.Resource
	}
	return "Has insufficient " + words.And(resources)
}

func whyTied(e *placement.Explanation, winner *placement.Verdict) string {
	const choice = "The scheduler breaks ties at random, and this simulation chose %s."
	if len(e.Best) == len(e.Nodes) {
		return fmt.Sprintf("%s score %d. "+choice, allNodes(len(e.Nodes)), winner.Total, words.Code(winner.Name))
	}
	return fmt.Sprintf("%s share the highest score, %d. "+choice, words.SomeNames(e.Best, few), winner.Total, words.Code(winner.Name))
}

// allNodes is the subject of a sentence about two or more nodes.
func allNodes(count int) string {
	return words.Pick(count-1, "Both nodes", "All "+words.Count(count, "node"))
}

func whyAhead(e *placement.Explanation, winner, second *placement.Verdict) string {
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
	return fmt.Sprintf("%s scores higher than %s (%d versus %d), %sbecause %s (%s +%d).",
		words.Code(winner.Name), words.Code(second.Name), winner.Total, second.Total, words.Pick(leads, "", "mainly "), e.Merit(plugin), plugin, lead)
}

// whyNowhere counts the nodes by the first filter that they fail, and lists every problem of the node that comes closest.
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
		return fmt.Sprintf("The only node, %s, can't run this pod. %s", words.Code(nearest.Name), words.Sentences(details...))
	}
	slices.SortStableFunc(plugins, func(a, b string) int { return cmp.Compare(counts[b], counts[a]) })
	shares := make([]string, len(plugins))
	for i, plugin := range plugins {
		one, many := placement.Fault(plugin)
		shares[i] = words.Number(counts[plugin]) + " " + words.Pick(counts[plugin], one, many)
	}
	tally := fmt.Sprintf("Of the %s, %s.", words.Count(len(nodes), "node"), words.And(shares))
	if len(plugins) == 1 {
		_, many := placement.Fault(plugins[0])
		tally = allNodes(len(nodes)) + " " + many + "."
	}
	return fmt.Sprintf("No node can run this pod. %s The closest match is %s. %s", tally, words.Code(nearest.Name), words.Sentences(details...))
}
