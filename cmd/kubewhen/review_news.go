package main

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// writeNews prints only what differs from the baseline. If nothing is new or worse, that is one line.
func (r *reviewer) writeNews(out printer) {
	const most, few = 20, 3
	c, entries := r.report.Comparison, r.entries()
	news := slices.DeleteFunc(r.Findings(), func(f *review.Finding) bool { return !r.isOfInterest(f) })
	sentences := []string{fmt.Sprintf("%s %s new or worse.", words.Count(len(news), "finding"), words.Pick(len(news), "is", "are"))}
	switch {
	case r.report.HasErrors():
		sentences = append([]string{"The input has errors, so only part of it was reviewed."}, sentences...)
	case r.IsEmpty():
		sentences = []string{"The input has no workloads or schedules, so nothing was compared with the baseline."}
	case len(news) == 0:
		sentences = []string{"No finding is new or worse."}
	}
	if count := len(c.Worse) - len(news); count > 0 {
		sentences = append(sentences, fmt.Sprintf("The Scenario accepts %s.", words.Count(count, "other new finding")))
	}
	if count := len(c.Resolved); count > 0 {
		sentences = append(sentences, fmt.Sprintf("%s %s resolved.", words.Count(count, "finding"), words.Pick(count, "is", "are")))
	}
	for _, d := range r.unlisted() {
		sentences = append(sentences, d.Message)
	}
	out.line("%s\n", words.Sentences(append(sentences, otherDifferences(c, few)...)...))
	if len(news) > 0 || r.report.HasErrors() {
		write(out.out, "\n")
	}
	r.writeErrors(out)
	for i, f := range news[:min(most, len(news))] {
		entry, text := entries[f.ID()], words.Sentences(f.Title, f.Why)
		if i > 0 && f.Object == news[i-1].Object && f.Cause == news[i-1].Cause && f.Severity == news[i-1].Severity {
			out.line(out.under, f.Title)
			continue
		}
		write(out.out, "- **%s** %s\n", words.Capital(f.Severity.String()), out.escape(place(entry.File, entry.Line)+text))
		writeFix(out, entry.Fix)
	}
	if len(news) > most {
		out.line(out.finding, fmt.Sprintf("%s not shown.", words.Count(len(news)-most, "more finding")+words.Pick(len(news)-most, " is", " are")))
	}
}
