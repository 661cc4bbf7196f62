package schedule

import (
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

const dateLayout = "Mon 2 Jan 2006"

// Phrase says in English when a schedule runs.
type Phrase struct{ text string }

func atMoments(moments string) Phrase   { return Phrase{"at " + moments} }
func byInterval(interval string) Phrase { return Phrase{"every " + interval} }

// Clause returns the phrase for use inside a sentence, such as "at 09:00 on Mondays".
func (p Phrase) Clause() string { return p.text }

// String returns the phrase with a capital letter, for the start of a sentence.
func (p Phrase) String() string { return words.Capital(p.Clause()) }

func (p *pattern) phrase() Phrase {
	noDays, noWeekdays := p.days == 0, p.weekdays == 0
	if p.minutes == 0 || p.hours == 0 || p.months == 0 || noDays && noWeekdays || (noDays || noWeekdays) && !p.eitherDay {
		return Phrase{text: "never"}
	}
	times, style := p.describeTimes()
	days := p.describeDays()
	if p.everyDay() && style == listedTimes {
		days = " every day" + days
	}
	if p.years != nil {
		days += ", in " + words.And(listed(p.years, strconv.Itoa, " to "))
	}
	switch {
	case p.seconds.size() > 1:
		days += ", at " + secondUnit.explain("", p.seconds.values()).Meaning + " of each matching minute"
	case p.seconds != 1 && style == noClockTimes:
		days += ", " + words.Count(p.seconds.first(), "second") + " into the minute"
	}
	times.text += days
	return times
}

func (p *pattern) clock(hour, minute int) string {
	second := 0
	if p.seconds.size() == 1 {
		second = p.seconds.first()
	}
	return clockText(time.Date(2000, 1, 1, hour, minute, second, 0, time.UTC))
}

func clockText(t time.Time) string { return strings.TrimSuffix(t.Format("15:04:05"), ":00") }

func dateAndClock(t time.Time) string { return clockText(t) + " on " + t.Format(dateLayout) }

// timesStyle is how the times of day are described.
type timesStyle uint8

const (
	noClockTimes         timesStyle = iota // "Every 5 minutes"
	intervalBetweenTimes                   // "Every 5 minutes from 09:00 to 16:55"
	listedTimes                            // "At 09:00 and 17:00"
)

func (p *pattern) describeTimes() (Phrase, timesStyle) {
	minutes, hours := p.minutes.values(), p.hours.values()
	allDay := p.hours == hourUnit.all()
	span := func(first, last int) string {
		return "from " + p.clock(first, minutes[0]) + " to " + p.clock(last, p.minutes.last())
	}
	past := words.And(listed(minutes, strconv.Itoa, " to ")) + " minutes past"
	if p.minutes == 1<<1 {
		past = "1 minute past"
	}
	hourStep, minuteStep := stride(hours), stride(minutes)
	switch single := len(minutes) == 1; {
	case single && allDay && minutes[0] == 0:
		return byInterval("hour, on the hour"), noClockTimes
	case single && allDay:
		return byInterval("hour at " + past), noClockTimes
	case single && hourStep > 0 && len(hours) > 4:
		return byInterval(interval(time.Duration(hourStep)*time.Hour) + " " + span(hours[0], p.hours.last())), intervalBetweenTimes
	case len(minutes)*len(hours) <= 6 || single && len(stretches(hours)) > 2:
		var clocks []string
		for _, hour := range hours {
			for _, minute := range minutes {
				clocks = append(clocks, p.clock(hour, minute))
			}
		}
		return atMoments(words.And(clocks)), listedTimes
	}

	var spans []string
	for _, group := range stretches(hours) {
		spans = append(spans, span(group[0], group[1]))
	}
	during, intervalStyle, listStyle := words.And(spans), intervalBetweenTimes, listedTimes
	if len(spans) > 3 {
		during = "during " + hourUnit.explain("", hours).Meaning
		intervalStyle, listStyle = noClockTimes, noClockTimes
	}
	regular := minuteStep*len(minutes) == 60
	step := interval(time.Duration(minuteStep) * time.Minute)
	switch {
	case regular && allDay && minutes[0] == 0:
		return byInterval(step), noClockTimes
	case regular && (allDay || len(spans) > 3 && minutes[0] != 0):
		step += ", starting at " + words.Count(minutes[0], "minute") + " past the hour"
		if allDay {
			return byInterval(step), noClockTimes
		}
		return byInterval(step + ", " + during), intervalStyle
	case regular || minuteStep > 0 && len(hours) == 1:
		return byInterval(step + " " + during), intervalStyle
	case allDay:
		return atMoments(past + " every hour"), noClockTimes
	}
	return atMoments(past + " the hour " + during), listStyle
}

func (p *pattern) describeDays() string {
	ofMonths, inMonths := " of every month", ""
	if p.months != monthUnit.all() {
		months := monthUnit.explain("", p.months.values()).Meaning
		ofMonths, inMonths = " of "+months, " in "+months
		if len(stretches(p.months.values())) == 1 && p.months.size() > 2 {
			ofMonths, inMonths = " of every month from "+months, ", from "+months
		}
	}
	weekdays := p.weekdaysFromMonday()
	switch {
	case p.everyDay():
		return inMonths
	case p.nth != 0:
		return " on " + p.describeNth() + ofMonths
	case p.eitherDay && p.days != 0 && p.weekdays != 0:
		return " every " + words.And(listed(weekdays, weekdayName, " to ")) + inMonths + " and on " + p.describeDates() + ofMonths
	case p.weekdays == weekdayUnit.all() || p.weekdays == 0:
		return " on " + p.describeDates() + ofMonths
	case p.days != dayUnit.all() && !p.eitherDay:
		return " on " + p.describeDates() + ofMonths + ", if that day is a " + words.Or(listed(weekdays, weekdayName, " to "))
	case len(weekdays) > 2 && len(stretches(weekdays)) == 1:
		return ", " + listed(weekdays, weekdayName, " to ")[0] + inMonths
	}
	var names []string
	for _, weekday := range weekdays {
		names = append(names, weekdayName(weekday)+"s")
	}
	return " on " + words.And(names) + inMonths
}

// weekdaysFromMonday lists the weekdays with Sunday as 7, unless Sunday begins a single range such as Sunday to Thursday.
func (p *pattern) weekdaysFromMonday() []int {
	if p.weekdays.has(0) && len(stretches(p.weekdays.values())) > 1 {
		return (p.weekdays&^1 | 1<<7).values()
	}
	return p.weekdays.values()
}

func (p *pattern) describeNth() string {
	which := "last"
	if p.nth != lastWeek {
		which = [...]string{"first", "second", "third", "fourth", "fifth"}[p.nth-1]
	}
	return "the " + which + " " + weekdayName(p.weekdays.first())
}

func (p *pattern) describeDates() string {
	days := p.days.values()
	dates := dayUnit.explain("", days).Meaning
	switch step := stride(days); {
	case p.fromEnd && p.daysBeforeEnd > 0:
		dates = "the day " + words.Count(p.daysBeforeEnd, "day") + " before the last day"
	case p.fromEnd && p.nearestWorkday:
		return "the last weekday"
	case p.fromEnd:
		dates = "the last day"
	case step == 2 && len(days) == 16:
		dates = "the odd-numbered days"
	case step == 2 && len(days) == 15 && days[0] == 2:
		dates = "the even-numbered days"
	case step > 1 && len(days) > 5:
		dates = "every " + words.Ordinal(step) + " day from the " + words.Ordinal(days[0]) + " to the " + words.Ordinal(p.days.last())
	}
	if p.nearestWorkday {
		return "the weekday nearest " + dates
	}
	return dates
}

// interval formats a duration to follow the word "every", as in "hour", "2 hours" or "1 hour and 30 minutes".
func interval(d time.Duration) string {
	var parts []string
	for i, size := range [...]time.Duration{time.Hour, time.Minute, time.Second} {
		name := [...]string{"hour", "minute", "second"}[i]
		if d == size && parts == nil {
			return name
		}
		if d >= size {
			parts = append(parts, words.Count(int(d/size), name))
			d %= size
		}
	}
	return words.And(parts)
}
