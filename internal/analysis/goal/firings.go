package goal

import (
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const (
	moment    = "Mon 2 Jan 2006 15:04 MST"
	wholeDate = "Monday 2 January 2006"
	// mostFirings is a little more than the number of minutes in a year. A statement that needs to examine more scheduled times is not met.
	mostFirings = 530_000
)

// fired yields the scheduled times in [from, to), except those that start no Job. If to is zero, there is no upper limit.
func (c *check) fired(from, to time.Time) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		halted := c.run.Halted(c.schedule)
		c.run.VisitFirings(c.schedule, from, to, func(f result.Firing) bool {
			c.examined++
			if c.examined >= mostFirings || f.Fate == result.NoFate && halted {
				return false
			}
			return f.Start.IsZero() || yield(f.At.In(c.zone))
		})
	}
}

func (c *check) comingYear() iter.Seq[time.Time] {
	return c.fired(c.run.Start(), c.run.Start().In(c.zone).AddDate(1, 0, 0))
}

// firedOn lists the times at which the schedule fires on one date. The cron library's bugs depend on where its search starts,
// so this starts well before the date, as the controller would.
func (c *check) firedOn(date time.Time) (times []time.Time) {
	for t := range c.fired(date.AddDate(0, 0, -2), date.AddDate(0, 0, 2)) {
		if dateOf(t).Equal(date) {
			times = append(times, t)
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

func (c *check) tellDay(date time.Time, times []time.Time) string {
	if len(times) == 0 {
		return fmt.Sprintf("%s doesn't fire on %s.", c.name(), date.Format(wholeDate))
	}
	return fmt.Sprintf("On %s, %s fires at %s.", date.Format(wholeDate), c.name(), spell(times, "15:04 MST"))
}

func (c *check) firesOn() (bool, string) {
	start := c.run.Start().In(c.zone)
	date := c.day.onOrAfter(start)
	if date.Before(dateOf(start)) {
		return false, date.Format(wholeDate) + " is before the simulation starts."
	}
	times := c.firedOn(date)
	return len(times) == c.count, c.tellDay(date, times)
}

// firesDaily skips the first day, because the simulation covers only part of it.
func (c *check) firesDaily() (bool, string) {
	first := dateOf(c.run.Start().In(c.zone)).AddDate(0, 0, 1)
	end, counts := first.AddDate(1, 0, 0), map[int64]int{}
	for t := range c.fired(c.run.Start(), end.AddDate(0, 0, 1)) {
		counts[dateOf(t).Unix()]++
	}
	for date := first; date.Before(end); date = date.AddDate(0, 0, 1) {
		if counts[date.Unix()] != c.count {
			return false, c.tellDay(date, c.firedOn(date))
		}
	}
	return true, fmt.Sprintf("%s fires %s every day for the next year.", c.name(), howOften(c.count))
}

func (c *check) firesYearly() (bool, string) {
	count := 0
	for range c.comingYear() {
		count++
	}
	return count == c.count, fmt.Sprintf("%s fires %s in the next year.", c.name(), howOften(count))
}

func howOften(count int) string { return words.Pick(count, "once", words.Count(count, "time")) }

func (c *check) firesOnly(allowed func(time.Time) bool) (bool, string) {
	count := 0
	for t := range c.comingYear() {
		count++
		if !allowed(t) {
			return false, fmt.Sprintf("%s fires on %s.", c.name(), t.Format(moment))
		}
	}
	if count == 0 {
		return false, c.name() + " doesn't fire in the next year."
	}
	return true, fmt.Sprintf("%s fires %s in the next year, and never outside the given days or hours.", c.name(), howOften(count))
}

func (c *check) onlyOn() (bool, string) {
	return c.firesOnly(func(t time.Time) bool { return slices.Contains(c.weekdays, t.Weekday()) })
}

func (c *check) onlyBetween() (bool, string) {
	from, to := c.clocks[0], c.clocks[1]
	return c.firesOnly(func(t time.Time) bool {
		clock := t.Format(time.TimeOnly)
		return from <= clock && clock <= to || to < from && (from <= clock || clock <= to)
	})
}

func (c *check) firesAt() (bool, string) {
	for _, text := range c.times {
		wanted, _ := parseTime(text, c.zone)
		wanted = wanted.In(c.zone)
		if wanted.Before(c.run.Start()) {
			return false, wanted.Format(moment) + " is before the simulation starts."
		}
		if times := c.firedOn(dateOf(wanted)); !slices.ContainsFunc(times, wanted.Equal) {
			return false, c.tellDay(wanted, times)
		}
	}
	return true, fmt.Sprintf("%s fires at %s.", c.name(), words.Some(c.times, 3))
}

func (c *check) nextFires() (bool, string) {
	var times []time.Time
	for t := range c.fired(c.run.Start(), time.Time{}) {
		times = append(times, t)
		if len(times) == len(c.times) {
			break
		}
	}
	if len(times) == 0 {
		return false, c.name() + " never fires."
	}
	return slices.EqualFunc(times, c.times, func(t time.Time, text string) bool {
		wanted, _ := parseTime(text, c.zone)
		return t.Equal(wanted)
	}), fmt.Sprintf("%s next fires on %s.", c.name(), spell(times, moment))
}
