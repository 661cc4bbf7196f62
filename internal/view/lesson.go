package view

import (
	"cmp"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/goal"
	"github.com/kubewhen/kubewhen/internal/lesson"
	"github.com/kubewhen/kubewhen/internal/words"
)

// LessonFile is a teacher's own file.
type LessonFile struct {
	Name    string
	Lessons []*lesson.Lesson
	Hides   []string // the titles of bundled lessons whose ids it takes
	Fault   string   // why it cannot be read
}

func lessonFiles(files []LessonFile) g.Node {
	var rows []g.Node
	for _, file := range files {
		about := cmp.Or(file.Fault, words.Count(len(file.Lessons), "lesson"))
		if file.Hides != nil {
			about += ", in place of the bundled " + words.Some(file.Hides, 2)
		}
		rows = append(rows, el("li.file", el("span.grow", el("strong.name", file.Name), el("span.saw", about)),
			button("button.small", act("shell:lesson-remove", file.Name), attrs("aria-label", "Remove "+file.Name), "Remove")))
	}
	return g.If(rows != nil, el("ul.lesson-files", rows))
}

func (s *Screen) lessonList() g.Node {
	var tracks []string
	entries, done := map[string][]g.Node{}, 0
	for _, l := range s.Lessons {
		if entries[l.Track] == nil {
			tracks = append(tracks, l.Track)
		}
		solved := slices.Contains(s.Solved, l.ID)
		if solved {
			done++
		}
		entries[l.Track] = append(entries[l.Track], el("li", button("entry", act("lesson", l.ID), tick(solved, "done", "not done"), l.Title)))
	}
	var columns []g.Node
	for _, track := range tracks {
		columns = append(columns, el("div", el("h3", track), el("ul", entries[track])))
	}
	return g.Group{
		el("p", words.Number(done)+" of "+words.Count(len(s.Lessons), "lesson")+" done. Progress is kept in this browser."),
		el("div.tracks-list", columns), el("h3", "Your own lessons"), lessonFiles(s.LessonFiles),
		el("div.controls", button("button", act("shell:lesson-file", ""), "Open a file"),
			el("input.search", attrs("type", "url", "name", "lesson-url", "placeholder", "or its URL", "aria-label", "URL of a lesson file")),
			button("button", act("shell:lesson-url", ""), "Load")),
	}
}

func tick(on bool, yes, no string) g.Node {
	return el(choose(on, "span.tick.met", "span.tick"), attrs("role", "img", "aria-label", choose(on, yes, no)), choose(on, "✓", ""))
}

func (s *Screen) lessonPane() g.Node {
	l := s.Lesson
	if l == nil {
		return nil
	}
	presenting := s.State["present"] != ""
	return el("section.lesson", attrs("tabindex", "0", "aria-label", "Lesson", "id", "lesson-"+l.ID),
		el("div.controls", el("span.muted.grow", l.Track),
			button("plain", act("shell:lesson-link", ""), "Link"),
			button("plain", set("present", choose(presenting, "", "1")), pressed(presenting), attrs("title", "Large type. Arrow keys step, space plays, Escape leaves."), "Present"),
			button("tool", act("lesson", ""), named("Leave the lesson"), icon(iconClose))),
		el("h2", l.Title, g.If(slices.Contains(s.Solved, l.ID), tick(true, "done", ""))), s.lessonBody())
}

// lessonBody folds the story away once the prediction is made, so that the task and its goals are in sight.
func (s *Screen) lessonBody() g.Node {
	l := s.Lesson
	switch {
	case l.Choices == nil:
		return g.Group{markdown(l.Intro), s.task()}
	case s.Predicting():
		return g.Group{markdown(l.Intro), el("h3", "Predict"), markdown(l.Question), s.prediction()}
	}
	return g.Group{
		s.fold("story", "The story and the question", false, func() g.Node {
			return g.Group{markdown(l.Intro), markdown(l.Question), el("p", button("link", set("guess", ""), "Predict again"))}
		}),
		s.prediction(), markdown(l.Explanation), s.task(),
	}
}

func (s *Screen) prediction() g.Node {
	l, guess := s.Lesson, s.State["guess"]
	var choices []g.Node
	for i, choice := range l.Choices {
		mine := guess == strconv.Itoa(i)
		if guess == "" {
			choices = append(choices, button("button", set("guess", strconv.Itoa(i)), el("span", inline(choice.Text))))
		} else if mine || choice.Right {
			choices = append(choices, el("p.callout."+choose(choice.Right, "good", "warning"), el("strong", choose(choice.Right, choose(mine, "You are right: ", "The answer: "), "You said: ")), inline(choice.Text)))
		}
	}
	return el("div.choices", choices)
}

func (s *Screen) task() g.Node {
	l, shown := s.Lesson, max(0, min(s.State.Number("hints"), len(s.Lesson.Hints)))
	solved := len(s.Goals) > 0 && !slices.ContainsFunc(s.Goals, func(r goal.Result) bool { return !r.Met })
	var goals, hints []g.Node
	for _, result := range s.Goals {
		goals = append(goals, el("li", tick(result.Met, "met", "not met"), el("span", inline(result.Text), g.If(!result.Met, el("span.saw", result.Saw)))))
	}
	for _, hint := range l.Hints[:shown] {
		hints = append(hints, el("p.callout.note", el("strong", "Hint "), inline(hint)))
	}
	var ending g.Node
	if solved {
		next := button("button.primary", set("dialog", "lessons"), "All lessons")
		if i := slices.Index(s.Lessons, l); i+1 < len(s.Lessons) {
			next = button("button.primary", act("lesson", s.Lessons[i+1].ID), "Next: "+s.Lessons[i+1].Title)
		}
		ending = el("div.solved", attrs("id", "debrief"), el("h3", "Why that works"), markdown(l.Debrief), el("p.actions", next))
	}
	return g.Group{
		el("h3", attrs("id", "task"), "Task"), markdown(l.Task), g.If(l.HasLocks(), aside("Shaded text is locked.")), el("div", attrs("id", "hints"), hints), ending,
		el("div.progress",
			el("ul.goals", attrs("aria-live", "polite"), goals),
			s.standing(solved, shown)),
	}
}

// standing says whether the lesson is solved, and what the learner can do next.
func (s *Screen) standing(solved bool, hints int) g.Node {
	why := g.If(solved, button("link", act("reveal", "debrief"), "Read why"))
	if s.State["solution"] != "" {
		return g.Group{
			el("p.callout.note", el("strong", "Solution "), "This text is not yours, so it does not tick the lesson. ", why),
			el("p.actions", button("button.small", act("lesson", s.Lesson.ID), "Back to my attempt")),
		}
	}
	return g.Group{
		g.If(solved, el("p.callout.good", el("strong", "Solved "), "Every goal is met. ", why)),
		el("p.actions", g.If(hints < len(s.Lesson.Hints) && !solved, button("button.small", act("hint", strconv.Itoa(hints+1)), choose(hints == 0, "Hint", "Another hint"))),
			button("button.small", act("solution", ""), "Solution"), g.If(s.State.editable(), button("button.small", act("restart", ""), "Reset"))),
	}
}

const (
	scenarioLocked = "This lesson locks the Scenario"
	profileLocked  = "This lesson locks the latency profile"
)

// lockedBy switches off a control that would set a field of the Scenario that the lesson locks.
func (s *Screen) lockedBy(path string) g.Node {
	return g.If(s.Lesson.Forbids("Scenario", "", path), g.Group{flag("disabled", true), attrs("title", scenarioLocked)})
}
