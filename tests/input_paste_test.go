package tests

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

const inputClean = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 3
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      tolerations:
      - key: node.kubernetes.io/unreachable
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 20
      containers:
      - name: app
        image: nginx
        resources:
          requests:
            memory: 1Gi
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
spec:
  schedule: "*/30 * * * *"
  timeZone: Europe/Berlin
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: job, image: busybox}
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  events:
  - {at: 10m, fail: worker-1}
`

func inputUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func inputWith(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(inputClean) }

func TestMessyPastesEqualTheCleanFile(t *testing.T) {
	want := inputAnswers(t, inputClean)
	require.Contains(t, want, `"cause": "taint"`)
	crlf := inputWith("\n", "\r\n")
	for name, text := range map[string]string{
		"BOM":                      "\ufeff" + inputClean,
		"files with BOMs, joined":  "\ufeff" + inputWith("---\n", "---\n\ufeff"),
		"UTF-16LE":                 inputUTF16("\ufeff# 😀\r\n"+crlf, binary.LittleEndian),
		"UTF-16BE":                 inputUTF16("\ufeff"+crlf, binary.BigEndian),
		"UTF-16 with no BOM":       inputUTF16(inputClean, binary.LittleEndian),
		"Latin-1 in a comment":     "# caf\xe9\n" + inputClean,
		"CRLF":                     crlf,
		"CR":                       inputWith("\n", "\r"),
		"trailing spaces":          inputWith("\n", "  \n"),
		"blank lines":              inputWith("\n", "\n\n"),
		"no last line break":       strings.TrimSpace(inputClean),
		"spare separators":         "---\n# Source: a.yaml\n---\n" + inputWith("---\n", "...\n--- # next\n") + "---\n",
		"a fence":                  "```yaml\n" + inputClean + "```\n",
		"fences in prose":          "Here is what I have: a web app.\n\n```\n" + inputWith("---\n", "```\n\n1. And then, **this**:\n\n```yml\n") + "```\nAny ideas?\n",
		"a fence in a list":        "- Apply this:\n\n" + lines.Indent("```yaml\n"+inputClean+"```\n", 2),
		"a common indent":          lines.Indent(inputClean, 4),
		"a prompt":                 "me@laptop:~/app$ cat all.yaml\n" + inputClean + "me@laptop:~/app$ \n",
		"a root prompt":            "[root@bastion ~]# cat all.yaml\n" + inputClean + "[root@bastion ~]# oc get nodes\nNAME  STATUS\nworker-1  Ready\n",
		"PowerShell":               "PS C:\\app> type all.yaml\r\n" + crlf + "PS C:\\app> ",
		"kubectl's warnings":       "Warning: v1 Endpoints is deprecated in v1.33+\nI0313 09:07:00.123456   12345 request.go:697] Waited for 1.1s, request: GET\n" + inputClean,
		"a debug pod's prompt":     "sh-4.4# oc get all -o yaml\n" + inputClean + "sh-4.4# \n",
		"a prompt with a context":  "(⎈|prod:default) ~ $ kubectl get all -o yaml\n" + inputClean + "(⎈|prod:default) ~ $ \n",
		"a prompt of two lines":    "me@PC MINGW64 ~/src (main)\n$ cat all.yaml\n" + inputClean + "\nme@PC MINGW64 ~/src (main)\n$ \n",
		"a message around it":      "Hey, look at this: it is Pending\n\n" + lines.Indent(inputClean, 2) + "\nThanks!\n",
		"a message in Chinese":     "帮我看看这个：\n" + inputClean + "谢谢\n",
		"Slack's fences":           "Ana  10:32 AM\nwhy?\n```" + strings.TrimSpace(inputClean) + "```\nany idea?\n",
		"Jira's fences":            "Steps: apply this\n{code:yaml}\n" + inputClean + "{code}\n",
		"helm's dry run":           "NAME: web\nLAST DEPLOYED: Sat Mar 13 2027\nHOOKS:\nMANIFEST:\n---\n" + inputClean + "\nNOTES:\nTo remove it:\nkubectl delete deploy web\n",
		"a here-string":            "@'\r\n" + crlf + "'@ | kubectl apply -f -\r\n",
		"a heredoc":                "kubectl apply -f - <<EOF\n" + inputClean + "EOF\n",
		"a piped heredoc":          "$ cat <<'END' | oc create -f -\n" + inputClean + "END\ndeployment.apps/web created\n",
		"a heredoc with prompts":   "$ kubectl apply -f - << EOF\n> " + inputWith("\n", "\n> ") + "EOF\n",
		"a heredoc in a fence":     "```bash\nsudo kubectl apply -f - <<EOF\n" + crlf + "EOF\r\n```\n",
		"anchors":                  inputWith("matchLabels: {app", "matchLabels: &labels {app", " labels: {app: web}", " labels: *labels"),
		"merge keys":               inputWith("matchLabels: {app", "matchLabels: &labels {app", " labels: {app: web}", " labels:\n        <<: *labels"),
		"Chinese":                  "# 部署：网页（生产）\n" + inputWith("  name: web\n", "  name: web # 名称\n  annotations:\n    note: “你好”，世界：\u00a0😀\n"),
		"other kinds":              "apiVersion: serving.knative.dev/v1\nkind: Service\nspec: {x: 1}\n---\napiVersion: v1\nkind: ConfigMap\ndata:\n  a: |\n    ---\n    kubectl drain worker-1\n    ```\n    {{ .Values.a }}\n---\n" + inputClean,
		"fields that are not read": inputWith("  replicas: 3\n", "  replicas: 3\n  revisionHistoryLimit: 1\n", "  name: web\n", "  name: web\n  creationTimestamp: null\n"),
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, want, inputAnswers(t, text)) })
	}
}

