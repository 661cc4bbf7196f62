package view

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func number(n int64) string { return strconv.FormatInt(n, 10) }

// verdicts is each node's answer to the chosen pod: the best scores first, then the nodes that come nearest to fitting.
func (pl *placementPane) verdicts(explanation *placement.Explanation) node {
	if explanation == nil {
		return nil
	}
	const few = 6
	matches := pl.filter("verdicts")
	nodes := slices.DeleteFunc(slices.Clone(explanation.Nodes), func(v placement.Verdict) bool { return !matches(v.Name, zoneOf(pl.Run, v.NodeID)) })
	ranks := make([]float64, pl.Run.Nodes().Len())
	for _, v := range nodes {
		ranks[v.NodeID] = float64(v.Total) - v.Distance()
		if v.NodeID == explanation.NodeID {
			ranks[v.NodeID] = math.Inf(1)
		}
	}
	slices.SortStableFunc(nodes, func(a, b placement.Verdict) int { return cmp.Compare(ranks[b.NodeID], ranks[a.NodeID]) })
	from, to, pager := pl.page("verdicts", len(nodes), few)
	nodes = nodes[from:to]
	plugins, top := scoringPlugins(explanation)
	var rows, keys []node
	for _, v := range nodes {
		rows = append(rows, el("li", el("span.name", v.Name), pl.verdictBody(v, explanation, plugins, top)))
	}
	for i, plugin := range plugins {
		keys = append(keys, key("score"+strconv.Itoa(i), plugin))
	}
	return el("div.verdicts", el("div.controls", el("h3", "Each node’s verdict on ", pl.podName(pl.pod), el("span.muted",
		" at "+offset(pl.Run.Attempts().At(pl.attemptOf(pl.pod, pl.clock.Cursor)).At))),
		when(len(explanation.Nodes) > few, pl.search("verdicts", "Find a node or zone")), pager), el("ul", rows), when(keys != nil, el("p.legend", keys)),
		pl.preemption(explanation),
		when(keys != nil, pl.fold("scores", "Scores, raw and weighted", false, func() node { return scoreTable(nodes) })),
		pl.taintFold(nodes))
}

// scoringPlugins lists those that give any points, and the highest total.
func scoringPlugins(explanation *placement.Explanation) (plugins []string, top int64) {
	for _, v := range explanation.Nodes {
		top = max(top, v.Total)
		for _, score := range v.Scores {
			if score.Normalised > 0 && !slices.Contains(plugins, score.Plugin) {
				plugins = append(plugins, score.Plugin)
			}
		}
	}
	return plugins, max(top, 1)
}

func (pl *placementPane) verdictBody(v placement.Verdict, explanation *placement.Explanation, plugins []string, top int64) node {
	if len(v.Refusals) > 0 {
		var lines []node
		for _, refusal := range v.Objections() {
			for _, detail := range refusal.Details {
				lines = append(lines, el("p", el("span.cross", "✕ "), detail+" ", el("span.muted", refusal.Plugin),
					when(refusal.Path != "", source("pod", pl.pod.ID(), refusal.Path))))
			}
		}
		return el("div.refusals", lines)
	}
	var bars []node
	var sum int64
	for _, score := range v.Scores {
		if points := score.Normalised * score.Weight; points > 0 {
			bars = append(bars, bar("score"+strconv.Itoa(slices.Index(plugins, score.Plugin)), float64(sum)/float64(top),
				float64(sum+points)/float64(top), 1, 14,
				tip(score.Plugin+": raw "+number(score.Raw)+", so "+number(score.Normalised)+" × "+number(score.Weight)+" = "+number(points))))
			sum += points
		}
	}
	tied := len(explanation.Best) > 1 && slices.Contains(explanation.Best, v.Name)
	return el("div.scored", picture("stack", bars), el("span.total", number(v.Total)),
		el("span.outcome", choose(v.NodeID == explanation.NodeID, choose(tied, "✓ tied", "✓ wins"), choose(tied, "tied", ""))))
}

func scoreTable(nodes []placement.Verdict) node {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(v placement.Verdict) bool { return len(v.Scores) == 0 })
	if len(nodes) == 0 {
		return nil
	}
	header, totals := []string{"Plugin", "Weight"}, []node{cell(el("strong", "Total")), cell()}
	for _, v := range nodes {
		header, totals = append(header, v.Name), append(totals, cell(el("strong", number(v.Total))))
	}
	var rows []node
	for i, first := range nodes[0].Scores {
		cells := []node{cell(first.Plugin), cell("× " + number(first.Weight))}
		for _, v := range nodes {
			score := v.Scores[i]
			cells = append(cells, el("td.time", number(score.Normalised*score.Weight), el("span.muted", " raw "+number(score.Raw))))
		}
		rows = append(rows, el("tr", cells))
	}
	return group{table("Scores", header, append(rows, el("tr", totals))),
		aside("A plugin’s raw score is scaled to between 0 and 100, then multiplied by its weight.")}
}

func (pl *placementPane) taintFold(nodes []placement.Verdict) node {
	at, tolerations := pl.Run.Attempts().At(pl.attemptOf(pl.pod, pl.clock.Cursor)).At, pl.pod.Shape().Spec.Tolerations
	var rows []node
	compares := false
	for _, v := range nodes {
		for _, t := range pl.Run.Node(v.NodeID).At(at).Taints {
			c, toleration := pl.Run.Matcher().Compare(tolerations, t), "none"
			if c.Toleration >= 0 {
				toleration = tolerations[c.Toleration].String()
				compares = compares || tolerations[c.Toleration].Operator == "Gt" || tolerations[c.Toleration].Operator == "Lt"
			}
			rows = append(rows, el("tr", el("td.name", v.Name), el("td.code", t.String()), el("td.code", toleration),
				el("td.prose", badge(choose(c.Tolerated, "good", "bad"), choose(c.Tolerated, "tolerated", "not tolerated")), " "+c.Why)))
		}
	}
	if rows == nil {
		return nil
	}
	return pl.fold("taints", "Taints against tolerations", compares, func() node {
		return table("Taints against tolerations", []string{"Node", "Taint", "Toleration", "Comparison"}, rows)
	})
}

func (pl *placementPane) preemption(explanation *placement.Explanation) node {
	const few = 6
	if len(explanation.Candidates) == 0 {
		return nil
	}
	names := func(pods []*placement.Pod) string {
		list := make([]string, len(pods))
		for i, p := range pods {
			list[i] = pl.Run.Pod(p.ID).ShortName() + " (" + number(pl.Run.Pod(p.ID).Priority()) + ")"
		}
		return choose(len(pods) == 0, "none", words.Some(list, 4))
	}
	var rows []node
	for _, c := range explanation.Candidates[:min(few, len(explanation.Candidates))] {
		chosen := explanation.Nominated != result.None && pl.Run.Node(explanation.Nominated).Name() == c.Name
		rows = append(rows, el("tr", el("td.name", c.Name, when(c.Tied, badge(choose(chosen, "good", "quiet"), choose(chosen, "chosen", "tied")))),
			el("td.prose", names(c.Victims)), el("td.prose", names(c.Spared)), cell(strconv.Itoa(c.Violations))))
	}
	return group{el("h3", "Where preemption would make room"),
		table("Preemption", []string{"Node", "Who goes (priority)", "Who is spared", "Budgets broken"}, rows)}
}
