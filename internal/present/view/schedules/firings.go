// Package schedules explains one schedule, and draws the chart of all schedules.
package schedules

import (
	"fmt"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/fixes"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Pane explains one schedule.
type Pane struct {
	*scene.Scene
	controls.Lists
	controls.Editing
	fixes.Fixer
}

// Draw explains the selected schedule.
func (fp *Pane) Draw() ui.Node {
	schedule := fp.Schedule
	description, times := schedule.Description()+" ("+schedule.Zone().String()+").", schedule.Times()
	if now := fp.Run.TimesAt(schedule, fp.Clock.Cursor); now != times && now.Describe()+now.Zone().String() != schedule.Description()+schedule.Zone().String() {
		description, times = now.Describe()+" ("+now.Zone().String()+"). The schedule was edited during the simulation.", now
	}
	if at, runs := fp.Upcoming(schedule); runs && fp.Run.Schedules().Len() == 1 && at.In(fp.Reader).Format(ui.ShortDay) != at.In(schedule.Zone()).Format(ui.ShortDay) {
		description += " In your time zone, the next run is on " + at.In(fp.Reader).Format("Monday at 15:04") + "."
	}
	return ui.Group{fp.firingSentence(schedule), ui.El("p.description", description), fp.warningsAbout(schedule),
		ui.When(fp.losesRuns(schedule), ui.El("p.actions", fp.FixButton(fix.Trouble{Kind: fix.LostRun, Object: schedule.ID()}))),
		ui.El("div.beside", ui.El("div.grow", fp.windowBar(schedule), fp.runs(schedule),
			fp.Fold("fields", "Field by field", fp.Run.Schedules().Len() == 1 || schedule.Item().IsBare(), func() ui.Node { return explainer(times.Fields()) })), fp.calendar(schedule)),
	}
}

// Headline says when the schedule runs, without naming a date, and whether anything keeps it from doing so.
func (fp *Pane) Headline() ui.Node {
	schedule := fp.Schedule
	if _, runs := fp.Upcoming(schedule); !runs {
		return fp.firingSentence(schedule)
	}
	description := schedule.Description()
	return ui.Sentence(ui.El("strong", ui.El("code", fp.ScheduleName(schedule))), ui.Choose(schedule.Lasts(), " opens ", " runs "),
		ui.Plain(strings.ToLower(description[:1])+description[1:]+" ("+schedule.Zone().String()+")."), ui.Plain(fp.trouble(schedule)))
}

// trouble says in a sentence why the schedule doesn't run as written. It starts with a space, or is empty.
func (fp *Pane) trouble(schedule result.Schedule) string {
	neverFits := func(a history.Attempt) bool {
		pod := fp.Run.Pod(a.Pod)
		return pod.Bound() == result.Never && fp.Run.Root(pod).ID() == schedule.Workload()
	}
	switch {
	case schedule.Workload() != result.None && fp.Run.Attempts().ContainsFunc(neverFits):
		return " Some pods stay Pending."
	case fp.Run.MeetsClockChange(schedule):
		return " DST skips or repeats a run."
	case fp.losesRuns(schedule):
		return " Some runs are skipped or replaced."
	}
	return ""
}

// runs draws the table of runs. The overview already lists the dates of a lone schedule, so its table starts collapsed unless a run goes wrong.
func (fp *Pane) runs(schedule result.Schedule) ui.Node {
	if fp.Run.Schedules().Len() > 1 || fp.State.Tall == "on" || fp.State.Runs != "" {
		return fp.runTable(schedule)
	}
	return fp.Fold("runs", "What happens to each run", fp.losesRuns(schedule) || len(fp.Run.CaughtUp(schedule)) > 0, func() ui.Node { return fp.runTable(schedule) })
}

func (fp *Pane) firingSentence(schedule result.Schedule) ui.Node {
	name, link := ui.El("strong", ui.El("code", fp.ScheduleName(schedule))),
		ui.SourceLink("schedule", fp.Run.Schedules().IndexFunc(func(other result.Schedule) bool { return other == schedule }), "")
	if open := fp.OpenWindow(schedule); open != nil {
		now := fp.Run.Clock(fp.Clock.Cursor).In(schedule.Zone())
		var cutoff string
		if !open.Cutoff.Equal(open.End) {
			cutoff = ui.Choose(now.After(open.Cutoff), " Its cutoff has passed, so no new tasks can start.",
				fmt.Sprintf(" New tasks can start until %s.", say.HourOf(open.Cutoff, now)))
		}
		return ui.Sentence(name, fmt.Sprintf(" is open until %s %s.", say.HourOf(open.End, now), open.End.In(schedule.Zone()).Format("MST")), cutoff, link)
	}
	if at, ok := fp.Upcoming(schedule); ok {
		now := fp.Run.Clock(fp.Clock.Cursor)
		return ui.Sentence(name, ui.Choose(schedule.Lasts(), " next opens on ", " next runs on "),
			at.In(schedule.Zone()).Format("Monday 2 January"+ui.Choose(at.Year() == fp.Run.Start().Year(), "", " 2006")+" at 15:04"+ui.SecondsOf(at)+" MST"),
			ui.Choose(at.Equal(now), ", which is now.", ", in "+ui.TimeUntil(now, at)+"."), link)
	}
	if start, past := schedule.Times().Past(fp.Run.Start()); past {
		move := ui.Button("button", ui.Act(action.Start, start.UTC().Format(time.RFC3339)), fp.LockedBy("spec.start"),
			"Simulate from "+start.Format("2 Jan 2006"))
		return ui.Sentence(name, " has no upcoming runs, because all of its dates are in the past. ", ui.When(fp.Editable, move), link)
	}
	return ui.Sentence(name, ui.Choose(fp.Clock.Cursor > 0 && !fp.Run.Halted(schedule), " doesn't run again.", " has no upcoming runs."), link)
}

func (fp *Pane) warningsAbout(schedule result.Schedule) (notes ui.Group) {
	for _, d := range fp.Diagnostics {
		if d.Object == schedule.ID() && (d.Code == problem.Suspended || d.Code == problem.ActivePeriod || d.Severity == problem.Warning ||
			schedule.Workload() == result.None && d.Code == problem.Assumed) {
			notes = append(notes, ui.Callout(d.Severity.String(),
				ui.Choose(d.Severity == problem.Warning, "Warning", ui.Choose(d.Code == problem.Assumed, "Assumption", "Note")), d.Message))
		}
	}
	return notes
}

func explainer(fields []schedule.Field) ui.Node {
	var entries []ui.Node
	for _, field := range fields {
		entries = append(entries, ui.El("div", ui.El("dt", ui.El("code", field.Text), field.Name), ui.El("dd", field.Meaning)))
	}
	return ui.El("dl.fields", entries)
}

func (fp *Pane) windowBar(schedule result.Schedule) ui.Node {
	at, ok := fp.Upcoming(schedule)
	if !ok || !schedule.Lasts() {
		return nil
	}
	cutoff, end, _ := schedule.Times().Run(at)
	if cutoff.Equal(end) {
		return nil
	}
	split := float64(cutoff.Sub(at)) / float64(end.Sub(at))
	hour := func(t time.Time) string { return say.HourOf(t, at.In(schedule.Zone())) }
	return ui.Group{
		ui.Picture("phases", ui.Bar("window", 0, split, 2, 12), ui.Bar("tail", split, 1, 2, 12)),
		ui.El("p.legend", ui.Legend("window", fmt.Sprintf("Tasks can start from %s to %s", hour(at), hour(cutoff))),
			ui.Legend("tail", fmt.Sprintf("No new tasks until the window closes at %s", hour(end)))),
	}
}

// lastLoss caches whether the last schedule that was drawn loses runs, because finding out means visiting all its scheduled times.
type lastLoss struct {
	of    result.Schedule
	loses bool
}

func (fp *Pane) losesRuns(schedule result.Schedule) bool {
	last := scene.Cache[lastLoss](fp.Model)
	if last.of != schedule {
		*last = lastLoss{schedule, fp.Run.LosesRuns(schedule)}
	}
	return last.loses
}
