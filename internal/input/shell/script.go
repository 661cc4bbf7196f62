// Package shell recognizes shell syntax in pasted input: prompts, here-documents, and the operators that join commands into a script.
package shell

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// ReadScript reads the commands of a Scenario's run event. For each command that kubectl would reject, it adds a problem at the path.
func ReadScript(commands, path string, problems *problem.List) []manifest.Line {
	if len(commands) > command.MaxBytes {
		problems.Add(problem.Error, problem.Limit, path, "This script is over the limit of 64 KiB. Split it across several events.")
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
		kubectl, err := ParseScripted(text)
		switch {
		case err != nil:
			f := CommandFault(err)
			problems.Add(f.Severity, f.Code, path, "%s", f.Message)
		case kubectl != nil:
			line.Command = &manifest.Command{Kubectl: kubectl, Text: text}
		case len(list) == 0: // The line is a comment.
			continue
		case list[0].Text == "echo", text == "true":
		case !IsCommand(text) || IsAWS(list[0].Text):
			problems.Invalid(path, list[0].Text, "each command must start with `kubectl`, `oc` or `sleep`")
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

// Add appends a line if it can be reached. Pass a line without a Command for a command that changes nothing.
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

// ParseKubectl reads a kubectl command or a shell builtin. It returns nil for a command that changes nothing.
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
			Message: "This has no effect, because kubewhen doesn't run shell code such as loops and pipes. Put each command on its own line, or select objects with `-l`.",
		}
	}
	return kubectl, err
}

// ParseScripted is like ParseKubectl for a command that runs in a script. It also rejects an object that the API server would refuse to create.
func ParseScripted(text string) (*command.Kubectl, *command.Error) {
	kubectl, err := ParseKubectl(text)
	whole := command.Word{To: len(text)}
	switch {
	case kubectl == nil || kubectl.Manifest == nil:
	case kubectl.DryRun:
		return nil, &command.Error{Word: whole, Soft: true, Message: command.DryRunNote}
	case kubectl.FromCronJob == "":
		if refusal := manifest.ReadObject(kubectl.Manifest, "", manifest.Inherited{}).Problems.FirstError(); refusal != nil {
			return nil, &command.Error{Word: whole, Message: refusal.Message}
		}
	}
	return kubectl, err
}

// IsBuiltin reports whether a line is a shell builtin that affects timing or error handling.
func IsBuiltin(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	if !slices.Contains([]string{"sleep", "wait", "exit", "set"}, strings.TrimSuffix(first, ";")) {
		return false
	}
	list, _, _ := command.Split(text)
	return command.ParseBuiltin(list) != nil
}

// CommandFault converts a command's error into a fault. It returns nil if there is no error.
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
