package main

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// style is how one format writes each kind of line.
type style struct {
	heading, problem, finding, under string
	escape, label                    func(string) string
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

// labeled writes a line that has a label between its place and its text.
func (p printer) labeled(format, place, label, text string) {
	write(p.out, format, p.escape(place)+p.label(label)+" "+p.escape(text))
}

func (p printer) section(label, title string) {
	write(p.out, p.problem, p.label(label), p.escape(title))
}

func (r *reviewer) text(out io.Writer) {
	r.writeAll(printer{style{"%s\n", "\n%s  %s\n", "  %s\n", "    %s\n", printable, label}, out})
}

// markdown is for a pull request. With a baseline, it has only what the pull request makes worse.
func (r *reviewer) markdown(out io.Writer) {
	markdown := printer{style{"%s\n\n", "\n### %s: %s\n\n", "- %s\n", "  - %s\n", answer.EscapeMarkdown, answer.EscapeMarkdown}, out}
	if r.report.Comparison == nil {
		r.writeAll(markdown)
	} else {
		r.writeNews(markdown)
	}
}

func (r *reviewer) writeAll(out printer) {
	out.line(out.heading, r.Summary())
	if c := r.report.Comparison; c != nil {
		worse, resolved := len(c.Worse), len(c.Resolved)
		out.line(out.heading, fmt.Sprintf("Compared with the baseline, %s %s new or worse, and %s %s resolved.",
			words.Count(worse, "finding"), words.Pick(worse, "is", "are"), words.Number(resolved), words.Pick(resolved, "is", "are")))
		for _, sentence := range otherDifferences(c, math.MaxInt16) {
			out.line(out.heading, sentence)
		}
	}
	r.writeErrors(out)
	entries := r.entries()
	for _, each := range r.Problems() {
		r.writeProblem(out, each, entries)
	}
	r.writeWarnings(out)
	out.section("Coverage", r.Method())
	for _, gap := range r.Gaps() {
		out.line(out.finding, gap)
	}
	r.writeHint(out)
}

func (r *reviewer) entries() map[string]report.Finding {
	entries := map[string]report.Finding{}
	for _, entry := range r.report.Findings {
		entries[entry.ID] = entry
	}
	return entries
}

func (r *reviewer) writeErrors(out printer) {
	for _, d := range r.fold(r.report.Diagnostics) {
		if d.Severity == problem.Error.String() {
			out.labeled(out.finding, place(d.File, d.Line), "error:", d.Message)
		}
	}
}

// writeHint points to --diff if there is a fix, or if a search has failed only for another object.
func (r *reviewer) writeHint(out printer) {
	tried := map[string]bool{}
	for _, f := range r.report.Findings {
		if f.Fix != nil {
			out.line("\n%s\n", "To get the fixes as a patch, run the review with `--diff`. To apply them, use `--write`.")
			return
		}
		if f.Tried != nil {
			tried[f.Object] = true
		}
	}
	if len(tried) > 0 && slices.ContainsFunc(r.Findings(), func(f *review.Finding) bool { return !tried[f.Object] && r.isOfInterest(f) && fix.Applies(f) }) {
		out.line("\n%s\n", "To look for fixes for the other workloads, run the review with `--diff`.")
	}
}

// otherDifferences has a sentence for each difference from the baseline that is not a finding. Each names at most a few objects.
func otherDifferences(c *report.Comparison, few int) (sentences []string) {
	if len(c.Removed) > 0 {
		sentences = append(sentences, fmt.Sprintf("%s %s removed.", words.SomeNames(c.Removed, few), words.Pick(len(c.Removed), "was", "were")))
	}
	if len(c.ScaledToZero) > 0 {
		sentences = append(sentences, fmt.Sprintf("%s %s scaled to zero.", words.SomeNames(c.ScaledToZero, few), words.Pick(len(c.ScaledToZero), "was", "were")))
	}
	if count := len(c.Uncompared); count > 0 {
		sentences = append(sentences, fmt.Sprintf("%s %s not compared, because the release that wrote the baseline didn't look for such findings. Save a new baseline.",
			words.Count(count, "finding"), words.Pick(count, "was", "were")))
	}
	return sentences
}

// writeProblem prints the first few objects in full, and any that is worse than in the baseline. It only names the others.
func (r *reviewer) writeProblem(out printer, each *review.Problem, entries map[string]report.Finding) {
	const inFull = 3
	out.section(words.Capital(each.Severity.String()), each.Title())
	var others []string
	accepted := map[string][]string{}
	for i, member := range each.Members {
		switch first := member[0]; {
		case first.Accepted != "":
			accepted[first.Accepted] = append(accepted[first.Accepted], first.Name)
		case i < inFull || slices.ContainsFunc(member, r.isWorse):
			r.writeMember(out, member, entries[first.ID()], first.Title != each.Title())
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
func (r *reviewer) writeMember(out printer, member []*review.Finding, entry report.Finding, withTitle bool) {
	line := func(format, place string, f *review.Finding, text string) {
		if r.isWorse(f) {
			out.labeled(format, place, "[NEW]", text)
		} else {
			out.line(format, place+text)
		}
	}
	first := member[0]
	message := words.Sentences(first.Why, first.Assumes)
	if withTitle {
		message = first.Message()
	}
	line(out.finding, place(entry.File, entry.Line), first, message)
	writeFix(out, entry.Fix)
	for i, tried := range entry.Tried {
		if i > 0 && tried.Why == entry.Tried[i-1].Why {
			tried.Why = "It fails in the same way."
		}
		out.line(out.under, fmt.Sprintf("Not a fix: %s. %s", tried.Title, tried.Why))
	}
	for _, f := range member[1:] {
		line(out.under, "", f, f.Brief())
	}
}

func writeFix(out printer, fix *report.Fix) {
	if fix == nil {
		return
	}
	out.labeled(out.under, "", "Suggested fix:", fix.Title+". Verified in simulation.")
	if len(fix.Worse) > 0 {
		out.line(out.under, words.Pick(len(fix.Worse), "Side effect: ", "Side effects: ")+words.Sentences(fix.Worse...))
	}
}

// writeWarnings prints the first warning of each code, and every acceptance that matches nothing. It leaves out warnings that are already findings.
func (r *reviewer) writeWarnings(out printer) {
	var first []report.Diagnostic
	counts := map[string]int{}
	for _, d := range r.report.Diagnostics {
		switch {
		case d.Code == problem.UnusedAcceptance.String():
			first = append(first, d)
		case d.Severity == problem.Warning.String() && r.Find(d.Code+":"+d.Object) == nil:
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
