package load

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/terraform"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/text/hcl"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func overLimit(message string) *manifest.Input {
	return &manifest.Input{OverLimit: true, Diagnostics: []manifest.Diagnostic{{Problem: problem.Problem{Severity: problem.Error, Code: problem.Limit, Message: message}}}}
}

const (
	maxSchedules = 50_000
	maxUnread    = 200_000 // This limit applies to each file.
)

const tooManyPieces = "The input is over the limit of 1,000,000 documents and list items. Leave out kinds or namespaces that you don't need."

// tooMany is the message for an input that has more nodes, pods or schedules than the limit allows.
func tooMany(count int64, limit int, things string) string {
	return fmt.Sprintf("The input has %s %s, but the limit is %s. Remove some of them.", words.Number(int(count)), things, words.Number(limit))
}

// maxDiagnostics keeps a badly broken input from producing more diagnostics than anyone can read.
const maxDiagnostics = 500

type assembler struct {
	*manifest.Input
	namesakes   map[string]int
	expressions int
	dropped     int
	crontab     bool
}

// assemble puts the files' objects together, leaving out those with errors.
func assemble(files []*loadedFile, editor string) *manifest.Input {
	count := 0
	var blocks []*hcl.Item
	for _, f := range files {
		count += len(f.items)
		for _, source := range f.sources {
			if block := parsedOf(source).block; block != nil {
				blocks = append(blocks, block)
			}
		}
	}
	a := &assembler{Input: manifest.NewInput(count), namesakes: map[string]int{}}
	module, hasWindow := terraform.ModuleOf(blocks), slices.ContainsFunc(blocks, terraform.IsWindowBlock)
	var partial []*manifest.Item
	for _, f := range files {
		a.Files = append(a.Files, f.file)
		if refusal := a.addFaults(f); refusal != nil {
			return refusal
		}
		for _, item := range f.items {
			switch block := parsedOf(item.Source).block; {
			case terraform.IsWindowBlock(block):
				a.add(&manifest.Item{Entry: module.ReadWindow(block), Source: item.Source})
			case block != nil && hasWindow: // The module has already collected this block's values.
			case item.Source.IsPrinted():
				partial = append(partial, item)
			default:
				a.add(item)
			}
		}
		a.noteUnread(f, editor != "" && f.file.Name == editor || f.file.Failure != nil)
		a.Script = append(a.Script, f.script()...)
	}
	a.addPartial(partial)
	if refusal := a.checkSize(); refusal != nil {
		return refusal
	}
	a.Scenario = a.Find("Scenario")
	a.HasDump = slices.ContainsFunc(a.Items, func(it *manifest.Item) bool { return it.IsDumped() || it.Replaces != nil && it.Replaces.IsDumped() })
	a.Taken = manifest.TakenAt(a.Items)
	a.Taken.Newest = kube.Later(a.Taken.Newest, kube.Time{Time: takenAt(partial).UTC()}) // A description also shows when a node renewed its lease.
	a.TellsJobsApart = a.TellsJobsApart || relabels(a.Input)
	a.addSamplePod()
	a.summarize()
	return a.Input
}

// addFaults reports the syntax errors and the cluster messages in a file. If a piece exceeds a limit, it returns an Input that has only that error.
func (a *assembler) addFaults(f *loadedFile) *manifest.Input {
	if failure := f.file.Failure; failure != nil {
		a.Broken = a.Broken || failure.Severity == problem.Error
		d := manifest.Diagnostic{Problem: *failure}
		if f.file.Line > 0 {
			d.Source, d.Fault = &manifest.Source{File: f.file}, &manifest.Fault{Problem: *failure}
		}
		a.report(d)
	}
	for _, source := range f.sources {
		p := parsedOf(source)
		a.TellsJobsApart = a.TellsJobsApart || p.namesJobLabels
		if p.Fault != nil && (source.Form != manifest.Table || p.Entries == nil) {
			if p.Fault.Code == problem.Limit {
				return &manifest.Input{OverLimit: true, Diagnostics: []manifest.Diagnostic{source.Diagnose(p.Fault)}}
			}
			a.Broken = a.Broken || p.Fault.Severity == problem.Error
			d := source.Diagnose(p.Fault)
			if p.Fault.Repairs {
				offerRepair(&d, f)
			}
			a.report(d)
		}
		a.addMessages(source)
	}
	return nil
}

func (a *assembler) report(d manifest.Diagnostic) {
	if len(a.Diagnostics) < maxDiagnostics || d.Severity == problem.Error && len(a.Diagnostics) < 2*maxDiagnostics {
		a.Diagnostics = append(a.Diagnostics, d)
	} else {
		a.dropped++
	}
}

