// Package whatif runs the simulation again with a change, such as a failure or another latency profile, and lists how two simulations differ.
// Everything here works in steps, so that the page can show progress and cancel the work.
package whatif

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Verb is what a trial does.
type Verb string

// These are the things that a trial can do.
const (
	Wait    Verb = "wait"
	Fail    Verb = "fail"
	Drain   Verb = "drain"
	Upgrade Verb = "upgrade"
	Restart Verb = "restart"
	Scale   Verb = "scale"
	Fire    Verb = "fire" // This starts a CronJob's next run.
	Peak    Verb = "peak" // This waits until the schedules have passed their busiest time.
)

// Trial is one thing to try from the settled start. It can run as a branch, or be written as a Scenario with the same result.
type Trial struct {
	Verb      Verb
	Target    Target             // For Restart, Scale and Fire, this is a workload.
	Placement scenario.Placement // This is how the settled start was reached.
	Replicas  int                // This is for Scale.
	At        result.Time        // For Peak, this is the time to show.
	Lasts     result.Time        // This is how long the consequences last, once that is known.
}

// IsAsWritten reports whether the simulation already shows this trial, so that no Scenario needs to be added.
func (t Trial) IsAsWritten(run *result.Run) bool {
	return t.Verb == Wait && len(run.Spec().Events) == 0 && t.Placement == run.Spec().Placed()
}

// Branch starts the trial as a branch of the baseline.
func (t Trial) Branch(baseline *sim.Baseline, settled *result.Run) *sim.Simulation {
	switch t.Verb {
	case Fail:
		if t.Target.Kind == "zone" {
			return baseline.FailZone(t.Target.Nodes...)
		}
		return baseline.Fail(t.Target.Nodes...)
	case Drain:
		return baseline.Drain(t.Target.Nodes[0])
	case Upgrade:
		return baseline.Upgrade(t.Target.Nodes...)
	case Restart, Scale:
		return baseline.Command(shell.ReadScript(t.Command(), "", new(problem.List)))
	case Fire:
		return baseline.Fire(settled.FindRoot(t.Target.Name).ID())
	case Peak:
		return baseline.Until(t.Lasts)
	case Wait:
	}
	return baseline.Wait()
}

// Replay adds the simulations that run the trial again for a simulation's input.
func (t Trial) Replay(q *Queue, run *result.Run, then func(*result.Run)) {
	options := sim.Options{Now: run.Start(), Placement: &t.Placement}
	q.Settle(func() *sim.Simulation { return sim.New(run.Input(), options) }, func(settled *result.Run) {
		q.Finish(func() *sim.Simulation { return t.Branch(settled.Baseline(), settled) }, then)
	})
}

// Command is the kubectl command of a Restart or a Scale.
func (t Trial) Command() string {
	kind, rest, _ := strings.Cut(t.Target.Name, "/")
	namespace, name, _ := strings.Cut(rest, "/")
	workload := words.Shell(strings.ToLower(kind)+"/"+name) + " -n " + words.Shell(namespace)
	if t.Verb == Scale {
		return "kubectl scale " + workload + " --replicas=" + strconv.Itoa(t.Replicas)
	}
	return "kubectl rollout restart " + workload
}

// String is a clause such as "`worker-1` fails".
func (t Trial) String() string {
	name := words.Code(kube.NameIn(t.Target.Name))
	switch t.Verb {
	case Fail:
		if t.Target.Kind == "zone" {
			name = "zone " + name
		}
		return name + " fails"
	case Drain:
		return name + " is drained"
	case Upgrade:
		return "every worker is upgraded"
	case Restart:
		return name + " is restarted"
	case Scale:
		return name + " is scaled to " + words.Count(t.Replicas, "replica")
	case Fire:
		return name + " runs"
	case Peak:
		return "the CronJobs overlap"
	case Wait:
	}
	return "nothing happens"
}

// Open appends a Scenario that plays the trial to the editor's text. The new Scenario copies the settings of the existing one,
// which stays in place. An earlier what-if Scenario is removed, unless the user has added events or expectations to it.
func (t Trial) Open(run *result.Run, editor manifest.File) string {
	own, text := run.Input().Scenario, editor.Text
	if own.IsWhatIf() && own.Source.File.Name == editor.Name && len(run.Spec().Events) <= 1 && len(run.Spec().Expect) == 0 {
		own, text = own.Replaces, edit.Cut(own)
	}
	var settings scenario.Spec
	if own != nil {
		settings = own.Object.(*manifest.Scenario).Spec
		settings.Events, settings.Expect, settings.Duration = nil, nil, nil
	}
	settings.Placement = nil
	spec := cmp.Or(schema.Encode(&settings), tree.MapOf())
	if s := run.FindSchedule(t.Target.Name); t.Verb == Fire && s.Exists() {
		next, _ := run.NextFiring(s, run.Start())
		spec = spec.With("start", tree.Str(next.Add(-time.Second).UTC().Format(time.RFC3339)))
	}
	if t.Verb == Peak {
		spec = spec.With("start", tree.Str(run.Start().Format(time.RFC3339))).With("duration", tree.Str(words.Duration(t.Lasts)))
	} else if t.Verb != Upgrade { // An upgrade extends the simulation for as long as it makes progress.
		spec = spec.With("duration", tree.Str(words.Duration(max(t.Lasts+t.Lasts/4, 5*time.Minute).Truncate(time.Minute)+time.Minute)))
	}
	for _, field := range t.Fields(run) {
		spec = spec.With(field.Key, field)
	}
	return manifest.AppendDocument(text, "apiVersion: "+scenario.APIVersion+"\nkind: Scenario\nmetadata: {name: "+manifest.WhatIf+"}\n"+
		"# This Scenario overrides any other until you delete it\n# or open another what-if.\n"+tree.MapOf(spec.As("spec")).YAML())
}

// Fields returns the placement and the events of a Scenario that plays the trial.
func (t Trial) Fields(run *result.Run) (fields []*tree.Node) {
	if t.Placement != (scenario.Placement{}) {
		fields = append(fields, schema.Encode(&t.Placement).Inline().As("placement"))
	}
	switch t.Verb {
	case Restart, Scale:
		return append(fields, tree.ListOf(tree.MapOf(tree.Str("0s").As("at"), tree.Str(t.Command()).As("run")).Inline()).As("events"))
	case Fail, Drain, Upgrade:
		return append(fields, tree.ListOf(Event(run, 0, string(t.Verb), t.Target.Kind+" "+t.Target.Name)).As("events"))
	case Wait, Fire, Peak:
	}
	return fields
}
