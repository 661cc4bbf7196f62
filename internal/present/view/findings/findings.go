// Package findings draws the Review tab.
package findings

import (
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/fixes"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pane shows the review.
type Pane struct {
	controls.Lists
	controls.Editing
	fixes.Fixer
}

// Draw lists the findings so far, worst first.
func (rp *Pane) Draw() ui.Node {
	const few = 6
	r := rp.Work.Review
	if r == nil {
		return ui.Panel("review", "Review", ui.El("p.actions", ui.Button("button", ui.Act(action.Review, "on"), "What will go wrong?")),
			ui.Aside("The review tests each node failure, zone failure and node drain, a rolling upgrade, a restart of each workload, and a year of schedules."))
	}
	findings, headline, status := r.Findings(), r.Summary(), ui.Aside(r.Method())
	switch {
	case rp.Work.Busy(r):
		status = ui.El("div.controls", ui.Progress("Testing failures, drains and restarts", r.Progress()),
			ui.Button("button.small", ui.Act(action.Review, "off"), "Cancel"))
	case !r.Done():
		status = ui.El("div.controls", ui.Aside("The review was canceled, so some findings may be missing."),
			ui.Button("button.small", ui.Act(action.Review, "on"), "Restart review"))
	}
	outdated := rp.Work.Busy(r) && rp.Work.Earlier != nil && rp.Work.Applied == nil
	if outdated {
		findings, headline = rp.Work.Earlier, "Reviewing your changes."
	}
	groups := review.Groups(findings)
	from, to, pager := rp.Page("findings", len(groups), few)
	var rows []ui.Node
	for _, g := range groups[from:to] {
		rows = append(rows, rp.group(g))
	}
	return ui.Panel("review", "Review", ui.Sentence(headline),
		ui.When(rows != nil, ui.El("ul.findings"+ui.Choose(outdated, ".stale", ""), ui.Flag("inert", outdated), rows)), pager, status)
}

// group shows the group's worst finding, and collapses the others.
func (rp *Pane) group(g review.Group) ui.Node {
	const few = 5
	first := g[0]
	id := first.Code + "-" + first.Severity.String()
	title := ui.El("p.headline", ui.Badge(ToneOf(first.Severity), words.Capital(first.Severity.String())), ui.El("strong", ui.Prose(g.Sentence())))
	if len(g) == 1 {
		return ui.El("li", ui.Attrs("id", "finding-"+id), title, rp.finding(first, false))
	}
	names := make([]string, len(g)-1)
	for i, f := range g[1:] {
		names[i] = f.Name
	}
	return ui.El("li", ui.Attrs("id", "finding-"+id), title, rp.finding(first, true), rp.Fold(id, "Also affects "+words.SomeNames(names, 3), false, func() ui.Node {
		from, to, pager := rp.Page(id, len(names), few)
		var rest []ui.Node
		for _, f := range g[1:][from:to] {
			rest = append(rest, rp.finding(f, true))
		}
		return ui.Group{ui.Group(rest), pager}
	}))
}

func (rp *Pane) finding(f *review.Finding, inGroup bool) ui.Node {
	trouble := whatif.Trouble{Kind: whatif.Finding, Object: f.ID()}
	return ui.El("div.finding",
		ui.El("p", ui.When(inGroup, ui.El("span.subject", ui.Prose(f.Sentence()+" "))), ui.El("span.muted", ui.Prose(f.Numbers())),
			ui.Button("source", ui.Act(action.GoTo, "finding "+f.Object+" "+f.Path), ui.Named("Show in the YAML"), ui.Icon(ui.IconSource))),
		ui.El("p.actions", ui.When(rp.Editable, ui.Button("link", ui.Act(action.OpenFinding, f.ID()),
			ui.Attrs("aria-label", "Show me: "+words.Plain(f.Sentence())), "Show me")),
			ui.When(f.Fixable() && rp.Work.Review.Done(), rp.FixControl("link", "Find a fix", trouble)),
			ui.El("span.aside", ui.Prose(words.Sentences(rp.Work.Review.Notes(f)...)))),
		rp.FixesFor(trouble))
}

// ToneOf is the tone of the badge for a severity.
func ToneOf(severity review.Severity) string {
	return [...]string{review.Low: "quiet", review.Medium: "warn", review.High: "bad"}[severity]
}
