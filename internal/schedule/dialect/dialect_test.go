package dialect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
)

// start is 10:30 on Monday 1 March 2027. Tokyo is nine hours ahead.
var start = time.Date(2027, 3, 1, 10, 30, 0, 0, time.UTC)

func object(apiVersion, kind string) func(fields string) string {
	return func(fields string) string {
		return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: a}, %s}", apiVersion, kind, fields)
	}
}

var (
	argo     = object("argoproj.io/v1alpha1", "CronWorkflow")
	velero   = object("velero.io/v1", "Schedule")
	postgres = object("postgresql.cnpg.io/v1", "ScheduledBackup")
)

func syncWindow(fields string) string {
	return object("argoproj.io/v1alpha1", "AppProject")("spec: {syncWindows: [{" + fields + "}]}")
}

func budget(fields string) string {
	return object("karpenter.sh/v1", "NodePool")("spec: {disruption: {budgets: [{" + fields + "}]}}")
}

func keda(fields, trigger string) string {
	return object("keda.sh/v1alpha1", "ScaledObject")("spec: {scaleTargetRef: {name: web}, " + fields + " triggers: [{type: cron, metadata: {" + trigger + "}}]}")
}

func kured(fields string) string {
	return object("apps/v1", "DaemonSet")("spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, " +
		"spec: {containers: [{name: c, image: ghcr.io/kubereboot/kured, " + fields + "}]}}}")
}

// runs lists any missed run that starts when the simulation does, and then the next two runs, in UTC.
func runs(r *report.Report) string {
	var all []string
	for _, s := range r.Schedules {
		for _, f := range slices.Concat(s.CaughtUp, s.Firings) {
			text := f.At.Format("Mon 15:04")
			if !f.End.IsZero() {
				text += f.End.Format("-Mon 15:04")
			}
			all = append(all, strings.TrimSpace(text+" "+f.Expected))
		}
	}
	return strings.Join(all, ", ")
}

