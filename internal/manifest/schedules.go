package manifest

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/schedule"
)

func validateSchedule(cronJob *kube.CronJob) (problems problem.List) {
	const path = "spec.schedule"
	text, zone := cronJob.Spec.Schedule, cronJob.Spec.TimeZone
	if zone != nil {
		checkZone(&problems, "spec.timeZone", *zone)
	}
	if text == "" {
		problems.Required(path, "")
		return problems
	}
	if _, err := schedule.ParseCron(text, time.UTC); err != nil {
		problems.Invalid(path, text, withHint(err)).Fix = problem.Use(err.Replacement)
	}
	const refusal = "cannot use TZ or CRON_TZ in schedule, use timeZone field instead"
	switch {
	case !strings.Contains(text, "TZ"):
	case !cronJob.Metadata.Live():
		problems.Invalid(path, text, refusal)
	case zone != nil:
		problems.Invalid(path, text, "cannot use both timeZone field and TZ or CRON_TZ in schedule")
	default:
		problems.Add(problem.Warning, "tz-prefix", path, "%s: %s. This CronJob already exists, so it keeps working, but it could not be created again.", path, refusal)
	}
	return problems
}

func withHint(err *schedule.Error) string {
	if err.Hint == "" {
		return err.Message
	}
	return strings.TrimSuffix(err.Message, ".") + ". " + err.Hint
}

func checkZone(problems *problem.List, path, name string) {
	switch _, err := schedule.LoadZone(name); {
	case name == "":
		problems.Invalid(path, name, "timeZone must be nil or non-empty string")
	case strings.EqualFold(name, "Local"):
		problems.Invalid(path, name, "timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones")
	case err != nil:
		refusal := problems.Invalid(path, name, err.Error())
		if likely := schedule.SuggestZone(name); likely != "" {
			refusal.Message += ". Did you mean " + likely + "?"
			refusal.Fix = problem.Use(likely)
		}
	}
}

// BareKind is the kind of a schedule that stands alone on a line. The assembler numbers them.
const BareKind = "Schedule"

func readExpression(text string) *Entry {
	entry := &Entry{Kind: BareKind, Object: &Expression{Text: text}}
	if isAWSExpression(text) {
		entry.Object = entry.window(schedule.WindowSpec{Schedule: text, Bare: true})
	} else if _, err := schedule.ParseCron(text, time.UTC); err != nil {
		entry.Problems.Add(problem.Error, "invalid", "", "%s", withHint(err)).Fix = problem.Use(err.Replacement)
	}
	return entry
}

// Scheduled is an object that fires, and makes no pods.
type Scheduled interface {
	// Timetable takes the zone that cron follows if it names none.
	Timetable(controllerZone *time.Location) Timetable
}

// Timetable is an object's schedule, and where it is written.
type Timetable struct {
	schedule.Schedule
	Expression, Path string
	Unnamed          bool // it goes by its expression
	InControllerZone bool
}

// Timetable implements Scheduled.
func (e *Expression) Timetable(controllerZone *time.Location) Timetable {
	cron, _ := schedule.ParseCron(e.Text, controllerZone) // it was checked on loading
	return Timetable{Schedule: cron, Expression: e.Text, Unnamed: true, InControllerZone: !strings.Contains(e.Text, "TZ=")}
}
