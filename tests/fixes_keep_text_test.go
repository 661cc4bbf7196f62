package tests

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
)

// mendable lists the diagnostics for which the page would show a fix button.
func mendable(text string) []manifest.Diagnostic {
	return slices.DeleteFunc(inputLoad(text).Diagnostics, func(d manifest.Diagnostic) bool { return !edit.Mendable(d, "input") })
}

func mendFirst(t *testing.T, text string) string {
	t.Helper()
	offered := mendable(text)
	require.NotEmpty(t, offered, text)
	corrected, err := edit.Correct(offered[0], manifest.File{Name: "input", Text: text})
	require.NoError(t, err)
	return corrected
}

func TestAFixToACrontabLeavesItsCommands(t *testing.T) {
	for _, c := range []struct{ text, wrong, right string }{
		{"CRON_TZ=Europe/Berln\n30 2 * * * /bin/backup --all # nightly\n0 9 * * * /bin/report\n", "Berln", "Berlin"},
		{"CRON_TZ=Europe/Berln 30 2 * * * /bin/backup --all # nightly\n", "Berln", "Berlin"},
		{"0 30 2 * * * /bin/backup --all\n", "0 30", "30"},
	} {
		assert.Equal(t, strings.Replace(c.text, c.wrong, c.right, 1), mendFirst(t, c.text))
	}
}

func TestAFixKeepsTheCommentsOfWhatItRewrites(t *testing.T) {
	corrected := mendFirst(t, `apiVersion: autoscaling/v2beta1
kind: HorizontalPodAutoscaler
metadata: {name: a}
spec:
  scaleTargetRef: {kind: Deployment, name: a, apiVersion: apps/v1}
  maxReplicas: 3
  metrics:
  # cpu first
  - type: Resource
    resource:
      name: cpu # why
      targetAverageUtilization: 60 # agreed
`)
	assert.ElementsMatch(t, []string{"# cpu first", "# why", "# agreed"}, regexp.MustCompile(`#.*`).FindAllString(corrected, -1), corrected)
	assert.Empty(t, inputLoad(corrected).Diagnostics, corrected)
}

func TestNoFixIsOfferedThatWouldLeaveTheErrorOrDropAVariable(t *testing.T) {
	for _, text := range []string{
		"NAME   SCHEDULE   TIMEZONE   SUSPEND   ACTIVE   LAST SCHEDULE   AGE\na   0 1 * * *   Europe/Berln   False   0   8h   3d\n",
		"echo 'apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: a}\nspec: {minAvailable: 1}' | kubectl apply -f -\n",
		"locals { day = \"SUN\" }\nresource \"aws_ssm_maintenance_window\" \"w\" {\n  name = \"patch\"\n  schedule = \"cron(0 2 * * ${local.day} *)\"\n  duration = 3\n  cutoff = 1\n}\n",
	} {
		assert.True(t, inputRun(text).HasErrors(), text)
		assert.Empty(t, mendable(text), text)
	}
}

func TestConvertingToYAMLKeepsWhatCannotBeConverted(t *testing.T) {
	corrected := mendFirst(t, printedText(t, "on-call/get-pods.txt"))
	assert.Equal(t, 13, strings.Count(corrected, "\nkind: Pod\n"))

	const running = "b   db-0   1/1   Running   0   1d\n"
	const headings = "NAMESPACE   NAME   READY   STATUS   RESTARTS   AGE\n"
	assert.Contains(t, mendFirst(t, headings+"a   db-0   0/1   Pending   0   1d\n"+running), "# "+headings+"# "+running, "only the name is the same")

	const described = "Name:  a\nNamespace:  default\nSchedule:  0 4 * * *   <-- every night\nConcurrency Policy:  Allow\nSuspend:  True  # is this why?\n" +
		"Pod Template:\n  Containers:\n   c:\n    Image:  i\n\nQuestion: why does it not run?\nTODO: ask\n"
	for _, text := range []string{described, mendFirst(t, described)} {
		r := inputRun(text)
		require.Empty(t, inputProblems(r, "error"), text)
		assert.Contains(t, r.Schedules[0].Firings[1].Reason, "suspended", text)
		assert.Contains(t, text, "TODO: ask")
	}
}
