package schedule

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/text/problem"
)

func window(t testing.TB, spec WindowSpec) *Window {
	t.Helper()
	spec.Bare = spec.Name == ""
	w, refusals := ParseWindow(spec)
	require.Empty(t, refusals, spec.Schedule)
	return w
}

func bare(t testing.TB, expression string) *Window {
	return window(t, WindowSpec{Schedule: expression})
}

func count(n int64) *int64 { return &n }

func opens(w *Window, from time.Time, n int) []time.Time {
	return Take(w.From(from), from.Add(-time.Nanosecond), n)
}

func patchTuesday() WindowSpec {
	return WindowSpec{Name: "patch", Schedule: "cron(0 30 23 ? * TUE#3 *)", ScheduleOffset: count(2), Duration: count(4), Cutoff: count(1)}
}

// Quartz 2.3.2 and an independent calendar search agree on these results.
func TestAWSCronAgreesWithQuartz(t *testing.T) {
	data, err := os.ReadFile("../../tests/cases/aws-cron.jsonl")
	require.NoError(t, err)
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	require.Len(t, lines, 300)
	for _, line := range lines {
		var c struct {
			Schedule, TimeZone string
			After              time.Time
			Next               []string
		}
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		w := window(t, WindowSpec{Schedule: c.Schedule, ScheduleTimezone: c.TimeZone})
		assert.Equal(t, strings.Join(c.Next, " "), formatted(opens(w, c.After, 5), time.UTC, time.RFC3339), line)
	}
}

// Each case lists the first two runs after the start of Thursday 1 January 2026.
func TestAWSExpressions(t *testing.T) {
	for expression, want := range map[string]string{
		"cron(30 09 ? * * *)":          "01-01T09:30 01-02T09:30",
		"cron(0 10 * * ? *)":           "01-01T10:00 01-02T10:00",
		"cron(0 18 ? * MON-FRI *)":     "01-01T18:00 01-02T18:00",
		"cron(0 8 1 * ? *)":            "01-01T08:00 02-01T08:00",
		"cron(0 2 L * ? *)":            "01-31T02:00 02-28T02:00",
		"cron(0/15 * * * ? *)":         "01-01T00:15 01-01T00:30",
		"cron(0/5 8-17 ? * MON-FRI *)": "01-01T08:00 01-01T08:05",
		"cron(0 2 ? 1/1 THU#3 *)":      "01-15T02:00 02-19T02:00",
		"cron(15 10 ? * 6L *)":         "01-30T10:15 02-27T10:15",
		"cron(0 0 ? * 3L *)":           "01-27T00:00 02-24T00:00",
		"cron(0 0 22 ? * SAT *)":       "01-03T22:00 01-10T22:00",
		"cron(0 0 0 21 1/1 ? *)":       "01-21T00:00 02-21T00:00",
		"cron(0 0/8 * * ? *)":          "01-01T08:00 01-01T16:00",
		"cron(0 */30 * * * ? *)":       "01-01T00:30 01-01T01:00",
		"cron(0 15 10 ? * MON-FRI)":    "01-01T10:15 01-02T10:15",
		"cron(0 0 2 L * ?)":            "01-31T02:00 02-28T02:00",
		"cron(0 2 LW * ? *)":           "01-30T02:00 02-27T02:00",
		"cron(0 2 L-2 * ? *)":          "01-29T02:00 02-26T02:00",
		"cron(0 2 1W 8,11 ? *)":        "08-03T02:00 11-02T02:00",
		"cron(0 2 31W 4-7 ? *)":        "05-29T02:00 07-31T02:00",
		"cron(0 2 ? * sat-sun *)":      "01-03T02:00 01-04T02:00",
		"cron(0 2 ? JUL WED *)":        "07-01T02:00 07-08T02:00",
		"rate(5 minutes)":              "01-01T00:05 01-01T00:10",
		"rate(1 hour)":                 "01-01T01:00 01-01T02:00",
		"rate(25 days)":                "01-26T00:00 02-20T00:00",
	} {
		assert.Equal(t, want, formatted(opens(bare(t, expression), start2026, 2), time.UTC, "01-02T15:04"), expression)
	}
}