func TestWhenEachProgramRuns(t *testing.T) {
	const missedNine, lastNight = "status: {lastScheduledTime: 2027-02-28T09:00:00Z}", "2027-02-28T03:00:00Z"
	for name, c := range map[string][2]string{
		"Argo merges its schedules":              {argo(`spec: {schedules: ["0 14 * * *", "0 12 * * *"]}`), "Mon 12:00, Mon 14:00"},
		"Argo runs once when schedules coincide": {argo(`spec: {schedules: ["0 12 * * *", "0 12 * * 1"]}`), "Mon 12:00, Tue 12:00"},
		"Argo follows its timezone":              {argo(`spec: {schedules: ["0 9 * * *"], timezone: Asia/Tokyo}`), "Tue 00:00, Wed 00:00"},
		"Argo starts nothing while suspended":    {argo(`spec: {schedules: ["0 12 * * *"], suspend: true}`), "Mon 12:00 skipped, Tue 12:00 skipped"},
		"Argo needs a deadline to catch up":      {argo(`spec: {schedules: ["0 9 * * *"]}, ` + missedNine), "Tue 09:00, Wed 09:00"},
		"Argo catches up within its deadline":    {argo(`spec: {schedules: ["0 9 * * *"], startingDeadlineSeconds: 7200}, ` + missedNine), "Mon 09:00 late, Tue 09:00, Wed 09:00"},
		"Argo does not catch up after it":        {argo(`spec: {schedules: ["0 9 * * *"], startingDeadlineSeconds: 3600}, ` + missedNine), "Tue 09:00, Wed 09:00"},
		"Velero makes up for a missed backup":    {velero(`spec: {schedule: "0 3 * * *"}, status: {lastBackup: ` + lastNight + `}`), "Mon 03:00 late, Tue 03:00, Wed 03:00"},
		"Velero obeys skipImmediately":           {velero(`spec: {schedule: "0 3 * * *", skipImmediately: true}, status: {lastBackup: ` + lastNight + `}`), "Tue 03:00, Wed 03:00"},
		"Velero counts from its last backup":     {velero(`spec: {schedule: "@every 6h"}, status: {lastBackup: 2027-03-01T08:00:00Z}`), "Mon 14:00, Mon 20:00"},
		"Velero accepts 7 for Sunday":            {velero(`spec: {schedule: "0 3 * * 7"}`), "Sun 03:00, Sun 03:00"},
		"Velero starts nothing while paused":     {velero(`spec: {schedule: "0 3 * * *", paused: true}`), "Tue 03:00 skipped, Wed 03:00 skipped"},
		"CloudNativePG reads seconds first":      {postgres(`spec: {schedule: "0 15 2 * * *"}`), "Tue 02:15, Wed 02:15"},
		"CloudNativePG misreads five fields":     {postgres(`spec: {schedule: "0 2 * * *"}`), "Mon 11:02, Mon 12:02"},
		"CloudNativePG obeys immediate":          {postgres(`spec: {schedule: "0 0 2 * * *", immediate: true}`), "Mon 10:30, Tue 02:00, Wed 02:00"},
		"CloudNativePG is immediate only once":   {postgres(`spec: {schedule: "0 0 2 * * *", immediate: true}, status: {lastCheckTime: 2027-03-01T02:00:00Z}`), "Tue 02:00, Wed 02:00"},
		"Argo CD follows its timeZone":           {syncWindow(`kind: deny, schedule: "0 22 * * *", duration: 8h, timeZone: Asia/Tokyo`), "Mon 13:00-Mon 21:00, Tue 13:00-Tue 21:00"},
		"Argo CD takes UTC for an unknown zone":  {syncWindow(`kind: allow, schedule: "0 22 * * *", duration: 1h, timeZone: Tokyo`), "Mon 22:00-Mon 23:00, Tue 22:00-Tue 23:00"},
		"Karpenter's budget may be open already": {budget(`nodes: "0", schedule: "0 9 * * 1,3", duration: 8h`), "Mon 09:00-Mon 17:00, Wed 09:00-Wed 17:00, Mon 09:00-Mon 17:00"},
		"KEDA is active from start to end":       {keda("", `start: "0 20 * * *", end: "0 6 * * *", timezone: Asia/Tokyo, desiredReplicas: "2"`), "Mon 11:00-Mon 21:00, Tue 11:00-Tue 21:00"},
		"kured reads days and hours":             {kured(`args: [--reboot-days=sa, --reboot-days, "3", --start-time=2am, --end-time=05:30]`), "Wed 02:00-Wed 05:30, Sat 02:00-Sat 05:30"},
		"kured reads its environment":            {kured(`env: [{name: KURED_REBOOT_DAYS, value: tuesday}, {name: KURED_TIME_ZONE, value: Asia/Tokyo}]`), "Mon 15:00-Tue 15:00, Mon 15:00-Tue 15:00"},
		"kured checks the current day":           {kured(`args: [--reboot-days=fri, --start-time=22:00, --end-time=04:00]`), "Fri 00:00-Fri 04:00, Fri 22:00-Sat 00:00"},
		"kured with no bounds has no window":     {kured(`args: [--period=1h]`), ""},
	} {
		r := engine.Evaluate(c[0], engine.Options{Now: start, Firings: 2})
		assert.False(t, r.HasErrors(), name)
		assert.Equal(t, c[1], runs(r), name)
	}
}

