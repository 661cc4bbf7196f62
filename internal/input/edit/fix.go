package edit

import (
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/crontab"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Mendable reports whether the diagnostic has a fix that can be applied in the editor.
// A problem in another file can be fixed only if its whole object can be copied into the editor.
func Mendable(d manifest.Diagnostic, editor string) bool {
	if d.Rewrite != nil && (d.Fault == nil || !d.Fault.Repairs) {
		return d.Fix != nil
	}
	if d.Fault != nil {
		return d.Fix != nil && d.Source.File.Name == editor
	}
	if d.Fix == nil || d.Item == nil || d.Item.Source == nil {
		return false
	}
	source := d.Item.Source
	if source.IsDerived() { // Fixing a copy would leave the error in the original.
		return d.Item.Object != nil && d.Severity != problem.Error
	}
	if source.Form == manifest.HCL && d.Fix.Rename == "" && hasReference(d.Item, d.Path) {
		return false
	}
	return source.File.Name == editor || d.Item.Object != nil && source.IsData() && !d.Item.Terraform
}

// Correct returns the editor's contents with the diagnostic's fix applied.
func Correct(d manifest.Diagnostic, editor manifest.File) (string, error) {
	switch {
	case !Mendable(d, editor.Name):
		return "", ErrNotEditable
	case d.Rewrite != nil:
		return d.Rewrite(editor), nil
	case d.Fault != nil:
		return d.Source.Replaced(*d.Fault.Edit), nil
	}
	return MendField(d.Item, editor, d.Path, d.Fix)
}

// MendField returns the editor's contents with a field fixed. It can also fix a command's argument, or a schedule on its own line.
func MendField(it *manifest.Item, editor manifest.File, path string, fix *problem.Fix) (string, error) {
	source := it.Source
	switch {
	case source != nil && source.Form == manifest.HCL && source.File.Name == editor.Name:
		return fixHCL(it, path, fix)
	case fix.Also != nil:
		return Object(it, editor, Set(path, fix.Value), Set(fix.AlsoAt, fix.Also))
	case fix.Rename != "":
		return Object(it, editor, rename(path, fix.Rename))
	case source == nil || !source.IsFlags() && source.Form != manifest.ScheduleLine:
		return Object(it, editor, Set(path, fix.Value))
	case source.File.Name != editor.Name:
		return "", ErrNotEditable
	case source.Form == manifest.ScheduleLine:
		return withSchedule(source, fix.Value.Text), nil
	}
	n := it.Tree().Get(path)
	if n == nil || n.Style == tree.Aliased {
		return "", ErrNotEditable
	}
	from, to := command.WordSpan(source.Text, int(n.At))
	if strings.HasPrefix(source.Text[from:], "--") {
		from += strings.IndexByte(source.Text[from:], '=') + 1
	}
	return source.Replaced(tree.Edit{From: from, To: to, Insert: tree.Quote(fix.Value.Text)}), nil
}

// withSchedule returns the file's contents with the schedule on this line replaced.
// It keeps the line's command or comment, and leaves the time zone in the CRON_TZ line above.
func withSchedule(s *manifest.Source, text string) string {
	setting, rest, _ := strings.Cut(text, " ")
	if zone, named := strings.CutPrefix(setting, "CRON_TZ="); named && s.Zone != "" && !strings.Contains(s.Text, "TZ=") {
		if zone != s.Zone {
			return withZone(s, zone)
		}
		text = rest
	}
	fields, _ := crontab.CutCommand(s.Text)
	fields, _, _ = strings.Cut(fields, " #")
	end := 0
	for _, field := range strings.Fields(fields) {
		end += strings.Index(s.Text[end:], field) + len(field)
	}
	return s.Replaced(tree.Edit{To: end, Insert: text})
}

// withZone changes the time zone in the CRON_TZ line above this schedule.
func withZone(s *manifest.Source, zone string) string {
	lines := strings.SplitAfter(s.File.Text[:s.From], "\n")
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "CRON_TZ") && strings.HasSuffix(crontab.BareSchedule(strings.TrimSpace(line)), s.Zone) {
			lines[i] = strings.Replace(line, s.Zone, zone, 1)
		}
	}
	return strings.Join(lines, "") + s.File.Text[s.From:]
}

// fixHCL writes an argument's new name or value in its place.
func fixHCL(it *manifest.Item, path string, fix *problem.Fix) (string, error) {
	n := it.Tree().Get(schedule.TerraformName(path))
	switch {
	case n == nil:
		return "", ErrNotEditable
	case fix.Rename != "":
		return it.Source.Replaced(tree.Edit{From: int(n.KeyAt), To: int(n.KeyAt) + len(n.Key), Insert: fix.Rename}), nil
	}
	if hasReference(it, path) {
		return "", ErrNotEditable
	}
	value := fix.Value.Text
	if strings.Trim(value, "0123456789") != "" {
		value = strconv.Quote(value)
	}
	return it.Source.Replaced(tree.Edit{From: int(n.At), To: int(n.At) + len(n.Text), Insert: value}), nil
}

// hasReference reports whether an argument refers to a variable or a local. Writing a literal value there would lose the reference.
func hasReference(it *manifest.Item, path string) bool {
	written := it.Tree().Value(schedule.TerraformName(path))
	return strings.Contains(written, "var.") || strings.Contains(written, "local.")
}
