package dialect

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// VeleroSchedule makes Backups.
type VeleroSchedule struct {
	kube.Header
	Spec struct {
		Schedule        string `help:"Five fields or a macro. Only a CRON_TZ= prefix gives it a zone."`
		Paused          bool
		SkipImmediately bool `help:"A slot that was missed while it was paused is not made up for."`

		_ struct{} `unread:"template useOwnerReferencesInBackup"`
	}
	Status struct {
		LastBackup, LastSkipped kube.Time

		_ struct{} `unread:"*"`
	}
}

var sampleVelero = kube.Sample{Title: "Velero Schedule", Name: "daily", Body: "spec:\n  schedule: \"0 3 * * *\"\n", Help: "When Velero makes a backup."}

// Read implements Scheduled. It follows Velero up to 1.18.2, and says where 1.18.3, with another cron library, differs.
func (v *VeleroSchedule) Read(r *Reading) {
	const path = "spec.schedule"
	expression := v.Spec.Schedule
	if _, refusal := schedule.ParseCron(expression, nil); refusal != nil && refusal.Replacement != "" && refusal.Kind != schedule.Malformed {
		r.warn(problem.VeleroVersion, path, "Only Velero 1.18.3 and later take a 7 for Sunday, or a range that wraps round. Every version takes %s.", refusal.Replacement).
			Fix = problem.Use(refusal.Replacement)
		expression = refusal.Replacement
	}
	cron, policy := r.cron(path, expression, schedule.ParseCron, r.ControllerZone), r.runPolicy(&v.Header, v.Spec.Paused, "spec.paused")
	if cron == nil {
		return
	}
	if fields := cron.Fields(); strings.HasSuffix(fields[0].Text, "/60") {
		r.warn(problem.VeleroVersion, path, "Velero 1.18.3 and later refuse a step of 60 minutes. Write 0 for the minute.")
	}
	times := &anchored{cron, latest(v.Metadata.CreationTimestamp, v.Status.LastBackup, v.Status.LastSkipped), byVeleroVersion}
	policy.Concurrency = "Forbid"
	if !v.Spec.SkipImmediately {
		policy.Missed = r.missed(times.From(r.Start), times.since)
	}
	r.Timetables = append(r.Timetables, Timetable{Schedule: times, RunPolicy: policy, Path: path, InControllerZone: !strings.Contains(expression, "TZ=")})
}

func byVeleroVersion(findings []schedule.Finding) []schedule.Finding {
	for i, f := range findings {
		findings[i].Message += map[problem.Code]string{
			problem.BothDayFields:   " From Velero 1.18.3 on, a day must match both.",
			problem.ClockChangeLost: " From Velero 1.18.3 on, a run in the skipped hour comes just after it.",
		}[f.Code]
	}
	return append(findings, schedule.Finding{Code: problem.Assumed, Message: "Velero looks at a schedule once a minute, so a backup begins up to a minute after the time shown."})
}
