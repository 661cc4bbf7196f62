package view

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func severity(impact whatif.Impact) (tone, mark string, rank int) {
	switch impact.Harm() {
	case whatif.Down:
		if impact.Down == result.Never {
			return "bad.solid", "✕ ", 5
		}
		return "bad", "▼ ", 4
	case whatif.Interrupted:
		return "bad", "▽ ", 3
	case whatif.Unknown:
		return "warn", "? ", 3
	case whatif.Degraded:
		if impact.Recovery == result.Never {
			return "warn", "◐ ", 2
		}
		return "warn", "◐ ", 1
	case whatif.Unharmed:
	}
	return "quiet", "", 0
}

// harmed is a workload, and the cases that harm it, worst first.
type harmed struct {
	result.Workload
	cases []*whatif.Case
}

func (h harmed) worst() whatif.Impact { return h.cases[0].Impacts[h.ID()] }

func worstFirst(a, b whatif.Impact) int {
	_, _, first := severity(a)
	_, _, second := severity(b)
	return cmp.Or(cmp.Compare(second, first), cmp.Compare(b.Down, a.Down), cmp.Compare(b.Recovery, a.Recovery))
}

// sweep lists the workloads that come to harm, worst first, each with the nodes and zones that cause it.
func (wi *whatIfPane) sweep() node {
	const few, briefly = 20, 5
	sweep := wi.work.Sweep
	if sweep == nil {
		return nil
	}
	matches, byWorkload := wi.filter("sweep"), map[int][]*whatif.Case{}
	for i := range sweep.Cases {
		for id, impact := range sweep.Cases[i].Impacts {
			if _, _, rank := severity(impact); rank > 0 {
				byWorkload[id] = append(byWorkload[id], &sweep.Cases[i])
			}
		}
	}
	var all []harmed
	var idle, unharmed []result.Workload
	for _, w := range sweep.Workloads {
		cases := byWorkload[w.ID()]
		if wi.searching("sweep") {
			cases = slices.DeleteFunc(slices.Clone(cases), func(c *whatif.Case) bool { return !matches(w.Key(), c.Name, wi.zoneOfCase(c)) })
		}
		switch {
		case w.Live() == 0 && !w.Opaque():
			idle = append(idle, w)
		case len(cases) > 0:
			slices.SortStableFunc(cases, func(a, b *whatif.Case) int { return worstFirst(a.Impacts[w.ID()], b.Impacts[w.ID()]) })
			all = append(all, harmed{w, cases})
		case byWorkload[w.ID()] == nil && matches(w.Key()):
			unharmed = append(unharmed, w)
		}
	}
	slices.SortStableFunc(all, func(a, b harmed) int { return worstFirst(a.worst(), b.worst()) })
	from, to, pager := wi.page("rows", len(all), few)
	var rows []node
	for _, h := range all[from:to] {
		rows = append(rows, wi.harm(h, len(all) <= briefly))
	}
	return el("div.sweep", wi.sweepSentence(sweep),
		when(len(sweep.Workloads)+len(sweep.Cases) > few, el("div.controls", wi.search("sweep", "Find a workload, node or zone"), pager)),
		when(sweep.Drains, wi.drains(sweep, matches)), el("ul.harms", rows),
		wi.names("unharmed", " unharmed"+choose(len(sweep.Cases) < sweep.Total(), " so far", ""), unharmed), wi.names("idle", " not running to begin with", idle),
		aside("Each case is a run of its own from the settled start, without the Scenario’s events. Click a node or zone to open its case on the timeline."))
}

func (wi *whatIfPane) zoneOfCase(c *whatif.Case) string { return zoneOf(wi.run, c.Nodes[0]) }

// harm has a line for each outcome. In a long list, the reason for the worst is a click away.
func (wi *whatIfPane) harm(h harmed, short bool) node {
	const few = 3
	var outcomes []string
	cases := map[string][]*whatif.Case{}
	for _, c := range h.cases {
		outcome := c.Impacts[h.ID()].String()
		if cases[outcome] == nil {
			outcomes = append(outcomes, outcome)
		}
		cases[outcome] = append(cases[outcome], c)
	}
	fold := "harm" + strconv.Itoa(h.ID())
	why, opened := h.worst().Why, wi.state.IsToggled(fold)
	var lines []node
	for i, outcome := range outcomes {
		if i == few && !opened {
			lines = append(lines, el("p", button("link.more", act("toggle", fold), "+"+words.Count(len(outcomes)-few, "milder outcome"))))
			break
		}
		tone, mark, _ := severity(cases[outcome][0].Impacts[h.ID()])
		lines = append(lines, el("p.actions", badge(tone, mark+outcome), el("span.muted", "without"), wi.caseLinks(fold, cases[outcome]),
			when(i == 0 && why != "" && !short, button("link.more.why", act("toggle", fold), attrs("aria-expanded", strconv.FormatBool(opened)), "Why"))))
	}
	return el("li", el("strong.name", attrs("title", h.Key()), workloadName(h.Workload)),
		el("div", lines, when(why != "" && (short || opened), el("p.reason", words.Capital(why)+"."))))
}

