package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// renderedKinds are the kinds that a controller or a tool turns into workloads. A Chart stands for a Helm chart in a folder.
var renderedKinds = []string{"Application", "ApplicationSet", "Chart", "HelmChart", "HelmRelease", "Kustomization"}

// whyNotRendered says why the objects of such a kind are not reviewed, and what to do about it.
func (r *Review) whyNotRendered(kind string) string {
	first := r.base.Input().FirstIgnored[kind]
	switch {
	case first.Source.File.Failure != nil:
		return "Building it failed, and the error says why."
	case kind == "Chart":
		return "A Helm chart has to be rendered. To do that, run `kubewhen review` on the chart's folder."
	case manifest.Group(first.Tree().Value("apiVersion")) == "kustomize.config.k8s.io":
		return "A kustomization has to be built, and it may also change the objects that were reviewed. To build it, run `kubewhen review` on its folder."
	}
	return "Such an object only refers to manifests, and kubewhen doesn't follow it to them. Review those manifests, or the live cluster with `--cluster`."
}

// These are the other reasons why an object is not reviewed.
const (
	operated     = "An operator creates the pods, and they are not in the input."
	scaledToZero = "The number of replicas is zero."
	hasErrors    = "The manifest has an error."
)

// Coverage says which workloads were reviewed, and which objects were not.
func (r *Review) Coverage() report.Coverage {
	c := report.Coverage{Objects: []string{}, Skipped: []report.Skipped{}}
	skip := func(object, reason string) {
		kind, _, _ := strings.Cut(object, "/")
		at := slices.IndexFunc(c.Skipped, func(s report.Skipped) bool { return s.Kind == kind && s.Reason == reason })
		if at < 0 {
			at, c.Skipped = len(c.Skipped), append(c.Skipped, report.Skipped{Kind: kind, Reason: reason})
		}
		c.Skipped[at].Count, c.Skipped[at].Objects = c.Skipped[at].Count+1, append(c.Skipped[at].Objects, object)
	}
	for _, line := range r.Lines {
		switch {
		case r.Quiet.FindRoot(line.Object).Opaque():
			skip(line.Object, operated)
		case r.isScaledToZero(line.Object):
			skip(line.Object, scaledToZero)
		default:
			c.Workloads, c.Objects = c.Workloads+1, append(c.Objects, line.Object)
		}
	}
	for _, object := range slices.Compact(slices.Sorted(slices.Values(r.base.Input().Refused))) {
		if kube.NameIn(object) != "" && r.base.Input().Find(object) == nil {
			skip(object, hasErrors)
		}
	}
	for _, kind := range renderedKinds {
		if count := r.base.Input().Ignored[kind]; count > 0 {
			c.Skipped = append(c.Skipped, report.Skipped{Kind: kind, Count: count, Reason: r.whyNotRendered(kind), Objects: []string{}})
		}
	}
	return c
}

func (r *Review) isScaledToZero(object string) bool {
	w := r.Quiet.FindRoot(object)
	return w.Exists() && kube.ReplicatedOf(w.Object()) != nil && w.Replicas() == 0
}

// IsEmpty reports whether the input has nothing to review.
func (r *Review) IsEmpty() bool { return !r.base.HasWorkloads() && r.base.Schedules().Len() == 0 }

// Summary counts the problems so far by severity.
func (r *Review) Summary() string {
	counts, accepted := map[assess.Severity]int{}, 0
	for _, p := range r.Problems() {
		counts[p.Severity]++
		if p.IsAccepted() {
			accepted++
		}
	}
	var parts []string
	for severity := assess.High; severity >= assess.Low; severity-- {
		if counts[severity] > 0 {
			parts = append(parts, words.Number(counts[severity])+" "+severity.String())
		}
	}
	total := len(r.Problems())
	summary := words.Count(total, "problem") + ": " + words.And(parts) + "."
	switch {
	case len(parts) == 1:
		summary = words.Count(total, r.Problems()[0].Severity.String()+"-severity problem") + "."
	case parts != nil:
	case r.IsEmpty():
		return "The input has no workloads or schedules to review."
	case !r.Done() || r.Quiet.Input().Broken || r.Coverage().Workloads+r.base.Schedules().Len() == 0 || r.Quiet.Input().Refused != nil ||
		slices.ContainsFunc(r.Quiet.Input().Files, func(file *manifest.File) bool { return file.Failure != nil }):
		return "No problems in the parts that could be tested."
	default:
		return "No problems."
	}
	if accepted > 0 {
		summary += fmt.Sprintf(" The Scenario accepts %s.", words.Pick(total, "it", words.Number(accepted)+" of them"))
	}
	return summary
}