func inputBefore(text, part string) string {
	before, _, _ := strings.Cut(text, part)
	return before
}

func inputLineOf(text, part string) int {
	return 1 + strings.Count(inputBefore(text, part), "\n")
}

// inputMend applies the first error's fix.
func inputMend(t *testing.T, text string) string {
	t.Helper()
	input := inputLoad(text)
	require.NotEmpty(t, input.Diagnostics)
	corrected, err := edit.Correct(input.Diagnostics[0], manifest.File{Name: "input", Text: text})
	require.NoError(t, err)
	return corrected
}

func TestEachMistakeIsReportedAtItsLineAndFixed(t *testing.T) {
	want := inputAnswers(t, inputClean)
	for _, c := range []struct{ good, bad, code, says string }{
		{"  replicas: 3", "\treplicas: 3", "tab", "tabs"},
		{"  replicas: 3", "\u00a0\u00a0replicas: 3", "no-break-space", "non-breaking"},
		{"kind: CronJob", "kind:\u00a0CronJob", "no-break-space", "non-breaking"},
		{"kind: CronJob", "kind: CronJob\u200b", "no-break-space", "invisible"},
		{`"*/30 * * * *"`, "“*/30 * * * *”", "smart-quotes", "curly quotes"},
		{"kind: CronJob", "kind: “CronJob”", "smart-quotes", "curly quotes"},
		{"replicas: 3", "replicas：3", "full-width", "full-width"},
		{"{at: 10m, fail", "{at: 10m， fail", "full-width", "full-width"},
		{`"*/30 * * * *"`, "*/30 * * * *", "unquoted-schedule", "Put quotes around it"},
		{"  selector:", "  replicas: 5\n  selector:", "duplicate-key", "Duplicate key `replicas`"},
		{"---\napiVersion: batch/v1", "apiVersion: batch/v1", "duplicate-key", "---"},
		{"tolerations:", "toleration:", "unknown-field", "Did you mean `tolerations`?"},
		{"timeZone:", "timezone:", "unknown-field", "Did you mean `timeZone`?"},
		{"fail: worker", "fial: worker", "unknown-field", "Did you mean `fail`?"},
		{"memory: 1Gi", "memroy: 1Gi", "invalid", "standard resource"},
		{"memory: 1Gi", "memory: 1GB", "invalid", "Did you mean `1Gi`?"},
		{"replicas: 3", `replicas: "3"`, "invalid", "Remove the quotes"},
		{"kind: Deployment", "kind: Deploymnet", "invalid", "Did you mean `Deployment`?"},
		{"kind: CronJob", "kind: cronjob", "invalid", "Did you mean `CronJob`?"},
		{"apiVersion: batch/v1", "apiVersion: batch/v1beta1", "invalid", "no matches for kind"},
		{"apiVersion: apps/v1", "apiVersion: apps.v1", "invalid", "no matches for kind"},
		{"operator: Exists", "operator: exists", "invalid", "Unsupported value"},
		{"Europe/Berlin", "europe/berlin", "invalid", "Did you mean `Europe/Berlin`?"},
		{"  replicas: 3", "  // three\n  replicas: 3", "comment", "`//` comments"},
		{"  replicas: 3", "  ...\n  replicas: 3", "ellipsis", "left out"},
		{"kind: CronJob", "\x1b[36mkind\x1b[0m: CronJob", "colour-codes", "color"},
		{"at: 10m", "at: 2027-03-13 09:17", "invalid", "Did you mean `2027-03-13T09:17:00Z`?"},
		{"at: 10m", "at: 600", "invalid", "Did you mean `600s`?"},
	} {
		for ending, lineBreak := range map[string]string{"": "\n", ", with CRLF": "\r\n"} {
			t.Run(c.bad+ending, func(t *testing.T) {
				text := strings.ReplaceAll("# 说明\n"+inputWith(c.good, c.bad), "\n", lineBreak)
				errors := inputProblems(inputRun(text), "error")
				require.Len(t, errors, 1)
				assert.Equal(t, c.code, errors[0].Code)
				assert.Contains(t, errors[0].Message, c.says)
				assert.Equal(t, 1+inputLineOf(inputClean, c.good), errors[0].Line)
				corrected := inputMend(t, text)
				assert.Contains(t, corrected, "# 说明")
				assert.Equal(t, want, inputAnswers(t, corrected))
			})
		}
	}
}

