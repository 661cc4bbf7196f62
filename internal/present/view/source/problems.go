// Package source draws the parts around the editor, which are the attached files and the diagnostics.
package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pane draws the parts around the editor for the latest input.
type Pane struct {
	*scene.Model
	controls.Lists
	controls.Editing
	Attached []manifest.File
	Goals    []goal.Result
	Brief    bool // The element is a widget in its short form.
}

// rank orders problems by importance. Errors come first, then warnings, then notes about omissions that could change a result. Warnings that can't
// change a result come next, and other notes come last.
func rank(d manifest.Diagnostic) int {
	switch {
	case d.Severity == problem.Error:
		return 0
	case slices.Contains([]problem.Code{problem.FractionalBytes, problem.TZPrefix, problem.OldCronForm}, d.Code):
		return 3
	case d.Severity == problem.Warning:
		return 1
	case slices.Contains([]problem.Code{problem.NotModeled, problem.Unsupported, problem.NotRead, problem.NotFound,
		problem.OperatorAssumed, problem.SampleCluster, problem.SamplePod}, d.Code):
		return 2
	}
	return 4
}

// problemGroups holds the indices of the diagnostics in each group.
type problemGroups [][]int

// groups puts similar diagnostics together. Within a rank, smaller groups come first, because a common problem is more likely a habit than a typo.
func (s *Pane) groups() problemGroups {
	known := scene.Cache[problemGroups](s.Model)
	if *known != nil {
		return *known
	}
	const fewErrors = 5
	places, groups := map[string]int{}, [][]int{}
	for i, d := range s.Diagnostics {
		key := d.Severity.String() + d.Code.String()
		// The first few errors and the general assumptions are never grouped, because sharing a code doesn't make them similar.
		if d.Severity == problem.Error && i < fewErrors || d.Code == problem.Assumed && d.Item == nil {
			key = strconv.Itoa(i)
		}
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], i)
	}
	slices.SortStableFunc(groups, func(a, b []int) int {
		return cmp.Or(rank(s.Diagnostics[a[0]])-rank(s.Diagnostics[b[0]]), len(a)-len(b))
	})
	*known = groups
	return groups
}

// Problems lists the errors, warnings and assumptions for the latest input.
func (s *Pane) Problems() ui.Node {
	counts := map[problem.Severity]int{}
	for _, d := range s.Diagnostics {
		counts[d.Severity]++
	}
	var title []string
	for _, severity := range []problem.Severity{problem.Error, problem.Warning, problem.Note} {
		if counts[severity] > 0 {
			title = append(title, words.Count(counts[severity], severity.String()))
		}
	}
	expected, missed := s.expectations()
	if missed > 0 {
		title = slices.Insert(title, 0, words.Count(missed, "unmet expectation"))
	} else if met := words.Count(len(s.Goals), "expectation") + " met"; expected != nil {
		title = []string{ui.Choose(title == nil, met, words.And(title)+" ("+met+")")}
	}
	if title == nil {
		return nil
	}
	// Each severity remembers separately whether it is collapsed, so that collapsing the notes doesn't hide the next error.
	id, open := "notes", false
	if counts[problem.Error] > 0 {
		id, open = "errors", true
	} else if counts[problem.Warning]+missed > 0 {
		id, open = "warnings", !s.InLesson() && !s.Brief
	}
	return ui.El("div.problembox."+id, s.Fold(id, words.Capital(words.And(title)), open, func() ui.Node {
		var rows, notes []ui.Node
		for _, indices := range s.groups() {
			if id != "notes" && s.Diagnostics[indices[0]].Severity == problem.Note { // Notes stay collapsed below a problem that opens the list.
				notes = append(notes, s.group(indices))
			} else {
				rows = append(rows, s.group(indices))
			}
		}
		at := len(rows)
		if missed > 0 {
			at = min(counts[problem.Error], at)
		}
		return ui.El("ul.problems", ui.Attrs("tabindex", "0", "aria-label", "Problems and assumptions"), slices.Insert(rows, at, expected), ui.When(notes != nil,
			ui.El("li.notes", s.Fold("notes", words.Count(counts[problem.Note], "note"), false, func() ui.Node { return ui.El("ul", notes) }))))
	}))
}

