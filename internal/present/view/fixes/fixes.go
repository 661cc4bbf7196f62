// Package fixes draws the search for a fix, which several tabs offer.
package fixes

import (
	"strconv"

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
	Asked   string // the trouble that is being searched
	Offered bool
}

const fixLabel = "What would fix it?"

// FixControl starts the search for a trouble, or closes it.
func (f Fixer) FixControl(class, label string, trouble whatif.Trouble) ui.Node {
	asked := f.Asked == trouble.String()
	return ui.When(f.Offered,
		ui.Button(class, ui.Act(action.FindFix, ui.Choose(asked, "", trouble.String())), ui.Attrs("aria-expanded", strconv.FormatBool(asked)), label))
}

// FixButton is that control as a button.
func (f Fixer) FixButton(trouble whatif.Trouble) ui.Node {
	return f.FixControl("button.primary", fixLabel, trouble)
}

// FixLink is that control as a link.
func (f Fixer) FixLink(trouble whatif.Trouble) ui.Node {
	return f.FixControl("link", fixLabel, trouble)
}

// FixesFor draws the search, if it is for that very trouble.
func (f Fixer) FixesFor(trouble whatif.Trouble) ui.Node {
	if f.Work.Search == nil || f.Work.Search.Trouble != trouble {
		return nil
	}
	return f.fixes()
}

// OwnFixes draws a search that no finding has asked for. A finding's opens under it.
func (f Fixer) OwnFixes() ui.Node {
	if f.Work.Search == nil || f.Work.Search.Trouble.Kind == whatif.Finding {
		return nil
	}
	return f.fixes()
}

func (f Fixer) fixes() ui.Node {
	search := f.Work.Search
	var cards []ui.Node
	for i, fix := range search.Fixes {
		cards = append(cards, ui.El("li.fix", ui.El("div.grow", ui.El("strong", fix.Title),
			ui.El("p.proven", "✓ Rerun: "+fix.Claim.Text+"."), effects(fix.Effects)),
			ui.Button("button.primary", ui.Act(action.ApplyFix, strconv.Itoa(i)), "Apply")))
	}
	var status ui.Node
	switch {
	case f.Work.Busy(search):
		status = ui.Progress("Trying edits", search.Progress())
	case search.Tried == 0:
		status = ui.Aside("No small edit of the text is known for this.")
	case cards == nil:
		status = ui.Aside("No small edit worked: " + words.Count(search.Tried, "edit") + " tried, each with a rerun.")
	}
	title, object := "Fixes that a rerun has proven", search.Trouble.Object
	if object != "" {
		title += ", for " + kube.NameIn(object)
	}
	return ui.El("div.fixes", ui.Attrs("id", "fixes"), ui.El("div.controls", ui.El("h3", title),
		ui.Button("tool", ui.Act(action.FindFix, ""), ui.Named("Close the fixes"), ui.Icon(ui.IconClose))), ui.El("ul", cards), status)
}

// effects never hides that something gets worse: those come first, and the rest of them are counted.
func effects(all []whatif.Difference) ui.Node {
	const few = 4
	var lines []ui.Node
	worse := 0
	for i, d := range all {
		if i < few {
			lines = append(lines, ui.El("li", ui.When(d.Worse, ui.Group{ui.Badge("warn", "worse"), ui.Plain(" ")}),
				ui.El("span.name", d.Subject), " "+d.Change))
		} else if d.Worse {
			worse++
		}
	}
	if more := len(all) - few; more > 0 {
		lines = append(lines, ui.El("li", "and "+words.Number(more)+" more"+ui.Choose(worse > 0, ", "+words.Number(worse)+" of them worse", "")))
	}
	return ui.El("ul.effects", lines)
}

// Applied heads the details until the next edit. Its text is the one that was rerun.
func Applied(fix *whatif.Fix) ui.Node {
	if fix == nil {
		return nil
	}
	return ui.El("div.callout.good", ui.Attrs("id", "applied"), ui.El("strong", "✓ Applied "), fix.Title+". Now "+fix.Claim.Text+".", effects(fix.Effects))
}
