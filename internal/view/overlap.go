package view

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/schedule"
)

// busySpan is when a run is under way: as simulated, or else as planned.
func (m *Model) busySpan(schedule *result.Schedule, f result.Firing) (from, to time.Time) {
	if f.Job != nil {
		if end := min(f.Job.Job.Finished, f.Job.Deleted); end != result.Never {
			return m.Run.Clock(f.Job.Created), m.Run.Clock(end)
		}
	}
	return f.At, f.At.Add(max(m.Run.Length(schedule), time.Second))
}

func (m *Model) overlaps(schedule *result.Schedule, f result.Firing) (names []string) {
	const nearby = 20
	if f.Fate == result.Skipped {
		return nil
	}
	from, to := m.busySpan(schedule, f)
	for _, other := range m.Run.Schedules {
		if other == schedule && !m.Run.MayOverlap(schedule) {
			continue
		}
		if slices.ContainsFunc(m.Run.Firings(other, from.Add(-m.Run.Length(other)), to, nearby), func(rival result.Firing) bool {
			rivalFrom, rivalTo := m.busySpan(other, rival)
			return rival.Fate != result.Skipped && rivalFrom.Before(to) && from.Before(rivalTo) && (other != schedule || !rival.At.Equal(f.At))
		}) {
			names = append(names, choose(other == schedule, "its own next or last run",
				choose(other.Times.Noun() != "", "the "+other.Times.Noun()+" ", "")+other.Name))
		}
	}
	return names
}

// Calendar is the coming runs of every schedule as an iCalendar file.
func (m *Model) Calendar() string {
	const each = 100
	var entries []schedule.CalendarEntry
	for _, own := range m.Run.Schedules {
		for _, f := range m.Run.Firings(own, m.Run.Start, time.Time{}, each) {
			if m.Run.Fires(own, f) {
				from, to := m.busySpan(own, f)
				entries = append(entries, schedule.CalendarEntry{Title: own.Name,
					Description: own.Description + " (" + own.Zone.String() + ")", Start: from, End: to})
			}
		}
	}
	return schedule.ICS(entries, m.Run.Start)
}
