// Package view draws a simulation as HTML and SVG, with the same code in the browser and in kubewhen render.
// This package lays out the screen. Each subpackage draws one part of it, or has code that the parts share.
//
// Nothing here writes a style attribute or a script, so the page works under a strict CSP.
package view

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/analysis/starter"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/chrome"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/evictions"
	"github.com/kubewhen/kubewhen/internal/present/view/fixes"
	"github.com/kubewhen/kubewhen/internal/present/view/incidents"
	"github.com/kubewhen/kubewhen/internal/present/view/lessons"
	"github.com/kubewhen/kubewhen/internal/present/view/messages"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/source"
	"github.com/kubewhen/kubewhen/internal/present/view/timeline"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/present/view/whatifs"
)

// Screen has everything that is needed to draw the element once. It passes each panel only what that panel needs.
type Screen struct {
	Shown  *scene.Model // These are the results on screen. While the input has a new error, they are the last valid ones.
	Latest *scene.Model // This is the model of the current input.
	State  *nav.State
	Reader *time.Location

	Attached []manifest.File
	Examples []chrome.Example
	Course   lessons.Course
	Goals    []goal.Result // These are the lesson's goals, or else the Scenario's expectations.
	Work     scene.Work

	// Ahead is set for a prerendered page.
	Ahead bool
}

// Regions draws each part of the element that the shell patches. Regions nested in "answers" are left empty there, and get their own entries.
func (s *Screen) Regions() map[string]string {
	r := &regions{parts: map[string]string{}}
	s.frame(r, nil)
	return r.parts
}

// frame draws the whole element. web/loader/frame.ts builds the same structure for an element that was not prerendered.
func (s *Screen) frame(r *regions, editor ui.Node) ui.Node {
	bar := chrome.Toolbar{State: s.State, Examples: s.Examples, Run: s.Shown.Run, Zone: s.Shown.ZoneFor(s.Reader)}
	pane := lessons.Pane{Course: s.Course, Lists: s.lists(), Goals: s.Goals}
	text := source.Pane{Model: s.Latest, Lists: s.lists(), Editing: s.editing(), Attached: s.Attached, Goals: s.Goals, Brief: s.isBrief()}
	dialog := chrome.Dialogs{State: s.State, Shared: s.Latest.Run.Input(), Exported: s.Shown.Run.Input(),
		Scheduled: s.Shown.Run.Schedules().Len() > 0, Course: s.Course}
	var problems, answers ui.Node = nil, predictFirst()
	if !s.Predicting() {
		problems, answers = text.Problems(), s.screen(r, &text)
	}
	return ui.El("div.frame", ui.Flag("data-app", s.State.App), ui.When(s.State.Theme != "", ui.Attrs("data-theme", s.State.Theme)),
		r.hold("header.bar", "bar", nil, bar.Draw()),
		ui.El("div.work", r.hold("div", "lesson", nil, pane.Draw()),
			ui.El("div.source", ui.When(s.State.App, ui.El("div.document")), r.hold("div", "files", nil, text.Files()),
				ui.El("div.editor", editor), r.hold("div", "problems", nil, problems)),
			r.hold("div.answers", "answers", nil, answers)),
		r.hold("div", "dialog", nil, dialog.Draw()), ui.El("div.status", ui.Attrs("role", "status")))
}

// Predicting reports whether a lesson is waiting for the learner's prediction. The results stay hidden until then.
func (s *Screen) Predicting() bool { return lessons.Predicting(s.Course.Open, s.State) }

func (s *Screen) lists() controls.Lists { return controls.Lists{State: s.State, Ahead: s.Ahead} }

func (s *Screen) editing() controls.Editing {
	e := controls.Editing{Editable: !s.State.ReadOnly}
	if open := s.Course.Open; open != nil {
		e.Forbidden = open.Forbids
	}
	return e
}

func (s *Screen) fixer() fixes.Fixer {
	return fixes.Fixer{Work: &s.Work, Asked: s.State.Fix, Offered: !s.State.ReadOnly && s.Course.Open == nil}
}

func (s *Screen) timeline(at *scene.Scene) *timeline.Timeline {
	return &timeline.Timeline{Scene: at, Lists: s.lists(), Editing: s.editing(), Sliders: s.sliders(), HidesNodes: !s.isStaged("placement") && s.hasPanel("placement")}
}

