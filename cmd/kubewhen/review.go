package main

import (
	"encoding/json"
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
	c.acceptNodes()
	asJSON := c.Bool("json", false, "print the review as JSON")
	asMarkdown := c.Bool("markdown", false, "print the review as Markdown, to post on a pull request")
	failOn := c.String("fail-on", "", "exit with code 1 if a finding has at least this `severity` (high, medium or low)")
	baselinePath := c.String("baseline", "", "compare with this `file` from an earlier review --json, and fail only on new or more severe findings")
	fixes := c.Int("fixes", 3, "the `number` of finding groups to suggest a fix for, which --json does only if you set this flag")
	if code, ok := c.parse(args); !ok {
		return code
	}
	least := slices.Index(review.Severities, *failOn)
	switch {
	case least < 0:
		return c.wrong(usageErrorf("`--fail-on` must be `high`, `medium` or `low`."))
	case *asJSON && *asMarkdown:
		return c.wrong(usageErrorf("`--json` and `--markdown` can't be used together."))
	case *fixes < 0:
		return c.wrong(usageErrorf("`--fixes` must be 0 or more."))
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
		if least > 0 && int(f.Severity) >= least && known.isNew(f) {
			failing++
		}
	}
	if failing > 0 {
		write(std.err, "%s: %s\n", c.Name(), known.failure(failing, *failOn))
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

// baseline maps the ID of each finding in an earlier review to its severity. It is nil without --baseline.
// Messages are not compared, so a baseline still matches after the wording changes.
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
		return nil, usageErrorf("%s is not a baseline. Create one with `kubewhen review --json`.", words.Code(path))
	}
	known := baseline{}
	for _, f := range earlier.Findings {
		known[f.ID] = review.Severity(slices.Index(review.Severities, f.Severity))
	}
	return known, nil
}

// isNew reports whether the finding is new, or more severe than it was.
func (b baseline) isNew(f *review.Finding) bool { return f.Severity > b[f.ID()] }

// failure explains why --fail-on fails the command.
func (b baseline) failure(count int, severity string) string {
	noun := "finding"
	if b != nil {
		noun = "new or more severe finding"
	}
	return fmt.Sprintf("%s %s at or above %s severity.", words.Count(count, noun), words.Pick(count, "is", "are"), severity)
}

// printedReview has the same findings twice, in the same order. The Review groups them, and the report has their lines and fixes.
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

// writeWarnings prints the first warning of each code. It leaves out warnings that are already findings.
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
		write(out, s.group, "Warnings", s.escape("Only the first of each kind is shown. Use `--json` to see all warnings and assumptions."))
	}
	for _, d := range first {
		line := place(d.File, d.Line) + d.Message
		if more := counts[d.Code] - 1; more > 0 {
			line = words.Sentence(line) + fmt.Sprintf(" There %s %s of this kind.", words.Pick(more, "is", "are"), words.Count(more, "more warning"))
		}
		write(out, s.finding, s.escape(line))
	}
}

// writeGroup prints the first few findings in full, and any that are new since the baseline. It only names the others.
func (p printedReview) writeGroup(out io.Writer, s style, group review.Group, entries []report.Finding) {
	const inFull = 3
	var others []string
	for i, f := range group {
		isNew := p.known != nil && p.known.isNew(f)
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
			line = "[NEW] " + line
		}
		write(out, s.finding, s.escape(place(entry.File, entry.Line)+line))
		if notes := p.Notes(f); notes != nil {
			write(out, s.under, s.escape(strings.Join(notes, " ")))
		}
		if entry.Fix != nil {
			write(out, s.under, s.escape(fmt.Sprintf("Suggested fix: %s. Verified in simulation.", entry.Fix.Title)))
			if worse := entry.Fix.Worse; len(worse) > 0 {
				write(out, s.under, s.escape(words.Pick(len(worse), "Side effect: ", "Side effects: ")+words.Sentences(worse...)))
			}
		}
	}
	if others != nil {
		write(out, s.finding, s.escape(fmt.Sprintf("This also affects %s.", words.And(words.Codes(others)))))
	}
}

func (p printedReview) againstBaseline() string {
	if p.known == nil {
		return ""
	}
	fresh, gone := 0, len(p.known)
	for _, f := range p.Findings() {
		if p.known.isNew(f) {
			fresh++
		}
		if _, had := p.known[f.ID()]; had {
			gone--
		}
	}
	return fmt.Sprintf(" Compared with the baseline, %s %s new or more severe, and %s %s resolved.",
		words.Number(fresh), words.Pick(fresh, "is", "are"), words.Number(gone), words.Pick(gone, "is", "are"))
}

func place(file string, line int) string {
	if line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", file, line)
}
