package view

import (
	"strings"
	"time"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/words"
)

func (s *Screen) scheduleMarks(schedule *sim.Schedule) (marks []g.Node) {
	const most = 150
	run, c := s.Run, s.clock
	firings := run.Firings(schedule, run.Clock(c.From), run.Clock(c.To+1), most)
	if len(firings) == most {
		return []g.Node{c.stretch("tail", run.Offset(firings[0].At), c.To, "too many to draw: zoom in", schedule.Description)}
	}
	if len(firings) > most/5 {
		return s.crowdedMarks(schedule, firings)
	}
	if c.From > 0 { // one that began earlier may reach into view
		earlier := run.Firings(schedule, run.Clock(c.From-min(s.lengthOf(schedule), c.From)), run.Clock(c.From), most)
		firings = append(earlier[max(0, len(earlier)-3):], firings...)
	}
	for _, f := range append(run.CaughtUp(schedule), firings...) {
		at := run.Offset(f.At)
		title := f.At.In(schedule.Zone).Format(answer.DateTime) + strings.TrimSuffix(": "+fateText(f), ": ")
		switch {
		case !f.End.IsZero():
			marks = append(marks, c.stretch("window", at, run.Offset(f.Cutoff), "open", title), c.stretch("tail", run.Offset(f.Cutoff), run.Offset(f.End), "past cutoff", title))
		case f.Job != nil:
			end := min(f.Job.Job.Finished, f.Job.Deleted, run.End)
			ran := min(f.Job.Job.FirstRan, end)
			marks = append(marks, c.stretch("late", at, f.Job.Created, "late", title), c.stretch("late", f.Job.Created, ran, "Pending", title), c.stretch("job", ran, end, "", title))
		}
		if c.covers(at, at) {
			marks = append(marks, glyph(choose(f.Fate == sim.Skipped, "skip", "fire"), choose(f.Fate == sim.Skipped, shapeCross, shapeTick), c.x(at), title))
		}
	}
	return marks
}

// crowdedMarks draws one bar for each stretch of firings with the same fate, where their own marks would touch.
func (s *Screen) crowdedMarks(schedule *sim.Schedule, firings []sim.Firing) (marks []g.Node) {
	if schedule.Workload == sim.None {
		for _, f := range firings {
			at := s.clock.x(s.Run.Offset(f.At))
			marks = append(marks, bar("fire", at, max(at+0.002, s.clock.x(s.Run.Offset(f.At)+s.lengthOf(schedule))), 5, 16))
		}
		return marks
	}
	for from := 0; from < len(firings); {
		first, to := firings[from], from+1
		for to < len(firings) && firings[to].Fate == first.Fate {
			to++
		}
		end, label := s.Run.Offset(firings[min(to, len(firings)-1)].At), words.Number(to-from)+" "+first.Fate
		marks = append(marks, s.clock.stretch(choose(first.Fate == sim.Skipped, "down", choose(first.Fate == sim.Ran, "job", "late")),
			s.Run.Offset(first.At), end, label, strings.TrimSuffix(label+": "+first.Why, ": ")))
		from = to
	}
	return marks
}

// lengthOf is how long one run of a schedule lasts, as far as is known.
func (s *Screen) lengthOf(schedule *sim.Schedule) time.Duration {
	switch {
	case schedule.Workload != sim.None:
		length, _ := s.Run.JobLength(schedule)
		return min(length, 365*24*time.Hour)
	case schedule.Window != nil:
		_, end := schedule.Window.Run(s.Run.Start)
		return end.Sub(s.Run.Start)
	}
	return 0
}
