// Package source draws what stands round the editor: the attached files and the diagnostics.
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

// Pane is what stands round the editor, for the text as it is now.
type Pane struct {
	*scene.Model
	controls.Lists
	controls.Editing
	Attached []manifest.File
	Goals    []goal.Result
}

// rank orders problems: errors; warnings; notes of what was left out, which could change an answer; warnings that change none; other notes.
func rank(d manifest.Diagnostic) int {
	switch {
	case d.Severity == problem.Error:
		return 0
	case slices.Contains([]problem.Code{problem.FractionalBytes, problem.TZPrefix, problem.OldCronForm}, d.Code):
		return 3
	case d.Severity == problem.Warning:
		return 1
	case slices.Contains([]problem.Code{problem.NotModeled, problem.Unsupported, problem.NotRead, problem.NotFound,
		problem.OperatorAssumed, problem.SampleCluster}, d.Code):
		return 2
	}
	return 4
}

// problemGroups are indices into the diagnostics.
type problemGroups [][]int

// groups gathers the indices of like diagnostics. Within a rank the rarer comes first, since the common one is likelier a habit than a typo.
func (s *Pane) groups() problemGroups {
	known := scene.Cache[problemGroups](s.Model)
	if *known != nil {
		return *known
	}
	const fewErrors = 5
	places, groups := map[string]int{}, [][]int{}
	for i, d := range s.Diagnostics {
		key := d.Severity.String() + d.Code.String()
		// These codes say too little to make two messages alike.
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

// Problems lists errors, warnings and every assumption, for the text as it is now.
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
	} else if expected != nil {
		title = append(title, words.Count(len(s.Goals), "expectation")+" met")
	}
	if title == nil {
		return nil
	}
	// Each has a fold of its own, so that closing the notes does not hide the next error.
	id, open := "notes", s.State.App && !s.InLesson()
	if counts[problem.Error] > 0 {
		id, open = "errors", true
	} else if counts[problem.Warning]+missed > 0 {
		id, open = "warnings", !s.InLesson()
	}
	return ui.El("div.problembox."+id, s.Fold(id, words.Capital(words.And(title)), open, func() ui.Node {
		var rows []ui.Node
		for _, indices := range s.groups() {
			rows = append(rows, s.group(indices))
		}
		at := len(rows)
		if missed > 0 {
			at = min(counts[problem.Error], at)
		}
		return ui.El("ul.problems", ui.Attrs("tabindex", "0", "aria-label", "Problems and assumptions"), slices.Insert(rows, at, expected))
	}))
}

// group shows its first problem, and folds the others away.
func (s *Pane) group(indices []int) ui.Node {
	const few = 10
	d, rest := s.Diagnostics[indices[0]], indices[1:]
	label := ui.Choose(d.Severity != problem.Note, words.Capital(d.Severity.String()),
		ui.Choose(d.Code == problem.Assumed || d.Code == problem.SampleCluster || d.Code == problem.Inferred, "Assumed", "Note"))
	id := "like-" + d.Severity.String() + "-" + d.Code.String()
	return ui.El("li."+d.Severity.String(), ui.El("strong", label+" "), ui.El("div", s.problem(indices[0]),
		ui.When(len(rest) > 0, s.Fold(id, words.Number(len(rest))+" more like it", false, func() ui.Node {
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
	var link, fix ui.Node
	if place := d.Place(); place.File != nil {
		link = ui.Button("link", ui.Act(action.Diagnostic, argument), s.placeName(place))
	}
	if edit.Mendable(d, s.editorName()) && s.Editable && (!s.InLesson() || d.Severity == problem.Error) {
		fix = ui.Button("button.small", ui.Act(action.Mend, argument), d.Fix.Title)
	}
	// An attached object is not there beside the message to be seen.
	name := kube.NameIn(d.Object)
	unseen := d.Object != "" && d.Place().File != nil && d.Place().File.Name != s.editorName() && !strings.Contains(d.Message, name)
	return ui.El("p", ui.When(unseen, ui.El("strong", name+": ")), d.Message+" ", link, " ", fix)
}

func (s *Pane) expectations() (row ui.Node, unmet int) {
	if s.InLesson() || len(s.Goals) == 0 {
		return nil, 0
	}
	var missed []ui.Node
	for _, result := range s.Goals {
		if !result.Met {
			missed = append(missed, ui.El("p", "“"+result.Text+"” does not hold. "+result.Saw))
		}
	}
	if missed == nil {
		return ui.El("li.note", ui.El("strong", "Expected "),
			ui.El("p", words.Pick(len(s.Goals), "The statement under expect holds.", "Every statement under expect holds."))), 0
	}
	return ui.El("li.warning", ui.El("strong", "Expected "), ui.El("div", missed)), len(missed)
}

// editorName is "" for an input that was refused as a whole.
func (s *Pane) editorName() string {
	if files := s.Run.Input().Files; len(files) > 0 {
		return files[len(files)-1].Name
	}
	return ""
}

func (s *Pane) placeName(place manifest.Place) string {
	return ui.Choose(place.File.Name == s.editorName() || s.editorName() == "", "line ", place.File.Name+", line ") + strconv.Itoa(place.Line)
}
