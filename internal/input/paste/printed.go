package paste

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/printed"
	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

func takeTable(s *splitter, first lines.Line) (int, bool) {
	columns, _ := printed.ColumnsOf(first.Content)
	if columns == nil {
		return 0, false
	}
	return s.cutPrinted(manifest.Table, first, func(l lines.Line, _ bool) bool {
		again, isRow := printed.ColumnsOf(l.Content)
		if again != nil { // A row may begin with the name of a command, such as a pod named sleep.
			return isRow && columns.Fits(l.Content)
		}
		return columns.Fits(l.Content) && !beginsSomething(s.text, l)
	}), true
}

func beginsTable(l lines.Line) bool {
	columns, _ := printed.ColumnsOf(l.Content)
	return columns != nil
}

func takeDiff(s *splitter, first lines.Line) (int, bool) {
	if !beginsDiff(s.text, first) {
		return 0, false
	}
	return s.cutPrinted(manifest.Diff, first, func(l lines.Line, _ bool) bool {
		return l.Indent > first.Indent || strings.IndexByte(`+-@\`, l.Content[0]) >= 0 && l.Content != "---" || strings.HasPrefix(l.Content, "index ")
	}), true
}

func beginsDiff(text string, first lines.Line) bool {
	return strings.HasPrefix(first.Content, "@@ -") || strings.HasPrefix(first.Content, "diff -") ||
		strings.HasPrefix(first.Content, "--- ") && strings.HasPrefix(lines.At(text, first.Next).Content, "+++ ")
}

// describedKeys are the keys that can start the output of kubectl describe, or an excerpt from it.
var describedKeys = []string{"Namespace", "Roles", "Labels", "Priority", "Node", "Selector", "IsDefaultClass", "Value", "Controlled By", "Init Containers", "Containers",
	"Volumes", "QoS Class", "Node-Selectors", "Tolerations", "Taints", "Capacity", "Allocatable", "Non-terminated Pods", "Allocated resources", "Events"}

func beginsDescription(text string, first lines.Line, open document) bool {
	key, value, _ := strings.Cut(first.Content, ":")
	if key == "" || key[0] < 'A' || key[0] > 'Z' {
		return false
	}
	second := lines.At(text, first.Next)
	next, _, _ := strings.Cut(second.Content, ":")
	switch isEvents := strings.HasPrefix(second.Content, "Type ") && !strings.Contains(second.Content, ":"); {
	case key == "Name" && slices.Contains(describedKeys, next), isEvents && (key == "Events" || key == "Conditions"):
		return true
	case !slices.Contains(describedKeys, key), key == "Events" && !strings.Contains(value, "<none>"):
		return false
	}
	return strings.HasPrefix(value, "  ") || value == "" && second.Indent > first.Indent && open.mayBeProse()
}

// verbatimIndent is the least indentation of a container's arguments, environment values and long annotations, which may contain anything.
const verbatimIndent = 6

func takeDescription(s *splitter, first lines.Line) (int, bool) {
	if !beginsDescription(s.text, first, s.open) {
		return 0, false
	}
	firstKey, _, _ := strings.Cut(first.Content, ":")
	inEvents := firstKey == "Events"
	return s.cutPrinted(manifest.Description, first, func(l lines.Line, afterBlank bool) bool {
		word, _, _ := strings.Cut(l.Content, " ")
		key, _, isField := strings.Cut(l.Content, ":")
		switch {
		case l.Indent >= first.Indent+verbatimIndent && !inEvents:
			return true
		case l.Indent > first.Indent:
			return !beginsSomething(s.text, l) || !afterBlank && !inEvents
		case inEvents:
			return !afterBlank && slices.Contains([]string{"Type", "----", "Normal", "Warning"}, word)
		case strings.IndexByte(",{", l.Content[0]) >= 0: // An annotation has wrapped onto this line.
			return !afterBlank
		}
		inEvents = key == "Events"
		return isField && key != "Name" && key != "" && key[0] >= 'A' && key[0] <= 'Z' && shell.PromptLength(l.Content) == 0 && (!afterBlank || inEvents)
	}), true
}

// cutPrinted consumes the first line and the following lines that belong with it, and returns where they end.
func (s *splitter) cutPrinted(form manifest.Form, first lines.Line, belongs func(l lines.Line, afterBlank bool) bool) int {
	s.flush(first.From)
	after := func(l lines.Line) int {
		if form == manifest.Description {
			return max(printed.ValueEnd(s.text, l, first.Indent), wrappedEnd(s.text, l))
		}
		return max(l.Next, wrappedEnd(s.text, l))
	}
	end, afterBlank := after(first), false
	for at := end; at < len(s.text); {
		l := lines.At(s.text, at)
		at = l.Next
		switch {
		case l.Content == "" && form != manifest.Table:
			afterBlank = true
		case l.Content == "...", l.Content == "…", l.Content == "[...]":
			end = at
		case l.Content == "", IsFence(l.Content) && l.Indent < first.Indent+verbatimIndent, !belongs(l, afterBlank):
			at = len(s.text)
		default:
			end, afterBlank = after(l), false
			at = end
		}
	}
	s.add(form, first.From, end, manifest.Inherited{})
	return end
}
