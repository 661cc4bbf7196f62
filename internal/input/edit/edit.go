// Package edit changes objects in place in the user's YAML, and preserves comments and layout.
package edit

import (
	"errors"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Change describes an edit to an object's document. The root function turns a path in the object into a path in the document.
type Change func(d tree.Document, root func(path string) string) (tree.Edit, error)

// Set writes a value.
func Set(path string, value *tree.Node) Change {
	return func(d tree.Document, root func(string) string) (tree.Edit, error) { return d.Set(root(path), value) }
}

// Insert adds to a list, first or last.
func Insert(path string, item *tree.Node, first bool) Change {
	return func(d tree.Document, root func(string) string) (tree.Edit, error) {
		return d.Insert(root(path), item, first)
	}
}

// Remove deletes a field.
func Remove(path string) Change {
	return func(d tree.Document, root func(string) string) (tree.Edit, error) { return d.Remove(root(path)) }
}

func rename(path, name string) Change {
	return func(d tree.Document, root func(string) string) (tree.Edit, error) {
		n := d.Root.Find(root(path))
		if n == nil || !strings.Contains(d.Text[n.KeyAt:], n.Key) {
			return tree.Edit{}, tree.ErrShape
		}
		from := int(n.KeyAt) + strings.Index(d.Text[n.KeyAt:], n.Key)
		return tree.Edit{From: from, To: from + len(n.Key), Insert: name}, nil
	}
}

// longFields often end in a script or a password. A new field goes above them, where it can't change a block scalar and its diff quotes no secret.
var longFields = []string{"template", "jobTemplate", "initContainers", "containers"}

// ErrNotEditable means that the object has no text that can be changed.
var ErrNotEditable = errors.New("this object can't be changed automatically. Edit its source manually")

// Object returns the editor's contents with the changes made to the item.
// An item from another file or from kubectl's output is first copied to the end of the editor, where it overrides the original.
func Object(it *manifest.Item, editor manifest.File, changes ...Change) (string, error) {
	if it.Source == nil || it.Source.Document().Root == nil || !it.Source.IsData() && !it.Source.IsDerived() {
		return "", ErrNotEditable
	}
	c, root, inPlace := it.Source.Content, it.FullPath, it.Source.File.Name == editor.Name && !it.Source.IsDerived()
	if !inPlace {
		c, root = manifest.Content{Text: it.Standalone()}, func(path string) string { return path }
	}
	for _, change := range changes {
		document, fault := c.ParseData()
		if fault != nil {
			return "", ErrNotEditable
		}
		document.Above = longFields
		edit, err := change(document, root)
		if err != nil {
			return "", err
		}
		if c.Form == manifest.YAML {
			edit = keepingComments(document, edit)
		}
		c.Text = edit.Apply(c.Text)
	}
	if !inPlace {
		return manifest.AppendDocument(withoutCreation(it.Source, editor), c.Text), nil
	}
	return it.Source.Replaced(tree.Edit{To: len(it.Source.Text), Insert: c.Text}), nil
}

// withoutCreation returns the editor's contents with a kubectl create or kubectl run command turned into a comment, because a manifest takes its place.
// A command that shares its line with another one stays, and the loader warns that its object is redefined.
func withoutCreation(source *manifest.Source, editor manifest.File) string {
	if source.Form != manifest.Creation || source.File.Name != editor.Name {
		return editor.Text
	}
	file := tree.Document{Text: editor.Text}
	start, end := file.LineStart(source.From), source.From+len(strings.TrimRight(source.Text, "\r\n"))
	if strings.ContainsAny(editor.Text[start:source.From]+editor.Text[end:file.LineEnd(end)], ";&|") {
		return editor.Text
	}
	return tree.Edit{From: start, To: end, Insert: "# " + strings.ReplaceAll(editor.Text[start:end], "\n", "\n# ")}.Apply(editor.Text)
}

// keepingComments moves the comments of a block that is rewritten to the lines above it.
func keepingComments(d tree.Document, edit tree.Edit) tree.Edit {
	old, start := d.Text[edit.From:edit.To], d.LineStart(edit.From)
	if !strings.Contains(strings.TrimSpace(old), "\n") {
		return edit
	}
	kept, indent := "", strings.Repeat(" ", lines.At(d.Text, start).Indent)
	for line := range strings.Lines(old) {
		if _, comment, found := strings.Cut(" "+line, " #"); found && !strings.Contains(edit.Insert, "#"+strings.TrimSpace(comment)) {
			kept += indent + "#" + strings.TrimRight(comment, "\r\n") + "\n"
		}
	}
	return tree.Edit{From: start, To: edit.To, Insert: kept + d.Text[start:edit.From] + edit.Insert}
}

// Cut returns the contents of the item's file without the item's document, and without the separator before it.
func Cut(it *manifest.Item) string {
	text := it.Source.File.Text
	before, after := text[:it.Source.From], text[it.Source.From+len(it.Source.Text):]
	if strings.HasSuffix(before, "\n---\n") && (after == "" || strings.HasPrefix(after, "---")) {
		before = strings.TrimSuffix(before, "---\n")
	}
	return before + after
}

// InNamespace returns a file's contents with the namespace written into each of its items that was given one from outside.
func InNamespace(file manifest.File, items []*manifest.Item) string {
	var edits []tree.Edit
	for _, it := range items {
		namespace := it.Object.Head().Metadata.Namespace
		if namespace == "" || it.Sample || !it.Source.IsData() || it.Tree().Value("metadata", "namespace") != "" {
			continue
		}
		if edit, err := it.Source.Document().Set(it.FullPath("metadata.namespace"), tree.Str(namespace)); err == nil {
			edits = append(edits, tree.Edit{From: it.Source.From + edit.From, To: it.Source.From + edit.To, Insert: edit.Insert})
		}
	}
	slices.SortFunc(edits, func(later, earlier tree.Edit) int { return earlier.From - later.From })
	for _, edit := range edits {
		file.Text = edit.Apply(file.Text)
	}
	return file.Text
}
