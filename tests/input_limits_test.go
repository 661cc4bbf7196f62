//go:build linux

package tests

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

func inputNumbered(format string, count int) string {
	var out strings.Builder
	for i := range count {
		fmt.Fprintf(&out, format, i, i+1)
	}
	return out.String()
}

const (
	inputPodSpec = "spec: {containers: [{name: a, image: a}]}"
	inputNode    = "apiVersion: v1\nkind: Node\nmetadata:\n  name: n%[1]d\n---\n"
)

func inputRepeated(before, repeated string, count int, after string) func() string {
	return func() string { return before + strings.Repeat(repeated, count) + after }
}

// Each of inputExtremes gives the code and part of the message of its first error, or of its limit warning if it has no error.
// An empty code means that the input must be accepted.
var inputExtremes = []struct {
	name       string
	text       func() string
	code, says string
}{
	{"bytes", inputRepeated("", "# comment\n", 6_800_000, ""), "limit", "64 MiB"},
	{"bytes, just inside", inputRepeated("", "# comment\n", 6_700_000, ""), "", ""},
	{"flow nesting", inputRepeated("a: ", "[", 100_000, ""), "limit", "200 levels"},
	{"JSON nesting", inputRepeated("", `{"a":`, 100_000, ""), "limit", "200 levels"},
	{"block nesting", inputRepeated("", "- ", 201, "a"), "limit", "200 levels"},
	{"nesting, just inside", inputRepeated("kind: ConfigMap\na:\n", "- ", 199, "a"), "", ""},
	{"aliases", func() string {
		return "a0: &a0 [x, x]\n" + inputNumbered("a%[2]d: &a%[2]d [*a%[1]d, *a%[1]d, *a%[1]d]\n", 40)
	}, "limit", "The aliases expand to more than"},
	{"merge keys", func() string {
		return "a0: &a0 {x: x}\n" + inputNumbered("a%[2]d: &a%[2]d {<<: [*a%[1]d, *a%[1]d]}\n", 60)
	}, "limit", "The aliases expand to more than"},
	{"an alias of itself", inputRepeated("a: &a [*a]", "", 0, ""), "limit", "The anchor `a` contains itself"},
	{"aliases of a long string", inputRepeated("kind: Job\nspec: {template: {spec: {os: [&a ", "x", 2_000_000, strings.Repeat(", *a", 200_000)+"]}}}"), "limit", "The aliases expand to more than"},
	{"values", inputRepeated("a: [", "1,", 20_000_000, "]"), "limit", "1,000,000 values"},
	{"values, just inside", inputRepeated("kind: ConfigMap\na: [", "1,", 990_000, "]"), "", ""},
	{"empty items", inputRepeated("a:\n", "-\n", 3_000_000, ""), "limit", "1,000,000 values"},
	{"documents", inputRepeated("", "a:\n---\n", 1_000_001, ""), "limit", "1,000,000 documents"},
	{"a century of minutes", func() string { return fixture.Minutely("36500d") }, "limit", "At this rate"},
	{"a little too long", func() string { return fixture.Minutely("400d") }, "limit", "reached the limit of 550,000 pods"},
	{"a century of piled-up Jobs", func() string { return fixture.PiledUp(36500) }, "limit", "200,000 pods"},
	{"a long table", inputRepeated("NAME READY STATUS RESTARTS AGE IP NODE\n", "a 1/1 Running 0 1d b c\n", 300_000, ""), "limit", "250,000 lines"},
	{"a long description", inputRepeated("Name:  a\nNamespace:  b\nContainers:\n", "  c:\n    Image: i\n", 100_000, ""), "limit", "5,000"},
	{"many volumes", inputRepeated("Name:  a\nNamespace:  b\nContainers:\n  c:\nVolumes:\n", "  v:\n    ClaimName: c\n", 100_000, ""), "limit", "5,000"},
	{"many labels", inputRepeated("Name:  a\nRoles:  b\nUnschedulable: false\nLabels:\n", "  a=b\n", 200_000, ""), "limit", "5,000"},
	{"many messages", inputRepeated("", "0/1 nodes are available: 1 Insufficient cpu,\n", 200_000, ""), "", ""},
	{"prose after a long line", inputRepeated("kind: "+strings.Repeat("x", 2_000_000)+"\n", "so it goes\n", 300_000, "a: b\n"), "syntax", "YAML"},
	{"fences within lines", inputRepeated("", " ```a: b```\n{\"kind\": \"A\"}\n", 100_000, ""), "", ""},
	{"JSON items", inputRepeated(`{"items":[`, "0,", 20_000_000, "0]}"), "limit", "1,000,000 documents"},
	{"nodes", func() string { return inputNumbered(inputNode, 5_001) }, "limit", "5,000"},
	{"nodes, just inside", func() string { return inputNumbered(inputNode, 5_000) }, "", ""},
	{"pods", func() string {
		return inputNumbered(`{"apiVersion":"v1","kind":"Pod","metadata":{"name":"p%[1]d"},"spec":{"containers":[{"name":"a","image":"a"}]}}`+"\n", 150_001)
	}, "limit", "150,000"},
	{"replicas", func() string { return inputWith("replicas: 3", "replicas: 2000000000") }, "limit", "150,000"},
	{"entries", func() string {
		return "apiVersion: v1\nkind: Node\nspec:\n  taints:\n" + inputNumbered("  - key: k%[1]d\n", 200_000)
	}, "limit", "5,000 entries"},
	{"events", func() string {
		return inputWith("*/30", "*", "  events:\n  - {at: 10m, fail: worker-1}", "  duration: 36500d")
	}, "limit", "The simulation stopped after"},
	{"a command", inputRepeated("kubectl label node a ", "a=b ", 5_000_000, ""), "limit", "64 KiB"},
	{"many commands", inputRepeated("", "kubectl get pods # all\n", 300_000, ""), "", ""},
	{"many commands on a line", inputRepeated("", "kubectl get pods; ", 300_000, ""), "", ""},
	{"many open JSON values", inputRepeated("", "{\"a\": [\n---\n", 200_000, ""), "syntax", "JSON"},
	{"many JSON values on a line", inputRepeated("", `{"kind":"Pod"} `, 200_000, ""), "invalid", "no matches"},
	{"a fault at the end of a long document", func() string { return inputNumbered("k%[1]d: [a]\n", 300_000) + "a: b: c\n" }, "syntax", "mapping values"},
	{"a long name", inputRepeated("apiVersion: v1\nkind: Pod\n"+inputPodSpec+"\nmetadata:\n  name: ", "a", 30_000_000, ""), "invalid", "253 characters"},
}

