package view

import "github.com/kubewhen/kubewhen/internal/kube"

type dialogs struct {
	state              *State
	private, scheduled bool
	course             Course
}

func (d *dialogs) draw() node {
	var title string
	var body node
	stripped := when(d.private, el("p.callout.note", el("strong", "Stripped "),
		"This holds only the fields that kubewhen reads: no Secrets, env values, commands or comments. Names, labels and images are still in it."))
	switch d.state.Dialog {
	case "share":
		title, body = "Share", group{el("p", "The link holds the text, the start, the cursor and the selection. Nothing is uploaded."),
			stripped, copyable("Link", d.state.Link)}
	case "embed":
		title, body = "Embed", group{el("p", "Paste either into a page of your docs."), stripped,
			copyable("Element", d.state.Snippet), copyable("iframe", d.state.Iframe)}
	case "dump":
		title, body = "Open files or a cluster dump", group{
			el("p", "YAML or JSON, one file or several. You can also drop them on the page, or paste. Nothing leaves this tab."),
			el("p.actions", button("button.primary", act("shell:open", ""), "Choose files"),
				button("button", act("shell:add", ""), "Add files to the open document")),
			copyable("Command for a whole cluster", kube.DumpCommand()),
		}
	case "export":
		title, body = "Export", el("div.choices",
			button("button", act("export", "markdown"), "Copy the answers as Markdown"), button("button", act("export", "svg"), "Save the timeline as SVG"),
			button("button", act("export", "ics"), flag("disabled", !d.scheduled), "Save the runs as .ics"),
			button("button", act("export", "json"), "Save the report as JSON"))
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