var testNames = [assess.TestCount]string{assess.Start: "CronJob run", assess.NodeLoss: "node failure", assess.ZoneLoss: "zone failure", assess.Drain: "drain",
	assess.Upgrade: "rolling upgrade", assess.Restart: "restart", assess.HPAMax: "HPA maximum"}

// Method says what was tested. The review must be done.
func (r *Review) Method() string {
	var unseen []string
	for _, kind := range renderedKinds {
		if count := r.base.Input().Ignored[kind]; count > 0 {
			unseen = append(unseen, words.Count(count, words.Code(kind)+" object"))
		}
	}
	var sentences []string
	add := func(holds bool, format string, args ...any) {
		if holds {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	list := func(counts [assess.TestCount]int) (parts []string) {
		for test, count := range counts {
			if count > 0 {
				parts = append(parts, words.Count(count, testNames[test]))
			}
		}
		return parts
	}
	workloads, whole, alone := r.Coverage().Workloads, list(r.Trials), list(r.Alone)
	add(r.IsEmpty(), "Nothing was tested.")
	add(workloads > 0, "The review covered %s.", words.Count(workloads, "workload"))
	add(unseen != nil, "The review doesn't cover what %s would create.", words.And(unseen))
	add(alone != nil, "With each workload alone in its best and worst placements, it simulated %s.", words.And(alone))
	add(whole != nil, "In the whole cluster, it simulated %s.", words.And(whole))
	add(r.base.Schedules().Len() > 0, "The next year of %s was checked.", words.Count(r.base.Schedules().Len(), "schedule"))
	add(r.ranPeak, "The busiest time of the CronJobs was simulated.")
	return words.Sentences(sentences...)
}

// Gaps has a sentence or two for each thing that was not tested. The review must be done.
func (r *Review) Gaps() (gaps []string) {
	const few = 4
	add := func(holds bool, format string, args ...any) {
		if holds {
			gaps = append(gaps, fmt.Sprintf(format, args...))
		}
	}
	for _, s := range r.Coverage().Skipped {
		var names []string
		for _, object := range s.Objects {
			names = append(names, nameIn(object))
		}
		what := words.Count(s.Count, words.Code(s.Kind)+" object")
		if names != nil {
			what = s.Kind + " " + words.SomeNames(names, few)
		}
		add(true, "%s %s not reviewed. %s", what, words.Pick(s.Count, "was", "were"), s.Reason)
	}
	var idle, partial []string
	for _, line := range r.Lines {
		switch w := r.Quiet.FindRoot(line.Object); {
		case !w.IsService() || w.Opaque() || w.Kind() == "DaemonSet" || line.Replicas == 0 || line.Cells[assess.NodeLoss].Row != nil:
		case w.Live() == 0:
			idle = append(idle, line.Name)
		default:
			partial = append(partial, line.Name)
		}
	}
	runs := slices.ContainsFunc(r.Lines, func(l *assess.Line) bool { return l.Cells[assess.NodeLoss].Row != nil })
	add(idle != nil, "No failure was tested on %s, because %s no Ready pod.", words.SomeNames(idle, few), words.Pick(len(idle), "it has", "they have"))
	add(partial != nil, "No failure was tested on %s, because the input shows too little of %s.", words.SomeNames(partial, few), words.Pick(len(partial), "it", "them"))
	add(runs && len(r.Zones) == 0, "No zone failure was tested, because no node has a zone label.")
	add(r.Quiet.OnSampleNodes() && r.Quiet.HasWorkloads(),
		"The input has no Nodes, so sample nodes were used. Room for replacements, for HPAs and for overlapping CronJobs was not tested.")
	add(len(r.base.Spec().Events) > 0 && !r.base.Input().Scenario.IsWhatIf(), "The Scenario's events were ignored.")
	add(r.base.Input().OmitsBudgets(), "%s", manifest.NoBudgets)
	return gaps
}
