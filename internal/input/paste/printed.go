package paste

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/crontab"
	"github.com/kubewhen/kubewhen/internal/input/explain"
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
		return (again == nil || isRow) && columns.Fits(l.Content) && !crontab.IsSchedule(l.Content) && !beginsSomething(s.text, l)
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
	end, row, afterBlank := first.Next, first.From, false
	for at := end; at < len(s.text); {
		l := lines.At(s.text, at)
		at = l.Next
		switch {
		case l.Content == "" && form != manifest.Table:
			afterBlank = true
		case l.Content == "...", l.Content == "…", l.Content == "[...]":
			end = at
		case l.Content == "", isFence(l.Content):
			at = len(s.text)
		case !afterBlank && explain.Wraps(s.text[row:l.From], l.Content) && !beginsSomething(s.text, l):
			end = at
		case belongs(l, afterBlank):
			end, row, afterBlank = at, l.From, false
		default:
			at = len(s.text)
		}
	}
	s.add(form, first.From, end, manifest.Inherited{})
	return end
}
