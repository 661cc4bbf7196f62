package manifest

import (
	"errors"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Change describes an edit to an object's document. Root is the path of the object within it.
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

var errNotEditable = errors.New("this object cannot be edited from here")

// Edit returns the editor's text with the changes made to the item.
// An item of another file, or of a description, is first copied to the end of the text, where it overrides the original.
func (it *Item) Edit(editor File, changes ...Change) (string, error) {
	if it.Source == nil || it.Source.Document().Root == nil || !it.Source.isData() && !it.Source.isDerived() {
		return "", errNotEditable
	}
	c, root, inPlace := it.Source.content, it.fullPath, it.Source.File.Name == editor.Name && !it.Source.isDerived()
	if !inPlace {
		c, root = content{text: it.Standalone()}, func(path string) string { return path }
	}
	for _, change := range changes {
		document, fault := c.parse()
		if fault != nil {
			return "", errNotEditable
		}
		edit, err := change(document, root)
		if err != nil {
			return "", err
		}
		if c.form == yamlText {
			edit = keepingComments(document, edit)
		}
		c.text = edit.Apply(c.text)
	}
	if !inPlace {
		return AppendDocument(editor.Text, c.text), nil
	}
	return it.Source.replaced(tree.Edit{To: len(it.Source.text), Insert: c.text}), nil
}

// keepingComments moves the comments of a block that is rewritten to the lines above it.
func keepingComments(d tree.Document, edit tree.Edit) tree.Edit {
	old, start := d.Text[edit.From:edit.To], d.LineStart(edit.From)
	if !strings.Contains(strings.TrimSpace(old), "\n") {
		return edit
	}
	kept, indent := "", strings.Repeat(" ", lineAt(d.Text, start).indent)
	for line := range strings.Lines(old) {
		if _, comment, found := strings.Cut(" "+line, " #"); found && !strings.Contains(edit.Insert, "#"+strings.TrimSpace(comment)) {
			kept += indent + "#" + strings.TrimRight(comment, "\r\n") + "\n"
		}
	}
	return tree.Edit{From: start, To: edit.To, Insert: kept + d.Text[start:edit.From] + edit.Insert}
}

func (s *Source) replaced(edit tree.Edit) string {
	return tree.Edit{From: s.from + edit.From, To: s.from + edit.To, Insert: edit.Insert}.Apply(s.File.Text)
}

// Standalone returns the object as a YAML document of its own, without the server's bookkeeping.
func (it *Item) Standalone() string {
	n := it.Tree()
	if n == nil || !it.Source.isData() && !it.Source.isDerived() {
		return it.Source.text + "\n"
	}
	if window, is := it.Object.(*Window); is && it.terraform {
		return window.stripped()
	}
	if head := it.Object.Head(); head.APIVersion != "" {
		n = tree.MapOf(append([]*tree.Node{tree.Str(head.APIVersion).As("apiVersion"), tree.Str(head.Kind).As("kind")},
			n.With("apiVersion", nil).With("kind", nil).Children...)...)
	}
	if meta := n.Get("metadata"); meta != nil {
		if namespace := it.Source.namespace; namespace != "" && meta.Get("namespace") == nil {
			meta = meta.With("namespace", tree.Str(namespace))
		}
		n = n.With("metadata", meta.With("managedFields", nil))
	}
	return inBlockStyle(n).YAML()
}

func inBlockStyle(n *tree.Node) *tree.Node {
	copied := &tree.Node{Kind: n.Kind, Key: n.Key, Text: n.Text}
	for _, child := range n.Children {
		copied.Children = append(copied.Children, inBlockStyle(child))
	}
	return copied
}

// AppendDocument adds a document to the end of a text.
func AppendDocument(text, document string) string {
	if strings.TrimSpace(text) == "" {
		return document
	}
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	if !strings.HasSuffix(text, "\n---\n") {
		text += "---\n"
	}
	return text + document
}

// Mendable reports whether there is a fix within the editor's reach. Of another file, only whole objects can be copied there.
func (d Diagnostic) Mendable(editor string) bool {
	if d.partial != nil {
		return d.Fix != nil
	}
	if d.fault != nil {
		return d.Fix != nil && d.source.File.Name == editor
	}
	if d.Fix == nil || d.Item == nil || d.Item.Source == nil {
		return false
	}
	source := d.Item.Source
	if source.isDerived() { // a mended copy would leave the error where it is
		return d.Item.Object != nil && d.Severity != problem.Error
	}
	if source.form == hclText && d.Fix.Rename == "" && d.Item.hasReference(d.Path) {
		return false
	}
	return source.File.Name == editor || d.Item.Object != nil && source.isData() && !d.Item.terraform
}

// Mend returns the editor's text with the diagnostic's fix applied.
func (d Diagnostic) Mend(editor File) (string, error) {
	switch {
	case !d.Mendable(editor.Name):
		return "", errNotEditable
	case d.partial != nil:
		return d.partial.inYAML(editor), nil
	case d.fault != nil:
		return d.source.replaced(*d.fault.mend), nil
	}
	return d.Item.Mend(editor, d.Path, d.Fix)
}

// Mend returns the editor's text with a field fixed. It also reaches the words of a command, and a bare schedule.
func (it *Item) Mend(editor File, path string, fix *problem.Fix) (string, error) {
	source := it.Source
	switch {
	case source != nil && source.form == hclText && source.File.Name == editor.Name:
		return it.mendHCL(path, fix)
	case fix.Also != nil:
		return it.Edit(editor, Set(path, fix.Value), Set(fix.AlsoAt, fix.Also))
	case fix.Rename != "":
		return it.Edit(editor, rename(path, fix.Rename))
	case source == nil || source.form != commandLine && source.form != expression:
		return it.Edit(editor, Set(path, fix.Value))
	case source.File.Name != editor.Name:
		return "", errNotEditable
	case source.form == expression:
		return source.withSchedule(fix.Value.Text), nil
	}
	n := it.Tree().Get(path)
	if n == nil || n.Style == tree.Aliased {
		return "", errNotEditable
	}
	from, to := wordSpan(source.text, int(n.At))
	if strings.HasPrefix(source.text[from:], "--") {
		from += strings.IndexByte(source.text[from:], '=') + 1
	}
	return source.replaced(tree.Edit{From: from, To: to, Insert: tree.Quote(fix.Value.Text)}), nil
}
