package manifest

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// typo looks for one line whose indent or colon is at fault, since a parser notices only on a later line.
// It tries each small change near the error, and blames the line whose change leaves no error, or else no error of syntax.
func (c content) typo(p *parsed) (blamed *fault) {
	const worthRetrying, reach = 32 << 10, 6
	if c.form != yamlText || len(c.text) > worthRetrying {
		return nil
	}
	var lines []line
	for at := 0; at < len(c.text) && (p.fault == nil || at <= p.fault.from); {
		l := lineAt(c.text, at)
		at = l.next
		if !l.blank() {
			lines = append(lines, l)
		}
	}
	cures := func(l line, code problem.Code, message, title string, edit tree.Edit) bool {
		trial := c
		trial.text = edit.Apply(c.text)
		after := trial.readAsWritten()
		better := after.fault == nil && (p.fault != nil || code == problem.Colon && after.firstError() != p.firstError())
		if cured := after.firstError() == ""; cured || blamed == nil && better {
			blamed = newFault(code, l.from+l.indent, l.next, message).mendedBy(title, edit)
			return cured
		}
		return false
	}
	// An odd indent is the likeliest typo, and after that the nearest line.
	var suspects []int
	for i, l := range slices.Backward(lines) {
		if odd := (l.indent-lines[0].indent)%2 != 0; odd && len(suspects) < 2*reach {
			suspects = slices.Insert(suspects, 0, i)
		} else if i >= len(lines)-reach || p.fault == nil && !strings.Contains(l.content, ": ") {
			suspects = append(suspects, i)
		}
	}
	for _, i := range suspects {
		l := lines[i]
		key, value, _ := strings.Cut(strings.TrimPrefix(l.content, "- "), ":")
		if at := l.from + l.indent + len(l.content) - len(value); value != "" && value[0] != ' ' && value[0] != '/' && startsWithKey(key+":") && !strings.Contains(key, " ") &&
			cures(l, problem.Colon, "A colon needs a space after it. Without one, "+key+" is no key.", "Add the space", tree.Edit{From: at, To: at, Insert: " "}) {
			break
		}
		if p.fault == nil || i == 0 || !strings.Contains(l.content, ":") {
			continue
		}
		above, below, tried := lines[i-1], lineAt(c.text, l.next), map[int]bool{l.indent: true}
		for _, indent := range []int{below.indent, above.indent, above.indent + 2, below.indent - 2, l.indent + 1, l.indent - 1} {
			if tried[indent] || indent < 0 {
				continue
			}
			tried[indent] = true
			message := "This line is not indented as far as the keys that it belongs with."
			if indent < l.indent {
				message = "This line is indented further than the keys that it belongs with."
			}
			if cures(l, problem.Indent, message, "Line it up", tree.Edit{From: l.from, To: l.from + l.indent, Insert: strings.Repeat(" ", indent)}) {
				return blamed
			}
		}
	}
	if blamed != nil && blamed.Code == problem.Indent {
		return nil // too many changes make some YAML of it
	}
	return blamed
}
