package schedule

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WindowSpec is an AWS Systems Manager maintenance window as it was written.
type WindowSpec struct {
	Name, Schedule, ScheduleTimezone, StartDate, EndDate string

	// These are nil if they aren't set. Duration and Cutoff are required unless Bare or Partial is true.
	ScheduleOffset, Duration, Cutoff *int64

	Bare     bool // The input is only an expression, so the window has no name and its runs have no length.
	Disabled bool
	Partial  bool `name:"-"` // The input is only some of the flags. Without a duration, the runs have no length.

	// CreatedDate and NextExecutionTime determine when an existing window's rate runs. They are ISO 8601 or Unix seconds.
	CreatedDate, NextExecutionTime string
	Live                           bool // The window existed before the simulation started.

	// Terraform is true if the window is a Terraform resource. Messages then use Terraform's names for the fields.
	Terraform bool `name:"-"`
}

var terraformNames = map[string]string{
	"Name": "name", "Schedule": "schedule", "ScheduleTimezone": "schedule_timezone", "ScheduleOffset": "schedule_offset",
	"StartDate": "start_date", "EndDate": "end_date", "Duration": "duration", "Cutoff": "cutoff", "Enabled": "enabled",
}

// TerraformName returns the Terraform argument for an AWS field. It returns any other name unchanged.
func TerraformName(field string) string { return cmp.Or(terraformNames[field], field) }

// FieldName returns a field's name as the input spells it, for use in a message.
func (s *WindowSpec) FieldName(field string) string {
	if s.Terraform {
		return TerraformName(field)
	}
	return field
}

// code returns FieldName in code type.
func (s *WindowSpec) code(field string) string { return words.Code(s.FieldName(field)) }

// Window is a valid maintenance window.
type Window struct {
	*expression
	spec                          WindowSpec
	zone                          *time.Location
	start, end, created, nextSeen date
	offset, duration, cutoff      time.Duration
}

// ParseWindow checks a window against AWS's limits. It returns either the window or all of its errors.
func ParseWindow(spec WindowSpec) (*Window, []*Error) {
	w := &Window{spec: spec}
	var refusals []*Error
	refuse := func(field string, refusal *Error) {
		if refusal != nil {
			refusal.Field = field
			refusals = append(refusals, refusal)
		}
	}
	if !spec.Bare {
		refuse("Name", spec.checkName())
	}
	var refusal *Error
	w.expression, refusal = parseExpression(spec.Schedule)
	refuse("Schedule", refusal)

	zoneName := spec.ScheduleTimezone
	if zoneName == "etc/UTC" { // The AWS guide uses this spelling.
		zoneName = "Etc/UTC"
	}
	var err error
	w.zone, err = LoadZone(zoneName)
	if err != nil {
		refuse("ScheduleTimezone", zoneError(zoneName))
	}

	readDate := func(field, text string, parse func(string) (date, bool)) date {
		parsed, ok := parse(text)
		if !ok && text != "" {
			refusal := &Error{
				Message: fmt.Sprintf("%s must be an ISO 8601 date, but is %s.", spec.code(field), words.Code(text)),
				Hint:    "Use a form such as `2030-01-31T09:00:00-08:00`.",
			}
			fixed := strings.Replace(strings.TrimSpace(text), " ", "T", 1)
			if _, ok := parse(fixed); ok {
				refusal.Replacement = fixed
			}
			refuse(field, refusal)
		}
		return parsed
	}
	w.start = readDate("StartDate", spec.StartDate, parseDate)
	w.end = readDate("EndDate", spec.EndDate, parseDate)
	w.created = readDate("CreatedDate", spec.CreatedDate, parseTimestamp)
	w.nextSeen = readDate("NextExecutionTime", spec.NextExecutionTime, parseTimestamp)

	readCount := func(field string, value *int64, required bool, low, high int64, units string) time.Duration {
		hint := fmt.Sprintf("Set it to a whole number of %s from %d to %d.", units, low, high)
		switch {
		case value == nil && required:
			refuse(field, &Error{Message: spec.code(field) + " is required.", Hint: hint})
		case value == nil:
		case *value < low || *value > high:
			refuse(field, &Error{Message: fmt.Sprintf("%s is %d, which is out of range.", spec.code(field), *value), Hint: hint})
		default:
			return time.Duration(*value)
		}
		return 0
	}
	w.offset = day * readCount("ScheduleOffset", spec.ScheduleOffset, false, 1, 6, "days")
	w.duration = time.Hour * readCount("Duration", spec.Duration, !spec.Bare && !spec.Partial, 1, 24, "hours")
	w.cutoff = time.Hour * readCount("Cutoff", spec.Cutoff, !spec.Bare && !spec.Partial, 0, 23, "hours")
	if w.offset > 0 && w.expression != nil && w.cron == nil {
		refuse("ScheduleOffset", &Error{Message: spec.code("ScheduleOffset") + " works only with a cron schedule.", Hint: "Remove the offset, or use `cron(...)`."})
	}
	if spec.Partial && spec.Duration == nil && spec.Cutoff != nil {
		refuse("Cutoff", &Error{Message: "`Cutoff` counts back from the end of the window, but the window has no duration.", Hint: "Add `--duration`."})
	}
	if w.duration > 0 && w.cutoff >= w.duration {
		refuse("Cutoff", &Error{
			Message:     fmt.Sprintf("%s must be less than %s, which is %s.", spec.code("Cutoff"), spec.code("Duration"), hours(w.duration)),
			Hint:        "The cutoff is how many hours before the end of the window AWS stops starting new tasks.",
			Replacement: strconv.Itoa(int(w.duration/time.Hour) - 1),
		})
	}
	if refusals != nil {
		return nil, refusals
	}
	return w, nil
}

