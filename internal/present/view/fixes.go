package view

import (
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// fixer offers the search for a fix, and draws what it finds.
type fixer struct {
	work    *Work
	asked   string // the trouble that is being searched
	offered bool
}

const fixLabel = "What would fix it?"

func (f fixer) fixControl(class, label string, trouble whatif.Trouble) node {
	asked := f.asked == trouble.String()
	return when(f.offered,
		button(class, act("find-fix", choose(asked, "", trouble.String())), attrs("aria-expanded", strconv.FormatBool(asked)), label))
}

func (f fixer) fixButton(trouble whatif.Trouble) node {
	return f.fixControl("button.primary", fixLabel, trouble)
}

func (f fixer) fixLink(trouble whatif.Trouble) node { return f.fixControl("link", fixLabel, trouble) }

// fixesFor draws the search, if it is for that very trouble.
func (f fixer) fixesFor(trouble whatif.Trouble) node {
	if f.work.Search == nil || f.work.Search.Trouble != trouble {
		return nil
	}
	return f.fixes()
}

// ownFixes draws a search that no finding has asked for. A finding's opens under it.
func (f fixer) ownFixes() node {
	if f.work.Search == nil || f.work.Search.Trouble.Kind == whatif.Finding {
		return nil
	}
	return f.fixes()
}

func (f fixer) fixes() node {
	search := f.work.Search
	var cards []node
	for i, fix := range search.Fixes {
		cards = append(cards, el("li.fix", el("div.grow", el("strong", fix.Title), el("p.proven", "✓ Rerun: "+fix.Claim.Text+"."), effects(fix.Effects)),
			button("button.primary", act("apply-fix", strconv.Itoa(i)), "Apply")))
	}
	var status node
	switch {
	case f.work.busy(search):
		status = progress("Trying edits", search.Progress())
	case search.Tried == 0:
		status = aside("No small edit of the text is known for this.")
	case cards == nil:
		status = aside("No small edit worked: " + words.Count(search.Tried, "edit") + " tried, each with a rerun.")
	}
	title, object := "Fixes that a rerun has proven", search.Trouble.Object
	if object != "" {
		title += ", for " + kube.NameIn(object)
	}
	return el("div.fixes", attrs("id", "fixes"), el("div.controls", el("h3", title),
		button("tool", act("find-fix", ""), named("Close the fixes"), icon(iconClose))), el("ul", cards), status)
}

// effects never hides that something gets worse: those come first, and the rest of them are counted.
func effects(all []whatif.Difference) node {
	const few = 4
	var lines []node
	worse := 0
	for i, d := range all {
		if i < few {
			lines = append(lines, el("li", when(d.Worse, group{badge("warn", "worse"), plain(" ")}), el("span.name", d.Subject), " "+d.Change))
		} else if d.Worse {
			worse++
		}
	}
	if more := len(all) - few; more > 0 {
		lines = append(lines, el("li", "and "+words.Number(more)+" more"+choose(worse > 0, ", "+words.Number(worse)+" of them worse", "")))
	}
	return el("ul.effects", lines)
}

// appliedFix heads the details until the next edit. Its text is the one that was rerun.
func appliedFix(fix *whatif.Fix) node {
	if fix == nil {
		return nil
	}
	return el("div.callout.good", attrs("id", "applied"), el("strong", "✓ Applied "), fix.Title+". Now "+fix.Claim.Text+".", effects(fix.Effects))
}
