package manifest

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Scenario is the Scenario document, with the commands and objects inside its events read.
type Scenario struct {
	scenario.Scenario
	Steps []Step `name:"-"`
	// Refusals are the commands that kubectl would not take. As in a shell, the rest still runs.
	Refusals problem.List `name:"-"`
}

// Step is one event, ready to happen.
type Step struct {
	*scenario.Event
	Path    string
	Script  []Line
	Applied *Entry
}

func (s *Scenario) prepare() problem.List {
	problems := s.Validate()
	if zone := s.Spec.ControllerTimeZone; zone != "" {
		checkZone(&problems, "spec.controllerTimeZone", zone)
	}
	for i := range s.Spec.Events {
		step := Step{Event: &s.Spec.Events[i], Path: tree.Index("spec.events", i)}
		if step.Run != "" {
			step.readCommands(&s.Refusals)
		}
		if step.Apply != nil {
			step.readApplied(&problems)
		}
		s.Steps = append(s.Steps, step)
	}
	return problems
}

func (s *Step) readCommands(problems *problem.List) {
	path := s.Path + ".run"
	if len(s.Run) > command.MaxBytes {
		problems.Add(problem.Error, problem.Limit, path, "This is longer than 64 KiB, which is the limit for a command.")
		return
	}
	var script scriptWriter
	var joint command.Joint
	for rest := strings.TrimSpace(s.Run); rest != ""; rest = strings.TrimSpace(rest) {
		rest = rest[promptLength(rest):]
		rest = rest[preambleLength(rest):]
		list, end, _ := command.Split(rest)
		text, after := strings.TrimSpace(rest[:end]), command.ReadSeparator(rest[end:])
		rest = rest[max(end+after.Length, min(1, len(rest))):]
		line := Line{Joint: joint, Background: after.Background}
		kubectl, err := parseKubectl(text)
		switch {
		case err != nil:
			f := commandFault(err)
			problems.Add(f.Severity, f.Code, path, "%s", f.Message)
		case kubectl != nil:
			line.Command = &Command{Kubectl: kubectl, Text: text}
		case len(list) == 0: // a comment
			continue
		case list[0].Text == "echo", text == "true":
		case !isCommand(text) || isAWS(list[0].Text):
			problems.Invalid(path, list[0].Text, "must begin with kubectl, oc or sleep")
		}
		script.add(line, err == nil || err.Soft)
		joint = after.Joint
	}
	s.Script = script.lines
}

func (s *Step) readApplied(problems *problem.List) {
	path := s.Path + ".apply"
	if s.Apply.Tree.Value("kind") == "Scenario" {
		problems.Forbidden(path, "a Scenario cannot apply another")
		return
	}
	s.Applied = readObject(s.Apply.Tree, path, context{})
	for _, p := range s.Applied.Problems {
		p.Path = tree.Join(path, p.Path)
		*problems = append(*problems, p)
	}
	if _, scheduled := s.Applied.Object.(dialect.Scheduled); scheduled {
		problems.Add(problem.Warning, problem.NotModelled, path, "%s is read only at the start, so this event does nothing.", words.Capital(words.A(s.Applied.Kind)))
	}
	if s.Applied.Object == nil && s.Applied.Kind != "" {
		problems.Add(problem.Warning, problem.NotModelled, path, "%s is not modelled, so this event does nothing.", words.Capital(words.A(s.Applied.Kind)))
	}
}

// Within returns the item for an object that stands inside this one's text.
func (it *Item) Within(entry *Entry) *Item {
	inner := *entry
	inner.Path = it.fullPath(entry.Path)
	return &Item{Entry: &inner, Source: it.Source}
}
