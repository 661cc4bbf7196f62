package main

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/app/lesson"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// verdict is the result for one file, or for several files checked as one cluster, in the JSON of kubewhen check.
type verdict struct {
	Files       []string            `json:"files"`
	Passed      bool                `json:"passed"`
	Diagnostics []report.Diagnostic `json:"diagnostics"` // These are errors, and any problems found in a lesson.
	Statements  []statement         `json:"statements"`

	lines []string // This is the text output for a lesson.
	said  string   // This follows "ok" in the text output for a Scenario.
}

func newVerdict(files ...manifest.File) verdict {
	v := verdict{Passed: true, Diagnostics: []report.Diagnostic{}, Statements: []statement{}}
	for _, file := range files {
		v.Files = append(v.Files, file.Name)
	}
	return v
}

func (v *verdict) refuse(d report.Diagnostic) {
	v.Passed, v.Diagnostics = false, append(v.Diagnostics, d)
}

type checker struct {
	*call
	strict bool
}

// check verifies each file separately. A file is either a lesson, or manifests with a Scenario that has expect statements.
func check(args []string, std streams) int {
	k := &checker{call: newCall("check", std)}
	k.acceptNodes()
	asJSON := k.Bool("json", false, "print the results as JSON")
	together := k.Bool("together", false, "treat the manifests in all the files as one cluster")
	k.BoolVar(&k.strict, "strict", false, "also fail an expectation that is met only by chance, or that depends on something that is not modeled")
	if code, ok := k.parse(args); !ok {
		return code
	}
	files, err := k.filesToCheck()
	if err != nil {
		return k.wrong(err)
	}
	var verdicts []verdict
	var cluster []manifest.File
	failed := 0
	conclude := func(v verdict) {
		verdicts = append(verdicts, v)
		if !v.Passed {
			failed++
		}
		if !*asJSON {
			k.printVerdict(v)
		}
	}
	for _, file := range files {
		switch {
		case lesson.IsLesson(file.Text) || filepath.Ext(file.Name) == ".md":
			conclude(k.checkLessons(file))
		case *together:
			cluster = append(cluster, file)
		default:
			conclude(k.checkScenario(file))
		}
	}
	if cluster != nil {
		conclude(k.checkScenario(cluster...))
	}
	if *asJSON {
		k.printJSON(map[string]any{"version": 1, "passed": failed == 0, "verdicts": verdicts})
	} else {
		write(std.out, "%s checked, %d failed\n", words.Count(len(files), "file"), failed)
	}
	if failed > 0 {
		return exitBadInput
	}
	return exitOK
}

func (k *checker) printVerdict(v verdict) {
	out := k.std.out
	for _, line := range v.lines {
		write(out, "%s\n", printable(line))
	}
	if v.lines != nil {
		return
	}
	printed := slices.Clone(v.Diagnostics)
	for _, d := range printed {
		printDiagnostic(out, d)
	}
	for _, s := range v.Statements {
		about := func(kind, text string) {
			write(out, "%s:%d: %s: %s %s\n", s.File, s.Line, kind, printable(words.Code(s.Text)), printable(text))
		}
		if !s.Met {
			about("miss", "is not met. "+s.Saw)
		}
		if s.FailsWith != "" {
			about("luck", fmt.Sprintf("is met only by chance. It depends on a choice that a real cluster makes at random, and fails with %s.",
				words.Code(s.FailsWith)))
		}
		if s.Unknown != "" {
			about("unknown", "is met, but depends on something that is not modeled. "+s.Unknown)
		}
		for _, d := range s.Warnings {
			if !slices.Contains(printed, d) {
				printed = append(printed, d)
				printDiagnostic(out, d)
			}
		}
	}
	if v.Passed {
		write(out, "ok  %s: %s\n", words.Some(v.Files, 3), v.said)
	}
}

// filesToCheck reads the given files. From a directory, it reads the YAML and JSON files, and the Markdown files that are lessons.
func (c *call) filesToCheck() (files []manifest.File, err error) {
	for _, root := range c.paths {
		paths, _, err := within(root, ".yaml", ".yml", ".json", ".md")
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			file, err := c.read(path)
			if err != nil {
				return nil, err
			}
			if path == root || filepath.Ext(path) != ".md" || lesson.IsLesson(file.Text) {
				files = append(files, file)
			}
		}
	}
	if files == nil {
		return nil, usageErrorf("Found no lessons or manifests to check.")
	}
	return files, nil
}

func (k *checker) checkLessons(file manifest.File) verdict {
	v := newVerdict(file)
	lessons, err := lesson.Parse(file.Text)
	if err != nil {
		v.refuse(report.Diagnostic{Severity: problem.Error.String(), Code: problem.Invalid.String(), Message: err.Message, File: file.Name, Line: err.Line})
		v.lines = []string{fmt.Sprintf("%s:%d: error: %s", file.Name, err.Line, err.Message)}
		return v
	}
	for _, l := range lessons {
		findings := l.Verify(k.from.Now)
		for _, finding := range findings {
			d := report.Diagnostic{Severity: problem.Warning.String(), Code: "lesson", Message: finding.Message, File: file.Name, Line: finding.Line}
			if finding.Severity == lesson.Miss {
				d.Severity, v.Passed = problem.Error.String(), false
			}
			v.Diagnostics, v.lines = append(v.Diagnostics, d), append(v.lines, finding.In(file.Name))
		}
		if !slices.ContainsFunc(findings, func(f lesson.Finding) bool { return f.Severity == lesson.Miss }) {
			v.lines = append(v.lines, fmt.Sprintf("ok  %s: The lesson starts unsolved, and its solution meets %s.", file.Name, words.Count(len(l.Goals), "goal")))
		}
	}
	return v
}
