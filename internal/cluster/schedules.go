package cluster

import (
	"cmp"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/schedule"
)

// Schedule is anything that fires: a CronJob, a maintenance window or a bare expression.
type Schedule struct {
	ID, Name string
	Item     *manifest.Item
	Path     string // of the expression
	Workload int    // None unless it is a CronJob

	// These are as they stand at the start.
	Times       schedule.Schedule
	Series      schedule.Series
	Zone        *time.Location
	Description string
}

// Follow sets its times, counted from that moment.
func (s *Schedule) Follow(times schedule.Schedule, created time.Time) {
	if s.Times != times {
		s.Times, s.Series, s.Zone, s.Description = times, times.From(created), times.Zone(), times.Describe()
	}
}

// Lasts reports whether its firings are windows with a length of their own.
func (s *Schedule) Lasts() bool {
	_, _, lasts := s.Times.Run(time.Time{})
	return lasts
}

// AddSchedule lists the schedule of an object that makes no pods.
func (c *Cluster) AddSchedule(item *manifest.Item, table manifest.Timetable) {
	s := &Schedule{ID: item.ID, Name: strings.TrimPrefix(item.ID, item.Kind+"/"), Item: item, Path: table.Path, Workload: None}
	if table.Unnamed {
		s.Name = table.Expression
	}
	s.Follow(table.Schedule, c.Start)
	c.addSchedule(s, table.InControllerZone)
}

// AddSchedule lists a CronJob's.
func (x WorkloadClient) AddSchedule() {
	w, version := x.w, x.w.Cron.Current()
	s := &Schedule{ID: w.Key(), Name: w.Name, Item: w.Item, Path: "spec.schedule", Workload: w.ID}
	s.Follow(version.Schedule, version.Anchor)
	x.c.addSchedule(s, version.Object.Spec.TimeZone == nil && !strings.Contains(version.Object.Spec.Schedule, "TZ="))
}

func (c *Cluster) addSchedule(s *Schedule, inControllerZone bool) {
	c.Schedules = append(c.Schedules, s)
	if inControllerZone && c.Spec.ControllerTimeZone == "" {
		c.Assume(nil, "", "A schedule with no timeZone follows the controller's own zone, assumed to be UTC. A Scenario's controllerTimeZone says otherwise.")
	}
	for _, f := range s.Times.Findings(c.Clock(c.Now)) {
		p := problem.Problem{Severity: problem.Note, Code: f.Code, Path: cmp.Or(f.Field, s.Path), Message: f.Message, Fix: problem.Use(f.Replacement)}
		if f.Warning {
			p.Severity = problem.Warning
		}
		c.Diagnostics = append(c.Diagnostics, s.Item.Diagnose(p))
	}
	c.On.ScheduleAdded.tell(s)
}
