package view

import (
	"cmp"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func markOf(u schedule.AffectedRun) legendKey {
	if u.Effect == schedule.Lost {
		return markLost
	}
	return markDoubled
}

func (tl *timeline) scheduleMarks(s result.Schedule) (marks []node) {
	const most = 150
	run, c := tl.Run, tl.clock
	from, to := run.Clock(c.From), run.Clock(c.To+1)
	switch firings := run.Firings(s, from, to, most); {
	case len(firings) == most:
		marks = append(marks, tl.stretch("tail", "many runs", run.Offset(firings[0].At), c.To, "too many to draw: zoom in", s.Description()))
	case len(firings) > most/5:
		marks = tl.crowdedMarks(s, firings)
	default:
		run.VisitSpans(s, from, time.Time{}, func(f result.Firing) bool {
			if f.At.Before(to) {
				marks = append(marks, tl.spanMarks(s, f))
			}
			return f.At.Before(to) && len(marks) < most
		})
		for _, f := range append(run.CaughtUp(s), firings...) {
			mark := markFires
			if f.Fate == result.Skipped && (f.Expired || f.Obstacle == result.PastDeadline) {
				mark = markExpired
			} else if f.Fate == result.Skipped || f.Start.IsZero() && f.Fate != result.Waiting {
				mark = markSkipped
			}
			if at := run.Offset(f.At); c.covers(at, at) {
				marks = append(marks, tl.mark(mark, at, tl.aboutFiring(s, f), nil))
			}
		}
	}
	for _, u := range run.AffectedRuns(s, from, to) {
		marks = append(marks, tl.mark(markOf(u), run.Offset(u.At), words.Capital(string(u.Effect))+": "+say.AffectedRun(u, s.Zone()), nil))
	}
	return marks
}

func (tl *timeline) aboutFiring(s result.Schedule, f result.Firing) string {
	return words.Join(": ", f.At.In(s.Zone()).Format(say.DateTime), words.Join(", ", string(f.Fate), say.WhyFate(tl.Run, f)))
}

func (tl *timeline) spanMarks(s result.Schedule, f result.Firing) node {
	run, title := tl.Run, tl.aboutFiring(s, f)
	at, start, until := run.Offset(f.At), run.Offset(f.Start), run.Offset(f.Until)
	if s.Lasts() {
		return group{tl.stretch("window", "window open", at, run.Offset(f.Cutoff), "open", title),
			tl.stretch("tail", "past cutoff", run.Offset(f.Cutoff), until, "past cutoff", title)}
	}
	ran := start
	if f.Job.Exists() {
		ran = max(start, min(f.Job.Job().FirstRan, until))
	}
	// The wait is a strip, since the Job that holds it up is drawn at the same place.
	var late node
	if c := tl.clock; at < start && c.covers(at, start) {
		tl.note(legendKey{class: "late", text: "late"})
		late = bar("late", max(0, c.x(at)), min(1, c.x(start)), 15, 7, tip(title))
	}
	return group{late, tl.stretch("late", "Pending", start, ran, "Pending", title),
		tl.stretch("job", choose(s.Workload() == result.None, "at work", "Job runs"), ran, until, "", title)}
}

// fleetMarks has a tick for each moment at which schedules fire, taller for more of them.
func (tl *timeline) fleetMarks() (marks []node) {
	const columns = 240
	run, c := tl.Run, tl.clock
	if tl.crowd.from != c.From || tl.crowd.to != c.To {
		tl.crowd = crowd{c.From, c.To, make([]int, columns+1)}
		for s := range run.Schedules().Values() {
			for at, more := run.Clock(c.From), !run.Halted(s); more; {
				more = false
				run.VisitSlots(s, at, run.Clock(c.To+1), func(slot time.Time) bool {
					column := int(c.x(run.Offset(slot)) * columns)
					tl.crowd.counts[column]++
					at, more = run.Clock(max(run.Offset(slot)+1, c.From+(c.To-c.From)/columns*result.Time(column+1))), true
					return false
				})
			}
		}
	}
	most := slices.Max(tl.crowd.counts)
	for column, count := range tl.crowd.counts {
		if count > 0 {
			tl.note(markFires)
			x, height := float64(column)/columns, 3+17*count/most
			marks = append(marks, bar("fire", min(x, 0.997), x+0.003, 22-height, height, tip(words.Count(count, "schedule"))))
		}
	}
	return marks
}

// crowd is how many schedules fire in each column of a stretch of the timeline.
type crowd struct {
	from, to result.Time
	counts   []int
}

// crowdedMarks draws one bar for each stretch of firings with the same fate, where their own marks would touch.
func (tl *timeline) crowdedMarks(schedule result.Schedule, firings []result.Firing) (marks []node) {
	if schedule.Workload() == result.None {
		tl.note(markFires)
		for _, f := range firings {
			at := tl.clock.x(tl.Run.Offset(f.At))
			marks = append(marks, bar("fire", at, max(at+0.002, tl.clock.x(tl.Run.Offset(cmp.Or(f.Until, f.At)))), 4, 16))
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
			tl.Run.Offset(first.At), end, label, words.Join(": ", label, say.WhyFate(tl.Run, first))))
		from = to
	}
	return marks
}
