package view

import (
	g "maragu.dev/gomponents"
)

// DumpCommand prints every kind that the engine reads.
const DumpCommand = "kubectl get nodes,namespaces,priorityclasses,pods,deployments,replicasets,statefulsets,daemonsets,jobs,cronjobs,services,poddisruptionbudgets -A -o json > cluster.json"

func (s *Screen) dialog() g.Node {
	var title string
	var body g.Node
	stripped := g.If(s.Latest.Run.Input.Private, el("p.callout.note", el("strong", "Stripped "),
		"This holds only the fields that kubewhen reads: no Secrets, env values, commands or comments. Names, labels and images are still in it."))
	switch s.State["dialog"] {
	case "share":
		title, body = "Share", g.Group{el("p", "The link holds the text, the start, the cursor and the selection. Nothing is uploaded."), stripped, copyable("Link", s.State["link"])}
	case "embed":
		title, body = "Embed", g.Group{el("p", "Paste either into a page of your docs."), stripped, copyable("Element", s.State["snippet"]), copyable("iframe", s.State["iframe"])}
	case "dump":
		title, body = "Open files or a cluster dump", g.Group{
			el("p", "YAML or JSON, one file or several. You can also drop them on the page, or paste. Nothing leaves this tab."),
			el("p.actions", button("button.primary", act("shell:open", ""), "Choose files"), button("button", act("shell:add", ""), "Add files to the open document")),
			copyable("Command for a whole cluster", DumpCommand),
		}
	case "export":
		title, body = "Export", el("div.choices",
			button("button", act("export", "markdown"), "Copy the answers as Markdown"), button("button", act("export", "svg"), "Save the timeline as SVG"),
			button("button", act("export", "ics"), flag("disabled", len(s.Run.Schedules) == 0), "Save the runs as .ics"), button("button", act("export", "json"), "Save the report as JSON"))
	case "lessons":
		title, body = "Lessons", s.lessonList()
	case "solution":
		title, body = "Show the solution?", g.Group{
			el("p", "It opens as a document of its own, and your attempt is kept. The lesson is ticked only when your own text meets the goals."),
			el("p.actions", button("button.primary", act("shell:solution", ""), "Show the solution"), button("button", set("dialog", ""), "Keep trying")),
		}
	default:
		return nil
	}
	return el("dialog", attrs("id", "dialog-"+s.State["dialog"], "aria-label", title),
		el("div.controls", el("h2", title), button("tool", set("dialog", ""), named("Close"), icon(iconClose))), body)
}

func copyable(label, text string) g.Node {
	if text == "" {
		return nil
	}
	return el("div.copyable", el("div.controls", el("h3", label), button("button.small", act("shell:copy", text), "Copy", el("span.hidden", " "+label))),
		el("textarea", flag("readonly", true), attrs("rows", "4", "aria-label", label, "spellcheck", "false"), text))
}
