package schedule

import (
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// longestRate keeps arithmetic within a time.Duration. AWS documents no limit.
const longestRate = 36500 * day

// expression is an AWS schedule: a cron, a rate, or else one moment.
type expression struct {
	argument string // what the brackets hold
	cron     *awsCron
	rate     time.Duration
	at       time.Time // a wall time
}

func splitCall(text string) (name, argument string, ok bool) {
	name, argument, ok = strings.Cut(text, "(")
	name = strings.ToLower(strings.TrimSpace(name))
	return name, strings.TrimSuffix(strings.TrimSpace(argument), ")"), ok && (name == "cron" || name == "rate" || name == "at")
}

// parseExpression reads an AWS schedule. A replacement that it offers is always valid.
func parseExpression(text string) (*expression, *Error) {
	e, refusal := readExpression(text)
	if refusal == nil {
		return e, nil
	}
	// One mend can uncover the need for another.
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
		return nil, &Error{Message: "a schedule has at most 256 characters", Hint: "Shorten its lists with ranges or steps."}
	}
	text = strings.TrimSpace(text)
	name, argument, ok := splitCall(text)
	if !ok {
		return nil, notACall(text)
	}
	if tidy := name + "(" + argument + ")"; tidy != text {
		return nil, &Error{
			Message:     "a schedule must have the form " + name + "(...)",
			Hint:        "Write the name in lower case, straight before the opening bracket, and end with the closing one.",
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
		Message: "a schedule must be cron(...), rate(...) or at(...)",
		Hint:    "For example: cron(0 2 ? * SUN *), rate(7 days) or at(2030-07-07T15:55:00).",
	}
	if len(strings.Fields(text)) > 5 {
		refusal.Replacement = "cron(" + text + ")"
	} else {
		refusal.translate(text)
	}
	return refusal
}

// translate offers the AWS form of the text, if it reads as Kubernetes cron.
func (e *Error) translate(text string) {
	c, err := parseBody(text)
	if fields := strings.Fields(text); err != nil && len(fields) == 5 {
		_, mended := mendFields(fields)
		c, err = parseBody(mended)
	}
	if err == nil {
		e.Hint, e.Replacement = toAWS(c)
	}
}

func parseRate(text string) (time.Duration, *Error) {
	refusal := &Error{
		Message: strconv.Quote(text) + " is not a valid rate",
		Hint:    "A rate is a positive whole number, a space, and minutes, hours or days: rate(7 days).",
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
		refusal.Message = "a rate of more than 100 years cannot be simulated"
	case name != words.Pick(count, singular, singular+"s"):
		refusal.Hint, refusal.Replacement = "The unit is singular after 1, and plural after any other number.", rateOf(count, singular)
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
		Message: strconv.Quote(text) + " is not a valid time for at(...)",
		Hint:    "Give a real date and time with seconds and no offset, such as at(2030-07-07T15:55:00). The zone goes in ScheduleTimezone.",
	}
	if date, ok := parseDate(text); ok && !date.hasOffset {
		refusal.Replacement = "at(" + date.Format(layout) + ")"
	}
	return time.Time{}, refusal
}

// date is an optional moment in a window's settings.
type date struct {
	time.Time
	given, hasOffset bool
}

// parseDate reads ISO 8601 in its extended form, or with the space that YAML libraries write. Without an offset it means UTC.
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

// parseTimestamp also reads seconds since 1970, which version 1 of the AWS CLI prints.
func parseTimestamp(text string) (date, bool) {
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds >= 0 && seconds < 1e11 {
		return date{time.UnixMilli(int64(seconds*1000 + 0.5)).UTC(), true, true}, true
	}
	return parseDate(text)
}
