package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const runInProgress = "Run in progress"

// fateBars has the bar for a series of runs with each fate. Its text is the legend entry.
var fateBars = map[result.Fate]ui.Mark{
	result.NoFate:   {Class: "undecided", Text: "Outcome not simulated"},
	result.Waiting:  {Class: "undecided", Text: "Outcome not simulated"},
	result.Ran:      {Class: "job", Text: runInProgress},
	result.RanLate:  {Class: "delayed", Text: "Run delayed"},
	result.Replaced: {Class: "replaced", Text: "Run replaced"},
	result.Skipped:  {Class: "skipped", Text: "Runs skipped"},
}

func (tl *Timeline) scheduleMarks(s result.Schedule) (marks []ui.Node) {
	const most = 150
	run, c := tl.Run, tl.Clock
	from, to := run.Clock(c.From), run.Clock(c.To+1)
	switch firings := run.Firings(s, from, to, most); {
	case len(firings) == most:
		marks = append(marks, tl.stretch("crowded", "Too many runs to draw", run.Offset(firings[0].At), c.To, "Zoom in to see each run", s.Description()))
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
		marks = append(marks, tl.mark(ui.MarkOf(u), run.Offset(u.At), say.AffectedRun(u, s.Zone()), nil))
	}
	return marks
}

func (tl *Timeline) aboutFiring(s result.Schedule, f result.Firing) string {
	return words.Sentences(fmt.Sprintf("Scheduled for %s.", f.At.In(s.Zone()).Format(say.DateTime)),
		cmp.Or(say.WhyFate(tl.Run, f), ui.Choose(f.Fate == result.Ran, "This run starts on time.", "")))
}

func (tl *Timeline) spanMarks(s result.Schedule, f result.Firing) ui.Node {
	run, title := tl.Run, tl.aboutFiring(s, f)
	at, start, until := run.Offset(f.At), run.Offset(f.Start), run.Offset(f.Until)
	if s.Lasts() {
		return ui.Group{tl.stretch("window", "Window open", at, run.Offset(f.Cutoff), "Open", title),
			tl.stretch("tail", "Past cutoff", run.Offset(f.Cutoff), until, "Past cutoff", title)}
	}
	ran := start
	if f.Job.Exists() {
		ran = max(start, min(f.Job.Job().FirstRan, until))
	}
	// The delay is drawn as a thin strip, because the Job that causes it is drawn in the same place.
	var late ui.Node
	if c := tl.Clock; at < start && c.Covers(at, start) {
		bar := fateBars[result.RanLate]
		tl.note(bar)
		late = ui.Bar(bar.Class, max(0, c.X(at)), min(1, c.X(start)), 15, 7, ui.Tip(title))
	}
	return ui.Group{late, tl.stretch("late", podPending, start, ran, "Pending", title),
		tl.stretch("job", runInProgress, ran, until, "", title)}
}

// fleetMarks draws a tick wherever schedules run. The more schedules run at that time, the taller the tick.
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

// crowd caches how many schedules run in each column of the visible part of the timeline.
type crowd struct {
	from, to result.Time
	counts   []int
}

// crowdedMarks is for runs whose marks would touch. It draws one bar for each series of runs with the same fate.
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
		bar, end := fateBars[first.Fate], tl.Run.Offset(firings[min(to, len(firings)-1)].At)
		label := words.Join(" ", words.Count(to-from, "run"), ui.Choose(first.Fate == result.Ran, "on time", string(first.Fate)))
		title := words.Join(words.Pick(to-from, " ", " Details of the first: "), label+".", say.WhyFate(tl.Run, first))
		marks = append(marks, tl.stretch(bar.Class, bar.Text, tl.Run.Offset(first.At), end, label, title))
		from = to
	}
	return marks
}