func TestLinePrefixesAreReportedAndFixed(t *testing.T) {
	want := inputAnswers(t, inputClean)
	for _, format := range []string{"> %[2]s\n", "%6d\t%s\n", "│ %-80[2]s │\n"} {
		var text strings.Builder
		for i, line := range strings.Split(strings.TrimSpace(inputClean), "\n") {
			fmt.Fprintf(&text, format, i+1, line)
		}
		assert.Equal(t, "margin", inputRun(text.String()).Diagnostics[0].Code, format)
		assert.Equal(t, want, inputAnswers(t, inputMend(t, text.String())), format)
	}
}

func TestALineWithinAnObjectIsNeverMistakenForProse(t *testing.T) {
	for _, typo := range [][]string{
		{"spec:\n  replicas", "spec\n  replicas"}, {"kind: CronJob", "kind CronJob"}, {"kind: CronJob\n", "kind: CronJob\nsee the wiki\n"},
		{"  - {at: 10m, fail: worker-1}", "\u00a0\u00a0- {at: 10m, fail: worker-1}"}, {"worker-1}\n", "worker-1}\nspe"}, {"apiVersion: apps/v1", "apiVersion apps/v1"},
	} {
		assert.NotEmpty(t, inputProblems(inputRun(inputWith(typo...)), "error"), typo)
	}
}

func TestSkippedInputIsReported(t *testing.T) {
	for text, says := range map[string]string{
		"Name:         web\nNamespace:    prod\nContainers:\n  app:\n    Environment:\n      A:  b: c\n":      "This description is incomplete",
		"$ kubectl get pods\nNAME READY STATUS\nweb 0/1 Pending\n":                                            "add `-o yaml`",
		"apiVersion: v1\nitems: []\nkind: List\n":                                                             "list is empty",
		"The connection to the server localhost:8080 was refused - did you specify the right host or port?\n": "may be missing",
		"Unable to connect to the server: i/o timeout\n":                                                      "may be missing",
		"error: You must be logged in to the server (Unauthorized)\n":                                         "may be missing",
		"Error from server (Forbidden): nodes is forbidden\n":                                                 "may be missing",
		"Look at this.\n*/5 * * * *\n":                                                                        "Skipped line 1,",
		"0 3 * * * /usr/bin/backup.sh\n":                                                                      "This crontab is simulated with Kubernetes' rules",
	} {
		diagnostics := inputRun(text).Diagnostics
		require.NotEmpty(t, diagnostics, text)
		assert.Contains(t, diagnostics[0].Message, says)
	}
	assert.NotEmpty(t, inputLoad("Name:         web\nNamespace:    prod\n").Private(), "it may show env values")
}

func TestDumpsAreReadAfterAWarningAndWhenJoined(t *testing.T) {
	list := func(name string) string {
		return "apiVersion: v1\nitems:\n- {apiVersion: v1, kind: Node, metadata: {name: " + name + "}}\nkind: List\nmetadata:\n  resourceVersion: \"\"\n"
	}
	input := inputLoad(list("a") + list("b") + "Warning: v1 Endpoints is deprecated\n" + `{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "c"}}`)
	require.Len(t, input.Diagnostics, 1)
	assert.Contains(t, input.Diagnostics[0].Message, "Skipped line 13,")
	assert.Len(t, input.Items, 3)
}

