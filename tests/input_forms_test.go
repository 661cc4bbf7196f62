package tests

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

func TestACrontabIsReadWithItsTimeZones(t *testing.T) {
	r := simulateAt(t, "2027-01-01T00:00:00Z", "SHELL=/bin/sh\nMAILTO=\"\"\n# m h dom mon dow\n0 3 * * 7\troot /usr/bin/backup --to s3: now\nCRON_TZ=Asia/Tokyo\n"+
		"@daily cd / && run-parts --report /etc/cron.daily\n@reboot warm\n30 9 * * mon-fri echo \"a\" >> /tmp/log 2>&1\n")
	require.False(t, r.HasErrors(), r.Diagnostics)
	var firsts []string
	for _, s := range r.Schedules {
		firsts = append(firsts, s.Firings[0].At.Format("Mon 15:04 ")+s.TimeZone)
	}
	assert.Equal(t, []string{"Sun 03:00 UTC", "Fri 15:00 Asia/Tokyo", "Fri 00:30 Asia/Tokyo"}, firsts)
	assert.Contains(t, fmt.Sprint(r.Diagnostics), "1 @reboot line")
	assert.True(t, inputRun("0 0 12 * * ?\n").HasErrors(), "a line with six fields is not a crontab")
}

func TestACrontabLineIsNamedAfterItsProgram(t *testing.T) {
	for command, want := range map[string]string{
		"root cd / && run-parts --report /etc/cron.hourly":                 "run-parts",
		"root test -x /usr/sbin/anacron || ( cd / && run-parts /etc/day )": "run-parts",
		"www-data php /var/www/cron.php":                                   "cron.php",
		"postgres /usr/bin/vacuumdb --all":                                 "vacuumdb",
		"[ -x /usr/lib/clean ] && /usr/lib/clean":                          "clean",
		"MODE=full ./report.py > /var/log/report.log":                      "report.py",
		"/a/one.sh >/dev/null 2>&1":                                        "one.sh",
		"sync>/var/log/bin/a.log":                                          "sync",
		"find /tmp -mtime +7 -delete":                                      "find",
		"curl https://example.com/ping/secret":                             "curl",
	} {
		schedules := inputRun("0 3 * * * " + command + "\n").Schedules
		require.Len(t, schedules, 1, command)
		assert.Equal(t, "At 03:00 every day, to run `"+want+"`", schedules[0].Description)
	}
}

func TestACommentAfterCronTZIsReportedAndMoved(t *testing.T) {
	for _, setting := range []string{"CRON_TZ=Europe/Berlin", `CRON_TZ = "Europe/Berlin"`} {
		for _, gap := range []string{" ", "\t"} {
			text := "S3_REGION=eu # ours\nTZ=UTC # for the commands\n" + setting + gap + "# the office\n30 4 * * * /bin/backup\n"
			r := inputRun(text)
			require.Empty(t, inputProblems(r, "error"), text)
			assert.Equal(t, "Europe/Berlin", r.Schedules[0].TimeZone)
			warning := inputProblems(r, "warning")[0]
			assert.Equal(t, []any{"comment", 3}, []any{warning.Code, warning.Line})
			assert.Contains(t, mendFirst(t, text), "\n# the office\n"+setting+"\n30 4")
		}
	}
}

func TestAFixToAScheduleKeepsTheRestOfItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"CRON_TZ=Europe/Berlin\n30 2 * * *\t/bin/backup  --all\n": "CRON_TZ=Europe/Berlin\n30 3 * * *\t/bin/backup  --all\n",
		"CRON_TZ=Europe/Berlin 30 2 * * *  # the backup\n":        "CRON_TZ=Europe/Berlin 30 3 * * *  # the backup\n",
	} {
		corrected, err := edit.MendField(inputLoad(text).Items[0], manifest.File{Name: "input", Text: text}, "", problem.Use("CRON_TZ=Europe/Berlin 30 3 * * *"))
		require.NoError(t, err)
		assert.Equal(t, want, corrected)
	}
}

