// Package manifest contains the objects that were read, each with its location in the input. The load package creates them.
package manifest

import (
	"slices"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Limits on input.
const (
	MaxBytes = 64 << 20
	MaxNodes = 5_000
	MaxPods  = 150_000
)

// File is the name and the contents of one input file.
type File struct {
	Name, Text string
	// A Stream sets these. Slim is the number of bytes in pruned items, which don't count against MaxBytes.
	// OverLimit is the message that explains why the Stream stopped reading, or "".
	Slim      int
	OverLimit string
	// Saved is the bytes that the file was read from. It is empty for a dump that was pruned.
	Saved string

	// Path locates the file in a diff. If it is empty, the name does.
	Path string
	// IsGenerated is set if the text is not a file that can be edited, such as the output of Kustomize, Helm or kubectl.
	IsGenerated bool
	// Line is set if the text was generated from the file that Name refers to. Everything in the text is then reported at that line.
	Line int
	// IsLive is set for a dump that kubewhen took itself. It has no lines that the user could look up, and Failure names any kind that it lacks.
	IsLive bool
	// Failure is set if the text could not be generated in full.
	Failure *problem.Problem
}

// Bytes returns the file as it is saved, with any changes that have been made to its text.
func (f *File) Bytes() string {
	if f.Saved == "" {
		return f.Text
	}
	return lines.Encode(f.Text, f.Saved)
}

// Options are the settings that come with the files, rather than from them.
type Options struct {
	// Pools come from the --nodes flag. Each is merged into the Scenario's pool of the same name, if there is one.
	Pools []scenario.NodePool
	// KeepsSamples is set in a lesson, whose goals rely on the three sample nodes even if its pods don't fit on them.
	KeepsSamples bool
	// Namespace comes from the -n flag. It is the namespace of the objects that name none.
	Namespace string
}

// Input is everything that was read.
type Input struct {
	Files        []*File
	Items        []*Item // the objects to simulate, in input order
	Script       []Line  // the pasted commands
	Scenario     *Item   // nil, or an item whose Object is a *Scenario
	Diagnostics  []Diagnostic
	Messages     []report.Message // the pasted cluster messages, with explanations
	Refused      []string         // the IDs of objects that were left out because of errors
	Ignored      map[string]int   // how many objects there are of each kind that is not modeled
	FirstIgnored map[string]*Item // the first object of each such kind
	Broken       bool             // Some of the input could not be parsed.
	HasDump      bool             // Some objects come from a live cluster.
	Taken        Taken
	// TellsJobsApart is set if a selector or a command may depend on the labels that distinguish the pods of different Jobs.
	TellsJobsApart bool
	OverLimit      bool // The whole input was rejected because it exceeds a limit.
	// HasYAMLCopy is set if an object from kubectl describe or a table also appears as YAML, which happens when a fix copies it.
	HasYAMLCopy bool
	Options
	// Searches has one entry for each file, even if the input was rejected.
	Searches []PrivacySearch

	position map[string]int
	kinds    map[string]bool
}

// NewInput returns an empty input with room for that many objects.
func NewInput(count int) *Input {
	return &Input{Ignored: map[string]int{}, FirstIgnored: map[string]*Item{}, position: make(map[string]int, count), kinds: map[string]bool{}}
}

// Mention records that the input has an object of that kind.
func (in *Input) Mention(kind string) { in.kinds[kind] = true }

// Put adds an item, or replaces the item that has the same key.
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

// Mentions reports whether the input has an object of that kind, or an event that applies one.
func (in *Input) Mentions(kind string) bool { return in.kinds[kind] }

// NewError returns the first error that an earlier input didn't have, or nil.
func (in *Input) NewError(earlier *Input) *Diagnostic {
	for i, d := range in.Diagnostics {
		if d.Severity == problem.Error && !slices.ContainsFunc(earlier.Diagnostics, func(old Diagnostic) bool { return old.Message == d.Message }) {
			return &in.Diagnostics[i]
		}
	}
	return nil
}

// OmitsBudgets reports whether the input has pods from a live cluster but no PDB. The user may have forgotten to paste the PDBs.
func (in *Input) OmitsBudgets() bool {
	wereAskedFor := slices.ContainsFunc(in.Files, func(file *File) bool { return file.IsLive })
	return !wereAskedFor && !in.Mentions("PodDisruptionBudget") && slices.ContainsFunc(in.Items, func(it *Item) bool {
		pod, is := it.Object.(*kube.Pod)
		return is && pod.Metadata.Live()
	})
}

// NoBudgets is the note to show when OmitsBudgets is true.
const NoBudgets = "The input has no PodDisruptionBudget, so no PDB can block a drain. " +
	"If the cluster has any PDBs, also paste the output of `kubectl describe pdb -A`."

// Position returns the item's index in input order.
func (in *Input) Position(item *Item) int { return in.position[item.ID] }

// Amended reports whether a command or a second definition of a live object changes the cluster before any pod is scheduled.
func (in *Input) Amended() bool {
	return in.HasYAMLCopy || len(in.Script) > 0 || slices.ContainsFunc(in.Items, func(it *Item) bool { return it.Replaces != nil && it.Replaces.Object.Head().Metadata.Live() })
}
