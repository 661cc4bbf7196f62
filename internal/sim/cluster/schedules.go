package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
)

// Schedule is a CronJob's schedule, a maintenance window or a standalone expression.
type Schedule struct {
	ID, Name  string
	Item      *manifest.Item
	Path      string            // of the expression
	Workload  int               // None unless it is a CronJob
	Index     int               // in its object's list of windows or triggers
	RunPolicy dialect.RunPolicy // A CronJob's policy is in its versions instead.

	// These fields describe the schedule at the simulation's start time.
	Times       schedule.Schedule
	Series      schedule.Series
	Zone        *time.Location
	Description string

	lasts bool
}

// Follow sets the schedule's times. Intervals are counted from created.
func (s *Schedule) Follow(times schedule.Schedule, created time.Time) {
	if s.Times != times {
		s.Times, s.Series, s.Zone, s.Description = times, times.From(created), times.Zone(), times.Describe()
		_, _, s.lasts = times.Run(created)
	}
}

// Lasts reports whether the schedule's runs are windows with a duration.
func (s *Schedule) Lasts() bool { return s.lasts }

// OpenAt returns the earliest occurrence of the window that is open at the given time.
func (s *Schedule) OpenAt(at time.Time) (open, end time.Time, found bool) {
	if !s.lasts {
		return open, end, false
	}
	// Most windows have a fixed length, so the first lookback is enough. A window that spans a DST change may be slightly longer.
	_, end, _ = s.Times.Run(at)
	if !end.After(at) { // The window has no fixed length and is closed.
		return open, end, false
	}
	looks := []time.Duration{end.Sub(at) + 2*time.Hour, 8 * 24 * time.Hour, 400 * 24 * time.Hour}
	if _, sooner, _ := s.Times.Run(at.Add(-time.Second)); !sooner.Equal(end) {
		looks = looks[:1]
	}
	for _, back := range looks {
		for open, found = s.Series.Next(at.Add(-back)); found && !open.After(at); open, found = s.Series.Next(open) {
			_, end, _ = s.Times.Run(open)
			if end.After(at) {
				return open, end, true
			}
		}
	}
	return open, end, false
}

// AddSchedule adds a schedule to the cluster.
func (c *Cluster) AddSchedule(s *Schedule) {
	c.Schedules = append(c.Schedules, s)
	c.On.ScheduleAdded.tell(s)
}
