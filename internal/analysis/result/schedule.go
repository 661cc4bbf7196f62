package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// Schedule is anything that fires: a CronJob, a maintenance window or a bare expression. Its times are those in force at the start.
type Schedule struct{ of *cluster.Schedule }

// Exists reports whether the handle stands for a schedule.
func (s Schedule) Exists() bool { return s.of != nil }

// ID is that of its object, with a number if that has several.
func (s Schedule) ID() string { return s.of.ID }

// Name is its name.
func (s Schedule) Name() string { return s.of.Name }

// Item is its object.
func (s Schedule) Item() *manifest.Item { return s.of.Item }

// Path is that of the expression within the Item.
func (s Schedule) Path() string { return s.of.Path }

// Workload is the ID of its CronJob, or None.
func (s Schedule) Workload() int { return s.of.Workload }

// Times is its expression.
func (s Schedule) Times() schedule.Schedule { return s.of.Times }

// Series is that expression, counted from its creation.
func (s Schedule) Series() schedule.Series { return s.of.Series }

// Zone is the zone that it follows.
func (s Schedule) Zone() *time.Location { return s.of.Zone }

// Description is the expression in words.
func (s Schedule) Description() string { return s.of.Description }

// Lasts reports whether its firings are windows with a length of their own.
func (s Schedule) Lasts() bool { return s.of.Lasts() }

// OpenAt gives the first run of a window that is open at a moment.
func (s Schedule) OpenAt(at time.Time) (open, end time.Time, found bool) { return s.of.OpenAt(at) }

// Schedules lists them in the order of the text.
func (r *Run) Schedules() List[Schedule] {
	if r.schedules == nil {
		r.schedules = handles[Schedule](r.cluster.Schedules)
	}
	return List[Schedule]{r.schedules}
}
