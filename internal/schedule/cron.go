package schedule

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	robfig "github.com/robfig/cron/v3"
)

const (
	// wildcard is the bit with which robfig marks a field that holds * or ?.
	wildcard = 1 << 63
	// searchYears is how many calendar years robfig looks ahead.
	searchYears = 5
)

// Cron is a CronJob's schedule.
type Cron struct {
	prefix  string   // any TZ= prefix or seconds, with its space
	second  string   // the field, where there is one
	body    string   // the rest, as written
	fields  []string // the five fields, with a macro spelt out
	zone    *time.Location
	every   time.Duration
	spec    *robfig.SpecSchedule // nil for @every
	pattern pattern
	zoneHistory
}

var macros = [...][2]string{
	{"@yearly", "0 0 1 1 *"}, {"@annually", "0 0 1 1 *"}, {"@monthly", "0 0 1 * *"}, {"@weekly", "0 0 * * 0"},
	{"@daily", "0 0 * * *"}, {"@midnight", "0 0 * * *"}, {"@hourly", "0 * * * *"},
}

func hasZonePrefix(expression string) bool {
	return strings.HasPrefix(expression, "TZ=") || strings.HasPrefix(expression, "CRON_TZ=")
}

// ParseCron reads a schedule as Kubernetes does. A TZ= or CRON_TZ= prefix overrides the zone;
// whether one is allowed is for the caller to decide.
func ParseCron(expression string, zone *time.Location) (*Cron, *Error) {
	return parseCron(expression, zone, fiveFields)
}

// kindOf classifies an error of robfig/cron, which has only its text to tell one from another.
func kindOf(err error) ErrorKind {
	switch {
	case strings.Contains(err.Error(), "(7) above maximum (6)"):
		return SevenForSunday
	case strings.Contains(err.Error(), "beyond end of range"):
		return BackwardsRange
	}
	return Malformed
}

// parseCron gives the general hint if it finds nothing more particular to say.
func parseCron(expression string, zone *time.Location, generalHint string) (*Cron, *Error) {
	if zone == nil {
		zone = time.UTC
	}
	prefix, body := "", expression
	if hasZonePrefix(expression) {
		setting, rest, found := strings.Cut(expression, " ")
		if !found {
			// robfig panics here, and Kubernetes passes on the text of that panic, which explains nothing.
			return nil, &Error{
				Message: "invalid schedule format: no schedule follows the time zone",
				Hint:    "Put the zone in timeZone, and five fields such as \"0 9 * * *\" in schedule.",
			}
		}
		key, name, _ := strings.Cut(setting, "=")
		var err error
		if name != "Local" {
			zone, err = LoadZone(name)
		}
		if err != nil {
			refusal := zoneError(name)
			refusal.Message = "provided bad location " + name + ": " + err.Error()
			if refusal.Replacement != "" {
				refusal.Replacement = key + "=" + refusal.Replacement + " " + rest
			}
			return nil, refusal
		}
		prefix, body = setting+" ", strings.TrimSpace(rest)
	}
	c, err := parseBody(body)
	if err != nil {
		refusal := &Error{Kind: kindOf(err), Message: err.Error()}
		if prefix != "" && body == "" {
			refusal.Message = "expected exactly 5 fields, found 0: []"
		}
		hint, replacement := mendCron(body)
		refusal.Hint, refusal.Replacement = cmp.Or(hint, generalHint), replacement
		if refusal.Replacement != "" {
			refusal.Replacement = prefix + refusal.Replacement
		}
		return nil, refusal
	}
	c.prefix, c.zone = prefix, zone
	if c.spec != nil {
		c.spec.Location, c.zoneHistory = zone, historyOf(zone)
	}
	return c, nil
}

func zoneError(name string) *Error {
	refusal := &Error{Message: "unknown time zone " + name, Hint: "Use an IANA name such as Europe/London, in its exact case."}
	refusal.Replacement = SuggestZone(name)
	if refusal.Replacement != "" {
		refusal.Hint = "Did you mean " + strconv.Quote(refusal.Replacement) + "?"
	}
	return refusal
}

