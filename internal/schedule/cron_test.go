package schedule

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const minuteLayout = "2006-01-02T15:04Z07:00"

var start2026 = newYear(2026)

func at(t testing.TB, text string) time.Time {
	t.Helper()
	parsed, ok := parseDate(text)
	require.True(t, ok, text)
	return parsed.Time
}

func cronIn(t testing.TB, zoneName, expression string) *Cron {
	t.Helper()
	zone, err := LoadZone(zoneName)
	require.NoError(t, err)
	c, refusal := ParseCron(expression, zone)
	require.Nil(t, refusal, expression)
	return c
}

func formatted(times []time.Time, zone *time.Location, layout string) string {
	var texts []string
	for _, t := range times {
		texts = append(texts, t.In(zone).Format(layout))
	}
	return strings.Join(texts, " ")
}

func TestCronErrorsUseUpstreamWordingAndSuggestAFix(t *testing.T) {
	notInt := func(text string) string {
		return "failed to parse int from " + text + `: strconv.Atoi: parsing "` + text + `": invalid syntax`
	}
	for _, c := range []struct{ expression, message, replacement string }{
		{"", "empty spec string", ""},
		{"0 0 * *", "expected exactly 5 fields, found 4: [0 0 * *]", ""},
		{"0 0 * * * *", "expected exactly 5 fields, found 6: [0 0 * * * *]", "0 * * * *"},
		{"0 0 * * * 2027", "expected exactly 5 fields, found 6: [0 0 * * * 2027]", ""},
		{"0 0 * * * /bin/true", "expected exactly 5 fields, found 6: [0 0 * * * /bin/true]", "0 0 * * *"},
		{"0 0 * * 7", "end of range (7) above maximum (6): 7", "0 0 * * 0"},
		{"0 0 * * 1-7", "end of range (7) above maximum (6): 1-7", "0 0 * * 0-6"},
		{"0 0 * * 5-7", "end of range (7) above maximum (6): 5-7", "0 0 * * 0,5,6"},
		{"0 0 * * sat-sun", "beginning of range (6) beyond end of range (0): sat-sun", "0 0 * * SUN,SAT"},
		{"0 22-2 * * *", "beginning of range (22) beyond end of range (2): 22-2", "0 0-2,22,23 * * *"},
		{"0 0 L * *", notInt("L"), ""},
		{"0 0 15W * *", notInt("15W"), ""},
		{"0 0 * * 2#3", notInt("2#3"), ""},
		{"H * * * *", notInt("H"), ""},
		{"0 0 * * MONDAY", notInt("MONDAY"), "0 0 * * MON"},
		{"0 0 * Sept Monday-Friday", notInt("Sept"), "0 0 * SEP MON-FRI"},
		{"/5 * * * *", notInt(""), "*/5 * * * *"},
		{"60 * * * *", "end of range (60) above maximum (59): 60", ""},
		{"0 0 0 * *", "beginning of range (0) below minimum (1): 0", ""},
		{"*/0 * * * *", "step of range should be a positive number: */0", ""},
		{"1-2-3 * * * *", "too many hyphens: 1-2-3", ""},
		{"*/2/3 * * * *", "too many slashes: */2/3", ""},
		{"@DAILY", "unrecognized descriptor: @DAILY", "@daily"},
		{"@reboot", "unrecognized descriptor: @reboot", ""},
		{"@every 1d", `failed to parse duration @every 1d: time: unknown unit "d" in duration "1d"`, "@every 24h"},
		{"TZ=UTC", "invalid schedule format: no schedule follows the time zone", ""},
		{"TZ=UTC ", "expected exactly 5 fields, found 0: []", ""},
		{"TZ=UTC TZ=UTC", "expected exactly 5 fields, found 1: [TZ=UTC]", ""},
		{"TZ=UTC 0 0 * * 7", "end of range (7) above maximum (6): 7", "TZ=UTC 0 0 * * 0"},
		{"TZ=Paris @daily", "provided bad location Paris: unknown time zone Paris", "TZ=Europe/Paris @daily"},
		{"cron(0 2 ? * 2-6 *)", "expected exactly 5 fields, found 6: [cron(0 2 ? * 2-6 *)]", "0 2 * * MON-FRI"},
		{"cron(0 2 L * ? *)", "expected exactly 5 fields, found 6: [cron(0 2 L * ? *)]", ""},
		{"0 2 ? * 1 *", "expected exactly 5 fields, found 6: [0 2 ? * 1 *]", "0 2 * * SUN"},
		{"0 15 10 ? * 6", "expected exactly 5 fields, found 6: [0 15 10 ? * 6]", "15 10 * * FRI"},
		{"rate(90 minutes)", "expected exactly 5 fields, found 2: [rate(90 minutes)]", "@every 1h30m"},
	} {
		_, refusal := ParseCron(c.expression, time.UTC)
		require.NotNil(t, refusal, c.expression)
		assert.Equal(t, c.message, refusal.Message, c.expression)
		assert.Equal(t, c.replacement, refusal.Replacement, c.expression)
		assert.NotEmpty(t, refusal.Hint, c.expression)
	}
}

