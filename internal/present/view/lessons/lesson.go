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

// Lesson is the open lesson. Its prose is Markdown.
type Lesson struct {
	Entry
	Intro, Task, Debrief  string
	Question, Explanation string
	Choices               []Choice
	Hints                 []string
	HasLocks              bool
	// Forbids reports whether a lock prevents setting a field of the object with that kind and name.
	Forbids func(kind, name, path string) bool
}

// Choice is one answer to a lesson's question.
type Choice struct {
	Text  string
	Right bool
}

// Pane draws the open lesson and the status of its goals.
type Pane struct {
	Course
	controls.Lists
	Goals []goal.Result
}

// Predicting reports whether the lesson is waiting for the student's prediction. The lesson may be nil.
func Predicting(l *Lesson, state *nav.State) bool {
	return l != nil && l.Choices != nil && state.Guess == ""
}

func tick(on bool, yes, no string) ui.Node {
	return ui.El(ui.Choose(on, "span.tick.met", "span.tick"), ui.Attrs("role", "img", "aria-label", ui.Choose(on, yes, no)), ui.Choose(on, "✓", ""))
}

// Draw draws the pane, or nothing if no lesson is open.
func (p *Pane) Draw() ui.Node {
	l := p.Open
	if l == nil {
		return nil
	}
	presenting := p.State.Present
	prose, work := p.lessonBody()
	return ui.El("section.lesson", ui.Attrs("aria-label", "Lesson", "id", "lesson-"+l.ID),
		ui.El("div.prose", ui.Attrs("tabindex", "0", "role", "group", "aria-label", "Lesson text"),
			ui.El("div.controls", ui.Attrs("id", "lesson-top"), ui.El("span.muted.grow", l.Track),
				ui.Button("plain", ui.Act(action.LessonLink, ""), ui.Attrs("title", "Copy a link to this lesson"), "Link"),
				ui.Button("plain", controls.Set(nav.KeyPresent, ui.Choose(presenting, "", "1")), ui.Pressed(presenting),
					ui.Attrs("title", "Show the lesson in large type. Use the arrow keys to step, Space to play and Escape to exit."), "Present"),
				ui.Button("tool", ui.Act(action.Lesson, ""), ui.Named("Leave the lesson"), ui.Icon(ui.IconClose))),
			ui.El("h2", l.Title, ui.When(slices.Contains(p.Solved, l.ID), tick(true, "completed", ""))), prose),
		work)
}

// lessonBody returns the prose and the question or task separately, because the layout keeps the second part visible while the prose scrolls.
func (p *Pane) lessonBody() (prose, work ui.Node) {
	l := p.Open
	if Predicting(l, p.State) {
		return markdown(l.Intro), ui.El("div.doing", ui.El("div.task", ui.El("h3", "Predict"), markdown(l.Question)), p.prediction())
	}
	prose = markdown(l.Intro)
	if l.Choices != nil {
		prose = ui.Group{p.prediction(), markdown(l.Explanation), p.Fold("story", "Introduction and question", false, func() ui.Node {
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
				ui.El("strong", ui.Choose(choice.Right, ui.Choose(mine, "Correct: ", "Correct answer: "), "Your answer: ")), inline(choice.Text)))
		}
	}
	return ui.El("div.choices", choices)
}

func (p *Pane) solved() bool {
	return len(p.Goals) > 0 && !slices.ContainsFunc(p.Goals, func(r goal.Result) bool { return !r.Met })
}

func (p *Pane) hintsShown() int { return max(0, min(p.State.Hints, len(p.Open.Hints))) }

// help draws the hints that have been revealed. Once the lesson is solved, it also explains the solution.
func (p *Pane) help() ui.Node {
	var hints []ui.Node
	for i, hint := range p.Open.Hints[:p.hintsShown()] {
		hints = append(hints, ui.El("p.callout.note", ui.Attrs("id", "hint-"+strconv.Itoa(i+1)), ui.El("strong", "Hint: "), inline(hint)))
	}
	return ui.Group{
		ui.When(hints != nil, ui.El("div", ui.Attrs("id", "hints"), hints)),
		ui.When(p.solved(), ui.El("div.solved", ui.Attrs("id", "debrief"), ui.El("h3", "Why this works"), markdown(p.Open.Debrief))),
	}
}

func (p *Pane) task() ui.Node {
	var goals []ui.Node
	for _, result := range p.Goals {
		goals = append(goals, ui.El("li", tick(result.Met, "met", "not met"),
			ui.El("span", inline(result.Text), ui.When(!result.Met, ui.El("span.saw", ui.Prose(result.Saw))))))
	}
	return ui.El("div.doing",
		ui.El("div.task", ui.El("h3", ui.Attrs("id", "task"), "Task"), markdown(p.Open.Task), ui.When(p.Open.HasLocks, ui.Aside("The shaded YAML is locked."))),
		ui.El("div.progress", ui.El("ul.goals", ui.Attrs("aria-live", "polite"), goals), p.verdict(p.solved(), p.hintsShown())))
}

func (p *Pane) next() ui.Node {
	if i := slices.Index(p.Lessons, p.Open.Entry); i+1 < len(p.Lessons) {
		return ui.Button("button.small.primary", ui.Act(action.Lesson, p.Lessons[i+1].ID), "Next: "+p.Lessons[i+1].Title)
	}
	return ui.Button("button.small.primary", controls.Set(nav.KeyDialog, "lessons"), "All lessons")
}

// verdict says whether the lesson is solved, and what the student can do next.
func (p *Pane) verdict(solved bool, hints int) ui.Node {
	why := ui.When(solved, ui.Button("link", ui.Act(action.Reveal, "debrief"), "See why this works"))
	if p.State.Solution {
		return ui.Group{
			ui.El("p.callout.note", ui.El("strong", "This is the solution. "), "Viewing the solution doesn't complete the lesson. ", why),
			ui.El("p.actions", ui.Button("button.small", ui.Act(action.Lesson, p.Open.ID), "Back to my attempt"), ui.When(solved, p.next())),
		}
	}
	return ui.Group{
		ui.When(solved, ui.El("p.callout.good", ui.El("strong", "Solved. "), "Every goal is met. ", why)),
		ui.El("p.actions", ui.When(solved, p.next()), ui.When(hints < len(p.Open.Hints) && !solved,
			ui.Button("button.small", ui.Act(action.Hint, strconv.Itoa(hints+1)), ui.Choose(hints == 0, "Hint", "Another hint"))),
			ui.Button("button.small", ui.Act(action.Solution, ""), "Solution"),
			ui.When(!p.State.ReadOnly, ui.Button("button.small", ui.Act(action.Restart, ""), "Reset"))),
	}
}