func TestAHereStringTakesItsCommandsNamespace(t *testing.T) {
	assert.NotNil(t, inputLoad("@'\n"+inputClean+"'@ | kubectl apply -n prod -f -\n").Find("Deployment/prod/web"))
}

func TestADashInARangeBecomesOneHyphen(t *testing.T) {
	assert.Contains(t, inputMend(t, inputWith("*/30 * *", "0 9–17 *")), `"0 9-17 * * *"`)
}

func TestAFirstLineThatLostItsIndentIsFixed(t *testing.T) {
	text := strings.TrimSpace(lines.Indent(inputBefore(inputClean, "---"), 4))
	assert.Equal(t, "indent", inputRun(text).Diagnostics[0].Code)
	assert.Len(t, inputRun(inputMend(t, text)).Placements, 3)
}

func TestAMisspelledListIsNotSkipped(t *testing.T) {
	assert.Len(t, inputLoad(inputMend(t, "apiVersion: v1\nkind: LIST\nitems:\n- {apiVersion: v1, kind: Node, metadata: {name: a}}\n")).Items, 1)
}

func TestFragmentsAreWrapped(t *testing.T) {
	const toleration = "- {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 7}\n"
	for _, text := range []string{"tolerations:\n" + toleration, toleration, "spec:\n    tolerations:\n    " + toleration, "      tolerations:\n      " + toleration, "```\ntolerations:\n" + toleration + "```\n"} {
		assert.Equal(t, "fragment", inputRun(text).Diagnostics[0].Code, text)
		r := inputRun(inputMend(t, text))
		require.Len(t, r.IfNodeFails, 1, text)
		assert.InDelta(t, 50+7, *r.IfNodeFails[0].Seconds, 0)
	}
	assert.Len(t, inputRun(inputMend(t, "schedule: \"0 3 * * *\"\ntimeZone: Asia/Tokyo\n")).Schedules, 1)
}

func TestAnErrorWithNoFixIsReportedAndOtherObjectsStillLoad(t *testing.T) {
	for _, c := range []struct{ good, bad, code, says string }{
		{"replicas: 3", "replicas: {{ .Values.replicas }}", "template", "helm template"},
		{"  replicas: 3", "  {{- if .Values.scaled }}\n  replicas: 3\n  {{- end }}", "template", "helm template"},
		{"  replicas: 3", "  nodeSelector: {a: b}", "unknown-field", "Did you mean `spec.template.spec.nodeSelector`?"},
		{"        image: nginx", "        requests: {cpu: 1}", "unknown-field", "resources.requests"},
		{"  selector:", " selector:", "indent", "isn't indented enough"},
		{"name: web", `name: "web`, "syntax", "quote"},
	} {
		r := inputRun(inputWith(c.good, c.bad))
		errors := inputProblems(r, "error")
		require.Len(t, errors, 1, c.bad)
		assert.Equal(t, c.code, errors[0].Code, c.bad)
		assert.Contains(t, errors[0].Message, c.says)
		assert.Equal(t, inputLineOf(inputClean, c.good), errors[0].Line, c.bad)
		assert.Len(t, r.Schedules, 1)
	}
}

func TestPastedCommandsAreRunOrReported(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}\n---\n"
	for _, lines := range []string{
		"kubectl cordon worker-1 worker-2",
		"$ oc adm cordon worker-1 && oc adm cordon worker-2\nnode/worker-1 cordoned",
		"sudo kubectl cordon worker-1;KUBECONFIG=~/live kubectl cordon worker-2 # both",
		"$ cd /tmp && kubectl cordon worker-1&&kubectl cordon worker-2",
		"kubectl taint nodes -l 'topology.kubernetes.io/zone in (a,b)' \\\n  a=b:NoSchedule",
	} {
		r := inputRun(pod + lines)
		require.Empty(t, inputProblems(r, "error"), lines)
		assert.Equal(t, []string{"worker-3"}, r.Placements[0].Best, lines)
	}
	for _, lines := range []string{
		"kubectl get nodes -o name | xargs kubectl cordon",
		"$ for n in 1 2; do kubectl cordon worker-$n; done",
		"```sh\nfor n in 1 2\ndo\n  kubectl cordon worker-$n\ndone\n```",
		"kubectl set env deploy/web A=b",
	} {
		warnings := inputProblems(inputRun(pod+lines), "warning")
		require.NotEmpty(t, warnings, lines)
		assert.Equal(t, "not-modelled", warnings[0].Code)
	}
}