// parseBody reads an expression that has no zone.
func parseBody(body string) (*Cron, error) {
	text := body
	if hasZonePrefix(text) {
		// The space stops robfig from taking a second prefix for the first, and loading the host's zone.
		text = " " + text
	}
	parsed, err := robfig.ParseStandard(text)
	if err != nil {
		return nil, err
	}
	c := &Cron{body: body}
	if delay, ok := parsed.(robfig.ConstantDelaySchedule); ok {
		c.every = delay.Delay
		return c, nil
	}
	for _, macro := range macros {
		if text == macro[0] {
			text = macro[1]
		}
	}
	c.fields = strings.Fields(text)
	c.follow(parsed.(*robfig.SpecSchedule))
	return c, nil
}

func (c *Cron) bothDayFields() bool { return (c.spec.Dom|c.spec.Dow)&wildcard == 0 }

// written gives each field's own values, before the two day fields are combined.
func (c *Cron) written() []set {
	var sets []set
	for _, field := range [...]uint64{c.spec.Minute, c.spec.Hour, c.spec.Dom, c.spec.Month, c.spec.Dow} {
		sets = append(sets, set(field&^wildcard))
	}
	return sets
}

// Next returns what the controller's own search returns, including its faults round clock changes.
// Where that search would never end, Next gives the time that the expression names.
func (c *Cron) Next(after time.Time) (time.Time, bool) {
	if c.spec == nil {
		return robfig.ConstantDelaySchedule{Delay: c.every}.Next(after), true
	}
	p := &c.pattern
	if p.seconds == 0 || p.minutes == 0 || p.hours == 0 {
		return time.Time{}, false
	}
	if next, ok := c.nextOnSteadyClock(after); ok {
		return next.In(after.Location()), true
	}
	from := after
	for _, leap := range c.leaps {
		if !from.Before(leap.at) || from.Year()+searchYears+2 < leap.at.Year() {
			continue
		}
		if next, ok := c.nextBefore(from, leap); ok {
			return next.In(after.Location()), true
		}
		from = leap.at.Add(-time.Second).In(after.Location())
	}
	// Round a repeated hour robfig can step backwards.
	for ; ; from = from.Add(time.Minute) {
		if next := c.spec.Next(from); next.IsZero() || next.After(after) {
			return next, !next.IsZero()
		}
	}
}

// nextOnSteadyClock is a short cut for when no clock change is near enough to mislead robfig,
// which walks minute by minute.
func (c *Cron) nextOnSteadyClock(after time.Time) (time.Time, bool) {
	offset := offsetAt(after, c.zone)
	wall := after.UTC().Add(offset)
	next, ok := c.pattern.next(wall, wall.Year()+searchYears)
	if !ok || offset%time.Minute != 0 { // robfig rounds to minutes of UTC
		return time.Time{}, false
	}
	next = next.Add(-offset)
	start, end := after.In(c.zone).ZoneBounds()
	// Closer to a change than the clocks move, a wall time may stand for another moment.
	margin := 2 * c.largestShift
	return next, (end.IsZero() || end.Sub(next) > margin) && (start.IsZero() || after.Sub(start) > margin+c.stepBack(wall))
}

// stepBack bounds how far robfig goes back before it searches: to the start of a month, day or hour that does not match.
func (c *Cron) stepBack(after time.Time) time.Duration {
	switch year, month, date := after.Add(time.Second).Date(); {
	case !c.pattern.months.has(int(month)):
		return 31 * day
	case !c.pattern.daysIn(year, int(month)).has(date):
		return day
	}
	return time.Hour
}

// nextBefore searches up to a leap, one steady stretch of the clock at a time.
func (c *Cron) nextBefore(after time.Time, leap clockChange) (time.Time, bool) {
	for _, change := range clockChanges(c.zone, after, leap.at) {
		wall, ok := c.pattern.next(after.UTC().Add(change.before), leap.at.Year())
		if next := wall.Add(-change.before); ok && next.Before(change.at) {
			return next, true
		}
		after = change.at.Add(-time.Second)
	}
	return time.Time{}, false
}

