package schedule

import (
	"fmt"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func assumed(field, message string) Finding {
	return Finding{Code: problem.Assumed, Field: field, Message: message}
}

// Findings warns about surprising behavior, and lists each assumption that the runs depend on where AWS's behavior is undocumented.
func (w *Window) Findings(from time.Time) []Finding {
	if w.spec.Disabled {
		return []Finding{{Code: problem.WindowDisabled, Field: "Disabled", Message: "This window is disabled, so it never opens.", Warning: true}}
	}
	var findings []Finding
	if w.cron != nil {
		findings = w.cron.findings()
	}
	first, runs := w.firstRun(from)
	if !runs {
		return append(append(findings, w.noRuns(from)), w.activePeriod()...)
	}
	findings = append(findings, w.activePeriod()...)
	findings = append(findings, w.frequencyFindings(first)...)
	findings = append(findings, w.clockFindings(from)...)
	return append(findings, w.dateFindings(from, first)...)
}

// activePeriod says when the first run after StartDate is, because people expect StartDate itself to be a run and often misread its time of day.
func (w *Window) activePeriod() []Finding {
	if !w.start.given || w.spec.Live {
		return nil
	}
	first, runs := w.firstRun(w.start.Time)
	name, start := w.spec.code("StartDate"), dateAndClock(w.start.In(w.zone))
	switch {
	case !runs, w.rate == 0 && first.Equal(w.start.Time):
		return nil
	case w.rate > 0:
		return []Finding{{Code: problem.ActivePeriod, Field: "StartDate",
			Message: fmt.Sprintf("%s is %s in %s. If the window is created before then, its runs count from that moment.", name, start, words.Code(w.zone.String()))}}
	}
	return []Finding{{Code: problem.ActivePeriod, Field: "StartDate", Message: fmt.Sprintf(
		"%s (%s in %s) only makes the window active. The first scheduled time after that is %s.", name, start, words.Code(w.zone.String()), dateAndClock(first.In(w.zone)))}}
}

func (w *Window) noRuns(from time.Time) Finding {
	unended := *w
	unended.end = date{}
	_, endDecides := unended.firstRun(from)
	startDate, endDate := w.spec.code("StartDate"), w.spec.code("EndDate")
	if _, past := w.Past(from); past && endDecides {
		format := "This window expired on %s. Extend %s, or simulate from an earlier date."
		if w.end.After(from) {
			format = "This window has no more runs before it expires on %s. Extend %s, or simulate from an earlier date."
		}
		return Finding{Code: problem.WindowPast, Field: "EndDate", Warning: true, Message: fmt.Sprintf(format, w.end.Format("2 Jan 2006"), endDate)}
	} else if past {
		return warning(problem.WindowPast, "All of this window's scheduled times are in the past. Simulate from an earlier date to see them.")
	}
	unlimited := *w
	unlimited.start, unlimited.end = date{}, date{}
	_, otherwiseRuns := unlimited.firstRun(newYear(yearUnit.low - 1))
	var field, reason string
	switch {
	case w.start.given && w.end.given && w.end.Before(w.start.Time):
		field, reason = "EndDate", endDate+" is before "+startDate
	case endDecides:
		field, reason = "EndDate", "its first run would be after "+endDate
	case otherwiseRuns && w.start.given && w.start.After(from):
		field, reason = "StartDate", "its last run would be before "+startDate
	case otherwiseRuns:
		reason = "none of its scheduled times is between its start and end dates"
	case w.cron != nil:
		reason = "its schedule matches a date or time that never occurs"
	default:
		reason = "a DST change in " + words.Code(w.zone.String()) + " skips its scheduled time"
	}
	return Finding{Code: problem.NeverFires, Field: field, Warning: true, Message: fmt.Sprintf("This window never opens, because %s.", reason)}
}

func (w *Window) frequencyFindings(first time.Time) []Finding {
	if _, again := w.openings(first.Add(-w.offset - w.rate - time.Second)).Next(first); !again {
		return nil
	}
	var findings []Finding
	gap := w.rate
	if w.cron != nil {
		gap = w.cron.shortestGap(wallTime(first, w.zone).Add(-w.offset-time.Second), w.cron.lastYear())
	}
	if w.cron != nil && gap > 0 && gap < 5*time.Minute {
		findings = append(findings, warning(problem.TooFrequent,
			fmt.Sprintf("AWS doesn't support cron schedules that run more often than every 5 minutes. This one has runs only %s apart.", words.Duration(gap))))
	}
	if gap > 0 && gap < w.duration {
		findings = append(findings, Finding{Code: problem.WindowOverlap, Field: "Duration", Warning: true,
			Message: fmt.Sprintf("Runs of this window overlap, because it lasts %s but can open again after %s. "+
				"Every run is shown, but AWS may skip an overlapping one (`SKIPPED_OVERLAPPING`).", words.Duration(w.duration), words.Duration(gap))})
	}
	return findings
}

func (w *Window) dateFindings(from, first time.Time) []Finding {
	var findings []Finding
	note := func(applies bool, field, message string) {
		if applies && message != "" {
			findings = append(findings, assumed(field, message))
		}
	}
	o := w.openings(from)
	_, anchor := w.rateAnchor(from)
	note(w.rate > 0, "", anchor)
	note(w.cron == nil && w.rate == 0 && offsetAt(first, w.zone) != 0, "ScheduleTimezone",
		fmt.Sprintf("The time in `at(...)` is assumed to be in %s. The AWS documentation says that it is UTC, but also uses it with a time zone.", words.Code(w.zone.String())))
	for i, bound := range [...]date{w.start, w.end} {
		field := [...]string{"StartDate", "EndDate"}[i]
		name := w.spec.code(field)
		if !bound.given || bound.Before(from) {
			continue
		}
		note(!bound.hasOffset, field, fmt.Sprintf("%s is assumed to be in UTC, because it has no UTC offset.", name))
		next, ok := o.Next(bound.Add(-time.Nanosecond))
		note(w.cron != nil && ok && next.Equal(bound.Time), field, fmt.Sprintf("A run that is scheduled exactly at %s is assumed to take place.", name))
		if w.offset > 0 {
			wall := wallTime(bound.Time, w.zone)
			next, ok = w.cron.next(wall.Add(-w.offset), w.cron.lastYear())
			note(ok && next.Before(wall), field,
				fmt.Sprintf("%s falls between a day that the cron expression matches and the run that is offset from it. It is assumed to apply to the offset run.", name))
		}
	}
	if w.end.given && w.duration > 0 {
		_, running := o.Next(w.end.Add(-w.duration))
		note(running, "EndDate", fmt.Sprintf("The window is still open at %s. It is assumed to stay open for its full duration.", w.spec.code("EndDate")))
	}
	if w.cron == nil {
		return findings
	}
	live := *w
	live.spec.Live = true
	if skipped, ok := live.firstRun(from); ok && skipped.Before(first) {
		findings = append(findings, Finding{Code: problem.OffsetSkipped, Field: "ScheduleOffset",
			Message: fmt.Sprintf("The window doesn't open at %s, because that run is offset from a cron time that passes before the window is created.",
				dateAndClock(skipped.In(w.zone)))})
	}
	if w.nextSeen.given && !w.cron.matches(wallTime(w.nextSeen.Time, w.zone).Add(-w.offset)) {
		findings = append(findings, Finding{Code: problem.NextExecutionDiffers, Field: "NextExecutionTime", Warning: true,
			Message: "`NextExecutionTime` doesn't match this window's schedule. The runs shown follow the schedule."})
	}
	return findings
}

func (w *Window) clockFindings(from time.Time) []Finding {
	o := w.openings(from)
	var skipped, repeated []time.Time
	var spanned, crossed []string
	for _, change := range comingClockChanges(w.zone, later(from, o.floor)) {
		start, end := change.span()
		if w.end.given && change.at.After(w.end.Add(w.duration)) {
			break
		}
		if open, ok := o.Next(change.at.Add(-w.duration)); ok && open.Before(change.at) {
			spanned = append(spanned, start.Format(dateLayout))
		}
		if open, ok := o.Next(change.at); ok && (w.rate > 0 && w.rate%day == 0 && o.firstRate.Before(change.at) || open.Sub(change.at) < w.offset) {
			crossed = append(crossed, start.Format(dateLayout))
		}
		var walls []time.Time
		if w.cron != nil {
			for _, wall := range w.cron.within(later(start.Add(-w.offset-time.Second), o.cronFloor), end.Add(-w.offset-time.Second)) {
				walls = append(walls, wall.Add(w.offset))
			}
		} else if change.covers(w.at) {
			walls = append(walls, w.at)
		}
		if change.shift() < 0 {
			repeated = append(repeated, walls...)
		} else if w.cron == nil || w.cron.hours != hourUnit.all() {
			skipped = append(skipped, walls...)
		}
	}
	var findings []Finding
	zone := words.Code(w.zone.String())
	if skipped != nil {
		findings = append(findings, warning(problem.ClockChangeLost, fmt.Sprintf(
			"The window is assumed not to open at %s, because the clocks in %s skip forward for DST. AWS doesn't document this case.", listWalls(skipped), zone)))
	}
	if repeated != nil {
		findings = append(findings, warning(problem.ClockChangeRepeated, fmt.Sprintf(
			"The clocks in %s show %s twice when DST ends. The window is assumed to open only the first time. AWS doesn't document this case.", zone, listWalls(repeated))))
	}
	if spanned != nil {
		findings = append(findings, assumed("Duration", fmt.Sprintf("A DST change in %s happens while the window is open on %s. %s and %s are assumed to count elapsed hours.",
			zone, words.And(spanned), w.spec.code("Duration"), w.spec.code("Cutoff"))))
	}
	if crossed != nil && w.rate > 0 {
		findings = append(findings, assumed("", fmt.Sprintf(
			"The local time of the runs shifts with DST on %s, because a day in `rate(...)` is assumed to last exactly 24h.", words.And(crossed))))
	} else if crossed != nil {
		findings = append(findings, assumed("ScheduleOffset", fmt.Sprintf(
			"%s crosses a DST change on %s. The run is assumed to keep the same local time.", w.spec.code("ScheduleOffset"), words.And(crossed))))
	}
	return findings
}

func (c *awsCron) findings() []Finding {
	var findings []Finding
	if c.year == "" {
		finding := warning(problem.OldCronForm, "This expression is read with seconds first and no year, based on the position of the `?`. "+
			"AWS no longer documents that form. Add the year field.")
		finding.Replacement = "cron(" + c.second + " " + strings.Join(c.fields, " ") + " *)"
		findings = append(findings, finding)
	}
	units := [...]*unit{&secondUnit, &minuteUnit, &hourUnit, &dayUnit, &monthUnit, &awsWeekdayUnit}
	texts := append([]string{c.second}, c.fields...)
	for i, values := range [...]set{c.seconds, c.minutes, c.hours, c.days, c.months, c.weekdays << 1} {
		if finding, meant := unevenStep(&c.pattern, units[i], texts[i], values); finding.Code != problem.NoCode {
			if meant > 0 {
				finding.Replacement = rateText(meant)
				finding.Message += fmt.Sprintf(" For even gaps, use %s.", words.Code(finding.Replacement))
			}
			findings = append(findings, finding)
		}
	}
	weekdays := c.fields[weekdayField]
	if days, _, _ := strings.Cut(strings.ReplaceAll(weekdays, "#", "/"), "/"); strings.ContainsAny(days, "1234567") && c.weekdays != weekdayUnit.all() {
		meaning, named := weekdayUnit.explain("", c.weekdays.values()).Meaning, weekdayUnit.format(c.weekdays)
		if c.nth != 0 {
			meaning, named = c.describeNth(), named+strings.TrimLeft(weekdays, "0123456789")
		}
		finding := Finding{Code: problem.WeekdayNumber, Message: fmt.Sprintf("%s means %s, because AWS numbers Sunday as 1.", words.Code(weekdays), meaning)}
		if c.nth != lastWeek { // AWS documents L only after a number.
			finding.Replacement = c.with(weekdayField, named)
		}
		findings = append(findings, finding)
	}
	note := func(applies bool, message string) {
		if applies {
			findings = append(findings, assumed("", message))
		}
	}
	text := strings.Join(c.fields, " ")
	note(c.nearestWorkday && !c.fromEnd,
		"`W` is assumed to mean the weekday (Monday to Friday) nearest that date, within the same month. The AWS guides disagree on this.")
	note(c.fromEnd && (c.nearestWorkday || c.daysBeforeEnd > 0),
		fmt.Sprintf("%s is assumed to mean %s of the month. AWS doesn't document this form.", words.Code(c.fields[dayField]), c.describeDates()))
	note(c.years != nil && c.years[0] > lastDocumentedYear,
		"AWS documents years only up to 2199. A later year is assumed to be accepted, so in practice this window never opens.")
	note(c.nth == 5, fmt.Sprintf("The schedule is assumed not to run in a month that has no fifth %s.", weekdayName(c.weekdays.first())))
	note(strings.EqualFold(weekdays, "L"), "`L` on its own is assumed to mean Saturday, the last day of the week.")
	note(c.wraps, "A backward range is assumed to wrap around. AWS doesn't document such ranges.")
	note(text != strings.ToUpper(text), "Lowercase letters are assumed to mean the same as uppercase. AWS documents only uppercase.")
	note(c.seconds.size() > 1, "Lists, ranges and steps are assumed to work for seconds as they do in the other fields. AWS documents only a single number.")
	return findings
}
