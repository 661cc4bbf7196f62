// Package lesson parses lesson files, and checks a student's YAML against a lesson.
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
	Line             int    // This is the line of the file on which the lesson begins.
	Source           string // This is the lesson's part of the file.

	Intro, Task           string
	Question, Explanation string
	Choices               []Choice
	Hints                 []string
	Start, Solution       string // These are YAML manifests.
	Debrief               string // This is the prose that explains the solution.

	Goals []*goal.Goal
	locks []lock
	start *manifest.Input

	startLine int // This is the line of the fence that opens the starting YAML.
	unread    []Finding
}

// Choice is one answer to the question.
type Choice struct {
	Text  string
	Right bool
}

// Judge checks the goals. An error in the YAML, or a change to a locked part, is listed as an extra unmet goal.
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

// obstacle returns the first error or broken lock, or nil. Errors come first, because a half-typed object would otherwise look as if it had been removed.
func (l *Lesson) obstacle(run *result.Run) *goal.Result {
	for _, d := range say.Diagnostics(run) {
		if d.Severity == problem.Error || d.Code == problem.Limit {
			return &goal.Result{Text: "the YAML has no errors", Saw: d.Message}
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
	loader := load.NewLoader()
	loader.KeepsSamples = true
	return loader.Load(manifest.File{Name: "lesson", Text: text})
}
