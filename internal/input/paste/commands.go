package paste

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// shellState is the state that one command passes on to the lines after it.
type shellState struct {
	heredoc   string          // the word that ends the open here-document, or ""
	namespace string          // the namespace of the command that reads the here-document
	joints    []command.Joint // the operators since the last command that was kept
	copied    int             // the number of bytes copied to blank out prompts
}

func takeHeredocEnd(s *splitter, l lines.Line) (int, bool) {
	if l.Content != s.shell.heredoc || s.open.holds(l) {
		return 0, false
	}
	s.flush(l.From)
	s.use(l.From, l.Next)
	s.shell.heredoc, s.shell.namespace = "", ""
	return l.Next, true
}

// takeCommand consumes a command, and any commands that are chained to it with ; or &&.
func takeCommand(s *splitter, l lines.Line) (int, bool) {
	prompt := shell.PromptLength(l.Content)
	if prompt == 0 && (s.isMarkdownSentence(l) || !s.beginsCommand(l.Content)) {
		return 0, false
	}
	s.flush(l.From)
	if prompt > 0 {
		s.clues |= isTranscript
	}
	next, chained := s.cutCommand(l.From + l.Indent + prompt)
	for chained && next < len(s.text) && len(s.pieces) <= MaxPieces {
		next, chained = s.cutCommand(next)
	}
	return next, true
}

// beginsCommand reports whether a line starts a command. Builtins such as sleep count only after another command.
func (s *splitter) beginsCommand(content string) bool {
	return shell.IsCommand(content[shell.PreambleLength(content):]) || shell.BeginsEcho(content) || (s.has(hasCommands) || strings.HasPrefix(content, "set ")) && shell.IsBuiltin(content)
}

// cutCommand consumes one command. It returns the offset to continue from, and whether another command follows there.
func (s *splitter) cutCommand(from int) (next int, chained bool) {
	preamble := shell.PreambleLength(lines.At(s.text[:min(len(s.text), from+shell.LongestPreamble)], from).Content)
	captured := strings.HasSuffix(s.text[from:from+preamble], "(")
	from += preamble
	words, length, err := command.Split(s.text[from:])
	if err != nil && err.Limit {
		s.add(manifest.CommandLine, from, from+length, manifest.Inherited{})
		return len(s.text), false
	}
	state := &s.shell
	state.heredoc, state.namespace = shell.HeredocOf(words), ""
	if state.heredoc != "" {
		state.namespace = shell.NamespaceOf(words)
	}
	text := strings.TrimRight(s.text[from:from+length], " \t\r")
	if captured {
		text = strings.TrimSuffix(text, ")")
	}
	end := from + length
	after := command.ReadSeparator(s.text[end:])
	if state.joints == nil {
		state.joints = []command.Joint{command.Always}
	}
	switch _, pipe := shell.EchoedManifest(words); {
	case pipe != nil:
		s.add(manifest.Echoed, from, from+len(text), manifest.Inherited{Namespace: shell.NamespaceOf(pipe)})
	case state.heredoc != "":
		s.use(from, end)
	case shell.IsCommand(text) || shell.IsBuiltin(text) || shell.MentionsChange(text):
		s.add(s.formOf(text, state.joints), from, from+len(text), manifest.Inherited{})
		added := &s.pieces[len(s.pieces)-1]
		added.Joints, added.Background = state.joints, after.Background
		state.joints = nil
		s.clues |= hasCommands
	}
	state.joints = append(state.joints, after.Joint)
	if after.Continues && state.heredoc == "" {
		return end + after.Length, true
	}
	rest := lines.At(s.text, end)
	if state.heredoc != "" {
		s.use(end, rest.Next)
		s.blankHeredocPrompts(rest.Next)
	}
	return rest.Next, false
}

// formOf decides whether a command runs as part of the script. An object that is created before anything takes time is read like a manifest instead.
func (s *splitter) formOf(text string, joints []command.Joint) manifest.Form {
	kubectl, _ := shell.ParseKubectl(text)
	switch {
	case kubectl == nil:
	case kubectl.Verb != command.Create:
		if !slices.Contains([]command.Verb{command.Taint, command.Label, command.Annotate, command.Cordon, command.ErrExit}, kubectl.Verb) {
			s.clues |= hasWaited
		}
	case kubectl.FromCronJob == "" && (kubectl.DryRun || !s.has(hasWaited) && !slices.Contains(joints, command.IfFailed)):
		return manifest.Creation
	}
	return manifest.CommandLine
}

// blankHeredocPrompts overwrites the "> " that a shell prints before each line, keeping all offsets.
func (s *splitter) blankHeredocPrompts(from int) {
	var body []byte
	for at := from; at < len(s.text); {
		l := lines.At(s.text, at)
		prompt, rest, found := strings.Cut(l.Content, ">")
		if !found || prompt != "" && !strings.HasSuffix(prompt, "heredoc") {
			break
		}
		body = append(body, strings.Repeat(" ", l.Indent+len(prompt)+1)+s.text[at+l.Indent+len(prompt)+1:l.Next]...)
		at = l.Next
		if strings.TrimSpace(rest) == s.shell.heredoc {
			break
		}
	}
	s.shell.copied += len(s.text)
	if body != nil && s.shell.copied < 16*manifest.MaxBytes {
		s.text = s.text[:from] + string(body) + s.text[from+len(body):]
	}
}

// takeHereString consumes the lines that open and close a PowerShell here-string.
func takeHereString(s *splitter, l lines.Line) (int, bool) {
	switch content := l.Content; {
	case content == "@'", content == `@"`:
		s.flush(l.From)
		s.shell.namespace = s.hereStringNamespace(l.Next)
	case strings.HasPrefix(content, "'@"), strings.HasPrefix(content, `"@`) && strings.Contains(content, "| "):
		s.flush(l.From)
		s.use(l.From, l.Next)
		s.shell.namespace = ""
	default:
		return 0, false
	}
	return l.Next, true
}

// hereStringNamespace finds the -n of the command into which PowerShell pipes a here-string.
func (s *splitter) hereStringNamespace(at int) string {
	for at < len(s.text) {
		l := lines.At(s.text, at)
		at = l.Next
		if strings.HasPrefix(l.Content, "'@") || strings.HasPrefix(l.Content, `"@`) || l.Content == "@'" || l.Content == `@"` {
			_, piped, _ := strings.Cut(l.Content, "|")
			words, _, _ := command.Split(piped)
			return shell.NamespaceOf(words)
		}
	}
	return ""
}
