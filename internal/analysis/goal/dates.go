package goal

import (
	"fmt"
	"strings"
	"time"
)

// day is a date. With no year, it is the next such date from the start.
type day struct{ time.Time }

func parseDay(text string) (day, error) {
	for _, layout := range []string{time.DateOnly, "2 January 2006", "2 January"} {
		if t, err := time.Parse(layout, text); err == nil {
			return day{t}, nil
		}
	}
	return day{}, fmt.Errorf("%q is not a date such as 2027-11-07 or 7 November", text)
}

// onOrAfter gives the date its year. 29 February may be eight years off.
func (d day) onOrAfter(start time.Time) time.Time {
	for year := start.Year(); d.Year() == 0 && year < start.Year()+9; year++ {
		if date := d.AddDate(year, 0, 0); date.Day() == d.Day() && !date.Before(dateOf(start)) {
			return date
		}
	}
	return d.Time
}

// dateOf is the date on the clock's own calendar, as a midnight in UTC.
func dateOf(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

func parseTime(text string, zone *time.Location) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02 15:04", "2 January 2006 15:04"} {
		if t, err := time.ParseInLocation(layout, text, zone); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time such as 2027-01-14 23:30 or 2027-01-14T23:30:00Z", text)
}

// parseClock returns the time of day in a form that sorts as text.
func parseClock(text string) (string, error) {
	t, err := time.Parse("15:04", text)
	if err != nil {
		return "", fmt.Errorf("%q is not a time of day such as 01:30", text)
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
			return nil, fmt.Errorf("%q is not a day of the week", name)
		}
	}
	return weekdays, nil
}
