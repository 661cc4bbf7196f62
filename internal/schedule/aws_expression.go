package schedule

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// longestRate keeps arithmetic within a time.Duration. AWS documents no limit.
const longestRate = 36500 * day

// expression is an AWS schedule expression, which is cron(...), rate(...) or at(...).
type expression struct {
	argument string // This is the text between the parentheses.
	cron     *awsCron
	rate     time.Duration
	at       time.Time // This is a wall time.
}

func splitCall(text string) (name, argument string, ok bool) {
	name, argument, ok = strings.Cut(text, "(")
	name = strings.ToLower(strings.TrimSpace(name))
	return name, strings.TrimSuffix(strings.TrimSpace(argument), ")"), ok && (name == "cron" || name == "rate" || name == "at")
}

// parseExpression parses an AWS schedule. If the error suggests a replacement, that replacement is valid.
func parseExpression(text string) (*expression, *Error) {
	e, refusal := readExpression(text)
	if refusal == nil {
		return e, nil
	}
	// Fixing one error can reveal another.
	candidate := refusal.Replacement
	refusal.Replacement = ""
	for tries := 0; candidate != "" && tries < 4; tries++ {
		_, next := readExpression(candidate)
		if next == nil {
			refusal.Replacement = candidate
			break
		}
		candidate = next.Replacement
	}
	return nil, refusal
}

func readExpression(text string) (*expression, *Error) {
	if len(text) > 256 {
		return nil, &Error{Message: "A schedule can't be longer than 256 characters.", Hint: "Use ranges or steps to shorten its lists."}
	}
	text = strings.TrimSpace(text)
	name, argument, ok := splitCall(text)
	if !ok {
		return nil, notACall(text)
	}
	if tidy := name + "(" + argument + ")"; tidy != text {
		return nil, &Error{
			Message:     fmt.Sprintf("The schedule must have the form `%s(...)`.", name),
			Hint:        "Write the name in lowercase with no space before the opening parenthesis, and end with a closing parenthesis.",
			Replacement: tidy,
		}
	}
	e := &expression{argument: strings.TrimSpace(argument)}
	var refusal *Error
	switch name {
	case "cron":
		e.cron, refusal = parseAWSCron(e.argument)
	case "rate":
		e.rate, refusal = parseRate(e.argument)
	default:
		e.at, refusal = parseAt(e.argument)
	}
	return e, refusal
}

func notACall(text string) *Error {
	refusal := &Error{
		Message: "A schedule must be `cron(...)`, `rate(...)` or `at(...)`.",
		Hint:    "For example, use `cron(0 2 ? * SUN *)`, `rate(7 days)` or `at(2030-07-07T15:55:00)`.",
	}
	if len(strings.Fields(text)) > 5 {
		refusal.Replacement = "cron(" + text + ")"
	} else {
		refusal.translate(text)
	}
	return refusal
}

// translate suggests the AWS form of the text, if the text is a Kubernetes cron expression.
func (e *Error) translate(text string) {
	c, err := parseBody(text)
	if fields := strings.Fields(text); err != nil && len(fields) == 5 {
		_, fixed := fixFields(fields)
		c, err = parseBody(fixed)
	}
	if err == nil {
		e.Hint, e.Replacement = toAWS(c)
	}
}

func parseRate(text string) (time.Duration, *Error) {
	refusal := &Error{
		Message: words.Code(text) + " is not a valid rate.",
		Hint:    "Use a positive integer followed by `minutes`, `hours` or `days`, as in `rate(7 days)`.",
	}
	countText, name, _ := strings.Cut(strings.Join(strings.Fields(text), " "), " ")
	count, _ := number(countText)
	singular := strings.TrimSuffix(name, "s")
	var size time.Duration
	switch singular {
	case "minute":
		size = time.Minute
	case "hour":
		size = time.Hour
	case "day":
		size = day
	}
	switch {
	case count == 0 || size == 0:
		if d := looseDuration(strings.ToLower(strings.ReplaceAll(text, " ", ""))); d > 0 && d%time.Minute == 0 {
			refusal.Replacement = rateText(d)
		}
	case count > int(longestRate/size):
		refusal.Message = "A rate longer than 100 years can't be simulated."
	case name != words.Pick(count, singular, singular+"s"):
		refusal.Hint, refusal.Replacement = "The unit must be singular after 1, and plural after any other number.", rateOf(count, singular)
	default:
		return time.Duration(count) * size, nil
	}
	return 0, refusal
}

func parseAt(text string) (time.Time, *Error) {
	const layout = "2006-01-02T15:04:05"
	if wall, err := time.Parse(layout, text); err == nil && wall.Nanosecond() == 0 {
		return wall, nil
	}
	refusal := &Error{
		Message: words.Code(text) + " is not a valid time for `at(...)`.",
		Hint:    "Use a valid date and time with seconds and no UTC offset, such as `at(2030-07-07T15:55:00)`. Set the time zone in `ScheduleTimezone`.",
	}
	if date, ok := parseDate(text); ok && !date.hasOffset {
		refusal.Replacement = "at(" + date.Format(layout) + ")"
	}
	return time.Time{}, refusal
}

// date is an optional timestamp in a window's settings.
type date struct {
	time.Time
	given, hasOffset bool
}

// parseDate parses extended ISO 8601. It also accepts a space in place of the T, which some YAML libraries write. A date with no offset is in UTC.
func parseDate(text string) (date, bool) {
	for _, layout := range [...]string{"2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		for _, offset := range [...]string{"", "Z07:00", "Z0700", "Z07"} {
			if t, err := time.ParseInLocation(layout+offset, strings.Replace(text, " ", "T", 1), time.UTC); err == nil {
				return date{t, true, offset != ""}, true
			}
		}
	}
	return date{}, false
}

// parseTimestamp is like parseDate, but also accepts Unix seconds, which version 1 of the AWS CLI prints.
func parseTimestamp(text string) (date, bool) {
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds >= 0 && seconds < 1e11 {
		return date{time.UnixMilli(int64(seconds*1000 + 0.5)).UTC(), true, true}, true
	}
	return parseDate(text)
}
