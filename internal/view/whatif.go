package view

import (
	"maps"
	"slices"
	"sort"

	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/whatif"
	"github.com/kubewhen/kubewhen/internal/words"
)

type whatIfPanel struct {
	lists
	editing
	work *Work
	idle bool // there are no pods
}

func (wi *whatIfPanel) draw() node {
	sweeping, idle := wi.state.Sweep, wi.idle
	return panel("whatif", "What if",
		el("p.actions",
			button("button", set(keySweep, choose(sweeping == "fail", "", "fail")), pressed(sweeping == "fail"),
				flag("disabled", idle), "Fail each node and zone"),
			button("button", set(keySweep, choose(sweeping == "drain", "", "drain")), pressed(sweeping == "drain"), flag("disabled", idle), "Drain each node"),
			button("button", act("pin", ""), pressed(wi.work.Pinned),
				choose(wi.work.Pinned, "Unpin the answers", "Pin the answers, and see what an edit changes"))),
		wi.sweepGrid())
}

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

// sweepGrid has a row for each workload, worst hit first, and a column for each target.
func (wi *whatIfPanel) sweepGrid() node {
	const columns = 6
	sweep := wi.work.Sweep
	if sweep == nil {
		return nil
	}
	matches, worst := wi.filter("sweep"), map[int]int{}
	cases := slices.Clone(sweep.Cases)
	if byName := slices.DeleteFunc(slices.Clone(cases), func(c whatif.Case) bool { return !matches(c.String()) }); len(byName) > 0 {
		cases, matches = byName, func(...string) bool { return true }
	}
	var idle []string
	workloads := slices.DeleteFunc(slices.Clone(sweep.Workloads), func(w *result.Workload) bool {
		if w.Live() == 0 && !w.Opaque() {
			idle = append(idle, w.Name)
			return true
		}
		return !matches(w.Key())
	})
	if len(cases) > columns && !wi.work.busy(sweep) {
		worstFirst(cases, workloads)
	}
	first, last, columnPager := wi.page("targets", len(cases), columns)
	cases = cases[first:last]
	for _, c := range cases {
		for id, impact := range c.Impacts {
			_, _, rank := severity(impact)
			worst[id] = max(worst[id], rank)
		}
	}
	sort.SliceStable(workloads, func(i, j int) bool { return worst[workloads[i].ID] > worst[workloads[j].ID] })
	from, to, rowPager := wi.page("rows", len(workloads), 10)
	header, rows := []string{"Workload"}, []node(nil)
	for _, c := range cases {
		header = append(header, choose(c.Kind == "zone", "zone ", "")+c.Name)
	}
	if sweep.Drains {
		rows = append(rows, wi.drainRow(cases))
	}
	var reasons []node
	for _, w := range workloads[from:to] {
		cells, explained := []node{el("th.name", attrs("scope", "row", "title", w.Key()), w.Name)}, false
		for _, c := range cases {
			impact := c.Impacts[w.ID]
			tone, mark, rank := severity(impact)
			cells = append(cells, wi.sweepCell(c, tone, mark+impact.String(), impact.Why))
			if rank > 0 && rank == worst[w.ID] && !explained && impact.Why != "" {
				reasons, explained = append(reasons, el("li", el("strong", w.Name), " without "+c.Name+": "+impact.Why+".")), true
			}
		}
		rows = append(rows, el("tr", cells))
	}
	for _, c := range slices.Backward(cases) {
		if c.Blocked != "" {
			reasons = slices.Insert(reasons, 0, el("li", el("strong", c.Name), " cannot be drained. "+words.Capital(c.Blocked)))
		}
	}
	return el("div.sweep", wi.sweepSentence(sweep),
		when(columnPager != nil || rowPager != nil || wi.searching("sweep"), el("div.controls", wi.search("sweep", "Find a workload or node"), columnPager)),
		table("Sweep", header, rows), rowPager, el("ul.reasons", reasons),
		when(idle != nil, aside("Not running to begin with, and so left out: "+words.Some(idle, 4)+".")),
		aside("Each cell is a run of its own from the settled start, without the Scenario’s events. Click one to open it on the timeline."))
}

// worstFirst orders the cases by the harm to those workloads: one that is down outweighs any number that are degraded.
func worstFirst(cases []whatif.Case, workloads []*result.Workload) {
	harm := map[string]int{}
	for _, c := range cases {
		total := min(1, len(c.Blocked)) << 60
		for _, w := range workloads {
			if _, _, rank := severity(c.Impacts[w.ID]); rank > 0 {
				total += 1 << (10 * rank)
			}
		}
		harm[c.String()] = total
	}
	sort.SliceStable(cases, func(i, j int) bool { return harm[cases[i].String()] > harm[cases[j].String()] })
}

func (wi *whatIfPanel) sweepSentence(sweep *whatif.Sweep) node {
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

func (wi *whatIfPanel) drainRow(cases []whatif.Case) node {
	cells := []node{el("th", attrs("scope", "row"), "The drain")}
	for _, c := range cases {
		if c.Blocked != "" {
			cells = append(cells, wi.sweepCell(c, "bad.solid", "✕ blocked", c.Blocked))
		} else {
			cells = append(cells, wi.sweepCell(c, "good", "✓ "+words.Duration(c.Took), ""))
		}
	}
	return el("tr", cells)
}

func (wi *whatIfPanel) sweepCell(c whatif.Case, tone, text, why string) node {
	return cell(button("outcome."+tone, act(choose(wi.work.Sweep.Drains, "open-drain", "open-failure"), c.Kind+" "+c.Name),
		flag("disabled", !wi.editable || wi.locks("spec.events")), when(why != "", attrs("title", words.Capital(why))), text))
}

func differences(list []whatif.Difference) node {
	rows := make([]node, len(list))
	for i, d := range list {
		rows[i] = el("tr", el("td.muted", d.Topic), el("td.name", d.Subject), el("td.prose", d.Change+" ", when(d.Worse, badge("warn", "worse"))))
	}
	return table("Differences", []string{"What", "Of", "Change"}, rows)
}

func (wi *whatIfPanel) changes() node {
	all := wi.work.Changes
	from, to, pager := wi.page("changes", len(all), 8)
	return panel("changes", "What changed",
		sentence(choose(len(all) == 0, "Nothing differs from the pinned answers yet. Edit the text.",
			words.Count(len(all), "difference")+" from the pinned answers.")),
		when(len(all) > 0, differences(all[from:to])), el("div.controls", button("button.small", act("pin", ""), "Unpin"), pager))
}
