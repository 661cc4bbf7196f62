package control

import (
	"cmp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// AddSchedules lists the schedules of an object other than a CronJob.
func AddSchedules(c *cluster.Cluster, item *manifest.Item) {
	for i, table := range dialect.Read(item.Object, c.ControllerZone, c.Start).Timetables {
		number := dialect.Number(i)
		s := &cluster.Schedule{ID: item.ID + number, Name: cmp.Or(table.Name, item.Name()+number), Item: item, Path: table.Path,
			Workload: cluster.None, Index: table.Index, RunPolicy: table.RunPolicy}
		s.Follow(table.Schedule, c.Start)
		addSchedule(c, s, table.InControllerZone)
	}
}

// AddCronSchedule lists the schedule of a CronJob.
func AddCronSchedule(c *cluster.Cluster, w *cluster.Workload) {
	version := w.Cron.Current()
	s := &cluster.Schedule{ID: w.Key(), Name: w.Name, Item: w.Item, Path: "spec.schedule", Workload: w.ID}
	s.Follow(version.Schedule, version.Anchor)
	addSchedule(c, s, version.Object.Spec.TimeZone == nil && !strings.Contains(version.Object.Spec.Schedule, "TZ="))
}

func addSchedule(c *cluster.Cluster, s *cluster.Schedule, inControllerZone bool) {
	if inControllerZone && c.Spec.ControllerTimeZone == "" {
		c.Assume(nil, "", "A schedule with no time zone uses its controller's time zone, which is assumed to be UTC. "+
			"To change it, set `spec.timeZone` on a CronJob or `controllerTimeZone` in a Scenario.")
	}
	for _, f := range s.Times.Findings(c.Clock(c.Now)) {
		p := problem.Problem{Severity: problem.Note, Code: f.Code, Path: cmp.Or(f.Field, s.Path), Message: f.Message, Fix: problem.Use(f.Replacement)}
		if f.Warning {
			p.Severity = problem.Warning
		}
		d := s.Item.Diagnose(p)
		d.Object = s.ID
		c.History.Diagnostics = append(c.History.Diagnostics, history.Diagnostic{Diagnostic: d})
	}
	c.AddSchedule(s)
}
