package view

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// firingPane explains a schedule, and lists them all.
type firingPane struct {
	*scene
	lists
	editing
	fixer
}

func (fp *firingPane) draw() node {
	schedule := fp.schedule
	description, times := schedule.Description()+" ("+schedule.Zone().String()+").", schedule.Times()
	if now := fp.Run.TimesAt(schedule, fp.clock.Cursor); now != times && now.Describe()+now.Zone().String() != schedule.Description()+schedule.Zone().String() {
		description, times = now.Describe()+" ("+now.Zone().String()+"), since an edit in the run.", now
	}
	return group{fp.firingSentence(schedule), el("p.description", description), fp.warningsAbout(schedule),
		when(fp.losesRuns(schedule), el("p.actions", fp.fixButton(whatif.Trouble{Kind: whatif.LostRun, Object: schedule.ID()}))),
		el("div.beside", el("div.grow", fp.windowBar(schedule), fp.runTable(schedule)), fp.calendar(schedule)),
		fp.fold("fields", "Field by field", schedule.Item().IsBare(), func() node { return explainer(times.Fields()) }),
	}
}

func (fp *firingPane) firingSentence(schedule result.Schedule) node {
	name, link := el("strong", fp.scheduleName(schedule)), source("schedule", fp.Run.Schedules().IndexFunc(func(other result.Schedule) bool { return other == schedule }), "")
	if open := fp.openWindow(schedule); open != nil {
		now := fp.Run.Clock(fp.clock.Cursor).In(schedule.Zone())
		return sentence(name, " is open until "+say.HourOf(open.End, now)+open.End.In(schedule.Zone()).Format(" MST")+
			choose(open.Cutoff.Equal(open.End), ".", choose(now.After(open.Cutoff), ", and past its cutoff.", "; tasks may start until "+say.HourOf(open.Cutoff, now)+".")), link)
	}
	if at, ok := fp.upcoming(schedule); ok {
		return sentence(name, choose(schedule.Lasts(), " next opens on ", " next fires on "),
			at.In(schedule.Zone()).Format("Monday 2 January"+choose(at.Year() == fp.Run.Start().Year(), "", " 2006")+" at 15:04"+secondsOf(at)+" MST"),
			", in "+wait(fp.Run.Clock(fp.clock.Cursor), at)+".", link)
	}
	if start, past := schedule.Times().Past(fp.Run.Start()); past {
		move := button("button", act("start", start.UTC().Format(time.RFC3339)), fp.lockedBy("spec.start"),
			"Move the start back to "+start.Format("2 Jan 2006"))
		return sentence(name, " lies wholly in the past. ", when(fp.editable, move), link)
	}
	return sentence(name, " does not fire"+choose(fp.clock.Cursor > 0 && !fp.Run.Halted(schedule), " again.", "."), link)
}

func (fp *firingPane) warningsAbout(schedule result.Schedule) (notes group) {
	for _, d := range fp.Diagnostics {
		if d.Object == schedule.ID() && (d.Code == problem.Suspended || d.Severity == problem.Warning || schedule.Workload() == result.None && d.Code == problem.Assumed) {
			notes = append(notes, el("p.callout."+d.Severity.String(), el("strong", choose(d.Severity == problem.Warning, "Warning ", choose(d.Code == problem.Assumed, "Assumed ", "Note "))), d.Message))
		}
	}
	return notes
}

func explainer(fields []schedule.Field) node {
	var entries []node
	for _, field := range fields {
		entries = append(entries, el("div", el("dt", el("code", field.Text), field.Name), el("dd", field.Meaning)))
	}
	return el("dl.fields", entries)
}

func (fp *firingPane) windowBar(schedule result.Schedule) node {
	at, ok := fp.upcoming(schedule)
	if !ok || !schedule.Lasts() {
		return nil
	}
	cutoff, end, _ := schedule.Times().Run(at)
	if cutoff.Equal(end) {
		return nil
	}
	split := float64(cutoff.Sub(at)) / float64(end.Sub(at))
	hour := func(t time.Time) string { return say.HourOf(t, at.In(schedule.Zone())) }
	return group{
		picture("phases", bar("window", 0, split, 2, 12), bar("tail", split, 1, 2, 12)),
		el("p.legend", key("window", "tasks start from "+hour(at)), key("tail", "none after the cutoff, "+hour(cutoff)+"; ends "+hour(end))),
	}
}
