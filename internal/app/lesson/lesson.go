// Package lesson reads lesson files, and judges a learner's text against one.
package lesson

import (
	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Lesson is one exercise. Its prose is Markdown.
type Lesson struct {
	ID, Title, Track string
	Line             int    // where it begins in its file
	Source           string // its part of that file

	Intro, Task           string
	Question, Explanation string
	Choices               []Choice
	Hints                 []string
	Start, Solution       string // manifests
	Debrief               string // the prose of the solution

	Goals []*goal.Goal
	locks []lock
	start *manifest.Input

	startLine int // of the fence
	unread    []Finding
}

// Choice is one answer to the question.
type Choice struct {
	Text  string
	Right bool
}

// Judge tests the goals. Errors in the text, and changes to its locked parts, are listed as unmet goals too.
func (l *Lesson) Judge(run *result.Run) (results []goal.Result, solved bool) {
	if obstacle := l.obstacle(run); obstacle != nil {
		results = append(results, *obstacle)
	}
	solved = results == nil
	for _, g := range l.Goals {
		outcome := g.Check(run)
		results, solved = append(results, outcome), solved && outcome.Met
	}
	return results, solved
}

// obstacle puts errors before locks, since a half-typed object is missing but has not been removed.
func (l *Lesson) obstacle(run *result.Run) *goal.Result {
	for _, d := range say.Diagnostics(run) {
		if d.Severity == problem.Error || d.Code == problem.Limit {
			return &goal.Result{Text: "the text has no errors", Saw: d.Message}
		}
	}
	for _, lock := range l.locks {
		if !lock.intact(l.start, run.Input()) {
			return &goal.Result{Text: "the locked parts are unchanged", Saw: lock.broken(l.start, run.Input())}
		}
	}
	return nil
}

func loadText(text string) *manifest.Input {
	return load.NewLoader().Load(manifest.File{Name: "lesson", Text: text})
}
