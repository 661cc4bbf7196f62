package kubectl

import (
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Shell runs scripts. Each line waits for the previous one to return, and the controllers run in between.
// It implements cluster.Controller.
type Shell struct {
	cluster *cluster.Cluster
	alarm   cluster.Alarm
	scripts []*script // the scripts that are still running
	started int
	updated map[int]*manifest.Item // by pod: the version that a command last wrote
}

type script struct {
	cluster.Script
	id, parent int
	next       int // the index of the line to run when the current one returns
	// The current line returns when everything that it waits for is done, or at the deadline.
	awaited  []ref
	deadline cluster.Time
	busy     bool

	failed, errExit bool
}

// Watch implements cluster.Controller.
func (s *Shell) Watch(in *cluster.Cluster) {
	s.cluster = in
	if s.updated == nil {
		s.updated = map[int]*manifest.Item{}
	}
	s.alarm = in.NewAlarm(cluster.ClientsRetry, func(int) {}) // This alarm only advances the clock to a deadline.
	in.On.ScriptRequested.Watch(func(lines cluster.Script) { s.start(lines, cluster.None) })
	in.On.Placed.Watch(func(cluster.Time) { s.work() })
	in.On.AfterSync.Add(s.work)
	in.On.Concluded.Watch(s.conclude)
}

// Fork implements cluster.Controller.
func (s *Shell) Fork() cluster.Controller {
	f := *s
	f.updated = maps.Clone(s.updated)
	f.scripts = cluster.CloneAll(s.scripts, func(run *script) { run.Lines, run.awaited = slices.Clip(run.Lines), slices.Clip(run.awaited) })
	return &f
}

// start runs the first line of a script immediately.
// While the cluster is being built, it continues up to the first line that needs pods, so that the earlier lines affect where those pods are scheduled.
func (s *Shell) start(lines cluster.Script, parent int) {
	run := &script{Script: lines, id: s.started, parent: parent}
	s.started++
	s.scripts = append(s.scripts, run)
	for s.step(run) && s.cluster.Stage == cluster.Building {
	}
}

func (s *Shell) work() bool {
	s.cluster.Charge(len(s.scripts))
	return s.cluster.Stage > cluster.Placing && slices.ContainsFunc(s.scripts, s.step)
}

func (s *script) origin(line manifest.Line) cluster.Origin {
	if line.Item != nil {
		return cluster.OriginAt(line.Item, "")
	}
	return s.Origin
}

// step advances the script by one line if it can, and reports whether it made progress.
func (s *Shell) step(run *script) bool {
	if run.busy && !s.returned(run) {
		return false
	}
	run.busy = false
	endsList := run.next == len(run.Lines) || run.Lines[run.next].Joint == command.Always
	if run.next == len(run.Lines) || run.errExit && run.failed && endsList && run.Lines[run.next-1].Joint == command.Always {
		s.end(run, "the previous command failed and `set -e` is on")
		return s.cluster.Stage > cluster.Building
	}
	line := run.Lines[run.next]
	if s.cluster.Stage == cluster.Building && s.needsPods(line) {
		return false
	}
	list := run.Lines[run.next:]
	if length := slices.IndexFunc(list[1:], func(l manifest.Line) bool { return l.Joint == command.Always }); length >= 0 {
		list = list[:length+1]
	}
	switch from := run.origin(line); {
	case endsList && list[len(list)-1].Background:
		run.next, run.failed, list = run.next+len(list), false, slices.Clone(list)
		list[len(list)-1].Background = false
		s.start(cluster.Script{Lines: list, Origin: run.Origin}, run.id)
	case line.Joint == command.IfSucceeded && run.failed:
		run.next++
		s.cluster.Note(from.Item, problem.Warning, problem.NotRun, from.Path, "The command %s doesn't run because the command before `&&` failed.", line.Title())
	case line.Joint == command.IfFailed && !run.failed:
		run.next++
	default:
		run.next++
		s.execute(run, line, from)
	}
	return true
}

func (s *Shell) needsPods(line manifest.Line) bool {
	early := []command.Verb{command.Taint, command.Label, command.Annotate, command.Cordon, command.Uncordon, command.Scale, command.Patch, command.ErrExit}
	return !slices.Contains(early, line.Verb) || slices.ContainsFunc(line.Targets, func(t command.Target) bool {
		found, _ := For(s.cluster).subjects(t)
		return (t.Kind == "Pod" || t.Kind == "ReplicaSet") && len(found) == 0
	})
}

func (s *Shell) execute(run *script, line manifest.Line, from cluster.Origin) {
	run.awaited, run.failed, run.busy, run.deadline = nil, false, true, cluster.Never
	switch {
	case line.Verb == command.ErrExit:
		run.errExit = true
	case line.Verb == command.Exit:
		run.Lines = run.Lines[:run.next]
	case line.Targets != nil:
		run.awaited, run.failed = For(s.cluster).execute(line.Kubectl, from)
	}
	if line.Verb == command.Sleep || line.Timeout > 0 && run.awaited != nil && line.Verb != command.Drain { // A drain has its own timeout for each node.
		run.deadline = s.cluster.After(line.Timeout)
		s.cluster.SetTimer(s.alarm, run.deadline, run.id)
	}
}

// returned reports whether the script's current line has finished.
func (s *Shell) returned(run *script) bool {
	in, line := s.cluster, run.Lines[run.next-1]
	if line.Verb == command.WaitJobs {
		return !slices.ContainsFunc(s.scripts, func(other *script) bool { return other.parent == run.id })
	}
	fail := func(why string) {
		run.failed = true
		if from := run.origin(line); line.Verb != command.Drain { // A drain reports its own failure.
			in.Warn("Scenario", "CommandFailed", line.Title()+": "+why)
			in.Note(from.Item, problem.Warning, problem.CommandFailed, from.Path, "The command %s fails at +%s: %s.", line.Title(), words.Duration(in.Now), why)
		}
	}
	for ; len(run.awaited) > 0; run.awaited = run.awaited[1:] {
		over, failed := For(in).poll(line.Kubectl, run.awaited[0])
		switch {
		case !over && run.deadline > in.Now:
			return false
		case !over:
			fail("timed out waiting for the condition")
			return true
		case failed && line.Verb == command.Status && in.Workloads[run.awaited[0].id].TimedOut:
			fail("the Deployment exceeded its progress deadline")
		case failed:
			fail("the object has been deleted")
		}
	}
	return line.Verb != command.Sleep || run.deadline <= in.Now
}

func (s *Shell) end(run *script, why string) {
	s.scripts = slices.DeleteFunc(slices.Clone(s.scripts), func(other *script) bool { return other == run })
	if left := run.Lines[run.next:]; len(left) > 0 {
		from, more := run.origin(left[0]), ""
		if len(left) > 1 {
			more = " The commands after it don't run either."
		}
		s.cluster.Note(from.Item, problem.Warning, problem.NotRun, from.Path, "The command %s doesn't run because %s.%s", left[0].Title(), why, more)
	}
}

func (s *Shell) conclude(cluster.Time) {
	for _, run := range s.scripts {
		if run.busy {
			s.cluster.EditsToCome = s.cluster.EditsToCome || run.next < len(run.Lines)
			s.end(run, run.Lines[run.next-1].Title()+" is still running when the simulation ends")
		}
	}
}
