package tests

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/input/strip"
)

// The expected times were calculated from each program's published rules.

const dialectTerraform = `// Patching, two days after the second Tuesday.
variable "hours" {
  type    = number
  default = 3
}

resource "aws_iam_role" "patcher" {
  policy = <<-EOT
    { "Version": "2012-10-17"
  EOT
  tags = { for k, v in var.tags : k => "${v}}" }
}

locals { day = "TUE#2" }

resource "aws_ssm_maintenance_window" "this" {
  name              = "patching" # as it is shown
  schedule          = "cron(30 23 ? * ${local.day} *)"
  schedule_timezone = "America/Los_Angeles"
  schedule_offset   = 2
  duration          = var.hours
  cutoff            = 1

  lifecycle {
    ignore_changes = [tags]
  }
}
`

const dialectWindowValues = `{"address": "module.m.aws_ssm_maintenance_window.this", "mode": "managed", "type": "aws_ssm_maintenance_window", "name": "this",
  "values": {"name": "patching", "schedule": "cron(30 23 ? * TUE#2 *)", "schedule_timezone": "America/Los_Angeles", "schedule_offset": 2,
    "duration": 3, "cutoff": 1, "enabled": true, "start_date": "", "end_date": null}}`

func dialectObject(apiVersion, kind, spec string) string {
	return "apiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata: {name: it}\nspec: " + spec + "\n"
}

func dialectKured(flags string) string {
	return dialectObject("apps/v1", "DaemonSet",
		"{selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: ghcr.io/kubereboot/kured:1.20.0, command: [/usr/bin/kured, "+flags+"]}]}}}")
}

func dialectKEDA(fields string) string {
	return dialectObject("keda.sh/v1alpha1", "ScaledObject", "{scaleTargetRef: {name: it}, "+fields+
		`triggers: [{type: cron, metadata: {start: 0 8 * * 1-5, end: 0 18 * * 1-5, timezone: Europe/Berlin, desiredReplicas: "3"}}]}`) + "---\n" +
		dialectObject("apps/v1", "Deployment", "{selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}")
}

var dialectExamples = []struct {
	name, now, text, object string
	want                    []string
}{
	{"Terraform", "2026-03-01T00:00:00Z", dialectTerraform, "MaintenanceWindow/patching", []string{"03-13 06:30 08:30 09:30"}},
	{"Terraform's state", "2026-03-01T00:00:00Z", `{"format_version": "1.0", "values": {"root_module": {"child_modules": [{"resources": [` + dialectWindowValues + `]}]}}}`,
		"MaintenanceWindow/patching", []string{"03-13 06:30 08:30 09:30"}},
	{"Terraform's plan", "2026-03-01T00:00:00Z", `{"format_version": "1.2", "planned_values": {"root_module": {"resources": [` + dialectWindowValues +
		`]}}, "prior_state": {"values": {"root_module": {"resources": [` + dialectWindowValues + `]}}}}`, "MaintenanceWindow/patching", []string{"03-13 06:30 08:30 09:30"}},
	{"Argo", "2026-03-07T00:00:00Z", dialectObject("argoproj.io/v1alpha1", "CronWorkflow", "{schedules: [30 2 * * *, 0 12 * * *, 0 12 * * 6], timezone: America/New_York}"),
		"CronWorkflow/default/it", []string{"03-07 07:30", "03-07 17:00", "03-08 16:00", "03-09 06:30"}},
	{"Velero", "2026-03-07T00:00:00Z", dialectObject("velero.io/v1", "Schedule", "{schedule: CRON_TZ=America/New_York 30 2 * * *}"),
		"Schedule/default/it", []string{"03-07 07:30", "03-09 06:30"}},
	{"CloudNativePG", "2026-01-01T10:30:00Z", dialectObject("postgresql.cnpg.io/v1", "ScheduledBackup", "{schedule: 0 0 2 * * *}"), "ScheduledBackup/default/it", []string{"01-02 02:00"}},
	{"CloudNativePG with five fields", "2026-01-01T10:30:00Z", dialectObject("postgresql.cnpg.io/v1", "ScheduledBackup", "{schedule: 0 2 * * *}"),
		"ScheduledBackup/default/it", []string{"01-01 11:02", "01-01 12:02"}},
	{"CloudNativePG's stepped wildcard", "2026-01-01T10:30:00Z", dialectObject("postgresql.cnpg.io/v1", "ScheduledBackup", "{schedule: 0 0 2 */2 * 1}"),
		"ScheduledBackup/default/it", []string{"01-05 02:00", "01-19 02:00", "02-09 02:00"}},
	{"KEDA", "2026-03-27T00:00:00Z", dialectKEDA(""), "ScaledObject/default/it", []string{"03-27 07:00 17:00 17:00", "03-30 06:00 16:00 16:00"}},
	{"kured", "2026-01-01T00:00:00Z", dialectKured(`--reboot-days=sat, --start-time, "22:00", "--end-time=04:00"`), "DaemonSet/default/it",
		[]string{"01-03 00:00 04:00 04:00", "01-03 22:00 00:00 00:00", "01-10 00:00 04:00 04:00"}},
	{"Argo CD", "2026-03-28T12:00:00Z", dialectObject("argoproj.io/v1alpha1", "AppProject",
		`{syncWindows: [{kind: allow, schedule: 0 22 * * *, duration: 8h, timeZone: Europe/Berlin, applications: ["*"]}]}`), "AppProject/default/it",
		[]string{"03-28 21:00 04:00 04:00", "03-29 20:00 04:00 04:00"}},
	{"Karpenter", "2026-01-02T18:00:00Z", dialectObject("karpenter.sh/v1", "NodePool", `{disruption: {budgets: [{nodes: 10%}, {nodes: "0", schedule: 0 9 * * mon-fri, duration: 8h}]}}`),
		"NodePool/it", []string{"01-05 09:00 17:00 17:00"}},
}

