package view

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// busySpan is when a run is under way: as simulated, or else as planned.
func (s *Screen) busySpan(schedule *sim.Schedule, f sim.Firing) (from, to time.Time) {
	if f.Job != nil {
		if end := min(f.Job.Job.Finished, f.Job.Deleted); end != sim.Never {
			return s.Run.Clock(f.Job.Created), s.Run.Clock(end)
		}
	}
	return f.At, f.At.Add(max(s.lengthOf(schedule), time.Second))
}

func (s *Screen) overlaps(schedule *sim.Schedule, f sim.Firing) (names []string) {
	const nearby = 20
	if f.Fate == sim.Skipped {
		return nil
	}
	from, to := s.busySpan(schedule, f)
	for _, other := range s.Run.Schedules {
		if other == schedule && !s.Run.MayOverlap(schedule) {
			continue
		}
		if slices.ContainsFunc(s.Run.Firings(other, from.Add(-s.lengthOf(other)), to, nearby), func(rival sim.Firing) bool {
			rivalFrom, rivalTo := s.busySpan(other, rival)
			return rival.Fate != sim.Skipped && rivalFrom.Before(to) && from.Before(rivalTo) && (other != schedule || !rival.At.Equal(f.At))
		}) {
			names = append(names, choose(other == schedule, "its own next or last run", choose(other.Window != nil, "the window ", "")+other.Name))
		}
	}
	return names
}

// Calendar is the coming runs of every schedule as an iCalendar file.
func (s *Screen) Calendar() string {
	const each = 100
	var entries []schedule.CalendarEntry
	for _, own := range s.Run.Schedules {
		for _, f := range s.Run.Firings(own, s.Run.Start, time.Time{}, each) {
			if s.Run.Fires(own, f) {
				from, to := s.busySpan(own, f)
				entries = append(entries, schedule.CalendarEntry{Title: own.Name, Description: own.Description + " (" + own.Zone.String() + ")", Start: from, End: to})
			}
		}
	}
	return schedule.ICS(entries, s.Run.Start)
}
