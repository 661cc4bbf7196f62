package view

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (s *Screen) offersReview() bool {
	run := s.Shown.Run
	return s.Course.Open == nil && !s.Ahead && len(run.Roots())+run.Schedules().Len() > 0 && (s.State.App || s.State.Panels != "" && s.State.shows("review"))
}

// Reviews reports whether the review is to run. It does so unasked unless the text tells a story of its own.
func (s *Screen) Reviews() bool {
	run := s.Shown.Run
	return s.offersReview() && (s.State.Review == "on" || s.State.Review == "" && (len(run.Spec().Events) == 0 || run.Input().Scenario.IsWhatIf() || !s.State.App))
}

// reviewLeads reports whether the page opens on it.
func (s *Screen) reviewLeads() bool {
	return s.Shown.IsLarge() && len(s.Shown.Run.Spec().Events) == 0 && !s.Shown.Run.Input().Scenario.IsWhatIf()
}

type reviewPane struct {
	lists
	editing
	fixer
}

func (rp *reviewPane) draw() node {
	const few = 6
	r := rp.work.Review
	if r == nil {
		return panel("review", "Review", el("p.actions", button("button", act("review", "on"), "What will go wrong?")),
			aside("It tries the loss of each node and zone, each drain, an upgrade, a restart of each workload and a year of schedules."))
	}
	findings, headline, status := r.Findings(), r.Summary(), aside(r.Method())
	switch {
	case rp.work.busy(r):
		status = el("div.controls", progress("Trying failures, drains and restarts", r.Progress()), button("button.small", act("review", "off"), "Cancel"))
	case !r.Done():
		status = el("div.controls", aside("The review was cancelled, so there may be more."), button("button.small", act("review", "on"), "Start again"))
	}
	outdated := rp.work.busy(r) && rp.work.Earlier != nil && rp.work.Applied == nil
	if outdated {
		findings, headline = rp.work.Earlier, "Reviewing the edited text."
	}
	groups := review.Groups(findings)
	from, to, pager := rp.page("findings", len(groups), few)
	var rows []node
	for _, g := range groups[from:to] {
		rows = append(rows, rp.group(g))
	}
	return panel("review", "Review", sentence(headline), when(rows != nil, el("ul.findings"+choose(outdated, ".stale", ""), flag("inert", outdated), rows)), pager, status)
}

// group shows its worst finding, and folds the others away.
func (rp *reviewPane) group(g review.Group) node {
	const few = 5
	first := g[0]
	id := first.Code + "-" + first.Severity.String()
	title := el("p.headline", badge(toneOf(first.Severity), words.Capital(first.Severity.String())), el("strong", g.Sentence()))
	if len(g) == 1 {
		return el("li", attrs("id", "finding-"+id), title, rp.finding(first, false))
	}
	names := make([]string, len(g)-1)
	for i, f := range g[1:] {
		names[i] = f.Name
	}
	return el("li", attrs("id", "finding-"+id), title, rp.finding(first, true), rp.fold(id, "Also "+words.Some(names, 3), false, func() node {
		from, to, pager := rp.page(id, len(names), few)
		var rest []node
		for _, f := range g[1:][from:to] {
			rest = append(rest, rp.finding(f, true))
		}
		return group{group(rest), pager}
	}))
}

func (rp *reviewPane) finding(f *review.Finding, inGroup bool) node {
	trouble := whatif.Trouble{Kind: whatif.Finding, Object: f.ID()}
	return el("div.finding",
		el("p", when(inGroup, el("span.subject", f.Sentence()+" ")), el("span.muted", f.Numbers()),
			button("source", act("goto", "finding "+f.Object+" "+f.Path), named("Show in the text"), icon(iconSource))),
		el("p.actions", when(rp.editable, button("link", act("open-finding", f.ID()), attrs("aria-label", "Show me: "+f.Sentence()), "Show me")),
			when(f.Fixable() && rp.work.Review.Done(), rp.fixControl("link", "Find a fix", trouble)), el("span.aside", strings.Join(rp.work.Review.Notes(f), " "))),
		rp.fixesFor(trouble))
}

// whatIfBanner is the way back from a Scenario that a click has added.
func whatIfBanner(run *result.Run, e editing) node {
	own := run.Input().Scenario
	if !own.IsWhatIf() {
		return nil
	}
	return el("p.callout.note", attrs("id", "what-if"), el("strong", "What if "), "These answers are for the Scenario at the end of the text"+
		choose(own.Replaces != nil, ", which stands in for your own. ", ". "), when(e.editable, button("link", act("close-what-if", ""), "Take it out and go back")))
}
