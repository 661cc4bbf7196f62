package view

import (
	"slices"
	"strconv"
	"strings"
	"time"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/whatif"
	"github.com/kubewhen/kubewhen/internal/words"
)

const shortDate = "Mon 2 Jan 15:04"

func fateText(f sim.Firing) string { return strings.TrimSuffix(f.Fate+", "+f.Why, ", ") }

// upcoming is the schedule's first firing after the cursor that is not skipped.
func (s *Screen) upcoming(schedule *sim.Schedule) (time.Time, bool) {
	return s.Run.NextFiring(schedule, s.Run.Clock(s.clock.Cursor+min(1, s.clock.Cursor)))
}

func (s *Screen) nextFiring() (next *sim.Schedule, at time.Time) {
	if s.now.next == nil {
		for _, schedule := range s.Run.Schedules {
			if t, ok := s.upcoming(schedule); ok && (s.now.next == nil || t.Before(s.now.nextAt)) {
				s.now.next, s.now.nextAt = schedule, t
			}
		}
	}
	return s.now.next, s.now.nextAt
}

func (s *Screen) firingPanel() g.Node {
	schedules := s.Run.Schedules
	if len(schedules) == 0 {
		return panel("firings", "Firing times", aside("Nothing here fires. Paste a CronJob, a maintenance window, or just ", el("code", "*/5 * * * *"), "."))
	}
	chosen := max(0, slices.IndexFunc(schedules, func(other *sim.Schedule) bool { return other.ID == s.State["schedule"] }))
	schedule := schedules[chosen]
	description, fields := schedule.Description+" ("+schedule.Zone.String()+").", schedule.Fields
	if cron := s.Run.CronAt(schedule, s.clock.Cursor); cron != schedule.Cron && cron.Describe()+cron.Zone().String() != schedule.Description+schedule.Zone.String() {
		description, fields = cron.Describe()+" ("+cron.Zone().String()+"), since an edit in the run.", cron.Fields()
	}
	return panel("firings", "Firing times", s.firingSentence(schedule, chosen), s.scheduleList(schedule),
		el("p.description", description), s.warningsAbout(schedule),
		g.If(s.losesRuns(schedule), el("p.actions", s.fixButton(whatif.Trouble{Kind: whatif.LostRun, Object: schedule.ID}))), s.fixes(whatif.LostRun),
		el("div.beside", s.calendar(schedule), el("div.grow", s.windowBar(schedule), s.runTable(schedule))),
		s.fold("fields", "Field by field", schedule.Item.Kind == manifest.BareKind, func() g.Node { return explainer(fields) }),
	)
}

func (s *Screen) firingSentence(schedule *sim.Schedule, index int) g.Node {
	name, link := el("strong", schedule.Name), source("schedule", index, "")
	if now := s.Run.Clock(s.clock.Cursor); schedule.Window != nil {
		if open := s.Run.Firings(schedule, now.Add(1-s.lengthOf(schedule)), now.Add(1), 1); len(open) > 0 && !open[0].End.IsZero() {
			return sentence(name, " is open until "+open[0].End.In(schedule.Zone).Format("15:04 MST")+
				choose(now.After(open[0].Cutoff), ", and past its cutoff.", "; tasks may start until "+open[0].Cutoff.In(schedule.Zone).Format("15:04")+"."), link)
		}
	}
	if at, ok := s.upcoming(schedule); ok {
		return sentence(name, choose(schedule.Window != nil && !schedule.Window.Spec.Bare, " next opens on ", " next fires on "),
			at.In(schedule.Zone).Format("Monday 2 January"+choose(at.Year() == s.Run.Start.Year(), "", " 2006")+" at 15:04"+secondsOf(at)+" MST"),
			", in "+roughly(at.Sub(s.Run.Clock(s.clock.Cursor)))+".", link)
	}
	if schedule.Window != nil {
		if start, past := schedule.Window.Past(s.Run.Start); past {
			return sentence(name, " lies wholly in the past. ",
				g.If(s.State.editable(), button("button", act("start", start.UTC().Format(time.RFC3339)), s.lockedBy("spec.start"), "Move the start back to "+start.Format("2 Jan 2006"))), link)
		}
	}
	return sentence(name, " does not fire"+choose(s.clock.Cursor > 0, " again.", "."), link)
}

func secondsOf(t time.Time) string { return choose(t.Second() == 0, "", ":05") }

func (s *Screen) scheduleList(chosen *sim.Schedule) g.Node {
	const few = 8
	if len(s.Run.Schedules) == 1 {
		return nil
	}
	matches := s.filter("schedules")
	list := slices.DeleteFunc(slices.Clone(s.Run.Schedules), func(schedule *sim.Schedule) bool { return !matches(schedule.ID) })
	from, to, pager := s.page("schedules", len(list), few)
	var chips []g.Node
	for _, schedule := range list[from:to] {
		chips = append(chips, button("chip", act("schedule", schedule.ID), pressed(schedule == chosen), attrs("title", schedule.Description), schedule.Name))
	}
	return el("div.controls", g.If(len(s.Run.Schedules) > few, s.search("schedules", "Find a schedule")), chips, pager)
}

