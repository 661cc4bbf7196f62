package schedule

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	robfig "github.com/robfig/cron/v3"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

const (
	// wildcard is the bit that robfig/cron sets on a field that is * or ?.
	wildcard = 1 << 63
	// searchYears is how many calendar years robfig looks ahead.
	searchYears = 5
)

// Cron is a CronJob's schedule.
type Cron struct {
	prefix  string   // This is the TZ= prefix or the seconds field, if any, with its trailing space.
	second  string   // This is the seconds field, if there is one.
	body    string   // This is the rest of the expression, as written.
	fields  []string // These are the five fields, with any macro expanded.
	zone    *time.Location
	every   time.Duration
	spec    *robfig.SpecSchedule // This is nil for @every.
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

// ParseCron parses a schedule as Kubernetes does. A TZ= or CRON_TZ= prefix overrides the time zone. The caller decides whether such a prefix is
// allowed.
func ParseCron(expression string, zone *time.Location) (*Cron, *Error) {
	return parseCron(expression, zone, fiveFields)
}

// kindOf classifies an error from robfig/cron by its message, because the library has no error types.
func kindOf(err error) ErrorKind {
	switch {
	case strings.Contains(err.Error(), "(7) above maximum (6)"):
		return SevenForSunday
	case strings.Contains(err.Error(), "beyond end of range"):
		return BackwardsRange
	}
	return Malformed
}

// parseCron implements ParseCron. An error gets generalHint if no more specific hint applies.
func parseCron(expression string, zone *time.Location, generalHint string) (*Cron, *Error) {
	if zone == nil {
		zone = time.UTC
	}
	prefix, body := "", expression
	if hasZonePrefix(expression) {
		setting, rest, found := strings.Cut(expression, " ")
		if !found {
			// robfig/cron panics here. Kubernetes reports the text of the panic, which isn't helpful, so this message is our own.
			return nil, &Error{
				Message: "invalid schedule format: no schedule follows the time zone",
				Hint:    "Put the time zone in `timeZone`, and five fields such as `0 9 * * *` in `schedule`.",
			}
		}
		key, name, _ := strings.Cut(setting, "=")
		var err error
		if name != "Local" {
			zone, err = LoadZone(name)
		}
		if err != nil {
			refusal := zoneError(name)
			refusal.Message, refusal.verbatim = "provided bad location "+name+": "+err.Error(), true
			if refusal.Replacement != "" {
				refusal.Replacement = key + "=" + refusal.Replacement + " " + rest
			}
			return nil, refusal
		}
		prefix, body = setting+" ", strings.TrimSpace(rest)
	}
	c, err := parseBody(body)
	if err != nil {
		refusal := &Error{Kind: kindOf(err), Message: err.Error(), verbatim: true}
		if prefix != "" && body == "" {
			refusal.Message = "expected exactly 5 fields, found 0: []"
		}
		hint, replacement := fixCron(body)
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
	refusal := &Error{Message: "The time zone " + words.Code(name) + " is unknown.", Hint: "Use an IANA name such as `Europe/London`. Names are case-sensitive."}
	refusal.Replacement = SuggestZone(name)
	if refusal.Replacement != "" {
		refusal.Hint = "Did you mean " + words.Code(refusal.Replacement) + "?"
	}
	return refusal
}

// parseBody parses an expression that has no time zone prefix.
func parseBody(body string) (*Cron, error) {
	text := body
	if hasZonePrefix(text) {
		// The space stops robfig/cron from reading a second TZ= prefix, which would load a time zone from the host.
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

// written returns the values of each field, before the two day fields are combined.
func (c *Cron) written() []set {
	var sets []set
	for _, field := range [...]uint64{c.spec.Minute, c.spec.Hour, c.spec.Dom, c.spec.Month, c.spec.Dow} {
		sets = append(sets, set(field&^wildcard))
	}
	return sets
}

// Next returns the same time as the CronJob controller's search, including its mistakes around DST changes. If that search would never end, Next
// returns the next time that matches the expression.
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
	// Around a repeated hour, robfig/cron can return a time in the past.
	for ; ; from = from.Add(time.Minute) {
		if next := c.spec.Next(from); next.IsZero() || next.After(after) {
			return next, !next.IsZero()
		}
	}
}

// nextOnSteadyClock is a fast path that avoids robfig/cron's minute-by-minute search. It applies when no DST change is near enough to affect that
// search.
func (c *Cron) nextOnSteadyClock(after time.Time) (time.Time, bool) {
	offset := offsetAt(after, c.zone)
	wall := after.UTC().Add(offset)
	next, ok := c.pattern.next(wall, wall.Year()+searchYears)
	if !ok || offset%time.Minute != 0 { // robfig/cron rounds to whole UTC minutes.
		return time.Time{}, false
	}
	next = next.Add(-offset)
	start, end := after.In(c.zone).ZoneBounds()
	// Within one shift of a DST change, a wall time can be ambiguous.
	margin := 2 * c.largestShift
	return next, (end.IsZero() || end.Sub(next) > margin) && (start.IsZero() || after.Sub(start) > margin+c.stepBack(wall))
}

// stepBack returns an upper bound on how far robfig/cron goes back before it searches. It goes to the start of the month, day or hour that doesn't
// match.
func (c *Cron) stepBack(after time.Time) time.Duration {
	switch year, month, date := after.Add(time.Second).Date(); {
	case !c.pattern.months.has(int(month)):
		return 31 * day
	case !c.pattern.daysIn(year, int(month)).has(date):
		return day
	}
	return time.Hour
}

// nextBefore searches up to a leap. It handles each period with a constant UTC offset separately.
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

// Zone returns the time zone in which the fields are interpreted.
func (c *Cron) Zone() *time.Location { return c.zone }

// Every returns the interval of an @every schedule.
func (c *Cron) Every() (time.Duration, bool) { return c.every, c.spec == nil }

// Describe says in English when the schedule runs, without its time zone.
func (c *Cron) Describe() string { return c.Phrase().String() }

// Phrase returns the same description, for use inside a longer sentence.
func (c *Cron) Phrase() Phrase {
	if c.spec == nil {
		return byInterval(interval(c.every))
	}
	return c.pattern.phrase()
}

// Fields explains each field. A macro is explained as its five equivalent fields.
func (c *Cron) Fields() []Field {
	if c.spec == nil {
		return []Field{{Name: "Interval", Text: strings.TrimPrefix(c.body, "@every "), Meaning: "every " + interval(c.every) + ", counted from creation"}}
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

// ShortestGap returns the shortest time between two runs, ignoring DST changes. It returns 0 if there are fewer than two runs.
func (c *Cron) ShortestGap(from time.Time) time.Duration {
	if c.spec == nil {
		return c.every
	}
	return c.pattern.shortestGap(wallTime(from, c.zone), from.Year()+2*searchYears)
}

// Shifted moves the expression by whole hours. It reports false unless the expression has a single hour that stays within the same day.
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

// every counts an @every interval from a fixed time, as the controller does. robfig/cron would count from the time of each call.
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

// Run implements Schedule. A cron run has no length, because the schedule doesn't determine how long a Job takes.
func (*Cron) Run(open time.Time) (cutoff, end time.Time, lasts bool) { return open, open, false }

// Noun implements Schedule.
func (*Cron) Noun() string { return "" }

// Past implements Schedule. A cron schedule never expires.
func (*Cron) Past(time.Time) (time.Time, bool) { return time.Time{}, false }

// Latest finds the most recent scheduled time after earliest, as the CronJob controller does. It estimates the number of missed runs from the first
// gap and searches forward from there, so it can find nothing on an uneven schedule.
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
