package manifest

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func overLimit(message string) *Input {
	return &Input{OverLimit: true, Diagnostics: []Diagnostic{{Problem: problem.Problem{Severity: problem.Error, Code: problem.Limit, Message: message}}}}
}

// maxDiagnostics keeps a hopeless input from drowning the reader.
const maxDiagnostics = 500

type assembler struct {
	*Input
	passedOver  map[string]int
	namesakes   map[string]int
	expressions int
	dropped     int
	crontab     bool
}

// assemble puts the files' objects together, leaving out those with errors.
func assemble(files []*loadedFile, editor string) *Input {
	count := 0
	for _, f := range files {
		count += len(f.items)
	}
	a := assembler{Input: &Input{loaded: files, position: make(map[string]int, count), kinds: map[string]bool{}}, passedOver: map[string]int{}, namesakes: map[string]int{}}
	module := moduleOf(files)
	var partial []*Item
	hasWindow := slices.ContainsFunc(files, func(f *loadedFile) bool { return slices.ContainsFunc(f.items, (*Item).isWindowBlock) })
	for _, f := range files {
		a.Files = append(a.Files, f.file)
		for _, source := range f.sources {
			a.TellsJobsApart = a.TellsJobsApart || source.namesJobLabels
			if fault := source.fault; fault != nil && (source.form != table || source.entries == nil) {
				d := Diagnostic{Problem: fault.Problem, source: source, fault: fault}
				if fault.Code == problem.Limit {
					return &Input{OverLimit: true, loaded: files, Diagnostics: []Diagnostic{d}}
				}
				a.Broken = a.Broken || fault.Severity == problem.Error
				a.report(d)
			}
			a.addMessages(source)
		}
		for _, item := range f.items {
			switch {
			case item.isWindowBlock():
				a.add(&Item{Entry: module.readWindow(item.Source.block), Source: item.Source})
			case item.Source.block != nil && hasWindow: // the module has its values
			case item.Source.isPrinted():
				partial = append(partial, item)
			default:
				a.add(item)
			}
		}
		a.noteUnread(f, editor != "" && f.file.Name == editor)
		a.Script = append(a.Script, f.script()...)
	}
	a.addPartial(partial)
	if refusal := a.checkSize(); refusal != nil {
		refusal.loaded = files
		return refusal
	}
	a.Scenario = a.Find("Scenario")
	a.HasDump = slices.ContainsFunc(a.Items, func(it *Item) bool { return it.isDumped() || it.Replaces != nil && it.Replaces.isDumped() })
	a.TellsJobsApart = a.TellsJobsApart || a.relabels()
	a.summarise()
	return a.Input
}

func (a *assembler) report(d Diagnostic) {
	if len(a.Diagnostics) < maxDiagnostics || d.Severity == problem.Error && len(a.Diagnostics) < 2*maxDiagnostics {
		a.Diagnostics = append(a.Diagnostics, d)
	} else {
		a.dropped++
	}
}

func (a *assembler) add(item *Item) {
	if item.IsBare() {
		a.expressions++
		item = renamed(item, kube.ID(bareKind, "", strconv.Itoa(a.expressions)))
	}
	for _, p := range item.Problems {
		if p.Code != problem.Crontab || !a.crontab { // once is enough
			a.report(item.Diagnose(p))
		}
		a.crontab = a.crontab || p.Code == problem.Crontab
	}
	if scenario, ok := item.Object.(*Scenario); ok {
		for _, p := range scenario.Refusals {
			a.report(item.Diagnose(p))
		}
		for _, step := range scenario.Steps {
			if step.Applied != nil {
				a.kinds[step.Applied.Kind] = true
			}
		}
	}
	a.kinds[item.Kind] = true
	at, defined := a.position[item.key()]
	switch {
	case item.Problems.FirstError() != nil:
		a.Refused = append(a.Refused, item.ID)
		a.Broken = a.Broken || item.ID == ""
	case item.Object == nil && item.Kind == WindowKind: // it has a warning of its own
	case item.Object == nil:
		a.passedOver[item.Kind]++
	case item.Kind == "Command" && len(item.Object.(*Command).Targets) == 0: // the shell's own are only in the script
	case item.ID == "":
		a.Items = append(a.Items, item)
	case !defined:
		a.position[item.key()] = len(a.Items)
		a.Items = append(a.Items, item)
	case item.terraform: // as for_each makes them
		a.namesakes[item.ID]++
		a.add(renamed(item, item.ID+"-"+strconv.Itoa(a.namesakes[item.ID]+1)))
	case item.Kind == WindowKind || item.Object.Head().Metadata.GenerateName != "" && !item.Object.Head().Metadata.Live():
		a.add(renamed(item, item.ID+"-"+strconv.Itoa(len(a.Items)+1))) // these names need not be unique
	default:
		a.override(at, item)
	}
}

