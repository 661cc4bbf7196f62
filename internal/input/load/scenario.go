package load

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func readEvents(s *manifest.Scenario) problem.List {
	problems := s.Validate()
	if zone := s.Spec.ControllerTimeZone; zone != "" {
		manifest.CheckZone(&problems, "spec.controllerTimeZone", zone)
	}
	for i := range s.Spec.Events {
		step := manifest.Step{Event: &s.Spec.Events[i], Path: tree.Index("spec.events", i)}
		if step.Run != "" {
			step.Script = shell.ReadScript(step.Run, step.Path+".run", &s.Refusals)
		}
		if step.Apply != nil {
			readApplied(&step, &problems)
		}
		s.Steps = append(s.Steps, step)
	}
	return problems
}

func readApplied(s *manifest.Step, problems *problem.List) {
	path := s.Path + ".apply"
	if s.Apply.Tree.Value("kind") == "Scenario" {
		problems.Forbidden(path, "a Scenario can't apply another Scenario")
		return
	}
	s.Applied = manifest.ReadObject(s.Apply.Tree, path, manifest.Inherited{})
	for _, p := range s.Applied.Problems {
		p.Path = tree.Join(path, p.Path)
		*problems = append(*problems, p)
	}
	if _, scheduled := s.Applied.Object.(dialect.Scheduled); scheduled {
		problems.Add(problem.Warning, problem.NotModeled, path,
			"This event has no effect, because %s is read only when the simulation starts. Move it to a document of its own.", words.A(s.Applied.Kind))
	}
	if s.Applied.Object == nil && s.Applied.Kind != "" {
		problems.Add(problem.Warning, problem.NotModeled, path, "This event has no effect, because kubewhen doesn't model %s objects.", s.Applied.Kind)
	}
}

// script gives the commands that were pasted into a file.
func (f *loadedFile) script() []manifest.Line {
	var script shell.ScriptWriter
	next := 0
	for at, source := range f.sources {
		piece, p := &f.pieces[at], parsedOf(source)
		items := f.items[next : next+len(p.Entries)]
		next += len(items)
		for i, joint := range piece.Joints {
			line, own := manifest.Line{Joint: joint}, i == len(piece.Joints)-1
			if own && len(items) == 1 && items[0].Kind == "Command" {
				line.Command, line.Item, line.Background = items[0].Object.(*manifest.Command), items[0], piece.Background
			}
			script.Add(line, !own || p.FirstError() == nil)
		}
	}
	return script.Lines
}

// relabels reports whether a command or an event may change a pod, whose controller then looks at its labels again.
func relabels(in *manifest.Input) bool {
	edits := func(l manifest.Line) bool {
		return slices.Contains([]command.Verb{command.Label, command.Annotate, command.Patch, command.SetImage, command.Delete}, l.Verb)
	}
	return slices.ContainsFunc(in.Script, edits) || in.Scenario != nil &&
		slices.ContainsFunc(in.Scenario.Object.(*manifest.Scenario).Steps, func(s manifest.Step) bool { return s.Applied != nil || slices.ContainsFunc(s.Script, edits) })
}

// readAnyObject is like manifest.ReadObject, but it also reads the events of a Scenario.
func readAnyObject(n *tree.Node, path string, inherited manifest.Inherited) *manifest.Entry {
	entry := manifest.ReadObject(n, path, inherited)
	if s, isScenario := entry.Object.(*manifest.Scenario); isScenario && entry.Problems.FirstError() == nil {
		entry.Problems = append(entry.Problems, readEvents(s)...)
	}
	return entry
}