func (s *WindowSpec) checkName() *Error {
	name := s.Name
	allowed := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '_' || r == '.' {
			return r
		}
		return '-'
	}, name)
	refusal := &Error{Hint: "Use 3 to 128 letters, digits, underscores, hyphens or periods."}
	switch {
	case name == "":
		refusal.Message = s.code("Name") + " is required."
	case len(allowed) < 3 || len(allowed) > 128:
		refusal.Message = fmt.Sprintf("%s has %s, which is out of range.", s.code("Name"), words.Count(len(allowed), "character"))
	case allowed != name:
		refusal.Message, refusal.Replacement = fmt.Sprintf("The name %s contains characters that AWS doesn't allow.", words.Code(name)), allowed
	default:
		return nil
	}
	return refusal
}

func hours(d time.Duration) string { return words.Count(int(d/time.Hour), "hour") }

// Zone returns the time zone in which the schedule is interpreted.
func (w *Window) Zone() *time.Location { return w.zone }

// Run returns when a run stops starting tasks, and when it ends.
func (w *Window) Run(open time.Time) (cutoff, end time.Time, lasts bool) {
	return open.Add(w.duration - w.cutoff), open.Add(w.duration), w.duration > 0
}

// FiresAtCreation implements Schedule.
func (*Window) FiresAtCreation() bool { return true }

// IsInterval implements Schedule.
func (w *Window) IsInterval() bool { return w.rate > 0 }

// Noun implements Schedule.
func (*Window) Noun() string { return "window" }

// Shifted moves a cron expression by whole hours. It reports false unless the expression has a single hour that stays within the same day.
func (w *Window) Shifted(by time.Duration) (string, bool) {
	inner, isCron := strings.CutPrefix(strings.TrimSuffix(w.spec.Schedule, ")"), "cron(")
	fields := strings.Fields(inner)
	if !isCron || len(fields) < 6 {
		return "", false
	}
	field := &fields[len(fields)-5]
	hour, err := strconv.Atoi(*field)
	hour += int(by / time.Hour)
	*field = strconv.Itoa(hour)
	return "cron(" + strings.Join(fields, " ") + ")", err == nil && hour >= 0 && hour < 24
}

// Describe says in English when the window opens and for how long, without its time zone.
func (w *Window) Describe() string {
	var text string
	switch {
	case w.cron != nil:
		text = w.cron.phrase().String()
	case w.rate > 0:
		text = "Every " + w.describeRate()
	default:
		text = "Once, at " + dateAndClock(w.at)
	}
	if w.offset > 0 {
		text += ", delayed by " + words.Count(int(w.offset/day), "day")
	}
	if w.duration > 0 {
		text += ", for " + hours(w.duration)
	}
	if w.cutoff > 0 {
		text += ", with no new tasks in the last " + interval(w.cutoff)
	}
	return text
}

// describeRate describes the rate in the unit that the expression uses.
func (w *Window) describeRate() string {
	parts := strings.Fields(w.argument)
	count, _ := number(parts[0])
	if count == 1 {
		return parts[1]
	}
	return words.Number(count) + " " + parts[1]
}

// Fields explains each field of the expression.
func (w *Window) Fields() []Field {
	switch {
	case w.cron != nil:
		return w.cron.explain()
	case w.rate > 0:
		return []Field{{Name: "Interval", Text: w.argument, Meaning: "every " + w.describeRate()}}
	}
	return []Field{{Name: "Time", Text: w.argument, Meaning: "once, at " + dateAndClock(w.at)}}
}