func TestWindowsFromTheAWSGuide(t *testing.T) {
	firstRun := func(spec WindowSpec, from string) string {
		w := window(t, spec)
		open := opens(w, at(t, from), 1)[0]
		cutoff, end, _ := w.Run(open)
		return open.In(w.Zone()).Format(minuteLayout) + " " + formatted([]time.Time{cutoff, end}, w.Zone(), "15:04")
	}
	assert.Equal(t, "2021-01-06T09:00-08:00 11:00 12:00", firstRun(WindowSpec{
		Schedule: "cron(0 09 ? * WED *)", ScheduleTimezone: "America/Los_Angeles", StartDate: "2021-01-01T00:00:00-08:00",
		Duration: count(3), Cutoff: count(1),
	}, "2020-06-01"))
	assert.Equal(t, "2020-07-07T15:55Z 18:55 20:55", firstRun(WindowSpec{
		Schedule: "at(2020-07-07T15:55:00)", ScheduleTimezone: "etc/UTC", Duration: count(5), Cutoff: count(2),
	}, "2020-06-01"))
	assert.Equal(t, "2026-01-22T23:30Z 02:30 03:30", firstRun(patchTuesday(), "2026-01-01"))
	assert.Equal(t, "2024-03-12T09:00-05:00 09:00 09:00",
		firstRun(WindowSpec{Schedule: "cron(0 9 * * ? *)", ScheduleTimezone: "America/Chicago"}, "2024-03-11T18:00Z"))

	weekly := window(t, WindowSpec{
		Schedule: "rate(7 days)", ScheduleTimezone: "Asia/Tokyo", StartDate: "2019-01-01T00:03:15+09:00", EndDate: "2019-06-30T00:06:15+09:00",
	})
	runs := opens(weekly, at(t, "2018-06-01"), 99)
	require.Len(t, runs, 26)
	assert.Equal(t, "2019-06-25T00:03:15+09:00", formatted(runs[25:], weekly.Zone(), time.RFC3339))
}

func TestWindowBoundsAndAnchors(t *testing.T) {
	const daily, patch = "cron(0 0 * * ? *)", "cron(0 0 ? * TUE#5 *)" // 30 December 2025 is a fifth Tuesday
	for name, c := range map[string]struct {
		spec WindowSpec
		runs string
	}{
		"a cron time at creation is too late": {WindowSpec{Schedule: daily}, "01-02T00:00 01-03T00:00 01-04T00:00"},
		"both dates are inclusive":            {WindowSpec{Schedule: daily, StartDate: "2026-01-01T00:00Z", EndDate: "2026-01-02"}, "01-01T00:00 01-02T00:00"},
		"a past StartDate is replaced":        {WindowSpec{Schedule: "rate(2 days)", StartDate: "2025-06-01T07:00Z"}, "01-03T00:00 01-05T00:00 01-07T00:00"},
		"NextExecutionTime anchors a rate":    {WindowSpec{Schedule: "rate(2 days)", Live: true, NextExecutionTime: "2025-12-31T09:00-05:00"}, "01-02T14:00 01-04T14:00 01-06T14:00"},
		"CreatedDate anchors a rate":          {WindowSpec{Schedule: "rate(1 day)", Live: true, CreatedDate: "3600.5"}, "01-01T01:00 01-02T01:00 01-03T01:00"},
		"a new window skips a past cron day":  {WindowSpec{Schedule: patch, ScheduleOffset: count(3)}, "04-03T00:00 07-03T00:00 10-02T00:00"},
		"an existing window keeps that run":   {WindowSpec{Schedule: patch, ScheduleOffset: count(3), Live: true}, "01-02T00:00 04-03T00:00 07-03T00:00"},
		"a disabled window has no runs":       {WindowSpec{Schedule: daily, Disabled: true}, ""},
		"at is read in the zone":              {WindowSpec{Schedule: "at(2026-07-07T13:15:00)", ScheduleTimezone: "America/Los_Angeles"}, "07-07T20:15"},
		"a missing time is skipped":           {WindowSpec{Schedule: "cron(0 2 7-9 3 ? 2026)", ScheduleTimezone: "America/New_York"}, "03-07T07:00 03-09T06:00"},
		"a repeated time runs once":           {WindowSpec{Schedule: "cron(30 1 25 10 ? 2026)", ScheduleTimezone: "Europe/London"}, "10-25T00:30"},
	} {
		assert.Equal(t, c.runs, formatted(opens(window(t, c.spec), start2026, 3), time.UTC, "01-02T15:04"), name)
	}
}

