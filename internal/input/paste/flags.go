package paste

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// flagIn returns the part of a line that starts with a long flag, without the bullet or the backticks of a list in a document. It returns "" for other lines.
func flagIn(content string) string {
	if bullet, rest, _ := strings.Cut(content, " "); slices.Contains([]string{"•", "◦", "·", "-", "*"}, bullet) {
		content = rest
	}
	content = strings.Trim(content, " \t`")
	if strings.HasPrefix(content, "--") {
		return content
	}
	return ""
}

func flagName(flag string) string {
	name, _, _ := strings.Cut(strings.ReplaceAll(flag, "=", " "), " ")
	return name
}

// IsFlags reports whether a line starts with flags that are read without their command.
func IsFlags(content string) bool {
	name := flagName(flagIn(content))
	return name == gateFlag || command.IsWindowFlag(name)
}

const gateFlag = "--feature-gates"

// takesFlags reports whether a line of flags stands on its own. A dash may instead start an item in the open document's list of arguments.
func (s *splitter) takesFlags(l lines.Line) bool {
	return IsFlags(l.Content) && (s.open.mayBeProse() || !strings.HasPrefix(l.Content, "- "))
}

func takeGateFlag(s *splitter, l lines.Line) (int, bool) {
	flag := flagIn(l.Content)
	if flagName(flag) != gateFlag || !s.takesFlags(l) {
		return 0, false
	}
	s.flush(l.From)
	from := l.From + l.Indent + strings.Index(l.Content, flag)
	s.add(manifest.GateFlag, from, from+len(flag), manifest.Inherited{})
	return l.Next, true
}

// takeWindowFlags consumes the flags of one maintenance window. They may be on separate lines, and a flag that is repeated starts the next window.
func takeWindowFlags(s *splitter, first lines.Line) (int, bool) {
	if flagIn(first.Content) == "" || !s.takesFlags(first) {
		return 0, false
	}
	s.flush(first.From)
	from, next := first.From+first.Indent+strings.Index(first.Content, "--"), first.Next
	var joined string // This is the flags on one line, each at its original offset.
	var names []string
	for l := first; l.From < len(s.text) && l.From-from < command.MaxBytes; l = lines.At(s.text, l.Next) {
		flag := strings.TrimRight(flagIn(l.Content), " \\^")
		if l.Content == "" {
			continue
		}
		if !command.IsWindowFlag(flagName(flag)) || slices.Contains(names, flagName(flag)) {
			break
		}
		at := l.From + l.Indent + strings.Index(l.Content, flag)
		joined += strings.Repeat(" ", at-from-len(joined)) + flag
		names, next = append(names, flagName(flag)), l.Next
	}
	s.add(manifest.WindowFlags, from, from+len(joined), manifest.Inherited{})
	s.pieces[len(s.pieces)-1].Text = joined
	return next, true
}
