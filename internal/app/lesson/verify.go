package lesson

import (
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// A lesson with a Miss cannot be taught. One with a Warning can, but may not be what its author meant.
const (
	Miss    = "miss"
	Warning = "warning"
)

// Finding is something amiss in a lesson that parses.
type Finding struct {
	Line              int
	Severity, Message string
}

// In words the finding as a line of kubewhen check, for the file of that name.
func (f Finding) In(file string) string {
	return fmt.Sprintf("%s:%d: %s: %s", file, f.Line, f.Severity, f.Message)
}

// Verify checks that the start fails the goals and that the solution meets them.
func (l *Lesson) Verify(now time.Time) []Finding {
	judge := func(text string) *result.Run { return result.Finish(sim.New(loadText(text), sim.Options{Now: now})) }
	findings := slices.Concat(l.unread, l.startErrors())
	if _, solved := l.Judge(judge(l.Start)); solved {
		findings = append(findings, Finding{l.Line, Miss, "the start already meets every goal"})
	}
	results, _ := l.Judge(judge(l.Solution))
	for _, outcome := range results {
		if !outcome.Met {
			findings = append(findings, Finding{l.Line, Miss, "the solution misses “" + outcome.Text + "”: " + outcome.Saw})
		}
	}
	return findings
}

// startErrors are only warnings, since mending one may be the task.
func (l *Lesson) startErrors() (findings []Finding) {
	for _, d := range l.start.Diagnostics {
		if d.Severity == problem.Error {
			findings = append(findings, Finding{l.startLine + d.Place().Line, Warning, "the start has an error: " + d.Message})
		}
	}
	return findings
}
