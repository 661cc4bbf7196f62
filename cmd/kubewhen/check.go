package main

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/goal"
	"github.com/kubewhen/kubewhen/internal/lesson"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/tree"
	"github.com/kubewhen/kubewhen/internal/words"
)

// check takes each file on its own: a lesson, or manifests with a Scenario's expect.
func check(args []string, std streams) int {
	c := newCall("check", std)
	if code, ok := c.parse(args); !ok {
		return code
	}
	files, err := c.filesToCheck()
	if err != nil {
		return c.wrong(err)
	}
	failed := 0
	for _, file := range files {
		checkFile := c.checkScenario
		if lesson.IsLesson(file.Text) || filepath.Ext(file.Name) == ".md" {
			checkFile = c.checkLessons
		}
		if !checkFile(file) {
			failed++
		}
	}
	if write(std.out, "%s checked, %d failed\n", words.Count(len(files), "file"), failed); failed > 0 {
		return exitBadInput
	}
	return exitOK
}

// filesToCheck takes from a folder its YAML and JSON, and such Markdown as is a lesson.
func (c *call) filesToCheck() (files []manifest.File, err error) {
	for _, root := range c.paths {
		visit := func(path string, entry fs.DirEntry, err error) error {
			extension := filepath.Ext(path)
			if path != "-" && (err != nil || entry.IsDir() || path != root && !slices.Contains([]string{".yaml", ".yml", ".json", ".md"}, extension)) {
				return err
			}
			file, err := c.read(path)
			if path == root || extension != ".md" || lesson.IsLesson(file.Text) {
				files = append(files, file)
			}
			return err
		}
		if root == "-" {
			err = visit(root, nil, nil)
		} else {
			err = filepath.WalkDir(root, visit)
		}
		if err != nil {
			return nil, err
		}
	}
	if files == nil {
		return nil, errors.New("found no lessons or manifests to check")
	}
	return files, nil
}

func (c *call) checkLessons(file manifest.File) bool {
	lessons, err := lesson.Parse(file.Text)
	if err != nil {
		write(c.std.out, "%s:%d: error: %s\n", file.Name, err.Line, printable(err.Message))
		return false
	}
	passed := true
	for _, l := range lessons {
		findings := l.Verify(c.now)
		for _, finding := range findings {
			write(c.std.out, "%s\n", printable(finding.In(file.Name)))
		}
		if slices.ContainsFunc(findings, func(f lesson.Finding) bool { return f.Severity == lesson.Miss }) {
			passed = false
		} else {
			write(c.std.out, "ok  %s: the start fails and the solution meets %s\n", file.Name, words.Count(len(l.Goals), "goal"))
		}
	}
	return passed
}

func (c *call) checkScenario(file manifest.File) bool {
	run := sim.New(manifest.NewLoader().Load(file), sim.Options{Now: c.now}).Finish()
	passed := true
	for _, d := range answer.Diagnostics(run) {
		if d.Severity == problem.Error || d.Code == "limit" {
			printDiagnostic(c.std.out, answer.Describe(d))
			passed = false
		}
	}
	results := goal.Expectations(run)
	for i, outcome := range results {
		if !outcome.Met {
			line := run.Input.Scenario.Locate(tree.Index("spec.expect", i)).Line
			write(c.std.out, "%s:%d: miss: %s: %s\n", file.Name, line, printable(outcome.Text), printable(outcome.Saw))
			passed = false
		}
	}
	if passed {
		write(c.std.out, "ok  %s: %s\n", file.Name, words.Count(len(results), "expectation"))
	}
	return passed
}
