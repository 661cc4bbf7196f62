package session

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/present/view"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/sim"
)

func (s *Session) screen(state *nav.State) *view.Screen {
	screen := &view.Screen{Shown: s.shown, Latest: s.latest, State: state, Reader: s.reader, Attached: s.attached, Examples: examples(), Work: s.work.Work}
	if state.Lesson != "" || state.Dialog == "lessons" {
		screen.Course = s.library.course(s.library.find(state.Lesson))
	}
	return screen
}

func (s *Session) render(state *nav.State, solved []string, more func() bool) *Page {
	if !s.answering() {
		s.plan(state)
		if !s.work.onlyReviews() {
			s.work.step(more) // Small what-ifs finish here, so they never show a progress bar.
		}
	}
	screen := s.screen(state)
	notes := s.annotate(s.library.find(state.Lesson))
	screen.Goals, screen.Course.Solved = notes.goals, solved
	clock := state.Clock(s.shown.Run)
	page := &Page{
		Regions: screen.Regions(), Marks: notes.marks, Hints: notes.hints, Fields: notes.fields, Locked: notes.locked,
		Clock: Clock{clock.Cursor.Seconds(), clock.From.Seconds(), clock.To.Seconds(), clock.End.Seconds(), float64(clock.Speed), s.patience(clock).Seconds()},
		Busy:  len(s.work.Unfinished) > 0, HasDump: s.latest.Run.Input().HasDump,
	}
	if screen.Predicting() {
		page.Marks, page.Hints, page.Fields, page.Hidden = []Mark{}, []Mark{}, nil, true
	}
	if notes.solved {
		page.Solved = screen.Course.Open.ID
	}
	return page
}

// patience is how long the start time may lag behind the clock. It is longer if updating it would disturb the user or take a lot of work.
func (s *Session) patience(clock nav.Clock) time.Duration {
	w := &s.work
	switch {
	case !s.latest.Run.Spec().Start.IsZero():
		return 0
	case clock.Cursor > 0 || len(s.attached) > 0 || w.pinned != nil || w.Sweep != nil || w.Search != nil || s.shown.IsLarge():
		return time.Hour
	}
	return time.Minute
}

// Ahead has the options for prerendering an element.
type Ahead struct {
	Start        sim.Options
	View         nav.State
	Styles, Fold string
}

// Element prerenders the element for some YAML with its results, as kubewhen render prints it. It also returns the simulation's model.
func Element(text string, ahead Ahead) (string, *scene.Model) {
	s := newSession()
	s.load(Request{Text: text, Now: ahead.Start.Now.Format(time.RFC3339), AtOldDump: ahead.Start.AtOldDump})
	s.step(func() bool { return true })
	if s.screen(&ahead.View).ShowsLatency() {
		s.work.compareProfiles(s.shown.Run, &ahead.View)
		s.work.step(func() bool { return true })
	}
	screen := s.screen(&ahead.View)
	screen.Ahead, screen.Goals = !ahead.View.App, goal.Expectations(s.latest.Run)
	return screen.Element(text, ahead.Styles, ahead.Fold), s.latest
}