func TestEachDialectGivesItsWorkedExampleEvenWhenStripped(t *testing.T) {
	for _, c := range dialectExamples {
		t.Run(c.name, func(t *testing.T) {
			for _, text := range []string{c.text, strip.Text(inputLoad(c.text)), strings.ReplaceAll(c.text, "\n", "\r\n")} {
				schedules := simulateAt(t, c.now, text).Schedules
				require.Len(t, schedules, 1, text)
				assert.Equal(t, c.object, schedules[0].Object)
				var got []string
				for _, f := range schedules[0].Firings[:len(c.want)] {
					got = append(got, f.At.Format("01-02 15:04"))
					if !f.End.IsZero() {
						got[len(got)-1] += f.Cutoff.Format(" 15:04") + f.End.Format(" 15:04")
					}
				}
				assert.Equal(t, c.want, got, text)
			}
		})
	}
}

func TestEachDialectWarnsOfItsQuirksAtTheirLines(t *testing.T) {
	terraform := func(old, replacement string) string { return strings.Replace(dialectTerraform, old, replacement, 1) }
	for _, c := range []struct{ text, severity, message, line string }{
		{terraform("var.hours", "max(3, 4)"), "error", "`duration` is an expression that only Terraform can evaluate", "max(3"},
		{terraform("  default = 3\n", ""), "error", "`duration` depends on `var.hours`, which has no default", "= var.hours"},
		{terraform(`"TUE#2"`, "local.day"), "error", "`local.day`, which is circular", "${local.day}"},
		{terraform(`"patching"`, `"${terraform.workspace}-p"`), "note", "is called `this` here", "workspace"},
		{terraform("cutoff   ", "cutof    "), "error", "Did you mean `cutoff`?", "cutof "},
		{terraform("  cutoff", "  end_date = \"2020-01-01T00:00:00Z\"\n  cutoff"), "warning", "This window expired on 1 Jan 2020. Extend `end_date`", "end_date"},
		{terraform("= 2\n", "= 2,\n"), "error", "without a comma", "= 2,"},
		{terraform(`"America/Los_Angeles"`, `"America/Los_Angeles`), "error", "This string is never closed", "Los_Angeles"},
		{dialectObject("postgresql.cnpg.io/v1", "ScheduledBackup", "{schedule: 0 2 * * *}"), "warning", "runs every hour at 2 minutes past", "spec"},
		{dialectObject("velero.io/v1", "Schedule", "{schedule: 0 2 * * 7}"), "warning", "Only Velero 1.18.3 and later", "spec"},
		{dialectObject("velero.io/v1", "Schedule", "{schedule: 0 2 1 * 1}"), "warning", "a day must match both", "spec"},
		{dialectObject("argoproj.io/v1alpha1", "CronWorkflow", "{schedule: 0 2 * * *, schedules: [0 3 * * *]}"), "error", "cant be configured with both", "spec"},
		{dialectObject("argoproj.io/v1alpha1", "CronWorkflow", "{schedules: [0 3 * * *], timeZone: UTC}"), "error", "timezone", "spec"},
		{dialectObject("argoproj.io/v1alpha1", "AppProject", "{syncWindows: [{kind: deny, schedule: '@daily', duration: 1h}]}"), "error", "descriptors", "spec"},
		{dialectObject("argoproj.io/v1alpha1", "AppProject", "{syncWindows: [{kind: deny, schedule: 0 0 * * *, duration: 1d}]}"), "error", "no unit for days", "spec"},
		{dialectObject("argoproj.io/v1alpha1", "AppProject", "{syncWindows: [{kind: deny, schedule: 0 0 * * *, duration: 1h, timeZone: CEST}]}"), "warning", "Argo CD uses UTC instead", "spec"},
		{dialectObject("karpenter.sh/v1", "NodePool", "{disruption: {budgets: [{schedule: CRON_TZ=UTC 0 0 * * *, duration: 1h}]}}"), "error", "Karpenter always uses UTC", "spec"},
		{strings.Replace(dialectKEDA(""), "0 18", "0 8", 1), "error", "start and end can not have exactly same time input", "spec"},
		{dialectKured(`"--start-time=5:30pm"`), "warning", "invalid time format: 5:30pm", "spec"},
		{dialectKured("--reboot-days=mon-fri"), "warning", "Ranges aren't supported", "spec"},
		{dialectKured(`--start-time=3am, "--end-time=03:30"`), "warning", "can miss this 30m window", "spec"},
		{"cron(0 0 1 1 ? 2999)\n", "note", "in practice this window never opens", "cron"},
	} {
		var found []string
		for _, d := range inputProblems(inputRun(c.text), c.severity) {
			found = append(found, d.Message)
			if strings.Contains(d.Message, c.message) {
				assert.Equal(t, inputLineOf(c.text, c.line), d.Line, d.Message)
			}
		}
		assert.Contains(t, strings.Join(found, "\n"), c.message, c.text)
	}
}

