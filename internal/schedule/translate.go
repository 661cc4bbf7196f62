package schedule

import (
	"strconv"
	"strings"
	"time"
)

// fromAWS translates an AWS expression for Kubernetes, or explains why it can't.
func fromAWS(text string) (hint, replacement string) {
	hint = "This is AWS or Quartz syntax. "
	e, refusal := parseExpression(text)
	if refusal != nil && refusal.Replacement != "" {
		e, refusal = parseExpression(refusal.Replacement)
	}
	switch {
	case refusal != nil:
		return hint + fiveFields, ""
	case e.rate > 0:
		return hint + "In Kubernetes, use `@every` for a rate.", everyText(e.rate)
	case e.cron == nil:
		return hint + "A CronJob can't run just once. Use a Job instead.", ""
	}
	p := &e.cron.pattern
	switch {
	case p.special():
		return hint + "Kubernetes doesn't support `L`, `W` or `#`. Schedule every day that could match, and have the Job check the date.", ""
	case p.years != nil:
		return hint + "Kubernetes has no year field.", ""
	case p.seconds.size() > 1:
		return hint + "Kubernetes has no seconds field.", ""
	}
	return hint + "Kubernetes uses five fields, with no seconds or year, and numbers Sunday as 0.",
		strings.Join(p.format(), " ")
}

// toAWS translates a Kubernetes expression for AWS, or explains why it can't.
func toAWS(c *Cron) (hint, replacement string) {
	hint = "This is Kubernetes syntax. "
	switch {
	case c.every%time.Minute != 0 || c.every > longestRate:
		return hint + "An AWS rate must be a whole number of minutes, hours or days.", ""
	case c.every > 0:
		return hint + "In AWS, use `rate(...)` for an interval.", rateText(c.every)
	case c.pattern.eitherDay:
		return hint + "AWS can't combine days of the month with days of the week. Create a separate window for each.", ""
	}
	fields := c.pattern.format()
	if fields[weekdayField] == "*" {
		fields[weekdayField] = "?"
	} else {
		fields[dayField] = "?"
	}
	return hint + "AWS requires `cron(...)` with a year field and a `?` in one day field, and numbers Sunday as 1.",
		"cron(" + strings.Join(fields, " ") + " *)"
}

func (p *pattern) format() []string {
	var fields []string
	for i, values := range [...]set{p.minutes, p.hours, p.days, p.months, p.weekdays} {
		fields = append(fields, cronUnits[i].format(values))
	}
	return fields
}

func rateText(d time.Duration) string {
	switch {
	case d%day == 0:
		return rateOf(int(d/day), "day")
	case d%time.Hour == 0:
		return rateOf(int(d/time.Hour), "hour")
	}
	return rateOf(int(d/time.Minute), "minute")
}

func rateOf(count int, name string) string {
	if count != 1 {
		name += "s"
	}
	return "rate(" + strconv.Itoa(count) + " " + name + ")"
}
