package view

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/app/lesson"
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
	prose, work := p.lessonBody()
	return el("section.lesson", attrs("aria-label", "Lesson", "id", "lesson-"+l.ID),
		el("div.prose", attrs("tabindex", "0", "role", "group", "aria-label", "The lesson’s text"),
			el("div.controls", attrs("id", "lesson-top"), el("span.muted.grow", l.Track),
				button("plain", act("shell:lesson-link", ""), "Link"),
				button("plain", set(keyPresent, choose(presenting, "", "1")), pressed(presenting),
					attrs("title", "Large type. Arrow keys step, space plays, Escape leaves."), "Present"),
				button("tool", act("lesson", ""), named("Leave the lesson"), icon(iconClose))),
			el("h2", l.Title, when(slices.Contains(p.Solved, l.ID), tick(true, "done", ""))), prose),
		work)
}

// lessonBody gives what is to be read, and what is to be done, which the layout keeps in sight.
func (p *lessonPane) lessonBody() (prose, work node) {
	l := p.Open
	if predicting(l, p.state) {
		return markdown(l.Intro), el("div.doing", el("div.task", el("h3", "Predict"), markdown(l.Question)), p.prediction())
	}
	prose = markdown(l.Intro)
	if l.Choices != nil {
		prose = group{p.prediction(), markdown(l.Explanation), p.fold("story", "The story and the question", false, func() node {
			return group{markdown(l.Intro), markdown(l.Question), el("p", button("link", set(keyGuess, ""), "Predict again"))}
		})}
	}
	return group{prose, p.help()}, p.task()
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

func (p *lessonPane) solved() bool {
	return len(p.goals) > 0 && !slices.ContainsFunc(p.goals, func(r goal.Result) bool { return !r.Met })
}

func (p *lessonPane) hintsShown() int { return max(0, min(p.state.Hints, len(p.Open.Hints))) }

// help is the hints so far and, once the lesson is solved, why that works.
func (p *lessonPane) help() node {
	var hints []node
	for i, hint := range p.Open.Hints[:p.hintsShown()] {
		hints = append(hints, el("p.callout.note", attrs("id", "hint-"+strconv.Itoa(i+1)), el("strong", "Hint "), inline(hint)))
	}
	return group{
		when(hints != nil, el("div", attrs("id", "hints"), hints)),
		when(p.solved(), el("div.solved", attrs("id", "debrief"), el("h3", "Why that works"), markdown(p.Open.Debrief))),
	}
}

func (p *lessonPane) task() node {
	var goals []node
	for _, result := range p.goals {
		goals = append(goals, el("li", tick(result.Met, "met", "not met"), el("span", inline(result.Text), when(!result.Met, el("span.saw", result.Saw)))))
	}
	return el("div.doing",
		el("div.task", el("h3", attrs("id", "task"), "Task"), markdown(p.Open.Task), when(p.Open.HasLocks(), aside("Shaded text is locked."))),
		el("div.progress", el("ul.goals", attrs("aria-live", "polite"), goals), p.verdict(p.solved(), p.hintsShown())))
}

func (p *lessonPane) next() node {
	if i := slices.Index(p.Lessons, p.Open); i+1 < len(p.Lessons) {
		return button("button.small.primary", act("lesson", p.Lessons[i+1].ID), "Next: "+p.Lessons[i+1].Title)
	}
	return button("button.small.primary", set(keyDialog, "lessons"), "All lessons")
}

// verdict says whether the lesson is solved, and what the learner can do next.
func (p *lessonPane) verdict(solved bool, hints int) node {
	why := when(solved, button("link", act("reveal", "debrief"), "Read why"))
	if p.state.Solution {
		return group{
			el("p.callout.note", el("strong", "Solution "), "This text is not yours, so it does not tick the lesson. ", why),
			el("p.actions", button("button.small", act("lesson", p.Open.ID), "Back to my attempt"), when(solved, p.next())),
		}
	}
	return group{
		when(solved, el("p.callout.good", el("strong", "Solved "), "Every goal is met. ", why)),
		el("p.actions", when(solved, p.next()), when(hints < len(p.Open.Hints) && !solved,
			button("button.small", act("hint", strconv.Itoa(hints+1)), choose(hints == 0, "Hint", "Another hint"))),
			button("button.small", act("solution", ""), "Solution"), when(!p.state.ReadOnly, button("button.small", act("restart", ""), "Reset"))),
	}
}
