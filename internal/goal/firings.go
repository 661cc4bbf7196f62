package goal

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/words"
)

const (
	mostFirings = 5000
	moment      = "Mon 2 Jan 2006 15:04 MST"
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

func (d day) onOrAfter(start time.Time) string {
	for year := start.Year(); d.Year() == 0 && year < start.Year()+9; year++ {
		if date := fmt.Sprintf("%d-%s", year, d.Format("01-02")); date >= start.Format(time.DateOnly) && d.AddDate(year, 0, 0).Day() == d.Day() {
			return date
		}
	}
	return d.Format(time.DateOnly)
}

func parseTime(text string, zone *time.Location) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02 15:04"} {
		if t, err := time.ParseInLocation(layout, text, zone); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time such as 2027-01-14 23:30 or 2027-01-14T23:30:00Z", text)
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

// fired lists the times, in the schedule's zone, leaving out slots that the run skips.
func (c *check) fired(from, to time.Time, limit int) (times []time.Time) {
	for _, f := range c.run.Firings(c.schedule, from, to, limit) {
		if f.Fate != sim.Skipped {
			times = append(times, f.At.In(c.schedule.Zone))
		}
	}
	return times
}

func spell(times []time.Time, layout string) string {
	texts := make([]string, len(times))
	for i, t := range times {
		texts[i] = t.Format(layout)
	}
	return words.Some(texts, 3)
}

func (c *check) firesOn() (bool, string) {
	date := c.day.onOrAfter(c.run.Start.In(c.schedule.Zone))
	noon, _ := time.ParseInLocation(time.DateTime, date+" 12:00:00", c.schedule.Zone)
	// The library's faults depend on where its search starts, so start a few days early, as the controller would have.
	times := slices.DeleteFunc(c.fired(noon.AddDate(0, 0, -2), noon.AddDate(0, 0, 1), mostFirings), func(t time.Time) bool { return t.Format(time.DateOnly) != date })
	if len(times) == 0 {
		return c.count == 0, "It does not fire on " + noon.Format("Monday 2 January 2006")
	}
	return len(times) == c.count, "On " + noon.Format("Monday 2 January 2006") + " it fires at " + spell(times, "15:04 MST")
}

func (c *check) onlyOn() (bool, string) {
	times := c.fired(c.run.Start, c.run.Start.AddDate(1, 0, 0), mostFirings)
	for _, t := range times {
		if !slices.Contains(c.weekdays, t.Weekday()) {
			return false, "It fires on " + t.Format(moment)
		}
	}
	return len(times) > 0, "It fires " + words.Count(len(times), "time") + " in the coming year"
}

func (c *check) firesAt() (bool, string) {
	for _, text := range c.times {
		wanted, _ := parseTime(text, c.schedule.Zone)
		switch near := c.fired(wanted.Add(-12*time.Hour), time.Time{}, 1000); {
		case len(near) == 0:
			return false, "It does not fire then, or later"
		case !slices.ContainsFunc(near, wanted.Equal):
			return false, "It does not fire at " + wanted.In(c.schedule.Zone).Format(moment) + "; the next near then is " + near[0].Format(moment)
		}
	}
	return true, "It fires then"
}

func (c *check) nextFires() (bool, string) {
	times := c.fired(c.run.Start, time.Time{}, len(c.times))
	if len(times) == 0 {
		return false, "It never fires"
	}
	return slices.EqualFunc(times, c.times, func(t time.Time, text string) bool {
		wanted, _ := parseTime(text, c.schedule.Zone)
		return t.Equal(wanted)
	}), "It next fires " + spell(times, moment)
}

func (c *check) slots() []sim.Firing {
	return append(c.run.CaughtUp(c.schedule), c.run.Firings(c.schedule, c.run.Start, c.run.Clock(c.run.End+1), sim.MaxEvents)...)
}

func (c *check) neverSkips() (bool, string) {
	slots := c.slots()
	for _, f := range slots {
		if f.Fate == sim.Skipped {
			return false, "The slot of " + f.At.In(c.schedule.Zone).Format(moment) + " is skipped: " + f.Why
		}
	}
	return len(slots) > 0, "It has " + words.Count(len(slots), "slot") + " in the run, and skips none"
}

func (c *check) neverOverlaps() (bool, string) {
	var last *sim.Workload
	for _, f := range c.slots() {
		if f.Job == nil {
			continue
		}
		if last != nil && min(last.Job.Finished, last.Deleted) > f.Job.Created {
			return false, f.Job.Name + " starts while " + last.Name + " is still running"
		}
		last = f.Job
	}
	if last == nil {
		return false, "It starts no Job in the run"
	}
	return true, "Its Jobs run one at a time"
}

func (c *check) jobs() (started, completed int, saw string) {
	for _, f := range c.slots() {
		if f.Job == nil {
			continue
		}
		if started++; f.Job.Job.Finished != sim.Never && f.Job.Job.Failure == "" {
			completed++
		}
	}
	return started, completed, "It starts " + words.Count(started, "Job") + " and completes " + words.Number(completed)
}