func (s *Screen) profiles(at *scene.Scene) *evictions.Profiles {
	return &evictions.Profiles{Scene: at, Editing: s.editing(), Work: &s.Work}
}

// TimelineSVG draws the timeline as a standalone file, in the light theme.
func (s *Screen) TimelineSVG() string { return s.timeline(s.sceneNow()).SVG() }

// screen draws the results. The timeline and the overview follow the playhead, and the details pane explains them.
func (s *Screen) screen(r *regions, text *source.Pane) ui.Node {
	stale := s.Shown != s.Latest
	if input := s.Shown.Run.Input(); len(input.Items) == 0 && !stale {
		if input.Messages != nil {
			return ui.El("div.sheet.alone", messages.List(s.lists(), input.Messages))
		}
		if first := text.FirstProblem(); first != nil {
			return ui.El("div.empty", ui.El("h2", "Nothing to simulate yet"), first)
		}
		return welcome(len(s.Shown.Diagnostics) > 0, s.State.App)
	}
	at, class, draw := s.sceneNow(), "div.screen", s.full
	if s.isBrief() {
		class, draw = "div.screen.brief", s.brief
	}
	parts := append([]ui.Node{whatifs.Banner(at.Run, s.editing()), ui.When(s.Course.Open == nil, incidents.Draw(s.Shown, s.lists()))}, draw(r, at)...)
	return ui.Group{
		ui.El(class+ui.Choose(stale, ".stale", ""), ui.Attrs("id", "top"), ui.Flag("inert", stale), parts),
		source.ErrorBanner(s.Latest, s.Shown),
	}
}

// full draws the timeline, the overview and the details.
func (s *Screen) full(r *regions, at *scene.Scene) (parts []ui.Node) {
	switch still := s.isStill(); {
	case still && s.subjectTab() == "" && s.Course.Open == nil:
		parts = []ui.Node{ui.Callout("note", "", "Your YAML has no pods or schedules yet, so nothing happens. ",
			ui.When(!s.State.ReadOnly, ui.Button("button.small", ui.Act(action.Add, string(starter.Workload)), "Add a workload")))}
	case !still && s.State.Shows("timeline"):
		parts = s.player(r, at)
	}
	if !s.tall() {
		parts = append(parts, s.stage(r, at, stagePanels))
	}
	return append(parts, s.details(r, at, at.Topic != scene.AboutNothing))
}

// isStill reports whether the input has nothing that could happen, so that a timeline would be empty.
func (s *Screen) isStill() bool {
	run := s.Shown.Run
	return run.Nodes().Len()+run.Schedules().Len() == 0
}

// player draws the playback controls, and the timeline unless the overview is collapsed.
func (s *Screen) player(r *regions, at *scene.Scene) []ui.Node {
	tl := s.timeline(at)
	parts := []ui.Node{r.hold("div.transport", "transport", ui.Attrs("id", "transport", "role", "group", "aria-label", "Playback"), tl.Transport())}
	if s.tall() {
		return parts
	}
	return append(parts, r.hold("section.timeline", "timeline", ui.Attrs("id", "timeline", "aria-label", "Timeline"), tl.Tracks()))
}

func predictFirst() ui.Node {
	return ui.El("div.empty", ui.El("h2", "Predict first"), ui.El("p", "The results appear after you make your prediction."),
		ui.Button("button", controls.Set(nav.KeyGuess, "skip"), "Skip and show the results"))
}

func welcome(hasProblems, app bool) ui.Node {
	return ui.El("div.empty", ui.El("h2", ui.Choose(hasProblems, "Nothing to simulate yet", "Paste your YAML")),
		ui.El("p", ui.Prose("Start with Kubernetes manifests, a cluster dump or a cron expression such as `*/5 * * * *`. "+
			"You can also paste `kubectl describe` output, a FailedScheduling message, `kubectl` commands "+
			"or an `aws ssm create-maintenance-window` command.")),
		ui.El("p", "Nothing that you paste leaves your browser."),
		ui.When(app, ui.El("p.actions", ui.Button("button", ui.Act(action.Example, "tour"), "Open an example"),
			ui.Button("button", controls.Set(nav.KeyDialog, "dump"), "Get a cluster dump"))),
		ui.When(app && !hasProblems, ui.Group{ui.El("h3", "Or build a scenario by adding to it"), chrome.Additions()}))
}
