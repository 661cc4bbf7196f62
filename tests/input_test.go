package tests

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

func inputRun(text string) *report.Report {
	return engine.Evaluate(text, engine.Options{Now: fixture.DumpTime, Firings: 3})
}

func inputLoad(text string) *manifest.Input {
	return load.NewLoader().Load(manifest.File{Name: "input", Text: text})
}

func inputProblems(r *report.Report, severity string) (found []report.Diagnostic) {
	for _, d := range r.Diagnostics {
		if d.Severity == severity {
			found = append(found, d)
		}
	}
	return found
}

// inputAnswers returns the report for a valid input as JSON. It omits the diagnostics, because they depend on the input's layout.
func inputAnswers(t *testing.T, text string) string {
	t.Helper()
	r := inputRun(text)
	require.Empty(t, inputProblems(r, "error"))
	r.Diagnostics = nil
	answers, err := json.MarshalIndent(r, "", " ")
	require.NoError(t, err)
	return string(answers)
}

// inputDifferences has kubewhen's message for each recorded API error that it deliberately words differently.
var inputDifferences = map[string]string{
	"taint-duplicate":          `spec.taints[1]: Duplicate value: "a=c:NoSchedule": taints must be unique by key and effect pair`,
	"toleration-boolean-value": "cannot unmarshal bool into",
	"toleration-yes-value":     "cannot unmarshal bool into",
	"toleration-numeric-value": "cannot unmarshal number into",
}

func TestValidationMatchesARecordedAPIServer(t *testing.T) {
	const gateOff = "\n---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {duration: 1s, featureGates: {TaintTolerationComparisonOperators: false}}}\n"
	preamble := regexp.MustCompile(`^The \w+ "[^"]*" is invalid: |^.* cannot be handled as a \w+: (strict decoding error: )?`)
	paths, _ := filepath.Glob("cases/validation/*.yaml")
	require.Len(t, paths, 61)
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".yaml")
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			record, err := os.ReadFile(strings.TrimSuffix(path, "yaml") + "json")
			require.NoError(t, err)
			var real struct {
				Accepted bool
				Message  string
				Warnings []string
				Stored   struct {
					Resources struct{ Requests map[string]string }
				}
			}
			require.NoError(t, json.Unmarshal(record, &real))
			r := inputRun(string(text) + gateOff)
			errors := inputProblems(r, "error")
			if !real.Accepted {
				want := strings.Replace(preamble.ReplaceAllString(real.Message, ""), "metadata.taints", "spec.taints", 1)
				if different, found := inputDifferences[name]; found {
					want = different
				}
				require.Len(t, errors, 1)
				assert.Contains(t, errors[0].Message, want)
				assert.Greater(t, errors[0].Line, 3)
				assert.Empty(t, r.Placements)
				return
			}
			require.Empty(t, errors)
			for i, warning := range real.Warnings {
				assert.Contains(t, inputProblems(r, "warning")[i].Message, warning)
			}
			for resource, stored := range real.Stored.Resources.Requests {
				want, err := kube.ParseQuantity(stored)
				require.NoError(t, err)
				assert.Equal(t, want.Milli, inputLoad(string(text)).Items[0].Object.(*kube.Pod).Spec.Containers[0].Resources.Requests[resource].Milli)
			}
		})
	}
}