const (
	inputWindowCommand = `aws ssm create-maintenance-window --name patching --schedule "cron(0 2 ? * SUN *)" --schedule-timezone Europe/Berlin --duration 4 --cutoff 1 --allow-unassociated-targets`
	inputWindowFields  = `"Name": "patching", "Schedule": "cron(0 2 ? * SUN *)", "ScheduleTimezone": "Europe/Berlin", "Duration": 4, "Cutoff": 1`
	inputWindowJSON    = `{"WindowId": "mw-0c50858d01", "Enabled": true, "AllowUnassociatedTargets": true, "CreatedDate": 1515006912.957, ` + inputWindowFields + `}`
	inputWindowYAML    = "Type: AWS::SSM::MaintenanceWindow\nProperties:\n  Name: patching\n  Schedule: cron(0 2 ? * SUN *)\n  ScheduleTimezone: Europe/Berlin\n  Duration: 4\n  Cutoff: 1\n"
)

func TestEveryFormOfAWindowIsRead(t *testing.T) {
	continued := func(mark string) string { return strings.ReplaceAll(inputWindowCommand, " --", " "+mark+"    --") }
	resources := "Resources:\n  Bucket: {Type: 'AWS::S3::Bucket'}\n  Window:\n" + lines.Indent(inputWindowYAML, 4)
	for name, text := range map[string]string{
		"one line":            inputWindowCommand,
		"sh":                  continued("\\\n"),
		"sh, with its output": "$ " + continued("\\\n>") + "\n{\n    \"WindowId\": \"mw-0c50858d01\"\n}\n",
		"cmd":                 `C:\> ` + continued("^\r\n"),
		"PowerShell":          continued("` \r\n"),
		"equals signs":        strings.NewReplacer("name ", "name=", "schedule ", "schedule=", "zone ", "zone=", "duration ", "duration=", "cutoff ", "cutoff=").Replace(inputWindowCommand),
		"global flags, tags":  strings.Replace(inputWindowCommand, "aws", "aws --region eu-west-1", 1) + " --tags Key=a,Value=b Key=c,Value=d",
		"with a profile":      "AWS_PROFILE=live " + inputWindowCommand,
		"in a variable":       "ID=$(" + inputWindowCommand + ")",
		"cli-input-json":      "aws ssm create-maintenance-window --cli-input-json '{" + inputWindowFields + "}'",
		"get":                 inputWindowJSON,
		"describe":            `{"WindowIdentities": [` + inputWindowJSON + `], "NextToken": "a"}`,
		"describe, as YAML":   "WindowIdentities:\n- " + strings.NewReplacer(`"`, "", ", ", "\n  ", "{", "", "}", "").Replace(inputWindowJSON),
		"a template":          "AWSTemplateFormatVersion: 2010-09-09\n" + resources,
		"a parameter":         "Parameters:\n  Hours: {Type: Number, Default: 4}\n" + strings.Replace(resources, "Duration: 4", "Duration: !Ref Hours", 1),
		"a JSON template":     `{"Resources": {"Window": {"Type": "AWS::SSM::MaintenanceWindow", "Properties": {` + inputWindowFields + `}}}}`,
		"one resource":        inputWindowYAML,
	} {
		t.Run(name, func(t *testing.T) {
			r := inputRun(text)
			require.Empty(t, inputProblems(r, "error"))
			require.Len(t, r.Schedules, 1)
			assert.Equal(t, "MaintenanceWindow/patching", r.Schedules[0].Object)
			// 14 March 2027 is a Sunday, and Berlin is then an hour ahead of UTC.
			opens, first := time.Date(2027, 3, 14, 1, 0, 0, 0, time.UTC), r.Schedules[0].Firings[0]
			assert.Equal(t, []time.Time{opens, opens.Add(3 * time.Hour), opens.Add(4 * time.Hour)}, []time.Time{first.At, first.Cutoff, first.End})
		})
	}
}

func TestAWindowCommandIsFixed(t *testing.T) {
	want := inputAnswers(t, inputWindowCommand)
	for _, typo := range [][]string{{`"cron(0 2 ? * SUN *)"`, "“cron(0 2 ? * SUN *)”"}, {"--duration", "—duration"}, {"Europe/Berlin", "europe/berlin"}, {" Europe/Berlin", "=Berlin"}} {
		assert.Equal(t, want, inputAnswers(t, inputMend(t, strings.NewReplacer(typo...).Replace(inputWindowCommand))), typo)
	}
}
