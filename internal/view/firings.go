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

type firingPanel struct {
	*scene
	lists
	editing
	fixer
}

const shortDate = "Mon 2 Jan 15:04"

func (fp *firingPanel) draw() node {
	schedules := fp.Run.Schedules
	if len(schedules) == 0 {
		return panel("firings", "Firing times", aside("Nothing here fires. Paste a CronJob, a maintenance window, or just ", el("code", "*/5 * * * *"), "."))
	}
	chosen := max(0, slices.IndexFunc(schedules, func(other *result.Schedule) bool { return other.ID == fp.chosenSchedule }))
	schedule := schedules[chosen]
	description, times := schedule.Description+" ("+schedule.Zone.String()+").", schedule.Times
	if now := fp.Run.TimesAt(schedule, fp.clock.Cursor); now != times && now.Describe()+now.Zone().String() != schedule.Description+schedule.Zone.String() {
		description, times = now.Describe()+" ("+now.Zone().String()+"), since an edit in the run.", now
	}
	return panel("firings", "Firing times", fp.firingSentence(schedule, chosen), fp.scheduleList(schedule),
		el("p.description", description), fp.warningsAbout(schedule),
		when(fp.losesRuns(schedule), el("p.actions", fp.fixButton(whatif.Trouble{Kind: whatif.LostRun, Object: schedule.ID}))), fp.fixesFor(whatif.Trouble{Kind: whatif.LostRun, Object: schedule.ID}),
		el("div.beside", fp.calendar(schedule), el("div.grow", fp.windowBar(schedule), fp.runTable(schedule))),
		fp.fold("fields", "Field by field", schedule.Item.Kind == manifest.BareKind, func() node { return explainer(times.Fields()) }),
	)
}

func (fp *firingPanel) firingSentence(schedule *result.Schedule, index int) node {
	name, link := el("strong", schedule.Name), source("schedule", index, "")
	if now := fp.Run.Clock(fp.clock.Cursor); schedule.Lasts() {
		if open := fp.Run.Firings(schedule, now.Add(1-fp.Run.Length(schedule)), now.Add(1), 1); len(open) > 0 && !open[0].End.IsZero() {
			return sentence(name, " is open until "+open[0].End.In(schedule.Zone).Format("15:04 MST")+
				choose(now.After(open[0].Cutoff), ", and past its cutoff.",
					"; tasks may start until "+open[0].Cutoff.In(schedule.Zone).Format("15:04")+"."), link)
		}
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

func secondsOf(t time.Time) string { return choose(t.Second() == 0, "", ":05") }

func (fp *firingPanel) scheduleList(chosen *result.Schedule) node {
	const few = 8
	if len(fp.Run.Schedules) == 1 {
		return nil
	}
	matches := fp.filter("schedules")
	list := slices.DeleteFunc(slices.Clone(fp.Run.Schedules), func(schedule *result.Schedule) bool { return !matches(schedule.ID) })
	from, to, pager := fp.page("schedules", len(list), few)
	var chips []node
	for _, schedule := range list[from:to] {
		chips = append(chips, button("chip", act("schedule", schedule.ID), pressed(schedule == chosen), attrs("title", schedule.Description), schedule.Name))
	}
	return el("div.controls", when(len(fp.Run.Schedules) > few, fp.search("schedules", "Find a schedule")), chips, pager)
}

func (fp *firingPanel) warningsAbout(schedule *result.Schedule) (notes []node) {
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

func (fp *firingPanel) windowBar(schedule *result.Schedule) node {
	at, ok := fp.upcoming(schedule)
	if !ok || !schedule.Lasts() {
		return nil
	}
	cutoff, end, _ := schedule.Times.Run(at)
	split := float64(cutoff.Sub(at)) / float64(end.Sub(at))
	hour := func(t time.Time) string { return t.In(schedule.Zone).Format("15:04") }
	return group{
		picture("phases", bar("window", 0, split, 2, 12), bar("tail", split, 1, 2, 12)),
		el("p.legend", key("window", "tasks start from "+hour(at)), key("tail", "none after the cutoff, "+hour(cutoff)+"; ends "+hour(end))),
	}
}

func (fp *firingPanel) runTable(schedule *result.Schedule) node {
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
			layout := choose(i > 0 && f.At.In(zone).Day() == f.At.In(zones[0]).Day(), "15:04", shortDate) + secondsOf(f.At)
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

func (fp *firingPanel) fate(schedule *result.Schedule, f result.Firing) node {
	var label node
	var remarks []string
	why := answer.WhyFate(fp.Run, f)
	switch {
	case !f.End.IsZero():
		remarks = append(remarks, "cutoff "+f.Cutoff.In(schedule.Zone).Format("15:04")+", ends "+f.End.In(schedule.Zone).Format("15:04"))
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
			label, " ", el("span.name.muted", f.Job.Name))
	}
	return el("span", label, " "+strings.Join(remarks, "; "))
}
