package tests

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

const fateStart = "2027-03-13T09:35:00Z"

// fateJob returns a CronJob whose pods run for the given runtime. If runtime is "", the simulation assumes one.
func fateJob(name, schedule, runtime, fields string, cpu int) string {
	if runtime != "" {
		runtime = "metadata: {annotations: {kubewhen/runtime: " + runtime + "}}, "
	}
	return fmt.Sprintf("{apiVersion: batch/v1, kind: CronJob, metadata: {name: %s}, spec: {schedule: %q, %s jobTemplate: {spec: {template: {%s"+
		"spec: {restartPolicy: Never, containers: [{name: c, image: i, resources: {requests: {cpu: %d}}}]}}}}}}\n---\n", name, schedule, fields, runtime, cpu)
}

func fateScenario(spec string) string {
	return "{apiVersion: kubewhen/v1, kind: Scenario, spec: {" + spec + "}}\n"
}

func fateRun(text string) *result.Run {
	now, _ := time.Parse(time.RFC3339, fateStart)
	return result.Finish(sim.New(inputLoad(text), sim.Options{Now: now}))
}

func TestALongerSimulationDoesNotChangeTheOutcomeOfARun(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 20))
		pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		minutes := func(most int) string { return fmt.Sprint(1+random.IntN(most), "m") }
		text := fateJob("job", pick("*/30 * * * *", "*/7 * * * *", "5,10,50 * * * *", "0 * * * *"), minutes(70),
			pick("", "concurrencyPolicy: Forbid,", "concurrencyPolicy: Forbid,", "concurrencyPolicy: Replace,")+
				pick("", "", "startingDeadlineSeconds: 300,", "startingDeadlineSeconds: 1200,")+pick("", "", "", "suspend: true,"), 0)
		events := pick("", "", "{at: "+minutes(150)+`, run: "kubectl patch cronjob job -p '{\"spec\":{\"suspend\":`+pick("true", "false")+`}}'"}`,
			"{at: "+minutes(100)+", outage: controller-manager, for: "+minutes(50)+"}", "{at: "+minutes(100)+", fail: {zone: "+pick("a", "b", "c")+"}}")
		firings := func(duration string) []report.Firing {
			return simulateAt(t, fateStart, text+fateScenario("duration: "+duration+", events: ["+events+"]")).Schedules[0].Firings
		}
		short := minutes(120)
		before, after := firings(short), firings("8h")
		for i, f := range before[:4] {
			where := fmt.Sprintf("seed %d, run %d, after %s:\n%s%s", seed, i, short, text, events)
			seen[f.Fate+"/"+f.Expected]++
			if f.Fate != "" && f.Fate != "waiting" {
				require.Equal(t, f.Fate, after[i].Fate, where)
				require.Equal(t, f.StartedAt, after[i].StartedAt, where)
			} else if events == "" && f.Expected != "" { // Without events, the expected outcome must come true.
				require.Equal(t, f.Expected, after[i].Fate, where)
				require.True(t, f.ExpectedAt.IsZero() || f.ExpectedAt.Equal(after[i].StartedAt), where)
			}
		}
	}
	for _, kind := range []string{"ran/", "late/", "skipped/", "replaced/", "waiting/", "waiting/late", "waiting/replaced", "/late", "/skipped", "/replaced"} {
		assert.Positive(t, seen[kind], kind)
	}
}

func TestForbidDelaysStartTimesEvenAfterTheSimulationEnds(t *testing.T) {
	text := fateJob("job", "*/30 * * * *", "40m", "concurrencyPolicy: Forbid,", 0)
	assert.Equal(t, "waiting", simulateAt(t, fateStart, text).Schedules[0].Firings[1].Fate)
	run := fateRun(text)
	file, remark := answer.Calendar(run)
	assert.Empty(t, remark)
	var starts []string
	for _, match := range regexp.MustCompile(`DTSTART:20270313T(\d{4})`).FindAllStringSubmatch(file, 5) {
		starts = append(starts, match[1])
	}
	assert.Equal(t, []string{"1000", "1040", "1120", "1200", "1240"}, starts)
	next, _ := run.NextFiring(run.Schedules().At(0), run.Clock(run.End()))
	assert.Equal(t, "10:40", next.Format("15:04"))
}

func TestOverlapsAreListedInFullWithTheirAssumptions(t *testing.T) {
	text := `aws ssm create-maintenance-window --name night --schedule "cron(0 2 * * ? *)" --duration 1 --cutoff 0 --allow-unassociated-targets` + "\n---\n" +
		fateJob("paused", "30 2 * * *", "5m", "suspend: true,", 0) + fateJob("early", "30 1 * * *", "40m", "", 0) + fateJob("before", "0 1 * * *", "1h", "", 0)
	want := []string{"CronJob/default/early"}
	for i := range 35 {
		text, want = text+fateJob(fmt.Sprint("job-", i), fmt.Sprint(i+20, " 2 * * *"), "", "", 0), append(want, fmt.Sprint("CronJob/default/job-", i))
	}
	r := simulateAt(t, fateStart, text)
	assert.Equal(t, want, r.Schedules[0].Firings[0].Overlaps.List())
	assert.Equal(t, report.NamesOf("runtime-assumed"), r.Schedules[0].Firings[0].RestsOn)
	assert.Empty(t, r.Schedules[1].Firings[0].Overlaps, "it is suspended")
	assert.Equal(t, report.NamesOf("MaintenanceWindow/night", "CronJob/default/before"), r.Schedules[2].Firings[0].Overlaps)
	assert.Empty(t, r.Schedules[2].Firings[0].RestsOn)
	assert.Contains(t, answer.Text(r, ""), "job-33` and `CronJob/default/job-34`, based on an assumed run time.")
	assert.Contains(t, fmt.Sprint(r.Diagnostics), "Each `job-34` pod is assumed to run for 10s.")
}

