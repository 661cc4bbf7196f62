// Package whatifs draws the What if tab: the sweeps, and what an edit has changed.
package whatifs

import (
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pane offers the sweeps, and the pinning of the answers.
type Pane struct {
	controls.Lists
	controls.Editing
	Work *scene.Work
	Run  *result.Run
}

// Draw draws those controls and their results.
func (wi *Pane) Draw() ui.Node {
	sweep := func(kind, label string) ui.Node {
		on := wi.State.Sweep == kind
		return ui.Button("button.small", controls.Set(nav.KeySweep, ui.Choose(on, "", kind)), ui.Pressed(on),
			ui.Flag("disabled", wi.Run.Pods().Len() == 0), label)
	}
	idle := wi.Work.Sweep == nil && !wi.Work.Pinned
	return ui.Panel("whatif", "What if",
		ui.El("p.actions", sweep("fail", "Fail each node and zone"), sweep("drain", "Drain each node"),
			ui.Button("button.small", ui.Act(action.Pin, ""), ui.Pressed(wi.Work.Pinned), ui.Choose(wi.Work.Pinned, "Unpin the answers", "Pin the answers"))),
		ui.When(idle, ui.Aside("A sweep tries each node in turn, and lists the harm. With the answers pinned, this lists what each edit changes.")),
		wi.changes(), wi.sweep())
}

func differences(list []whatif.Difference) ui.Node {
	rows := make([]ui.Node, len(list))
	for i, d := range list {
		rows[i] = ui.El("tr", ui.El("td.muted", d.Topic), ui.El("td.name", d.Subject),
			ui.El("td.prose", d.Change+" ", ui.When(d.Worse, ui.Badge("warn", "worse"))))
	}
	return ui.Table("Differences", []string{"What", "Of", "Change"}, rows)
}

func (wi *Pane) changes() ui.Node {
	if !wi.Work.Pinned {
		return nil
	}
	all := wi.Work.Changes
	from, to, pager := wi.Page("changes", len(all), 8)
	return ui.Panel("changes", "What changed",
		ui.Sentence(ui.Choose(len(all) == 0, "Nothing differs from the pinned answers yet. Edit the text.",
			words.Count(len(all), "difference")+" from the pinned answers.")),
		ui.When(len(all) > 0, differences(all[from:to])), pager)
}

// Banner is the way back from a Scenario that a click has added.
func Banner(run *result.Run, e controls.Editing) ui.Node {
	own := run.Input().Scenario
	if !own.IsWhatIf() {
		return nil
	}
	return ui.El("p.callout.note", ui.Attrs("id", "what-if"), ui.El("strong", "What if "), "These answers are for the Scenario at the end of the text"+
		ui.Choose(own.Replaces != nil, ", which stands in for your own. ", ". "),
		ui.When(e.Editable, ui.Button("link", ui.Act(action.CloseWhatIf, ""), "Take it out and go back")))
}
