package schedule

import (
	"slices"
	"strconv"
	"strings"
	"time"

	robfig "github.com/robfig/cron/v3"
)

// ParseFields is like ParseCron, for a program that accepts five fields but no macros.
func ParseFields(expression string, zone *time.Location) (*Cron, *Error) {
	c, refusal := ParseCron(expression, zone)
	if refusal == nil && strings.HasPrefix(c.body, "@") {
		return nil, &Error{Message: "parser does not accept descriptors: " + c.body, Hint: "Use five fields instead of a macro.", Replacement: strings.Join(c.fields, " ")}
	}
	return c, refusal
}

// ParseSecondsFirst parses a schedule as robfig/cron v1 does. Seconds come first, the day of week is optional, and a time zone prefix is not
// allowed.
func ParseSecondsFirst(expression string, zone *time.Location) (*Cron, *Error) {
	const sixFields = "The fields are second, minute, hour, day of month, month and day of week."
	fields := strings.Fields(expression)
	switch {
	case hasZonePrefix(expression):
		return nil, &Error{Message: "must not have a time zone prefix", Hint: "The schedule always uses the operator's time zone."}
	case strings.HasPrefix(expression, "@"):
		return ParseCron(expression, zone)
	case len(fields) == 5:
		fields = append(fields, "*")
	case len(fields) != 6:
		return nil, &Error{Message: "Expected 5 to 6 fields, found " + strconv.Itoa(len(fields)) + ": " + expression, Hint: sixFields, verbatim: true}
	}
	// Seconds have the same range as minutes, so they are parsed as a minute field.
	seconds, err := parseBody(fields[0] + " * * * *")
	if err != nil {
		return nil, &Error{Message: err.Error(), Hint: secondUnit.rule(), verbatim: true}
	}
	c, refusal := parseCron(strings.Join(fields[1:], " "), zone, sixFields)
	if refusal != nil {
		if refusal.Replacement != "" {
			refusal.Replacement = fields[0] + " " + refusal.Replacement
		}
		return nil, refusal
	}
	c.second, c.prefix, c.spec.Second = fields[0], fields[0]+" ", seconds.spec.Minute
	// In v1, a field that begins with a wildcard counts as a wildcard even if it has a step.
	for field, bits := range map[int]*uint64{dayField: &c.spec.Dom, weekdayField: &c.spec.Dow} {
		if slices.ContainsFunc(strings.Split(c.fields[field], ","), func(item string) bool { return strings.IndexAny(item, "*?") == 0 }) {
			*bits |= wildcard
		}
	}
	c.follow(c.spec)
	return c, nil
}

// follow sets the pattern from the schedule that robfig/cron has parsed.
func (c *Cron) follow(spec *robfig.SpecSchedule) {
	values := func(field uint64) set { return set(field &^ wildcard) }
	c.spec = spec
	p := &c.pattern
	p.seconds, p.minutes, p.hours = values(spec.Second), values(spec.Minute), values(spec.Hour)
	p.days, p.months, p.weekdays = values(spec.Dom), values(spec.Month), values(spec.Dow)
	p.eitherDay = c.bothDayFields()
	if p.eitherDay && (p.days == dayUnit.all() || p.weekdays == weekdayUnit.all()) {
		p.days, p.weekdays, p.eitherDay = dayUnit.all(), weekdayUnit.all(), false
	}
}

// Staggered moves the expression's minutes later, wrapping around the hour. It reports false if nothing changes, or if the expression matches most
// minutes.
func (c *Cron) Staggered(minutes int) (string, bool) {
	if c.spec == nil || c.pattern.minutes.size() > 30 {
		return "", false
	}
	var moved set
	for _, minute := range c.pattern.minutes.values() {
		moved |= 1 << ((minute + minutes) % 60)
	}
	return c.prefix + replaceField(c.fields, minuteField, minuteUnit.format(moved)), moved != c.pattern.minutes
}
