package view

import (
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/goal"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/words"
)

// sourcePane is what stands round the editor, for the text as it is now.
type sourcePane struct {
	*Model
	lists
	editing
	attached []manifest.File
	goals    []goal.Result
}

func size(bytes int) string {
	if bytes < 1<<20 {
		return words.Number(bytes>>10+1) + " KB"
	}
	return strconv.FormatFloat(float64(bytes)/(1<<20), 'f', 1, 64) + " MB"
}

// files lists what is attached beside the editor, and finds its objects.
func (s *sourcePane) files() node {
	var parts []node
	for _, file := range s.attached {
		parts = append(parts, el("div.file", el("strong.name", file.Name), el("span.muted.grow", size(len(file.Text))),
			button("tool", act("detach", file.Name), named("Remove "+file.Name), icon(iconClose))))
	}
	if len(s.attached) > 0 {
		parts = append(parts, s.fold("objects", "Open an object for editing", false, s.objectList))
	}
	return when(parts != nil, el("div.files", parts))
}

func (s *sourcePane) objectList() node {
	input, matches := s.Run.Input, s.filter("objects")
	var found []int
	for i, item := range input.Items {
		if (item.Source.File.Name != s.editorName() || item.Replaces != nil) && matches(item.ID) {
			found = append(found, i)
		}
	}
	from, to, pager := s.page("objects", len(found), 6)
	var rows []node
	for _, i := range found[from:to] {
		rows = append(rows, el("li.name", button("link", act("goto", "object "+strconv.Itoa(i)+" metadata.name"), input.Items[i].ID)))
	}
	return group{el("div.controls", s.search("objects", "Find an object"), pager), el("ul.objects", rows), when(rows == nil, aside("No object matches."))}
}

// problems lists errors, warnings and every assumption, for the text as it is now.
func (s *sourcePane) problems() node {
	const most = 40
	all := s.Diagnostics
	var rows []node
	if s.lesson == nil && len(s.goals) > 0 {
		rows = append(rows, s.expectations())
	}
	for i, d := range all[:min(most, len(all))] {
		var link, fix node
		if place := d.Place(); place.File != nil {
			link = button("link", act("diagnostic", strconv.Itoa(i)), s.placeName(place))
		}
		if d.Mendable(s.editorName()) && s.editable && (s.lesson == nil || d.Severity == problem.Error) {
			fix = button("button.small", act("mend", strconv.Itoa(i)), d.Fix.Title)
		}
		label := choose(d.Severity != problem.Note, words.Capital(d.Severity),
			choose(d.Code == "assumed" || d.Code == "sample-cluster" || d.Code == "inferred", "Assumed", "Note"))
		rows = append(rows, el("li."+d.Severity, el("strong", label), el("span", d.Message+" ", link, " ", fix)))
	}
	if len(all) > most {
		rows = append(rows, el("li.note", el("strong"), el("span", words.Number(len(all)-most)+" more. The exported report lists them all.")))
	}
	return when(rows != nil, el("ul.problems", attrs("tabindex", "0", "aria-label", "Problems and assumptions"), rows))
}

func (s *sourcePane) expectations() node {
	var missed []string
	for _, result := range s.goals {
		if !result.Met {
			missed = append(missed, "“"+result.Text+"” does not hold. "+result.Saw)
		}
	}
	if missed == nil {
		return el("li.note", el("strong", "Expected"),
			el("span", words.Pick(len(s.goals), "The statement under expect holds.", "All "+words.Number(len(s.goals))+" statements under expect hold.")))
	}
	return el("li.warning", el("strong", "Expected"), el("span", strings.Join(missed, " ")))
}

// editorName is "" for an input that was refused as a whole.
func (s *sourcePane) editorName() string {
	if files := s.Run.Input.Files; len(files) > 0 {
		return files[len(files)-1].Name
	}
	return ""
}

func (s *sourcePane) placeName(place manifest.Place) string {
	return choose(place.File.Name == s.editorName() || s.editorName() == "", "line ", place.File.Name+", line ") + strconv.Itoa(place.Line)
}
