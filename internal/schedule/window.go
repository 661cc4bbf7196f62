package schedule

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WindowSpec is an AWS Systems Manager maintenance window as it was written.
type WindowSpec struct {
	Name, Schedule, ScheduleTimezone, StartDate, EndDate string

	// Nil means not given. Duration and Cutoff are required unless Bare.
	ScheduleOffset, Duration, Cutoff *int64

	Bare     bool // a lone expression: it has no name, and its runs have no length
	Disabled bool

	// CreatedDate and NextExecutionTime anchor a live window's rate. They are ISO 8601 or seconds since 1970.
	CreatedDate, NextExecutionTime string
	Live                           bool // the window existed before the simulation

	// Terraform is set if the window is a Terraform resource, so that messages call its fields what they are called there.
	Terraform bool `name:"-"`
}

var terraformNames = map[string]string{
	"Name": "name", "Schedule": "schedule", "ScheduleTimezone": "schedule_timezone", "ScheduleOffset": "schedule_offset",
	"StartDate": "start_date", "EndDate": "end_date", "Duration": "duration", "Cutoff": "cutoff", "Enabled": "enabled",
}

// TerraformName gives the argument that stands for one of AWS's fields. Any other name is returned as it is.
func TerraformName(field string) string { return cmp.Or(terraformNames[field], field) }

// FieldName gives a field's name for a message. Names that are ordinary words stay as AWS has them.
func (s *WindowSpec) FieldName(field string) string {
	if name := TerraformName(field); s.Terraform && !strings.EqualFold(name, field) {
		return name
	}
	return field
}

// Window is a valid maintenance window.
type Window struct {
	*expression
	spec                          WindowSpec
	zone                          *time.Location
	start, end, created, nextSeen date
	offset, duration, cutoff      time.Duration
}

// ParseWindow checks a window against AWS's limits, and returns either the window or every refusal.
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
		refuse("Name", checkName(spec.Name))
	}
	var refusal *Error
	w.expression, refusal = parseExpression(spec.Schedule)
	refuse("Schedule", refusal)

	zoneName := spec.ScheduleTimezone
	if zoneName == "etc/UTC" { // as AWS's guide spells it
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
			refusal := &Error{Message: spec.FieldName(field) + " " + strconv.Quote(text) + " is not an ISO 8601 date", Hint: "Write it like 2030-01-31T09:00:00-08:00."}
			mended := strings.Replace(strings.TrimSpace(text), " ", "T", 1)
			if _, ok := parse(mended); ok {
				refusal.Replacement = mended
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
		allowed := "a whole number of " + units + " from " + strconv.FormatInt(low, 10) + " to " + strconv.FormatInt(high, 10)
		switch {
		case value == nil && required:
			refuse(field, &Error{Message: spec.FieldName(field) + " is required", Hint: "Give " + allowed + "."})
		case value == nil:
		case *value < low || *value > high:
			refuse(field, &Error{Message: spec.FieldName(field) + " " + strconv.FormatInt(*value, 10) + " is out of range", Hint: "Give " + allowed + "."})
		default:
			return time.Duration(*value)
		}
		return 0
	}
	w.offset = day * readCount("ScheduleOffset", spec.ScheduleOffset, false, 1, 6, "days")
	w.duration = time.Hour * readCount("Duration", spec.Duration, !spec.Bare, 1, 24, "hours")
	w.cutoff = time.Hour * readCount("Cutoff", spec.Cutoff, !spec.Bare, 0, 23, "hours")
	if w.offset > 0 && w.expression != nil && w.cron == nil {
		refuse("ScheduleOffset", &Error{Message: spec.FieldName("ScheduleOffset") + " works only with a cron schedule", Hint: "Remove it, or use cron(...)."})
	}
	if w.duration > 0 && w.cutoff >= w.duration {
		refuse("Cutoff", &Error{
			Message:     "Cutoff must be smaller than Duration, which is " + hours(w.duration),
			Hint:        "Cutoff is how many hours before the end new tasks stop being started.",
			Replacement: strconv.Itoa(int(w.duration/time.Hour) - 1),
		})
	}
	if refusals != nil {
		return nil, refusals
	}
	return w, nil
}

func checkName(name string) *Error {
	allowed := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '_' || r == '.' {
			return r
		}
		return '-'
	}, name)
	refusal := &Error{Hint: "A name has 3 to 128 letters, digits, underscores, hyphens and full stops."}
	switch {
	case name == "":
		refusal.Message = "Name is required"
	case len(allowed) < 3 || len(allowed) > 128:
		refusal.Message = "Name must have 3 to 128 characters, not " + words.Number(len(allowed))
	case allowed != name:
		refusal.Message, refusal.Replacement = "Name "+strconv.Quote(name)+" has characters that AWS refuses", allowed
	default:
		return nil
	}
	return refusal
}

func hours(d time.Duration) string { return words.Count(int(d/time.Hour), "hour") }

// Zone is the zone in which the schedule is read.
func (w *Window) Zone() *time.Location { return w.zone }

// Run returns when a run stops starting tasks, and when it ends.
func (w *Window) Run(open time.Time) (cutoff, end time.Time, lasts bool) {
	return open.Add(w.duration - w.cutoff), open.Add(w.duration), !w.spec.Bare
}

// FiresAtCreation implements Schedule.
func (*Window) FiresAtCreation() bool { return true }

// IsInterval implements Schedule.
func (w *Window) IsInterval() bool { return w.rate > 0 }

// Noun implements Schedule.
func (*Window) Noun() string { return "window" }

// Shifted moves a cron expression that has one fixed hour, within its day.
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

// Describe says when the window opens and for how long, without its zone.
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
		text += ", moved " + words.Count(int(w.offset/day), "day") + " later"
	}
	if w.duration > 0 {
		text += ", for " + hours(w.duration)
	}
	if w.cutoff > 0 {
		text += ", with no new tasks in the last " + interval(w.cutoff)
	}
	return text
}

// describeRate keeps the unit that was written.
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
		return []Field{{"Interval", w.argument, "every " + w.describeRate()}}
	}
	return []Field{{"Time", w.argument, "once, at " + dateAndClock(w.at)}}
}
