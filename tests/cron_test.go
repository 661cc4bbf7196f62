package tests

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
)

// eachRecording simulates the first file of each archive. It passes the report to check, with the lines of the other files.
func eachRecording(t *testing.T, folder string, count int, check func(t *testing.T, name string, r *report.Report, observed [][]string)) {
	paths, err := filepath.Glob("cases/" + folder + "/*.txtar")
	require.NoError(t, err)
	require.Len(t, paths, count)
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		t.Run(name, func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			require.NoError(t, err)
			var observed [][]string
			for _, file := range archive.Files[1:] {
				observed = append(observed, strings.FieldsFunc(string(file.Data), func(c rune) bool { return c == '\n' }))
			}
			check(t, name, simulateAt(t, "2027-01-01T00:00:00Z", string(archive.Files[0].Data)), observed)
		})
	}
}

// simulateAt simulates an input, and fails the test if the input has errors.
func simulateAt(t *testing.T, now, text string) *report.Report {
	t.Helper()
	start, err := time.Parse(time.RFC3339, now)
	require.NoError(t, err)
	r := engine.Evaluate(text, engine.Options{Now: start, Firings: 200})
	require.False(t, r.HasErrors(), "%v", r.Diagnostics)
	return r
}

func recordedSeconds(t *testing.T, text string) float64 {
	seconds, err := strconv.ParseFloat(text, 64)
	require.NoError(t, err)
	return seconds
}

func TestRecordedCronJobs(t *testing.T) {
	const slowestReaction = 1.5 // The recorded cluster reacted within this many seconds.
	eachRecording(t, "cron", 18, func(t *testing.T, _ string, r *report.Report, observed [][]string) {
		schedule, events := r.Schedules[0], []string{}
		moments := map[string]time.Time{}
		for _, f := range slices.Concat(schedule.CaughtUp, schedule.Firings) {
			if f.Job != "" {
				moments["jobCreated "+f.Job+" "+f.ScheduledTimestamp] = f.StartedAt
			}
		}
		for _, e := range r.Events {
			if job, deleted := strings.CutPrefix(e.Message, "Deleted job "); deleted {
				moments["jobDeleted "+job] = e.At
			} else if e.Reason == "Completed" {
				moments["jobComplete "+strings.TrimPrefix(e.Object, "Job/default/")] = e.At
			}
			if e.Object == schedule.Object {
				events = append(events, e.Type+" "+e.Reason+" "+e.Message)
			}
		}
		assert.Len(t, moments, len(observed[0]))
		for _, line := range observed[0] {
			seconds, what, _ := strings.Cut(line, " ")
			if assert.Contains(t, moments, what) {
				assert.InDelta(t, slowestReaction/2, recordedSeconds(t, seconds)-moments[what].Sub(r.Start).Seconds(), slowestReaction/2, what)
			}
		}
		slices.Sort(events)
		assert.Equal(t, observed[1], slices.Compact(events))
		last := ""
		if !schedule.LastScheduleTime.IsZero() {
			last = schedule.LastScheduleTime.Format(time.RFC3339)
		}
		assert.Equal(t, strings.Join(observed[2], ""), last)
	})
}

func cronJobText(name, schedule, fields string) string {
	return fmt.Sprintf(`{apiVersion: batch/v1, kind: CronJob, metadata: {name: %s}, spec: {schedule: %q, %s
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}}}
`, name, schedule, fields)
}

func cronMoments(firings []report.Firing, layout string) (moments []string) {
	for _, f := range firings {
		moments = append(moments, f.At.Format(layout))
	}
	return moments
}

func TestWorkedCronSchedules(t *testing.T) {
	everySecondHour := []string{"Fri 1 Jan 02:00", "Fri 1 Jan 04:00", "Fri 1 Jan 06:00"}
	for schedule, expected := range map[string][]string{
		"0 3 * * 1":      {"Mon 4 Jan 03:00", "Mon 11 Jan 03:00", "Mon 18 Jan 03:00"},
		"0 0 13 * 5":     {"Fri 8 Jan 00:00", "Wed 13 Jan 00:00", "Fri 15 Jan 00:00"},
		"0 0-23/2 * * *": everySecondHour,
		"0 */2 * * *":    everySecondHour,
	} {
		r := simulateAt(t, "2027-01-01T00:30:00Z", cronJobText("tick", schedule, ""))
		assert.Equal(t, expected, cronMoments(r.Schedules[0].Firings[:3], "Mon 2 Jan 15:04"), schedule)
	}
}

