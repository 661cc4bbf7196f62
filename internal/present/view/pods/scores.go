package pods

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// scoring separates the score plugins that decide between the nodes from those on which all nodes tie.
type scoring struct {
	*placement.Explanation
	best     *placement.Verdict // This is a node with the highest score, or nil if no node was scored.
	deciding []string
}

func scoresOf(explanation *placement.Explanation) scoring {
	s := scoring{Explanation: explanation}
	for i, v := range explanation.Nodes {
		if len(v.Scores) > 0 && (s.best == nil || v.Total > s.best.Total) {
			s.best = &explanation.Nodes[i]
		}
	}
	if s.best == nil {
		return s
	}
	for i, score := range s.best.Scores {
		if slices.ContainsFunc(explanation.Nodes, func(v placement.Verdict) bool { return len(v.Scores) > 0 && v.Scores[i].Normalized != score.Normalized }) {
			s.deciding = append(s.deciding, score.Plugin)
		}
	}
	return s
}

const allTie = "Plugins on which all nodes tie"

func (s scoring) legend() ui.Node {
	if s.best == nil {
		return nil
	}
	var keys ui.Group
	if s.tiedPoints() > 0 {
		keys = append(keys, ui.Legend("tied", allTie))
	}
	for i, plugin := range s.deciding {
		keys = append(keys, ui.Legend("score"+strconv.Itoa(i), plugin))
	}
	return ui.El("p.legend", keys)
}

// tiedPoints is the part of the total that every node gets.
func (s scoring) tiedPoints() (points int64) {
	for _, score := range s.best.Scores {
		if !slices.Contains(s.deciding, score.Plugin) {
			points += score.Normalized * score.Weight
		}
	}
	return points
}

// bar draws a node's total. The points that every node gets come first, in gray.
func (s scoring) bar(v placement.Verdict) ui.Node {
	if s.best == nil {
		return ui.Picture("stack")
	}
	var bars []ui.Node
	var sum int64
	add := func(class, name string, points int64) {
		if top := float64(s.best.Total); points > 0 {
			bars = append(bars, ui.Bar(class, float64(sum)/top, float64(sum+points)/top, 1, 14, ui.Tip(fmt.Sprintf("%s: %d points", name, points))))
			sum += points
		}
	}
	add("tied", allTie, s.tiedPoints())
	for _, score := range v.Scores {
		if i := slices.Index(s.deciding, score.Plugin); i >= 0 {
			add("score"+strconv.Itoa(i), score.Plugin, score.Normalized*score.Weight)
		}
	}
	return ui.Picture("stack", bars)
}

// gap labels how far a node is behind the best one.
func (s scoring) gap(v placement.Verdict) ui.Node {
	if s.best == nil || v.Total == s.best.Total {
		return nil
	}
	return ui.El("span.muted", ui.Attrs("title", "Points behind the best node"), "−"+ui.Number(s.best.Total-v.Total))
}

// table lists each plugin's score times its weight. The plugins that decide come first, and each of their scores shows its lead over the lowest.
func (s scoring) table(nodes []placement.Verdict) ui.Node {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(v placement.Verdict) bool { return len(v.Scores) == 0 })
	if len(nodes) == 0 {
		return nil
	}
	header, totals := []string{"Plugin"}, []ui.Node{ui.Cell(ui.El("strong", "Total"))}
	for _, v := range nodes {
		header, totals = append(header, words.Code(v.Name)), append(totals, ui.Cell(ui.El("strong", ui.Number(v.Total))))
	}
	var deciding, tied []ui.Node
	for i, first := range nodes[0].Scores {
		lowest := slices.MinFunc(nodes, func(a, b placement.Verdict) int { return cmp.Compare(a.Scores[i].Normalized, b.Scores[i].Normalized) }).Scores[i].Normalized
		cells := []ui.Node{ui.El("td.plugin", first.Plugin, ui.El("span.aside", ui.Prose("A node scores higher if "+s.Merit(first.Plugin)+".")))}
		for _, v := range nodes {
			score := v.Scores[i]
			cells = append(cells, ui.El("td.time", fmt.Sprintf("%d × %d ", score.Normalized, score.Weight),
				ui.When(score.Normalized > lowest, ui.Badge("good", "+"+ui.Number((score.Normalized-lowest)*score.Weight)))))
		}
		if slices.Contains(s.deciding, first.Plugin) {
			deciding = append(deciding, ui.El("tr", cells))
		} else {
			tied = append(tied, ui.El("tr.muted", cells))
		}
	}
	return ui.Group{ui.Table("Scores", header, slices.Concat(deciding, tied, []ui.Node{ui.El("tr", totals)})),
		ui.Aside("Each cell is a score from 0 to 100, times the plugin's weight. A gray plugin scores all nodes the same, so it decides nothing.")}
}
