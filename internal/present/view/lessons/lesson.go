// Package lessons draws the open lesson and the list of lessons.
package lessons

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// Lesson is the one that is open. Its prose is Markdown.
type Lesson struct {
	Entry
	Intro, Task, Debrief  string
	Question, Explanation string
	Choices               []Choice
	Hints                 []string
	HasLocks              bool
	// Forbids reports whether a lock stands in the way of setting a field of the object with that kind and name.
	Forbids func(kind, name, path string) bool
}

// Choice is one answer to a lesson's question.
type Choice struct {
	Text  string
	Right bool
}

// Pane is the open lesson, with how its goals stand.
type Pane struct {
	Course
	controls.Lists
	Goals []goal.Result
}

// Predicting reports whether the lesson waits for the learner's prediction. The lesson may be nil.
func Predicting(l *Lesson, state *nav.State) bool {
	return l != nil && l.Choices != nil && state.Guess == ""
}

func tick(on bool, yes, no string) ui.Node {
	return ui.El(ui.Choose(on, "span.tick.met", "span.tick"), ui.Attrs("role", "img", "aria-label", ui.Choose(on, yes, no)), ui.Choose(on, "✓", ""))
}

// Draw draws nothing if no lesson is open.
func (p *Pane) Draw() ui.Node {
	l := p.Open
	if l == nil {
		return nil
	}
	presenting := p.State.Present
	prose, work := p.lessonBody()
	return ui.El("section.lesson", ui.Attrs("aria-label", "Lesson", "id", "lesson-"+l.ID),
		ui.El("div.prose", ui.Attrs("tabindex", "0", "role", "group", "aria-label", "The lesson’s text"),
			ui.El("div.controls", ui.Attrs("id", "lesson-top"), ui.El("span.muted.grow", l.Track),
				ui.Button("plain", ui.Act(action.LessonLink, ""), "Link"),
				ui.Button("plain", controls.Set(nav.KeyPresent, ui.Choose(presenting, "", "1")), ui.Pressed(presenting),
					ui.Attrs("title", "Large type. Arrow keys step, space plays, Escape leaves."), "Present"),
				ui.Button("tool", ui.Act(action.Lesson, ""), ui.Named("Leave the lesson"), ui.Icon(ui.IconClose))),
			ui.El("h2", l.Title, ui.When(slices.Contains(p.Solved, l.ID), tick(true, "done", ""))), prose),
		work)
}

// lessonBody gives what is to be read, and what is to be done, which the layout keeps in sight.
func (p *Pane) lessonBody() (prose, work ui.Node) {
	l := p.Open
	if Predicting(l, p.State) {
		return markdown(l.Intro), ui.El("div.doing", ui.El("div.task", ui.El("h3", "Predict"), markdown(l.Question)), p.prediction())
	}
	prose = markdown(l.Intro)
	if l.Choices != nil {
		prose = ui.Group{p.prediction(), markdown(l.Explanation), p.Fold("story", "The story and the question", false, func() ui.Node {
			return ui.Group{markdown(l.Intro), markdown(l.Question), ui.El("p", ui.Button("link", controls.Set(nav.KeyGuess, ""), "Predict again"))}
		})}
	}
	return ui.Group{prose, p.help()}, p.task()
}

func (p *Pane) prediction() ui.Node {
	l, guess := p.Open, p.State.Guess
	var choices []ui.Node
	for i, choice := range l.Choices {
		mine := guess == strconv.Itoa(i)
		if guess == "" {
			choices = append(choices, ui.Button("button", controls.Set(nav.KeyGuess, strconv.Itoa(i)), ui.El("span", inline(choice.Text))))
		} else if mine || choice.Right {
			choices = append(choices, ui.El("p.callout."+ui.Choose(choice.Right, "good", "warning"),
				ui.El("strong", ui.Choose(choice.Right, ui.Choose(mine, "You are right: ", "The answer: "), "You said: ")), inline(choice.Text)))
		}
	}
	return ui.El("div.choices", choices)
}

func (p *Pane) solved() bool {
	return len(p.Goals) > 0 && !slices.ContainsFunc(p.Goals, func(r goal.Result) bool { return !r.Met })
}

func (p *Pane) hintsShown() int { return max(0, min(p.State.Hints, len(p.Open.Hints))) }

// help is the hints so far and, once the lesson is solved, why that works.
func (p *Pane) help() ui.Node {
	var hints []ui.Node
	for i, hint := range p.Open.Hints[:p.hintsShown()] {
		hints = append(hints, ui.El("p.callout.note", ui.Attrs("id", "hint-"+strconv.Itoa(i+1)), ui.El("strong", "Hint "), inline(hint)))
	}
	return ui.Group{
		ui.When(hints != nil, ui.El("div", ui.Attrs("id", "hints"), hints)),
		ui.When(p.solved(), ui.El("div.solved", ui.Attrs("id", "debrief"), ui.El("h3", "Why that works"), markdown(p.Open.Debrief))),
	}
}

func (p *Pane) task() ui.Node {
	var goals []ui.Node
	for _, result := range p.Goals {
		goals = append(goals, ui.El("li", tick(result.Met, "met", "not met"),
			ui.El("span", inline(result.Text), ui.When(!result.Met, ui.El("span.saw", result.Saw)))))
	}
	return ui.El("div.doing",
		ui.El("div.task", ui.El("h3", ui.Attrs("id", "task"), "Task"), markdown(p.Open.Task), ui.When(p.Open.HasLocks, ui.Aside("Shaded text is locked."))),
		ui.El("div.progress", ui.El("ul.goals", ui.Attrs("aria-live", "polite"), goals), p.verdict(p.solved(), p.hintsShown())))
}

func (p *Pane) next() ui.Node {
	if i := slices.Index(p.Lessons, p.Open.Entry); i+1 < len(p.Lessons) {
		return ui.Button("button.small.primary", ui.Act(action.Lesson, p.Lessons[i+1].ID), "Next: "+p.Lessons[i+1].Title)
	}
	return ui.Button("button.small.primary", controls.Set(nav.KeyDialog, "lessons"), "All lessons")
}

// verdict says whether the lesson is solved, and what the learner can do next.
func (p *Pane) verdict(solved bool, hints int) ui.Node {
	why := ui.When(solved, ui.Button("link", ui.Act(action.Reveal, "debrief"), "Read why"))
	if p.State.Solution {
		return ui.Group{
			ui.El("p.callout.note", ui.El("strong", "Solution "), "This text is not yours, so it does not tick the lesson. ", why),
			ui.El("p.actions", ui.Button("button.small", ui.Act(action.Lesson, p.Open.ID), "Back to my attempt"), ui.When(solved, p.next())),
		}
	}
	return ui.Group{
		ui.When(solved, ui.El("p.callout.good", ui.El("strong", "Solved "), "Every goal is met. ", why)),
		ui.El("p.actions", ui.When(solved, p.next()), ui.When(hints < len(p.Open.Hints) && !solved,
			ui.Button("button.small", ui.Act(action.Hint, strconv.Itoa(hints+1)), ui.Choose(hints == 0, "Hint", "Another hint"))),
			ui.Button("button.small", ui.Act(action.Solution, ""), "Solution"),
			ui.When(!p.State.ReadOnly, ui.Button("button.small", ui.Act(action.Restart, ""), "Reset"))),
	}
}