func (wi *whatIfPane) caseLinks(fold string, cases []*whatif.Case) (links group) {
	const few, most = 3, 100
	opened := wi.state.IsToggled(fold)
	for i, c := range cases {
		if more := "+" + words.Number(len(cases)-i) + " more"; i == few && !opened {
			return append(links, button("link.more", act("toggle", fold), more))
		} else if i == most {
			return append(links, el("span.muted", more+": search for one"))
		}
		links = append(links, button("link", act(choose(wi.work.Sweep.Drains, "open-drain", "open-failure"), c.Kind+" "+c.Name),
			flag("disabled", !wi.editable || wi.locks("spec.events")), choose(c.Kind == "zone", "zone ", "")+c.Name))
	}
	return links
}

// drains has those that are blocked, each with its reason, and then the others, slowest first.
func (wi *whatIfPane) drains(sweep *whatif.Sweep, matches func(...string) bool) node {
	const few = 5
	var blocked, finished []*whatif.Case
	for i := range sweep.Cases {
		switch c := &sweep.Cases[i]; {
		case !matches(c.Name, wi.zoneOfCase(c), c.Blocked):
		case c.Blocked != "":
			blocked = append(blocked, c)
		default:
			finished = append(finished, c)
		}
	}
	from, to, pager := wi.page("drains", len(blocked), few)
	var rows []node
	for i := from; i < to; i++ {
		rows = append(rows, el("li", el("strong.name", wi.caseLinks("", blocked[i:i+1])),
			el("div", el("p", badge("bad.solid", "✕ blocked")), el("p.reason", words.Capital(blocked[i].Blocked)))))
	}
	if len(finished) > 0 {
		slices.SortStableFunc(finished, func(a, b *whatif.Case) int { return cmp.Compare(b.Took, a.Took) })
		rows = append(rows, el("li", el("strong.name", words.Count(len(finished), "drain")),
			el("p.actions", badge("good", "✓ done within "+words.Duration(finished[0].Took)), wi.caseLinks("drained", finished))))
	}
	return group{el("ul.harms", rows), pager}
}

// names folds away the workloads of which there is nothing to tell.
func (wi *whatIfPane) names(id, state string, workloads []result.Workload) node {
	const few = 60
	return when(workloads != nil, wi.fold(id, words.Count(len(workloads), "workload")+words.Pick(len(workloads), " is", " are")+state, false, func() node {
		from, to, pager := wi.page(id, len(workloads), few)
		var items []node
		for _, w := range workloads[from:to] {
			items = append(items, el("li", workloadName(w)))
		}
		return group{el("ul.podlist", items), pager}
	}))
}

func (wi *whatIfPane) sweepSentence(sweep *whatif.Sweep) node {
	if wi.work.busy(sweep) {
		return el("div.controls", progress(words.Number(len(sweep.Cases))+" of "+words.Number(sweep.Total())+" cases", sweep.Progress()),
			button("button.small", act("stop-sweep", ""), "Cancel"))
	}
	blocked, bad := 0, 0
	for _, c := range sweep.Cases {
		if c.Blocked != "" {
			blocked++
		}
		if slices.ContainsFunc(slices.Collect(maps.Values(c.Impacts)), func(impact whatif.Impact) bool { return impact.Lowest == 0 && !impact.Idle }) {
			bad++
		}
	}
	of, down := " of "+words.Number(len(sweep.Cases)), " "+words.Pick(bad, "takes", "take")+" a workload down."
	return sentence(choose(sweep.Drains,
		words.Number(blocked)+of+" drains "+words.Pick(blocked, "is", "are")+" blocked."+choose(bad > 0, " "+words.Number(bad)+down, ""),
		words.Number(bad)+of+" failures"+down) +
		choose(len(sweep.Cases) < sweep.Total(), " The sweep was cancelled before the other "+words.Number(sweep.Total()-len(sweep.Cases))+".", ""))
}
