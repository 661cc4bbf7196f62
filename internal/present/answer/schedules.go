package answer

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	zones "github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// schedules lists each schedule with its next firings. If there were too many to compare, the warning says where the overlaps end.
func schedules(run *result.Run, count int) (list []report.Schedule, warnings []report.Diagnostic) {
	// Each firing is compared with every schedule, and naming an overlap costs as much as twenty comparisons.
	// The limit has room for 1,000 schedules that all overlap.
	const mostWork, workPerName = 250_000_000, 20
	type listed struct {
		of        result.Schedule
		firing    result.Firing
		described *report.Firing
	}
	var all []listed
	list = make([]report.Schedule, run.Schedules().Len())
	for i, s := range run.Schedules().All() {
		describe := func(firings []result.Firing) []report.Firing {
			described := make([]report.Firing, len(firings))
			for j, f := range firings {
				described[j], all = firing(run, s, f), append(all, listed{s, f, &described[j]})
			}
			return described
		}
		firings := run.Firings(s, run.Start(), time.Time{}, count)
		list[i] = report.Schedule{
			Object: s.ID(), TimeZone: s.Zone().String(), Description: s.Description(), Firings: describe(firings), CaughtUp: describe(run.CaughtUp(s)),
			Edits: edits(run, s),
		}
		if program := s.Item().Program(); program != "" { // The name of a crontab line is only a number.
			list[i].Description += ", to run " + words.Code(program)
		}
		if s.Workload() != result.None {
			list[i].LastScheduleTime = run.Workload(s.Workload()).LastScheduled().UTC()
		}
		if len(firings) > 0 {
			for _, u := range run.AffectedRuns(s, run.Start(), firings[len(firings)-1].At.Add(1)) {
				list[i].ClockChanges = append(list[i].ClockChanges,
					report.ClockChange{At: u.At.UTC(), Effect: string(u.Effect), Reason: say.AffectedRun(u, s.Zone())})
			}
		}
	}
	slices.SortFunc(all, func(a, b listed) int { return a.firing.Start.Compare(b.firing.Start) })
	overlaps, work := run.Overlaps(), 0
	for _, l := range all {
		if work > mostWork {
			return list, []report.Diagnostic{{Severity: problem.Warning.String(), Code: problem.Limit.String(),
				Message: fmt.Sprintf("Overlaps are not listed for runs after %s, because %s are too many to compare. Use fewer schedules, or list fewer runs.",
					l.firing.Start.UTC().Format(time.RFC3339), words.Count(len(list), "schedule"))}}
		}
		others := overlaps.Of(l.of, l.firing)
		work += len(list) + workPerName*len(others)
		ids := make([]string, len(others))
		for i, other := range others {
			ids[i] = other.ID()
		}
		l.described.Overlaps = report.NamesOf(ids...)
		if say.AssumedLengths(run, l.of, others) != nil {
			l.described.RestsOn = report.NamesOf(problem.RuntimeAssumed.String())
		}
	}
	return list, nil
}

func firing(run *result.Run, s result.Schedule, f result.Firing) report.Firing {
	described := report.Firing{At: f.At.UTC(), Cutoff: f.Cutoff.UTC(), End: f.End.UTC(), Fate: string(f.Fate),
		Reason: say.WhyFate(run, f), Expected: string(f.Expected)}
	if f.Job.Exists() {
		described.Job, described.StartedAt, described.ScheduledTimestamp = f.Job.Name(), run.Clock(f.Job.Created()), run.ScheduledTimestamp(s, f.At)
	} else if f.Start.After(f.At) {
		described.ExpectedAt = f.Start.UTC()
	}
	return described
}

// edits lists the changes to a CronJob's schedule during the simulation.
func edits(run *result.Run, s result.Schedule) (list []report.ScheduleEdit) {
	if s.Workload() == result.None {
		return nil
	}
	last := report.ScheduleEdit{TimeZone: s.Zone().String(), Description: s.Description()}
	for version := range run.Workload(s.Workload()).CronVersions().From(1).Values() {
		edit := report.ScheduleEdit{At: run.Clock(version.From), TimeZone: version.Schedule.Zone().String(), Description: version.Schedule.Describe()}
		if version.From > 0 && (edit.TimeZone != last.TimeZone || edit.Description != last.Description) {
			list, last = append(list, edit), edit
		}
	}
	return list
}

func firingTable(s report.Schedule) Table {
	zone, _ := zones.LoadZone(s.TimeZone)
	zone = cmp.Or(zone, time.UTC)
	t := Table{Title: fmt.Sprintf("%s: %s (%s)", s.Object, s.Description, s.TimeZone), Rows: [][]string{{"Scheduled time", "What happens"}}}
	for _, edit := range s.Edits {
		t.Title += fmt.Sprintf(". An edit on %s changes this to “%s” (%s)", edit.At.In(zone).Format(say.DateTime), edit.Description, edit.TimeZone)
	}
	changes := s.ClockChanges
	for _, f := range slices.Concat(s.CaughtUp, s.Firings) {
		var extra string
		for ; len(changes) > 0 && !changes[0].At.After(f.At); changes = changes[1:] {
			if changes[0].Effect == string(zones.Lost) {
				t.add(changes[0].At.In(zone).Format(say.DateTime), changes[0].Reason)
			} else {
				extra = words.Sentences(extra, changes[0].Reason)
			}
		}
		t.add(f.At.In(zone).Format(say.DateTime), words.Sentences(extra, whatHappens(s.Object, f, zone)))
	}
	if len(t.Rows) == 1 {
		t.add("never", "")
	}
	return t
}

func whatHappens(schedule string, f report.Firing, zone *time.Location) string {
	const mostNamed = 50 // The JSON names every overlap.
	var onTime, closes, overlaps string
	if f.Fate == string(result.Ran) {
		onTime = "The Job is created on time."
	}
	if at := f.At.In(zone); !f.End.IsZero() {
		closes = fmt.Sprintf("The window closes at %s.", say.HourOf(f.End, at))
		if !f.Cutoff.Equal(f.End) {
			closes = fmt.Sprintf("The window closes at %s, and no task starts after %s.", say.HourOf(f.End, at), say.HourOf(f.Cutoff, at))
		}
	}
	if f.Overlaps != "" {
		ids := f.Overlaps.List()
		others := words.Codes(ids)
		if own := slices.Index(ids, schedule); own >= 0 {
			others[own] = "another run of the same schedule"
		}
		template := "This run overlaps %s."
		if f.RestsOn != "" {
			template = "This run overlaps %s, based on an assumed run time."
		}
		overlaps = fmt.Sprintf(template, words.Some(others, mostNamed))
	}
	return words.Sentences(onTime, f.Reason, closes, overlaps)
}
