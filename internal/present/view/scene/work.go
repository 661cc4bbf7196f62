package scene

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
)

// Work is the what-ifs that the reader has asked for. Each is nil until then.
type Work struct {
	Comparison *whatif.Comparison
	Subject    result.Pod // of the comparison
	DelayTrial *whatif.DelayTrial
	Sweep      *whatif.Sweep
	Search     *whatif.Search
	Applied    *whatif.Fix // if the text is as it left it
	Review     *review.Review
	Fleet      *fleet.Picture
	Earlier    []*review.Finding // of the text before, to show until the new ones are in
	Pinned     bool
	Changes    []whatif.Difference
	Unfinished []any // those of the above that have steps left
}

// Busy reports whether a task has steps left.
func (w *Work) Busy(task any) bool { return slices.Contains(w.Unfinished, task) }
