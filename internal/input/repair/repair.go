// Package repair names the cause of a piece's errors, such as typographic quotes or a lost indent, and offers the edit that removes it.
package repair

import (
	"cmp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Diagnose names the cause of a piece's errors, or returns nil to let them stand.
// A repair is blamed only if it changes the first error. Read gives what a piece yields as it is written.
func Diagnose(c manifest.Content, p *manifest.Reading, read func(manifest.Content) *manifest.Reading) *manifest.Fault {
	const worthRetrying = 1 << 20
	if template := template(c, p.Fault); template != nil {
		return template
	}
	if len(c.Text) <= worthRetrying && hasMargin(c) {
		if mended, from, to := (damage{mend: dropMargin}).apply(c.Text); from >= 0 {
			return manifest.NewFault(problem.Margin, from, to, "Each line begins with something that is not YAML: a quotation's >, a line number or the border of a window.").
				MendedBy("Remove the margin", tree.Edit{To: len(c.Text), Insert: mended})
		}
	}
	for _, r := range damages {
		if len(c.Text) > worthRetrying {
			break
		}
		trial := c
		mended, from, to := r.apply(c.Text)
		trial.Text = mended
		if from < 0 {
			continue
		}
		after := read(trial)
		if !sameError(after, p) && (after.Fault == nil || p.Fault != nil) && (r.code != problem.Diff || strings.Contains(c.Text, "\n+")) ||
			r.code == problem.HTMLEscaped && IsEscaped(c) {
			return manifest.NewFault(r.code, from, to, r.message).MendedBy(r.title, tree.Edit{To: len(c.Text), Insert: mended})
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

// lostIndent knows a selection that began after the first line's indent.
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
	return manifest.NewFault(problem.Indent, first.Indent, first.Next, "This line is indented less than the rest, as happens when a selection begins at the first word.").MendedBy("Line the rest up with it", edit)
}

// template knows a text that Helm or Terraform has still to work out.
func template(c manifest.Content, f *manifest.Fault) *manifest.Fault {
	for at := 0; at < len(c.Text) && c.Form != manifest.JSON; {
		l := lines.At(c.Text, at)
		at = l.Next
		if strings.HasPrefix(strings.TrimLeft(l.Content, "+-~/"), ` resource "`) {
			return manifest.NewFault(problem.Diff, l.From+l.Indent, l.Next, "This is what terraform plan prints. Paste the .tf file, or what terraform show -json prints for the saved plan.")
		}
		_, action, found := strings.Cut(l.Content, "{{")
		if !found || l.Blank() {
			continue
		}
		helm := strings.Contains(action, ".Values") || strings.Contains(action, ".Release") || strings.Contains(action, ".Chart") || strings.Contains(action, "include ")
		if helm || f != nil && f.From >= l.From && f.From < l.Next {
			return manifest.NewFault(problem.Template, l.From+l.Indent, l.Next,
				"This is a template that has not been rendered, such as a Helm chart. Run helm template and paste what it prints.")
		}
	}
	return nil
}

// sameError reports whether two readings begin with the same error. A repair moves the text, so where the errors stand does not count.
func sameError(a, b *manifest.Reading) bool {
	first, second := a.FirstError(), b.FirstError()
	return first == second || first != nil && second != nil && first.Message == second.Message
}
