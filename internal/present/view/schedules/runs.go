package schedules

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// anchor ties a position in the calendar to the schedule and the playhead, so that the position resets when either changes.
func (fp *Pane) anchor(s result.Schedule) string {
	return s.ID() + " " + s.Description() + s.Zone().String() + " " + nav.Seconds(fp.Clock.Cursor.Truncate(time.Second)) + "@"
}

func (fp *Pane) moveTo(key nav.Key, s result.Schedule, at time.Time) ui.Node {
	return controls.Set(key, fp.anchor(s)+strconv.FormatInt(at.Unix(), 10))
}

// movedTo reads the position that moveTo stored, and reports whether it still applies.
func (fp *Pane) movedTo(value string, s result.Schedule) (time.Time, bool) {
	unix, tied := strings.CutPrefix(value, fp.anchor(s))
	at, err := strconv.ParseInt(unix, 10, 64)
	return time.Unix(at, 0).In(s.Zone()), tied && err == nil
}

// earlier returns the first scheduled time of the page that ends just before the given time.
func (fp *Pane) earlier(s result.Schedule, before time.Time, count int) (time.Time, bool) {
	for back := time.Minute; ; back *= 4 {
		var times []time.Time
		fp.Run.VisitSlots(s, before.Add(-back), before, func(at time.Time) bool {
			times = append(times, at)
			return true
		})
		if len(times) >= count || !before.Add(-back).After(fp.Run.Start()) || back > kube.Longest/4 {
			if times == nil {
				return before, false
			}
			return times[max(0, len(times)-count)], true
		}
	}
}

func (fp *Pane) runTable(s result.Schedule) ui.Node {
	const shown = 5
	run, own := fp.Run, fp.Run.TimesAt(s, fp.Clock.Cursor).Zone()
	zones, header := []*time.Location{own}, []string{own.String()}
	for i, zone := range []*time.Location{fp.Reader, time.UTC} {
		if zone.String() != strings.TrimPrefix(own.String(), "Etc/") && (i == 1 || zone.String() != "UTC") {
			zones, header = append(zones, zone), append(header, ui.Choose(i == 0, "Your time", "UTC"))
		}
	}
	from, moved := fp.movedTo(fp.State.Runs, s)
	if !moved {
		from = run.Clock(fp.Clock.Cursor)
		// The list starts with the previous run if that run is still in progress or delayed.
		if last, found := fp.earlier(s, from, 1); found {
			if f := run.Firings(s, last, from, 1); len(f) > 0 && f[0].Until.After(from) {
				from = last
			}
		}
	}
	firings := run.Firings(s, from, time.Time{}, shown+1)
	listed, more := firings[:min(shown, len(firings))], len(firings) > shown
	before, hasEarlier := fp.earlier(s, from, shown)
	var affected []schedule.AffectedRun
	if len(firings) > 0 {
		affected = run.AffectedRuns(s, from, firings[len(firings)-1].At.Add(1))
	}
	for _, late := range run.CaughtUp(s) {
		if !hasEarlier && late.Start.Equal(run.Start()) || late.Until.After(from) && (!more || late.Start.Before(firings[shown].At)) {
			listed = append(slices.Clip(listed), late)
		}
	}
	slices.SortStableFunc(listed, func(a, b result.Firing) int { return a.At.Compare(b.At) })
	line := func(at time.Time, wall bool, what ...any) ui.Node {
		cells := []ui.Node{ui.El("td.time", at.In(own).Format(fp.DateLayout(at)+ui.SecondsOf(at)+ui.Choose(own != time.UTC, " MST", "")))}
		if wall {
			cells[0] = ui.El("td.time", ui.El("s", at.Format(ui.ShortDate)))
		}
		for _, zone := range zones[1:] {
			cells = append(cells, ui.El("td.time", ui.Choose(wall, "", at.In(zone).Format(ui.ShortDay+ui.SecondsOf(at)))))
		}
		return ui.El("tr", cells, ui.El("td.prose", what))
	}
	var rows []ui.Node
	overlaps := run.Overlaps()
	lost := func(until time.Time) (doubled ui.Node) {
		for ; len(affected) > 0 && !affected[0].At.After(until); affected = affected[1:] {
			u := affected[0]
			said := ui.Prose(ui.Badge("bad", ui.Choose(u.Effect == schedule.Lost, "Skipped", "Extra run")), " ", say.AffectedRun(u, own), " ")
			if u.Effect == schedule.Lost {
				rows = append(rows, line(u.Wall, true, said))
			} else {
				doubled = said
			}
		}
		return doubled
	}
	for _, f := range listed {
		doubled := lost(f.At)
		rows = append(rows, line(f.At, false, doubled, fp.fate(s, f), fp.overlaps(s, f, overlaps.Of(s, f))))
	}
	var later ui.Node
	if more {
		lost(firings[shown].At)
		later = fp.moveTo(nav.KeyRuns, s, firings[shown].At)
	}
	return ui.Group{
		ui.When(rows == nil, ui.Aside("There are no more runs.")), ui.When(rows != nil, ui.Table("Next runs of "+s.Name(), append(header, "What happens"), rows)),
		ui.El("div.pager", ui.Button("link", ui.Act(action.Export, "ics"),
			"Export as .ics"+ui.Choose(run.Schedules().Len() > 1, " (all schedules)", "")), ui.El("span.grow"),
			ui.When(moved, ui.Button("link", controls.Set(nav.KeyRuns, ""), "Back to the current time")),
			ui.Button("tool", fp.moveTo(nav.KeyRuns, s, before), ui.Named("Earlier runs"), ui.Flag("disabled", !hasEarlier), ui.Icon(ui.IconLeft)),
			ui.Button("tool", later, ui.Named("Later runs"), ui.Flag("disabled", !more), ui.Icon(ui.IconRight))),
	}
}

