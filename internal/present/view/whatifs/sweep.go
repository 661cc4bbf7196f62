package whatifs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func severity(impact assess.Impact) (tone, mark string, rank int) {
	switch impact.Harm() {
	case assess.Down:
		if impact.Down == result.Never {
			return "bad.solid", "✕ ", 5
		}
		return "bad", "▼ ", 4
	case assess.Interrupted:
		return "bad", "▽ ", 3
	case assess.Unknown:
		return "warn", "? ", 3
	case assess.Degraded:
		if impact.Recovery == result.Never {
			return "warn", "◐ ", 2
		}
		return "warn", "◐ ", 1
	case assess.Unharmed:
	}
	return "quiet", "", 0
}

// harmed is a workload with the cases that affect it, worst first.
type harmed struct {
	result.Workload
	cases []*assess.Case
}

func (h harmed) worst() assess.Impact { return h.cases[0].Impacts[h.ID()] }

func worstFirst(a, b assess.Impact) int {
	_, _, first := severity(a)
	_, _, second := severity(b)
	return cmp.Or(cmp.Compare(second, first), cmp.Compare(b.Down, a.Down), cmp.Compare(b.Recovery, a.Recovery))
}

// sweep lists the affected workloads, worst first, each with the nodes and zones that affect it.
func (wi *Pane) sweep() ui.Node {
	const few, briefly = 20, 5
	sweep := wi.Work.Sweep
	if sweep == nil {
		return nil
	}
	matches, byWorkload := wi.Filter("sweep"), map[int][]*assess.Case{}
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
		if wi.Searching("sweep") {
			cases = slices.DeleteFunc(slices.Clone(cases), func(c *assess.Case) bool { return !matches(w.Key(), c.Target.Name, wi.zoneOfCase(c)) })
		}
		switch {
		case w.Live() == 0 && !w.Opaque():
			idle = append(idle, w)
		case len(cases) > 0:
			slices.SortStableFunc(cases, func(a, b *assess.Case) int { return worstFirst(a.Impacts[w.ID()], b.Impacts[w.ID()]) })
			all = append(all, harmed{w, cases})
		case byWorkload[w.ID()] == nil && matches(w.Key()):
			unharmed = append(unharmed, w)
		}
	}
	slices.SortStableFunc(all, func(a, b harmed) int { return worstFirst(a.worst(), b.worst()) })
	from, to, pager := wi.Page("rows", len(all), few)
	var rows []ui.Node
	for _, h := range all[from:to] {
		rows = append(rows, wi.harm(h, len(all) <= briefly))
	}
	return ui.El("div.sweep", wi.sweepSentence(sweep),
		ui.When(len(sweep.Workloads)+len(sweep.Cases) > few, ui.El("div.controls", wi.Search("sweep", "Find a workload, node or zone"), pager)),
		ui.When(sweep.Drains, wi.drains(sweep, matches)), ui.El("ul.harms", rows),
		wi.names("unharmed", " unaffected"+ui.Choose(len(sweep.Cases) < sweep.Total, " so far", ""), unharmed),
		wi.names("idle", " not running before the test", idle),
		ui.Aside("Each test is a separate simulation that starts after the pods are scheduled and ignores the Scenario's events. "+
			"Click a node or zone to see its test on the timeline."))
}

func (wi *Pane) zoneOfCase(c *assess.Case) string {
	return scene.ZoneOf(wi.Work.Sweep.Settled, c.Target.Nodes[0])
}

// harm draws a line for each impact on one workload. In a long list, the explanation of the worst impact is collapsed.
func (wi *Pane) harm(h harmed, short bool) ui.Node {
	const few = 3
	var outcomes []string
	cases := map[string][]*assess.Case{}
	for _, c := range h.cases {
		outcome := c.Impacts[h.ID()].String()
		if cases[outcome] == nil {
			outcomes = append(outcomes, outcome)
		}
		cases[outcome] = append(cases[outcome], c)
	}
	fold := "harm" + strconv.Itoa(h.ID())
	why, opened := h.worst().Why, wi.State.IsToggled(fold)
	var lines []ui.Node
	for i, outcome := range outcomes {
		if i == few && !opened {
			lines = append(lines, ui.El("p", ui.Button("link.more", ui.Act(action.Toggle, fold), "+"+words.Count(len(outcomes)-few, "smaller impact"))))
			break
		}
		tone, mark, _ := severity(cases[outcome][0].Impacts[h.ID()])
		lines = append(lines, ui.El("p.actions", ui.Badge(tone, mark+outcome),
			ui.El("span.muted", ui.Choose(wi.Work.Sweep.Drains, "after draining", "after losing")), wi.caseLinks(fold, cases[outcome]),
			ui.When(i == 0 && why != "" && !short,
				ui.Button("link.more.why", ui.Act(action.Toggle, fold), ui.Attrs("aria-expanded", strconv.FormatBool(opened)), "Why"))))
	}
	return ui.El("li", ui.El("strong.name", ui.Attrs("title", h.Key()), scene.WorkloadName(h.Workload)),
		ui.El("div", lines, ui.When(why != "" && (short || opened), ui.El("p.reason", ui.Prose(why)))))
}

