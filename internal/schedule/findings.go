package schedule

import (
	"fmt"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// unevenStep warns about a step that doesn't divide its field's range evenly. If the expression seems intended as a simple interval, meant is that
// interval.
func unevenStep(p *pattern, u *unit, text string, values set) (finding Finding, meant time.Duration) {
	span, stepText, _ := strings.Cut(text, "/")
	step, _ := number(stepText)
	low, high, ok := u.span(strings.ReplaceAll(span, "?", "*"), true)
	// A range that covers only part of the cycle isn't meant to continue evenly into the next cycle.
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
	message := fmt.Sprintf("%s doesn't mean every %s, because the count restarts each %s. ", words.Code(text), words.Count(step, noun), cycle)
	switch matched, gap := u.explain("", values.values()).Meaning, u.size()-values.last()+values.first(); {
	case values.size() == 1:
		message += fmt.Sprintf("It matches only %s.", matched)
	case u == &dayUnit:
		message += fmt.Sprintf("It matches %s, so the gap at the end of a month varies.", matched)
	default:
		message += fmt.Sprintf("It matches %s, so one gap is %s.", matched, words.Count(gap, noun))
	}
	if step > 100_000 {
		meant = 0
	}
	return warning(problem.UnevenStep, message), meant * time.Duration(step)
}

// Findings warns about surprising behavior. It looks one year ahead for DST changes.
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
				finding.Message += fmt.Sprintf(" For even gaps, use %s, which counts from the creation time.", words.Code(everyText(meant)))
			}
			findings = append(findings, finding)
		}
	}
	findings = append(findings, c.clockFindings(from)...)
	return append(findings, c.leapFindings(from)...)
}

func (c *Cron) neverFires(from time.Time) Finding {
	reason := "that day doesn't exist in any of its months"
	for i, values := range c.written() {
		if values == 0 {
			reason = "its " + cronUnits[i].name + " field is empty"
		}
	}
	if next, ok := c.pattern.next(wallTime(from, c.zone), from.Year()+2*searchYears); ok {
		return warning(problem.NeverFires, fmt.Sprintf("The controller finds no next run, because it searches only %d years ahead. The schedule next matches %s.",
			searchYears, dateAndClock(next)))
	}
	return warning(problem.NeverFires, fmt.Sprintf("This schedule never runs, because %s. Kubernetes still accepts it.", reason))
}

func (c *Cron) eitherDayWarning(written []set) Finding {
	const rule = "When both day fields are set, a day needs to match only one of them."
	finding := warning(problem.BothDayFields, "")
	if c.pattern.eitherDay {
		days := c.pattern.describeDays()
		finding.Message = fmt.Sprintf("This schedule runs%s. %s To require both, set only one field and have the Job check the other.", days, rule)
		return finding
	}
	full := dayField
	if written[weekdayField] == weekdayUnit.all() {
		full = weekdayField
	}
	if written[dayField] == dayUnit.all() && full == weekdayField {
		finding.Message = "This schedule runs on any day, because both day fields list every day. " + rule
		return finding
	}
	finding.Message = fmt.Sprintf("The %s field has no effect, because %s matches every day but isn't a wildcard. %s",
		cronUnits[dayField+weekdayField-full].name, words.Code(c.fields[full]), rule)
	finding.Replacement = c.prefix + replaceField(c.fields, full, "*")
	return finding
}
