package session

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/knob"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// work holds the background analyses of the displayed results. Each starts when the view asks for it, and is dropped when the results change.
type work struct {
	scene.Work
	pinned     *baseline
	subjectFor string // This is the selected pod that Subject was found for.
	applied    *fix.Fix
	reviewed   reviewed // This is the input that Review covers.
}

// baseline is what later results are compared with.
type baseline struct {
	run    *result.Run
	review *review.Review
}

// reviewOf returns the review of the displayed results, or a new one if the page isn't showing any.
func (w *work) reviewOf(run *result.Run) *review.Review {
	if w.Review != nil {
		return w.Review
	}
	return review.New(run, assess.Scope{}, w.Earlier)
}

// reviewed is everything that a review depends on. It excludes a what-if Scenario, so opening one keeps the findings.
type reviewed struct {
	files []manifest.File
	now   time.Time
}

func (w *work) forget(next reviewed) {
	kept := work{pinned: w.pinned, applied: w.applied, reviewed: next}
	switch same := next.now.Equal(w.reviewed.now) && slices.Equal(next.files, w.reviewed.files); {
	case w.Review != nil && same:
		kept.Review = w.Review
		if slices.Contains(w.Unfinished, any(w.Review)) {
			kept.begin(w.Review)
		}
	case w.Review != nil && w.Review.Done():
		kept.Earlier = w.Review
	default:
		kept.Earlier = w.Earlier
	}
	*w = kept
}

func (w *work) findReviewed(id string) *review.Finding {
	if w.Review == nil {
		return nil
	}
	return w.Review.Find(id)
}

func (w *work) stop() { w.Unfinished = nil }

func (w *work) begin(t task) { w.Unfinished = append(w.Unfinished, t) }

func (w *work) drop(t task) {
	w.Unfinished = slices.DeleteFunc(w.Unfinished, func(other any) bool { return other == t })
}

// plan starts the analyses that the view needs, and drops those that it no longer shows.
func (s *Session) plan(state *nav.State) {
	w, run := &s.work, s.shown.Run
	if s.screen(state).ShowsLatency() {
		w.compareProfiles(run, state)
	}
	if w.Sweep != nil && (state.Sweep == "" || w.Sweep.Drains != (state.Sweep == "drain")) {
		w.drop(w.Sweep)
		w.Sweep = nil
	}
	if w.Sweep == nil && state.Sweep != "" {
		w.Sweep = assess.NewSweep(run, state.Sweep == "drain")
		w.begin(w.Sweep)
	}
	if w.Search != nil && w.Search.Trouble.String() != state.Fix {
		w.drop(w.Search)
		w.Search = nil
	}
	if w.Review == nil && s.screen(state).Reviews() {
		w.Review = w.reviewOf(run)
		w.Unfinished = append([]any{w.Review}, w.Unfinished...) // The review runs after everything that the user has asked for.
	}
	if from, span := state.FleetStretch(run); s.screen(state).ShowsFleet() && (w.Fleet == nil || !w.Fleet.From.Equal(from) || w.Fleet.To.Sub(from) != span) {
		w.drop(w.Fleet)
		w.Fleet = fleet.New(run, from, span)
		w.begin(w.Fleet)
	}
	if w.Search == nil && state.Fix != "" && len(run.Input().Files) > 0 {
		w.search(fix.ParseTrouble(state.Fix), run, s.loader)
	}
	w.Applied = nil
	if w.applied != nil && s.shown == s.latest && slices.EqualFunc(w.applied.After.Files, run.Input().Files, hasSameText) {
		w.Applied = w.applied
	}
	if w.pinned != nil && w.Changes == nil {
		w.Changes = review.NewChanges(w.pinned.run, run, w.pinned.review, w.reviewOf(run))
		w.begin(w.Changes)
	}
}

// hasSameText ignores line endings, which an attached file gets back when it is saved.
func hasSameText(a, b *manifest.File) bool {
	return a.Text == b.Text || lines.Unix(a.Text) == lines.Unix(b.Text)
}

func (w *work) search(trouble fix.Trouble, run *result.Run, loader *load.Loader) {
	switch f := w.findReviewed(trouble.Object); {
	case trouble.Kind != fix.Finding:
		w.Search = fix.NewSearch(trouble, run, loader)
	case f != nil && w.Review.Done():
		w.Search = fix.ForFinding(w.Review, f, loader)
	default:
		return
	}
	w.begin(w.Search)
}

// onlyReviews reports whether the review is the only work left. A review must not delay the results of a keystroke.
func (w *work) onlyReviews() bool { return len(w.Unfinished) == 1 && w.Unfinished[0] == any(w.Review) }

func (w *work) compareProfiles(run *result.Run, state *nav.State) {
	if w.Comparison == nil || w.subjectFor != state.Pod {
		w.Subject, w.subjectFor = whatif.Subject(run, state.Pod), state.Pod
	}
	if w.Comparison == nil {
		w.Comparison = whatif.NewComparison(run)
		w.begin(w.Comparison)
	}
	if trial := w.DelayTrial; w.Subject.Exists() && (trial == nil || trial.Node != w.Subject.Node()) {
		w.drop(trial)
		w.DelayTrial = whatif.NewDelayTrial(w.Comparison, w.Subject.Node(), kube.Seconds(knob.Delay(run, "").Value))
		w.begin(w.DelayTrial)
	}
}

func (w *work) step(more func() bool) *Progress {
	for len(w.Unfinished) > 0 {
		newest := w.Unfinished[len(w.Unfinished)-1].(task)
		if !advance(newest, more) {
			return &Progress{Label: "Analyzing", Fraction: newest.Progress(), Partial: true}
		}
		w.drop(newest)
	}
	return nil
}
