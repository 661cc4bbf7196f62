package review

import (
	"cmp"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Item is where a finding's object is written in a run's text. For one that is known only from its pods, that is a pod.
func Item(run *result.Run, object string) *manifest.Item {
	if w := whatif.FindRoot(run, object); w.Exists() && run.Input().Find(object) == nil {
		return w.Item()
	}
	if s := whatif.FindSchedule(run, object); s.Exists() && s.Workload() == result.None {
		return s.Item()
	}
	return run.Input().Find(object)
}

// Report finishes the review, and gives it as plain data. It searches for a fix for the worst finding of each of the first few groups.
func (r *Review) Report(loader *load.Loader, fixes int) *report.Review {
	out := &report.Review{Version: 1, Diagnostics: []report.Diagnostic{}, Findings: []report.Finding{}}
	for _, d := range r.Finish().Diagnostics {
		out.Diagnostics = append(out.Diagnostics, answer.Describe(d))
	}
	for _, group := range Groups(r.Findings()) {
		for i, f := range group {
			entry := report.Finding{ID: f.ID(), Code: f.Code, Severity: f.Severity.String(), Object: f.Object, Message: f.Message(),
				Targets: append([]string{}, f.Targets...), RestsOn: append([]string{}, f.RestsOn...)}
			if item := Item(r.base, f.Object); item != nil && item.Source != nil {
				place := item.Locate(f.Path)
				entry.File, entry.Line = place.File.Name, place.Line
			}
			if i == 0 && fixes > 0 && f.Fixable() {
				entry.Fix, fixes = describeFix(r.Fix(f, loader)), fixes-1
			}
			out.Findings = append(out.Findings, entry)
		}
	}
	return out
}

func describeFix(search *whatif.Search) *report.Fix {
	for search.Step() {
	}
	if len(search.Fixes) == 0 {
		return nil
	}
	fix := &report.Fix{Title: search.Fixes[0].Title, Worse: []string{}}
	for _, d := range search.Fixes[0].Effects {
		if d.Worse {
			fix.Worse = append(fix.Worse, d.String())
		}
	}
	return fix
}

// Summary is a sentence on all the findings so far.
func (r *Review) Summary() string {
	counts := map[Severity]int{}
	for _, f := range r.Findings() {
		counts[f.Severity]++
	}
	var parts []string
	for severity := High; severity >= Low; severity-- {
		if counts[severity] > 0 {
			parts = append(parts, words.Number(counts[severity])+" "+severity.String())
		}
	}
	switch {
	case parts != nil:
		return words.Count(len(r.Findings()), "finding") + ": " + words.And(parts) + "."
	case r.isEmpty():
		return "The text has no workload or schedule to review."
	case !r.Done() || whatif.ErrorCount(r.quiet) > 0:
		return "No findings in what has been tried."
	}
	return "No findings."
}

func (r *Review) isEmpty() bool { return len(r.base.Roots())+r.base.Schedules().Len() == 0 }

// Method says what was tried.
func (r *Review) Method() string {
	if r.isEmpty() {
		return "Nothing was tried."
	}
	text := "Tried the loss of each node and zone, each drain, a rolling upgrade, a restart of each workload and a year of schedules: " +
		words.Count(r.Tried, "run")
	if len(r.ties) > 1 {
		text += ", over " + words.Count(len(r.ties), "placement") + " of the pods"
	}
	if len(r.base.Spec().Events) > 0 {
		text += ", without the Scenario’s events"
	}
	if r.base.OnSampleNodes() {
		text += ". The text has no Nodes, so these were sample ones"
	}
	if r.base.Input().OmitsBudgets() {
		return text + ". " + manifest.NoBudgets
	}
	return text + "."
}

// Notes are short sentences on where a finding was seen, and on what it rests. With several placements, any node could be the one.
func (r *Review) Notes(f *Finding) (notes []string) {
	const few = 4
	if len(f.Targets) > 1 && len(r.ties) == 1 {
		notes = append(notes, "Seen with "+words.Some(f.Targets, few)+".")
	}
	var assumptions []string
	for _, code := range f.RestsOn {
		assumptions = append(assumptions, cmp.Or(assumed[code], code))
	}
	if assumptions != nil {
		notes = append(notes, "Rests on "+words.And(assumptions)+".")
	}
	return notes
}

var assumed = map[string]string{
	Tie:                              "a tie between nodes",
	problem.StartupAssumed.String():  "a start that takes no time",
	problem.StartupProbes.String():   "the start-up time that its probes suggest",
	problem.StartupDump.String():     "the start-up times in the dump",
	problem.ReadinessGates.String():  "readiness gates that open at once",
	problem.InitContainers.String():  "init containers that take no time",
	problem.VolumeAssumed.String():   "an assumed kind of disk",
	problem.VolumeZone.String():      "the zone that its disk happens to get",
	problem.PoolAssumed.String():     "what the node pools are taken to do",
	problem.AutoscalerHeld.String():  "an autoscaler that stays where it is",
	problem.OperatorAssumed.String(): "what its operator is taken to do",
	problem.NotModeled.String():      "something that is not modeled",
	problem.Partial.String():         "what a description or a table does not show, such as affinity",
	problem.SampleCluster.String():   "sample nodes in place of the cluster’s",
	problem.Unknown.String():         "pods that are not in the text",
	problem.Limit.String():           "a run that was cut short",
}