// TestExtremeInputStaysWithinCaps runs each case in a process that the kernel kills if it takes too much memory or processor time.
func TestExtremeInputStaysWithinCaps(t *testing.T) {
	const variable, memory, seconds = "KUBEWHEN_EXTREME", 2 << 30, 60
	for _, c := range inputExtremes {
		switch os.Getenv(variable) {
		case "":
			t.Run(c.name, func(t *testing.T) {
				child := exec.CommandContext(context.Background(), os.Args[0], "-test.v", "-test.run=^TestExtremeInputStaysWithinCaps$", "-test.timeout=5m")
				child.Env = append(os.Environ(), variable+"="+c.name)
				output, err := child.CombinedOutput()
				require.NoError(t, err, "%.3000s", output)
				require.Contains(t, string(output), "--- PASS")
				t.Logf("%v, %d MB", child.ProcessState.UserTime(), child.ProcessState.SysUsage().(*syscall.Rusage).Maxrss>>10)
			})
		case c.name:
			debug.SetMemoryLimit(memory / 2)
			require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: seconds, Max: seconds}))
			if !inputRaceDetector() { // The race detector maps terabytes of memory.
				require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memory, Max: memory}))
			}
			r := answer.Brief(result.Finish(sim.New(inputLoad(c.text()), sim.Options{Now: fixture.DumpTime})), 0, "")
			if c.code == "" {
				assert.Empty(t, inputProblems(r, "error"))
				return
			}
			problems := inputProblems(r, "error")
			for _, warning := range inputProblems(r, "warning") {
				if warning.Code == "limit" {
					problems = append(problems, warning)
				}
			}
			require.NotEmpty(t, problems)
			assert.Equal(t, c.code, problems[0].Code)
			assert.Contains(t, problems[0].Message, c.says)
			assert.Less(t, len(problems[0].Message), 3000)
		}
	}
}

func inputRaceDetector() bool {
	info, _ := debug.ReadBuildInfo()
	return strings.Contains(info.String(), "-race=true")
}
