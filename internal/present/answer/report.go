// Package answer writes out the results of a simulation as the JSON report, as tables for a terminal or Markdown, and as a calendar.
package answer

import (
	"cmp"
	"iter"
	"slices"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// MaxFirings is the most runs that a report lists for one schedule.
const MaxFirings = 100_000

// Report gives the results as plain data. Its lists are never nil, so that their JSON is never null.
func Report(run *result.Run, firings int, explain string) *report.Report {
	r := Head(run, firings, explain)
	r.Placements, r.Pods, r.Events = slices.AppendSeq(r.Placements, Placements(run, explain)), slices.AppendSeq(r.Pods, Pods(run)),
		slices.AppendSeq(r.Events, Events(run))
	return r
}

// Head is the report without its long lists. Placements, Pods and Events give those one entry at a time.
func Head(run *result.Run, firings int, explain string) *report.Report {
	const usualFirings = 10
	listed, warnings := schedules(run, min(cmp.Or(firings, usualFirings), MaxFirings))
	r := &report.Report{
		Version: 1, Start: run.Start(), End: run.Clock(run.End()),
		Diagnostics: []report.Diagnostic{}, Schedules: listed,
		Evictions: []report.Eviction{}, IfNodeFails: []report.Countdown{},
		Placements: []report.Placement{}, Pods: []report.Pod{}, Drains: drains(run), Upgrades: upgrades(run), Claims: claims(run), Refusals: refusals(run),
		Events: []report.Event{}, Messages: run.Input().Messages, Incidents: incidents(run),
	}
	for _, d := range say.Diagnostics(run) {
		r.Diagnostics = append(r.Diagnostics, Describe(d))
	}
	r.Diagnostics = append(r.Diagnostics, warnings...)
	if explain != "" && !run.Attempts().ContainsFunc(func(a history.Attempt) bool { return a.Subject.Name == explain }) {
		r.Diagnostics = append(r.Diagnostics, report.Diagnostic{Severity: problem.Warning.String(), Code: problem.NotFound.String(),
			Message: "The scheduler never tried to schedule " + words.Code(explain) + ", so there is nothing to explain. " +
				"Name a pod from the Placement table, as `NAMESPACE/NAME`."})
	}
	ranges := run.Ranges()
	for e := range run.Evictions().Values() {
		p := run.Pod(e.Pod)
		earliest, latest := ranges.Of(&e)
		consequence, _ := say.Succession(run, p)
		r.Evictions = append(r.Evictions, report.Eviction{
			Pod: p.Name(), Node: run.NodeName(p.Node()), Cause: string(e.Cause),
			Reason: words.Sentences(say.FailureBehind(run, &e), say.WhyEvicted(run, &e)),
			At:     run.Clock(e.At), Earliest: run.Clock(earliest), Latest: run.Clock(latest), Aftermath: consequence,
		})
	}
	for _, o := range run.Settled().Outlooks(0) {
		countdown := report.Countdown{Pod: o.Pod.Name(), Node: run.NodeName(o.Pod.Node()), Reason: say.WhyOutlook(run, o)}
		if o.Total != result.Never {
			countdown.Seconds = new(o.Total.Seconds())
		}
		r.IfNodeFails = append(r.IfNodeFails, countdown)
	}
	addSettings(r, run)
	return r
}

// Events yields the report's events.
func Events(run *result.Run) iter.Seq[report.Event] {
	return func(yield func(report.Event) bool) {
		for i := range run.EventCount() {
			e := run.Event(i)
			if !yield(report.Event{At: run.Clock(e.At), Type: e.Type(), Object: e.Object, Reason: e.Reason, Message: say.Event(e)}) {
				return
			}
		}
	}
}

// Brief is the part of the report that the tables need. It has no events, and per-node results only for the explained pod.
// In a long simulation it also leaves out the later placements.
func Brief(run *result.Run, firings int, explain string) *report.Report {
	const most = 10_000
	r, replay, listed, failures := Head(run, firings, explain), run.Replay(), map[int]bool{}, 0
	for i, a := range run.Attempts().All() {
		if a.NodeID == result.None {
			failures++
		}
		if explained := a.Subject.Name == explain; i < most || a.NodeID == result.None && failures <= most || explained {
			r.Placements, listed[a.Pod] = append(r.Placements, placementOf(run, replay, a, explain, explained)), true
		}
	}
	tried := len(r.Placements)
	r.Placements = slices.Insert(r.Placements, 0, unexplainedPlacements(run)...)
	for p := range run.Pods().Values() {
		if listed[p.ID()] || say.WhyWaiting(run, p) != "" {
			r.Pods = append(r.Pods, podOf(run, p))
		}
	}
	if left := run.Attempts().Len() - tried; left > 0 {
		r.Diagnostics = append(r.Diagnostics, report.Diagnostic{Severity: problem.Note.String(), Code: problem.More.String(),
			Message: "After the first 10,000 placements, the table lists only pods that stay Pending. The JSON report has the other " + words.Number(left) + "."})
	}
	return r
}

// Describe converts a diagnostic for the report, and looks up its line.
func Describe(d manifest.Diagnostic) report.Diagnostic {
	place := d.Place()
	described := report.Diagnostic{Severity: d.Severity.String(), Code: d.Code.String(), Message: d.Message,
		Object: d.Object, Line: place.Line, Column: place.Column}
	if place.File != nil {
		described.File = place.File.Name
	}
	return described
}

// Placements yields the report's placements.
func Placements(run *result.Run, explain string) iter.Seq[report.Placement] {
	return func(yield func(report.Placement) bool) {
		for _, p := range unexplainedPlacements(run) {
			if !yield(p) {
				return
			}
		}
		replay := run.Replay()
		for i := 0; i < run.Attempts().Len() && yield(placementOf(run, replay, run.Attempts().At(i), explain, true)); i++ {
		}
	}
}

func placementOf(run *result.Run, replay result.Replay, a history.Attempt, explain string, withVerdicts bool) report.Placement {
	const smallCluster = 100
	p := report.Placement{
		Pod: run.Pod(a.Pod).Name(), At: run.Clock(a.At), Node: run.NodeName(a.NodeID), Message: a.Message,
		Nominated: run.NodeName(a.Nominated), Victims: []string{}, Best: []string{},
	}
	if run.IsPartial(run.Pod(a.Pod)) {
		p.RestsOn = report.NamesOf(problem.Partial.String())
	}
	for _, victim := range a.Victims {
		p.Victims = append(p.Victims, victim.Name)
	}
	if run.Nodes().Len() <= smallCluster || p.Pod == explain {
		explanation := replay.Explain(a)
		p.Reason = say.Placement(&explanation)
		if withVerdicts {
			p.Best, p.Nodes = append(p.Best, explanation.Best...), verdicts(explanation.Nodes)
		}
	} else if withVerdicts {
		p.Best = append(p.Best, replay.Best(a)...)
	}
	return p
}

func verdicts(nodes []placement.Verdict) []report.Verdict {
	list := make([]report.Verdict, len(nodes))
	for i, node := range nodes {
		v := report.Verdict{Name: node.Name}
		if len(node.Refusals) > 0 {
			v.Rejected = &report.Rejection{Plugin: node.Refusals[0].Plugin, Reason: node.Refusals[0].Reason}
			for _, refusal := range node.Refusals {
				v.Rejected.Details = append(v.Rejected.Details, refusal.Details...)
			}
		} else {
			v.Scores, v.Total = map[string]int64{}, new(node.Total)
			for _, score := range node.Scores {
				v.Scores[score.Plugin] = score.Normalized * score.Weight
			}
		}
		list[i] = v
	}
	return list
}

// Fits reports whether the whole report fits in the memory of a browser tab.
func Fits(run *result.Run) bool {
	const most = 1_000_000 // This counts per-node results and events.
	return run.Attempts().Len()*min(run.Nodes().Len(), 100)+run.EventCount() <= most
}
