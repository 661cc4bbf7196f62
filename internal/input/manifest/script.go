package manifest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// Command is a kubectl line, or one of the shell's that bears on time.
type Command struct {
	kube.Header
	*command.Kubectl
	Text string
}

// Title names it in a sentence, with none of its values.
func (c *Command) Title() string {
	if c.Targets == nil {
		return strconv.Quote(strings.Fields(c.Text)[0])
	}
	title, first := string(c.Verb)+" "+strings.ToLower(c.Targets[0].Kind), c.Targets[0].Names
	if len(first) > 0 {
		title += "/" + first[0]
	}
	return strconv.Quote(title)
}

// Line is a command in its script.
type Line struct {
	*Command
	Item       *Item // nil in a Scenario
	Joint      command.Joint
	Background bool
}

// scriptWriter gathers the lines that can be reached.
type scriptWriter struct {
	lines []Line
	chain command.Chain
}

// add takes a line with no Command for one that changes nothing.
func (w *scriptWriter) add(line Line, succeeds bool) {
	if line.Command == nil {
		w.chain.Skip(line.Joint, succeeds)
		return
	}
	reached := false
	line.Joint, reached = w.chain.Add(line.Joint)
	if reached {
		w.lines = append(w.lines, line)
	}
}

// parseKubectl gives nil for a command that changes nothing.
func parseKubectl(text string) (*command.Kubectl, *command.Error) {
	list, _, err := command.Split(text)
	if err != nil || len(list) == 0 {
		return nil, err
	}
	kubectl := command.ParseBuiltin(list)
	if isKubectl(list[0].Text) {
		kubectl, err = command.ParseKubectl(list)
		_, text, _ = strings.Cut(text, "|")
	}
	if kubectl == nil && err == nil && !isAWS(list[0].Text) && mentionsChange(text) {
		err = &command.Error{
			Word: list[0], Soft: true,
			Message: "Shell code such as a loop or a pipe is not run, so this does nothing. Give each command a line of its own, or use -l.",
		}
	}
	return kubectl, err
}

func isBuiltin(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	if !slices.Contains([]string{"sleep", "wait", "exit", "set"}, strings.TrimSuffix(first, ";")) {
		return false
	}
	list, _, _ := command.Split(text)
	return command.ParseBuiltin(list) != nil
}

// script gives the commands that were pasted into a file.
func (f *loadedFile) script() []Line {
	var script scriptWriter
	next := 0
	for _, source := range f.sources {
		items := f.items[next : next+len(source.entries)]
		next += len(items)
		for i, joint := range source.joints {
			line, own := Line{Joint: joint}, i == len(source.joints)-1
			if own && len(items) == 1 && items[0].Kind == "Command" {
				line.Command, line.Item, line.Background = items[0].Object.(*Command), items[0], source.background
			}
			script.add(line, !own || source.firstError() == "")
		}
	}
	return script.lines
}

// relabels reports whether a command or an event may change a pod, whose controller then looks at its labels again.
func (in *Input) relabels() bool {
	edits := func(l Line) bool {
		return slices.Contains([]command.Verb{command.Label, command.Annotate, command.Patch, command.SetImage, command.Delete}, l.Verb)
	}
	return slices.ContainsFunc(in.Script, edits) || in.Scenario != nil &&
		slices.ContainsFunc(in.Scenario.Object.(*Scenario).Steps, func(s Step) bool { return s.Applied != nil || slices.ContainsFunc(s.Script, edits) })
}
