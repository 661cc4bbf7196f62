// Package manifest turns what people paste into objects that remember where they were written.
package manifest

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Limits on input.
const (
	MaxBytes = 64 << 20
	MaxNodes = 5_000
	MaxPods  = 150_000

	maxSchedules = 50_000
	maxUnread    = 200_000 // in one file
	maxPieces    = 1_000_000
	maxValues    = 1_000_000 // in one document
)

const tooManyPieces = "The input has more than 1,000,000 documents and list items, which is the limit. Leave out kinds or namespaces that do not matter."

// File is one text.
type File struct {
	Name, Text string
	// A Stream sets these: how much of the text is pruned items, which do not count against MaxBytes; and why it gave up.
	Slim      int
	OverLimit string
}

// Input is everything that was read.
type Input struct {
	Files       []*File
	Items       []*Item // the objects to simulate, in the order of the text
	Script      []Line  // the pasted commands
	Scenario    *Item   // its Object is a *Scenario; may be nil
	Diagnostics []Diagnostic
	Messages    []report.Message // what a cluster said, explained
	Refused     []string         // IDs of objects left out for their errors
	Broken      bool             // some text could not be parsed
	HasDump     bool             // some objects come from a live cluster
	// TellsJobsApart is set if a selector or a command may read the labels by which one Job's pods differ from the next's.
	TellsJobsApart bool
	OverLimit      bool // refused as a whole
	loaded         []*loadedFile
	position       map[string]int
	kinds          map[string]bool
	edited         bool // a description has a copy in YAML, as a fix writes one
}

// Find returns the item with that ID, or nil.
func (in *Input) Find(id string) *Item {
	if at, found := in.position[id]; found {
		return in.Items[at]
	}
	return nil
}

// Mentions reports whether the text has an object of that kind, or an event that applies one.
func (in *Input) Mentions(kind string) bool { return in.kinds[kind] }

// OmitsBudgets reports whether the text shows a cluster's pods and no budget, which may only not have been pasted.
func (in *Input) OmitsBudgets() bool {
	return !in.Mentions("PodDisruptionBudget") && slices.ContainsFunc(in.Items, func(it *Item) bool {
		pod, is := it.Object.(*kube.Pod)
		return is && pod.Metadata.Live()
	})
}

// NoBudgets says what follows from that.
const NoBudgets = "The text has no PodDisruptionBudget, so none holds up a drain. If the cluster has any, paste kubectl describe pdb -A too."

// Position is the item's place in the order of the text.
func (in *Input) Position(item *Item) int { return in.position[item.ID] }

// Item is one object and its place in a file.
type Item struct {
	*Entry
	Source *Source
	// Replaces is an earlier definition of the same object, which this one overrides as kubectl apply would.
	Replaces *Item
}

// Entry is an object as it was read. It does not depend on where its text stands, so it can be cached.
type Entry struct {
	Object   kube.Object // nil for a kind that is passed over
	ID, Kind string
	Path     string // from the root of its document
	Problems problem.List
	// Like is an earlier Pod that has the same owners and labels, and asks for the same, but for its node and its volumes. It may be nil.
	Like *Entry

	stored    *Stored    // set if it is not as it was written
	completed *tree.Node // set if other objects have filled in its gaps
	terraform bool       // its fields have other names in the text than in its paths
}

// key tells OpenShift's Node from a real one of the same name.
func (e *Entry) key() string {
	if _, ok := e.Object.(*kube.NodeConfig); ok {
		return NodeConfigKey
	}
	return e.ID
}

// NodeConfigKey finds OpenShift's node configuration in an Input.
const NodeConfigKey = "NodeConfig"

// Source is a document, a list item or a command within a file.
type Source struct {
	File *File
	piece
	*parsed
}

// Place is a range of a file. Lines and columns count from 1.
type Place struct {
	File         *File
	From, To     int
	Line, Column int
}

func (s *Source) place(from, to int) Place {
	from = min(from, len(s.text))
	from, to = s.from+from, s.from+max(from, min(to, len(s.text)))
	at := s.after(s.File.Text[s.from:from])
	return Place{s.File, from, to, at.line, at.column}
}

// Document parses the source again: trees are too large to keep for a whole dump.
func (s *Source) Document() tree.Document {
	if s.document == nil {
		document, _ := s.parse()
		s.document = &document
	}
	return *s.document
}

// Tree returns the object as it was written, or nil.
func (it *Item) Tree() *tree.Node {
	if it.completed != nil {
		return it.completed
	}
	return it.Source.Document().Root.Find(it.Path)
}

// Locate finds a field, or the nearest thing to it that was written.
func (it *Item) Locate(path string) Place {
	document := it.Source.Document()
	if document.Root == nil {
		return it.Source.place(0, len(it.Source.text))
	}
	node, _ := document.Root.Nearest(it.fullPath(path))
	if it.Source.form == commandLine {
		return it.Source.place(wordSpan(it.Source.text, int(node.At)))
	}
	if it.Source.isDerived() {
		at := min(int(max(node.At, document.Root.Find(it.Path).At)), len(document.Text))
		return it.Source.place(at, lineAt(document.Text, at).next)
	}
	return it.Source.place(document.Span(node))
}

func (it *Item) fullPath(path string) string {
	if it.terraform {
		path = terraformName(path)
	}
	if strings.HasPrefix(path, "[") {
		return it.Path + path
	}
	return tree.Join(it.Path, path)
}

// Diagnostic is a problem and what it is about.
type Diagnostic struct {
	problem.Problem
	Object  string
	Item    *Item // nil if the problem is with text that gave no object, or with the input as a whole
	source  *Source
	fault   *fault
	partial *Input // set if its fix turns descriptions and tables into YAML
}

// Diagnose ties a problem to the item. A nil item stands for the input as a whole.
func (it *Item) Diagnose(p problem.Problem) Diagnostic {
	if it == nil {
		return Diagnostic{Problem: p}
	}
	return Diagnostic{Problem: p, Object: it.ID, Item: it}
}

// Place locates the diagnostic, within one line. Its File is nil if it is about no text in particular.
func (d Diagnostic) Place() (place Place) {
	switch {
	case d.fault != nil:
		place = d.source.place(d.fault.from, d.fault.to)
	case d.Item == nil || d.Item.Source == nil:
		return Place{}
	default:
		place = d.Item.Locate(d.Path)
	}
	if end := strings.IndexAny(place.File.Text[place.From:place.To], "\r\n"); end >= 0 {
		place.To = place.From + end
	}
	return place
}

// Name reads the ID, which tells apart identical objects that have generateName.
func (e *Entry) Name() string { return kube.NameIn(e.ID) }

// Amended reports whether a command or a second definition changes a live object's cluster before the first placement.
func (in *Input) Amended() bool {
	return in.edited || len(in.Script) > 0 || slices.ContainsFunc(in.Items, func(it *Item) bool { return it.Replaces != nil && it.Replaces.Object.Head().Metadata.Live() })
}
