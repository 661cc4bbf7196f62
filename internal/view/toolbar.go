package view

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/result"
)

// Example is an entry of the menu.
type Example struct{ Name, Title string }

type toolbar struct {
	state    *State
	examples []Example
	run      *result.Run
	reader   *time.Location
}

func (t *toolbar) draw() node {
	if !t.state.App {
		return group{el("span.brand", icon(iconLogo), "kubewhen"), el("span.grow"), t.startNote(),
			when(!t.state.ReadOnly, group{undoAndRedo(), button("plain", act("shell:reset", ""), "Reset")}),
			button("plain", act("shell:playground", ""), "Open in playground")}
	}
	options := []node{el("option", attrs("value", ""), flag("selected", true), "Examples")}
	for _, example := range t.examples {
		options = append(options, el("option", attrs("value", example.Name), example.Title))
	}
	var offline node
	switch t.state.Offline {
	case "ready":
		offline = el("span.offline", "Works offline")
	case "update":
		offline = button("button.small", act("shell:update", ""), "Update ready: reload")
	}
	return group{
		el("h1.brand", icon(iconLogo), "kubewhen"),
		button("plain", act("shell:documents", ""), "Documents"),
		el("select.menu", act("example", ""), attrs("id", "examples", "aria-label", "Examples"), options),
		button("plain", set(keyDialog, "lessons"), "Lessons"), button("plain", set(keyDialog, "dump"), "Open"), undoAndRedo(),
		el("span.grow"), t.startNote(), offline,
		button("plain", set(keyDialog, "export"), "Export"), button("plain", act("shell:embed", ""), "Embed"),
		button("button.primary", act("shell:share", ""), "Share"),
		button("tool", act("shell:theme", ""), named(choose(t.state.Theme == "dark", "Light theme", "Dark theme")), icon(iconTheme)),
	}
}

func undoAndRedo() node {
	return el("span.history", button("tool", act("shell:undo", ""), named("Undo"), icon(iconUndo)),
		button("tool", act("shell:redo", ""), named("Redo"), icon(iconRedo)))
}

// startNote says where the start comes from, unless the text does.
func (t *toolbar) startNote() node {
	if !t.run.Spec.Start.IsZero() || len(t.run.Input.Items) == 0 {
		return nil
	}
	start := t.run.Start.In(t.reader)
	switch t.state.Start {
	case "now":
		return el("span.start", attrs("title", "The start follows your clock. To pin it, give the Scenario a start."), "Starts now, "+start.Format(shortDate))
	case "link":
		return el("span.start", "Starts as shared, "+start.Format("Mon 2 Jan 2006 15:04")+" ", button("link", act("shell:unpin", ""), "Start now"))
	}
	return nil
}
