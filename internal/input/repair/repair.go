// Package repair finds the cause of a piece's errors, such as curly quotes or lost indentation, and offers an edit that fixes it.
package repair

import (
	"cmp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Diagnose returns a fault that explains the cause of a piece's errors, or nil to keep the original errors.
// A cause is reported only if repairing it changes the first error. The read function parses a piece without any repairs.
func Diagnose(c manifest.Content, p *manifest.Reading, read func(manifest.Content) *manifest.Reading) *manifest.Fault {
	const worthRetrying = 1 << 20
	if template := template(c, p.Fault); template != nil {
		return template
	}
	if len(c.Text) <= worthRetrying && hasMargin(c) {
		if repaired, from, to := (damage{undo: dropMargin}).apply(c.Text); from >= 0 {
			return manifest.NewFault(problem.Margin, from, to, "Each line starts with a prefix that is not YAML, such as `>`, a line number or a window border. "+
				"Remove the prefixes.").
				MendedBy("Remove the line prefixes", tree.Edit{To: len(c.Text), Insert: repaired})
		}
	}
	for _, r := range damages {
		if len(c.Text) > worthRetrying {
			break
		}
		trial := c
		repaired, from, to := r.apply(c.Text)
		trial.Text = repaired
		if from < 0 {
			continue
		}
		after := read(trial)
		if !sameError(after, p) && (after.Fault == nil || p.Fault != nil) && (r.code != problem.Diff || strings.Contains(c.Text, "\n+")) ||
			r.code == problem.HTMLEscaped && IsEscaped(c) {
			return manifest.NewFault(r.code, from, to, r.message).MendedBy(r.title, tree.Edit{To: len(c.Text), Insert: repaired})
		}
	}
	if p.Fault == nil {
		return cmp.Or(fragment(c, p), typo(c, p, read))
	}
	if f := lostIndent(c); f != nil {
		return f
	}
	if p.Fault.Syntax == nil || p.Fault.Syntax.Kind != tree.DuplicateKey {
		if f := typo(c, p, read); f != nil {
			return f
		}
	}
	if p.Fault.Code == problem.Syntax {
		advise(c, p.Fault)
	}
	return nil
}

// lostIndent detects YAML that was copied without the indentation of its first line.
func lostIndent(c manifest.Content) *manifest.Fault {
	first := lines.At(c.Text, 0)
	second := lines.At(c.Text, first.Next)
	if c.Form != manifest.YAML || second.Indent <= first.Indent || !strings.HasPrefix(first.Content, "apiVersion: ") && !strings.HasPrefix(first.Content, "kind: ") {
		return nil
	}
	edit := tree.Edit{To: len(c.Text), Insert: c.Text[:first.Next] + lines.Indent(c.Text[first.Next:], first.Indent-second.Indent)}
	if root, _ := tree.ParseYAML(edit.Insert); root == nil || lines.At(c.Text, second.Next).Indent < second.Indent {
		return nil
	}
	return manifest.NewFault(problem.Indent, first.Indent, first.Next,
		"This line is indented less than the lines below it, probably because its leading spaces weren't copied. Align the other lines with it.").
		MendedBy("Align the other lines", edit)
}

// template detects an unrendered Helm template, and the output of terraform plan.
func template(c manifest.Content, f *manifest.Fault) *manifest.Fault {
	for at := 0; at < len(c.Text) && c.Form != manifest.JSON; {
		l := lines.At(c.Text, at)
		at = l.Next
		if strings.HasPrefix(strings.TrimLeft(l.Content, "+-~/"), ` resource "`) {
			return manifest.NewFault(problem.Diff, l.From+l.Indent, l.Next,
				"kubewhen can't read the output of `terraform plan`. Paste the `.tf` file, or the output of `terraform show -json` for the saved plan.")
		}
		_, action, found := strings.Cut(l.Content, "{{")
		if !found || l.Blank() {
			continue
		}
		helm := strings.Contains(action, ".Values") || strings.Contains(action, ".Release") || strings.Contains(action, ".Chart") || strings.Contains(action, "include ")
		if helm || f != nil && f.From >= l.From && f.From < l.Next {
			return manifest.NewFault(problem.Template, l.From+l.Indent, l.Next,
				"This is an unrendered template, such as a Helm chart. Run `helm template` and paste its output.")
		}
	}
	return nil
}

// sameError reports whether two readings have the same first error. It ignores positions, because a repair shifts them.
func sameError(a, b *manifest.Reading) bool {
	first, second := a.FirstError(), b.FirstError()
	return first == second || first != nil && second != nil && first.Message == second.Message
}
