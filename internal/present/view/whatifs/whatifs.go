// Package whatifs draws the What if tab, which has the failure tests and the comparison with a baseline.
package whatifs

import (
	"fmt"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/fixes"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pane lets the user run a failure test or set a baseline.
type Pane struct {
	controls.Lists
	controls.Editing
	Work *scene.Work
	Run  *result.Run
}

// Draw draws the controls and their results.
func (wi *Pane) Draw() ui.Node {
	sweep := func(kind, label string) ui.Node {
		on := wi.State.Sweep == kind
		return ui.Button("button.small", controls.Set(nav.KeySweep, ui.Choose(on, "", kind)), ui.Pressed(on),
			ui.Flag("disabled", wi.Run.Pods().Len() == 0), label)
	}
	pinned := wi.Work.Changes != nil
	idle := wi.Work.Sweep == nil && !pinned
	return ui.Panel("whatif", "What if",
		ui.El("p.actions", sweep("fail", "Fail each node and zone"), sweep("drain", "Drain each node"),
			ui.Button("button.small", ui.Act(action.Pin, ""), ui.Pressed(pinned), ui.Choose(pinned, "Clear baseline", "Set baseline"))),
		ui.When(idle, ui.Aside("Fail or drain each node to see which workloads are affected. Set a baseline to compare later edits against.")),
		wi.changes(), wi.sweep())
}

func (wi *Pane) changes() ui.Node {
	c := wi.Work.Changes
	if c == nil {
		return nil
	}
	all := c.Differences
	from, to, pager := wi.Page("changes", len(all), 8)
	headline := ui.Sentence(fmt.Sprintf("The results differ from the baseline in %s.", words.Count(len(all), "way")))
	switch {
	case !c.Done():
		headline = ui.Progress("Testing failures, drains and restarts of both versions", c.Progress())
	case len(all) == 0:
		headline = ui.Sentence("The results match the baseline. Edit your YAML to see what changes.")
	}
	return ui.Panel("changes", "What changed", headline, ui.When(len(all) > 0, fixes.BeforeAndAfter("Differences from the baseline", all[from:to])), pager)
}

// Banner says that the results come from a what-if Scenario, and offers to remove that Scenario.
func Banner(run *result.Run, e controls.Editing) ui.Node {
	own := run.Input().Scenario
	if !own.IsWhatIf() {
		return nil
	}
	return ui.El("p.callout.note", ui.Attrs("id", "what-if"), ui.El("strong", "What if: "),
		"These results come from the Scenario that was added at the end of your YAML. ",
		ui.Choose(own.Replaces != nil, "It overrides your own Scenario. ", ""),
		ui.When(run.Spec().Placed().Only != "", ui.Prose("It simulates only "+words.Code(kube.NameIn(run.Spec().Placed().Only))+", in one of the placements that its rules allow. ")),
		ui.When(e.Editable, ui.Button("link", ui.Act(action.CloseWhatIf, ""), "Remove it and go back")))
}
