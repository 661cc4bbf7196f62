// Package answer reads a finished run: as the report, and as the sentences that the page and the CLI share.
package answer

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/result"
)

// MaxFirings is the most that a report lists for one schedule.
const MaxFirings = 100_000

// Report gives the run as plain data. Its lists are never nil, so that their JSON is never null.
func Report(run *result.Run, firings int, explain string) *report.Report {
	const usualFirings = 10
	r := &report.Report{
		Version: 1, Start: run.Start, End: run.Clock(run.End),
		Diagnostics: []report.Diagnostic{}, Schedules: schedules(run, min(cmp.Or(firings, usualFirings), MaxFirings)),
		Evictions: []report.Eviction{}, IfNodeFails: []report.Countdown{},
		Placements: placements(run, explain), Pods: pods(run), Drains: drains(run), Upgrades: upgrades(run), Claims: claims(run), Refusals: refusals(run),
		Events: make([]report.Event, len(run.Events)), Messages: run.Input.Messages,
	}
	for _, d := range Diagnostics(run) {
		r.Diagnostics = append(r.Diagnostics, Describe(d))
	}
	if explain != "" && !slices.ContainsFunc(r.Placements, func(p report.Placement) bool { return p.Pod == explain }) {
		r.Diagnostics = append(r.Diagnostics, report.Diagnostic{Severity: problem.Warning, Code: "not-found",
			Message: "The scheduler never tried " + explain + ", so there is nothing to explain. Name a pod from the placements, as namespace/name."})
	}
	ranges := run.Ranges()
	for i, e := range run.Evictions {
		p := run.Pods[e.Pod]
		earliest, latest := ranges.Of(&run.Evictions[i])
		aftermath, _ := Succession(run, p)
		r.Evictions = append(r.Evictions, report.Eviction{
			Pod: p.Name, Node: NodeName(run, p.Node), Cause: string(e.Cause), Reason: WhyEvicted(run, &run.Evictions[i]),
			At: run.Clock(e.At), Earliest: run.Clock(earliest), Latest: run.Clock(latest), Aftermath: aftermath,
		})
	}
	for _, o := range run.Settled.Outlooks(0) {
		countdown := report.Countdown{Pod: o.Pod.Name, Node: NodeName(run, o.Pod.Node), Reason: WhyOutlook(run, o)}
		if o.Total != result.Never {
			countdown.Seconds = new(o.Total.Seconds())
		}
		r.IfNodeFails = append(r.IfNodeFails, countdown)
	}
	for i, e := range run.Events {
		r.Events[i] = report.Event{At: run.Clock(e.At), Type: EventType(e), Object: e.Object, Reason: e.Reason, Message: e.Message}
	}
	return r
}

// EventType is Normal or Warning.
func EventType(e result.Event) string {
	if e.Warning {
		return "Warning"
	}
	return "Normal"
}

// NodeName is "" for result.None.
func NodeName(run *result.Run, id int) string {
	if id == result.None {
		return ""
	}
	return run.Nodes[id].Name
}

// Diagnostics lists those of the input and of the run: errors, then warnings, then notes.
func Diagnostics(run *result.Run) []manifest.Diagnostic {
	all, order := slices.Concat(run.Input.Diagnostics, run.Diagnostics), problem.Error+problem.Warning+problem.Note
	sort.SliceStable(all, func(i, j int) bool {
		return strings.Index(order, all[i].Severity) < strings.Index(order, all[j].Severity)
	})
	return all
}

// Describe finds a diagnostic's line.
func Describe(d manifest.Diagnostic) report.Diagnostic {
	place := d.Place()
	described := report.Diagnostic{Severity: d.Severity, Code: d.Code, Message: d.Message, Object: d.Object, Line: place.Line, Column: place.Column}
	if place.File != nil {
		described.File = place.File.Name
	}
	return described
}

func placements(run *result.Run, explain string) []report.Placement {
	const smallCluster = 100
	list, replay := make([]report.Placement, len(run.Attempts)), run.Replay()
	for i := range run.Attempts {
		a := &run.Attempts[i]
		p := report.Placement{
			Pod: run.Pods[a.Pod].Name, At: run.Clock(a.At), Node: NodeName(run, a.NodeID), Message: a.Message,
			Nominated: NodeName(run, a.Nominated), Victims: []string{},
		}
		if run.IsPartial(run.Pods[a.Pod]) {
			p.RestsOn = report.NamesOf("partial")
		}
		for _, victim := range a.Victims {
			p.Victims = append(p.Victims, victim.Name)
		}
		if len(run.Nodes) <= smallCluster || p.Pod == explain {
			explanation := replay.Explain(a)
			p.Best, p.Reason, p.Nodes = explanation.Best, explanation.Why, verdicts(explanation.Nodes)
		} else {
			p.Best = replay.Best(a)
		}
		if p.Best == nil {
			p.Best = []string{}
		}
		list[i] = p
	}
	return list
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
				v.Scores[score.Plugin] = score.Normalised * score.Weight
			}
		}
		list[i] = v
	}
	return list
}
