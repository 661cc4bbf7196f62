package view

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/whatif"
	"github.com/kubewhen/kubewhen/internal/words"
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
	description, times := schedule.Description+" ("+schedule.Zone.String()+").", schedule.Times
	if now := fp.Run.TimesAt(schedule, fp.clock.Cursor); now != times && now.Describe()+now.Zone().String() != schedule.Description+schedule.Zone.String() {
		description, times = now.Describe()+" ("+now.Zone().String()+"), since an edit in the run.", now
	}
	return group{fp.firingSentence(schedule), el("p.description", description), fp.warningsAbout(schedule),
		when(fp.losesRuns(schedule), el("p.actions", fp.fixButton(whatif.Trouble{Kind: whatif.LostRun, Object: schedule.ID}))),
		el("div.beside", el("div.grow", fp.windowBar(schedule), fp.runTable(schedule)), fp.calendar(schedule)),
		fp.fold("fields", "Field by field", schedule.Item.Kind == manifest.BareKind, func() node { return explainer(times.Fields()) }),
	}
}

func (fp *firingPane) firingSentence(schedule *result.Schedule) node {
	name, link := el("strong", schedule.Name), source("schedule", slices.Index(fp.Run.Schedules, schedule), "")
	if open := fp.openWindow(schedule); open != nil {
		now := fp.Run.Clock(fp.clock.Cursor).In(schedule.Zone)
		return sentence(name, " is open until "+hourOf(open.End, now)+open.End.In(schedule.Zone).Format(" MST")+
			choose(now.After(open.Cutoff), ", and past its cutoff.", "; tasks may start until "+hourOf(open.Cutoff, now)+"."), link)
	}
	if at, ok := fp.upcoming(schedule); ok {
		return sentence(name, choose(schedule.Lasts(), " next opens on ", " next fires on "),
			at.In(schedule.Zone).Format("Monday 2 January"+choose(at.Year() == fp.Run.Start.Year(), "", " 2006")+" at 15:04"+secondsOf(at)+" MST"),
			", in "+roughly(at.Sub(fp.Run.Clock(fp.clock.Cursor)))+".", link)
	}
	if start, past := schedule.Times.Past(fp.Run.Start); past {
		move := button("button", act("start", start.UTC().Format(time.RFC3339)), fp.lockedBy("spec.start"),
			"Move the start back to "+start.Format("2 Jan 2006"))
		return sentence(name, " lies wholly in the past. ", when(fp.editable, move), link)
	}
	return sentence(name, " does not fire"+choose(fp.clock.Cursor > 0, " again.", "."), link)
}

func (fp *firingPane) scheduleTable() node {
	const few = 20
	matches := fp.filter("schedules")
	list := slices.DeleteFunc(slices.Clone(fp.Run.Schedules), func(s *result.Schedule) bool { return !matches(s.ID, s.Description) })
	from, to, pager := fp.page("schedules", len(list), few)
	var rows []node
	for _, s := range list[from:to] {
		next := "never"
		if at, ok := fp.upcoming(s); ok {
			next = at.In(s.Zone).Format(shortDate + " MST")
		}
		rows = append(rows, el("tr", el("td.name", button("link", act("schedule", s.ID), s.Name)), el("td.time", next), el("td.prose.muted", s.Description+" ("+s.Zone.String()+").")))
	}
	return group{
		when(len(fp.Run.Schedules) > fewNodes, el("div.controls", fp.search("schedules", "Find a schedule"), pager)),
		table("Schedules", []string{"Schedule", "Next", "Fires"}, rows),
	}
}

