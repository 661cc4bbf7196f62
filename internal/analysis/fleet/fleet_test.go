package fleet_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
)

const day = 24 * time.Hour

// saturday is the day before the clocks in New York go forward.
var saturday = time.Date(2027, 3, 13, 0, 30, 0, 0, time.UTC)

func draw(t *testing.T, start time.Time, span time.Duration, documents ...string) *fleet.Picture {
	input := load.NewLoader().Load(manifest.File{Text: strings.Join(documents, "\n---\n")})
	require.Empty(t, input.Refused)
	return fleet.New(result.Finish(sim.New(input, sim.Options{Now: start})), start, span).Finish()
}

// cronJob returns a CronJob whose pods each run for 10m, and request 100m of CPU and 1Mi of memory.
func cronJob(name, schedule, jobFields string) string {
	return fmt.Sprintf(`{apiVersion: batch/v1, kind: CronJob, metadata: {name: %s}, spec: {schedule: %q, jobTemplate: {spec: {%s template: {
  metadata: {annotations: {kubewhen/runtime: 10m}},
  spec: {restartPolicy: Never, containers: [{name: c, image: i, resources: {requests: {cpu: 100m, memory: 1Mi}}}]}}}}}}`, name, schedule, jobFields)
}

func TestOnlyIdenticalCrontabSchedulesShareTheirRuns(t *testing.T) {
	picture := draw(t, saturday, day, "0 * * * * /bin/a\n0 */6 * * * /bin/b\n0 * * * * /bin/c\nCRON_TZ=Asia/Tokyo\n0 */6 * * * /bin/d\n")
	var runs, firstHours []int
	for _, row := range picture.Rows {
		runs, firstHours = append(runs, row.Runs), append(firstHours, row.First.UTC().Hour())
	}
	assert.Equal(t, []int{24, 4, 24, 4}, runs)
	assert.Equal(t, []int{1, 6, 1, 3}, firstHours)
	assert.EqualValues(t, 3, picture.MostJobs.Jobs)
}

func TestAJobRequestsWhatItsParallelPodsRequest(t *testing.T) {
	for fields, pods := range map[string]int64{
		"":                                1,
		"completions: 5,":                 1,
		"parallelism: 3,":                 3,
		"parallelism: 3, completions: 5,": 3,
		"parallelism: 5, completions: 2,": 2,
	} {
		picture := draw(t, saturday, day, cronJob("a", "0 12 * * *", fields))
		assert.Equal(t, fleet.Demand{Jobs: 1, CPU: pods * 100, Memory: pods << 20}, picture.Rows[0].Each, fields)
	}
}

func TestThePeakIsTheFirstMinuteWithTheHighestDemand(t *testing.T) {
	for name, c := range map[string]struct {
		second, secondFields string
		jobs, cpu            int64
		jobsAt, cpuAt        string
	}{
		"the runs overlap":                    {"5 12 * * *", "", 2, 200, "12:05", "12:05"},
		"one starts as the other ends":        {"10 12 * * *", "", 1, 100, "12:00", "12:00"},
		"a later Job requests more by itself": {"0 15 * * *", "parallelism: 4,", 1, 400, "12:00", "15:00"},
		"the schedules are the same":          {"0 12 * * *", "", 2, 200, "12:00", "12:00"},
	} {
		picture := draw(t, saturday, day, cronJob("a", "0 12 * * *", ""), cronJob("b", c.second, c.secondFields))
		assert.Equal(t, []any{c.jobs, c.jobsAt, c.cpu, c.cpuAt, c.cpuAt}, []any{picture.MostJobs.Jobs, picture.MostJobs.At.Format("15:04"),
			picture.MostCPU.CPU, picture.MostCPU.At.Format("15:04"), picture.MostMemory.At.Format("15:04")}, name)
	}
}

func TestARowIsBusyForAsLongAsItsJobRuns(t *testing.T) {
	const minutesPerColumn = 2
	picture := draw(t, saturday, day, cronJob("a", "30 12 * * *", "completions: 3,"))
	var busy, loaded []int
	for column := range fleet.Columns {
		if picture.Rows[0].Busy[column] {
			busy = append(busy, column)
		}
		if picture.Load[column].Jobs == 1 {
			loaded = append(loaded, column)
		}
	}
	assert.Equal(t, 12*60/minutesPerColumn, busy[0])
	assert.Len(t, busy, 30/minutesPerColumn)
	assert.Equal(t, busy, loaded)
}

func TestAWindowOverlapsWhatRunsWhileItIsOpen(t *testing.T) {
	const window = `aws ssm create-maintenance-window --name patch --schedule "cron(0 12 * * ? *)" --duration 2 --cutoff 0 --allow-unassociated-targets`
	for schedule, overlaps := range map[string]int{"50 11 * * *": 0, "55 11 * * *": 1, "59 13 * * *": 1, "0 14 * * *": 0} {
		picture := draw(t, saturday, day, window, cronJob("a", schedule, ""))
		assert.Len(t, picture.Overlaps[picture.Rows[0].Schedule], overlaps, schedule)
		assert.Zero(t, picture.Rows[0].Each)
		assert.EqualValues(t, 1, picture.MostJobs.Jobs, "a window must not count as a Job")
	}
}

func TestADSTChangeMovesLosesOrDoublesRuns(t *testing.T) {
	autumn := time.Date(2027, 11, 6, 0, 30, 0, 0, time.UTC)
	for _, c := range []struct {
		schedule      string
		start         time.Time
		moved         time.Duration
		lost, doubled int
	}{
		{"0 9 * * *", saturday, -time.Hour, 0, 0},
		{"0 9 * * *", autumn, time.Hour, 0, 0},
		{"30 2 * * *", saturday, -time.Hour, 1, 0},
		{"30 1 * * *", autumn, time.Hour, 0, 1},
		{"*/10 * * * *", saturday, 0, 0, 0},
		{"@every 5h", saturday, 0, 0, 0},
	} {
		picture := draw(t, c.start, 7*day, "CRON_TZ=America/New_York "+c.schedule)
		require.Len(t, picture.Changes, 1, c.schedule)
		change := picture.Changes[0]
		assert.Equal(t, []any{c.moved, c.moved != 0, c.lost, c.doubled}, []any{picture.Rows[0].Moved, change.Moved == 1, change.Lost, change.Doubled}, c.schedule)
	}
}
