// Package review reports the bad results of an assessment, along with the faults that need no simulation. It groups them by cause and ranks them.
package review

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Review works in steps.
type Review struct {
	*assess.Assessment
	// PeakEnd is how long the CronJobs are simulated. Until the review is done, it is a minimum.
	PeakEnd result.Time

	base     *result.Run
	scope    assess.Scope
	checked  []*Finding // These are the findings that don't come from the table.
	unused   []manifest.Diagnostic
	ranPeak  bool
	problems []*Problem
	byID     map[string]*Finding
	version  int // This is the number of steps at which the problems were last listed.
	steps    int
}

// New plans the review of a simulation's input. An earlier review, which may be nil, saves the work for the workloads that haven't changed.
func New(run *result.Run, scope assess.Scope, earlier *Review) *Review {
	r := &Review{base: run.Settled(), scope: scope, version: -1}
	r.Assessment = assess.New(run, scope, cmp.Or(earlier, &Review{}).Assessment)
	r.Then(func() {
		r.check()
		r.checkPileUps()
		r.Then(r.findUnusedAcceptances)
	})
	return r
}

// Step does a small amount of work, and reports whether any is left.
func (r *Review) Step() bool {
	if !r.Done() {
		r.steps++
	}
	return r.Assessment.Step()
}

// Finish runs all the remaining steps.
func (r *Review) Finish() *Review {
	for r.Step() {
	}
	return r
}

// Diagnostics come from the input, from simulating it without the Scenario's events, and from the Scenario's acceptances.
func (r *Review) Diagnostics() []manifest.Diagnostic {
	all := slices.Concat(r.unused, say.Diagnostics(r.Quiet))
	slices.SortStableFunc(all, func(a, b manifest.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	return all
}

// Problems lists the problems so far, worst first.
func (r *Review) Problems() []*Problem {
	if r.version != r.steps {
		r.version, r.byID = r.steps, r.collect()
		r.problems = group(slices.Collect(maps.Values(r.byID)))
	}
	return r.problems
}

// Findings lists the findings so far, in the order of their problems.
func (r *Review) Findings() (all []*Finding) {
	for _, p := range r.Problems() {
		all = append(all, slices.Concat(p.Members...)...)
	}
	return all
}

// Find gives the finding with that ID, or nil.
func (r *Review) Find(id string) *Finding {
	r.Problems()
	return r.byID[id]
}

// collect makes a finding of each bad cell. Cells of one workload that have the same code share a finding.
func (r *Review) collect() map[string]*Finding {
	all := map[string]*Finding{}
	add := func(f *Finding) {
		known := all[f.ID()]
		switch {
		case known == nil || f.Severity > known.Severity:
			all[f.ID()] = f
		case f.Severity == known.Severity && f.Cause == known.Cause:
			known.Targets = slices.Concat(known.Targets, f.Targets)
		}
	}
	for _, line := range r.Lines {
		for _, cell := range line.Cells {
			if cell.Row != nil && cell.Severity > 0 {
				add(&Finding{Row: *cell.Row, Path: "metadata.name"})
			}
		}
	}
	for _, f := range r.checked {
		add(f)
	}
	acceptances := r.acceptances()
	for _, f := range all {
		f.Targets = slices.Compact(slices.Sorted(slices.Values(f.Targets)))
		f.Assumes = r.leadingAssumption(f)
		if at := slices.IndexFunc(acceptances, f.matches); at >= 0 {
			f.Accepted = acceptances[at].Reason
		}
	}
	return all
}

// Entries lists the cells of the table and the other findings, in the form in which they are compared.
func (r *Review) Entries() []assess.Entry {
	entries := r.Assessment.Entries()
	for _, f := range r.checked {
		entries = append(entries, assess.Entry{Key: f.ID(), Object: f.Object, Subject: words.Code(f.Name), Topic: "finding", Label: words.Code(string(f.Code)),
			Title: f.Title, Severity: f.Severity, Code: f.Code, Certainty: f.Certainty})
	}
	return entries
}
