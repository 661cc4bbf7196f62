package goal

import (
	"strings"
	"time"
)

// day is a date. Without a year, it means the first such date on or after the simulation's start time.
type day struct{ time.Time }

func parseDay(text string) (day, error) {
	for _, layout := range []string{time.DateOnly, "2 January 2006", "2 January"} {
		if t, err := time.Parse(layout, text); err == nil {
			return day{t}, nil
		}
	}
	return day{}, notValid(text, "date", "Use a date such as `2027-11-07` or `7 November`")
}

// onOrAfter fills in a missing year. The next 29 February can be up to eight years away.
func (d day) onOrAfter(start time.Time) time.Time {
	for year := start.Year(); d.Year() == 0 && year < start.Year()+9; year++ {
		if date := d.AddDate(year, 0, 0); date.Day() == d.Day() && !date.Before(dateOf(start)) {
			return date
		}
	}
	return d.Time
}

// dateOf returns the date of t in its own time zone, as midnight UTC on that date.
func dateOf(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

func parseTime(text string, zone *time.Location) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02 15:04", "2 January 2006 15:04"} {
		if t, err := time.ParseInLocation(layout, text, zone); err == nil {
			return t, nil
		}
	}
	return time.Time{}, notValid(text, "date and time", "Use a value such as `2027-01-14 23:30` or `2027-01-14T23:30:00Z`")
}

// parseClock returns the time of day in a form that sorts as text.
func parseClock(text string) (string, error) {
	t, err := time.Parse("15:04", text)
	if err != nil {
		return "", notValid(text, "time of day", "Use a 24-hour time such as `01:30`")
	}
	return t.Format(time.TimeOnly), nil
}

func parseWeekdays(text string) (weekdays []time.Weekday, err error) {
	for _, name := range splitList(text) {
		before := len(weekdays)
		for weekday := time.Sunday; weekday <= time.Saturday; weekday++ {
			if strings.EqualFold(strings.TrimSuffix(name, "s"), weekday.String()) || name == "weekdays" && weekday%6 != 0 {
				weekdays = append(weekdays, weekday)
			}
		}
		if len(weekdays) == before {
			return nil, notValid(name, "day of the week", "Use a name such as `Mondays`, or `weekdays`")
		}
	}
	return weekdays, nil
}