func (a *assembler) add(item *manifest.Item) {
	if item.IsBare() {
		a.expressions++
		item = renamed(item, kube.ID(manifest.BareKind, "", strconv.Itoa(a.expressions)))
	}
	for _, p := range item.Problems {
		if p.Code != problem.Crontab || !a.crontab { // The note about crontabs is shown only once.
			a.report(item.Diagnose(p))
		}
		a.crontab = a.crontab || p.Code == problem.Crontab
	}
	if scenario, ok := item.Object.(*manifest.Scenario); ok {
		for _, p := range scenario.Refusals {
			a.report(item.Diagnose(p))
		}
		for _, step := range scenario.Steps {
			if step.Applied != nil {
				a.Mention(step.Applied.Kind)
			}
		}
	}
	a.Mention(item.Kind)
	earlier := a.Find(item.Key())
	switch {
	case item.Problems.FirstError() != nil:
		a.Refused = append(a.Refused, item.ID)
		a.Broken = a.Broken || item.ID == ""
	case item.Object == nil && item.Kind == manifest.WindowKind: // This window has already been reported with a warning.
	case item.Object == nil:
		a.Ignored[item.Kind]++
		a.FirstIgnored[item.Kind] = cmp.Or(a.FirstIgnored[item.Kind], item)
	case item.Kind == "Command" && len(item.Object.(*manifest.Command).Targets) == 0: // Shell builtins appear only in the script.
	case earlier == nil:
		a.Put(item)
	case item.Terraform: // for_each can create several windows with the same name.
		a.namesakes[item.ID]++
		a.add(renamed(item, item.ID+"-"+strconv.Itoa(a.namesakes[item.ID]+1)))
	case item.Kind == manifest.WindowKind || item.Object.Head().Metadata.GenerateName != "" && !item.Object.Head().Metadata.Live():
		a.add(renamed(item, item.ID+"-"+strconv.Itoa(len(a.Items)+1))) // These names don't have to be unique.
	default:
		a.override(earlier, item)
	}
}

func renamed(item *manifest.Item, id string) *manifest.Item {
	entry := *item.Entry
	entry.ID = id
	return &manifest.Item{Entry: &entry, Source: item.Source}
}

func (a *assembler) override(earlier, item *manifest.Item) {
	replacement := &manifest.Item{Entry: item.Entry, Source: item.Source, Replaces: earlier}
	a.Put(replacement)
	if earlier.Source.Text == item.Source.Text || item.IsWhatIf() {
		return
	}
	outcome := "This definition replaces the earlier one."
	if _, isWorkload := item.Object.(kube.Workload); isWorkload && earlier.Object.Head().Metadata.Live() && !item.Object.Head().Metadata.Live() {
		outcome = a.applyOver(replacement)
	}
	severity := problem.Warning
	if earlier.Source.File != item.Source.File {
		severity = problem.Note
	}
	place := fmt.Sprintf("on line %d of %s", earlier.Source.Locate(0, 0).Line, words.Code(earlier.Source.File.Name))
	if earlier.Source.File.IsLive {
		place = "in the cluster"
	}
	a.report(item.Diagnose(problem.Problem{Severity: severity, Code: problem.Redefined, Path: "metadata.name",
		Message: fmt.Sprintf("%s is already defined %s. %s", words.Code(item.ID), place, outcome)}))
}

// applyOver merges a manifest into the live workload that it overrides, and returns a message that describes the outcome.
func (a *assembler) applyOver(item *manifest.Item) string {
	live := item.Replaces.Stored()
	merged, err := live.Merged(item)
	if err != nil {
		return fmt.Sprintf("This definition replaces the live object, because `kubectl apply` would fail with this error: %s", words.Sentence(err.Error()))
	}
	item.Entry = merged.Entry
	const outcome = "This definition is merged into the live object, as `kubectl apply` would do."
	if live.Applied == nil {
		return outcome + " Fields that you omit are kept, because the live object has no `last-applied-configuration` annotation. " +
			"To remove a field, set it to `null`."
	}
	return outcome
}

// checkSize rejects an input with too many objects. It doesn't add pods to replicas, because a dump has the same pods as both.
func (a *assembler) checkSize() *manifest.Input {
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
	case nodes > manifest.MaxNodes:
		return overLimit(tooMany(nodes, manifest.MaxNodes, "nodes"))
	case schedules > maxSchedules:
		return overLimit(tooMany(schedules, maxSchedules, "schedules"))
	case max(pods, replicas) > manifest.MaxPods:
		return overLimit(fmt.Sprintf("The input asks for %s pods, but the limit is %s. Lower the replica counts, or leave out some namespaces.",
			words.Number(int(max(pods, replicas))), words.Number(manifest.MaxPods)))
	}
	return nil
}

func (a *assembler) summarize() {
	var problems problem.List
	var kinds, limiting []string
	for _, kind := range kube.Keys(a.Ignored) {
		kinds = append(kinds, words.Number(a.Ignored[kind])+" "+kind)
		if slices.Contains([]string{"VerticalPodAutoscaler", "ScaledJob", "ClusterResourceQuota"}, kind) {
			limiting = append(limiting, kind)
		}
	}
	if kinds != nil {
		problems.Add(problem.Note, problem.PassedOver, "", "kubewhen skipped objects whose kind it doesn't model: %s.", words.Some(kinds, 12))
	}
	if limiting != nil {
		problems.Add(problem.Warning, problem.NotModeled, "",
			"The results may differ from your cluster. kubewhen doesn't model %s objects, which can change which pods exist and what they request.", words.And(limiting))
	}
	if a.dropped > 0 {
		problems.Add(problem.Note, problem.More, "", "%s more %s not shown.", words.Number(a.dropped), words.Pick(a.dropped, "message is", "messages are"))
	}
	for _, p := range problems {
		a.Diagnostics = append(a.Diagnostics, manifest.Diagnostic{Problem: p})
	}
}