func TestProseAboveAnyFormChangesNoResult(t *testing.T) {
	const pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: {containers: [{name: c, image: i}]}\n"
	for _, form := range []string{
		"NAME   STATUS   ROLES    AGE   VERSION\nn1     Ready    <none>   4d    v1.29.1\n", "n1     Ready    <none>   4d    v1.29.1\n",
		"NAME   SCHEDULE   SUSPEND   ACTIVE   LAST SCHEDULE   AGE\na   @daily   False   0   8h   3d\n", "0 3 * * * /bin/backup\n", "kubectl cordon worker-1\n",
		"Name:  n1\nRoles:  <none>\nTaints:  <none>\nUnschedulable:  false\n", "0/1 nodes are available: 1 Insufficient cpu.\n",
		"resource \"aws_ssm_maintenance_window\" \"w\" {\n  name = \"patch\"\n  schedule = \"rate(1 day)\"\n  duration = 3\n  cutoff = 1\n}\n",
	} {
		want := inputRun(form + pod)
		for _, prose := range []string{"My nodes:\n", "Here is what I see\n\n", "Hello all,\n\nany idea about this?\n"} {
			got := inputRun(prose + form + pod)
			assert.Empty(t, inputProblems(got, "error"), prose+form)
			assert.Equal(t, want.Placements, got.Placements, prose+form)
			assert.Equal(t, want.Schedules, got.Schedules, prose+form)
			assert.Len(t, got.Messages, len(want.Messages), prose+form)
		}
	}
}

func TestAWrappedEventIsJoinedAndATruncatedOneIsReported(t *testing.T) {
	const first = "0/5 nodes are available: 1 node(s) had taint {a: b}, that the pod\n"
	for _, start := range []string{
		"Events:\n  Type     Reason            Age  From               Message\n  Warning  FailedScheduling  3m   default-scheduler  ",
		"LAST SEEN   TYPE      REASON             OBJECT   MESSAGE\n3m          Warning   FailedScheduling   pod/a    ",
	} {
		whole := inputRun(start + first + "didn't tolerate, 4 Insufficient\ncpu.\n").Messages[0]
		assert.Equal(t, "Insufficient cpu", whole.Parts[len(whole.Parts)-1].Reason, start)
		assert.NotContains(t, whole.Meaning, "truncated")
		assert.Contains(t, inputRun(start + first).Messages[0].Meaning, "only 1 of the 5 nodes. Either the message is truncated")
	}
}

func TestARemovedVersionIsFixedInOneClickOrAcceptedInADump(t *testing.T) {
	for _, text := range []string{
		"apiVersion: extensions/v1beta1\nkind: Deployment\nmetadata:\n  name: a\nspec:\n  template:\n    metadata:\n      labels: {app: a}\n    spec: {containers: [{name: c, image: i}]}\n",
		"apiVersion: batch/v1beta1\nkind: CronJob\nmetadata:\n  name: a\nspec: {schedule: '@daily', jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}}\n",
		"apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata:\n  name: a\nspec: {minAvailable: 1, selector: {matchLabels: {a: b}}}\n",
		"apiVersion: autoscaling/v2beta1\nkind: HorizontalPodAutoscaler\nmetadata:\n  name: a\nspec:\n  scaleTargetRef: {kind: Deployment, name: a, apiVersion: apps/v1}\n  maxReplicas: 3\n" +
			"  metrics:\n  - type: Resource\n    resource: {name: cpu, targetAverageUtilization: 50}\n",
	} {
		require.Len(t, inputLoad(text).Diagnostics, 1, text)
		assert.Empty(t, inputLoad(text).Items)
		assert.Empty(t, inputLoad(inputMend(t, text)).Diagnostics, text)
		live := inputLoad(strings.Replace(text, "name: a\n", "name: a\n  uid: u\n", 1))
		assert.Len(t, live.Items, 1, text)
		assert.Equal(t, problem.OldVersion, live.Diagnostics[0].Code)
	}
}

