package schedule

import (
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

const fiveFields = "A schedule has five fields: minute, hour, day of month, month and day of week."

// fixCron explains why Kubernetes rejects an expression. If the intent is clear, it also suggests a valid replacement.
func fixCron(body string) (hint, replacement string) {
	hint, replacement = guessCron(strings.TrimSpace(body))
	if _, err := parseBody(replacement); err == nil {
		return hint, replacement
	}
	return hint, ""
}

func guessCron(body string) (hint, replacement string) {
	fields := strings.Fields(body)
	if _, _, isCall := splitCall(body); isCall {
		return fromAWS(body)
	}
	if unquoted := strings.Trim(body, "\"'`“”‘’"); unquoted != body {
		return "The quotation marks are being read as part of the schedule. Remove them.", unquoted
	}
	switch {
	case strings.HasPrefix(body, "@"):
		return fixMacro(fields)
	case len(fields) == 1 && strings.Contains(body, "-23"):
		return fiveFields + " This is only one field, which looks like the hour.", "0 " + body + " * * *"
	case len(fields) == 1 && strings.ContainsAny(body, "*/"):
		return fiveFields + " This is only one field. If it is the minute, add the other four.", body + " * * * *"
	case len(fields) == 5:
		return fixFields(fields)
	case len(fields) == 7 && isAWSYear(fields[6]), len(fields) == 6 && strings.Contains(body, "?"):
		if _, refusal := parseAWSCron(body); refusal == nil {
			return fromAWS("cron(" + body + ")")
		}
	}
	switch {
	case len(fields) == 6 && len(fields[5]) >= 4 && isAWSYear(fields[5]):
		return fiveFields + " There is no year field.", ""
	case len(fields) > 5 && isCommand(fields[5]):
		return fiveFields + " Remove the crontab command that follows them.", strings.Join(fields[:5], " ")
	case len(fields) == 6 && fields[0] == "0":
		hint = fiveFields + " If the first of your six fields is seconds, remove it."
		_, replacement = fixFields(fields[1:])
		if replacement != "" {
			return hint, replacement
		}
	case len(fields) > 5:
		return fiveFields + " There is no field for seconds, a year or a command.", ""
	}
	return fiveFields, ""
}

// isCommand reports whether the word after the five fields looks like a crontab command rather than a sixth field.
func isCommand(word string) bool {
	_, err := parseBody("* * * * " + word)
	return err != nil && !strings.ContainsAny(word[:1], "0123456789*?")
}

func isAWSYear(field string) bool {
	_, _, refusal := yearUnit.parse(field)
	return refusal == nil
}

func fixMacro(fields []string) (hint, replacement string) {
	name := strings.ToLower(fields[0])
	if name == "@every" {
		hint = "`@every` takes a duration in `h`, `m` and `s`, such as `1h30m`. There is no unit for days or weeks."
		if d := looseDuration(strings.ToLower(strings.Join(fields[1:], ""))); d > 0 {
			replacement = everyText(d)
		}
		return hint, replacement
	}
	if name == "@reboot" {
		return "A CronJob can't run at startup. Use a Job or an init container instead.", ""
	}
	var names []string
	for _, macro := range macros {
		names = append(names, macro[0])
	}
	if len(fields) == 1 {
		replacement = words.Closest(name, names)
	}
	return "The macros are " + words.And(words.Codes(append(names, "@every"))) + ". They must be lowercase.", replacement
}

// looseDuration parses durations such as 1d12h and 5minutes. It returns 0 if it can't.
func looseDuration(text string) time.Duration {
	if d, err := time.ParseDuration(text); err == nil {
		return d
	}
	var total time.Duration
	for text != "" {
		rest := strings.TrimLeft(text, "0123456789.")
		count, err := strconv.ParseFloat(text[:len(text)-len(rest)], 64)
		text = strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz")
		var size time.Duration
		switch rest[:len(rest)-len(text)] {
		case "w", "week", "weeks":
			size = 7 * day
		case "d", "day", "days":
			size = day
		case "h", "hr", "hrs", "hour", "hours":
			size = time.Hour
		case "m", "min", "mins", "minute", "minutes":
			size = time.Minute
		case "s", "sec", "secs", "second", "seconds":
			size = time.Second
		}
		if err != nil || size == 0 || float64(total)+count*float64(size) > float64(longestRate) {
			return 0
		}
		total += time.Duration(count * float64(size))
	}
	return total
}

func everyText(d time.Duration) string {
	text := d.String()
	if d%time.Minute == 0 {
		text = strings.TrimSuffix(text, "0s")
	}
	if d%time.Hour == 0 {
		text = strings.TrimSuffix(text, "0m")
	}
	return "@every " + text
}

// fixFields fixes each invalid field separately. The hint is about the first field that can't be fixed, or else the first invalid field.
func fixFields(fields []string) (hint, replacement string) {
	fixed := append([]string(nil), fields...)
	for i, field := range fields {
		if _, err := parseBody(replaceField([]string{"0", "0", "1", "1", "0"}, i, field)); err == nil {
			continue
		}
		var why string
		why, fixed[i] = fixField(i, field)
		if fixed[i] == "" {
			return why, ""
		}
		if hint == "" {
			hint = why
		}
	}
	return hint, strings.Join(fixed, " ")
}

func fixField(at int, field string) (hint, replacement string) {
	u := *cronUnits[at]
	short := u.abbreviate(field)
	upper := strings.ToUpper(short)
	switch {
	case strings.HasPrefix(upper, "H") && !strings.ContainsAny(upper[1:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ"):
		return "`H` is Jenkins syntax, which Kubernetes doesn't support. Choose a fixed " + u.name + " instead.", ""
	case at == dayField && strings.ContainsAny(upper, "LW"):
		return "`L` and `W` are AWS and Quartz syntax, which Kubernetes doesn't support. " +
			"Schedule every day that could match (`28-31` for the last day of the month), and have the Job check the date.", ""
	case at == weekdayField && (strings.Contains(upper, "#") || strings.HasSuffix(upper, "L")):
		return "`#` and `L` are AWS and Quartz syntax, which Kubernetes doesn't support. " +
			"Schedule that weekday every week, and have the Job check the date.", ""
	case strings.HasPrefix(field, "/"):
		return "A step needs a range or `*` before the slash. Write `*/5`, not `/5`.", "*" + field
	}
	values, wraps, refusal := u.parse(short)
	switch {
	case refusal == nil && !wraps:
		return "Day and month names must have three letters, such as `MON` or `JAN`.", short
	case refusal == nil:
		hint = "A range can't wrap around. Split it into two ranges."
	case at == weekdayField:
		hint = "Kubernetes uses `0` for Sunday and rejects `7`. (In AWS and Quartz, `7` is Saturday.)"
		values, wraps, refusal = (unit{u.kind, u.name, 0, 7, u.word}).parse(short)
		if refusal != nil || wraps && strings.Contains(short, "/") {
			return u.rule(), ""
		}
		for i := range values {
			values[i] %= 7
		}
	default:
		return refusal.Hint, ""
	}
	// A wildcard would change how the two day fields combine, so the values are always listed explicitly.
	name := strconv.Itoa
	if u.word != nil && upper != strings.ToLower(short) {
		name = u.abbreviation
	}
	return hint, strings.Join(listed(setOf(values).values(), name, "-"), ",")
}
