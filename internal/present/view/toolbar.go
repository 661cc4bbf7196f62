package view

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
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
		return group{el("span.brand", icon(iconLogo), el("span", "kubewhen")), paneSwitch(), el("span.grow"), t.startNote(),
			when(!t.state.ReadOnly, group{undoAndRedo(), button("plain", act("shell:reset", ""), "Reset")}),
			button("plain", act("shell:playground", ""), attrs("aria-label", "Open in playground"), "Open", el("span.roomy", " in playground"))}
	}
	options := []node{option("", "Examples", true)}
	for _, example := range t.examples {
		options = append(options, option(example.Name, example.Title, false))
	}
	var offline node
	switch t.state.Offline {
	case "ready":
		offline = el("span.offline", "Works offline")
	case "update":
		offline = button("button.small", act("shell:update", ""), "Update ready: reload")
	}
	return group{
		el("h1.brand", icon(iconLogo), el("span", "kubewhen")), paneSwitch(),
		button("plain", act("shell:documents", ""), "Documents"),
		el("select.menu", act("example", ""), attrs("id", "examples", "aria-label", "Examples"), options),
		button("plain", set(keyDialog, "lessons"), "Lessons"), button("plain", set(keyDialog, "dump"), "Open"), undoAndRedo(),
		el("span.grow", el("span.tagline", "When it fires, where it lands, when it is evicted")), t.startNote(), offline,
		button("plain", set(keyDialog, "export"), "Export"), button("plain", act("shell:embed", ""), "Embed"),
		button("button.primary", act("shell:share", ""), "Share"),
		button("tool", act("shell:theme", ""), named(choose(t.state.Theme == "dark", "Light theme", "Dark theme")), icon(iconTheme)),
	}
}

// paneSwitch is for a screen with room for one pane. The styles alone work it, so the text is in reach whatever becomes of the engine.
func paneSwitch() node {
	choice := func(id, label string, first bool) node {
		return el("label.segment", el("input.hidden", attrs("type", "radio", "name", "pane", "id", id), flag("checked", first)), label)
	}
	return el("span.segments.switch", keep("panes"), attrs("role", "radiogroup", "aria-label", "Pane"),
		choice("show-answers", "Answers", true), choice("show-text", "Text", false))
}

func undoAndRedo() node {
	return el("span.history", button("tool", act("shell:undo", ""), named("Undo"), icon(iconUndo)),
		button("tool", act("shell:redo", ""), named("Redo"), icon(iconRedo)))
}

// startNote says where the start comes from, unless the text does.
func (t *toolbar) startNote() node {
	if !t.run.Spec().Start.IsZero() || len(t.run.Input().Items) == 0 {
		return nil
	}
	start := t.run.Start().In(t.reader)
	switch t.state.Start {
	case "now":
		return el("span.start", attrs("title", "The start follows your clock. To pin it, give the Scenario a start."), "Starts now, "+start.Format(shortDate))
	case "link":
		return el("span.start", "Starts as shared, "+start.Format("Mon 2 Jan 2006 15:04")+" ", button("link", act("shell:unpin", ""), "Start now"))
	}
	return nil
}
