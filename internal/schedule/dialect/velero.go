package dialect

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// VeleroSchedule is a Velero Schedule, which creates Backups.
type VeleroSchedule struct {
	kube.Header
	Spec struct {
		Schedule        string `help:"Five cron fields or a macro. To set a time zone, add a <CRON_TZ=> prefix."`
		Paused          bool
		SkipImmediately bool `help:"Skips a backup that was missed while the Schedule was paused, instead of running it immediately."`

		_ struct{} `unread:"template useOwnerReferencesInBackup"`
	}
	Status struct {
		LastBackup, LastSkipped kube.Time

		_ struct{} `unread:"*"`
	}
}

var sampleVelero = kube.Sample{Title: "Velero Schedule", Name: "daily", Body: "spec:\n  schedule: \"0 3 * * *\"\n", Help: "A Velero backup that runs on a schedule."}

// Read implements Scheduled. It simulates Velero 1.18.2 and earlier. Velero 1.18.3 uses a different cron library, and the warnings point out where
// it differs.
func (v *VeleroSchedule) Read(r *Reading) {
	const path = "spec.schedule"
	expression := v.Spec.Schedule
	if _, refusal := schedule.ParseCron(expression, nil); refusal != nil && refusal.Replacement != "" && refusal.Kind != schedule.Malformed {
		r.warn(problem.VeleroVersion, path, "Only Velero 1.18.3 and later accept `7` for Sunday or a range that wraps around. Use %s, which works in every version.",
			words.Code(refusal.Replacement)).Fix = problem.Use(refusal.Replacement)
		expression = refusal.Replacement
	}
	cron, policy := r.cron(path, expression, schedule.ParseCron, r.ControllerZone), r.runPolicy(&v.Header, v.Spec.Paused, "spec.paused")
	if cron == nil {
		return
	}
	if fields := cron.Fields(); strings.HasSuffix(fields[0].Text, "/60") {
		r.warn(problem.VeleroVersion, path, "Velero 1.18.3 and later reject a step of 60 minutes. Use `0` in the minute field instead.")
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
			problem.BothDayFields:   " In Velero 1.18.3 and later, a day must match both fields.",
			problem.ClockChangeLost: " In Velero 1.18.3 and later, a run in the skipped hour starts just after the DST change.",
		}[f.Code]
	}
	return append(findings, schedule.Finding{Code: problem.Assumed,
		Message: "A backup can start up to 1m after the time shown, because Velero checks schedules once a minute."})
}
