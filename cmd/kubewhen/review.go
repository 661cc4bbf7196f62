package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// reviewer is the review command. It has the same findings twice: the Review groups them, and the report has their lines and fixes.
type reviewer struct {
	*call
	*review.Review
	report *report.Review

	asJSON, asMarkdown, asSARIF, asDiff, writes bool
	failOn                                      *string
	least                                       assess.Severity // This is zero without --fail-on.
	baselinePath                                string
	fixes                                       int
}

func reviewCommand(std streams) *cobra.Command {
	r := &reviewer{call: newCall(std, &cobra.Command{
		Use: "review [FILE...]", Short: "Test failures, drains, upgrades and restarts, and list the problems found",
		Example: examples("review deploy/ --nodes 6xm6i.xlarge", "review charts/shop --values production.yaml", "review --cluster deploy/",
			"review --diff deploy/ | git apply", "review --markdown --baseline baseline.json --fail-on medium deploy/"),
	})}
	flags := r.Flags()
	flags.BoolVar(&r.asJSON, "json", false, "print the review as JSON")
	flags.BoolVar(&r.asMarkdown, "markdown", false, "print the review as Markdown, to post on a pull request")
	flags.BoolVar(&r.asSARIF, "sarif", false, "print the review as SARIF 2.1.0, for code scanning")
	flags.BoolVar(&r.asDiff, "diff", false, "print only the fixes, as a patch for git apply")
	flags.BoolVar(&r.writes, "write", false, "apply the fixes to the files")
	r.failOn = r.choice("fail-on", "", "exit with code 1 if a finding has at least this `severity` (high, medium or low)", "high", "medium", "low")
	flags.StringVar(&r.baselinePath, "baseline", "", "compare with this `file` from an earlier review --json, and fail only on findings that are new, more severe or larger")
	flags.IntVar(&r.fixes, "fixes", 0, fmt.Sprintf("the `number` of fixes to look for (default: %d, none with --json or --sarif, and %d with --diff or --write)", fewFixes, manyFixes))
	r.acceptNow()
	r.acceptNodes()
	r.acceptSources()
	return r.does(r.run)
}

// These are the default numbers of fixes. Each fix costs about as much as a review.
const (
	fewFixes  = 3
	manyFixes = 50
)

func (r *reviewer) checkFlags() error {
	var formats []string
	for _, name := range []string{"json", "markdown", "sarif", "diff", "write"} {
		if isOn, _ := r.Flags().GetBool(name); isOn {
			formats = append(formats, "--"+name)
		}
	}
	least := slices.Index(assess.Severities, *r.failOn)
	switch {
	case least < 0:
		return usageErrorf("`--fail-on` must be `high`, `medium` or `low`.")
	case len(formats) > 1 && strings.Join(formats, " ") != "--diff --write":
		return usageErrorf("%s can't be used together.", words.And(words.Codes(formats)))
	case r.fixes < 0:
		return usageErrorf("`--fixes` must be 0 or more.")
	case r.Flags().Changed("fixes") || r.asJSON || r.asSARIF:
	case r.asDiff || r.writes:
		r.fixes = manyFixes
	default:
		r.fixes = fewFixes
	}
	r.least = assess.Severity(least)
	return nil
}

func (r *reviewer) run() error {
	if err := r.checkFlags(); err != nil {
		return err
	}
	baseline, err := readBaseline(r.baselinePath)
	if err != nil {
		return err
	}
	simulation, err := r.start()
	if err != nil {
		return err
	}
	r.Review = review.New(result.Settle(simulation), assess.Scope{}, nil)
	r.advance("Testing failures", r.Review)
	r.report = r.Report()
	if baseline != nil {
		r.report.Comparison = r.CompareWith(baseline, r.report)
	}
	if r.asDiff || r.writes {
		err = r.patch()
	} else {
		r.printReview()
	}
	if err != nil {
		return err
	}
	if failure := r.whyFailing(); failure != "" {
		return r.fail(failure)
	}
	return failIf(r.report.HasErrors())
}

func (r *reviewer) printReview() {
	r.progress("Looking for fixes")
	suggester := fix.Suggester{Loader: r.loader, Count: r.fixes, IsWanted: r.isOfInterest}
	if r.asJSON { // No other format has the patches, and checking one may need another build.
		suggester.Amend = r.reader.Amend
	}
	suggester.Suggest(r.Review, r.report)
	switch {
	case r.asJSON:
		r.printJSON(r.report)
	case r.asSARIF:
		r.printJSON(r.sarif())
	case r.asMarkdown:
		r.print(r.markdown)
	default:
		r.print(r.text)
	}
}

// unlisted has the warning that a live cluster's dump is incomplete, if it is. Every format shows it.
func (r *reviewer) unlisted() []report.Diagnostic {
	return slices.DeleteFunc(slices.Clone(r.report.Diagnostics), func(d report.Diagnostic) bool { return d.Code != problem.NotListed.String() })
}

func (r *reviewer) isWorse(f *review.Finding) bool {
	return r.report.Comparison != nil && slices.Contains(r.report.Comparison.Worse, f.ID())
}

// isOfInterest reports whether a finding is one to act on. With a baseline, only those that are new or worse are.
func (r *reviewer) isOfInterest(f *review.Finding) bool {
	return f.Accepted == "" && (r.report.Comparison == nil || r.isWorse(f))
}

// whyFailing is "" unless --fail-on or --baseline fails the command.
func (r *reviewer) whyFailing() string {
	if r.IsEmpty() && (r.least > 0 || r.report.Comparison != nil) {
		return "The input has no workloads or schedules, so nothing was checked. Check the command that produced it."
	}
	failing := 0
	for _, f := range r.Findings() {
		if r.least > 0 && f.Severity >= r.least && r.isOfInterest(f) {
			failing++
		}
	}
	if failing == 0 {
		return ""
	}
	noun := "finding"
	if r.report.Comparison != nil {
		noun = "new or worse finding"
	}
	return fmt.Sprintf("%s %s at or above %s severity.", words.Count(failing, noun), words.Pick(failing, "is", "are"), r.least)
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