func TestATerraformWindowIsFixedInPlaceAndTakesItsVariablesFromAnyFile(t *testing.T) {
	assert.Equal(t, dialectTerraform, inputMend(t, strings.Replace(dialectTerraform, "America/Los_Angeles", "PST", 1)))
	firing := simulateAt(t, "2026-03-01T00:00:00Z", dialectTerraform+"---\nhours = 5\n").Schedules[0].Firings[0]
	assert.Equal(t, 5*time.Hour, firing.End.Sub(firing.At))
}

func TestSkippedAndAssumedPartsOfTerraformAreReported(t *testing.T) {
	const variable = "variable \"when\" {\n  default = \"cron(0 2 ? * SUN *)\"\n}\n"
	r := inputRun(variable + "resource \"aws_ssm_maintenance_window\" \"a\" {\n  name = var.name\n  schedule = var.when\n  duration = 3\n  cutoff = 1\n}\n")
	assert.Equal(t, "MaintenanceWindow/window-a", r.Schedules[0].Object)
	assert.Contains(t, fmt.Sprint(r.Diagnostics), "is called `window-a` here")
	assert.NotRegexp(t, "(?i)skipped|Terraform variable", fmt.Sprint(r.Diagnostics), "the variable is used")
	assert.Regexp(t, "skipped .*1 Terraform variable", fmt.Sprint(inputRun(variable).Diagnostics))

	const shown = "resource \"aws_ssm_maintenance_window\" \"w\" {\n  id = \"mw-1\"\n  name = \"patch\"\n  schedule = \"rate(1 day)\"\n  duration = 3\n  cutoff = 1\n}\n"
	assert.Len(t, inputRun(shown).Schedules, 1, "terraform state show adds the id")
	twins := inputRun(inputClean + "---\n" + shown + shown).Schedules
	assert.Equal(t, "MaintenanceWindow/patch-2", twins[len(twins)-1].Object, "other objects in the input don't affect the name")
	planned := "Terraform will perform the following actions:\n\n  + " + strings.ReplaceAll(shown, "\n  ", "\n      + ")
	assert.Contains(t, fmt.Sprint(inputProblems(inputRun(planned), "error")), "can't read the output of `terraform plan`")

	warnings := inputProblems(inputRun("module \"patch\" {\n  source = \"./patch\"\n  when = \"rate(7 days)\"\n}\n"), "warning")
	require.Len(t, warnings, 1)
	assert.Contains(t, fmt.Sprint(warnings), "This schedule was skipped")
}