// group shows the first problem of a group, and collapses the others.
func (s *Pane) group(indices []int) ui.Node {
	const few = 10
	d, rest := s.Diagnostics[indices[0]], indices[1:]
	label := ui.Choose(d.Severity != problem.Note, words.Capital(d.Severity.String()),
		ui.Choose(d.Code == problem.Assumed || d.Code == problem.PoolAssumed || d.Code == problem.SampleCluster || d.Code == problem.SamplePod || d.Code == problem.Inferred, "Assumed", "Note"))
	id := "like-" + d.Severity.String() + "-" + d.Code.String()
	return ui.El("li."+d.Severity.String(), ui.El("strong", label+" "), ui.El("div", s.problem(indices[0]),
		ui.When(len(rest) > 0, s.Fold(id, words.Number(len(rest))+" more like this", false, func() ui.Node {
			from, to, pager := s.Page(id, len(rest), few)
			var others ui.Group
			for _, i := range rest[from:to] {
				others = append(others, s.problem(i))
			}
			return append(others, pager)
		}))))
}

func (s *Pane) problem(index int) ui.Node {
	d, argument := s.Diagnostics[index], strconv.Itoa(index)
	var link ui.Node
	if place := d.Place(); place.File != nil {
		link = ui.Button("link", ui.Act(action.Diagnostic, argument), s.placeName(place))
	}
	// An attached object isn't visible in the editor, so its name is added unless the message already has it.
	name := kube.NameIn(d.Object)
	unseen := d.Object != "" && d.Place().File != nil && d.Place().File.Name != s.editorName() && !strings.Contains(d.Message, name)
	return ui.El("p", ui.When(unseen, ui.El("strong", ui.El("code", name), ": ")), ui.Prose(d.Message), " ", link, " ", s.fixButton("button.small", index))
}

func (s *Pane) fixButton(class string, index int) ui.Node {
	d := s.Diagnostics[index]
	if !edit.Mendable(d, s.editorName()) || !s.Editable || s.InLesson() && d.Severity != problem.Error {
		return nil
	}
	return ui.Button(class, ui.Act(action.Correct, strconv.Itoa(index)), ui.Prose(d.Fix.Title))
}

func (s *Pane) expectations() (row ui.Node, unmet int) {
	if s.InLesson() || len(s.Goals) == 0 {
		return nil, 0
	}
	var missed, lucky []ui.Node
	for _, result := range s.Goals {
		if !result.Met {
			missed = append(missed, ui.El("p", "The expectation ", ui.El("code", result.Text), " isn't met. ", ui.Prose(result.Saw)))
		} else if result.Luck != nil {
			lucky = append(lucky, ui.El("p", ui.El("code", result.Text), " is met only by chance. ", ui.Prose(result.Luck.Title)))
		}
	}
	if missed == nil {
		return ui.El("li.note", ui.El("strong", "Met "),
			ui.El("div", ui.El("p", ui.Prose(words.Pick(len(s.Goals), "The `expect` statement is met.", "All `expect` statements are met."))), lucky)), 0
	}
	return ui.El("li.warning", ui.El("strong", "Not met "), ui.El("div", missed)), len(missed)
}

// editorName is the file name of the editor's text. It is "" if the whole input was rejected.
func (s *Pane) editorName() string {
	if files := s.Run.Input().Files; len(files) > 0 {
		return files[len(files)-1].Name
	}
	return ""
}

func (s *Pane) placeName(place manifest.Place) string {
	return ui.Choose(place.File.Name == s.editorName() || s.editorName() == "", "line ", place.File.Name+", line ") + strconv.Itoa(place.Line)
}
