package lesson

import (
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// These are the severities of a Finding. A Miss makes the lesson unusable. A Warning means that the lesson may not do what its author intended.
const (
	Miss    = "miss"
	Warning = "warning"
)

// Finding is a problem in a lesson that parses correctly.
type Finding struct {
	Line              int
	Severity, Message string
}

// In formats the finding as kubewhen check prints it for the named file.
func (f Finding) In(file string) string {
	return fmt.Sprintf("%s:%d: %s: %s", file, f.Line, f.Severity, f.Message)
}

// Verify checks that the starting YAML misses at least one goal, and that the solution meets them all.
func (l *Lesson) Verify(now time.Time) []Finding {
	judge := func(text string) *result.Run { return result.Finish(sim.New(loadText(text), sim.Options{Now: now})) }
	findings := slices.Concat(l.unread, l.startErrors())
	if _, solved := l.Judge(judge(l.Start)); solved {
		findings = append(findings, Finding{l.Line, Miss, "The starting YAML already meets every goal, so there is nothing to solve."})
	}
	results, _ := l.Judge(judge(l.Solution))
	for _, outcome := range results {
		if !outcome.Met {
			findings = append(findings, Finding{l.Line, Miss, fmt.Sprintf("The solution doesn't meet the goal “%s”. %s", outcome.Text, outcome.Saw)})
		}
	}
	return findings
}

// startErrors lists the errors in the starting YAML. They are only warnings, because fixing them may be the student's task.
func (l *Lesson) startErrors() (findings []Finding) {
	for _, d := range l.start.Diagnostics {
		if d.Severity == problem.Error {
			findings = append(findings, Finding{l.startLine + d.Place().Line, Warning, "The starting YAML has an error. " + d.Message})
		}
	}
	return findings
}
