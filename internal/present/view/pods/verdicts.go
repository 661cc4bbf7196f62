package pods

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const verdictsOnAPage = 6

// verdicts lists each node's result for the selected pod. The highest scores come first, then the nodes that come closest to fitting.
func (pl *Pane) verdicts(explanation *placement.Explanation) ui.Node {
	if explanation == nil {
		return nil
	}
	matches := pl.Filter("verdicts")
	nodes := slices.DeleteFunc(slices.Clone(explanation.Nodes), func(v placement.Verdict) bool { return !matches(v.Name, scene.ZoneOf(pl.Run, v.NodeID)) })
	ranks := make([]float64, pl.Run.Nodes().Len())
	for _, v := range nodes {
		ranks[v.NodeID] = float64(v.Total) - v.Distance()
		if v.NodeID == explanation.NodeID {
			ranks[v.NodeID] = math.Inf(1)
		}
	}
	slices.SortStableFunc(nodes, func(a, b placement.Verdict) int { return cmp.Compare(ranks[b.NodeID], ranks[a.NodeID]) })
	from, to, pager := pl.Page("verdicts", len(nodes), verdictsOnAPage)
	nodes = nodes[from:to]
	scores := scoresOf(explanation)
	var rows []ui.Node
	for _, v := range nodes {
		rows = append(rows, ui.El("li", ui.El("span.name", v.Name), pl.verdictBody(v, scores)))
	}
	return ui.El("div.verdicts", ui.El("div.controls", ui.El("h3", "Results by node for ", scene.ThePod(pl.Pod), ui.El("span.muted",
		" at "+ui.Offset(pl.Run.Attempts().At(pl.AttemptOf(pl.Pod, pl.Clock.Cursor)).At))),
		ui.When(len(explanation.Nodes) > verdictsOnAPage, pl.Search("verdicts", "Find a node or zone")), pager), ui.El("ul", rows),
		scores.legend(),
		pl.preemption(explanation),
		ui.When(scores.best != nil, pl.Fold("scores", "Scores by plugin", scores.deciding != nil, func() ui.Node { return scores.table(nodes) })),
		pl.taintFold(nodes))
}

func (pl *Pane) verdictBody(v placement.Verdict, scores scoring) ui.Node {
	if len(v.Refusals) > 0 {
		var lines []ui.Node
		for _, refusal := range v.Objections() {
			for _, detail := range refusal.Details {
				lines = append(lines, ui.El("p", ui.El("span.cross", "✕ "), ui.Prose(detail), " ", ui.El("span.muted", refusal.Plugin),
					ui.When(refusal.Path != "", ui.SourceLink("pod", pl.Pod.ID(), refusal.Path))))
			}
		}
		return ui.El("div.refusals", lines)
	}
	explanation := scores.Explanation
	tied := !explanation.ByNomination && len(explanation.Best) > 1 && slices.Contains(explanation.Best, v.Name)
	outcome := ui.Choose(tied, "Tied", "")
	if v.NodeID == explanation.NodeID {
		outcome = ui.Choose(explanation.ByNomination, "✓ Nominated", ui.Choose(tied, "✓ Tied", ui.Choose(explanation.Steered, "✓ Chosen", "✓ Best")))
	}
	return ui.El("div.scored"+ui.Choose(explanation.ByNomination, ".nominated", ""),
		scores.bar(v), ui.El("span.total", ui.Number(v.Total)), ui.El("span.outcome", outcome, scores.gap(v)))
}

func (pl *Pane) taintFold(nodes []placement.Verdict) ui.Node {
	at, tolerations := pl.Run.Attempts().At(pl.AttemptOf(pl.Pod, pl.Clock.Cursor)).At, pl.Pod.Shape().Spec.Tolerations
	var rows []ui.Node
	compares := false
	for _, v := range nodes {
		for _, t := range pl.Run.Node(v.NodeID).At(at).Taints {
			c, toleration := pl.Run.Matcher().Compare(tolerations, t), "None"
			if c.Toleration >= 0 {
				toleration = tolerations[c.Toleration].String()
				compares = compares || tolerations[c.Toleration].Compares()
			}
			rows = append(rows, ui.El("tr", ui.El("td.name", v.Name), ui.El("td.code", t.String()), ui.El("td.code", toleration),
				ui.El("td.prose", ui.Badge(ui.Choose(c.Tolerated, "good", "bad"), ui.Choose(c.Tolerated, "Tolerated", "Not tolerated")), " ", ui.Prose(c.Why))))
		}
	}
	if rows == nil {
		return nil
	}
	return pl.Fold("taints", "Taints and tolerations", compares, func() ui.Node {
		return ui.Table("Taints and tolerations", []string{"Node", "Taint", "Toleration", "Result"}, rows)
	})
}

func (pl *Pane) preemption(explanation *placement.Explanation) ui.Node {
	const few = 6
	if len(explanation.Candidates) == 0 {
		return nil
	}
	names := func(pods []*placement.Pod) string {
		list := make([]string, len(pods))
		for i, p := range pods {
			list[i] = pl.Run.Pod(p.ID).ShortName() + " (" + ui.Number(pl.Run.Pod(p.ID).Priority()) + ")"
		}
		return ui.Choose(len(pods) == 0, "None", words.Some(list, 4))
	}
	var rows []ui.Node
	for _, c := range explanation.Candidates[:min(few, len(explanation.Candidates))] {
		chosen := explanation.Nominated != result.None && pl.Run.Node(explanation.Nominated).Name() == c.Name
		rows = append(rows, ui.El("tr", ui.El("td.name", c.Name,
			ui.When(c.Tied, ui.Badge(ui.Choose(chosen, "good", "quiet"), ui.Choose(chosen, "Chosen", "Tied")))),
			ui.El("td.name", names(c.Victims)), ui.El("td.name", names(c.Spared)), ui.Cell(strconv.Itoa(c.Violations))))
	}
	return ui.Group{ui.El("h3", "Nodes where preemption would make room"),
		ui.Table("Preemption", []string{"Node", "Preempted pods (priority)", "Spared pods (priority)", "PDB violations"}, rows)}
}
