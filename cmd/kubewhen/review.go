package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func reviewCluster(args []string, std streams) int {
	c := newCall("review", std)
	asJSON := c.Bool("json", false, "print the review as JSON")
	asMarkdown := c.Bool("markdown", false, "print it as Markdown, for a pull request")
	failOn := c.String("fail-on", "", "exit with 1 for a finding of this `severity` or worse: high, medium or low")
	baselinePath := c.String("baseline", "", "a `file` from an earlier --json; what it has already does not fail")
	fixes := c.Int("fixes", 3, "for how many groups of findings to search for a fix; 0 with --json")
	if code, ok := c.parse(args); !ok {
		return code
	}
	least := slices.Index(review.Severities, *failOn)
	switch {
	case least < 0:
		return c.wrong(errors.New("--fail-on takes high, medium or low"))
	case *asJSON && *asMarkdown:
		return c.wrong(errors.New("choose one of --json and --markdown"))
	case *fixes < 0:
		return c.wrong(errors.New("--fixes must be 0 or more"))
	case *asJSON && !c.given("fixes"):
		*fixes = 0
	}
	known, err := readBaseline(*baselinePath)
	if err != nil {
		return c.wrong(err)
	}
	simulation, err := c.start()
	if err != nil {
		return c.wrong(err)
	}
	r := review.New(result.Settle(simulation), review.Scope{})
	printed := printedReview{r, r.Report(c.loader, *fixes), known}
	switch {
	case *asJSON:
		c.printJSON(printed.report)
	case *asMarkdown:
		c.print(printed.markdown)
	default:
		c.print(printed.text)
	}
	failing := 0
	for _, f := range r.Findings() {
		if least > 0 && int(f.Severity) >= least && known.lacks(f) {
			failing++
		}
	}
	if failing > 0 {
		write(std.err, "%s: %s%s %s or worse\n", c.Name(), words.Count(failing, "finding"), known.qualifier(failing), *failOn)
	}
	if failing > 0 || printed.report.HasErrors() {
		return exitBadInput
	}
	return exitOK
}

func (c *call) given(name string) (given bool) {
	c.Visit(func(f *flag.Flag) { given = given || f.Name == name })
	return given
}

// baseline is the severity of each finding of an earlier review. It is nil if there is none.
type baseline map[string]review.Severity

func readBaseline(path string) (baseline, error) {
	if path == "" {
		return nil, nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var earlier report.Review
	if json.Unmarshal([]byte(lines.Decode(string(content))), &earlier) != nil || earlier.Version != 1 || earlier.Findings == nil {
		return nil, fmt.Errorf("%s is not a baseline: write one with kubewhen review --json", path)
	}
	known := baseline{}
	for _, f := range earlier.Findings {
		known[f.ID] = review.Severity(slices.Index(review.Severities, f.Severity))
	}
	return known, nil
}

// lacks reports whether the finding is new, or more severe than it was.
func (b baseline) lacks(f *review.Finding) bool { return f.Severity > b[f.ID()] }

func (b baseline) qualifier(count int) string {
	if b == nil {
		return words.Pick(count, " is", " are")
	}
	return " that the baseline does not have" + words.Pick(count, " is", " are")
}

// printedReview has the same findings twice, in the same order: for their groups, and with their lines and fixes.
type printedReview struct {
	*review.Review
	report *report.Review
	known  baseline
}

// style is how one format writes each kind of line.
type style struct {
	heading, group, finding, under string
	escape                         func(string) string
}

func (p printedReview) text(out io.Writer) {
	p.write(out, style{"%s\n", "\n%s  %s\n", "  %s\n", "    %s\n", printable})
}

func (p printedReview) markdown(out io.Writer) {
	p.write(out, style{"%s\n\n", "\n### %s: %s\n\n", "- %s\n", "  - %s\n", answer.EscapeMarkdown})
}

func (p printedReview) write(out io.Writer, s style) {
	write(out, s.heading, s.escape(p.Summary()+p.againstBaseline()))
	write(out, s.heading, s.escape(p.Method()))
	for _, d := range p.report.Diagnostics {
		if d.Severity == problem.Error.String() {
			write(out, s.finding, s.escape(place(d.File, d.Line)+"error: "+d.Message))
		}
	}
	entries := p.report.Findings
	for _, group := range review.Groups(p.Findings()) {
		write(out, s.group, words.Capital(group[0].Severity.String()), s.escape(group.Sentence()))
		p.writeGroup(out, s, group, entries)
		entries = entries[len(group):]
	}
	p.writeWarnings(out, s)
}

// writeWarnings gives the first of each code that no finding has.
func (p printedReview) writeWarnings(out io.Writer, s style) {
	var first []report.Diagnostic
	counts := map[string]int{}
	for _, d := range p.report.Diagnostics {
		if d.Severity == problem.Warning.String() && p.Find(d.Code+":"+d.Object) == nil {
			counts[d.Code]++
			if counts[d.Code] == 1 {
				first = append(first, d)
			}
		}
	}
	if first != nil {
		write(out, s.group, "Warnings", s.escape("the first of each kind; --json has them all, and the assumptions."))
	}
	for _, d := range first {
		write(out, s.finding, s.escape(place(d.File, d.Line)+d.Message+words.Pick(counts[d.Code], "", " ("+words.Number(counts[d.Code])+" of these)")))
	}
}

// writeGroup gives the first few in full, and all that the baseline lacks. The others are named.
func (p printedReview) writeGroup(out io.Writer, s style, group review.Group, entries []report.Finding) {
	const inFull = 3
	var others []string
	for i, f := range group {
		isNew := p.known != nil && p.known.lacks(f)
		if i >= inFull && !isNew {
			others = append(others, f.Name)
			continue
		}
		entry := entries[i]
		line := entry.Message
		if len(group) == 1 {
			line = f.Numbers()
		}
		if isNew {
			line = "NEW " + line
		}
		write(out, s.finding, s.escape(strings.TrimSuffix(place(entry.File, entry.Line)+line, ": ")))
		if notes := p.Notes(f); notes != nil {
			write(out, s.under, s.escape(strings.Join(notes, " ")))
		}
		if entry.Fix != nil {
			write(out, s.under, s.escape("Proven fix: "+entry.Fix.Title+"."))
		}
		if entry.Fix != nil && len(entry.Fix.Worse) > 0 {
			write(out, s.under, s.escape("But then: "+strings.Join(entry.Fix.Worse, " ")))
		}
	}
	if others != nil {
		write(out, s.finding, s.escape("Also "+words.And(others)+"."))
	}
}

func (p printedReview) againstBaseline() string {
	if p.known == nil {
		return ""
	}
	fresh, gone := 0, len(p.known)
	for _, f := range p.Findings() {
		if p.known.lacks(f) {
			fresh++
		}
		if _, had := p.known[f.ID()]; had {
			gone--
		}
	}
	return " Against the baseline: " + words.Number(fresh) + " new or more severe, " + words.Number(gone) + " gone."
}

func place(file string, line int) string {
	if line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", file, line)
}