// 1 January 2026 is a Thursday.
func TestCronGrammarAndDayFields(t *testing.T) {
	const clock, date = "15:04", "01-02"
	for _, c := range [][3]string{
		{"5/20 * * * *", clock, "00:05 00:25 00:45 01:05"},
		{"*/45 * * * *", clock, "00:45 01:00 01:45"},
		{"*/90 * * * *", clock, "01:00 02:00"},
		{"? ? ? ? ?", clock, "00:01 00:02"},
		{"*-5 * * * *", clock, "00:01 00:02 00:03 00:04 00:05 00:06"},
		{"1,,2, * * * *", clock, "00:01 00:02 01:01"},
		{"+5 007 * * *", clock, "07:05"},
		{"0 0-23/2 * * *", clock, "02:00 04:00"},
		{"0 */2 * * *", clock, "02:00 04:00"},
		{"@hourly", clock, "01:00 02:00"},
		{"@every 1.9s", time.TimeOnly, "00:00:01 00:00:02"},
		{"@every -5m", time.TimeOnly, "00:00:01 00:00:02"},
		{"@yearly", time.DateOnly, "2027-01-01"},
		{"@annually", time.DateOnly, "2027-01-01"},
		{"@monthly", date, "02-01 03-01"},
		{"@weekly", date, "01-04 01-11"},
		{"@daily", date, "01-02 01-03"},
		{"@midnight", date, "01-02 01-03"},
		{"0 3 * * 1", "Mon15:04", "Mon03:00 Mon03:00"},
		{"0 0 * fEb mOn", date, "02-02 02-09"},
		{"0 0 */2 * *", date, "01-03 01-05 01-07 01-09 01-11 01-13 01-15 01-17 01-19 01-21 01-23 01-25 01-27 01-29 01-31 02-01"},
		{"0 0 13 * 5", date, "01-02 01-09 01-13 01-16"},
		{"0 0 */2 * 1", date, "01-03 01-05 01-07 01-09 01-11 01-12"},
		{"0 0 */1 * 1", date, "01-05 01-12"},
		{"0 0 ? * 1", date, "01-05 01-12"},
		{"0 0 *,5 * 1", date, "01-05 01-12 01-19 01-26 02-02 02-09"},
		{"0 0 1-31 * 1", date, "01-02 01-03"},
		{"0 0 13 * 0-6", date, "01-02 01-03"},
		{"0 0 1-7 * */7", date, "01-02 01-03 01-04 01-05 01-06 01-07 01-11 01-18"},
		{"0 0 31 2 1", date, "02-02 02-09"},
		{"CRON_TZ=Asia/Tokyo 0 0 * * *", clock, "15:00"},
	} {
		runs := Take(cronIn(t, "UTC", c[0]), start2026, len(strings.Fields(c[2])))
		assert.Equal(t, c[2], formatted(runs, time.UTC, c[1]), c[0])
	}
}

func TestCronThatNeverFires(t *testing.T) {
	for _, expression := range []string{", * * * *", "* , * * *", "* * , * *", "* * * , *", "* * * * ,", "0 0 31 2 *", "0 0 31 4 *"} {
		c := cronIn(t, "Europe/London", expression)
		assert.Empty(t, Take(c, start2026, 1), expression)
		assert.Equal(t, []string{"never-fires"}, codes(c.Findings(start2026)), expression)
	}
	leapDay := cronIn(t, "UTC", "0 0 29 2 *")
	assert.Empty(t, Take(leapDay, at(t, "2098-12-31"), 1))
	assert.Equal(t, []time.Time{at(t, "2104-02-29")}, Take(leapDay, at(t, "2099-01-01"), 1))
}

