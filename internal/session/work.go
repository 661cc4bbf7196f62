package session

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/view"
	"github.com/kubewhen/kubewhen/internal/whatif"
)

// work is the what-ifs for the answers shown. They begin when the view asks for them, and are dropped with the answers.
type work struct {
	view.Work
	pinned     *result.Run
	compared   bool
	subjectFor string // the selection for which Subject was found
}

func (w *work) forget() { *w = work{pinned: w.pinned} }

func (w *work) stop() { w.Unfinished = nil }

func (w *work) begin(t task) { w.Unfinished = append(w.Unfinished, t) }

func (w *work) drop(t task) {
	w.Unfinished = slices.DeleteFunc(w.Unfinished, func(other any) bool { return other == t })
}

// plan starts what the view shows and has not got, and drops what it no longer shows.
func (s *Session) plan(state *view.State) {
	w, run := &s.work, s.shown.Run
	if state.IsToggled("profiles") {
		w.compareProfiles(run, state)
	}
	if w.Sweep != nil && (state.Sweep == "" || w.Sweep.Drains != (state.Sweep == "drain")) {
		w.drop(w.Sweep)
		w.Sweep = nil
	}
	if w.Sweep == nil && state.Sweep != "" {
		w.Sweep = whatif.NewSweep(run, state.Sweep == "drain")
		w.begin(w.Sweep)
	}
	if w.Search != nil && w.Search.Trouble.String() != state.Fix {
		w.drop(w.Search)
		w.Search = nil
	}
	if w.Search == nil && state.Fix != "" && len(run.Input.Files) > 0 {
		w.Search = whatif.NewSearch(whatif.ParseTrouble(state.Fix), run, s.loader)
		w.begin(w.Search)
	}
	w.Pinned = w.pinned != nil
	if w.Pinned && !w.compared {
		w.Changes, w.compared = whatif.Diff(w.pinned, run), true
	}
}

func (w *work) compareProfiles(run *result.Run, state *view.State) {
	if w.Comparison == nil || w.subjectFor != state.Pod {
		w.Subject, w.subjectFor = whatif.Subject(run, state.Pod), state.Pod
	}
	if w.Comparison == nil {
		w.Comparison = whatif.NewComparison(run)
		w.begin(w.Comparison)
	}
	if trial := w.DelayTrial; w.Subject != nil && (trial == nil || trial.Node != w.Subject.Node || trial.Delay != state.NetworkDelay()) {
		w.drop(trial)
		w.DelayTrial = whatif.NewDelayTrial(w.Comparison, w.Subject.Node, state.NetworkDelay())
		w.begin(w.DelayTrial)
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