func (wi *Pane) caseLinks(fold string, cases []*assess.Case) (links ui.Group) {
	const few, most = 3, 100
	opened := wi.State.IsToggled(fold)
	for i, c := range cases {
		if more := "+" + words.Number(len(cases)-i) + " more"; i == few && !opened {
			return append(links, ui.Button("link.more", ui.Act(action.Toggle, fold), more))
		} else if i == most {
			return append(links, ui.El("span.muted", more+" (use the search box)"))
		}
		link := ui.Button("link", ui.Act(ui.Choose(wi.Work.Sweep.Drains, action.OpenDrain, action.OpenFailure), c.Target.Kind+" "+c.Target.Name),
			ui.Flag("disabled", !wi.Editable || wi.Locks("spec.events")), ui.Choose(c.Target.Kind == "zone", "zone ", "")+c.Target.Name)
		links = append(links, ui.El("span", link, ui.Choose(i < len(cases)-1, ",", "")))
	}
	return links
}

// drains lists the blocked drains with their reasons, and then the finished drains, slowest first.
func (wi *Pane) drains(sweep *assess.Sweep, matches func(...string) bool) ui.Node {
	const few = 5
	var blocked, finished []*assess.Case
	for i := range sweep.Cases {
		switch c := &sweep.Cases[i]; {
		case !matches(c.Target.Name, wi.zoneOfCase(c), c.Blocked):
		case c.Blocked != "" || c.Unknown != "":
			blocked = append(blocked, c)
		default:
			finished = append(finished, c)
		}
	}
	from, to, pager := wi.Page("drains", len(blocked), few)
	var rows []ui.Node
	for i := from; i < to; i++ {
		badge := ui.Choose(blocked[i].Blocked != "", ui.Badge("bad.solid", "✕ blocked"), ui.Badge("warn", "? unknown"))
		rows = append(rows, ui.El("li", ui.El("strong.name", wi.caseLinks("", blocked[i:i+1])),
			ui.El("div", ui.El("p", badge), ui.El("p.reason", ui.Prose(cmp.Or(blocked[i].Blocked, blocked[i].Unknown))))))
	}
	if len(finished) > 0 {
		slices.SortStableFunc(finished, func(a, b *assess.Case) int { return cmp.Compare(b.Took, a.Took) })
		rows = append(rows, ui.El("li", ui.El("strong.name", words.Count(len(finished), "drain")),
			ui.El("p.actions", ui.Badge("good", "✓ finished within "+words.Duration(finished[0].Took)), wi.caseLinks("drained", finished))))
	}
	return ui.Group{ui.El("ul.harms", rows), pager}
}

// names draws a collapsed list of workloads that have no impact to show.
func (wi *Pane) names(id, state string, workloads []result.Workload) ui.Node {
	const few = 60
	return ui.When(workloads != nil, wi.Fold(id, words.Count(len(workloads), "workload")+words.Pick(len(workloads), " is", " are")+state,
		false, func() ui.Node {
			from, to, pager := wi.Page(id, len(workloads), few)
			var items []ui.Node
			for _, w := range workloads[from:to] {
				items = append(items, ui.El("li", scene.WorkloadName(w)))
			}
			return ui.Group{ui.El("ul.podlist", items), pager}
		}))
}

func (wi *Pane) sweepSentence(sweep *assess.Sweep) ui.Node {
	if wi.Work.Busy(sweep) {
		return ui.El("div.controls", ui.Progress(words.Number(len(sweep.Cases))+" of "+words.Count(sweep.Total, "test"), sweep.Progress()),
			ui.Button("button.small", ui.Act(action.StopSweep, ""), "Cancel"))
	}
	blocked, unknown, bad := 0, 0, 0
	for _, c := range sweep.Cases {
		if c.Blocked != "" {
			blocked++
		} else if c.Unknown != "" {
			unknown++
		}
		if slices.ContainsFunc(slices.Collect(maps.Values(c.Impacts)), func(impact assess.Impact) bool { return impact.Lowest == 0 && !impact.Idle }) {
			bad++
		}
	}
	var sentences []string
	add := func(count int, noun, one, many string) {
		subject := words.Number(count) + " of " + words.Count(len(sweep.Cases), noun)
		if sweep.Total == 1 && count == 1 {
			subject = "The only " + noun
		}
		sentences = append(sentences, fmt.Sprintf(words.Pick(count, one, many), subject))
	}
	if sweep.Drains && (blocked > 0 || unknown == 0) {
		add(blocked, "drain", "%s is blocked.", "%s are blocked.")
	}
	if unknown > 0 {
		add(unknown, "drain", "%s may be blocked.", "%s may be blocked.")
	}
	if !sweep.Drains || bad > 0 {
		add(bad, ui.Choose(sweep.Drains, "drain", "failure"), "%s causes an outage.", "%s cause an outage.")
	}
	if left := sweep.Total - len(sweep.Cases); left > 0 {
		sentences = append(sentences, fmt.Sprintf("Testing was canceled with %s left to run.", words.Count(left, "test")))
	}
	return ui.Sentence(words.Sentences(sentences...))
}
