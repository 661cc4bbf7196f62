package view

import (
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/goal"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/review"
	"github.com/kubewhen/kubewhen/internal/whatif"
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
	Subject    *result.Pod // of the comparison
	DelayTrial *whatif.DelayTrial
	Sweep      *whatif.Sweep
	Search     *whatif.Search
	Applied    *whatif.Fix // if the text is as it left it
	Review     *review.Review
	Earlier    []*review.Finding // of the text before, to show until the new ones are in
	Pinned     bool
	Changes    []whatif.Difference
	Unfinished []any // those of the above that have steps left
}

func (w *Work) busy(task any) bool { return slices.Contains(w.Unfinished, task) }

// Regions draws each part of the element that the shell patches.
func (s *Screen) Regions() map[string]string {
	regions := map[string]string{}
	for name, region := range s.regions() {
		regions[name] = render(region)
	}
	return regions
}

func (s *Screen) regions() map[string]node {
	bar := toolbar{state: s.State, examples: s.Examples, run: s.Shown.Run, reader: s.Reader}
	pane := lessonPane{Course: s.Course, lists: s.lists(), goals: s.Goals}
	source := sourcePane{Model: s.Latest, lists: s.lists(), editing: s.editing(), attached: s.Attached, goals: s.Goals}
	dialog := dialogs{state: s.State, private: s.Latest.Run.Input.Private, scheduled: len(s.Shown.Run.Schedules) > 0, course: s.Course}
	regions := map[string]node{"bar": bar.draw(), "lesson": pane.draw(), "files": source.files(), "dialog": dialog.draw()}
	if s.Predicting() {
		regions["problems"], regions["answers"] = nil, predictFirst()
	} else {
		regions["problems"], regions["answers"] = source.problems(), s.answers()
	}
	return regions
}

// Predicting reports whether a lesson is waiting for the learner's prediction, so that nothing may give the answer away.
func (s *Screen) Predicting() bool { return predicting(s.Course.Open, s.State) }

func (s *Screen) lists() lists { return lists{s.State, s.Ahead} }

func (s *Screen) editing() editing { return editing{!s.State.ReadOnly, s.Course.Open} }

func (s *Screen) fixer() fixer {
	return fixer{work: &s.Work, asked: s.State.Fix, offered: !s.State.ReadOnly && s.Course.Open == nil}
}

func (s *Screen) timeline(at *scene) *timeline { return &timeline{at, s.lists(), s.editing()} }

// TimelineSVG is the timeline as a file of its own, in light colours.
func (s *Screen) TimelineSVG() string { return s.timeline(s.Shown.at(s.State, s.Reader)).svg() }

func (s *Screen) answers() node {
	stale := s.Shown != s.Latest
	if len(s.Shown.Run.Input.Items) == 0 && !stale {
		return welcome(len(s.Shown.Diagnostics) > 0, s.State.App)
	}
	at := s.Shown.at(s.State, s.Reader)
	whatIf := &whatIfPanel{lists: s.lists(), editing: s.editing(), work: &s.Work, idle: len(at.Run.Pods) == 0}
	parts := []node{whatIfBanner(at.Run, s.editing()), appliedFix(s.Work.Applied)}
	if s.State.App && s.Course.Open == nil {
		parts = append(parts, (&summary{at}).draw())
	}
	reviewed := s.reviewPanel()
	if s.reviewLeads() {
		parts, reviewed = append(parts, reviewed), nil
	}
	if s.State.shows("timeline") {
		parts = append(parts, s.timeline(at).draw())
	}
	if s.Work.Pinned {
		parts = append(parts, whatIf.changes())
	}
	parts = append(parts, s.panels(at, whatIf, reviewed)...)
	if !stale {
		return el("div.sheet", attrs("id", "top"), parts)
	}
	return group{
		el("div.sheet.stale", attrs("id", "top"), flag("inert", true), parts),
		el("p.banner", "The text has an error, so these are the last good answers. ", button("link", act("accept", ""), "Show what the rest gives")),
	}
}

func (s *Screen) panels(at *scene, whatIf *whatIfPanel, reviewed node) (filled []node) {
	lists, editing, fixer := s.lists(), s.editing(), s.fixer()
	hasNodes := len(at.Run.Nodes) > 0
	var vacant []node // the full page says what would fill them, after the panels that have answers
	for _, p := range []struct {
		name   string
		filled bool
		draw   func() node
	}{
		{"firing", len(at.Run.Schedules) > 0, (&firingPanel{at, lists, editing, fixer}).draw},
		{"placement", hasNodes, (&placementPanel{at, lists, editing, fixer}).draw},
		{"eviction", hasNodes, (&evictionPanel{at, lists, fixer, &profiles{at, editing, &s.Work, s.State.NetworkDelay()}}).draw},
		{"whatif", hasNodes && (s.State.App || s.State.Panels != ""), whatIf.draw},
	} {
		switch {
		case p.filled && strings.HasPrefix(s.leadingTopic(), p.name):
			filled = slices.Insert(filled, 0, p.draw())
		case s.State.shows(p.name) && p.filled:
			filled = append(filled, p.draw())
		case s.State.App && editing.lesson == nil:
			vacant = append(vacant, p.draw())
		}
	}
	if len(at.Run.RequestedUpgrades()) > 0 && s.State.shows("eviction") {
		filled = slices.Insert(filled, 0, (&upgradePanel{at, lists, editing, fixer}).draw())
	}
	return append(append(filled, reviewed), vacant...)
}

// leadingTopic picks the panel that comes first: a lesson's own, and for a dump the one that says why a pod is Pending.
func (s *Screen) leadingTopic() string {
	switch {
	case s.Course.Open != nil:
		return strings.ToLower(s.Course.Open.Track)
	case s.Shown.Run.Input.Private && s.State.shows("placement"):
		return "placement"
	}
	return ""
}

func predictFirst() node {
	return el("div.empty", el("h2", "Predict first"), el("p", "The answers appear once you have made your prediction."),
		button("button", set(keyGuess, "skip"), "Skip and show them"))
}

func welcome(hasProblems, app bool) node {
	return el("div.empty", el("h2", choose(hasProblems, "Nothing to simulate yet", "Paste something")),
		el("p", "Kubernetes manifests or a whole cluster dump, an aws ssm create-maintenance-window command, kubectl lines, or just a schedule such as ",
			el("code", "*/5 * * * *"), "."),
		el("p", "It all stays in this tab."),
		when(app, el("p.actions", button("button", act("example", "tour"), "Open an example"), button("button", set(keyDialog, "dump"), "Get a cluster dump"))))
}