// The expected runs come from robfig/cron v3.0.1, or from the calendar where a time zone skips a whole day.
func TestCronAcrossClockChanges(t *testing.T) {
	for _, c := range []struct{ zone, expression, after, runs, codes string }{
		{"America/New_York", "30 2 * * *", "2026-03-07", "03-07T02:30-05 03-09T02:30-04", "lost"},
		{"America/New_York", "30 1 * * *", "2026-11-01", "11-01T01:30-04 11-01T01:30-05 11-02T01:30-05", "doubled"},
		{"America/New_York", "0 2 * * *", "2026-11-01", "11-01T02:00-05 11-02T02:00-05", "lost"},
		{"America/New_York", "0 * * * *", "2026-11-01T04:30Z", "11-01T01:00-04 11-01T01:00-05", ""},
		{"America/New_York", "@every 24h", "2026-03-07T09:00-05:00", "03-08T10:00-04 03-09T10:00-04", ""},
		{"Europe/London", "30 1 * * *", "2026-03-28", "03-28T01:30+00 03-30T01:30+01", "lost doubled"},
		{"Europe/London", "30 1 * * *", "2026-10-25", "10-25T01:30+01 10-25T01:30+00", "lost doubled"},
		{"Australia/Lord_Howe", "45 1 * * *", "2026-04-04", "04-05T01:45+11 04-05T01:45+10", "doubled extra"},
		{"Australia/Lord_Howe", "15 1 * * *", "2026-04-04", "04-05T01:15+11 04-06T01:15+10", ""},
		{"Australia/Lord_Howe", "15 2 * * *", "2026-10-03", "10-05T02:15+11", "lost lost"},
		{"Australia/Lord_Howe", "45 2 * * *", "2026-10-03", "10-04T02:45+11", ""},
		{"Australia/Lord_Howe", "0 9 * * *", "2026-04-04T09:00+11:00", "04-06T09:00+10", "lost"},
		{"Australia/Lord_Howe", "0 9 * * *", "2026-10-03T09:00+10:30", "10-05T09:00+11", "lost"},
		{"Australia/Lord_Howe", "0 9 * * *", "2026-10-04T05:00+11:00", "10-04T09:00+11", "lost"},
		{"America/Sao_Paulo", "0 0 * * *", "2018-11-03", "11-03T00:00-03 11-05T00:00-02", "lost"},
		{"America/Sao_Paulo", "30 23 * * *", "2018-02-17T12:00Z", "02-17T23:30-02 02-17T23:30-03", "doubled"},
		{"America/Sao_Paulo", "0 9 * * 6", "2018-11-01", "11-03T09:00-03 11-04T09:00-02 11-10T09:00-02", "extra"},
		{"Africa/Cairo", "0 0 * * *", "2026-04-22", "04-23T00:00+02 04-25T00:00+03", "lost"},
		{"Africa/Cairo", "30 23 * * *", "2026-10-29", "10-29T23:30+03 10-29T23:30+02", "doubled"},
		{"Africa/Cairo", "0 9 * * 5", "2026-04-17", "04-17T09:00+02 05-01T09:00+03", "lost"},
		{"Africa/Cairo", "0 * * * 5", "2026-04-18", "05-01T00:00+03", "lost"},
		{"Africa/Cairo", "0 9 * * 4", "2026-04-23", "04-23T09:00+02 04-24T09:00+03", "extra"},
		{"America/Santiago", "0 0 * * *", "2026-09-05", "09-05T00:00-04 09-07T00:00-03", "lost"},
		{"America/Santiago", "30 23 * * *", "2026-04-04T12:00Z", "04-04T23:30-03 04-04T23:30-04", "doubled"},
		{"America/Santiago", "0 9 * * 6", "2026-09-05", "09-05T09:00-04 09-06T09:00-03", "extra"},
		{"Pacific/Apia", "0 9 * * 6", "2011-12-28", "12-31T09:00+14 01-07T09:00+14", "skipped-day"},
		{"Pacific/Apia", "0 9 * * *", "2011-12-29", "12-29T09:00-10 12-31T09:00+14", "lost"},
		{"Pacific/Kiritimati", "0 9 * * 1", "1994-12-28", "01-02T09:00+14", "skipped-day"},
		{"Pacific/Kwajalein", "0 9 * * 1", "1993-08-18", "08-23T09:00+12", "skipped-day"},
	} {
		t.Run(c.zone+" "+c.expression, func(t *testing.T) {
			cron, after := cronIn(t, c.zone, c.expression), at(t, c.after)
			assert.Equal(t, c.runs, formatted(Take(cron, after, len(strings.Fields(c.runs))), cron.Zone(), "01-02T15:04-07"))
			assert.Equal(t, c.codes, strings.ReplaceAll(strings.Join(codes(cron.Findings(after)), " "), "clock-change-", ""))
		})
	}
}

