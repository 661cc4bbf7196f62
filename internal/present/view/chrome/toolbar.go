// Package chrome draws the toolbar and the dialogs.
package chrome

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// Example is an entry in the Examples menu.
type Example struct{ Name, Title string }

// Toolbar is the bar at the top.
type Toolbar struct {
	State    *nav.State
	Examples []Example
	Run      *result.Run
	Zone     *time.Location
}

// Draw draws the toolbar for the full page or for an embedded element.
func (t *Toolbar) Draw() ui.Node {
	if !t.State.App {
		return ui.Group{ui.El("span.brand", ui.Icon(ui.IconLogo), ui.El("span", "kubewhen")), paneSwitch(), ui.El("span.grow"), t.startNote(),
			ui.When(!t.State.ReadOnly, ui.Group{undoAndRedo(), ui.Button("plain", ui.Act(action.Reset, ""), "Reset")}),
			ui.Button("plain", ui.Act(action.Playground, ""), ui.Attrs("aria-label", "Open in playground"), "Open", ui.El("span.roomy", " in playground"))}
	}
	options := []ui.Node{ui.Option("", "Examples", true)}
	for _, example := range t.Examples {
		options = append(options, ui.Option(example.Name, example.Title, false))
	}
	var offline ui.Node
	switch t.State.Offline {
	case "ready":
		offline = ui.El("span.offline", "Works offline")
	case "update":
		offline = ui.Button("button.small", ui.Act(action.Update, ""), "Reload to update")
	}
	return ui.Group{
		ui.El("h1.brand", ui.Icon(ui.IconLogo), ui.El("span", "kubewhen")), paneSwitch(),
		ui.Button("plain", controls.Set(nav.KeyDialog, "add"), ui.Flag("disabled", t.State.Lesson != ""), "Add"), ui.Button("plain", ui.Act(action.Documents, ""), "Documents"),
		ui.El("select.menu", ui.Act(action.Example, ""), ui.Attrs("id", "examples", "aria-label", "Examples"), options),
		ui.Button("plain", controls.Set(nav.KeyDialog, "lessons"), "Lessons"), ui.Button("plain", controls.Set(nav.KeyDialog, "dump"), "Open"), undoAndRedo(),
		ui.El("span.grow", ui.El("span.tagline", "A Kubernetes simulator", ui.El("span", " for schedules, pods and evictions"))), t.startNote(), offline,
		ui.Button("plain", controls.Set(nav.KeyDialog, "export"), "Export"), ui.Button("plain", ui.Act(action.Embed, ""), "Embed"),
		ui.Button("button.primary", ui.Act(action.Share, ""), "Share"),
		ui.Button("tool", ui.Act(action.Theme, ""), ui.Named(ui.Choose(t.State.Theme == "dark", "Light theme", "Dark theme")), ui.Icon(ui.IconTheme)),
	}
}

// paneSwitch switches between the results and the YAML on a narrow screen. It uses only CSS, so the YAML stays reachable even if the engine fails.
func paneSwitch() ui.Node {
	choice := func(id, label string, first bool) ui.Node {
		return ui.El("label.segment", ui.El("input.hidden", ui.Attrs("type", "radio", "name", "pane", "id", id), ui.Flag("checked", first)), label)
	}
	return ui.El("span.segments.switch", ui.Keep("panes"), ui.Attrs("role", "radiogroup", "aria-label", "Pane"),
		choice("show-answers", "Results", true), choice("show-text", "YAML", false))
}

func undoAndRedo() ui.Node {
	return ui.El("span.history", ui.Button("tool", ui.Act(action.Undo, ""), ui.Named("Undo"), ui.Icon(ui.IconUndo)),
		ui.Button("tool", ui.Act(action.Redo, ""), ui.Named("Redo"), ui.Icon(ui.IconRedo)))
}

// startNote shows the simulation's start time and where it comes from, unless the Scenario sets it.
func (t *Toolbar) startNote() ui.Node {
	if !t.Run.Spec().Start.IsZero() || len(t.Run.Input().Items) == 0 {
		return nil
	}
	start := t.Run.Start().In(t.Zone)
	if t.Run.StartsAtDump() {
		return ui.El("span.start", ui.Attrs("title", "This is the dump's newest timestamp. To use another time, set spec.start in a Scenario."),
			"Starts "+start.Format("Mon 2 Jan 2006 15:04 MST")+" (from the dump)")
	}
	switch t.State.Start {
	case "now":
		return ui.El("span.start", ui.Attrs("title", "The simulation starts at the current time. To use a fixed time, set spec.start in a Scenario."),
			"Starts now, "+start.Format(ui.ShortDate+" MST"))
	case "link":
		return ui.El("span.start", "Starts "+start.Format("Mon 2 Jan 2006 15:04 MST")+" (from the link) ", ui.Button("link", ui.Act(action.Unpin, ""), "Start now"))
	}
	return nil
}
