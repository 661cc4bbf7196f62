package view

import (
	"slices"
	"sort"
	"strconv"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/whatif"
	"github.com/kubewhen/kubewhen/internal/words"
)

func (s *Screen) whatIfPanel() g.Node {
	sweeping, idle := s.State["sweep"], len(s.Run.Pods) == 0
	return panel("whatif", "What if",
		el("p.actions",
			button("button", set("sweep", choose(sweeping == "fail", "", "fail")), pressed(sweeping == "fail"), flag("disabled", idle), "Fail each node and zone"),
			button("button", set("sweep", choose(sweeping == "drain", "", "drain")), pressed(sweeping == "drain"), flag("disabled", idle), "Drain each node"),
			button("button", act("pin", ""), pressed(s.Work.Pinned), choose(s.Work.Pinned, "Unpin the answers", "Pin the answers, and see what an edit changes"))),
		s.sweepGrid())
}

func severity(impact whatif.Impact) (tone, mark string, rank int) {
	switch {
	case impact.Down == sim.Never:
		return "bad.solid", "✕ ", 4
	case impact.Down > 0:
		return "bad", "▼ ", 3
	case impact.Recovery == sim.Never:
		return "warn", "◐ ", 2
	case impact.Recovery > 0:
		return "warn", "◐ ", 1
	}
	return "quiet", "", 0
}

