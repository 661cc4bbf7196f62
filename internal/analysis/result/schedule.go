package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// Schedule is a CronJob, a maintenance window or a standalone expression. Its methods describe the schedule as it is at the simulation's start time.
type Schedule struct{ of *cluster.Schedule }

// Exists reports whether the handle refers to a schedule.
func (s Schedule) Exists() bool { return s.of != nil }

// ID returns the ID of the schedule's object. A number is added if the object has several schedules.
func (s Schedule) ID() string { return s.of.ID }

// Name returns the schedule's name.
func (s Schedule) Name() string { return s.of.Name }

// Item returns the input item that defines the schedule.
func (s Schedule) Item() *manifest.Item { return s.of.Item }

// Path returns the path of the expression within the Item.
func (s Schedule) Path() string { return s.of.Path }

// Workload returns the ID of the schedule's CronJob, or None.
func (s Schedule) Workload() int { return s.of.Workload }

// Times returns the parsed expression.
func (s Schedule) Times() schedule.Schedule { return s.of.Times }

// Series returns the expression anchored at the object's creation time, which is where an interval counts from.
func (s Schedule) Series() schedule.Series { return s.of.Series }

// Zone returns the schedule's time zone.
func (s Schedule) Zone() *time.Location { return s.of.Zone }

// Description is the expression in words.
func (s Schedule) Description() string { return s.of.Description }

// Lasts reports whether the schedule's runs are windows, which have their own duration.
func (s Schedule) Lasts() bool { return s.of.Lasts() }

// OpenAt returns the first run of a window that is open at the given time.
func (s Schedule) OpenAt(at time.Time) (open, end time.Time, found bool) { return s.of.OpenAt(at) }

// Schedules lists all schedules in the order of the input.
func (r *Run) Schedules() List[Schedule] {
	if r.schedules == nil {
		r.schedules = handles[Schedule](r.cluster.Schedules)
	}
	return List[Schedule]{r.schedules}
}

// FindSchedule returns the schedule with that ID, or the zero Schedule.
func (r *Run) FindSchedule(id string) Schedule {
	return r.Schedules().Find(func(s Schedule) bool { return s.ID() == id })
}