func renamed(item *Item, id string) *Item {
	entry := *item.Entry
	entry.ID = id
	return &Item{Entry: &entry, Source: item.Source}
}

func (a *assembler) override(at int, item *Item) {
	earlier := a.Items[at]
	a.Items[at] = &Item{Entry: item.Entry, Source: item.Source, Replaces: earlier}
	if earlier.Source.text == item.Source.text || item.IsWhatIf() {
		return
	}
	outcome := "This definition replaces that one."
	if _, isWorkload := item.Object.(kube.Workload); isWorkload && earlier.Object.Head().Metadata.Live() && !item.Object.Head().Metadata.Live() {
		outcome = a.applyOver(a.Items[at])
	}
	severity := problem.Warning
	if earlier.Source.File != item.Source.File {
		severity = problem.Note
	}
	a.report(item.Diagnose(problem.Problem{Severity: severity, Code: problem.Redefined, Path: "metadata.name",
		Message: item.ID + " was already defined at line " + strconv.Itoa(earlier.Source.line) + " of " + earlier.Source.File.Name + ". " + outcome}))
}

// applyOver merges a manifest into the live workload that it overrides, and says what came of it.
func (a *assembler) applyOver(item *Item) string {
	live := item.Replaces.Stored()
	merged, err := live.Merged(item)
	if err != nil {
		return "kubectl apply would refuse this definition, so it replaces that one here. " + err.Error() + "."
	}
	item.Entry = merged.Entry
	if live.Applied == nil {
		return "This is merged into it, as kubectl apply would. It has no last-applied annotation, so what this leaves out stays; write null to remove a field."
	}
	return "This is merged into it, as kubectl apply would."
}

// checkSize counts a dump's pods once, though they are also its workloads' replicas.
func (a *assembler) checkSize() *Input {
	var nodes, pods, replicas, schedules int64
	for _, item := range a.Items {
		switch object := item.Object.(type) {
		case *kube.Node:
			nodes++
		case *kube.Pod:
			pods++
		case *kube.CronJob, dialect.Scheduled:
			schedules++
		default:
			if r := kube.ReplicatedOf(object); r != nil && object.Head().Metadata.Controller() == nil {
				replicas += kube.Or(r.Replicas, 1)
			}
		}
	}
	switch {
	case nodes > MaxNodes:
		return overLimit("The input has " + words.Number(int(nodes)) + " nodes; the limit is " + words.Number(MaxNodes) + ".")
	case schedules > maxSchedules:
		return overLimit("The input has " + words.Number(int(schedules)) + " schedules; the limit is " + words.Number(maxSchedules) + ".")
	case max(pods, replicas) > MaxPods:
		return overLimit("The input asks for " + words.Number(int(max(pods, replicas))) + " pods; the limit is " + words.Number(MaxPods) + ".")
	}
	return nil
}

func (a *assembler) summarise() {
	var problems problem.List
	var kinds, limiting []string
	for _, kind := range kube.Keys(a.passedOver) {
		kinds = append(kinds, words.Number(a.passedOver[kind])+" "+kind)
		if slices.Contains([]string{"VerticalPodAutoscaler", "ScaledJob", "ClusterResourceQuota"}, kind) {
			limiting = append(limiting, kind)
		}
	}
	if kinds != nil {
		problems.Add(problem.Note, problem.PassedOver, "", "Passed over, as kinds that are not modelled: %s.", words.Some(kinds, 12))
	}
	if limiting != nil {
		problems.Add(problem.Warning, problem.NotModelled, "", "%s can change which pods exist and what they request. That is not modelled.", words.And(limiting))
	}
	if a.dropped > 0 {
		problems.Add(problem.Note, problem.More, "", "%s more are not listed.", words.Number(a.dropped))
	}
	for _, p := range problems {
		a.Diagnostics = append(a.Diagnostics, Diagnostic{Problem: p})
	}
}
