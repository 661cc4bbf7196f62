package view

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
)

// Screen is everything that one drawing of the element depends on. It hands each panel the part that is its own.
type Screen struct {
	Shown  *Model // the answers: those of the last good text, if that is not Latest
	Latest *Model // the text as it is now
	State  *State
	Reader *time.Location

	Attached []manifest.File
	Examples []Example
	Course   Course
	Goals    []goal.Result // the lesson's, or else the Scenario's expectations
	Work     Work

	// Ahead is set for a page that is drawn ahead of time.
	Ahead bool
}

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

func (w *Work) busy(task any) bool { return slices.Contains(w.Unfinished, task) }

// Regions draws each part of the element that the shell patches. Those in "answers" are empty there, and have entries of their own.
func (s *Screen) Regions() map[string]string {
	r := &regions{parts: map[string]string{}}
	s.frame(r, nil)
	return r.parts
}

// frame is the whole element. web/loader/frame.ts builds the same for one that was not drawn ahead.
func (s *Screen) frame(r *regions, editor node) node {
	bar := toolbar{state: s.State, examples: s.Examples, run: s.Shown.Run, reader: s.Reader}
	pane := lessonPane{Course: s.Course, lists: s.lists(), goals: s.Goals}
	source := sourcePane{Model: s.Latest, lists: s.lists(), editing: s.editing(), attached: s.Attached, goals: s.Goals}
	dialog := dialogs{state: s.State, shared: s.Latest.Run.Input(), exported: s.Shown.Run.Input(), scheduled: s.Shown.Run.Schedules().Len() > 0, course: s.Course}
	var problems, answers node = nil, predictFirst()
	if !s.Predicting() {
		problems, answers = source.problems(), s.screen(r)
	}
	return el("div.frame", flag("data-app", s.State.App), when(s.State.Theme != "", attrs("data-theme", s.State.Theme)),
		r.hold("header.bar", "bar", nil, bar.draw()),
		el("div.work", r.hold("div", "lesson", nil, pane.draw()),
			el("div.source", when(s.State.App, el("div.document")), r.hold("div", "files", nil, source.files()),
				el("div.editor", editor), r.hold("div", "problems", nil, problems)),
			r.hold("div.answers", "answers", nil, answers)),
		r.hold("div", "dialog", nil, dialog.draw()), el("div.status", attrs("role", "status")))
}

// Predicting reports whether a lesson is waiting for the learner's prediction, so that nothing may give the answer away.
func (s *Screen) Predicting() bool { return predicting(s.Course.Open, s.State) }

func (s *Screen) lists() lists { return lists{s.State, s.Ahead} }

func (s *Screen) editing() editing { return editing{!s.State.ReadOnly, s.Course.Open} }

func (s *Screen) fixer() fixer {
	return fixer{work: &s.Work, asked: s.State.Fix, offered: !s.State.ReadOnly && s.Course.Open == nil}
}

func (s *Screen) timeline(at *scene) *timeline {
	return &timeline{scene: at, lists: s.lists(), editing: s.editing()}
}

func (s *Screen) profiles(at *scene) *profiles {
	return &profiles{at, s.editing(), &s.Work, s.State.NetworkDelay()}
}

// TimelineSVG is the timeline as a file of its own, in light colours.
func (s *Screen) TimelineSVG() string { return s.timeline(s.scene()).svg() }

// screen is the answers: the timeline and the stage, which move with the cursor, and the pane that explains them.
func (s *Screen) screen(r *regions) node {
	stale := s.Shown != s.Latest
	if input := s.Shown.Run.Input(); len(input.Items) == 0 && !stale {
		if input.Messages != nil {
			return el("div.sheet.alone", s.lists().messages(input.Messages))
		}
		return welcome(len(s.Shown.Diagnostics) > 0, s.State.App)
	}
	at, tall := s.scene(), s.tall()
	parts := []node{whatIfBanner(at.Run, s.editing())}
	if tl := s.timeline(at); s.State.shows("timeline") {
		parts = append(parts, r.hold("div.transport", "transport", attrs("id", "transport", "role", "group", "aria-label", "Playback"), tl.transport()))
		if !tall {
			parts = append(parts, r.hold("section.timeline", "timeline", attrs("id", "timeline", "aria-label", "Timeline"), tl.tracks()))
		}
	}
	if !tall {
		parts = append(parts, s.stage(r, at))
	}
	parts = append(parts, s.details(r, at, at.topic != aboutNothing))
	return group{
		el(choose(stale, "div.screen.stale", "div.screen"), attrs("id", "top"), flag("inert", stale), parts),
		when(stale, el("p.banner", "The text has an error, so these are the last good answers. ", button("link", act("accept", ""), "Show what the rest gives"))),
	}
}

func predictFirst() node {
	return el("div.empty", el("h2", "Predict first"), el("p", "The answers appear once you have made your prediction."),
		button("button", set(keyGuess, "skip"), "Skip and show them"))
}

func welcome(hasProblems, app bool) node {
	return el("div.empty", el("h2", choose(hasProblems, "Nothing to simulate yet", "Paste something")),
		el("p", "Kubernetes manifests or a whole cluster dump, what kubectl describe prints, a FailedScheduling message, an aws ssm create-maintenance-window command, kubectl lines, or just a schedule such as ",
			el("code", "*/5 * * * *"), "."),
		el("p", "It all stays in this tab."),
		when(app, el("p.actions", button("button", act("example", "tour"), "Open an example"), button("button", set(keyDialog, "dump"), "Get a cluster dump"))))
}