func (fp *firingPane) warningsAbout(schedule *result.Schedule) (notes group) {
	for _, d := range fp.Diagnostics {
		if d.Object == schedule.ID && (d.Severity == problem.Warning || schedule.Workload == result.None && d.Code == "assumed") {
			notes = append(notes, el("p.callout."+d.Severity, el("strong", choose(d.Severity == problem.Warning, "Warning ", "Assumed ")), d.Message))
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

func (fp *firingPane) windowBar(schedule *result.Schedule) node {
	at, ok := fp.upcoming(schedule)
	if !ok || !schedule.Lasts() {
		return nil
	}
	cutoff, end, _ := schedule.Times.Run(at)
	split := float64(cutoff.Sub(at)) / float64(end.Sub(at))
	hour := func(t time.Time) string { return hourOf(t, at.In(schedule.Zone)) }
	return group{
		picture("phases", bar("window", 0, split, 2, 12), bar("tail", split, 1, 2, 12)),
		el("p.legend", key("window", "tasks start from "+hour(at)), key("tail", "none after the cutoff, "+hour(cutoff)+"; ends "+hour(end))),
	}
}

func (fp *firingPane) runTable(schedule *result.Schedule) node {
	const shown = 5
	run, zones := fp.Run, []*time.Location{schedule.Zone}
	header := []string{schedule.Zone.String()}
	for i, zone := range []*time.Location{fp.reader, time.UTC} {
		if own := strings.TrimPrefix(schedule.Zone.String(), "Etc/"); zone.String() != own && (i == 1 || zone.String() != "UTC") {
			zones, header = append(zones, zone), append(header, choose(i == 0, "Your time", "UTC"))
		}
	}
	skipped, from := max(0, min(fp.state.Pages["runs"], 5000)), run.Clock(fp.clock.Cursor)
	if day, err := time.ParseInLocation(time.DateOnly, fp.state.Day, schedule.Zone); err == nil {
		from = day
	}
	firings := run.Firings(schedule, from, time.Time{}, skipped+shown+1)
	for _, late := range slices.Backward(run.CaughtUp(schedule)) {
		if !run.Clock(late.Job.Created).Before(from) {
			firings = slices.Insert(firings, 0, late)
		}
	}
	var rows []node
	for _, f := range firings[min(skipped, len(firings)):min(skipped+shown, len(firings))] {
		var cells []node
		for i, zone := range zones {
			layout := choose(i > 0, shortDay, shortDate) + secondsOf(f.At)
			cells = append(cells, el("td.time", f.At.In(zone).Format(layout+choose(i == 0 && zone != time.UTC, " MST", ""))))
		}
		rows = append(rows, el("tr", cells, el("td.prose", fp.fate(schedule, f))))
	}
	if rows == nil {
		return aside("No runs from here on.")
	}
	return group{
		table("Next runs of "+schedule.Name, append(header, "What happens"), rows),
		el("div.pager", button("link", act("export", "ics"), "Export as .ics"), el("span.grow"),
			when(fp.state.Day != "", button("link", act("day", ""), "Back to the cursor")),
			button("tool", set(keyPage.of("runs"), strconv.Itoa(skipped-shown)), named("Earlier runs"), flag("disabled", skipped == 0), icon(iconLeft)),
			button("tool", set(keyPage.of("runs"), strconv.Itoa(skipped+shown)), named("Later runs"),
				flag("disabled", len(firings) <= skipped+shown), icon(iconRight))),
	}
}

func (fp *firingPane) fate(schedule *result.Schedule, f result.Firing) node {
	var label node
	var remarks []string
	why := answer.WhyFate(fp.Run, f)
	switch {
	case !f.End.IsZero():
		remarks = append(remarks, "cutoff "+hourOf(f.Cutoff, f.At.In(schedule.Zone))+", ends "+hourOf(f.End, f.At.In(schedule.Zone)))
	case f.Fate != result.NoFate:
		label = badge(choose(f.Fate == result.Skipped, "bad", choose(why == "", "good", "warn")), choose(f.Fate == result.RanLate, "ran late", string(f.Fate)))
	case schedule.Workload != result.None:
		label = el("span.badge.quiet", attrs("title", "Beyond the end of the timeline"), choose(fp.Run.Fires(schedule, f), "due", "will not start"))
	}
	if why != "" {
		remarks = append(remarks, why)
	}
	if others := fp.overlaps(schedule, f); others != nil {
		remarks = append(remarks, "overlaps "+words.Some(others, 2))
	}
	if f.Job != nil && remarks == nil {
		return el("span", attrs("title", kube.AnnotationScheduled+": "+fp.Run.ScheduledTimestamp(schedule, f.At)),
			label, " ", el("span.muted", f.Job.Name))
	}
	return el("span", label, " "+strings.Join(remarks, "; "))
}
