package schedule

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func assumed(field, message string) Finding {
	return Finding{Code: problem.Assumed, Field: field, Message: message}
}

// Findings warns of what may surprise, and states each undocumented reading on which the runs depend.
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
		return append(findings, w.noRuns(from))
	}
	findings = append(findings, w.frequencyFindings(first)...)
	findings = append(findings, w.clockFindings(from)...)
	return append(findings, w.dateFindings(from, first)...)
}

func (w *Window) noRuns(from time.Time) Finding {
	unended := *w
	unended.end = date{}
	_, endDecides := unended.firstRun(from)
	if _, past := w.Past(from); past && endDecides {
		return Finding{Code: problem.WindowPast, Field: "EndDate", Warning: true,
			Message: "This window's " + w.spec.FieldName("EndDate") + ", " + w.spec.EndDate + ", leaves it no run to come. Move that on, or the start back to see its runs."}
	} else if past {
		return warning(problem.WindowPast, "All the times that this window's Schedule names lie in the past. Move the start back to see them.")
	}
	finding := warning(problem.NeverFires, "This window never opens: ")
	unlimited := *w
	unlimited.start, unlimited.end = date{}, date{}
	_, otherwiseRuns := unlimited.firstRun(newYear(yearUnit.low - 1))
	switch {
	case w.start.given && w.end.given && w.end.Before(w.start.Time):
		finding.Field, finding.Message = "EndDate", finding.Message+w.spec.FieldName("EndDate")+" is before "+w.spec.FieldName("StartDate")+"."
	case endDecides:
		finding.Field, finding.Message = "EndDate", finding.Message+"its first run would come after "+w.spec.FieldName("EndDate")+"."
	case otherwiseRuns && w.start.given && w.start.After(from):
		finding.Field, finding.Message = "StartDate", finding.Message+"its last run would come before "+w.spec.FieldName("StartDate")+"."
	case otherwiseRuns:
		finding.Message += "no run falls between its start and its end."
	case w.cron != nil:
		finding.Message += "the date or time that it names never comes."
	default:
		finding.Message += "the clocks in " + w.zone.String() + " skip that time."
	}
	return finding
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
			"Runs come as little as "+words.Duration(gap)+" apart. AWS does not support cron schedules faster than every 5 minutes."))
	}
	if gap > 0 && gap < w.duration {
		findings = append(findings, Finding{Code: problem.WindowOverlap, Field: "Duration", Warning: true,
			Message: "The window lasts " + hours(w.duration) + " but can open again after " + words.Duration(gap) +
				". Every run is shown, though AWS may skip one that overlaps (SKIPPED_OVERLAPPING)."})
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
		"The time in at(...) is assumed to be in "+w.zone.String()+". AWS describes it as UTC, yet pairs it with a zone.")
	for i, bound := range [...]date{w.start, w.end} {
		field := [...]string{"StartDate", "EndDate"}[i]
		name := w.spec.FieldName(field)
		if !bound.given || bound.Before(from) {
			continue
		}
		note(!bound.hasOffset, field, name+" has no offset, and is assumed to be in UTC.")
		next, ok := o.Next(bound.Add(-time.Nanosecond))
		note(w.cron != nil && ok && next.Equal(bound.Time), field, "A run that falls exactly on "+name+" is assumed to take place.")
		if w.offset > 0 {
			wall := wallTime(bound.Time, w.zone)
			next, ok = w.cron.next(wall.Add(-w.offset), w.cron.lastYear())
			note(ok && next.Before(wall), field, name+" falls between a cron day and its offset day. It is assumed to apply to the offset day.")
		}
	}
	if w.end.given && w.duration > 0 {
		_, running := o.Next(w.end.Add(-w.duration))
		note(running, "EndDate", "The last run is still open at "+w.spec.FieldName("EndDate")+", and is assumed to go on to its end.")
	}
	if w.cron == nil {
		return findings
	}
	live := *w
	live.spec.Live = true
	if skipped, ok := live.firstRun(from); ok && skipped.Before(first) {
		findings = append(findings, Finding{Code: problem.OffsetSkipped, Field: "ScheduleOffset",
			Message: "There is no run at " + dateAndClock(skipped.In(w.zone)) + ": its cron time is over before the window is created."})
	}
	if w.nextSeen.given && !w.cron.matches(wallTime(w.nextSeen.Time, w.zone).Add(-w.offset)) {
		findings = append(findings, Finding{Code: problem.NextExecutionDiffers, Field: "NextExecutionTime", Warning: true,
			Message: "NextExecutionTime is not a time that this schedule names. The runs shown follow the schedule."})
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
	clocks := "The clocks in " + w.zone.String()
	if skipped != nil {
		findings = append(findings, warning(problem.ClockChangeLost,
			clocks+" skip "+listWalls(skipped)+". AWS does not document what happens then; it is assumed that there is no run."))
	}
	if repeated != nil {
		findings = append(findings, warning(problem.ClockChangeRepeated,
			clocks+" show "+listWalls(repeated)+" twice. AWS does not document what happens then; it is assumed that only the first counts."))
	}
	if spanned != nil {
		findings = append(findings, assumed("Duration",
			clocks+" change during a run on "+words.And(spanned)+". Duration and Cutoff are assumed to be elapsed hours."))
	}
	if crossed != nil && w.rate > 0 {
		findings = append(findings, assumed("",
			"A day in a rate is assumed to be 24 hours, so the local time of the runs shifts on "+words.And(crossed)+"."))
	} else if crossed != nil {
		findings = append(findings, assumed("ScheduleOffset",
			"The offset crosses the clock change on "+words.And(crossed)+", and is assumed to keep the local time."))
	}
	return findings
}

