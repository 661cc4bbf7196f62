package view

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/words"
)

func (tl *timeline) scheduleMarks(schedule *result.Schedule) (marks []node) {
	const most = 150
	run, c := tl.Run, tl.clock
	firings := run.Firings(schedule, run.Clock(c.From), run.Clock(c.To+1), most)
	if len(firings) == most {
		return []node{tl.stretch("tail", "many runs", run.Offset(firings[0].At), c.To, "too many to draw: zoom in", schedule.Description)}
	}
	if len(firings) > most/5 {
		return tl.crowdedMarks(schedule, firings)
	}
	if c.From > 0 { // one that began earlier may reach into view
		earlier := run.Firings(schedule, run.Clock(c.From-min(tl.Run.Length(schedule), c.From)), run.Clock(c.From), most)
		firings = append(earlier[max(0, len(earlier)-3):], firings...)
	}
	for _, f := range append(run.CaughtUp(schedule), firings...) {
		at := run.Offset(f.At)
		title := f.At.In(schedule.Zone).Format(answer.DateTime) +
			strings.TrimSuffix(": "+strings.TrimSuffix(string(f.Fate)+", "+answer.WhyFate(run, f), ", "), ": ")
		switch {
		case !f.End.IsZero():
			marks = append(marks, tl.stretch("window", "window open", at, run.Offset(f.Cutoff), "open", title),
				tl.stretch("tail", "past cutoff", run.Offset(f.Cutoff), run.Offset(f.End), "past cutoff", title))
		case f.Job != nil:
			end := min(f.Job.Job.Finished, f.Job.Deleted, run.End)
			ran := min(f.Job.Job.FirstRan, end)
			marks = append(marks, tl.stretch("late", "late", at, f.Job.Created, "late", title),
				tl.stretch("late", "Pending", f.Job.Created, ran, "Pending", title), tl.stretch("job", "Job runs", ran, end, "", title))
		}
		if c.covers(at, at) && f.Fate == result.Skipped {
			marks = append(marks, tl.mark(markSkipped, at, title, nil))
		} else if c.covers(at, at) {
			marks = append(marks, tl.mark(markFires, at, title, nil))
		}
	}
	return marks
}

// crowdedMarks draws one bar for each stretch of firings with the same fate, where their own marks would touch.
func (tl *timeline) crowdedMarks(schedule *result.Schedule, firings []result.Firing) (marks []node) {
	if schedule.Workload == result.None {
		tl.note(markFires)
		for _, f := range firings {
			at := tl.clock.x(tl.Run.Offset(f.At))
			marks = append(marks, bar("fire", at, max(at+0.002, tl.clock.x(tl.Run.Offset(f.At)+tl.Run.Length(schedule))), 4, 16))
		}
		return marks
	}
	for from := 0; from < len(firings); {
		first, to := firings[from], from+1
		for to < len(firings) && firings[to].Fate == first.Fate {
			to++
		}
		end, label := tl.Run.Offset(firings[min(to, len(firings)-1)].At), words.Number(to-from)+" "+string(first.Fate)
		marks = append(marks, tl.stretch(choose(first.Fate == result.Skipped, "down", choose(first.Fate == result.Ran, "job", "late")),
			choose(first.Fate == result.Ran, "Job runs", string(first.Fate)),
			tl.Run.Offset(first.At), end, label, strings.TrimSuffix(label+": "+answer.WhyFate(tl.Run, first), ": ")))
		from = to
	}
	return marks
}