func TestAJobRunsForTheMedianTimeOfTheJobsInTheDump(t *testing.T) {
	text := fateJob("job", "0 * * * *", "", "", 0)
	for i, end := range []string{"05", "07", "50"} {
		text += fmt.Sprintf(`{apiVersion: batch/v1, kind: Job, metadata: {name: job-%d, uid: u, ownerReferences: [{kind: CronJob, name: job, controller: true}]},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}},
  status: {startTime: "2027-03-13T0%[1]d:00:00Z", completionTime: "2027-03-13T0%[1]d:%s:00Z"}}`+"\n---\n", i, end)
	}
	r := simulateAt(t, fateStart, text+fateScenario("startup: 20s"))
	assert.Equal(t, "10:07:00", r.Pods[len(r.Pods)-1].FinishedAt.Format(time.TimeOnly))
	assert.Contains(t, fmt.Sprint(r.Diagnostics), "the median of the 3 finished Jobs")
}

func TestARunThatADSTChangeSkipsOrRepeatsIsMarked(t *testing.T) {
	for now, want := range map[string]string{"2027-03-12T00:00:00Z": "lost 03-14 07:00", "2027-11-05T00:00:00Z": "doubled 11-07 06:30"} {
		hour := map[byte]string{'l': "2", 'd': "1"}[want[0]]
		change := simulateAt(t, now, fateJob("job", "30 "+hour+" * * *", "", "timeZone: America/New_York,", 0)).Schedules[0].ClockChanges[0]
		assert.Equal(t, want, change.Effect+change.At.Format(" 01-02 15:04"))
	}
}

func TestACalendarIsNeverEmptyAndKeepsItsUIDsWhateverTheOrder(t *testing.T) {
	file, remark := answer.Calendar(fateRun("0 0 30 2 *\n"))
	assert.Contains(t, file, "BEGIN:VJOURNAL")
	assert.Contains(t, remark, "no schedule has an upcoming run")
	a := fateJob("job", "0 0 1 1 *", "", "", 0)
	b := strings.Replace(a, "name: job", "name: job, namespace: other", 1)
	events := func(text string) []string {
		file, _ := answer.Calendar(fateRun(text))
		return strings.Split(strings.TrimSuffix(file, "END:VCALENDAR\r\n"), "BEGIN:VEVENT")[1:]
	}
	assert.ElementsMatch(t, events(a+b+"0 1 1 1 *\n0 1 1 1,2 *\n"), events("0 1 1 1,2 *\n0 1 1 1 *\n---\n"+b+a))
}

func TestTheScheduleOverviewHasThePeakAndMatchesALongSimulation(t *testing.T) {
	text := fateJob("a", "0 0 * * *", "20m", "", 2) + fateJob("b", "0 0 * * *", "5m", "", 1) + fateJob("c", "0 */6 * * *", "5m", "", 1) + fateJob("d", "0 0 * * *", "5m", "", 1) +
		fateJob("slow", "*/30 * * * *", "40m", "concurrencyPolicy: Forbid,", 0) + fateJob("east", "0 12 * * *", "1m", "timeZone: America/New_York,", 0)
	var pictures []*fleet.Picture
	for _, duration := range []string{"1h", "8d"} {
		run := fateRun(text + fateScenario("duration: "+duration))
		p := fleet.New(run, run.Start(), 7*24*time.Hour).Finish()
		assert.Equal(t, "Up to 5 runs overlap, first on Sun 14 Mar 00:00 UTC. Together they request 5 CPU.", say.Peak(p, time.UTC))
		assert.Equal(t, "The clocks in America/New_York go forward on Sun 14 Mar. 1 schedule runs 1h earlier in UTC.", say.Change(p.Changes[0]))
		pictures = append(pictures, p)
	}
	assert.Equal(t, pictures[0].Load, pictures[1].Load)
	for i, row := range pictures[0].Rows {
		assert.Equal(t, row.Busy, pictures[1].Rows[i].Busy, row.Name())
		assert.Equal(t, row.Runs, pictures[1].Rows[i].Runs, row.Name())
	}
}

func TestOverlappingCronJobsAreFoundAndStaggered(t *testing.T) {
	text := fixture.ThreeWorkers + "---\n"
	for i := range 7 {
		text += fateJob(fmt.Sprint("job-", i), "0 0 * * *", "10m", "", 3)
	}
	findings := func(text string) (*review.Review, []*review.Finding) {
		r := review.New(fateRun(text), assess.Scope{}, nil).Finish()
		return r, r.Findings()
	}
	r, found := findings(text + fateJob("huge", "0 0 * * *", "10m", "", 99))
	require.Len(t, found, 5, "four of the seven Jobs must wait, and the huge one fits on no node")
	assert.Equal(t, "pending:CronJob/default/huge", found[0].ID())
	assert.Equal(t, "`job-6` is Pending for 20m because CronJobs overlap.", found[1].Title)

	search := fix.ForFinding(r, found[1], load.NewLoader())
	for search.Step() {
	}
	require.Len(t, search.Fixes, 1)
	assert.Contains(t, search.Fixes[0].Title, "Stagger the schedules")
	for _, p := range simulateAt(t, fateStart, search.Fixes[0].Text()+fateScenario("duration: 2d")).Pods {
		assert.True(t, p.BoundAt.Equal(p.CreatedAt) || strings.Contains(p.Pod, "huge"), p.Pod)
	}
}
