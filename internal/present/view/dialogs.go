package view

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
)

type dialogs struct {
	state            *State
	shared, exported *manifest.Input
	scheduled        bool
	course           Course
}

// stripped says that private input is passed on in its stripped form. The choices are other ways to pass it on.
func stripped(input *manifest.Input, choices ...any) node {
	if input.Private() == "" {
		return nil
	}
	return el("p.callout.note", el("strong", "Stripped "), input.SayStripped()+" ", choices)
}

// privacy lets the reader choose between the stripped and the whole text. The action opens the same dialog again.
func (d *dialogs) privacy(action string) node {
	if private := d.shared.Private(); d.state.Whole && private != "" {
		return el("p.callout.warning", el("strong", "Not stripped "), "This has your whole text, which holds "+private+". Anyone who gets it can read that. ",
			button("link", act(action, ""), "Strip it"))
	}
	return stripped(d.shared, button("link", act(action, "whole"), "Use the whole text"))
}

func (d *dialogs) draw() node {
	var title string
	var body node
	switch d.state.Dialog {
	case "share":
		title, body = "Share", group{el("p", "The link holds the text, the start, the cursor and the selection. Nothing is uploaded."),
			d.privacy("shell:share"), copyable("Link", d.state.Link)}
	case "embed":
		title, body = "Embed", group{el("p", "Paste either into a page of your docs."), d.privacy("shell:embed"),
			copyable("Element", d.state.Snippet), copyable("iframe", d.state.Iframe)}
	case "dump":
		title, body = "Open files or a cluster dump", group{
			el("p", "YAML or JSON, one file or several. You can also drop them on the page, or paste. Nothing leaves this tab."),
			el("p.actions", button("button.primary", act("shell:open", ""), "Choose files"),
				button("button", act("shell:add", ""), "Add files to the open document")),
			copyable("Command for a whole cluster", kube.DumpCommand()),
		}
	case "export":
		title, body = "Export", group{stripped(d.exported), el("div.choices",
			button("button", act("export", "markdown"), "Copy the answers as Markdown"), button("button", act("export", "svg"), "Save the timeline as SVG"),
			button("button", act("export", "ics"), flag("disabled", !d.scheduled), "Save the runs as .ics"),
			button("button", act("export", "json"), "Save the report as JSON"))}
	case "lessons":
		title, body = "Lessons", d.course.list()
	case "solution":
		title, body = "Show the solution?", group{
			el("p", "It opens as a document of its own, and your attempt is kept. The lesson is ticked only when your own text meets the goals."),
			el("p.actions", button("button.primary", act("shell:solution", ""), "Show the solution"), button("button", set(keyDialog, ""), "Keep trying")),
		}
	default:
		return nil
	}
	return el("dialog", attrs("id", "dialog-"+d.state.Dialog, "aria-label", title),
		el("div.controls", el("h2", title), button("tool", set(keyDialog, ""), named("Close"), icon(iconClose))), body)
}

func copyable(label, text string) node {
	if text == "" {
		return nil
	}
	return el("div.copyable", el("div.controls", el("h3", label), button("button.small", act("shell:copy", text), "Copy", el("span.hidden", " "+label))),
		el("textarea", flag("readonly", true), attrs("rows", "4", "aria-label", label, "spellcheck", "false"), text))
}
