package schedule

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var awkwardZones = []string{
	"UTC", "America/New_York", "Europe/London", "Australia/Lord_Howe", "America/Sao_Paulo", "Africa/Cairo", "America/Santiago",
	"America/Asuncion", "America/Havana", "America/St_Johns", "Pacific/Chatham", "Antarctica/Troll", "Africa/Casablanca",
	"Pacific/Apia", "Pacific/Kwajalein", "Pacific/Kiritimati", "Antarctica/McMurdo",
}

var searchingCrons = []string{"0 9 * * 6", "30 1 * * *", "*/20 0-3 * * *", "0 0 1 */2 *", "15 23 31 * 2", "0 0 * 11 *", "59 2 29 2 *", "*/15 * * * *", "0 2,23 * * *"}

func TestNextAgreesWithRobfig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, zone := range awkwardZones {
		for _, expression := range searchingCrons {
			c := cronIn(t, zone, expression)
			changes := append(clockChanges(c.zone, newYear(2012), newYear(2030)), clockChange{at: start2026})
			for range 100 {
				reach := int64(time.Hour) << random.IntN(12)
				after := changes[random.IntN(len(changes))].at.Add(time.Duration(random.Int64N(2*reach) - reach))
				got, _ := c.Next(after)
				require.Equal(t, c.spec.Next(after), got, "%s in %s after %s", expression, zone, after)
			}
		}
	}
}

// If a search loops, the test times out.
func TestNextGetsPastEveryUnusualClockChange(t *testing.T) {
	for _, zone := range ZoneNames() {
		crons := []*Cron{cronIn(t, zone, "0 9 * * 6"), cronIn(t, zone, "0 9 * * 2")}
		for _, change := range clockChanges(crons[0].zone, newYear(1800), newYear(2040)) {
			if change.shift().Abs() == time.Hour {
				continue
			}
			for _, c := range crons {
				runs := Take(c, change.at.Add(-8*day), 4)
				require.Len(t, runs, 4)
				require.True(t, runs[3].After(change.at), "%s at %s", zone, change.at)
			}
		}
	}
}

// fuzzedMoment picks a time zone, and a time shortly before one of its DST changes.
func fuzzedMoment(t *testing.T, zoneIndex, changeIndex uint8, minutesBefore uint16) (*time.Location, time.Time) {
	zone, err := LoadZone(awkwardZones[int(zoneIndex)%len(awkwardZones)])
	require.NoError(t, err)
	changes := append(clockChanges(zone, newYear(1950), newYear(2030)), clockChange{at: start2026})
	return zone, changes[int(changeIndex)%len(changes)].at.Add(-time.Duration(minutesBefore) * time.Minute)
}

func requireAscending(t *testing.T, after time.Time, runs []time.Time) {
	for _, run := range runs {
		require.True(t, run.After(after), "%s follows %s", run, after)
		after = run
	}
}

func FuzzCron(f *testing.F) {
	seeds := []string{"TZ=UTC", "TZ=Pacific/Apia 0 9 * * 6", "@every 1d", ", * * * *", "0 0 * * Friday-7", "cron(0 2 ? * 2#1 *)", "*/45 */5 */2 */5 */2"}
	for i, expression := range append(seeds, searchingCrons...) {
		f.Add(expression, uint8(i+3), uint8(i), uint16(3000))
	}
	f.Fuzz(func(t *testing.T, expression string, zoneIndex, changeIndex uint8, minutesBefore uint16) {
		zone, from := fuzzedMoment(t, zoneIndex, changeIndex, minutesBefore)
		c, refusal := ParseCron(expression, zone)
		if refusal != nil {
			require.NotEmpty(t, refusal.Hint)
			return
		}
		requireAscending(t, from, Take(c, from, 5))
		require.NotEmpty(t, c.Describe())
		require.NotEmpty(t, c.Fields())
		require.GreaterOrEqual(t, c.ShortestGap(from), time.Duration(0))
		for _, finding := range c.Findings(from) {
			if finding.Replacement != "" {
				cronIn(t, zone.String(), finding.Replacement)
			}
		}
	})
}

func FuzzWindow(f *testing.F) {
	for i, expression := range []string{
		"cron(0 2 ? * SUN *)", "cron(24 0/45 1-3 LW * ? 1990-2030)", "cron(0 0 ? * 6L *)", "cron(0 15 10 ? * 3#5)", "cron(0 22-2 L-3 * ? *)",
		"rate(7 days)", "at(2011-12-30T02:30:00)", "0 2 * * 7", "@every 1h",
	} {
		f.Add(expression, "2011-12-01T00:00Z", uint8(i), uint8(i+8), uint8(i), uint16(3000))
	}
	f.Fuzz(func(t *testing.T, expression, bound string, options, zoneIndex, changeIndex uint8, minutesBefore uint16) {
		zone, from := fuzzedMoment(t, zoneIndex, changeIndex, minutesBefore)
		spec := WindowSpec{Schedule: expression, ScheduleTimezone: zone.String(), Bare: true, Duration: count(3), Live: options&4 != 0}
		*[]*string{new(string), &spec.StartDate, &spec.EndDate, &spec.CreatedDate}[options%4] = bound
		if offset := int64(options>>3) % 7; offset > 0 {
			spec.ScheduleOffset = &offset
		}
		w, refusals := ParseWindow(spec)
		for _, refusal := range refusals {
			require.NotEmpty(t, refusal.Hint)
		}
		if w == nil {
			return
		}
		requireAscending(t, from.Add(-time.Nanosecond), opens(w, from, 5))
		require.NotEmpty(t, w.Describe())
		require.NotEmpty(t, w.Fields())
		for _, finding := range w.Findings(from) {
			if finding.Replacement != "" && len(finding.Replacement) <= 256 {
				bare(t, finding.Replacement)
			}
		}
	})
}