func TestScheduleErrorsSuggestAFix(t *testing.T) {
	for expression, replacement := range map[string]string{
		"0 2 * * 1-5": "cron(0 2 ? * MON-FRI *)", "cron(0 2 * * 7)": "cron(0 2 ? * SUN *)", "@daily": "cron(0 0 * * ? *)",
		"@every 48h": "rate(2 days)", "0 2 ? * SUN *": "cron(0 2 ? * SUN *)", "cron(0 2 ? * 1)": "cron(0 2 ? * 1 *)",
		"cron(0 2 * * * *)": "cron(0 2 * * ? *)", "cron(0 2 * * Monday *)": "cron(0 2 ? * MON *)", "cron(0 2 ? * ? *)": "cron(0 2 * * ? *)",
		"cron(0 2 ? * 0 *)": "cron(0 2 ? * SUN *)", "Cron (0 2 L * ? *": "cron(0 2 L * ? *)", "rate(1 hours)": "rate(1 hour)",
		"rate(5 hour)": "rate(5 hours)", "rate(2 weeks)": "rate(14 days)", "at(2030-01-01 10:00)": "at(2030-01-01T10:00:00)",
		"": "", "0 0 13 * 5": "", "@every 30s": "", "cron(0 2 1 * MON *)": "", "cron(60 2 * * ? *)": "", "cron(0 2 ? * 8 *)": "",
		"cron(0 2 ? * 2#6 *)": "", "cron(0 2 ? * 2#1,3#2 *)": "", "cron(0 2 1,L * ? *)": "", "cron(0 2 * * ? 3000)": "",
		"cron(0/0 2 * * ? *)": "", "rate(0 days)": "", "rate(999999 days)": "", "at(2030-02-30T10:00:00)": "", "at(2030-01-01T10:00:00Z)": "",
	} {
		_, refusals := ParseWindow(WindowSpec{Schedule: expression, Bare: true})
		require.Len(t, refusals, 1, expression)
		assert.Equal(t, "Schedule", refusals[0].Field)
		assert.Equal(t, replacement, refusals[0].Replacement, expression)
	}
}

func TestWindowLimits(t *testing.T) {
	for _, c := range []struct {
		field string
		spoil func(*WindowSpec)
	}{
		{"Name", func(s *WindowSpec) { s.Name = "ab" }},
		{"Name", func(s *WindowSpec) { s.Name = "my window" }},
		{"Name", func(s *WindowSpec) { s.Name = strings.Repeat("a", 129) }},
		{"Schedule", func(s *WindowSpec) { s.Schedule = "cron(" + strings.Repeat("1,", 130) + "1 2 * * ? *)" }},
		{"ScheduleTimezone", func(s *WindowSpec) { s.ScheduleTimezone = "Berlin" }},
		{"StartDate", func(s *WindowSpec) { s.StartDate = "01/02/2026" }},
		{"EndDate", func(s *WindowSpec) { s.EndDate = "2026-02-30" }},
		{"ScheduleOffset", func(s *WindowSpec) { s.ScheduleOffset = count(0) }},
		{"ScheduleOffset", func(s *WindowSpec) { s.ScheduleOffset = count(7) }},
		{"ScheduleOffset", func(s *WindowSpec) { s.Schedule = "rate(7 days)" }},
		{"Duration", func(s *WindowSpec) { s.Duration = nil }},
		{"Duration", func(s *WindowSpec) { s.Duration = count(25) }},
		{"Cutoff", func(s *WindowSpec) { s.Cutoff = nil }},
		{"Cutoff", func(s *WindowSpec) { s.Cutoff = count(4) }},
	} {
		spec := patchTuesday()
		c.spoil(&spec)
		_, refusals := ParseWindow(spec)
		require.Len(t, refusals, 1, c.field)
		assert.Equal(t, c.field, refusals[0].Field)
	}
}

