package fix

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/change"
	"github.com/kubewhen/kubewhen/internal/input/load"
)

// Report finishes a review, and gives it as plain data with fixes for the first few problems.
func Report(r *review.Review, loader *load.Loader, count int) *report.Review {
	out := r.Report()
	Suggester{loader, count, func(f *review.Finding) bool { return f.Accepted == "" }, func(set change.Set) change.Set { return set }}.Suggest(r, out)
	return out
}

// Suggester adds fixes to a review's report.
type Suggester struct {
	Loader   *load.Loader
	Count    int // This is the most problems to search in.
	IsWanted func(*review.Finding) bool
	// Amend may turn the changes to generated objects into edits to files. If it is nil, a fix has only its title and side effects.
	Amend func(change.Set) change.Set
}

// Suggest searches once in each problem, for the worst finding that is wanted.
func (s Suggester) Suggest(r *review.Review, out *report.Review) {
	for _, p := range r.Problems() {
		findings := slices.Concat(p.Members...)
		at := slices.IndexFunc(findings, s.IsWanted)
		if s.Count == 0 || at < 0 || !Applies(findings[at]) {
			continue
		}
		s.Count--
		search := ForFinding(r, findings[at], s.Loader).Complete()
		entry := &out.Findings[slices.IndexFunc(out.Findings, func(other report.Finding) bool { return other.ID == findings[at].ID() })]
		if search.Fixes != nil {
			entry.Fix = s.describe(search.Fixes[0])
			continue
		}
		for _, failure := range search.Failures {
			entry.Tried = append(entry.Tried, report.Edit(failure))
		}
	}
}

func (s Suggester) describe(f Fix) *report.Fix {
	out := &report.Fix{Title: f.Title, Worse: whatif.SideEffects(f.Effects), Changes: []report.Change{}}
	if s.Amend == nil {
		return out
	}
	set := change.Between(f.Before, f.After)
	amended := s.Amend(set)
	out.Commands = set.Commands
	for _, object := range change.Objects(f.Before, f.After) {
		out.Changes = append(out.Changes, report.Change{Object: object.ID, Fields: object.Fields()})
	}
	if amended.Overridden != nil {
		return out
	}
	out.Kustomize = set.Kustomization()
	// Reports get posted and stored, and JSON can hold only UTF-8.
	if diff, isSensitive := change.Diff(amended.Files...); !isSensitive && utf8.ValidString(diff) && !strings.Contains(diff, "\x00") {
		out.Patch = diff
	}
	return out
}

// Complete runs all the remaining steps.
func (s *Search) Complete() *Search {
	for s.Step() {
	}
	return s
}
