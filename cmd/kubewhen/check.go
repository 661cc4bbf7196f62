package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubewhen/kubewhen/cmd/kubewhen/internal/repo"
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
		if !slices.Contains(v.Files, file.Name) { // Kustomize and Helm make several objects from one file.
			v.Files = append(v.Files, file.Name)
		}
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

// checkCommand verifies each file separately. A file is either a lesson, or manifests with a Scenario that has expect statements.
func checkCommand(std streams) *cobra.Command {
	k := &checker{call: newCall(std, &cobra.Command{
		Use: "check [FILE...]", Short: "Verify that a Scenario's expectations are met, or that a lesson can be solved",
		Example: examples("check lessons/", "check --together overlays/production scenario.yaml"),
	})}
	asJSON := k.Flags().Bool("json", false, "print the results as JSON")
	together := k.Flags().Bool("together", false, "treat the manifests in all the files as one cluster")
	k.Flags().BoolVar(&k.strict, "strict", false, "also fail an expectation that is met only by chance, or that depends on something that is not modeled")
	k.acceptNow()
	k.acceptNodes()
	k.acceptSources()
	return k.does(func() error { return k.check(*asJSON, *together) })
}

func (k *checker) check(asJSON, together bool) error {
	units, err := k.unitsToCheck()
	if err != nil {
		return err
	}
	var verdicts []verdict
	var cluster []manifest.File
	failed := 0
	conclude := func(v verdict) {
		verdicts = append(verdicts, v)
		if !v.Passed {
			failed++
		}
		if !asJSON {
			k.print(func(out io.Writer) { k.printVerdict(out, v) })
		}
	}
	for _, unit := range units {
		k.progress("Checking " + unit[0].Name)
		switch {
		case lesson.IsLesson(unit[0].Text) || filepath.Ext(unit[0].Name) == ".md":
			conclude(k.checkLessons(unit[0]))
		case together || k.readsCluster():
			cluster = append(cluster, unit...)
		default:
			conclude(k.checkScenario(unit...))
		}
	}
	if cluster != nil {
		conclude(k.checkScenario(cluster...))
	}
	if asJSON {
		k.printJSON(map[string]any{"version": 1, "passed": failed == 0, "verdicts": verdicts})
	} else {
		write(k.out, "%s checked, %d failed\n", words.Count(len(newVerdict(slices.Concat(units...)...).Files), "file"), failed)
	}
	return failIf(failed > 0)
}

func (k *checker) printVerdict(out io.Writer, v verdict) {
	for _, line := range v.lines {
		write(out, "%s\n", printable(line))
	}
	if v.lines != nil {
		return
	}
	printed := slices.Clone(v.Diagnostics)
	for _, d := range k.fold(printed) {
		printDiagnostic(out, d, label)
	}
	for _, s := range v.Statements {
		about := func(kind, text string) {
			write(out, "%s:%d: %s %s %s\n", printable(s.File), s.Line, label(kind+":"), printable(words.Code(s.Text)), printable(text))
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
				printDiagnostic(out, d, label)
			}
		}
	}
	if v.Passed {
		write(out, "%s  %s: %s\n", label("ok"), printable(words.Some(v.Files, 3)), v.said)
	}
}

// unitsToCheck reads the input as the other commands do, along with the Markdown files in folders that are lessons.
func (k *checker) unitsToCheck() ([]repo.Unit, error) {
	k.reader.IsLesson = lesson.IsLesson
	if err := k.checkSources(); err != nil {
		return nil, err
	}
	units, err := k.readUnits(k.paths)
	units = slices.DeleteFunc(units, func(unit repo.Unit) bool { return len(unit) == 0 })
	if err == nil && len(units) == 0 {
		return nil, usageErrorf("Found no lessons or manifests to check.")
	}
	return units, err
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
