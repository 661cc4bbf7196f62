package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xeipuuv/gojsonschema"
)

// sarifSchema reads the OASIS schema from go-sarif's source, which has it in an unexported constant.
// That library's own check would only see the fields that it has parsed.
func sarifSchema(t *testing.T) *gojsonschema.Schema {
	t.Helper()
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	require.NoError(t, err)
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	require.NoError(t, err)
	schema, err := gojsonschema.NewSchema(gojsonschema.NewStringLoader(strings.Split(string(source), "`")[1]))
	require.NoError(t, err)
	return schema
}

const sarifInput = `kind: [
---
apiVersion: v1
kind: Pod
metadata: {name: gpu}
spec: {nodeSelector: {gpu: "yes"}, containers: [{name: c, image: i, resources: {requests: {cpu: 1}}}]}
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  nodePools: [{name: main, instanceType: m6i.large, count: 3}]
  accept: [{cause: unschedulable, object: "Pod/*/gpu", reason: The GPUs come next week}]
`

func TestSARIFFollowsItsSchema(t *testing.T) {
	schema := sarifSchema(t)
	faultsOf := func(text string) []gojsonschema.ResultError {
		result, err := schema.Validate(gojsonschema.NewStringLoader(text))
		require.NoError(t, err)
		return result.Errors()
	}
	examples, _ := filepath.Glob("../../static/examples/*.yaml")
	require.NotEmpty(t, examples)
	for _, path := range examples {
		out, _, _ := printedBy("review --sarif", path)
		assert.Empty(t, faultsOf(out), path)
	}

	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a #1.yaml", []byte(sarifInput), 0o600))
	out, _, code := printedBy("review --sarif", "a #1.yaml")
	assert.Equal(t, exitBadInput, code)
	assert.Empty(t, faultsOf(out))
	assert.NotEmpty(t, faultsOf(strings.Replace(out, `"startLine"`, `"line"`, 1)))

	log, err := sarif.FromString(out)
	require.NoError(t, err)
	run := log.Runs[0]
	require.Len(t, run.Results, 2)
	finding := run.Results[1]
	assert.Equal(t, "pending", *run.Tool.Driver.Rules[finding.RuleIndex].ID)
	assert.Equal(t, "error", finding.Level)
	assert.Equal(t, "a%20%231.yaml", *finding.Locations[0].PhysicalLocation.ArtifactLocation.URI)
	assert.Equal(t, 5, *finding.Locations[0].PhysicalLocation.Region.StartLine)
	assert.Equal(t, "The GPUs come next week", *finding.Suppressions[0].Justification)
}
