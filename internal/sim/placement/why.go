package placement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// why sums up an attempt that preempts nothing.
func (a *attempt) why() string {
	e := a.explanation
	switch {
	case len(e.Nodes) == 0:
		return "The cluster has no nodes."
	case a.volumes.fault.Reason != "":
		return "No node is tried: " + a.volumes.fault.Details[0] + "."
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
		return fmt.Sprintf("%s tie at %d points; the seed picks %s, and a real scheduler could pick any of them.",
			words.Some(e.Best, 3), winner.Total, winner.Name)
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
		leads += int(one(gap > 0))
		if gap > lead {
			plugin, lead = s.Plugin, gap
		}
	}
	return fmt.Sprintf("%s beats %s by %d points to %d, %sbecause %s (%s +%d).",
		winner.Name, second.Name, winner.Total, second.Total, words.Pick(leads, "", "mainly "), pluginNamed(plugin).score.merit, plugin, lead)
}

// whyNowhere counts the nodes by the first rule that refuses them, and gives the numbers for the one that got furthest.
func whyNowhere(nodes []Verdict) string {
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
		f := pluginNamed(plugin).filter
		shares[i] = words.Number(counts[plugin]) + " " + words.Pick(counts[plugin], f.one, f.many)
	}
	tally := "Of " + words.Count(len(nodes), "node") + ", " + words.And(shares)
	if len(plugins) == 1 {
		tally = words.Pick(len(nodes)-1, "Both nodes ", "All "+words.Count(len(nodes), "node")+" ") + pluginNamed(plugins[0]).filter.many
	}
	return tally + ". The nearest miss is " + nearest.Name + ": " + strings.Join(details, ", and ") + "."
}

// Objections are the refusals, less the taint that a cordon brings with it: that says the same thing twice.
func (v *Verdict) Objections() []Refusal {
	if len(v.Refusals) < 2 || v.Refusals[0].Plugin != nodeUnschedulable {
		return v.Refusals
	}
	return slices.DeleteFunc(slices.Clone(v.Refusals), func(r Refusal) bool { return r.ofCordon })
}

// Distance ranks refused nodes: by how many rules fail, then by whether the node was ever meant for the pod,
// then by how much of a request is missing.
func (v *Verdict) Distance() (distance float64) {
	for _, refusal := range v.Objections() {
		distance++
		distance += pluginNamed(refusal.Plugin).filter.distance
		for _, short := range refusal.Short {
			distance += float64(0.1 * float64(short.Need-max(0, short.Free)) / float64(max(1, short.Need)))
		}
	}
	return distance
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
	if cost == prioritySum && best.costs[victimCount] < second.costs[victimCount] {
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

// whyVictim compares a victim with the least important pod that the last reprieve spared. It is "" if none was.
func (p *preemption) whyVictim(victim *Pod) string {
	own, last := slices.IndexFunc(p.lower, func(r resident) bool { return r.Pod == victim }), len(p.lower)-1
	for last >= 0 && p.goes[last] {
		last--
	}
	if last < 0 {
		return ""
	}
	spared := &p.lower[last]
	_, name, _ := strings.Cut(spared.Name, "/")
	switch {
	case last > own && p.breaks[last] && !p.breaks[own]:
		return name + " is spared first, since a disruption budget covers it. "
	case last > own:
		return name + " is spared, since there is room enough with it. "
	case spared.Shape.priority > victim.Shape.priority:
		return fmt.Sprintf("The lowest priority goes first, and %s has %d. ", name, spared.Shape.priority)
	case spared.started < p.lower[own].started:
		return "At equal priority the later starter goes, and " + name + " started earlier. "
	}
	return name + " has the same priority and start time, so a real scheduler could take either. "
}
