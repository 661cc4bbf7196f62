package schedule

import (
	"fmt"
	"strings"
)

// awsCron is the parsed content of cron(...).
type awsCron struct {
	pattern
	second, year string   // These are as written, and are empty if omitted.
	fields       []string // These are the fields from minute to day of week, as written.
	wraps        bool     // A range wraps around, as in FRI-MON.
}

const sixFields = "The fields are minute, hour, day of month, month, day of week and year. An optional seconds field can come first."

func parseAWSCron(text string) (*awsCron, *Error) {
	all := strings.Fields(text)
	c := &awsCron{}
	switch count := len(all); {
	case count == 7:
		c.second, c.fields, c.year = all[0], all[1:6], all[6]
	case count == 6 && (all[3] == "?" || all[5] == "?") && all[2] != "?" && all[4] != "?":
		// Older editions of the AWS guide put seconds first and had no year. The position of the ? distinguishes the two forms.
		c.second, c.fields = all[0], all[1:]
	case count == 6:
		c.fields, c.year = all[:5], all[5]
	default:
		refusal := &Error{Message: fmt.Sprintf("`cron(...)` needs 6 or 7 fields, but this one has %d.", count), Hint: sixFields}
		if count == 5 && !strings.ContainsAny(text, "?#") {
			refusal.translate(text)
		}
		if count == 5 && refusal.Hint == sixFields {
			refusal.Replacement = "cron(" + text + " *)"
		}
		return nil, refusal
	}
	if refusal := c.checkDayFields(); refusal != nil {
		return nil, refusal
	}
	if refusal := c.readFields(); refusal != nil {
		for i, field := range c.fields {
			if short := cronUnits[i].abbreviate(field); short != field {
				refusal.Replacement = c.with(i, short)
			}
		}
		if c.fields[weekdayField] == "0" {
			refusal.Replacement = c.with(weekdayField, "SUN")
		}
		return nil, refusal
	}
	return c, nil
}

// lastYear returns the last year to search. AWS documents years up to 2199, but accepts later ones, which people use to mean "never".
func (c *awsCron) lastYear() int {
	if c.years != nil {
		return c.years[len(c.years)-1]
	}
	return lastDocumentedYear
}

const lastDocumentedYear = 2199

// with returns the whole expression with one field changed.
func (c *awsCron) with(at int, text string) string {
	return "cron(" + strings.TrimSpace(c.second+" "+replaceField(c.fields, at, text)+" "+c.year) + ")"
}

func (c *awsCron) checkDayFields() *Error {
	days, weekdays := c.fields[dayField], c.fields[weekdayField]
	if (days == "?") != (weekdays == "?") {
		return nil
	}
	refusal := &Error{
		Message: "Exactly one of the day of month and day of week fields must be `?`.",
		Hint:    "AWS uses only one of the two fields to select days. Put `?` in the other.",
	}
	switch {
	case days == "?":
		refusal.Replacement = c.with(dayField, "*")
	case weekdays == "*":
		refusal.Replacement = c.with(weekdayField, "?")
	case days == "*":
		refusal.Replacement = c.with(dayField, "?")
	}
	return refusal
}

func (c *awsCron) readFields() *Error {
	var refusal *Error
	read := func(u unit, text string) []int {
		if text == "?" && u.selectsDays() {
			text = "*"
		}
		values, wraps, err := u.parse(text)
		c.wraps = c.wraps || wraps
		if refusal == nil {
			refusal = err
		}
		return values
	}
	c.seconds = 1
	if c.second != "" {
		c.seconds = setOf(read(secondUnit, c.second))
	}
	c.minutes = setOf(read(minuteUnit, c.fields[minuteField]))
	c.hours = setOf(read(hourUnit, c.fields[hourField]))
	days, daysOK := c.readDaySymbols(strings.ToUpper(c.fields[dayField]))
	weekdays, weekdaysOK := c.readWeekdaySymbols(strings.ToUpper(c.fields[weekdayField]))
	if !daysOK || !weekdaysOK {
		return &Error{
			Message: "`L`, `W` and `#` apply to a single day, and can't be part of a list or range.",
			Hint:    "Use a form such as `L` or `15W` for the day of month, or `6L` or `TUE#3` for the day of week. The number after `#` must be 1 to 5.",
		}
	}
	c.days = setOf(read(dayUnit, days))
	c.months = setOf(read(monthUnit, c.fields[monthField]))
	c.weekdays = setOf(read(awsWeekdayUnit, weekdays)) >> 1
	if c.year != "" && c.year != "*" {
		c.years = read(yearUnit, c.year)
	}
	return refusal
}

// readDaySymbols parses L and W in the day of month, and returns the rest of the field.
func (c *awsCron) readDaySymbols(text string) (rest string, ok bool) {
	if !strings.ContainsAny(text, "LW") {
		return text, true
	}
	text, c.nearestWorkday = strings.CutSuffix(text, "W")
	if before, found := strings.CutPrefix(text, "L-"); found || text == "L" {
		c.fromEnd = true
		c.daysBeforeEnd, ok = number(before)
		return "*", !found || ok && c.daysBeforeEnd <= 30
	}
	_, ok = number(text)
	return text, ok
}

// readWeekdaySymbols parses L and # in the day of week, and returns the rest of the field.
func (c *awsCron) readWeekdaySymbols(text string) (rest string, ok bool) {
	if text == "L" {
		return "SAT", true
	}
	if weekday, nth, found := strings.Cut(text, "#"); found {
		c.nth, _ = number(nth)
		return weekday, c.nth >= 1 && c.nth <= 5 && !strings.ContainsAny(weekday, ",-/*?")
	}
	if weekday, found := strings.CutSuffix(text, "L"); found {
		c.nth = lastWeek
		return weekday, !strings.ContainsAny(weekday, ",-/*?")
	}
	return text, !strings.Contains(text, "L,")
}

func (c *awsCron) explain() []Field {
	var fields []Field
	if c.second != "" {
		fields = append(fields, secondUnit.explain(c.second, c.seconds.values()))
	}
	for i, values := range [...]set{c.minutes, c.hours, c.days, c.months, c.weekdays} {
		field := cronUnits[i].explain(c.fields[i], values.values())
		if i == weekdayField {
			field.Allowed = awsWeekdayUnit.rule()
		}
		switch {
		case field.Text == "?":
			field.Meaning = "whichever day the other day field selects"
		case i == dayField && c.special():
			field.Meaning = c.describeDates()
		case i == weekdayField && c.special():
			field.Meaning = c.describeNth()
		}
		fields = append(fields, field)
	}
	switch {
	case c.years != nil:
		fields = append(fields, yearUnit.explain(c.year, c.years))
	case c.year != "":
		fields = append(fields, Field{Name: "Year", Text: c.year, Meaning: "every year"})
	}
	return fields
}