// sweepGrid has a row for each workload, worst hit first, and a column for each target.
func (s *Screen) sweepGrid() g.Node {
	const columns = 6
	sweep := s.Work.Sweep
	if sweep == nil {
		return nil
	}
	matches, worst := s.filter("sweep"), map[int]int{}
	cases := slices.Clone(sweep.Cases)
	if byName := slices.DeleteFunc(slices.Clone(cases), func(c whatif.Case) bool { return !matches(c.String()) }); len(byName) > 0 {
		cases, matches = byName, func(...string) bool { return true }
	}
	var idle []string
	workloads := slices.DeleteFunc(slices.Clone(sweep.Workloads), func(w *sim.Workload) bool {
		if w.Live() == 0 {
			idle = append(idle, w.Name)
		}
		return w.Live() == 0 || !matches(w.Key())
	})
	if len(cases) > columns && !s.Work.busy(sweep) {
		worstFirst(cases, workloads)
	}
	first, last, columnPager := s.page("targets", len(cases), columns)
	cases = cases[first:last]
	for _, c := range cases {
		for id, impact := range c.Impacts {
			_, _, rank := severity(impact)
			worst[id] = max(worst[id], rank)
		}
	}
	sort.SliceStable(workloads, func(i, j int) bool { return worst[workloads[i].ID] > worst[workloads[j].ID] })
	from, to, rowPager := s.page("rows", len(workloads), 10)
	header, rows := []string{"Workload"}, []g.Node(nil)
	for _, c := range cases {
		header = append(header, choose(c.Kind == "zone", "zone ", "")+c.Name)
	}
	if sweep.Drains {
		rows = append(rows, s.drainRow(cases))
	}
	var reasons []g.Node
	for _, w := range workloads[from:to] {
		cells, explained := []g.Node{el("th.name", attrs("scope", "row", "title", w.Key()), w.Name)}, false
		for _, c := range cases {
			impact := c.Impacts[w.ID]
			tone, mark, rank := severity(impact)
			cells = append(cells, s.sweepCell(c, tone, mark+impact.String(), impact.Why))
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
	return el("div.sweep", s.sweepSentence(sweep),
		g.If(columnPager != nil || rowPager != nil || s.State["find.sweep"] != "", el("div.controls", s.search("sweep", "Find a workload or node"), columnPager)),
		table("Sweep", header, rows), rowPager, el("ul.reasons", reasons),
		g.If(idle != nil, aside("Not running to begin with, and so left out: "+words.Some(idle, 4)+".")),
		aside("Each cell is a run of its own from the settled start, without the Scenario’s events. Click one to open it on the timeline."))
}

// worstFirst orders the cases by the harm to those workloads: one that is down outweighs any number that are degraded.
func worstFirst(cases []whatif.Case, workloads []*sim.Workload) {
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

func (s *Screen) sweepSentence(sweep *whatif.Sweep) g.Node {
	if s.Work.busy(sweep) {
		return el("div.controls", progress(words.Number(len(sweep.Cases))+" of "+words.Number(sweep.Total())+" cases", sweep.Progress()), button("button.small", act("stop-sweep", ""), "Cancel"))
	}
	bad := 0
	for _, c := range sweep.Cases {
		harmful := c.Blocked != ""
		for _, impact := range c.Impacts {
			harmful = harmful || !sweep.Drains && impact.Down > 0 && impact.Replicas > 0
		}
		if harmful {
			bad++
		}
	}
	count := words.Number(bad) + " of " + words.Number(len(sweep.Cases))
	return sentence(choose(sweep.Drains, count+" drains "+words.Pick(bad, "is", "are")+" blocked.", count+" failures "+words.Pick(bad, "takes", "take")+" a workload down.") +
		choose(len(sweep.Cases) < sweep.Total(), " The sweep was cancelled before the other "+words.Number(sweep.Total()-len(sweep.Cases))+".", ""))
}

func (s *Screen) drainRow(cases []whatif.Case) g.Node {
	cells := []g.Node{el("th", attrs("scope", "row"), "The drain")}
	for _, c := range cases {
		if c.Blocked != "" {
			cells = append(cells, s.sweepCell(c, "bad.solid", "✕ blocked", c.Blocked))
		} else {
			cells = append(cells, s.sweepCell(c, "good", "✓ "+words.Duration(c.Took), ""))
		}
	}
	return el("tr", cells)
}

func (s *Screen) sweepCell(c whatif.Case, tone, text, why string) g.Node {
	return cell(button("outcome."+tone, act(choose(s.Work.Sweep.Drains, "open-drain", "open-failure"), c.Kind+" "+c.Name),
		flag("disabled", !s.State.editable() || s.lockedBy("spec.events") != nil), g.If(why != "", attrs("title", words.Capital(why))), text))
}

func differences(list []whatif.Difference) g.Node {
	rows := make([]g.Node, len(list))
	for i, d := range list {
		rows[i] = el("tr", el("td.muted", d.Topic), el("td.name", d.Subject), el("td.prose", d.Change))
	}
	return table("Differences", []string{"What", "Of", "Change"}, rows)
}

func (s *Screen) changes() g.Node {
	all := s.Work.Changes
	from, to, pager := s.page("changes", len(all), 8)
	return panel("changes", "What changed",
		sentence(choose(len(all) == 0, "Nothing differs from the pinned answers yet. Edit the text.", words.Count(len(all), "difference")+" from the pinned answers.")),
		g.If(len(all) > 0, differences(all[from:to])), el("div.controls", button("button.small", act("pin", ""), "Unpin"), pager))
}

func (s *Screen) fixControl(class string, trouble whatif.Trouble) g.Node {
	asked := s.State["fix"] == trouble.String()
	return g.If(s.State.editable() && s.Lesson == nil,
		button(class, act("find-fix", choose(asked, "", trouble.String())), attrs("aria-expanded", strconv.FormatBool(asked)), "What would fix it?"))
}

func (s *Screen) fixButton(trouble whatif.Trouble) g.Node {
	return s.fixControl("button.primary", trouble)
}

func (s *Screen) fixLink(trouble whatif.Trouble) g.Node { return s.fixControl("link", trouble) }

// fixes draws the search, if it is for that kind of trouble.
func (s *Screen) fixes(kind string) g.Node {
	const few = 4
	search := s.Work.Search
	if search == nil || search.Trouble.Kind != kind {
		return nil
	}
	var cards []g.Node
	for i, fix := range search.Fixes {
		var effects []g.Node
		for _, d := range fix.Effects[:min(few, len(fix.Effects))] {
			effects = append(effects, el("li", el("span.name", d.Subject), " "+d.Change))
		}
		if more := len(fix.Effects) - few; more > 0 {
			effects = append(effects, el("li", "and "+words.Number(more)+" more"))
		}
		cards = append(cards, el("li.fix", el("div.grow", el("strong", fix.Title), el("p.proven", "✓ Rerun: "+fix.Claim+"."), el("ul", effects)),
			button("button.primary", act("apply-fix", strconv.Itoa(i)), "Apply")))
	}
	var status g.Node
	if s.Work.busy(search) {
		status = progress("Trying edits", search.Progress())
	} else if cards == nil {
		status = aside("No small edit worked: " + words.Count(search.Tried, "edit") + " tried, each with a rerun.")
	}
	return el("div.fixes", attrs("id", "fixes"), el("div.controls", el("h3", "Fixes that a rerun has proven"), button("tool", act("find-fix", ""), named("Close the fixes"), icon(iconClose))), el("ul", cards), status)
}