func TestARunThatCannotStartIsExpectedToBeSkippedAfterTheSimulationEnds(t *testing.T) {
	const cronJob = "{apiVersion: batch/v1, kind: CronJob, metadata: {name: a}, spec: {schedule: '@daily', FIELD, " +
		"jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}}}\n"
	for text, want := range map[string]string{
		strings.Replace(cronJob, "FIELD", "suspend: true", 1):                                                         "the schedule is suspended",
		strings.Replace(cronJob, "FIELD", "startingDeadlineSeconds: 0", 1):                                            "can't start it within its 0s `startingDeadlineSeconds`",
		"{apiVersion: velero.io/v1, kind: Schedule, metadata: {name: a}, spec: {schedule: '@daily', paused: true}}\n": "the schedule is suspended",
	} {
		firings := simulateAt(t, "2026-03-06T10:00:00Z", text).Schedules[0].Firings
		for _, f := range firings[:3] {
			assert.Equal(t, "skipped", f.Expected, text)
			assert.Contains(t, f.Reason, want)
		}
	}
}

func dialectRescales(r *report.Report) (lines []string) {
	for _, e := range r.Events {
		if size, _, _ := strings.Cut(e.Message, ";"); e.Reason == "SuccessfulRescale" {
			lines = append(lines, e.At.Format("15:04 ")+size)
		}
	}
	return lines
}

func TestKEDAScalesItsTargetOnSchedule(t *testing.T) {
	const day = "---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {duration: 20h}}\n"
	for fields, want := range map[string][]string{
		"":                      {"00:00 New size: 0", "07:00 New size: 3", "17:05 New size: 0"},
		"cooldownPeriod: 1200,": {"00:00 New size: 0", "07:00 New size: 3", "17:05 New size: 1", "17:20 New size: 0"},
		"cooldownPeriod: 60, minReplicaCount: 2,": {"00:00 New size: 2", "07:00 New size: 3", "17:05 New size: 2"},
	} {
		assert.Equal(t, want, dialectRescales(simulateAt(t, "2026-03-27T00:00:00Z", dialectKEDA(fields)+day)), fields)
	}
	atNoon := simulateAt(t, "2026-03-27T12:00:00Z", dialectKEDA(""))
	assert.Equal(t, []string{"12:00 New size: 3"}, dialectRescales(atNoon))
	assert.Equal(t, []string{"07:00"}, cronMoments(atNoon.Schedules[0].CaughtUp, "15:04"))
}

func TestAnEventCanFollowAKuredWindow(t *testing.T) {
	for now, want := range map[string][]string{"2026-01-02T23:00:00Z": {"00:00", "04:00", "22:00"}, "2026-01-03T01:00:00Z": {"01:00", "04:00", "22:00", "00:00"}} {
		r := simulateAt(t, now, dialectKured(`--reboot-days=sat, "--start-time=22:00", "--end-time=04:00"`)+"---\n"+
			"{apiVersion: kubewhen/v1, kind: Scenario, spec: {duration: 23h30m, events: [{window: it, run: kubectl drain worker-1 --ignore-daemonsets}, "+
			"{window: it, edge: end, run: kubectl drain worker-2 --ignore-daemonsets}]}}\n")
		var got []string
		for _, d := range r.Drains {
			got = append(got, d.At.Format("15:04"))
		}
		assert.Equal(t, want, got)
	}
}

func TestArgoStartsABlockedRunLateOnlyWithADeadline(t *testing.T) {
	for deadline, want := range map[string]string{"": "skipped", "startingDeadlineSeconds: 900,": "late"} {
		text := strings.Replace(dialectObject("argoproj.io/v1alpha1", "CronWorkflow", "{"+deadline+"schedules: ['*/30 * * * *'], concurrencyPolicy: Forbid}"),
			"name: it", "name: it, annotations: {kubewhen/runtime: 40m}", 1)
		assert.Equal(t, want, simulateAt(t, "2026-01-01T09:35:00Z", text).Schedules[0].Firings[1].Expected)
	}
}

func FuzzDialects(f *testing.F) {
	for _, c := range dialectExamples {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) < 4000 {
			assert.NotNil(t, engine.Evaluate(text, engine.Options{Now: time.Unix(1_800_000_000, 0)}).Schedules)
		}
	})
}
