package review

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
)

// sizedCodes are the codes whose size is the number of replicas that can't run.
var sizedCodes = []assess.Code{assess.Pending, assess.Refused, assess.NotReady, assess.MaxDoesNotFit}

// entriesOf returns a review's findings in the form in which they are compared. Messages are left out, so a baseline survives a change of wording.
func entriesOf(findings []report.Finding) (entries []assess.Entry) {
	for _, f := range findings {
		e := assess.Entry{Key: f.ID, Object: f.Object, Severity: assess.Severity(slices.Index(assess.Severities, f.Severity)), Code: assess.Code(f.Code),
			Certainty: assess.Certainty(f.Certainty), Ready: f.Ready, Replicas: f.Replicas}
		if slices.Contains(sizedCodes, e.Code) || assess.Cause(f.Cause) == assess.NoHeadroom {
			e.Missing = f.Replicas - f.Ready
		}
		entries = append(entries, e)
	}
	return entries
}

// CompareWith compares the review's own report with that of an earlier review.
func (r *Review) CompareWith(baseline, current *report.Review) *report.Comparison {
	c := &report.Comparison{Worse: []string{}, Resolved: []string{}, Uncompared: []string{}, Removed: []string{}, ScaledToZero: []string{}}
	objects := slices.Clone(baseline.Coverage.Objects)
	for _, f := range baseline.Findings {
		if strings.Contains(f.Object, "/") {
			objects = append(objects, f.Object)
		}
	}
	isGone := map[string]bool{}
	for _, object := range slices.Compact(slices.Sorted(slices.Values(objects))) {
		if r.isScaledToZero(object) {
			c.ScaledToZero, isGone[object] = append(c.ScaledToZero, object), true
		} else if Item(r.Quiet, object) == nil && !r.Quiet.FindRoot(object).Exists() {
			c.Removed, isGone[object] = append(c.Removed, object), true
		}
	}
	earlier := baseline.Findings
	if baseline.Problems == nil {
		earlier, c.Uncompared = r.migrate(earlier)
	}
	for _, change := range assess.Compare(entriesOf(earlier), entriesOf(current.Findings)) {
		switch was, is := change.Before, change.After; {
		case change.Worse && (was.Key != "" || !isCovered(is.Key, current.Findings, baseline.Findings)):
			c.Worse = append(c.Worse, is.Key)
		case is.Key == "" && !isGone[was.Object] && !isCovered(was.Key, baseline.Findings, current.Findings):
			c.Resolved = append(c.Resolved, was.Key)
		}
	}
	return c
}

// isCovered reports whether the other review has a greater loss of the same workload's replicas in the same kind of test.
// A finding's code changes with the size of the loss, so one that comes or goes in this way is neither new nor resolved.
func isCovered(id string, own, others []report.Finding) bool {
	losses := func(f report.Finding) int {
		if assess.Code(f.Code).IsDown() {
			return 3
		}
		return 1 + slices.Index([]assess.Code{assess.StaysDegraded, assess.MajorityLost}, assess.Code(f.Code))
	}
	testOf := func(target string) string {
		kind, _, _ := strings.Cut(target, "/")
		return kind
	}
	f := own[slices.IndexFunc(own, func(f report.Finding) bool { return f.ID == id })]
	return losses(f) > 0 && slices.ContainsFunc(others, func(other report.Finding) bool {
		return other.Object == f.Object && losses(other) > losses(f) && slices.Index(assess.Severities, other.Severity) >= slices.Index(assess.Severities, f.Severity) &&
			len(f.Targets) > 0 && slices.ContainsFunc(other.Targets, func(target string) bool { return testOf(target) == testOf(f.Targets[0]) })
	})
}
