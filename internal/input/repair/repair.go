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
// A repair avoids giving a new object a name that is in the surrounding text, which may be "".
func Diagnose(c manifest.Content, p *manifest.Reading, read func(manifest.Content) *manifest.Reading, surrounding string) *manifest.Fault {
	const worthRetrying, worthRebuilding = 1 << 20, 64 << 10
	if template := template(c, p.Fault); template != nil {
		return template
	}
	if len(c.Text) <= worthRetrying && hasMargin(c) {
		if repaired, from, to := (damage{undo: dropMargin}).apply(c.Text); from >= 0 {
			return manifest.NewFault(problem.Margin, from, to, "Each line starts with a prefix that is not YAML, such as `>`, a line number or a window border. "+
				"Remove the prefixes.").
				RepairedBy("Remove the line prefixes", tree.Edit{To: len(c.Text), Insert: repaired})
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
			f := manifest.NewFault(r.code, from, to, r.message).MendedBy(r.title, tree.Edit{To: len(c.Text), Insert: repaired})
			f.Repairs = r.code != problem.Diff // Keeping one side of a diff discards the other.
			return f
		}
	}
	if f := lostIndent(c); f != nil && p.Fault != nil {
		return f
	}
	var blamed *manifest.Fault
	cured := false
	if p.Fault == nil || p.Fault.Syntax == nil || p.Fault.Syntax.Kind != tree.DuplicateKey {
		blamed, cured = typo(c, p, read)
	}
	if c.Form == manifest.YAML && len(c.Text) <= worthRebuilding && !cured {
		blamed = cmp.Or(rebuild(c, read, surrounding), blamed)
	}
	if blamed != nil {
		return blamed
	}
	if p.Fault != nil && p.Fault.Code == problem.Syntax {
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
		RepairedBy("Align the other lines", edit)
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
