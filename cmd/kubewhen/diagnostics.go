package main

import (
	"fmt"
	"io"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// printDiagnostic writes a diagnostic as a compiler would. The function styles its severity.
func printDiagnostic(out io.Writer, d report.Diagnostic, style func(string) string) {
	if d.Line > 0 {
		write(out, "%s:%d:%d: ", printable(d.File), d.Line, d.Column)
	}
	write(out, "%s %s\n", style(d.Severity+":"), printable(d.Message))
}

// reportAside prints the diagnostics of at least some severity on standard error, and reports whether any is an error.
func (t *terminal) reportAside(diagnostics []manifest.Diagnostic, least problem.Severity) (hasErrors bool) {
	var described []report.Diagnostic
	for _, d := range diagnostics {
		if d.Severity <= least {
			described, hasErrors = append(described, answer.Describe(d)), hasErrors || d.Severity == problem.Error
		}
	}
	t.endProgress()
	for _, d := range t.fold(described) {
		printDiagnostic(t.err, d, plain)
	}
	return hasErrors
}

// fold prints each error only once if it is repeated in the files of a folder. The first one says where the others are.
func (t *terminal) fold(diagnostics []report.Diagnostic) (folded []report.Diagnostic) {
	const few = 3
	firstAt, others := map[string]int{}, map[int][]string{}
	for _, d := range diagnostics {
		isFoldable := d.Severity == problem.Error.String() && t.foundInFolder[d.File]
		if at, isRepeated := firstAt[d.Message]; isFoldable && isRepeated {
			others[at] = append(others[at], fmt.Sprintf("%s:%d", d.File, d.Line))
			continue
		}
		if isFoldable {
			firstAt[d.Message] = len(folded)
		}
		folded = append(folded, d)
	}
	for at, places := range others {
		folded[at].Message = words.Sentences(words.Sentence(folded[at].Message),
			fmt.Sprintf("The same error is in %s: %s.", words.Count(len(places), "more place"), words.SomeNames(places, few)))
	}
	return folded
}