// Zone is the zone in which the fields are read.
func (c *Cron) Zone() *time.Location { return c.zone }

// Every returns the interval of an @every schedule.
func (c *Cron) Every() (time.Duration, bool) { return c.every, c.spec == nil }

// Describe says when the schedule fires, without its zone.
func (c *Cron) Describe() string { return c.Phrase().String() }

// Phrase says the same for use within a longer sentence.
func (c *Cron) Phrase() Phrase {
	if c.spec == nil {
		return byInterval(interval(c.every))
	}
	return c.pattern.phrase()
}

// Fields explains each field. A macro is explained as the five fields that it stands for.
func (c *Cron) Fields() []Field {
	if c.spec == nil {
		return []Field{{"Interval", strings.TrimPrefix(c.body, "@every "), "every " + interval(c.every) + ", counted from creation"}}
	}
	var fields []Field
	if c.second != "" {
		fields = append(fields, secondUnit.explain(c.second, c.pattern.seconds.values()))
	}
	for i, values := range c.written() {
		fields = append(fields, cronUnits[i].explain(c.fields[i], values.values()))
	}
	return fields
}

// ShortestGap is the least time between two runs, leaving clock changes aside, or 0 if there are not two.
func (c *Cron) ShortestGap(from time.Time) time.Duration {
	if c.spec == nil {
		return c.every
	}
	return c.pattern.shortestGap(wallTime(from, c.zone), from.Year()+2*searchYears)
}

// Shifted returns the expression with its one fixed hour moved by whole hours within the same day.
func (c *Cron) Shifted(by time.Duration) (string, bool) {
	hour := c.pattern.hours.first() + int(by/time.Hour)
	if c.pattern.hours.size() != 1 || by%time.Hour != 0 || hour < 0 || hour > 23 {
		return "", false
	}
	return c.prefix + replaceField(c.fields, hourField, strconv.Itoa(hour)), true
}

func replaceField(fields []string, at int, text string) string {
	fields = append([]string(nil), fields...)
	fields[at] = text
	return strings.Join(fields, " ")
}

// every counts @every from a fixed moment, as the controller does, where the library counts from whenever it is asked.
type every struct {
	anchor   time.Time
	interval time.Duration
}

func (e every) Next(after time.Time) (time.Time, bool) {
	return e.anchor.Add((max(0, after.Sub(e.anchor))/e.interval + 1) * e.interval), true
}

// From implements Schedule.
func (c *Cron) From(created time.Time) Series {
	if interval, ok := c.Every(); ok {
		return every{created, interval}
	}
	return c
}

// FiresAtCreation implements Schedule.
func (*Cron) FiresAtCreation() bool { return false }

// IsInterval implements Schedule.
func (c *Cron) IsInterval() bool { return c.spec == nil }

// Run implements Schedule. How long a Job takes is not the schedule's to say.
func (*Cron) Run(open time.Time) (cutoff, end time.Time, lasts bool) { return open, open, false }

// Noun implements Schedule.
func (*Cron) Noun() string { return "" }

// Past implements Schedule: cron has no end.
func (*Cron) Past(time.Time) (time.Time, bool) { return time.Time{}, false }

// Latest finds the most recent slot after the earliest time as the CronJob controller does: it estimates the number of
// misses from the first gap and searches on from there, so on an uneven schedule it can find nothing.
func (c *Cron) Latest(earliest, now time.Time) (slot time.Time, missed int64, valid bool) {
	first, ok := c.Next(earliest)
	if !ok || now.Before(first) {
		return time.Time{}, 0, ok
	}
	second, ok := c.Next(first)
	if !ok || now.Before(second) {
		return first, 0, ok
	}
	gap := max(1, second.Unix()-first.Unix())
	missed = (now.Unix()-first.Unix())/gap + 1
	for t, ok := c.Next(time.Unix(first.Unix()+(missed-2)*gap, 0).UTC()); ok && !t.After(now); t, ok = c.Next(t) {
		slot = t
	}
	return slot, missed, true
}
