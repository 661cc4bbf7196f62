package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
)

// Schedule is anything that fires: a CronJob, a maintenance window or a bare expression.
type Schedule struct {
	ID, Name  string
	Item      *manifest.Item
	Path      string            // of the expression
	Workload  int               // None unless it is a CronJob
	Index     int               // in its object's list of windows or triggers
	RunPolicy dialect.RunPolicy // a CronJob has its own in its versions

	// These are as they stand at the start.
	Times       schedule.Schedule
	Series      schedule.Series
	Zone        *time.Location
	Description string

	lasts bool
}

// Follow sets its times, counted from that moment.
func (s *Schedule) Follow(times schedule.Schedule, created time.Time) {
	if s.Times != times {
		s.Times, s.Series, s.Zone, s.Description = times, times.From(created), times.Zone(), times.Describe()
		_, _, s.lasts = times.Run(created)
	}
}

// Lasts reports whether its firings are windows with a length of their own.
func (s *Schedule) Lasts() bool { return s.lasts }

// OpenAt gives the first run of a window that is open at a moment.
func (s *Schedule) OpenAt(at time.Time) (open, end time.Time, found bool) {
	if !s.lasts {
		return open, end, false
	}
	// Most windows have one length, and the first look settles it. One with a clock change in it may be a little longer.
	_, end, _ = s.Times.Run(at)
	if !end.After(at) { // a window of no fixed length, which is shut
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

// AddSchedule lists one.
func (c *Cluster) AddSchedule(s *Schedule) {
	c.Schedules = append(c.Schedules, s)
	c.On.ScheduleAdded.tell(s)
}
