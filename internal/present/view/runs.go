package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// anchor ties a place in a schedule's calendar to that schedule and to the cursor, so that it lapses when either changes.
func (fp *firingPane) anchor(s result.Schedule) string {
	return s.ID() + " " + s.Description() + s.Zone().String() + " " + seconds(fp.clock.Cursor.Truncate(time.Second)) + "@"
}

func (fp *firingPane) moveTo(key Key, s result.Schedule, at time.Time) node {
	return set(key, fp.anchor(s)+strconv.FormatInt(at.Unix(), 10))
}

// movedTo reads what moveTo has set.
func (fp *firingPane) movedTo(value string, s result.Schedule) (time.Time, bool) {
	unix, tied := strings.CutPrefix(value, fp.anchor(s))
	at, err := strconv.ParseInt(unix, 10, 64)
	return time.Unix(at, 0).In(s.Zone()), tied && err == nil
}

// earlier gives where the page before a moment begins.
func (fp *firingPane) earlier(s result.Schedule, before time.Time, count int) (time.Time, bool) {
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

func (fp *firingPane) runTable(s result.Schedule) node {
	const shown = 5
	run, own := fp.Run, fp.Run.TimesAt(s, fp.clock.Cursor).Zone()
	zones, header := []*time.Location{own}, []string{own.String()}
	for i, zone := range []*time.Location{fp.reader, time.UTC} {
		if zone.String() != strings.TrimPrefix(own.String(), "Etc/") && (i == 1 || zone.String() != "UTC") {
			zones, header = append(zones, zone), append(header, choose(i == 0, "Your time", "UTC"))
		}
	}
	from, moved := fp.movedTo(fp.state.Runs, s)
	if !moved {
		from = run.Clock(fp.clock.Cursor)
		// The slot that is under way, or is held up, is still of interest.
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
	line := func(at time.Time, wall bool, what ...any) node {
		cells := []node{el("td.time", at.In(own).Format(fp.dateLayout(at)+secondsOf(at)+choose(own != time.UTC, " MST", "")))}
		if wall {
			cells[0] = el("td.time", el("s", at.Format(shortDate)))
		}
		for _, zone := range zones[1:] {
			cells = append(cells, el("td.time", choose(wall, "", at.In(zone).Format(shortDay+secondsOf(at)))))
		}
		return el("tr", cells, el("td.prose", what))
	}
	var rows []node
	overlaps := run.Overlaps()
	lost := func(until time.Time) (doubled node) {
		for ; len(affected) > 0 && !affected[0].At.After(until); affected = affected[1:] {
			u := affected[0]
			if said := (group{badge("bad", string(u.Effect)), plain(" " + words.Capital(say.AffectedRun(u, own)) + ". ")}); u.Effect == schedule.Lost {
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
	var later node
	if more {
		lost(firings[shown].At)
		later = fp.moveTo(keyRuns, s, firings[shown].At)
	}
	return group{
		when(rows == nil, aside("No runs from here on.")), when(rows != nil, table("Next runs of "+s.Name(), append(header, "What happens"), rows)),
		el("div.pager", button("link", act("export", "ics"), "Export as .ics"+choose(run.Schedules().Len() > 1, " (all schedules)", "")), el("span.grow"),
			when(moved, button("link", set(keyRuns, ""), "Back to the cursor")),
			button("tool", fp.moveTo(keyRuns, s, before), named("Earlier runs"), flag("disabled", !hasEarlier), icon(iconLeft)),
			button("tool", later, named("Later runs"), flag("disabled", !more), icon(iconRight))),
	}
}

// fateBadge is in the tense of the cursor. It is nil for a run of which there is nothing to tell.
func (s *scene) fateBadge(of result.Schedule, f result.Firing) node {
	coming := f.At.After(s.Run.Clock(s.clock.Cursor))
	switch fate := cmp.Or(f.Expected, f.Fate); {
	case f.Expected == result.Skipped && f.Obstacle == result.Suspended:
		return badge("quiet", "will not start")
	case fate == result.Skipped && (f.Expired || f.Obstacle == result.PastDeadline):
		return badge("bad", "past deadline")
	case fate == result.Skipped:
		return badge("bad", choose(coming, "will be skipped", "skipped"))
	case fate == result.RanLate:
		return badge("warn", choose(f.Start.After(s.Run.Clock(s.clock.Cursor)), "starts late", "ran late"))
	case fate == result.Replaced:
		return badge("warn", choose(coming || f.Fate != fate, "will be replaced", "replaced"))
	case fate == result.Waiting && !f.Job.Exists():
		return badge("warn", "waiting")
	case f.Start.IsZero() && !of.Lasts():
		return badge("quiet", "will not start")
	}
	return nil
}

func (fp *firingPane) fate(s result.Schedule, f result.Firing) node {
	label, why := fp.fateBadge(s, f), say.WhyFate(fp.Run, f)
	switch now := fp.Run.Clock(fp.clock.Cursor); {
	case !f.End.IsZero():
		return plain(words.Capital(say.Ends(f.At.In(s.Zone()), f.Cutoff, f.End)) + ". ")
	case label != nil:
	case f.Job.Exists():
		label = badge(choose(why == "", "good", "warn"), choose(f.Start.After(now), "will run", choose(f.Until.After(now), "running", "ran")))
	case !s.Item().IsBare():
		label = el("span.badge.quiet", attrs("title", "It is not simulated"), "due")
	}
	if why == "" && f.Job.Exists() {
		return el("span", attrs("title", kube.AnnotationScheduled+": "+fp.Run.ScheduledTimestamp(s, f.At)), label, " ", el("span.muted", f.Job.Name()+". "))
	}
	return group{label, plain(" " + choose(why == "", "", words.Capital(why)+". "))}
}

// overlaps names a few, and folds a long list away.
func (fp *firingPane) overlaps(s result.Schedule, f result.Firing, others []result.Schedule) node {
	const few = 3
	assumed := say.Assumed(say.AssumedLengths(fp.Run, s, others))
	if len(others) > few {
		return fp.fold("overlaps"+strconv.FormatInt(f.At.Unix(), 10), "Overlaps "+words.Count(len(others), "schedule")+choose(assumed == "", "", ", by assumed lengths"), false,
			func() node { return group{scheduleLinks(others), aside(assumed)} })
	}
	names := make([]string, len(others))
	for i, other := range others {
		names[i] = choose(other == s, "another of its own runs", choose(other.Lasts(), "the window ", "")+say.NameOf(other))
	}
	return when(others != nil, el("span", "Overlaps "+words.And(names)+". ", el("span.muted", assumed)))
}