func TestLiveObjectsWithNoKindAreRecognizedByTheirFields(t *testing.T) {
	dump := printedText(t, "kinds/dump.yaml")
	ids := func(text string) (all []string) {
		for _, item := range inputLoad(text).Items {
			all = append(all, item.ID)
		}
		return all
	}
	bare := regexp.MustCompile(`(?m)^- apiVersion: .*\n`).ReplaceAllString(regexp.MustCompile(`(?m)^  (kind|apiVersion): .*\n`).ReplaceAllString(dump, ""), "-\n")
	assert.Equal(t, ids(dump), ids(bare))
}

func TestASampleNodeTakesTheNameThatACommandUses(t *testing.T) {
	r := inputRun("{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replicas: 3, selector: {matchLabels: {a: b}}, " +
		"template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}\n---\nkubectl drain node1\nkubectl cordon worker-1\n")
	require.False(t, r.HasErrors(), r.Diagnostics)
	require.Len(t, r.Evictions, 1)
	assert.Equal(t, "node1", r.Evictions[0].Node)
	assert.Contains(t, fmt.Sprint(r.Diagnostics), "A sample node is named `node1` to match your input.")
	assert.True(t, inputRun("{apiVersion: v1, kind: Node, metadata: {name: a}}\n---\nkubectl drain node1\n").HasErrors())
}

func TestAnEchoedManifestIsRead(t *testing.T) {
	const pod = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": {"containers": [{"name": "c", "image": "i"}]}}`
	const yaml = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: c, image: i}]}\n"
	for _, echo := range []string{"echo '" + pod + "'", fmt.Sprintf("$ echo %q", pod), "echo \"\n" + yaml + "\"", fmt.Sprintf("echo -e %q", yaml), fmt.Sprintf("printf %q \\\n ", yaml)} {
		r := inputRun(echo + " | kubectl apply -n shop -f -\n")
		require.Len(t, r.Pods, 1, "%s\n%v", echo, r.Diagnostics)
		assert.Equal(t, "shop/a", r.Pods[0].Pod)
	}
}

func TestADiffAndEscapedHTMLAreReportedAndFixed(t *testing.T) {
	body := " apiVersion: v1\n kind: Node\n metadata:\n-  name: old\n+  name: new\n"
	for text, code := range map[string]string{
		"diff --git a/n b/n\nindex 1..2\n--- a/n\n+++ b/n\n@@ -1,4 +1,4 @@\n" + body: "diff", "--- a/n\n+++ b/n\n@@ -1,4 +1,4 @@\n" + body: "diff", body: "diff",
		"apiVersion: v1\nkind: Node\nmetadata:\n  name: new\n  labels:\n    a: &quot;b&quot;\n": "html-escaped",
	} {
		assert.Equal(t, code, inputLoad(text).Diagnostics[0].Code.String(), text)
		assert.NotNil(t, inputLoad(inputMend(t, text)).Find("Node/new"), text)
	}
}

func TestATimestampMayHaveASpace(t *testing.T) {
	r := inputRun("apiVersion: kubewhen/v1\nkind: Scenario\nspec:\n  start: 2027-03-13 01:00:00+01:00\n  events: [{at: 2027-03-13 00:10:00Z, fail: worker-1}]\n")
	assert.False(t, r.HasErrors())
	assert.Equal(t, "2027-03-13 00:00:00 +0000 UTC", r.Start.String())
}

func TestATypoIsMarkedOnItsOwnLine(t *testing.T) {
	lines, marked := strings.SplitAfter(inputClean, "\n"), 0
	for i, line := range lines {
		typos := []string{strings.Replace(line, ": ", ":", 1), strings.TrimPrefix(line, " "), strings.TrimPrefix(line, "  ")}
		for _, typo := range typos {
			text := strings.Join(lines[:i], "") + typo + strings.Join(lines[i+1:], "")
			errors := inputProblems(inputRun(text), "error")
			if typo == line || len(errors) == 0 || errors[0].Code != "indent" && errors[0].Code != "colon" && errors[0].Code != "syntax" {
				continue
			}
			if assert.Equal(t, i+1, errors[0].Line, "%q: %s", typo, errors[0].Message) && errors[0].Code != "syntax" {
				assert.Equal(t, inputAnswers(t, inputClean), inputAnswers(t, inputMend(t, text)), typo)
				marked++
			}
		}
	}
	assert.Greater(t, marked, 30)
}
