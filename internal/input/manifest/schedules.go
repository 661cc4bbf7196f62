package manifest

import (
	"cmp"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func validateSchedule(cronJob *kube.CronJob) (problems problem.List) {
	const path = "spec.schedule"
	text, zone := cronJob.Spec.Schedule, cronJob.Spec.TimeZone
	if zone != nil {
		CheckZone(&problems, "spec.timeZone", *zone)
	}
	if text == "" {
		problems.Required(path, "")
		return problems
	}
	if _, err := schedule.ParseCron(text, time.UTC); err != nil {
		problems.Invalid(path, text, err.WithHint()).Fix = problem.Use(err.Replacement)
	}
	const refusal = "cannot use TZ or CRON_TZ in schedule, use timeZone field instead"
	switch {
	case !strings.Contains(text, "TZ"):
	case !cronJob.Metadata.Live():
		problems.Invalid(path, text, refusal)
	case zone != nil:
		problems.Invalid(path, text, "cannot use both timeZone field and TZ or CRON_TZ in schedule")
	default:
		problems.Add(problem.Warning, problem.TZPrefix, path,
			"This CronJob keeps working because it already exists, but it couldn't be created again. The API server would report “%s”. "+
				"Move the time zone to `spec.timeZone`.", refusal)
	}
	return problems
}

// CheckZone reports a time zone that the API server would reject.
func CheckZone(problems *problem.List, path, name string) {
	switch _, err := schedule.LoadZone(name); {
	case name == "":
		problems.Invalid(path, name, "timeZone must be nil or non-empty string")
	case strings.EqualFold(name, "Local"):
		problems.Invalid(path, name, "timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones")
	case err != nil:
		refusal := problems.Invalid(path, name, err.Error())
		if likely := schedule.SuggestZone(name); likely != "" {
			refusal.Message += ". Did you mean " + words.Code(likely) + "?"
			refusal.Fix = problem.Use(likely)
		}
	}
}

// BareKind is the kind of a schedule on a line of its own. Such schedules have no names, so the loader numbers them.
const BareKind = "Schedule"

// Read implements dialect.Scheduled.
func (e *Expression) Read(r *dialect.Reading) {
	cron, _ := schedule.ParseCron(e.Text, r.ControllerZone) // The expression was validated when it was loaded.
	r.Timetables = append(r.Timetables, dialect.Timetable{Schedule: cron, Name: cmp.Or(e.Name, e.Text), InControllerZone: !strings.Contains(e.Text, "TZ=")})
}

// Expression is a Kubernetes cron expression on a line of its own.
type Expression struct {
	kube.Header
	Text string
	Name string // This is the name of the program, for a crontab line.
}
