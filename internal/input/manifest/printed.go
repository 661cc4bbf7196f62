package manifest

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/explain"
	"github.com/kubewhen/kubewhen/internal/input/printed"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// takePrinted cuts out a description, a table or a diff. It returns where to go on, or -1 if none begins at the line.
func (s *splitter) takePrinted(first line) int {
	if s.heredoc != "" {
		return -1
	}
	form, belongs := description, s.descriptionFrom(first)
	if columns, _ := printed.ColumnsOf(first.content); columns != nil {
		form, belongs = table, func(l line, _ bool) bool {
			again, isRow := printed.ColumnsOf(l.content)
			return (again == nil || isRow) && columns.Fits(l.content) && !isExpression(l.content) && !beginsSomething(s.text, l)
		}
	} else if beginsDiff(first, lineAt(s.text, first.next)) {
		form, belongs = diff, func(l line, _ bool) bool {
			return l.indent > first.indent || strings.IndexByte(`+-@\`, l.content[0]) >= 0 && l.content != "---" || strings.HasPrefix(l.content, "index ")
		}
	}
	if belongs == nil {
		return -1
	}
	s.flush(first.from)
	end, row, afterBlank := first.next, first.from, false
	for at := end; at < len(s.text); {
		l := lineAt(s.text, at)
		at = l.next
		switch {
		case l.content == "" && form != table:
			afterBlank = true
		case l.content == "...", l.content == "…", l.content == "[...]":
			end = at
		case l.content == "", isFence(l.content):
			at = len(s.text)
		case !afterBlank && explain.Wraps(s.text[row:l.from], l.content) && !beginsSomething(s.text, l):
			end = at
		case belongs(l, afterBlank):
			end, row, afterBlank = at, l.from, false
		default:
			at = len(s.text)
		}
	}
	s.add(form, first.from, end, context{})
	s.printed = true
	return end
}

// describedKeys can begin a description, or the part of one that people cut out.
var describedKeys = []string{"Namespace", "Roles", "Labels", "Priority", "Node", "Selector", "IsDefaultClass", "Value", "Controlled By", "Init Containers", "Containers",
	"Volumes", "QoS Class", "Node-Selectors", "Tolerations", "Taints", "Capacity", "Allocatable", "Non-terminated Pods", "Allocated resources", "Events"}

// descriptionFrom gives a test of whether a later line belongs to it, or nil if none begins here.
func (s *splitter) descriptionFrom(first line) func(l line, afterBlank bool) bool {
	key, value, _ := strings.Cut(first.content, ":")
	if key == "" || key[0] < 'A' || key[0] > 'Z' {
		return nil
	}
	second := lineAt(s.text, first.next)
	next, _, _ := strings.Cut(second.content, ":")
	switch isEvents := strings.HasPrefix(second.content, "Type ") && !strings.Contains(second.content, ":"); {
	case key == "Name" && slices.Contains(describedKeys, next), isEvents && (key == "Events" || key == "Conditions"):
	case !slices.Contains(describedKeys, key), key == "Events" && !strings.Contains(value, "<none>"):
		return nil
	case !strings.HasPrefix(value, "  ") && (value != "" || second.indent <= first.indent || s.open >= 0 && !s.opensWithProse()):
		return nil
	}
	inEvents := key == "Events"
	return func(l line, afterBlank bool) bool {
		word, _, _ := strings.Cut(l.content, " ")
		key, _, isField := strings.Cut(l.content, ":")
		switch {
		case l.indent > first.indent:
			return !beginsSomething(s.text, l) || !afterBlank && !inEvents
		case inEvents:
			return !afterBlank && slices.Contains([]string{"Type", "----", "Normal", "Warning"}, word)
		case strings.IndexByte(",{", l.content[0]) >= 0: // an annotation that has run over
			return !afterBlank
		}
		inEvents = key == "Events"
		return isField && key != "Name" && key != "" && key[0] >= 'A' && key[0] <= 'Z' && promptLength(l.content) == 0 && (!afterBlank || inEvents)
	}
}

func beginsTable(l line) bool {
	columns, _ := printed.ColumnsOf(l.content)
	return columns != nil
}

func beginsDiff(first, second line) bool {
	return strings.HasPrefix(first.content, "@@ -") || strings.HasPrefix(first.content, "diff -") ||
		strings.HasPrefix(first.content, "--- ") && strings.HasPrefix(second.content, "+++ ")
}

func (c content) reading() printed.Reading {
	if c.form == table {
		return printed.Table(c.text)
	}
	return printed.Describe(c.text)
}

func (c content) readPrinted() *parsed {
	if strings.Count(c.text, "\n") > maxValues/4 {
		return &parsed{fault: newFault(problem.Limit, 0, 0, "This has more than 250,000 lines, which is the limit for one table or description.")}
	}
	r, p := c.reading(), &parsed{}
	var about explain.Subject
	if c.form == description && r.Objects != nil {
		first := r.Objects[0]
		about = explain.Subject{Namespace: first.Value("metadata", "namespace"), Node: first.Value("spec", "nodeName")}
		if name := first.Value("metadata", "name"); first.Value("kind") == "Pod" {
			about.Pod = name
		} else if first.Value("kind") == "Node" {
			about.Node = name
		}
	}
	p.entries, p.messages = readTree(tree.ListOf(r.Objects...), "", context{}), explain.Find(c.text, about)
	if r.Remark != "" {
		p.fault = newFault(problem.NotRead, 0, len(c.text), r.Remark)
		p.fault.Severity = problem.Note
		if r.Warns {
			p.fault.Severity = problem.Warning
		}
		if r.Objects != nil {
			p.fault.Code = problem.Partial
		}
	}
	return p
}

func readDiff(text string) *parsed {
	var after strings.Builder
	for line := range strings.Lines(text) {
		if (line[0] == ' ' || line[0] == '+') && !strings.HasPrefix(line, "+++ ") {
			after.WriteString(line[1:])
		}
	}
	f := newFault(problem.Diff, 0, len(text), "This is a diff, which shows only the lines near a change, and two versions at once. Paste the whole file as it is now.")
	f.Severity = problem.Warning
	return &parsed{fault: f.mendedBy("Keep only its new side", tree.Edit{To: len(text), Insert: after.String()})}
}

// plainOutput takes colours and no-break spaces away. Each line keeps its length, and so its offset.
func plainOutput(text string) string {
	if !strings.Contains(text, "\x1b[") && !strings.Contains(text, "\u00a0") {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		content := strings.TrimRight(line, "\r\n")
		plain := strings.ReplaceAll(dropColours(content), "\u00a0", " ")
		out.WriteString(plain + strings.Repeat(" ", len(content)-len(plain)) + line[len(content):])
	}
	return out.String()
}