func TestWindowFindings(t *testing.T) {
	const losAngeles = "America/Los_Angeles"
	for _, c := range []struct {
		spec       WindowSpec
		code, says string
	}{
		{WindowSpec{Schedule: "cron(0 2 ? * SUN *)", ScheduleTimezone: losAngeles}, "clock-change-lost", "02:00 on Sun 8 Mar 2026"},
		{WindowSpec{Schedule: "cron(30 1 ? * SUN *)", ScheduleTimezone: losAngeles}, "clock-change-repeated", "01:30 on Sun 1 Nov 2026"},
		{WindowSpec{Schedule: "cron(0 23 ? * SAT *)", ScheduleTimezone: losAngeles, Duration: count(4)}, "assumed", "elapsed hours"},
		{WindowSpec{Schedule: "rate(7 days)", ScheduleTimezone: losAngeles, StartDate: "2026-02-01T00:00Z"}, "assumed", "assumed to last exactly 24h"},
		{WindowSpec{Schedule: "at(2026-07-07T13:15:00)", ScheduleTimezone: losAngeles}, "assumed", losAngeles},
		{WindowSpec{Schedule: "rate(7 days)"}, "assumed", "one interval after creation"},
		{WindowSpec{Schedule: "cron(0 2 3W * ? *)"}, "assumed", "nearest"},
		{WindowSpec{Schedule: "cron(0 2 * * ? *)", StartDate: "2026-02-01"}, "assumed", "UTC"},
		{WindowSpec{Schedule: "cron(0 2 30 2 ? *)"}, "never-fires", "never occurs"},
		{WindowSpec{Schedule: "cron(0 2 * * ? *)", StartDate: "2027-01-01", EndDate: "2026-06-01"}, "never-fires", "before `StartDate`"},
		{WindowSpec{Schedule: "cron(0/45 * * * ? *)"}, "uneven-step", "rate(45 minutes)"},
		{WindowSpec{Schedule: "cron(0/2 * * * ? *)"}, "too-frequent", "2m apart"},
		{WindowSpec{Schedule: "cron(0 0/2 * * ? *)", Duration: count(3)}, "window-overlap", "after 2h"},
		{WindowSpec{Schedule: "cron(0 2 ? * 7 *)"}, "weekday-number", "`7` means Saturday"},
		{WindowSpec{Schedule: "cron(0 15 10 ? * MON)"}, "old-cron-form", "seconds first"},
		{WindowSpec{Schedule: "cron(0 2 ? * TUE *)", ScheduleOffset: count(3)}, "offset-skipped", "Fri 2 Jan 2026"},
		{WindowSpec{Schedule: "cron(0 2 * * ? *)", Live: true, NextExecutionTime: "2026-01-01T03:00Z"}, "next-execution-differs", "follow the schedule"},
		{WindowSpec{Schedule: "at(2020-07-07T15:55:00)"}, "window-past", "in the past"},
		{WindowSpec{Schedule: "rate(7 days)", EndDate: "2019-06-30T00:06:15+09:00"}, "window-past", "expired on 30 Jun 2019. Extend `EndDate`"},
		{WindowSpec{Schedule: "cron(0 2 1 6 ? *)", EndDate: "2026-03-01", Terraform: true}, "window-past", "before it expires on 1 Mar 2026. Extend `end_date`"},
		{WindowSpec{Schedule: "rate(1 day)", Disabled: true}, "window-disabled", "never opens"},
	} {
		findings := slices.DeleteFunc(window(t, c.spec).Findings(start2026), func(f Finding) bool { return f.Code == problem.ActivePeriod })
		require.Equal(t, []string{c.code}, codes(findings), c.spec.Schedule)
		assert.Contains(t, findings[0].Message, c.says)
	}
	assert.Empty(t, window(t, patchTuesday()).Findings(start2026))
}

func TestPastOffersAStartThatShowsTheRuns(t *testing.T) {
	for _, c := range []struct {
		spec  WindowSpec
		first string
	}{
		{WindowSpec{Schedule: "at(2020-07-07T15:55:00)"}, "2020-07-07T15:55Z"},
		{WindowSpec{Schedule: "cron(0 0 1 1 ? 2020)"}, "2020-01-01T00:00Z"},
		{WindowSpec{Schedule: "cron(0 0 1 1 ? *)", EndDate: "2020-06-01"}, "2020-01-01T00:00Z"},
		{WindowSpec{Schedule: "rate(7 days)", StartDate: "2019-01-01T03:00Z", EndDate: "2019-06-30"}, "2019-01-01T03:00Z"},
	} {
		w := window(t, c.spec)
		start, past := w.Past(start2026)
		require.True(t, past, c.spec.Schedule)
		assert.Equal(t, c.first, formatted(opens(w, start, 1), time.UTC, minuteLayout))
	}
	for _, expression := range []string{"rate(1 day)", "cron(0 0 30 2 ? *)"} {
		_, past := bare(t, expression).Past(start2026)
		assert.False(t, past, expression)
	}
}
