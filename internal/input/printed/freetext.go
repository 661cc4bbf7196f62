package printed

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// kubectl describe prints some values as they are, so their later lines have no indentation and may look like anything.
// Such a value is known to have ended only when the line that kubectl prints after it appears.

// freeText is one kind of value that may span lines.
type freeText struct {
	opens, closes func(line string) bool
	// nested is set if the value is indented under another field. ownsLast is set if the closing line is the value's own last line.
	nested, ownsLast bool
	// breaks reports whether a line shows that the closing line was cut from the paste.
	breaks func(line string) bool
	// endsObject is set if the value may be the last in its description. kubectl prints two blank lines before the next description.
	endsObject bool
	// longest is how many bytes to search for the closing line.
	longest int
}

func begins(prefixes ...string) func(string) bool {
	return func(line string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
	}
}

var (
	isEventRow   = begins("Normal ", "Warning ")
	isProbe      = begins("Liveness:", "Readiness:", "Startup:")
	endsAPaste   = begins("Name:", "Events:", "apiVersion:", "---", "```", "$ ")
	endsAnObject = begins("Namespace:", "Containers:", "Events:")
)

func hasProbeTimes(line string) bool { return strings.Contains(line, "] delay=") }

// A termination message has at most 4 KiB and an event at most 1 KiB, but kubectl pads their tabs with spaces.
var freeTexts = []freeText{
	{opens: begins("Message:"), closes: begins("Exit Code:"), nested: true, breaks: begins("Restart Count:"), longest: 16 << 10},
	{opens: begins("Message:"), closes: begins("IP:", "SeccompProfile:", "Source:"), breaks: endsAnObject, longest: 16 << 10},
	{opens: begins("Description:"), closes: begins("Annotations:"), breaks: endsAnObject, longest: 16 << 10},
	{opens: begins("Annotations:"), closes: begins("Provisioner:"), breaks: begins("Name:", "Events:"), longest: 16 << 10},
	{opens: begins("Parameters:"), closes: begins("AllowVolumeExpansion:", "MountOptions:", "ReclaimPolicy:"), breaks: endsAnObject, longest: 16 << 10},
	{
		opens: func(line string) bool {
			return isProbe(line) && strings.Contains(line, " exec [") && !hasProbeTimes(line)
		},
		closes: hasProbeTimes, nested: true, ownsLast: true, breaks: begins("Environment:", "Mounts:"), longest: 16 << 10,
	},
	{opens: isNodeCondition, closes: func(line string) bool { return isNodeCondition(line) || line == "Addresses:" }, nested: true, breaks: endsAPaste, longest: 4 << 10},
	{opens: isEventRow, closes: isEventRow, nested: true, endsObject: true, breaks: endsAPaste, longest: 2 << 10},
}

// ValueEnd returns the offset after the last line of the value that starts on this line of a description. The margin is the description's own indentation.
func ValueEnd(text string, first lines.Line, margin int) int {
	for _, kind := range freeTexts {
		if kind.nested == (first.Indent > margin) && kind.opens(first.Content) {
			return kind.end(text, first)
		}
	}
	return first.Next
}

func (kind freeText) end(text string, first lines.Line) int {
	// What the user adds after a description nearly always follows a blank line, and a value's later lines nearly never do.
	isGlued := lines.At(text, first.Next).Content != ""
	for at, blanks := first.Next, 0; at < min(len(text), first.Next+kind.longest); {
		l := lines.At(text, at)
		closes := kind.closes(l.Content)
		switch {
		case closes && kind.ownsLast && !isProbe(l.Content):
			return l.Next
		case closes && !kind.ownsLast && (l.Indent == first.Indent || l.Content == "Addresses:"):
			return l.From
		case kind.endsObject && strings.HasPrefix(l.Content, "Name:") && isGlued && blanks >= 2:
			return l.From
		case kind.breaks(l.Content), l.Indent == first.Indent && (kind.opens(l.Content) || isProbe(l.Content)):
			return first.Next
		}
		at, blanks = l.Next, blanks+1
		if l.Content != "" {
			blanks = 0
		}
	}
	return first.Next
}
