package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// printedReview has the same findings twice. The Review groups them, and the report has their lines and fixes.
type printedReview struct {
	*review.Review
	report *report.Review
}

// style is how one format writes each kind of line.
type style struct {
	heading, problem, finding, under string
	escape                           func(string) string
}

// printer writes lines in one style.
type printer struct {
	style
	out io.Writer
}

func (p printer) line(format, text string) {
	if text != "" {
		write(p.out, format, p.escape(text))
	}
}

func (p printer) section(label, title string) { write(p.out, p.problem, label, p.escape(title)) }

func (p printedReview) text(out io.Writer) {
	p.write(printer{style{"%s\n", "\n%s  %s\n", "  %s\n", "    %s\n", printable}, out})
}

func (p printedReview) markdown(out io.Writer) {
	p.write(printer{style{"%s\n\n", "\n### %s: %s\n\n", "- %s\n", "  - %s\n", answer.EscapeMarkdown}, out})
}

func (p printedReview) isWorse(f *review.Finding) bool {
	return p.report.Comparison != nil && slices.Contains(p.report.Comparison.Worse, f.ID())
}

func (p printedReview) write(out printer) {
	out.line(out.heading, p.Summary())
	p.writeComparison(out)
	for _, d := range p.report.Diagnostics {
		if d.Severity == problem.Error.String() {
			out.line(out.finding, place(d.File, d.Line)+"error: "+d.Message)
		}
	}
	entries := map[string]report.Finding{}
	for _, entry := range p.report.Findings {
		entries[entry.ID] = entry
	}
	for _, each := range p.Problems() {
		p.writeProblem(out, each, entries)
	}
	p.writeWarnings(out)
	out.section("Coverage", p.Method())
	for _, gap := range p.Gaps() {
		out.line(out.finding, gap)
	}
}

func (p printedReview) writeComparison(out printer) {
	c := p.report.Comparison
	if c == nil {
		return
	}
	worse, resolved := len(c.Worse), len(c.Resolved)
	out.line(out.heading, fmt.Sprintf("Compared with the baseline, %s %s new or worse, and %s %s resolved.",
		words.Count(worse, "finding"), words.Pick(worse, "is", "are"), words.Number(resolved), words.Pick(resolved, "is", "are")))
	if len(c.Removed) > 0 {
		out.line(out.heading, fmt.Sprintf("%s %s removed.", words.And(words.Codes(c.Removed)), words.Pick(len(c.Removed), "was", "were")))
	}
	if len(c.ScaledToZero) > 0 {
		out.line(out.heading, fmt.Sprintf("%s %s scaled to zero.", words.And(words.Codes(c.ScaledToZero)), words.Pick(len(c.ScaledToZero), "was", "were")))
	}
	if count := len(c.Uncompared); count > 0 {
		out.line(out.heading, fmt.Sprintf("%s %s not compared, because the release that wrote the baseline didn't look for such findings. Save a new baseline.",
			words.Count(count, "finding"), words.Pick(count, "was", "were")))
	}
}

// writeProblem prints the first few objects in full, and any that is worse than in the baseline. It only names the others.
func (p printedReview) writeProblem(out printer, each *review.Problem, entries map[string]report.Finding) {
	const inFull = 3
	out.section(words.Capital(each.Severity.String()), each.Title())
	var others []string
	accepted := map[string][]string{}
	for i, member := range each.Members {
		switch first := member[0]; {
		case first.Accepted != "":
			accepted[first.Accepted] = append(accepted[first.Accepted], first.Name)
		case i < inFull || slices.ContainsFunc(member, p.isWorse):
			p.writeMember(out, member, entries[first.ID()], first.Title != each.Title())
		default:
			others = append(others, first.Name)
		}
	}
	if others != nil {
		out.line(out.finding, fmt.Sprintf("This also affects %s.", words.And(words.Codes(others))))
	}
	for _, reason := range kube.Keys(accepted) {
		out.line(out.finding, fmt.Sprintf("Accepted for %s: %s", words.And(words.Codes(accepted[reason])), reason))
	}
	if remedy := review.Remedy(each.Cause, each.Severity); remedy != "" && !each.IsAccepted() {
		out.line(out.finding, "What to do: "+remedy)
	}
}

// writeMember prints an object's worst finding with its fix, and the titles of its other findings.
func (p printedReview) writeMember(out printer, member []*review.Finding, entry report.Finding, withTitle bool) {
	mark := func(f *review.Finding, text string) string {
		if p.isWorse(f) {
			return "[NEW] " + text
		}
		return text
	}
	first := member[0]
	message := words.Sentences(first.Why, first.Assumes)
	if withTitle {
		message = first.Message()
	}
	out.line(out.finding, place(entry.File, entry.Line)+mark(first, message))
	if entry.Fix != nil {
		out.line(out.under, fmt.Sprintf("Suggested fix: %s. Verified in simulation.", entry.Fix.Title))
		if worse := entry.Fix.Worse; len(worse) > 0 {
			out.line(out.under, words.Pick(len(worse), "Side effect: ", "Side effects: ")+words.Sentences(worse...))
		}
	}
	for i, tried := range entry.Tried {
		if i > 0 && tried.Why == entry.Tried[i-1].Why {
			tried.Why = "It fails in the same way."
		}
		out.line(out.under, fmt.Sprintf("Not a fix: %s. %s", tried.Title, tried.Why))
	}
	for _, f := range member[1:] {
		out.line(out.under, mark(f, f.Brief()))
	}
}

// writeWarnings prints the first warning of each code, and every acceptance that matches nothing. It leaves out warnings that are already findings.
func (p printedReview) writeWarnings(out printer) {
	var first []report.Diagnostic
	counts := map[string]int{}
	for _, d := range p.report.Diagnostics {
		switch {
		case d.Code == problem.UnusedAcceptance.String():
			first = append(first, d)
		case d.Severity == problem.Warning.String() && p.Find(d.Code+":"+d.Object) == nil:
			counts[d.Code]++
			if counts[d.Code] == 1 {
				first = append(first, d)
			}
		}
	}
	if first != nil {
		out.section("Warnings", "Use `--json` to see all warnings and assumptions.")
	}
	for _, d := range first {
		line := place(d.File, d.Line) + d.Message
		if more := counts[d.Code] - 1; more > 0 {
			line = words.Sentence(line) + fmt.Sprintf(" There %s %s of this kind.", words.Pick(more, "is", "are"), words.Count(more, "more warning"))
		}
		out.line(out.finding, line)
	}
}

func place(file string, line int) string {
	if line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", file, line)
}
