package view

import (
	"strconv"

	"github.com/kubewhen/kubewhen/internal/whatif"
	"github.com/kubewhen/kubewhen/internal/words"
)

// fixer offers the search for a fix, and draws what it finds.
type fixer struct {
	work    *Work
	asked   string // the trouble that is being searched
	offered bool
}

func (f fixer) fixControl(class string, trouble whatif.Trouble) node {
	asked := f.asked == trouble.String()
	return when(f.offered,
		button(class, act("find-fix", choose(asked, "", trouble.String())), attrs("aria-expanded", strconv.FormatBool(asked)), "What would fix it?"))
}

func (f fixer) fixButton(trouble whatif.Trouble) node {
	return f.fixControl("button.primary", trouble)
}

func (f fixer) fixLink(trouble whatif.Trouble) node { return f.fixControl("link", trouble) }

// fixes draws the search, if it is for that kind of trouble.
func (f fixer) fixes(kind whatif.Kind) node {
	const few = 4
	search := f.work.Search
	if search == nil || search.Trouble.Kind != kind {
		return nil
	}
	var cards []node
	for i, fix := range search.Fixes {
		var effects []node
		for _, d := range fix.Effects[:min(few, len(fix.Effects))] {
			effects = append(effects, el("li", el("span.name", d.Subject), " "+d.Change))
		}
		if more := len(fix.Effects) - few; more > 0 {
			effects = append(effects, el("li", "and "+words.Number(more)+" more"))
		}
		cards = append(cards, el("li.fix", el("div.grow", el("strong", fix.Title), el("p.proven", "✓ Rerun: "+fix.Claim.Text+"."), el("ul", effects)),
			button("button.primary", act("apply-fix", strconv.Itoa(i)), "Apply")))
	}
	var status node
	if f.work.busy(search) {
		status = progress("Trying edits", search.Progress())
	} else if cards == nil {
		status = aside("No small edit worked: " + words.Count(search.Tried, "edit") + " tried, each with a rerun.")
	}
	return el("div.fixes", attrs("id", "fixes"), el("div.controls", el("h3", "Fixes that a rerun has proven"),
		button("tool", act("find-fix", ""), named("Close the fixes"), icon(iconClose))), el("ul", cards), status)
}
