package view

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/words"
)

func (s *Screen) toolbar() g.Node {
	if !s.State.isApp() {
		return g.Group{el("span.brand", icon(iconLogo), "kubewhen"), el("span.grow"), s.startNote(),
			g.If(s.State.editable(), g.Group{undoAndRedo(), button("plain", act("shell:reset", ""), "Reset")}), button("plain", act("shell:playground", ""), "Open in playground")}
	}
	options := []g.Node{el("option", attrs("value", ""), flag("selected", true), "Examples")}
	for _, example := range s.Examples {
		options = append(options, el("option", attrs("value", example.Name), example.Title))
	}
	var offline g.Node
	switch s.State["offline"] {
	case "ready":
		offline = el("span.offline", "Works offline")
	case "update":
		offline = button("button.small", act("shell:update", ""), "Update ready: reload")
	}
	return g.Group{
		el("h1.brand", icon(iconLogo), "kubewhen"),
		button("plain", act("shell:documents", ""), "Documents"),
		el("select.menu", act("example", ""), attrs("id", "examples", "aria-label", "Examples"), options),
		button("plain", set("dialog", "lessons"), "Lessons"), button("plain", set("dialog", "dump"), "Open"), undoAndRedo(),
		el("span.grow"), s.startNote(), offline,
		button("plain", set("dialog", "export"), "Export"), button("plain", act("shell:embed", ""), "Embed"), button("button.primary", act("shell:share", ""), "Share"),
		button("tool", act("shell:theme", ""), named(choose(s.State["theme"] == "dark", "Light theme", "Dark theme")), icon(iconTheme)),
	}
}

func undoAndRedo() g.Node {
	return g.Group{button("tool", act("shell:undo", ""), named("Undo"), icon(iconUndo)), button("tool", act("shell:redo", ""), named("Redo"), icon(iconRedo))}
}

// startNote says where the start comes from, unless the text does.
func (s *Screen) startNote() g.Node {
	if !s.Run.Spec.Start.IsZero() || len(s.Run.Input.Items) == 0 {
		return nil
	}
	start := s.Run.Start.In(s.Reader)
	switch s.State["start"] {
	case "now":
		return el("span.start", attrs("title", "The start follows your clock. To pin it, give the Scenario a start."), "Starts now, "+start.Format(shortDate))
	case "link":
		return el("span.start", "Starts as shared, "+start.Format("Mon 2 Jan 2006 15:04")+" ", button("link", act("shell:unpin", ""), "Start now"))
	}
	return nil
}

func size(bytes int) string {
	if bytes < 1<<20 {
		return words.Number(bytes>>10+1) + " KB"
	}
	return strconv.FormatFloat(float64(bytes)/(1<<20), 'f', 1, 64) + " MB"
}

// files lists what is attached beside the editor, and finds its objects.
func (s *Screen) files() g.Node {
	var parts []g.Node
	for _, file := range s.Attached {
		parts = append(parts, el("div.file", el("strong.name", file.Name), el("span.muted.grow", size(len(file.Text))), button("tool", act("detach", file.Name), named("Remove "+file.Name), icon(iconClose))))
	}
	if len(s.Attached) > 0 {
		parts = append(parts, s.fold("objects", "Open an object for editing", false, s.objectList))
	}
	return g.If(parts != nil, el("div.files", parts))
}

func (s *Screen) objectList() g.Node {
	input, matches := s.Latest.Run.Input, s.filter("objects")
	var found []int
	for i, item := range input.Items {
		if (item.Source.File.Name != s.editorName() || item.Replaces != nil) && matches(item.ID) {
			found = append(found, i)
		}
	}
	from, to, pager := s.page("objects", len(found), 6)
	var rows []g.Node
	for _, i := range found[from:to] {
		rows = append(rows, el("li.name", button("link", act("goto", "object "+strconv.Itoa(i)+" metadata.name"), input.Items[i].ID)))
	}
	return g.Group{el("div.controls", s.search("objects", "Find an object"), pager), el("ul.objects", rows), g.If(rows == nil, aside("No object matches."))}
}

// problems lists errors, warnings and every assumption, for the text as it is now.
func (s *Screen) problems() g.Node {
	const most = 40
	all := s.Latest.Diagnostics
	if s.Predicting() {
		return nil
	}
	var rows []g.Node
	if s.Lesson == nil && len(s.Goals) > 0 {
		rows = append(rows, s.expectations())
	}
	for i, d := range all[:min(most, len(all))] {
		var link, fix g.Node
		if place := d.Place(); place.File != nil {
			link = button("link", act("diagnostic", strconv.Itoa(i)), s.placeName(place))
		}
		if d.Mendable(s.editorName()) && s.State.editable() && (s.Lesson == nil || d.Severity == problem.Error) {
			fix = button("button.small", act("mend", strconv.Itoa(i)), d.Fix.Title)
		}
		label := choose(d.Severity != problem.Note, words.Capital(d.Severity), choose(d.Code == "assumed" || d.Code == "sample-cluster" || d.Code == "inferred", "Assumed", "Note"))
		rows = append(rows, el("li."+d.Severity, el("strong", label), el("span", d.Message+" ", link, " ", fix)))
	}
	if len(all) > most {
		rows = append(rows, el("li.note", el("strong"), el("span", words.Number(len(all)-most)+" more. The exported report lists them all.")))
	}
	return g.If(rows != nil, el("ul.problems", attrs("tabindex", "0", "aria-label", "Problems and assumptions"), rows))
}

func (s *Screen) expectations() g.Node {
	var missed []string
	for _, result := range s.Goals {
		if !result.Met {
			missed = append(missed, "“"+result.Text+"” does not hold. "+result.Saw)
		}
	}
	if missed == nil {
		return el("li.note", el("strong", "Expected"), el("span", words.Pick(len(s.Goals), "The statement under expect holds.", "All "+words.Number(len(s.Goals))+" statements under expect hold.")))
	}
	return el("li.warning", el("strong", "Expected"), el("span", strings.Join(missed, " ")))
}

// editorName is "" for an input that was refused as a whole.
func (s *Screen) editorName() string {
	if files := s.Latest.Run.Input.Files; len(files) > 0 {
		return files[len(files)-1].Name
	}
	return ""
}

func (s *Screen) placeName(place manifest.Place) string {
	return choose(place.File.Name == s.editorName() || s.editorName() == "", "line ", place.File.Name+", line ") + strconv.Itoa(place.Line)
}