func TestWorkedControllerOutage(t *testing.T) {
	const outage = "---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {duration: 112m30s, events: [{outage: controller-manager, for: 112m}]}}"
	for fields, warned := range map[string]bool{"": true, "startingDeadlineSeconds: 200,": false} {
		r := simulateAt(t, "2027-01-01T08:29:00Z", cronJobText("tick", "* * * * *", fields)+outage)
		started := slices.DeleteFunc(r.Schedules[0].Firings, func(f report.Firing) bool { return f.Job == "" })
		require.Equal(t, []string{"10:21"}, cronMoments(started, "15:04"), fields)
		assert.Equal(t, started[0].At, started[0].StartedAt)
		assert.Equal(t, warned, slices.ContainsFunc(r.Events, func(e report.Event) bool { return e.Reason == "TooManyMissedTimes" }), fields)
	}
}

func TestWorkedCronJobRejections(t *testing.T) {
	for text, message := range map[string]string{
		cronJobText("tick", "CRON_TZ=UTC 0 * * * *", ""):      "cannot use TZ or CRON_TZ in schedule",
		cronJobText(strings.Repeat("a", 53), "0 * * * *", ""): "must be no more than 52 characters",
	} {
		r := engine.Evaluate(text, engine.Options{Now: time.Unix(0, 0)})
		require.True(t, r.HasErrors())
		assert.Contains(t, r.Diagnostics[0].Message, message)
		assert.Empty(t, r.Schedules)
	}
	assert.Len(t, simulateAt(t, "2027-01-01T00:00:00Z", cronJobText(strings.Repeat("a", 52), "0 * * * *", "")).Schedules, 1)
}

func TestWorkedMaintenanceWindows(t *testing.T) {
	const command = "aws ssm create-maintenance-window --name patching --allow-unassociated-targets "
	for _, c := range []struct {
		now, flags, first, cutoff, end, last string
		runs                                 int
	}{
		{
			now:   "2020-12-01T00:00:00Z",
			flags: `--schedule "cron(0 09 ? * WED *)" --schedule-timezone America/Los_Angeles --start-date 2021-01-01T00:00:00-08:00 --duration 3 --cutoff 1`,
			first: "2021-01-06T09:00:00-08:00", cutoff: "2021-01-06T11:00:00-08:00", end: "2021-01-06T12:00:00-08:00",
		},
		{
			now:   "2018-12-01T00:00:00Z",
			flags: `--schedule "rate(7 days)" --schedule-timezone Asia/Tokyo --start-date 2019-01-01T00:03:15+09:00 --end-date 2019-06-30T00:06:15+09:00 --duration 2 --cutoff 1`,
			first: "2019-01-01T00:03:15+09:00", last: "2019-06-25T00:03:15+09:00", runs: 26,
		},
		{
			now:   "2020-07-01T00:00:00Z",
			flags: `--schedule "at(2020-07-07T15:55:00)" --duration 5 --cutoff 2`,
			first: "2020-07-07T15:55:00Z", cutoff: "2020-07-07T18:55:00Z", end: "2020-07-07T20:55:00Z", runs: 1,
		},
		{now: "2026-01-01T00:00:00Z", flags: `--schedule "cron(0 30 23 ? * TUE#3 *)" --schedule-offset 2 --duration 4 --cutoff 1`, first: "2026-01-22T23:30:00Z"},
		{now: "2026-01-01T00:00:00Z", flags: `--schedule "cron(0 30 23 ? * THU#3 *)" --duration 4 --cutoff 1`, first: "2026-01-15T23:30:00Z"},
	} {
		firings := simulateAt(t, c.now, command+c.flags).Schedules[0].Firings
		require.NotEmpty(t, firings, c.flags)
		actual := []time.Time{firings[0].At, firings[0].Cutoff, firings[0].End, firings[len(firings)-1].At}
		for i, text := range []string{c.first, c.cutoff, c.end, c.last} {
			if text != "" {
				expected, err := time.Parse(time.RFC3339, text)
				require.NoError(t, err)
				assert.Equal(t, expected.UTC(), actual[i], c.flags)
			}
		}
		if c.runs > 0 {
			assert.Len(t, firings, c.runs, c.flags)
		}
	}

	past := simulateAt(t, "2027-01-01T00:00:00Z", command+`--schedule "at(2020-07-07T15:55:00)" --duration 5 --cutoff 2`)
	assert.Empty(t, past.Schedules[0].Firings)
	assert.Contains(t, fmt.Sprint(past.Diagnostics), "past")
}
