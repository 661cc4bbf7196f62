package timeline

import (
	"cmp"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (tl *Timeline) scheduleMarks(s result.Schedule) (marks []ui.Node) {
	const most = 150
	run, c := tl.Run, tl.Clock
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
			mark := ui.MarkFires
			if f.Fate == result.Skipped && (f.Expired || f.Obstacle == result.PastDeadline) {
				mark = ui.MarkExpired
			} else if f.Fate == result.Skipped || f.Start.IsZero() && f.Fate != result.Waiting {
				mark = ui.MarkSkipped
			}
			if at := run.Offset(f.At); c.Covers(at, at) {
				marks = append(marks, tl.mark(mark, at, tl.aboutFiring(s, f), nil))
			}
		}
	}
	for _, u := range run.AffectedRuns(s, from, to) {
		marks = append(marks, tl.mark(ui.MarkOf(u), run.Offset(u.At), words.Capital(string(u.Effect))+": "+say.AffectedRun(u, s.Zone()), nil))
	}
	return marks
}

func (tl *Timeline) aboutFiring(s result.Schedule, f result.Firing) string {
	return words.Join(": ", f.At.In(s.Zone()).Format(say.DateTime), words.Join(", ", string(f.Fate), say.WhyFate(tl.Run, f)))
}

func (tl *Timeline) spanMarks(s result.Schedule, f result.Firing) ui.Node {
	run, title := tl.Run, tl.aboutFiring(s, f)
	at, start, until := run.Offset(f.At), run.Offset(f.Start), run.Offset(f.Until)
	if s.Lasts() {
		return ui.Group{tl.stretch("window", "window open", at, run.Offset(f.Cutoff), "open", title),
			tl.stretch("tail", "past cutoff", run.Offset(f.Cutoff), until, "past cutoff", title)}
	}
	ran := start
	if f.Job.Exists() {
		ran = max(start, min(f.Job.Job().FirstRan, until))
	}
	// The wait is a strip, since the Job that holds it up is drawn at the same place.
	var late ui.Node
	if c := tl.Clock; at < start && c.Covers(at, start) {
		tl.note(ui.Mark{Class: "late", Text: "late"})
		late = ui.Bar("late", max(0, c.X(at)), min(1, c.X(start)), 15, 7, ui.Tip(title))
	}
	return ui.Group{late, tl.stretch("late", "Pending", start, ran, "Pending", title),
		tl.stretch("job", ui.Choose(s.Workload() == result.None, "at work", "Job runs"), ran, until, "", title)}
}

// fleetMarks has a tick for each moment at which schedules fire, taller for more of them.
func (tl *Timeline) fleetMarks() (marks []ui.Node) {
	const columns = 240
	run, c := tl.Run, tl.Clock
	known := scene.Cache[crowd](tl.Model)
	if known.from != c.From || known.to != c.To {
		*known = crowd{c.From, c.To, make([]int, columns+1)}
		for s := range run.Schedules().Values() {
			for at, more := run.Clock(c.From), !run.Halted(s); more; {
				more = false
				run.VisitSlots(s, at, run.Clock(c.To+1), func(slot time.Time) bool {
					column := int(c.X(run.Offset(slot)) * columns)
					known.counts[column]++
					at, more = run.Clock(max(run.Offset(slot)+1, c.From+(c.To-c.From)/columns*result.Time(column+1))), true
					return false
				})
			}
		}
	}
	most := slices.Max(known.counts)
	for column, count := range known.counts {
		if count > 0 {
			tl.note(ui.MarkFires)
			x, height := float64(column)/columns, 3+17*count/most
			marks = append(marks, ui.Bar("fire", min(x, 0.997), x+0.003, 22-height, height, ui.Tip(words.Count(count, "schedule"))))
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
func (tl *Timeline) crowdedMarks(schedule result.Schedule, firings []result.Firing) (marks []ui.Node) {
	if schedule.Workload() == result.None {
		tl.note(ui.MarkFires)
		for _, f := range firings {
			at := tl.Clock.X(tl.Run.Offset(f.At))
			marks = append(marks, ui.Bar("fire", at, max(at+0.002, tl.Clock.X(tl.Run.Offset(cmp.Or(f.Until, f.At)))), 4, 16))
		}
		return marks
	}
	for from := 0; from < len(firings); {
		first, to := firings[from], from+1
		for to < len(firings) && firings[to].Fate == first.Fate {
			to++
		}
		end, label := tl.Run.Offset(firings[min(to, len(firings)-1)].At), words.Number(to-from)+" "+string(first.Fate)
		marks = append(marks, tl.stretch(ui.Choose(first.Fate == result.Skipped, "down", ui.Choose(first.Fate == result.Ran, "job", "late")),
			ui.Choose(first.Fate == result.Ran, "Job runs", string(first.Fate)),
			tl.Run.Offset(first.At), end, label, words.Join(": ", label, say.WhyFate(tl.Run, first))))
		from = to
	}
	return marks
}
