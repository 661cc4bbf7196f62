package schedule

import (
	"slices"
	"time"
)

// pattern is the set of wall times that a Kubernetes or AWS cron expression matches.
type pattern struct {
	seconds, minutes, hours set
	days, months, weekdays  set   // Sunday is 0.
	years                   []int // The years are in ascending order, or nil for every year.
	eitherDay               bool  // A day needs to be in only one of days and weekdays.

	fromEnd        bool // L makes the day daysBeforeEnd days before the last day of the month.
	daysBeforeEnd  int
	nearestWorkday bool // W moves the day to the nearest weekday.
	nth            int  // # selects the nth such weekday of the month. It can also be lastWeek.
}

const lastWeek = -1

func (p *pattern) special() bool { return p.fromEnd || p.nearestWorkday || p.nth != 0 }

func (p *pattern) everyDay() bool {
	return p.days == dayUnit.all() && p.weekdays == weekdayUnit.all() && !p.special()
}

func (p *pattern) allYear() bool {
	return p.everyDay() && p.months == monthUnit.all() && p.years == nil
}

func (p *pattern) daysIn(year, month int) set {
	if !p.months.has(month) {
		return 0
	}
	if p.years != nil && !slices.Contains(p.years, year) {
		return 0
	}
	end := lastDay(year, month)
	length, lastWeekday := end.Day(), int(end.Weekday())
	if p.everyDay() {
		return between(1, length)
	}
	weekdayOf := func(date int) int { return (lastWeekday + 35 + date - length) % 7 }

	days := p.days
	if p.fromEnd {
		days = 1 << max(0, length-p.daysBeforeEnd)
	}
	days &= between(1, length)
	if p.nearestWorkday && days != 0 {
		days = 1 << nearestWorkday(days.first(), weekdayOf(days.first()), length)
	}

	const weekly set = 1 | 1<<7 | 1<<14 | 1<<21 | 1<<28
	var weekdays set
	for date := 1; date <= 7; date++ {
		if p.weekdays.has(weekdayOf(date)) {
			weekdays |= weekly << date
		}
	}
	weekdays &= between(1, length)
	switch {
	case p.eitherDay:
		return days | weekdays
	case p.nth == lastWeek:
		return weekdays.from(length - 6)
	case p.nth > 0:
		return weekdays & between(7*p.nth-6, 7*p.nth)
	}
	return days & weekdays
}

func lastDay(year, month int) time.Time {
	return time.Date(year, time.Month(month+1), 0, 0, 0, 0, 0, time.UTC)
}

// nearestWorkday moves a date off the weekend without leaving its month.
func nearestWorkday(date, weekday, length int) int {
	switch saturday, sunday := weekday == 6, weekday == 0; {
	case saturday && date == 1:
		return 3
	case saturday:
		return date - 1
	case sunday && date == length:
		return date - 2
	case sunday:
		return date + 1
	}
	return date
}

// next finds the first wall time strictly after the given one, up to the end of lastYear.
func (p *pattern) next(after time.Time, lastYear int) (time.Time, bool) {
	if p.minutes == 0 || p.hours == 0 {
		return time.Time{}, false
	}
	after = after.Add(time.Second)
	year, month, date := after.Date()
	clock, today := p.clockFrom(after.Clock())
	if today && year <= lastYear && p.allYear() {
		return time.Date(year, month, date, 0, 0, clock, 0, time.UTC), true
	}
	if !today {
		date++
	}
	for ; year <= lastYear; year, month = year+1, time.January {
		for ; month <= time.December; month++ {
			if days := p.daysIn(year, int(month)).from(date); days != 0 {
				if !today || days.first() != date {
					clock, _ = p.clockFrom(0, 0, 0)
				}
				return time.Date(year, month, days.first(), 0, 0, clock, 0, time.UTC), true
			}
			date, today = 1, false
		}
	}
	return time.Time{}, false
}

// clockFrom returns the first matching time of day at or after the given one, in seconds since midnight.
func (p *pattern) clockFrom(hour, minute, second int) (int, bool) {
	if p.hours.has(hour) {
		if seconds := p.seconds.from(second); seconds != 0 && p.minutes.has(minute) {
			return hour*3600 + minute*60 + seconds.first(), true
		}
		if minutes := p.minutes.from(minute + 1); minutes != 0 {
			return hour*3600 + minutes.first()*60 + p.seconds.first(), true
		}
	}
	hours := p.hours.from(hour + 1)
	return hours.first()*3600 + p.minutes.first()*60 + p.seconds.first(), hours != 0
}

// within lists the matching wall times that are later than after and no later than until.
func (p *pattern) within(after, until time.Time) []time.Time {
	var walls []time.Time
	for {
		next, ok := p.next(after, until.Year())
		if !ok || next.After(until) {
			return walls
		}
		walls, after = append(walls, next), next
	}
}

func (p *pattern) matches(wall time.Time) bool {
	next, ok := p.next(wall.Add(-time.Second), wall.Year())
	return ok && next.Equal(wall)
}

// shortestGap returns the shortest wall time between two runs, or 0 if there are fewer than two.
func (p *pattern) shortestGap(from time.Time, lastYear int) time.Duration {
	first, ok := p.next(from, lastYear)
	if !ok {
		return 0
	}
	var shortest, length time.Duration // length is the time from the first run to the last within one minute, hour or day.
	consider := func(gap time.Duration) {
		if shortest == 0 || gap < shortest {
			shortest = gap
		}
	}
	size := time.Second
	for _, s := range [...]set{p.seconds, p.minutes, p.hours} {
		values := s.values()
		for i := 1; i < len(values); i++ {
			consider(time.Duration(values[i]-values[i-1])*size - length)
		}
		length += time.Duration(s.last()-s.first()) * size
		size *= 60
	}
	// The gap to the next day's first run is at least day-length, so it matters only if the shortest gap so far is longer.
	if shortest == 0 || shortest > day-length {
		if days := p.fewestDaysApart(first, lastYear); days > 0 {
			consider(time.Duration(days)*day - length)
		}
	}
	return shortest
}

// fewestDaysApart returns the smallest number of days between two days that have runs, starting at first. It returns 0 if there are fewer than two
// such days.
func (p *pattern) fewestDaysApart(first time.Time, lastYear int) (fewest int) {
	year, month, date := first.Date()
	// Weekdays repeat every 28 years, but eight years are enough to find the closest pair of days.
	lastYear = min(lastYear, year+8)
	previous := date // This is relative to the current month, so it can be negative.
	for date++; year <= lastYear && fewest != 1; year, month = year+1, time.January {
		for ; month <= time.December; month, date = month+1, 1 {
			for days := p.daysIn(year, int(month)).from(date); days != 0; days &= days - 1 {
				if apart := days.first() - previous; fewest == 0 || apart < fewest {
					fewest = apart
				}
				previous = days.first()
			}
			previous -= lastDay(year, int(month)).Day()
		}
	}
	return fewest
}
