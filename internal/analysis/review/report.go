package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Item locates a finding's object in the input. If the object is known only from its pods, Item returns one of those pods.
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
	return &report.Fix{Title: search.Fixes[0].Title, Worse: whatif.SideEffects(search.Fixes[0].Effects)}
}

// Summary counts the findings so far by severity, and names the workloads whose outages could not be assessed.
func (r *Review) Summary() string {
	const few = 4
	names := slices.Sorted(maps.Values(r.downAnyway))
	if len(names) == 0 {
		return r.countFindings()
	}
	return fmt.Sprintf("%s The review couldn't assess outages of %s, because %s up with no Ready pod even when nothing fails.",
		r.countFindings(), words.SomeNames(names, few), words.Pick(len(names), "it ends", "they end"))
}

func (r *Review) countFindings() string {
	counts := map[Severity]int{}
	for _, f := range r.Findings() {
		counts[f.Severity]++
	}
	var parts []string
	var only Severity
	for severity := High; severity >= Low; severity-- {
		if counts[severity] > 0 {
			parts, only = append(parts, words.Number(counts[severity])+" "+severity.String()), severity
		}
	}
	switch {
	case len(parts) == 1:
		return words.Count(counts[only], only.String()+"-severity finding") + "."
	case parts != nil:
		return words.Count(len(r.Findings()), "finding") + ": " + words.And(parts) + "."
	case r.isEmpty():
		return "The input has no workloads or schedules to review."
	case !r.Done() || whatif.ErrorCount(r.quiet) > 0:
		return "No findings in the parts that could be tested."
	}
	return "No findings."
}

func (r *Review) isEmpty() bool { return !r.base.HasWorkloads() && r.base.Schedules().Len() == 0 }

// Method says what was tested.
func (r *Review) Method() string {
	if r.isEmpty() {
		return "Nothing was tested."
	}
	tested := "The review tested each node failure, zone failure and node drain, a rolling upgrade, a restart of each workload, and a year of scheduled runs."
	if !r.base.HasWorkloads() {
		tested = "The review tested a year of scheduled runs."
	} else if r.base.Schedules().Len() == 0 {
		tested = "The review tested each node failure, zone failure and node drain, a rolling upgrade, and a restart of each workload."
	}
	sentences := []string{tested, fmt.Sprintf("It ran %s.", words.Count(r.Tried, "simulation"))}
	if len(r.ties) > 1 {
		sentences[1] = fmt.Sprintf("It ran %s, repeating the tests %s with different scheduler tie-breaks.",
			words.Count(r.Tried, "simulation"), words.Count(len(r.ties), "time"))
	}
	if len(r.base.Spec().Events) > 0 {
		sentences = append(sentences, "The Scenario's events were ignored.")
	}
	if r.base.OnSampleNodes() {
		sentences = append(sentences, "The input has no Nodes, so sample nodes were used.")
	}
	if r.base.Input().OmitsBudgets() {
		sentences = append(sentences, manifest.NoBudgets)
	}
	return words.Sentences(sentences...)
}

// Notes are short sentences that say where a finding occurs and what it assumes.
// The nodes are not listed if several placements were tested, because the pod could then be on any node.
func (r *Review) Notes(f *Finding) (notes []string) {
	if len(f.Targets) > 1 && len(r.ties) == 1 {
		notes = append(notes, fmt.Sprintf("This happens %s.", strings.Join(f.occasions(), ", and ")))
	}
	for _, code := range f.RestsOn {
		switch {
		case code == Tie: // The finding's explanation already says so.
		case code == problem.StartupAssumed.String() && kube.Or(r.base.Spec().Startup, kube.Duration{}).Duration > 0:
			notes = append(notes, "Startup time comes from the Scenario's `startup` field.")
		default:
			notes = append(notes, cmp.Or(assumptions[code], fmt.Sprintf("The result depends on the assumption %s.", words.Code(code))))
		}
	}
	return notes
}

// occasions has a clause for each kind of trial that causes the finding, such as "when node `a` or `b` fails".
func (f *Finding) occasions() (clauses []string) {
	const few = 4
	add := func(targets []whatif.Target, kind, verb string) {
		var names []string
		for _, target := range targets {
			if target.Kind == kind && slices.Contains(f.Targets, target.String()) {
				names = append(names, words.Code(target.Name))
			}
		}
		slices.Sort(names)
		names = slices.Compact(names)
		if len(names) > few+1 {
			names = append(names[:few], "any of "+words.Count(len(names)-few, "other "+kind))
		}
		if names != nil {
			clauses = append(clauses, fmt.Sprintf("when %s %s %s", kind, words.Or(names), verb))
		}
	}
	add(f.failed, "node", "fails")
	add(f.failed, "zone", "fails")
	add(f.drained, "node", "is drained")
	if slices.Contains(f.Targets, string(whatif.Upgrade)) {
		clauses = append(clauses, "during a rolling upgrade")
	}
	if slices.Contains(f.Targets, string(whatif.Restart)) {
		clauses = append(clauses, "during a restart")
	}
	return clauses
}

var assumptions = map[string]string{
	problem.StartupAssumed.String():  "Assumes pods start instantly.",
	problem.StartupProbes.String():   "Startup time is estimated from the probes.",
	problem.StartupDump.String():     "Startup time is estimated from the pods in the dump.",
	problem.ReadinessGates.String():  "Assumes readiness gates pass immediately.",
	problem.InitContainers.String():  "Assumes init containers finish instantly.",
	problem.RuntimeAssumed.String():  fmt.Sprintf("Assumes a Job takes %s if its run time is unknown.", words.Duration(kube.AssumedRuntime)),
	problem.VolumeAssumed.String():   "The volume's type and location are assumed, because the input doesn't give them.",
	problem.VolumeZone.String():      "The volume's zone was chosen at random.",
	problem.PoolAssumed.String():     "Assumes the platform's defaults for repairing, upgrading and adding nodes. To override them, set `platform` or `nodePools` in a Scenario.",
	problem.AutoscalerHeld.String():  "Assumes the HPA keeps the current number of replicas.",
	problem.OperatorAssumed.String(): "Assumes the operator replaces lost pods.",
	problem.NotModeled.String():      "The result depends on something that is not modeled.",
	problem.Partial.String():         "Assumes that fields missing from the kubectl output, such as affinity, are unset.",
	problem.SampleCluster.String():   "The result is based on sample nodes, because the input has no Nodes. Your own nodes and platform may change it.",
	problem.Unknown.String():         "The result depends on pods that are not in the input.",
	problem.Limit.String():           "The simulation stopped early because it reached a limit.",
}
