package findings

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// marks tell the severities apart without color.
var marks = [...]string{0: "", assess.Low: "▽ ", assess.Medium: "▼ ", assess.High: "✕ "}

// grid draws the assessment, with a row for each workload and a column for each test. The workloads with the most severe results come first.
func (rp *Pane) grid(r *review.Review) ui.Node {
	const few = 20
	var tests []assess.Test
	for test := range assess.TestCount {
		if slices.ContainsFunc(r.Lines, func(l *assess.Line) bool { return l.Cells[test].Row != nil }) {
			tests = append(tests, test)
		}
	}
	if len(tests) < 2 {
		return nil
	}
	matches := rp.Filter("grid")
	lines := slices.DeleteFunc(slices.Clone(r.Lines), func(l *assess.Line) bool { return !matches(l.Object) })
	slices.SortStableFunc(lines, func(a, b *assess.Line) int { return int(b.Severity() - a.Severity()) })
	from, to, pager := rp.Page("grid", len(lines), few)
	header := []string{"Workload"}
	for _, test := range tests {
		header = append(header, words.Capital(test.String()))
	}
	var rows []ui.Node
	for _, line := range lines[from:to] {
		cells := ui.Group{ui.El("th.name", ui.Attrs("scope", "row", "title", line.Object), line.Name)}
		for _, test := range tests {
			cells = append(cells, ui.Cell(ui.Attrs("data-test", words.Capital(test.String())), rp.cell(line.Cells[test].Row)))
		}
		rows = append(rows, ui.El("tr", cells))
	}
	return ui.El("div.assessment", ui.Attrs("id", "assessment"),
		ui.El("div.controls", ui.El("h3", "Each workload in each test"), ui.When(len(r.Lines) > few, rp.Search("grid", "Find a workload")), pager),
		ui.Table("Workloads against failures", header, rows),
		ui.Aside("✕ is high, ▼ is medium and ▽ is low. “At worst” means that the pods' rules allow a placement in which it happens. Click a result to see it on the timeline."))
}

// cell accepts nil, for a test that doesn't apply to the workload.
func (rp *Pane) cell(row *assess.Row) ui.Node {
	if row == nil {
		return ui.El("span.muted", ui.Attrs("title", "Not tested"), "–")
	}
	label := row.Entry().Label
	name := fmt.Sprintf("%s, %s: %s", row.Name, row.Test, label)
	if row.Severity > 0 {
		name += " (" + row.Severity.String() + ")"
	}
	return ui.Button("badge."+ToneOf(row.Severity), ui.Act(action.OpenResult, strconv.Itoa(int(row.Test))+" "+row.Object),
		ui.Flag("disabled", !rp.Editable), ui.Attrs("aria-label", name, "title", words.Plain(row.Title)), marks[row.Severity]+label)
}
