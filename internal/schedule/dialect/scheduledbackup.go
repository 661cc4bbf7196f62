package dialect

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// ScheduledBackup is a CloudNativePG ScheduledBackup.
type ScheduledBackup struct {
	kube.Header
	Spec struct {
		Schedule  string `help:"Six cron fields, with seconds first. The schedule uses the operator's time zone."`
		Immediate bool   `help:"Also takes a backup as soon as the ScheduledBackup is created."`
		Suspend   bool

		_ struct{} `unread:"cluster backupOwnerReference target method pluginConfiguration online onlineConfiguration"`
	}
	Status struct {
		LastCheckTime kube.Time

		_ struct{} `unread:"*"`
	}
}

var sampleScheduledBackup = kube.Sample{Name: "nightly", Body: "spec:\n  schedule: \"0 0 2 * * *\"\n  cluster: {name: db}\n",
	Help: "A CloudNativePG backup that runs on a schedule."}

// Read implements Scheduled.
func (b *ScheduledBackup) Read(r *Reading) {
	const path = "spec.schedule"
	expression := b.Spec.Schedule
	cron, policy := r.cron(path, expression, schedule.ParseSecondsFirst, r.ControllerZone), r.runPolicy(&b.Header, b.Spec.Suspend, "spec.suspend")
	if cron == nil {
		return
	}
	if len(strings.Fields(expression)) == 5 {
		warning := r.warn(problem.SecondsFirst, path, "Schedule parameter may not have the right number of arguments (usually six arguments are needed). "+
			"The first field is still read as seconds, so the backup runs %s.", cron.Phrase().Clause())
		if _, refusal := schedule.ParseCron(expression, nil); refusal == nil {
			warning.Fix = problem.Use("0 " + expression)
		}
	}
	times := &anchored{Cron: cron, since: b.Status.LastCheckTime.Time}
	policy.Concurrency, policy.Missed = "Forbid", r.missed(times.From(r.Start), times.since)
	if b.Spec.Immediate && times.since.IsZero() {
		policy.Missed = r.Start
	}
	r.Timetables = append(r.Timetables, Timetable{Schedule: times, RunPolicy: policy, Path: path, InControllerZone: true})
}
