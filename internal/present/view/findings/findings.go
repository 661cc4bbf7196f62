// Package findings draws the Review tab.
package findings

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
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

// Draw lists the problems so far, worst first, above the grid of all results.
func (rp *Pane) Draw() ui.Node {
	const few = 15
	r := rp.Work.Review
	if r == nil {
		return ui.Panel("review", "Review", ui.El("p.actions", ui.Button("button", ui.Act(action.Review, "on"), "What will go wrong?")),
			ui.Aside("The review tests node and zone failures, drains, a rolling upgrade, restarts, each HPA's maximum, and a year of schedules."))
	}
	headline, status := r.Summary(), rp.status(r)
	outdated := rp.Work.Busy(r) && rp.Work.Earlier != nil && rp.Work.Applied == nil
	if outdated {
		r, headline = rp.Work.Earlier, "Reviewing your changes."
	}
	from, to, pager := rp.Page("findings", len(r.Problems()), few)
	var rows []ui.Node
	for _, p := range r.Problems()[from:to] {
		rows = append(rows, rp.problem(p))
	}
	return ui.Panel("review", "Review", ui.Sentence(headline), status,
		ui.El("div.reviewed"+ui.Choose(outdated, ".stale", ""), ui.Flag("inert", outdated),
			ui.When(rows != nil, ui.El("ul.findings", rows)), pager, rp.grid(r), coverage(r)))
}

func (rp *Pane) status(r *review.Review) ui.Node {
	switch {
	case rp.Work.Busy(r):
		return ui.El("div.controls", ui.Progress("Testing failures, drains and restarts", r.Progress()),
			ui.Button("button.small", ui.Act(action.Review, "off"), "Cancel"))
	case !r.Done():
		return ui.El("div.controls", ui.Aside("The review was canceled, so some findings may be missing."),
			ui.Button("button.small", ui.Act(action.Review, "on"), "Restart review"))
	}
	return nil
}

// coverage says what was tested and what was not, once the review is done.
func coverage(r *review.Review) ui.Node {
	if !r.Done() {
		return nil
	}
	var parts ui.Group
	for _, d := range r.UnusedAcceptances() {
		parts = append(parts, ui.Callout("note", "", ui.Prose(d.Message)))
	}
	parts = append(parts, ui.Aside(r.Method()))
	for _, gap := range r.Gaps() {
		parts = append(parts, ui.Aside(gap))
	}
	return parts
}

// problem shows the worst finding of a problem, and collapses the others.
func (rp *Pane) problem(p *review.Problem) ui.Node {
	const few = 5
	first, rest := p.Members[0][0], slices.Clone(p.Members)
	rest[0] = rest[0][1:]
	label := "More findings for " + words.Code(first.Name)
	if len(rest) > 1 {
		names := make([]string, len(rest)-1)
		for i, member := range rest[1:] {
			names[i] = member[0].Name
		}
		label = "Also affects " + words.SomeNames(names, 3)
	}
	others, remedy := slices.Concat(rest...), review.Remedy(p.Cause, p.Severity)
	return ui.El("li", ui.Attrs("id", "finding-"+p.ID()),
		ui.El("p.headline", ui.Badge(ui.Choose(p.IsAccepted(), "quiet", ToneOf(p.Severity)), words.Capital(p.Severity.String())), ui.El("strong", ui.Prose(p.Title()))),
		rp.finding(first, first.Title != p.Title()),
		ui.When(remedy != "" && !p.IsAccepted() && rp.Asked != (fix.Trouble{Kind: fix.Finding, Object: first.ID()}).String(), ui.Aside("What to do: "+remedy)),
		ui.When(len(others) > 0, rp.Fold(p.ID(), label, false, func() ui.Node {
			from, to, pager := rp.Page(p.ID(), len(others), few)
			var drawn ui.Group
			for _, f := range others[from:to] {
				drawn = append(drawn, rp.finding(f, true))
			}
			return append(drawn, pager)
		})))
}

func (rp *Pane) finding(f *review.Finding, withTitle bool) ui.Node {
	trouble := fix.Trouble{Kind: fix.Finding, Object: f.ID()}
	isShown := f.Trial.Verb != "" || f.Cause == assess.Schedule
	return ui.El("div.finding",
		ui.El("p", ui.When(withTitle, ui.El("span.subject", ui.Prose(f.Title+" "))), ui.El("span.muted", ui.Prose(words.Sentences(f.Why, f.Assumes))),
			ui.When(strings.Contains(f.Object, "/"), ui.Button("source", ui.Act(action.GoTo, "finding "+f.Object+" "+f.Path), ui.Named("Show in the YAML"), ui.Icon(ui.IconSource)))),
		ui.When(f.Accepted != "", ui.El("p", ui.Badge("good", "Accepted"), " ", f.Accepted)),
		ui.El("p.actions", ui.When(rp.Editable && isShown, ui.Button("link", ui.Act(action.OpenFinding, f.ID()),
			ui.Attrs("aria-label", "Show me: "+words.Plain(f.Title)), "Show me")),
			ui.When(fix.Applies(f) && rp.Work.Review.Done(), rp.FixControl("link", "Find a fix", trouble))),
		rp.FixesFor(trouble))
}

// ToneOf is the tone of the badge for a severity.
func ToneOf(severity assess.Severity) string {
	return [...]string{0: "good", assess.Low: "quiet", assess.Medium: "warn", assess.High: "bad"}[severity]
}
