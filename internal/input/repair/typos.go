package repair

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// typo looks for one line with wrong indentation or no space after its colon. The parser often reports such a mistake only on a later line.
// It tries small edits near the error, and blames the line whose edit removes all errors, or at least the syntax error. It reports which.
func typo(c manifest.Content, p *manifest.Reading, read func(manifest.Content) *manifest.Reading) (blamed *manifest.Fault, cured bool) {
	const worthRetrying, reach = 32 << 10, 6
	if c.Form != manifest.YAML || len(c.Text) > worthRetrying {
		return nil, false
	}
	var written []lines.Line
	for at := 0; at < len(c.Text) && (p.Fault == nil || at <= p.Fault.From); {
		l := lines.At(c.Text, at)
		at = l.Next
		if !l.Blank() {
			written = append(written, l)
		}
	}
	cures := func(l lines.Line, code problem.Code, message, title string, edit tree.Edit) bool {
		trial := c
		trial.Text = edit.Apply(c.Text)
		after := read(trial)
		better := after.Fault == nil && (p.Fault != nil || code == problem.Colon && !sameError(after, p))
		cured = after.FirstError() == nil
		if cured || blamed == nil && better {
			blamed = manifest.NewFault(code, l.From+l.Indent, l.Next, message).MendedBy(title, edit)
			return cured
		}
		return false
	}
	// Lines with an odd number of spaces are the most likely typos, followed by the lines nearest to the error.
	var suspects []int
	for i, l := range slices.Backward(written) {
		if odd := (l.Indent-written[0].Indent)%2 != 0; odd && len(suspects) < 2*reach {
			suspects = slices.Insert(suspects, 0, i)
		} else if i >= len(written)-reach || p.Fault == nil && !strings.Contains(l.Content, ": ") {
			suspects = append(suspects, i)
		}
	}
	for _, i := range suspects {
		l := written[i]
		key, value, _ := strings.Cut(strings.TrimPrefix(l.Content, "- "), ":")
		if at := l.From + l.Indent + len(l.Content) - len(value); value != "" && value[0] != ' ' && value[0] != '/' && lines.StartsWithKey(key+":") && !strings.Contains(key, " ") &&
			cures(l, problem.Colon, fmt.Sprintf("YAML doesn't read %s as a key. Add a space after its colon.", words.Code(key)),
				"Add the space", tree.Edit{From: at, To: at, Insert: " "}) {
			break
		}
		if p.Fault == nil || i == 0 || !strings.Contains(l.Content, ":") {
			continue
		}
		above, below, tried := written[i-1], lines.At(c.Text, l.Next), map[int]bool{l.Indent: true}
		for _, indent := range []int{below.Indent, above.Indent, above.Indent + 2, below.Indent - 2, l.Indent + 1, l.Indent - 1} {
			if tried[indent] || indent < 0 {
				continue
			}
			tried[indent] = true
			message := "This line isn't indented enough. Align it with the other keys at its level."
			if indent < l.Indent {
				message = "This line is indented too far. Align it with the other keys at its level."
			}
			if cures(l, problem.Indent, message, "Fix the indentation", tree.Edit{From: l.From, To: l.From + l.Indent, Insert: strings.Repeat(" ", indent)}) {
				return blamed, true
			}
		}
	}
	if blamed != nil && blamed.Code == problem.Indent {
		return nil, false // Many indentations give valid YAML, so an edit that leaves other errors is not good evidence.
	}
	return blamed, cured
}
