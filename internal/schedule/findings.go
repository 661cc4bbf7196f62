package schedule

import (
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// unevenStep warns of a step that does not divide its field's cycle. meant is the step as a duration,
// if a plain interval is all that the expression tries to say.
func unevenStep(p *pattern, u *unit, text string, values set) (finding Finding, meant time.Duration) {
	span, stepText, _ := strings.Cut(text, "/")
	step, _ := number(stepText)
	low, high, ok := u.span(strings.ReplaceAll(span, "?", "*"), true)
	// A range that leaves out part of the cycle is not meant to carry on into the next.
	if step < 2 || !ok || high != u.high || low >= u.low+step || u != &dayUnit && u.size()%step == 0 {
		return Finding{}, 0
	}
	noun, cycle := u.name, "week"
	switch u {
	case &secondUnit:
		cycle = "minute"
	case &minuteUnit:
		cycle = "hour"
		if p.allYear() && p.hours == hourUnit.all() {
			meant = time.Minute
		}
	case &hourUnit:
		cycle = "day"
		if p.allYear() && p.minutes.size() == 1 {
			meant = time.Hour
		}
	case &dayUnit:
		noun, cycle = "day", "month"
	case &monthUnit:
		cycle = "year"
	default:
		noun = "day"
	}
	message := text + " does not mean every " + words.Count(step, noun) + ": the count starts again each " + cycle +
		". It selects " + u.explain("", values.values()).Meaning
	switch gap := u.size() - values.last() + values.first(); {
	case values.size() == 1:
		message += " only."
	case u == &dayUnit:
		message += ", so the gap at the end of a month varies."
	default:
		message += ", so one gap is " + words.Count(gap, noun) + "."
	}
	if step > 100_000 {
		meant = 0
	}
	return warning(problem.UnevenStep, message), meant * time.Duration(step)
}

// Findings warns of what may surprise, looking a year ahead for clock changes.
func (c *Cron) Findings(from time.Time) []Finding { return c.surprises(from, true) }

func (c *Cron) surprises(from time.Time, takesEvery bool) []Finding {
	if c.spec == nil {
		return nil
	}
	if _, fires := c.Next(from); !fires {
		return []Finding{c.neverFires(from)}
	}
	var findings []Finding
	written := c.written()
	if c.bothDayFields() && written[dayField] != 0 && written[weekdayField] != 0 {
		findings = append(findings, c.eitherDayWarning(written))
	}
	for i, values := range written {
		if finding, meant := unevenStep(&c.pattern, cronUnits[i], c.fields[i], values); finding.Code != problem.NoCode {
			if meant > 0 && takesEvery && c.second == "" {
				finding.Replacement = c.prefix + everyText(meant)
				finding.Message += " " + everyText(meant) + " keeps an even gap, counted from creation."
			}
			findings = append(findings, finding)
		}
	}
	findings = append(findings, c.clockFindings(from)...)
	return append(findings, c.leapFindings(from)...)
}

func (c *Cron) neverFires(from time.Time) Finding {
	reason := "none of its months has such a day"
	for i, values := range c.written() {
		if values == 0 {
			reason = "its " + cronUnits[i].name + " field is empty"
		}
	}
	if next, ok := c.pattern.next(wallTime(from, c.zone), from.Year()+2*searchYears); ok {
		return warning(problem.NeverFires, "The controller finds no run in the "+strconv.Itoa(searchYears)+
			" years that it searches. The schedule next names "+dateAndClock(next)+".")
	}
	return warning(problem.NeverFires, "This schedule never fires: "+reason+". Kubernetes accepts it all the same.")
}

func (c *Cron) eitherDayWarning(written []set) Finding {
	finding := warning(problem.BothDayFields, "Both day fields are set, so a day needs to match only one of them. ")
	if c.pattern.eitherDay {
		finding.Message += "It fires" + c.pattern.describeDays() + ". To require both, set one and let the Job check the other."
		return finding
	}
	full := dayField
	if written[weekdayField] == weekdayUnit.all() {
		full = weekdayField
	}
	if written[dayField] == dayUnit.all() && full == weekdayField {
		finding.Message += "Here both cover every day."
		return finding
	}
	finding.Message += c.fields[full] + " covers every day but is not a wildcard, so the other field has no effect."
	finding.Replacement = c.prefix + replaceField(c.fields, full, "*")
	return finding
}
