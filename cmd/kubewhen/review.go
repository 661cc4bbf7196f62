package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func reviewCluster(args []string, std streams) int {
	c := newCall("review", std)
	c.acceptNodes()
	asJSON := c.Bool("json", false, "print the review as JSON")
	asMarkdown := c.Bool("markdown", false, "print the review as Markdown, to post on a pull request")
	failOn := c.String("fail-on", "", "exit with code 1 if a finding has at least this `severity` (high, medium or low)")
	baselinePath := c.String("baseline", "", "compare with this `file` from an earlier review --json, and fail only on findings that are new, more severe or larger")
	fixes := c.Int("fixes", 3, "the `number` of problems to suggest a fix for, which --json does only if you set this flag")
	if code, ok := c.parse(args); !ok {
		return code
	}
	least := slices.Index(assess.Severities, *failOn)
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
	baseline, err := readBaseline(*baselinePath)
	if err != nil {
		return c.wrong(err)
	}
	simulation, err := c.start()
	if err != nil {
		return c.wrong(err)
	}
	r := review.New(result.Settle(simulation), assess.Scope{}, nil)
	printed := printedReview{r, fix.Report(r, c.loader, *fixes)}
	if baseline != nil {
		printed.report.Comparison = r.CompareWith(baseline, printed.report)
	}
	switch {
	case *asJSON:
		c.printJSON(printed.report)
	case *asMarkdown:
		c.print(printed.markdown)
	default:
		c.print(printed.text)
	}
	failure := printed.whyFailing(assess.Severity(least))
	if failure != "" {
		write(std.err, "%s: %s\n", c.Name(), failure)
	}
	if failure != "" || printed.report.HasErrors() {
		return exitBadInput
	}
	return exitOK
}

// whyFailing is "" unless --fail-on or --baseline fails the command. The severity is zero without --fail-on.
func (p printedReview) whyFailing(least assess.Severity) string {
	if p.IsEmpty() && (least > 0 || p.report.Comparison != nil) {
		return "The input has no workloads or schedules, so nothing was checked. Check the command that produced it."
	}
	failing := 0
	for _, f := range p.Findings() {
		if least > 0 && f.Severity >= least && f.Accepted == "" && (p.report.Comparison == nil || p.isWorse(f)) {
			failing++
		}
	}
	if failing == 0 {
		return ""
	}
	noun := "finding"
	if p.report.Comparison != nil {
		noun = "new or worse finding"
	}
	return fmt.Sprintf("%s %s at or above %s severity.", words.Count(failing, noun), words.Pick(failing, "is", "are"), least)
}

func (c *call) given(name string) (given bool) {
	c.Visit(func(f *flag.Flag) { given = given || f.Name == name })
	return given
}

// readBaseline reads the output of an earlier review --json. It returns nil if there is no path.
func readBaseline(path string) (*report.Review, error) {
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
	return &earlier, nil
}
