package view

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/goal"
	"github.com/kubewhen/kubewhen/internal/lesson"
)

type lessonPane struct {
	Course
	lists
	goals []goal.Result
}

func predicting(l *lesson.Lesson, state *State) bool {
	return l != nil && l.Choices != nil && state.Guess == ""
}

func tick(on bool, yes, no string) node {
	return el(choose(on, "span.tick.met", "span.tick"), attrs("role", "img", "aria-label", choose(on, yes, no)), choose(on, "✓", ""))
}

func (p *lessonPane) draw() node {
	l := p.Open
	if l == nil {
		return nil
	}
	presenting := p.state.Present
	return el("section.lesson", attrs("tabindex", "0", "aria-label", "Lesson", "id", "lesson-"+l.ID),
		el("div.controls", el("span.muted.grow", l.Track),
			button("plain", act("shell:lesson-link", ""), "Link"),
			button("plain", set(keyPresent, choose(presenting, "", "1")), pressed(presenting),
				attrs("title", "Large type. Arrow keys step, space plays, Escape leaves."), "Present"),
			button("tool", act("lesson", ""), named("Leave the lesson"), icon(iconClose))),
		el("h2", l.Title, when(slices.Contains(p.Solved, l.ID), tick(true, "done", ""))), p.lessonBody())
}

// lessonBody folds the story away once the prediction is made, so that the task and its goals are in sight.
func (p *lessonPane) lessonBody() node {
	l := p.Open
	switch {
	case l.Choices == nil:
		return group{markdown(l.Intro), p.task()}
	case predicting(l, p.state):
		return group{markdown(l.Intro), el("h3", "Predict"), markdown(l.Question), p.prediction()}
	}
	return group{
		p.fold("story", "The story and the question", false, func() node {
			return group{markdown(l.Intro), markdown(l.Question), el("p", button("link", set(keyGuess, ""), "Predict again"))}
		}),
		p.prediction(), markdown(l.Explanation), p.task(),
	}
}

func (p *lessonPane) prediction() node {
	l, guess := p.Open, p.state.Guess
	var choices []node
	for i, choice := range l.Choices {
		mine := guess == strconv.Itoa(i)
		if guess == "" {
			choices = append(choices, button("button", set(keyGuess, strconv.Itoa(i)), el("span", inline(choice.Text))))
		} else if mine || choice.Right {
			choices = append(choices, el("p.callout."+choose(choice.Right, "good", "warning"),
				el("strong", choose(choice.Right, choose(mine, "You are right: ", "The answer: "), "You said: ")), inline(choice.Text)))
		}
	}
	return el("div.choices", choices)
}

func (p *lessonPane) task() node {
	l, shown := p.Open, max(0, min(p.state.Hints, len(p.Open.Hints)))
	solved := len(p.goals) > 0 && !slices.ContainsFunc(p.goals, func(r goal.Result) bool { return !r.Met })
	var goals, hints []node
	for _, result := range p.goals {
		goals = append(goals, el("li", tick(result.Met, "met", "not met"), el("span", inline(result.Text), when(!result.Met, el("span.saw", result.Saw)))))
	}
	for _, hint := range l.Hints[:shown] {
		hints = append(hints, el("p.callout.note", el("strong", "Hint "), inline(hint)))
	}
	var ending node
	if solved {
		next := button("button.primary", set(keyDialog, "lessons"), "All lessons")
		if i := slices.Index(p.Lessons, l); i+1 < len(p.Lessons) {
			next = button("button.primary", act("lesson", p.Lessons[i+1].ID), "Next: "+p.Lessons[i+1].Title)
		}
		ending = el("div.solved", attrs("id", "debrief"), el("h3", "Why that works"), markdown(l.Debrief), el("p.actions", next))
	}
	return group{
		el("h3", attrs("id", "task"), "Task"), markdown(l.Task), when(l.HasLocks(), aside("Shaded text is locked.")),
		el("div", attrs("id", "hints"), hints), ending,
		el("div.progress",
			el("ul.goals", attrs("aria-live", "polite"), goals),
			p.verdict(solved, shown)),
	}
}

// verdict says whether the lesson is solved, and what the learner can do next.
func (p *lessonPane) verdict(solved bool, hints int) node {
	why := when(solved, button("link", act("reveal", "debrief"), "Read why"))
	if p.state.Solution {
		return group{
			el("p.callout.note", el("strong", "Solution "), "This text is not yours, so it does not tick the lesson. ", why),
			el("p.actions", button("button.small", act("lesson", p.Open.ID), "Back to my attempt")),
		}
	}
	return group{
		when(solved, el("p.callout.good", el("strong", "Solved "), "Every goal is met. ", why)),
		el("p.actions", when(hints < len(p.Open.Hints) && !solved,
			button("button.small", act("hint", strconv.Itoa(hints+1)), choose(hints == 0, "Hint", "Another hint"))),
			button("button.small", act("solution", ""), "Solution"), when(!p.state.ReadOnly, button("button.small", act("restart", ""), "Reset"))),
	}
}