func (fp *Pane) fate(s result.Schedule, f result.Firing) ui.Node {
	label, why := fp.FateBadge(s, f), say.WhyFate(fp.Run, f)
	switch now := fp.Run.Clock(fp.Clock.Cursor); {
	case !f.End.IsZero():
		return ui.Plain(words.Capital(say.Ends(f.At.In(s.Zone()), f.Cutoff, f.End)) + ". ")
	case label != nil:
	case f.Job.Exists():
		label = ui.Badge(ui.Choose(why == "", "good", "warn"), ui.Choose(f.Start.After(now), "Will run", ui.Choose(f.Until.After(now), "Running", "Ran")))
	case !s.Item().IsBare():
		label = ui.El("span.badge.quiet", ui.Attrs("title", "This run is not simulated."), "Scheduled")
	}
	if why == "" && f.Job.Exists() {
		return ui.El("span", ui.Attrs("title", kube.AnnotationScheduled+": "+fp.Run.ScheduledTimestamp(s, f.At)),
			label, " ", ui.El("span.muted", "Job ", ui.El("code", f.Job.Name()), ". "))
	}
	return ui.Prose(label, " ", why, " ")
}

// overlaps names the schedules that overlap a run. A long list is collapsed.
func (fp *Pane) overlaps(s result.Schedule, f result.Firing, others []result.Schedule) ui.Node {
	const few = 3
	assumed := say.Assumed(say.AssumedLengths(fp.Run, s, others))
	if len(others) > few {
		return fp.Fold("overlaps"+strconv.FormatInt(f.At.Unix(), 10),
			"Overlaps "+words.Count(len(others), "schedule")+ui.Choose(assumed == "", "", ", based on assumed run times"), false,
			func() ui.Node { return ui.Group{scheduleLinks(others), ui.Aside(assumed)} })
	}
	names := make([]string, len(others))
	for i, other := range others {
		names[i] = ui.Choose(other == s, "another of its own runs", ui.Choose(other.Lasts(), "maintenance window ", "")+words.Code(say.NameOf(other)))
	}
	return ui.When(others != nil, ui.El("span", ui.Prose("Overlaps "+words.And(names)+". "), ui.El("span.muted", ui.Prose(assumed))))
}
