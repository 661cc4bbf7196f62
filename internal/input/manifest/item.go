package manifest

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Item is one object and its place in a file.
type Item struct {
	*Entry
	Source *Source
	// Replaces is an earlier definition of the same object, which this one overrides as kubectl apply would.
	Replaces *Item
}

// Entry is an object as it was read. It doesn't depend on the object's position in the file, so it can be cached.
type Entry struct {
	Object   kube.Object // This is nil for a kind that is not modeled.
	ID, Kind string
	Path     string // This is the object's path from the root of its document.
	Problems problem.List
	// Like is an earlier Pod with the same owners, labels and spec, apart from its node and its volumes. It may be nil.
	Like *Entry

	stored    *Stored    // This is set if the object has changed since it was read.
	taken     *Taken     // This caches what the object's timestamps show.
	Completed *tree.Node // This is set if missing fields were filled in from other objects.
	Sample    bool       // The loader invented this object, so nothing may raise an alarm about it.
	Terraform bool       // The input uses Terraform's field names, while paths use AWS's.
}

// Key is the ID, except that it distinguishes OpenShift's Node configuration from a real Node with the same name.
func (e *Entry) Key() string {
	if _, ok := e.Object.(*kube.NodeConfig); ok {
		return NodeConfigKey
	}
	return e.ID
}

// NodeConfigKey finds OpenShift's node configuration in an Input.
const NodeConfigKey = "NodeConfig"

// Name returns the name from the ID, which is unique even for identical objects that use generateName.
func (e *Entry) Name() string { return kube.NameIn(e.ID) }

// Tree returns the object as it was written, or nil.
func (it *Item) Tree() *tree.Node {
	if it.Completed != nil {
		return it.Completed
	}
	return it.Source.Document().Root.Find(it.Path)
}

// Locate returns the location of a field. If the field is absent, it returns the location of its nearest ancestor.
func (it *Item) Locate(path string) Place {
	document := it.Source.Document()
	if document.Root == nil {
		return it.Source.Locate(0, len(it.Source.Text))
	}
	node, _ := document.Root.Nearest(it.FullPath(path))
	if it.Source.IsFlags() {
		return it.Source.Locate(command.WordSpan(it.Source.Text, int(node.At)))
	}
	if it.Source.IsDerived() {
		at := min(int(max(node.At, document.Root.Find(it.Path).At)), len(document.Text))
		return it.Source.Locate(at, lines.At(document.Text, at).Next)
	}
	return it.Source.Locate(document.Span(node))
}

// FullPath gives a field's path from the root of the item's document.
func (it *Item) FullPath(path string) string {
	if it.Terraform {
		path = schedule.TerraformName(path)
	}
	if strings.HasPrefix(path, "[") {
		return it.Path + path
	}
	return tree.Join(it.Path, path)
}

// Within returns an item for an object that is nested inside this one.
func (it *Item) Within(entry *Entry) *Item {
	inner := *entry
	inner.Path = it.FullPath(entry.Path)
	return &Item{Entry: &inner, Source: it.Source}
}

// IsBare reports whether the item is a schedule on a line of its own.
func (it *Item) IsBare() bool { return it.Source != nil && it.Source.Form == ScheduleLine }

// Program returns the name of the program that a crontab line runs, or "" for any other item.
func (it *Item) Program() string {
	if line, ok := it.Object.(*Expression); ok {
		return line.Name
	}
	return ""
}

// IsDumped reports whether the object was dumped in full from a live cluster. OpenShift's node configuration doesn't count, because it is only a setting.
func (it *Item) IsDumped() bool {
	meta := &it.Object.Head().Metadata
	return meta.Live() && meta.Origin != kube.FromTable && it.Key() != NodeConfigKey
}

// Standalone returns the object as a YAML document of its own, without managedFields.
func (it *Item) Standalone() string {
	n := it.Tree()
	if n == nil || !it.Source.IsData() && !it.Source.IsDerived() {
		return it.Source.Text + "\n"
	}
	if window, is := it.Object.(*Window); is && it.Terraform {
		return window.Text()
	}
	if head := it.Object.Head(); head.APIVersion != "" {
		n = tree.MapOf(append([]*tree.Node{tree.Str(head.APIVersion).As("apiVersion"), tree.Str(head.Kind).As("kind")},
			n.With("apiVersion", nil).With("kind", nil).Children...)...)
	}
	if meta := n.Get("metadata"); meta != nil {
		if namespace := it.Source.Namespace; namespace != "" && meta.Get("namespace") == nil {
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
