// Package shell knows a shell's part in a paste: prompts, here-documents, and how commands are joined into a script.
package shell

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// ReadScript reads lines of commands, as an event has them. It adds what kubectl would refuse to the problems, at that path.
func ReadScript(commands, path string, problems *problem.List) []manifest.Line {
	if len(commands) > command.MaxBytes {
		problems.Add(problem.Error, problem.Limit, path, "This is longer than 64 KiB, which is the limit for a command.")
		return nil
	}
	var script ScriptWriter
	var joint command.Joint
	for rest := strings.TrimSpace(commands); rest != ""; rest = strings.TrimSpace(rest) {
		rest = rest[PromptLength(rest):]
		rest = rest[PreambleLength(rest):]
		list, end, _ := command.Split(rest)
		text, after := strings.TrimSpace(rest[:end]), command.ReadSeparator(rest[end:])
		rest = rest[max(end+after.Length, min(1, len(rest))):]
		line := manifest.Line{Joint: joint, Background: after.Background}
		kubectl, err := ParseKubectl(text)
		switch {
		case err != nil:
			f := CommandFault(err)
			problems.Add(f.Severity, f.Code, path, "%s", f.Message)
		case kubectl != nil:
			line.Command = &manifest.Command{Kubectl: kubectl, Text: text}
		case len(list) == 0: // a comment
			continue
		case list[0].Text == "echo", text == "true":
		case !IsCommand(text) || IsAWS(list[0].Text):
			problems.Invalid(path, list[0].Text, "must begin with kubectl, oc or sleep")
		}
		script.Add(line, err == nil || err.Soft)
		joint = after.Joint
	}
	return script.Lines
}

// ScriptWriter gathers the lines that can be reached.
type ScriptWriter struct {
	Lines []manifest.Line
	chain command.Chain
}

// Add takes a line with no Command for one that changes nothing.
func (w *ScriptWriter) Add(line manifest.Line, succeeds bool) {
	if line.Command == nil {
		w.chain.Skip(line.Joint, succeeds)
		return
	}
	reached := false
	line.Joint, reached = w.chain.Add(line.Joint)
	if reached {
		w.Lines = append(w.Lines, line)
	}
}

// ParseKubectl gives nil for a command that changes nothing.
func ParseKubectl(text string) (*command.Kubectl, *command.Error) {
	list, _, err := command.Split(text)
	if err != nil || len(list) == 0 {
		return nil, err
	}
	kubectl := command.ParseBuiltin(list)
	if isKubectl(list[0].Text) {
		kubectl, err = command.ParseKubectl(list)
		_, text, _ = strings.Cut(text, "|")
	}
	if kubectl == nil && err == nil && !IsAWS(list[0].Text) && MentionsChange(text) {
		err = &command.Error{
			Word: list[0], Soft: true,
			Message: "Shell code such as a loop or a pipe is not run, so this does nothing. Give each command a line of its own, or use -l.",
		}
	}
	return kubectl, err
}

// IsBuiltin reports whether a line is one of the shell's own commands that bear on time or on errors.
func IsBuiltin(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	if !slices.Contains([]string{"sleep", "wait", "exit", "set"}, strings.TrimSuffix(first, ";")) {
		return false
	}
	list, _, _ := command.Split(text)
	return command.ParseBuiltin(list) != nil
}

// CommandFault is the fault for a command's error. It is nil if that is.
func CommandFault(err *command.Error) *manifest.Fault {
	if err == nil {
		return nil
	}
	f := manifest.NewFault(problem.Command, err.Word.From, err.Word.To, err.Message)
	if err.Limit {
		f.Code = problem.Limit
	} else if err.Soft {
		f.Severity, f.Code = problem.Warning, problem.NotModeled
	}
	return f
}
