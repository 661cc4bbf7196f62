// Package manifest holds the objects that have been read, each with the place where it was written. The load package fills it.
package manifest

import (
	"slices"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// Limits on input.
const (
	MaxBytes = 64 << 20
	MaxNodes = 5_000
	MaxPods  = 150_000
)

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
	// HasYAMLCopy is set if a description also stands in the text as YAML, as a fix writes it.
	HasYAMLCopy bool
	// Searches has one entry for each file, even if the input was refused.
	Searches []PrivacySearch

	position map[string]int
	kinds    map[string]bool
}

// NewInput returns an empty input with room for that many objects.
func NewInput(count int) *Input {
	return &Input{position: make(map[string]int, count), kinds: map[string]bool{}}
}

// Mention records that the text has an object of that kind.
func (in *Input) Mention(kind string) { in.kinds[kind] = true }

// Put adds an item, or lets it take the place of the one with its key.
func (in *Input) Put(item *Item) {
	at, defined := in.position[item.Key()]
	if defined {
		in.Items[at] = item
		return
	}
	if item.ID != "" {
		in.position[item.Key()] = len(in.Items)
	}
	in.Items = append(in.Items, item)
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

// Amended reports whether a command or a second definition changes a live object's cluster before the first placement.
func (in *Input) Amended() bool {
	return in.HasYAMLCopy || len(in.Script) > 0 || slices.ContainsFunc(in.Items, func(it *Item) bool { return it.Replaces != nil && it.Replaces.Object.Head().Metadata.Live() })
}
