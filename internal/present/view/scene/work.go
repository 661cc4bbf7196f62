package scene

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
)

// Work has the background analyses that the user has asked for. Each is nil until it is requested.
type Work struct {
	Comparison *whatif.Comparison
	Subject    result.Pod // This is the pod that the comparison follows.
	DelayTrial *whatif.DelayTrial
	Sweep      *assess.Sweep
	Search     *fix.Search
	Applied    *fix.Fix // This is the last applied fix, as long as the input hasn't changed since.
	Review     *review.Review
	Fleet      *fleet.Picture
	Earlier    *review.Review  // This is the previous input's review, which is shown until the new one is done.
	Changes    *review.Changes // This is set while there is a baseline.
	Unfinished []any           // These are the tasks above that still have steps left.
}

// Busy reports whether a task has steps left.
func (w *Work) Busy(task any) bool { return slices.Contains(w.Unfinished, task) }
