package review

import (
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Report finishes the review, and gives it as plain data. Its findings are in the order of Findings.
func (r *Review) Report() *report.Review {
	out := &report.Review{Version: 1, Diagnostics: []report.Diagnostic{}, Problems: []report.Problem{}, Findings: []report.Finding{}, Coverage: r.Finish().Coverage()}
	for _, d := range r.Diagnostics() {
		out.Diagnostics = append(out.Diagnostics, answer.Describe(d))
	}
	for _, p := range r.Problems() {
		entry := report.Problem{Cause: string(p.Cause), Severity: p.Severity.String(), Title: p.Title(), Remedy: Remedy(p.Cause, p.Severity)}
		for _, member := range p.Members {
			entry.Objects = append(entry.Objects, member[0].Object)
			for _, f := range member {
				entry.Findings, out.Findings = append(entry.Findings, f.ID()), append(out.Findings, r.describe(f))
			}
		}
		out.Problems = append(out.Problems, entry)
	}
	return out
}

func (r *Review) describe(f *Finding) report.Finding {
	entry := report.Finding{ID: f.ID(), Code: string(f.Code), Cause: string(f.Cause), Severity: f.Severity.String(), Certainty: string(f.Certainty),
		Object: f.Object, Ready: f.Ready, Replicas: f.Replicas, Message: f.Message(), Accepted: f.Accepted,
		Targets: append([]string{}, f.Targets...), RestsOn: problem.Names(f.RestsOn...)}
	if item := Item(r.Quiet, f.Object); item != nil && item.Source != nil {
		place := item.Locate(f.Path)
		entry.File, entry.Line = place.File.Name, place.Line
	}
	return entry
}
