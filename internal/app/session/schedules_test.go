package session_test

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// longCronJob runs for 40 minutes.
func longCronJob(metadata, spec string) string {
	return fmt.Sprintf("{apiVersion: batch/v1, kind: CronJob, metadata: {%s}, spec: {%s, jobTemplate: {spec: {template: "+
		"{spec: {restartPolicy: Never, containers: [{name: c, image: i, args: [sleep, '2400']}]}}}}}}\n---\n", metadata, spec)
}

func from0935(spec string) string {
	return "{apiVersion: kubewhen/v1, kind: Scenario, spec: {start: 2027-03-15T09:35:00Z, duration: 3h, " + spec + "}}\n"
}

// nextRuns is the text of the overview's list of next runs.
func (r *reader) nextRuns() string {
	_, list, _ := strings.Cut(r.html(), `aria-label="Next runs"`)
	list, _, _ = strings.Cut(list, "</ul>")
	return tag.ReplaceAllString(list, "")
}

func TestTheNextRunsIncludeADelayedRun(t *testing.T) {
	r := open(t, longCronJob("name: a", "schedule: '*/30 * * * *', concurrencyPolicy: Forbid")+from0935(""))
	r.act("set", "cursor=3600", "")
	assert.Contains(t, r.reads(), "Next in 5m")
	assert.Regexp(t, `Running.?a?Mon 10:30 UTC.?Will start late.?a?Mon 11:00 UTC`, r.nextRuns())
	r.act("set", "cursor=1800", "")
	assert.Equal(t, 1, strings.Count(r.nextRuns(), "10:30"))
}

func TestARunThatAnEditAddsIsListedInOrder(t *testing.T) {
	const patch = `events: [{at: 40m, run: "kubectl patch cronjob a -p '{\"spec\":{\"schedule\":\"7 * * * *\"}}'"}]`
	r := open(t, longCronJob("name: a", "schedule: '*/15 * * * *'")+from0935(patch))
	assert.Regexp(t, `(?s)What happens.{0,20}09:45.*10:00.*Mar 10:07.*11:07`, r.reads())
	r.act("set", "cursor=1800", "")
	assert.Regexp(t, `10:07.*11:07`, r.nextRuns())
}

func TestIdenticalNamesAreShownWithTheirNamespaces(t *testing.T) {
	r := open(t, longCronJob("name: backup, namespace: red", "schedule: '@daily'")+longCronJob("name: backup, namespace: blue", "schedule: '@daily'"))
	assert.Regexp(t, `red/backup.*blue/backup`, r.nextRuns())
}

func TestASuspendedCronJobIsNotWarnedOfOverlaps(t *testing.T) {
	const warning = "the Jobs overlap"
	assert.Contains(t, open(t, longCronJob("name: a", "schedule: '*/10 * * * *'")).reads(), warning)
	assert.NotContains(t, open(t, longCronJob("name: a", "schedule: '*/10 * * * *', suspend: true")).reads(), warning)
}

func TestAnyOfACronWorkflowsSchedulesCanBeMoved(t *testing.T) {
	r := open(t, "apiVersion: argoproj.io/v1alpha1\nkind: CronWorkflow\nmetadata: {name: a}\nspec: {schedules: ['0 9 * * 1', '30 2 * * *'], timezone: Europe/Berlin}\n")
	before, _, found := strings.Cut(r.html(), "What would fix it?")
	require.True(t, found)
	button := control.FindStringSubmatch(before[strings.LastIndex(before, "<button"):])
	r.act(button[1], html.UnescapeString(button[2]), "")
	assert.Contains(t, r.reads(), "Use 30 3 * * *✓ Verified in simulation: no run is missed, repeated or skipped.")
}

func TestTheUsersBackticksStayOnScreen(t *testing.T) {
	const command = "/bin/backup --tag `hostname` --all"
	// The page never shows the arguments of a valid crontab line, because they may be secret.
	valid := open(t, "0 5 * * * "+command+"\n")
	assert.Contains(t, valid.reads(), "backup next runs on")
	assert.NotContains(t, valid.html(), "hostname")

	for text, wanted := range map[string]string{
		"@every 5m " + command:                  "failed to parse duration @every 5m " + command + ": ",
		"@every 5m /bin/backup `hostname --all": "`hostname --all\". @every takes a duration in h, m and s, such as 1h30m. ",
		"CRON_TZ=a`b`c\n0 5 * * * " + command:   "provided bad location a`b`c: unknown time zone a`b`c. Use an IANA name such as Europe/London.",
	} {
		assert.Contains(t, open(t, text+"\n").reads(), wanted)
	}
}

func TestACrontabLinesUIDsDoNotDependOnItsPosition(t *testing.T) {
	uid := regexp.MustCompile(`UID:\S+`)
	uids := func(text string) []string {
		return uid.FindAllString(open(t, text).act("export", "ics", "").Download.Content, -1)
	}
	const backup, report = "0 5 * * * /bin/backup\n", "0 5 * * * /bin/report\n"
	assert.NotContains(t, uids(report), uids(backup)[0])
	assert.ElementsMatch(t, append(uids(backup), uids(report)...), uids(report+backup))
}
