package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// sourcePane is what stands round the editor, for the text as it is now.
type sourcePane struct {
	*Model
	lists
	editing
	attached []manifest.File
	goals    []goal.Result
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
	case slices.Contains([]problem.Code{problem.NotModelled, problem.Unsupported, problem.NotRead, problem.NotFound, problem.OperatorAssumed, problem.SampleCluster}, d.Code):
		return 2
	}
	return 4
}

// groups gathers the indices of like diagnostics. Within a rank the rarer comes first, since the common one is likelier a habit than a typo.
func (m *Model) groups() [][]int {
	if m.problemGroups != nil {
		return m.problemGroups
	}
	const fewErrors = 5
	places, groups := map[string]int{}, [][]int{}
	for i, d := range m.Diagnostics {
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
		return cmp.Or(rank(m.Diagnostics[a[0]])-rank(m.Diagnostics[b[0]]), len(a)-len(b))
	})
	m.problemGroups = groups
	return groups
}

// problems lists errors, warnings and every assumption, for the text as it is now.
func (s *sourcePane) problems() node {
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
		title = append(title, words.Count(len(s.goals), "expectation")+" met")
	}
	if title == nil {
		return nil
	}
	// Each has a fold of its own, so that closing the notes does not hide the next error.
	id, open := "notes", s.state.App && s.lesson == nil
	if counts[problem.Error] > 0 {
		id, open = "errors", true
	} else if counts[problem.Warning]+missed > 0 {
		id, open = "warnings", s.lesson == nil
	}
	return el("div.problembox."+id, s.fold(id, words.Capital(words.And(title)), open, func() node {
		var rows []node
		for _, indices := range s.groups() {
			rows = append(rows, s.group(indices))
		}
		at := len(rows)
		if missed > 0 {
			at = min(counts[problem.Error], at)
		}
		return el("ul.problems", attrs("tabindex", "0", "aria-label", "Problems and assumptions"), slices.Insert(rows, at, expected))
	}))
}

// group shows its first problem, and folds the others away.
func (s *sourcePane) group(indices []int) node {
	const few = 10
	d, rest := s.Diagnostics[indices[0]], indices[1:]
	label := choose(d.Severity != problem.Note, words.Capital(d.Severity.String()),
		choose(d.Code == problem.Assumed || d.Code == problem.SampleCluster || d.Code == problem.Inferred, "Assumed", "Note"))
	id := "like-" + d.Severity.String() + "-" + d.Code.String()
	return el("li."+d.Severity.String(), el("strong", label+" "), el("div", s.problem(indices[0]),
		when(len(rest) > 0, s.fold(id, words.Number(len(rest))+" more like it", false, func() node {
			from, to, pager := s.page(id, len(rest), few)
			var others group
			for _, i := range rest[from:to] {
				others = append(others, s.problem(i))
			}
			return append(others, pager)
		}))))
}

func (s *sourcePane) problem(index int) node {
	d, argument := s.Diagnostics[index], strconv.Itoa(index)
	var link, fix node
	if place := d.Place(); place.File != nil {
		link = button("link", act("diagnostic", argument), s.placeName(place))
	}
	if edit.Mendable(d, s.editorName()) && s.editable && (s.lesson == nil || d.Severity == problem.Error) {
		fix = button("button.small", act("mend", argument), d.Fix.Title)
	}
	// An attached object is not there beside the message to be seen.
	name := kube.NameIn(d.Object)
	unseen := d.Object != "" && d.Place().File != nil && d.Place().File.Name != s.editorName() && !strings.Contains(d.Message, name)
	return el("p", when(unseen, el("strong", name+": ")), d.Message+" ", link, " ", fix)
}

func (s *sourcePane) expectations() (row node, unmet int) {
	if s.lesson != nil || len(s.goals) == 0 {
		return nil, 0
	}
	var missed []node
	for _, result := range s.goals {
		if !result.Met {
			missed = append(missed, el("p", "“"+result.Text+"” does not hold. "+result.Saw))
		}
	}
	if missed == nil {
		return el("li.note", el("strong", "Expected "), el("p", words.Pick(len(s.goals), "The statement under expect holds.", "Every statement under expect holds."))), 0
	}
	return el("li.warning", el("strong", "Expected "), el("div", missed)), len(missed)
}

// editorName is "" for an input that was refused as a whole.
func (s *sourcePane) editorName() string {
	if files := s.Run.Input().Files; len(files) > 0 {
		return files[len(files)-1].Name
	}
	return ""
}

func (s *sourcePane) placeName(place manifest.Place) string {
	return choose(place.File.Name == s.editorName() || s.editorName() == "", "line ", place.File.Name+", line ") + strconv.Itoa(place.Line)
}