func (s *Screen) warningsAbout(schedule *sim.Schedule) (notes []g.Node) {
	for _, d := range s.Diagnostics {
		if d.Object == schedule.ID && (d.Severity == problem.Warning || schedule.Window != nil && d.Code == "assumed") {
			notes = append(notes, el("p.callout."+d.Severity, el("strong", choose(d.Severity == problem.Warning, "Warning ", "Assumed ")), d.Message))
		}
	}
	return notes
}

func explainer(fields []schedule.Field) g.Node {
	var entries []g.Node
	for _, field := range fields {
		entries = append(entries, el("div", el("dt", el("code", field.Text), field.Name), el("dd", field.Meaning)))
	}
	return el("dl.fields", entries)
}

func (s *Screen) windowBar(schedule *sim.Schedule) g.Node {
	at, ok := s.upcoming(schedule)
	if !ok || schedule.Window == nil || schedule.Window.Spec.Bare {
		return nil
	}
	cutoff, end := schedule.Window.Run(at)
	split := float64(cutoff.Sub(at)) / float64(end.Sub(at))
	hour := func(t time.Time) string { return t.In(schedule.Zone).Format("15:04") }
	return g.Group{
		picture("phases", bar("window", 0, split, 2, 12), bar("tail", split, 1, 2, 12)),
		el("p.legend", key("window", "tasks start from "+hour(at)), key("tail", "none after the cutoff, "+hour(cutoff)+"; ends "+hour(end))),
	}
}

func (s *Screen) runTable(schedule *sim.Schedule) g.Node {
	const shown = 5
	run, zones := s.Run, []*time.Location{schedule.Zone}
	header := []string{schedule.Zone.String()}
	for i, zone := range []*time.Location{s.Reader, time.UTC} {
		if own := strings.TrimPrefix(schedule.Zone.String(), "Etc/"); zone.String() != own && (i == 1 || zone.String() != "UTC") {
			zones, header = append(zones, zone), append(header, choose(i == 0, "Your time", "UTC"))
		}
	}
	skipped, from := max(0, min(s.State.Number("page.runs"), 5000)), run.Clock(s.clock.Cursor)
	if day, err := time.ParseInLocation(time.DateOnly, s.State["day"], schedule.Zone); err == nil {
		from = day
	}
	firings := run.Firings(schedule, from, time.Time{}, skipped+shown+1)
	for _, late := range slices.Backward(run.CaughtUp(schedule)) {
		if !run.Clock(late.Job.Created).Before(from) {
			firings = slices.Insert(firings, 0, late)
		}
	}
	var rows []g.Node
	for _, f := range firings[min(skipped, len(firings)):min(skipped+shown, len(firings))] {
		var cells []g.Node
		for i, zone := range zones {
			layout := choose(i > 0 && f.At.In(zone).Day() == f.At.In(zones[0]).Day(), "15:04", shortDate) + secondsOf(f.At)
			cells = append(cells, el("td.time", f.At.In(zone).Format(layout+choose(i == 0 && zone != time.UTC, " MST", ""))))
		}
		rows = append(rows, el("tr", cells, el("td.prose", s.fate(schedule, f))))
	}
	if rows == nil {
		return aside("No runs from here on.")
	}
	return g.Group{
		table("Next runs of "+schedule.Name, append(header, "What happens"), rows),
		el("div.pager", button("link", act("export", "ics"), "Export as .ics"), el("span.grow"), g.If(s.State["day"] != "", button("link", act("day", ""), "Back to the cursor")),
			button("tool", set("page.runs", strconv.Itoa(skipped-shown)), named("Earlier runs"), flag("disabled", skipped == 0), icon(iconLeft)),
			button("tool", set("page.runs", strconv.Itoa(skipped+shown)), named("Later runs"), flag("disabled", len(firings) <= skipped+shown), icon(iconRight))),
	}
}

func (s *Screen) fate(schedule *sim.Schedule, f sim.Firing) g.Node {
	var label g.Node
	var remarks []string
	switch {
	case !f.End.IsZero():
		remarks = append(remarks, "cutoff "+f.Cutoff.In(schedule.Zone).Format("15:04")+", ends "+f.End.In(schedule.Zone).Format("15:04"))
	case f.Fate != "":
		label = badge(choose(f.Fate == sim.Skipped, "bad", choose(f.Why == "", "good", "warn")), choose(f.Fate == sim.RanLate, "ran late", f.Fate))
	case schedule.Workload != sim.None:
		label = el("span.badge.quiet", attrs("title", "Beyond the end of the timeline"), choose(s.Run.Fires(schedule, f), "due", "will not start"))
	}
	if f.Why != "" {
		remarks = append(remarks, f.Why)
	}
	if others := s.overlaps(schedule, f); others != nil {
		remarks = append(remarks, "overlaps "+words.Some(others, 2))
	}
	if f.Job != nil && remarks == nil {
		return el("span", attrs("title", kube.AnnotationScheduled+": "+s.Run.ScheduledTimestamp(schedule, f.At)), label, " ", el("span.name.muted", f.Job.Name))
	}
	return el("span", label, " "+strings.Join(remarks, "; "))
}
