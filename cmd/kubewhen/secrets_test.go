package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/tests/fixture"
)

func printedBy(command, path string) (out, errors string, code int) {
	var stdout, stderr bytes.Buffer
	code = dispatch(append(strings.Fields(command), "--now", "2027-03-13T00:00:00Z", path), streams{nil, &stdout, &stderr})
	out = stdout.String()
	if strings.HasSuffix(command, "--ics") { // A calendar folds its lines.
		out = strings.ReplaceAll(out, "\r\n ", "")
	}
	return out, stderr.String(), code
}

func TestNoCommandPrintsAMarker(t *testing.T) {
	paths, _ := filepath.Glob("../../tests/cases/secrets/*")
	require.NotEmpty(t, paths)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Regexp(t, fixture.SecretMarker, string(content))
		for _, command := range []string{
			"render", "render --app", "schedules --ics", "schedules", "run", "run --json", "review", "review --json", "review --markdown", "sweep --json", "check --json",
			"review --json --fixes 3", "review --sarif --fixes 3", "review --diff",
		} {
			out, errors, code := printedBy(command, path)
			assert.NotEqual(t, exitWrongCall, code, errors)
			assert.NotRegexp(t, fixture.SecretMarker, out+errors, "%s %s", command, path)
			if strings.HasPrefix(command, "render") || strings.HasSuffix(command, "--ics") {
				assert.Contains(t, errors, "note: This copy has only the fields that kubewhen reads, because the input contains", "%s %s", command, path)
			}
		}
		out, errors, _ := printedBy("render --whole", path)
		assert.Regexp(t, fixture.SecretMarker, out)
		assert.NotContains(t, errors, "note:")
	}
}

func TestRenderShowsTheStrippedTextButReportsTheErrorsOfTheOriginal(t *testing.T) {
	out, errors, code := printedBy("render --fold 1-3", "../../tests/cases/secrets/errors.yaml")
	assert.Contains(t, out, "At 09:00 every day")
	assert.NotContains(t, out, `fold="1-3"`)
	assert.Contains(t, errors, "errors.yaml:5:")
	assert.Equal(t, exitBadInput, code)
}

func TestACalendarOfACrontabKeepsTheNamesOfItsPrograms(t *testing.T) {
	out, _, _ := printedBy("schedules --ics", "../../tests/cases/secrets/system-crontab.txt")
	for _, program := range []string{"report", "backup", "curl"} {
		assert.Contains(t, out, "SUMMARY:"+program+"\r\n")
	}
}