func TestWhatEachProgramRejectsOrWarnsAbout(t *testing.T) {
	const trigger = `start: "0 8 * * *", end: "0 18 * * *", timezone: UTC, desiredReplicas: "2"`
	for text, expected := range map[string]string{
		argo(`spec: {}`): "error invalid",
		argo(`spec: {schedule: "0 1 * * *", schedules: ["0 2 * * *"]}`):       "error invalid",
		argo(`spec: {schedule: "0 1 * * *"}`):                                 "warning old-cron-form",
		argo(`spec: {schedules: ["CRON_TZ=UTC 0 1 * * *"]}`):                  "warning tz-prefix",
		argo(`spec: {schedules: ["0 1 * * *"], concurrencyPolicy: Never}`):    "error invalid",
		argo(`spec: {schedules: ["0 1 * * *"], startingDeadlineSeconds: -1}`): "error invalid",
		argo(`spec: {schedules: ["0 1 * * *"], when: "x"}`):                   "warning not-modelled",
		velero(`spec: {schedule: "0 3 * * 7"}`):                               "warning velero-version",
		velero(`spec: {schedule: "0 3 * * 5-1"}`):                             "warning velero-version",
		velero(`spec: {schedule: "*/60 3 * * *"}`):                            "warning velero-version",
		velero(`spec: {}`):                           "error invalid",
		postgres(`spec: {schedule: "0 61 2 * * *"}`): "error invalid",
		syncWindow(`kind: deny, schedule: "0 1 30 2 *", duration: 1h, applications: [a]`): "warning never-fires",
		keda("", strings.Replace(trigger, "timezone: UTC,", "", 1)):                       "error invalid",
		keda("", strings.Replace(trigger, "0 18", "0 25", 1)):                             "error invalid",
		strings.Replace(keda("", trigger), "type: cron", "type: cpu", 1):                  "warning not-modelled",
		strings.Replace(keda("", trigger), "{name: web}", "{}", 1):                        "error invalid",
		velero(`spec: {schedule: "0 3 * * 8"}`):                                           "error invalid",
		postgres(`spec: {schedule: "0 2 * * *"}`):                                         "warning seconds-first",
		syncWindow(`kind: deny, schedule: "0 1 * * *", duration: 1h`):                     "warning window-unused",
		syncWindow(`kind: deny, schedule: "@daily", duration: 1h`):                        "error invalid",
		syncWindow(`kind: deny, schedule: "0 1 * * *", duration: 1d`):                     "error invalid",
		budget(`schedule: "@daily", duration: 90m`):                                       "",
		budget(`schedule: "@daily", duration: 90s`):                                       "error invalid",
		budget(`schedule: "@daily"`):                                                      "error invalid",
		budget(`schedule: "@every 1h", duration: 1h`):                                     "error invalid",
		keda("minReplicaCount: 3, maxReplicaCount: 3,", trigger):                          "",
		keda("minReplicaCount: 4, maxReplicaCount: 3,", trigger):                          "error invalid",
		keda("", strings.Replace(trigger, "18", "8", 1)):                                  "error invalid",
		keda("", strings.Replace(trigger, `"2"`, `"0"`, 1)):                               "error invalid",
		kured(`args: [--reboot-days=mon-fri]`):                                            "warning invalid",
		kured(`args: [--start-time=02:00, --end-time=03:00]`):                             "",
		kured(`args: [--start-time=02:00, --end-time=02:58]`):                             "warning window-short",
		kured(`args: [--reboot-days=fr, --start-time=22:00, --end-time=4am]`):             "warning window-wraps",
	} {
		var found []string
		for _, d := range engine.Evaluate(text, engine.Options{Now: start}).Diagnostics {
			if d.Severity != "note" {
				found = append(found, d.Severity+" "+d.Code)
			}
		}
		assert.Equal(t, expected, strings.Join(slices.Compact(found), ", "), text)
	}
}

func TestHowEachProgramsScheduleIsDescribed(t *testing.T) {
	const trigger = `start: "0 8 * * *", timezone: UTC, desiredReplicas: "2", `
	for text, expected := range map[string]string{
		argo(`spec: {schedules: ["0 14 * * *", "0 12 * * 1", "*/5 * * * *"]}`):            "At 14:00 every day, and also at 12:00 on Mondays, and also every 5 minutes",
		syncWindow(`kind: deny, schedule: "0 1 * * *", duration: 1h, manualSync: true`):   "Automatic syncs are blocked for 1 hour, starting at 01:00 every day",
		budget(`nodes: "0", schedule: "@daily", duration: 1h, reasons: [Drifted, Empty]`): "Disruption of Drifted or Empty nodes is blocked for 1 hour, starting at 00:00 every day",
		keda("", trigger+`end: "0 18 * * *"`):                                             "KEDA keeps at least 2 replicas, starting at 08:00 every day and ending at 18:00 every day",
		keda("", trigger+`end: "0 * * * *"`):                                              "KEDA keeps at least 2 replicas, starting at 08:00 every day and ending every hour, on the hour",
		kured(`args: [--start-time=02:00, --end-time=05:00]`):                             "Nodes can be rebooted from 02:00 to 05:00 every day",
		kured(`args: [--reboot-days=sat, --start-time=22:00]`):                            "Nodes can be rebooted from 22:00 to 24:00 on Saturdays",
		kured(`args: [--start-time=22:00, --end-time=00:00:30]`):                          "Nodes can be rebooted from 22:00 to 00:00:30 every day",
	} {
		assert.Contains(t, engine.Evaluate(text, engine.Options{Now: start}).Schedules[0].Description, expected)
	}
}
