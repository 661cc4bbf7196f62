package goal

import (
	"iter"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const (
	moment    = "Mon 2 Jan 2006 15:04 MST"
	wholeDate = "Monday 2 January 2006"
	// mostFirings is a little over a year of minutes. Past it, a statement is not met rather than guessed at.
	mostFirings = 530_000
	tooOften    = "It fires too often to check"
	neverFires  = "It does not fire in the coming year"
)

// fired yields the times in [from, to), leaving out slots that start no Job. A zero to means no end.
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

// firedOn lists one date's times. The library's faults depend on where its search starts, so this starts
// well before the date, as the controller would have.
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

func tellDay(date time.Time, times []time.Time) string {
	if len(times) == 0 {
		return "It does not fire on " + date.Format(wholeDate)
	}
	return "On " + date.Format(wholeDate) + " it fires at " + spell(times, "15:04 MST")
}

func (c *check) firesOn() (bool, string) {
	start := c.run.Start().In(c.zone)
	date := c.day.onOrAfter(start)
	if date.Before(dateOf(start)) {
		return false, date.Format(wholeDate) + " is before the run starts"
	}
	times := c.firedOn(date)
	return len(times) == c.count, tellDay(date, times)
}

// firesDaily passes over the day of the start, of which the run has only a part.
func (c *check) firesDaily() (bool, string) {
	first := dateOf(c.run.Start().In(c.zone)).AddDate(0, 0, 1)
	end, counts := first.AddDate(1, 0, 0), map[int64]int{}
	for t := range c.fired(c.run.Start(), end.AddDate(0, 0, 1)) {
		counts[dateOf(t).Unix()]++
	}
	for date := first; date.Before(end); date = date.AddDate(0, 0, 1) {
		if counts[date.Unix()] != c.count {
			return false, tellDay(date, c.firedOn(date))
		}
	}
	return true, "It does so on each day of the coming year"
}

func (c *check) firesYearly() (bool, string) {
	count := 0
	for range c.comingYear() {
		count++
	}
	return count == c.count, "It fires " + words.Count(count, "time") + " in the coming year"
}

func (c *check) firesOnly(allowed func(time.Time) bool) (bool, string) {
	count := 0
	for t := range c.comingYear() {
		count++
		if !allowed(t) {
			return false, "It fires on " + t.Format(moment)
		}
	}
	if count == 0 {
		return false, neverFires
	}
	return true, "That holds for " + words.Count(count, "firing") + " in the coming year"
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
			return false, wanted.Format(moment) + " is before the run starts"
		}
		if times := c.firedOn(dateOf(wanted)); !slices.ContainsFunc(times, wanted.Equal) {
			return false, tellDay(wanted, times)
		}
	}
	return true, "It fires then"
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
		return false, "It never fires"
	}
	return slices.EqualFunc(times, c.times, func(t time.Time, text string) bool {
		wanted, _ := parseTime(text, c.zone)
		return t.Equal(wanted)
	}), "It next fires " + spell(times, moment)
}
