// Package fixes draws the search for a fix, which several tabs offer.
package fixes

import (
	"fmt"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Fixer offers the search for a fix, and draws what it finds.
type Fixer struct {
	Work    *scene.Work
	Asked   string // This is the trouble that a fix is being searched for.
	Offered bool
}

const fixLabel = "What would fix it?"

// FixControl starts the search for a fix, or closes the search if it is open.
func (f Fixer) FixControl(class, label string, trouble fix.Trouble) ui.Node {
	asked := f.Asked == trouble.String()
	return ui.When(f.Offered,
		ui.Button(class, ui.Act(action.FindFix, ui.Choose(asked, "", trouble.String())), ui.Attrs("aria-expanded", strconv.FormatBool(asked)), label))
}

// FixButton draws FixControl as a button.
func (f Fixer) FixButton(trouble fix.Trouble) ui.Node {
	return f.FixControl("button.primary", fixLabel, trouble)
}

// FixLink draws FixControl as a link.
func (f Fixer) FixLink(trouble fix.Trouble) ui.Node {
	return f.FixControl("link", fixLabel, trouble)
}

// FixesFor draws the search, if it is for the given trouble.
func (f Fixer) FixesFor(trouble fix.Trouble) ui.Node {
	if f.Work.Search == nil || f.Work.Search.Trouble != trouble {
		return nil
	}
	return f.fixes()
}

// OwnFixes draws a search that was not started from a review finding. A finding's search is drawn under that finding.
func (f Fixer) OwnFixes() ui.Node {
	if f.Work.Search == nil || f.Work.Search.Trouble.Kind == fix.Finding {
		return nil
	}
	return f.fixes()
}

func (f Fixer) fixes() ui.Node {
	search := f.Work.Search
	var cards []ui.Node
	for i, each := range search.Fixes {
		cards = append(cards, ui.El("li.fix", ui.El("div", ui.El("strong", ui.Prose(each.Title)), ui.El("p.verified", ui.Prose("✓ "+verified(each.Claim)))),
			ui.Button("button.primary", ui.Act(action.ApplyFix, strconv.Itoa(i)), "Apply"), effects(each.Effects)))
	}
	var status ui.Node
	if f.Work.Busy(search) {
		status = ui.Progress("Testing possible fixes", search.Progress())
	} else if cards == nil {
		status = noFix(search)
	}
	title, object := "Suggested fixes", search.Trouble.Object
	if object != "" {
		title += " for " + words.Code(kube.NameIn(object))
	}
	return ui.El("div.fixes", ui.Attrs("id", "fixes"), ui.El("div.controls", ui.El("h3", ui.Prose(title)),
		ui.Button("tool", ui.Act(action.FindFix, ""), ui.Named("Close suggested fixes"), ui.Icon(ui.IconClose))), ui.El("ul", cards), status)
}

// noFix says what would help, and why each edit that was considered doesn't.
func noFix(search *fix.Search) ui.Node {
	const few = 6
	var failures []ui.Node
	var why ui.Ditto
	for _, failure := range search.Failures[:min(few, len(search.Failures))] {
		failures = append(failures, ui.El("li", ui.Prose(words.Sentence(failure.Title)), " ", ui.El("span.muted", why.Prose(failure.Why))))
	}
	lead := "kubewhen has no edit to suggest."
	if failures != nil {
		lead = "No edit solves this."
	}
	return ui.Group{ui.El("p", ui.Prose(words.Sentences(lead, search.Remedy))), ui.When(failures != nil, ui.Group{
		ui.Aside(words.Pick(len(failures), "This edit was considered:", "These edits were considered:")), ui.El("ul.failures", failures)}),
		ui.When(len(search.Failures) > few, ui.Aside(words.Count(len(search.Failures)-few, "other edit")+" failed too."))}
}

func verified(claim string) string { return fmt.Sprintf("Verified in simulation: %s.", claim) }

// effects shows the first few effects of a fix, and counts the rest. Changes for the worse come first, so they are never hidden.
func effects(all []whatif.Difference) ui.Node {
	const few = 4
	shown, worse := all[:min(few, len(all))], 0
	for _, d := range all[len(shown):] {
		if d.Worse {
			worse++
		}
	}
	var rest ui.Node
	if more := len(all) - few; worse > 0 {
		rest = ui.El("p", fmt.Sprintf("+%s (%s worse)", words.Count(more, "more change"), words.Number(worse)))
	} else if more > 0 {
		rest = ui.El("p", "+"+words.Count(more, "more change"))
	}
	return ui.El("div.effects", ui.When(len(shown) > 0, BeforeAndAfter("Effects of the fix", shown)), rest)
}

func worseBadge() ui.Node { return ui.Badge("warn", "Worse") }

// BeforeAndAfter draws differences as a table. The label names the table for screen readers.
func BeforeAndAfter(label string, differences []whatif.Difference) ui.Node {
	rows := make([]ui.Node, len(differences))
	for i, d := range differences {
		rows[i] = ui.El("tr", ui.El("td.name", ui.Prose(words.Capital(d.Subject)), " ", ui.El("span.muted", d.Topic)), ui.Cell(ui.Prose(d.Before)),
			ui.Cell(ui.Prose(d.After), ui.When(d.Worse, ui.Group{ui.Plain(" "), worseBadge()})))
	}
	return ui.Table(label, []string{"What changes", "Before", "After"}, rows)
}

// Applied confirms a fix above the details. It stays until the next edit, so the YAML is still exactly what was verified.
func Applied(applied *fix.Fix, hasFiles bool) ui.Node {
	if applied == nil {
		return nil
	}
	return ui.El("div.callout.good", ui.Attrs("id", "applied"), ui.El("strong", "✓ Applied: "),
		ui.Prose(words.Sentences(words.Sentence(applied.Title), verified(applied.Claim))), effects(applied.Effects),
		ui.When(hasFiles, ui.El("p.actions", Takeaways("button.small"))))
}

// Takeaways draws the buttons that save the edits to the opened files.
func Takeaways(class string) ui.Node {
	return ui.Group{ui.Button(class, ui.Act(action.Download, ""), "Download the changed files"), ui.Button(class, ui.Act(action.Diff, ""), "Save the changes as a diff")}
}
