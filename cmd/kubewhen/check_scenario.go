package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// statement is one of a Scenario's expect statements, in the JSON of kubewhen check.
type statement struct {
	Text string `json:"text"`
	File string `json:"file"`
	Line int    `json:"line"`
	Met  bool   `json:"met"`
	Saw  string `json:"saw"`
	// These fields say why a statement that is met may not be true on a real cluster.
	FailsWith string `json:"failsWith,omitempty"` // These are the Scenario fields that make it fail.
	Unknown   string `json:"unknown,omitempty"`

	Warnings []report.Diagnostic `json:"warnings"`
}

func (k *checker) checkScenario(files ...manifest.File) verdict {
	run := result.Finish(sim.New(k.loader.Load(files...), k.from))
	v := newVerdict(files...)
	diagnostics := say.Diagnostics(run)
	for _, d := range diagnostics {
		if d.Severity == problem.Error || d.Code == problem.Limit {
			v.refuse(answer.Describe(d))
		}
	}
	results := goal.Expectations(run)
	unlucky := otherSeeds(run, results)
	for i, outcome := range results {
		at := run.Input().Scenario.Locate(tree.Index("spec.expect", i))
		s := statement{Text: outcome.Text, File: at.File.Name, Line: at.Line, Met: outcome.Met, Saw: outcome.Saw, FailsWith: unlucky[i], Warnings: []report.Diagnostic{}}
		if outcome.Met {
			s.Unknown = outcome.Unknown
		}
		if outcome.Met && outcome.Luck != nil {
			s.FailsWith = spellTrial(run, outcome.Luck.Trial)
		}
		if outcome.Invalid {
			v.refuse(report.Diagnostic{Severity: problem.Error.String(), Code: problem.Invalid.String(), Message: outcome.Saw, File: s.File, Line: at.Line, Column: at.Column, Object: "Scenario"})
		}
		for _, d := range diagnostics {
			if !outcome.Invalid && bearsOn(run, d, outcome.Object) {
				s.Warnings = append(s.Warnings, answer.Describe(d))
			}
		}
		certain := s.FailsWith == "" && s.Unknown == ""
		v.Passed = v.Passed && s.Met && (certain || !k.strict)
		v.Statements = append(v.Statements, s)
	}
	v.said = words.Count(len(results), "expectation") + " met"
	if len(results) == 0 {
		v.said = "no errors, and no expectations to check"
	}
	return v
}

// bearsOn reports whether a warning is relevant to a statement about the object, which may be "".
// Warnings about other workloads or schedules are not relevant.
func bearsOn(run *result.Run, d manifest.Diagnostic, object string) bool {
	if d.Severity != problem.Warning || d.Code == problem.Limit || d.Code == problem.FractionalBytes {
		return false
	}
	return object == "" || d.Object == object || !slices.ContainsFunc(run.Roots(), func(w result.Workload) bool { return w.Key() == d.Object }) &&
		!run.Schedules().ContainsFunc(func(s result.Schedule) bool { return s.ID() == d.Object })
}

// otherSeeds finds, for each statement that is met, a seed that makes it fail. It tries fewer seeds for a larger simulation.
func otherSeeds(run *result.Run, results []goal.Result) map[int]string {
	const least, most, effort = 3, 24, 200_000
	unlucky := map[int]string{}
	open := func(i int) bool { return results[i].Met && !results[i].AnyPlacement && unlucky[i] == "" }
	for _, ties := range sim.SomeTies(max(least, min(most, effort/(1+run.EventCount()+run.Pods().Len()*run.Nodes().Len())))) {
		var other *result.Run
		for i := range results {
			if !open(i) || ties == run.Ties() || run.Nodes().Len() == 0 {
				continue
			}
			if other == nil {
				other = result.Finish(sim.New(run.Input(), sim.Options{Now: run.Start(), Ties: &ties}))
			}
			g, _ := goal.Parse(results[i].Text) // The statement is met, so it is known to parse.
			if !g.Check(other).Met {
				unlucky[i] = spellTies(ties)
			}
		}
	}
	return unlucky
}

func spellTies(ties sim.Ties) string {
	if ties.Pack {
		return fmt.Sprintf("seed: %d, pack: true", ties.Seed)
	}
	return fmt.Sprintf("seed: %d", ties.Seed)
}

// spellTrial writes the Scenario fields that play a failure or a drain.
func spellTrial(run *result.Run, trial whatif.Trial) string {
	fields := tree.MapOf(trial.Fields(run)...).Inline().YAML()
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(fields), "{"), "}")
}