func (c *awsCron) findings() []Finding {
	var findings []Finding
	if c.year == "" {
		finding := warning(problem.OldCronForm, "The place of the ? shows an old form with seconds first and no year, and it is read that way. "+
			"AWS no longer documents it. Add the year field.")
		finding.Replacement = "cron(" + c.second + " " + strings.Join(c.fields, " ") + " *)"
		findings = append(findings, finding)
	}
	units := [...]*unit{&secondUnit, &minuteUnit, &hourUnit, &dayUnit, &monthUnit, &awsWeekdayUnit}
	texts := append([]string{c.second}, c.fields...)
	for i, values := range [...]set{c.seconds, c.minutes, c.hours, c.days, c.months, c.weekdays << 1} {
		if finding, meant := unevenStep(&c.pattern, units[i], texts[i], values); finding.Code != problem.NoCode {
			if meant > 0 {
				finding.Replacement = rateText(meant)
				finding.Message += " " + finding.Replacement + " keeps an even gap."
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
		finding := Finding{Code: problem.WeekdayNumber, Message: "AWS counts from Sunday as 1, so " + weekdays + " means " + meaning + "."}
		if c.nth != lastWeek { // AWS shows L only after a number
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
	note(c.nearestWorkday && !c.fromEnd, "W is assumed to mean the Monday to Friday nearest that date, within the same month. AWS's guides disagree on it.")
	note(c.fromEnd && (c.nearestWorkday || c.daysBeforeEnd > 0), "AWS does not document "+c.fields[dayField]+". It is assumed to mean "+c.describeDates()+" of the month.")
	note(c.years != nil && c.years[0] > lastDocumentedYear, "AWS documents years up to 2199. A later one is taken as it stands, and in practice means never.")
	note(c.nth == 5, "A month with no fifth "+weekdayName(c.weekdays.first())+" is assumed to have no run.")
	note(strings.EqualFold(weekdays, "L"), "L alone is assumed to mean the last day of the week, Saturday.")
	note(c.wraps, "AWS does not document ranges that run backwards. They are assumed to wrap round.")
	note(text != strings.ToUpper(text), "AWS documents only capital letters. Lower case is assumed to mean the same.")
	note(c.seconds.size() > 1, "AWS shows only a single number for seconds. Lists, ranges and steps are assumed to work as in other fields.")
	return findings
}