func codes(findings []Finding) []string {
	var list []string
	for _, finding := range findings {
		list = append(list, finding.Code.String())
	}
	return list
}

func TestCronFindings(t *testing.T) {
	for _, c := range []struct{ zone, expression, code, says, replacement string }{
		{"America/New_York", "30 2 * * *", "clock-change-lost", "02:30 on Sun 8 Mar 2026", "30 3 * * *"},
		{"America/New_York", "30 1 * * *", "clock-change-doubled", "01:30 on Sun 1 Nov 2026", "30 3 * * *"},
		{"America/Santiago", "0 9 * * 6", "clock-change-extra", "09:00 on Sun 6 Sep 2026", ""},
		{"Africa/Cairo", "0 9 * * 5", "clock-change-lost", "09:00 on Fri 24 Apr 2026", ""},
		{"UTC", "0 0 13 * 5", "both-day-fields", "every Friday and on the 13th", ""},
		{"UTC", "0 0 1-31 * 1", "both-day-fields", "The day of week field has no effect", "0 0 * * 1"},
		{"UTC", "*/45 * * * *", "uneven-step", "one gap is 15 minutes", "@every 45m"},
		{"UTC", "*/45 9 * * *", "uneven-step", "minutes 0 and 45", ""},
		{"UTC", "*/90 * * * *", "uneven-step", "only minute 0", "@every 1h30m"},
		{"UTC", "0 */5 * * *", "uneven-step", "one gap is 4 hours", "@every 5h"},
		{"UTC", "0 0 */2 * *", "uneven-step", "each month", ""},
	} {
		findings := cronIn(t, c.zone, c.expression).Findings(start2026)
		require.Equal(t, []string{c.code}, codes(findings), c.expression)
		assert.Contains(t, findings[0].Message, c.says)
		assert.Equal(t, c.replacement, findings[0].Replacement, c.expression)
	}
	for _, expression := range []string{"*/15 * * * *", "5/20 * * * *", "0 9-17/5 * * 1-5", "30 2 * * 1", "@daily", "0 0 1 */3 *"} {
		assert.Empty(t, cronIn(t, "America/New_York", expression).Findings(start2026), expression)
	}
}

func TestShortestGap(t *testing.T) {
	for expression, gap := range map[string]time.Duration{
		"*/45 * * * *": 15 * time.Minute, "0 1,23 * * *": 2 * time.Hour, "0 1,23 * * 1": 22 * time.Hour,
		"0 0 */2 * *": day, "0 0 1 * *": 28 * day, "0 0 29 2 *": 1461 * day, "0 0 30 2 *": 0, "@every 90s": 90 * time.Second,
	} {
		assert.Equal(t, gap, cronIn(t, "Europe/London", expression).ShortestGap(start2026), expression)
	}
}

func TestShiftedStaysWithinTheDay(t *testing.T) {
	for expression, want := range map[string]string{
		"30 2 * * MON": "30 4 * * MON", "@weekly": "0 2 * * 0", "TZ=UTC 0 1 * * *": "TZ=UTC 0 3 * * *",
		"0 22 * * *": "", "0 1,2 * * *": "", "@every 1h": "",
	} {
		got, ok := cronIn(t, "UTC", expression).Shifted(2 * time.Hour)
		assert.Equal(t, want, got)
		assert.Equal(t, want != "", ok)
	}
}

func BenchmarkCronNext(b *testing.B) {
	c := cronIn(b, "America/New_York", "*/5 * * * *")
	for run := start2026; b.Loop(); {
		run, _ = c.Next(run)
		if run.Year() > 2026 {
			run = start2026
		}
	}
}

func BenchmarkCronParseAndFindings(b *testing.B) {
	for _, expression := range []string{"30 2 * * *", "*/15 9-17 * * 1-5"} {
		b.Run(expression, func(b *testing.B) {
			for b.Loop() {
				cronIn(b, "America/New_York", expression).Findings(start2026)
			}
		})
	}
}
