package session

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/view"
	"github.com/kubewhen/kubewhen/internal/whatif"
)

// work is the what-ifs for the answers shown. They begin when the view asks for them, and are dropped with the answers.
type work struct {
	view.Work
	pinned   *sim.Run
	compared bool
}

func (w *work) forget() { *w = work{pinned: w.pinned} }

func (w *work) stop() { w.Unfinished = nil }

func (w *work) begin(t task) { w.Unfinished = append(w.Unfinished, t) }

func (w *work) drop(t task) {
	w.Unfinished = slices.DeleteFunc(w.Unfinished, func(other any) bool { return other == t })
}

// plan starts what the view shows and has not got, and drops what it no longer shows.
func (s *Session) plan(state view.State) {
	w, run := &s.work, s.shown.Run
	if w.Comparison == nil && state.Toggled("profiles") {
		w.Comparison = whatif.NewComparison(run)
		w.begin(w.Comparison)
	}
	if w.Sweep != nil && (state["sweep"] == "" || w.Sweep.Drains != (state["sweep"] == "drain")) {
		w.drop(w.Sweep)
		w.Sweep = nil
	}
	if w.Sweep == nil && state["sweep"] != "" {
		w.Sweep = whatif.NewSweep(run, state["sweep"] == "drain")
		w.begin(w.Sweep)
	}
	if w.Search != nil && w.Search.Trouble.String() != state["fix"] {
		w.drop(w.Search)
		w.Search = nil
	}
	if w.Search == nil && state["fix"] != "" && len(run.Input.Files) > 0 {
		w.Search = whatif.NewSearch(whatif.ParseTrouble(state["fix"]), run, s.loader)
		w.begin(w.Search)
	}
	if w.Pinned = w.pinned != nil; w.Pinned && !w.compared {
		w.Changes, w.compared = whatif.Diff(w.pinned, run), true
	}
}

func (w *work) step(more func() bool) *Progress {
	for len(w.Unfinished) > 0 {
		newest := w.Unfinished[len(w.Unfinished)-1].(task)
		if !advance(newest, more) {
			return &Progress{Label: "Trying", Fraction: newest.Progress(), Partial: true}
		}
		w.drop(newest)
	}
	return nil
}
