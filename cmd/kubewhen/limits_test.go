//go:build linux

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/tests/fixture"
)

// endlessList is 10 MB of gzip that opens a JSON list and then repeats one text for gigabytes.
func endlessList(t *testing.T, repeated string) []byte {
	pack := func(text string) []byte {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		_, err := writer.Write([]byte(text))
		require.NoError(t, err)
		require.NoError(t, writer.Close())
		return packed.Bytes()
	}
	part := pack(strings.Repeat(repeated, 4<<20/len(repeated)))
	return append(pack(`{"items":[`), bytes.Repeat(part, 10<<20/len(part))...)
}

func numbered(count int, line func(i int) string) []byte {
	var text []byte
	for i := range count {
		text = append(text, line(i)...)
	}
	return text
}

const (
	century  = "---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {duration: 36500d, events: [%s]}}\n"
	hugeJob  = "{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {%s, template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}\n"
	restarts = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replicas: 3, selector: {matchLabels: {app: a}},
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: c, image: i, readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 10}}]}}}}
---
aws ssm create-maintenance-window --name www --schedule "rate(1 minute)" --duration 24 --cutoff 1 --allow-unassociated-targets
`
)

// The kernel kills a command that exceeds its cap on memory or on processor time. The cap on time leaves room for a slow machine.
func TestRunawayInputEndsWithAMessageWithinCaps(t *testing.T) {
	const kibibytes, seconds = 1 << 20, 40
	program := filepath.Join(t.TempDir(), "kubewhen")
	require.NoError(t, exec.CommandContext(t.Context(), "go", "build", "-o", program, ".").Run())
	text := func(format string, args ...any) []byte { return fmt.Appendf(nil, format, args...) }
	minutely := numbered(20_000, func(i int) string { return fmt.Sprintf("* * * * * /bin/job%d\n", i) })
	for _, c := range []struct {
		command, file string
		content       []byte
		code          int
		says          string
	}{
		{"run", "indexed.yaml", text(hugeJob+century, "completions: 2000000000, parallelism: 100, completionMode: Indexed", ""), 0, "would exceed the limit of 550,000 pods"},
		{"run", "completions.yaml", text(hugeJob+century, "completions: 2000000000, parallelism: 100", ""), 0, "would exceed the limit of 550,000 pods"},
		{"run", "opening.yaml", text(restarts+century, "{window: www, run: kubectl rollout restart deploy a}"), 0, "limit of 1,000,000 events"},
		{"run", "cutoff.yaml", text(restarts+century, "{window: www, edge: cutoff, run: kubectl rollout restart deploy a}"), 0, "limit of 1,000,000 events"},
		{"run", "spaces.json.gz", endlessList(t, " "), 1, "64 MiB"},
		{"render", "rendered.json.gz", endlessList(t, "{},"), 1, "1,000,000 documents"},
		{"run", "lines.json.gz", endlessList(t, "\n"), 1, "64 MiB"},
		{"run", "empty.json.gz", endlessList(t, "{},"), 1, "1,000,000 documents"},
		{"run", "configmaps.json.gz", endlessList(t, `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"}},`), 1, "1,000,000 documents"},
		{"run", "unread.json", numbered(600_000, func(i int) string { return `{"kind":"ConfigMap","metadata":{"name":"a` + strconv.Itoa(i) + "\"}}\n" }), 1, "200,000 objects"},
		{"run", "daily.txt", numbered(20_000, func(i int) string { return fmt.Sprintf("%d %d * * * /bin/job%d\n", i%60, i%23, i) }), 0, "Overlaps are not listed for runs after"},
		{"run", "minutely.txt", minutely, 0, "Overlaps are not listed for runs after"},
		{"run", "more.txt", bytes.Repeat(minutely, 3), 1, "60,000 schedules, but the limit is 50,000"},
		{"schedules --ics", "calendar.txt", minutely, 0, "only the next 10 runs of each schedule"},
		{"schedules --over month", "alike.txt", minutely, 0, "job19999"},
		{"schedules --over month", "unalike.txt", numbered(20_000, func(i int) string { return fmt.Sprintf("*,%d,%d,%d * * * * /bin/job\n", i%60, i/60%60, i/3600) }), 0, "limit of 10,000,000 runs"},
		{"sweep", "cluster.yaml", []byte(fixture.Workloads(1000, 3000)), 0, "node/node-999"},
	} {
		t.Run(c.file, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), c.file)
			require.NoError(t, os.WriteFile(path, c.content, 0o600))
			script := fmt.Sprintf(`ulimit -d %d && ulimit -t %d && exec "$0" %s --now 2027-01-04T00:00:00Z "$1"`, kibibytes, seconds, c.command)
			child := exec.CommandContext(t.Context(), "sh", "-c", script, program, path)
			output, _ := child.CombinedOutput() // The exit code tells what happened.
			assert.Equal(t, c.code, child.ProcessState.ExitCode(), "%.500s", output)
			assert.True(t, bytes.Contains(output, []byte(c.says)), "%.500s", output)
		})
	}
}
