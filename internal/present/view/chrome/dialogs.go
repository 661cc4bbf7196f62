package chrome

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/starter"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/fixes"
	"github.com/kubewhen/kubewhen/internal/present/view/lessons"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Dialogs holds the data that the dialogs show.
type Dialogs struct {
	State            *nav.State
	Shared, Exported *manifest.Input
	Scheduled        bool
	Course           lessons.Course
}

// stripped tells the user that private input is shared in stripped form. The choices are buttons for other ways to share it.
func stripped(input *manifest.Input, choices ...any) ui.Node {
	if input.Private() == "" {
		return nil
	}
	return ui.El("p.callout.note", ui.El("strong", "Stripped: "), ui.Prose(input.SayStripped()), " ", choices)
}

// privacy lets the user choose between the stripped and the full input. The action reopens the same dialog.
func (d *Dialogs) privacy(does action.Action) ui.Node {
	if private := d.Shared.Private(); d.State.Whole && private != "" {
		return ui.El("p.callout.warning", ui.El("strong", "Not stripped: "),
			ui.Prose("This includes all of your input, which contains "+private+". Anyone you share it with can read that data. "),
			ui.Button("link", ui.Act(does, ""), "Strip private data"))
	}
	return stripped(d.Shared, ui.Button("link", ui.Act(does, "whole"), "Include everything"))
}

// Draw draws the open dialog, if there is one.
func (d *Dialogs) Draw() ui.Node {
	var title string
	var body ui.Node
	switch d.State.Dialog {
	case "share":
		title, body = "Share", ui.Group{
			ui.El("p", "The link contains your YAML, the simulation's start time, the playhead position and your selection. Nothing is uploaded."),
			d.privacy(action.Share), copyable("Link", d.State.Link)}
	case "embed":
		title, body = "Embed", ui.Group{ui.El("p", "Paste either snippet into a page of your docs. The widget keeps this simulation's start time. ",
			ui.Prose("To follow the reader's clock instead, remove the element's `start` attribute.")), d.privacy(action.Embed), d.panelChoice(), d.preview(),
			copyable("Element", d.State.Snippet), copyable("iframe", d.State.Iframe)}
	case "add":
		title, body = "Add to your YAML", Additions()
	case "dump":
		title, body = "Open files or a cluster dump", ui.Group{
			ui.El("p", "Choose YAML or JSON files, or a folder. You can also drop them on the page, or paste their contents. Nothing leaves this tab."),
			ui.El("p.actions", ui.Button("button.primary", ui.Act(action.OpenFiles, ""), "Choose files"),
				ui.Button("button", ui.Act(action.OpenFolder, ""), "Choose a folder"),
				ui.Button("button", ui.Act(action.AddFiles, ""), "Add files to the open document")),
			copyable("Command to dump a cluster", kube.DumpCommand()),
		}
	case "export":
		title, body = "Export", ui.Group{stripped(d.Exported), ui.El("div.choices",
			ui.Button("button", ui.Act(action.Export, "markdown"), "Copy the results as Markdown"),
			ui.Button("button", ui.Act(action.Export, "svg"), "Save the timeline as SVG"),
			ui.Button("button", ui.Act(action.Export, "ics"), ui.Flag("disabled", !d.Scheduled), "Save the scheduled runs as .ics"),
			ui.Button("button", ui.Act(action.Export, "json"), "Save the report as JSON")),
			ui.When(d.State.HasFiles, ui.Group{ui.El("p", "You can also take your edits back to the files that you opened. These are never stripped."),
				ui.El("div.choices", fixes.Takeaways("button"))})}
	case "lessons":
		title, body = "Lessons", d.Course.List()
	case "solution":
		title, body = "Show the solution?", ui.Group{
			ui.El("p", "The solution opens as a separate document, and your attempt is kept. Viewing the solution doesn't complete the lesson."),
			ui.El("p.actions", ui.Button("button.primary", ui.Act(action.ShowSolution, ""), "Show the solution"),
				ui.Button("button", controls.Set(nav.KeyDialog, ""), "Keep trying")),
		}
	default:
		return nil
	}
	return ui.El("dialog", ui.Attrs("id", "dialog-"+d.State.Dialog, "aria-label", title),
		ui.El("div.controls", ui.El("h2", title), ui.Button("tool", controls.Set(nav.KeyDialog, ""), ui.Named("Close"), ui.Icon(ui.IconClose))), body)
}

// Additions draws a button for each thing that can be added to the YAML.
func Additions() ui.Node {
	var buttons []ui.Node
	for _, choice := range starter.Choices {
		buttons = append(buttons, ui.Button("button", ui.Act(action.Add, string(choice.Name)), ui.El("strong", choice.Title), " ", ui.El("span.muted", choice.Help)))
	}
	return ui.El("div.additions", buttons)
}

var panelTitles = map[string]string{
	"timeline": "Timeline", "firings": "Firing times", "placement": "Placement", "evictions": "Evictions", "whatif": "What if", "review": "Review",
}

// panelChoice draws a checkbox for each panel. Its argument is the list of panels after the click.
func (d *Dialogs) panelChoice() ui.Node {
	chosen := strings.Split(d.State.PreviewPanels, ",")
	var boxes []ui.Node
	for _, panel := range nav.Panels {
		next := slices.DeleteFunc(slices.Clone(nav.Panels), func(other string) bool { return slices.Contains(chosen, other) == (other == panel) })
		boxes = append(boxes, ui.El("label", ui.El("input", ui.Act(action.EmbedPanels, strings.Join(next, ",")), ui.Attrs("type", "checkbox", "id", "panel-"+panel),
			ui.Flag("checked", slices.Contains(chosen, panel))), panelTitles[panel]))
	}
	return ui.Group{ui.El("div.controls", ui.Attrs("role", "group", "aria-label", "Panels"), ui.El("strong", "Panels"), boxes),
		ui.Aside("With no panel chosen, the widget shows the main result, and a button opens the details.")}
}

// preview draws a working widget. Its id depends on its settings, so that a change replaces it.
func (d *Dialogs) preview() ui.Node {
	s := d.State
	return ui.El("div.preview", ui.Attrs("role", "group", "aria-label", "Preview"),
		ui.El("kube-when", ui.Keep("preview-"+kube.Suffix(tree.Str(s.PreviewPanels+" "+s.Theme+" "+s.Preview).Fingerprint(), 8)),
			ui.Attrs("start", s.PreviewStart), ui.When(s.PreviewPanels != "", ui.Attrs("panels", s.PreviewPanels)), ui.When(s.Theme != "", ui.Attrs("theme", s.Theme)),
			ui.El("pre", "\n"+s.Preview)))
}

func copyable(label, text string) ui.Node {
	if text == "" {
		return nil
	}
	return ui.El("div.copyable", ui.El("div.controls", ui.El("h3", label),
		ui.Button("button.small", ui.Act(action.Copy, text), "Copy", ui.El("span.hidden", " "+label))),
		ui.El("textarea", ui.Flag("readonly", true), ui.Attrs("rows", "3", "aria-label", label, "spellcheck", "false"), text))
}
