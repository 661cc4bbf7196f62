// Package scenarios tests whole simulations. Each archive has an input and the trace that it must produce.
// After a deliberate change, run go test ./tests/scenarios -update and review the diff.
package scenarios

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
)

var update = flag.Bool("update", false, "rewrite the traces and digests")

// The archives are embedded so that the same test runs as WebAssembly.
//
//go:embed *.txtar
var archives embed.FS

// monday is the start time of every scenario that doesn't set its own.
var monday = time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)

func TestScenarios(t *testing.T) {
	entries, err := archives.ReadDir(".")
	require.NoError(t, err)
	for _, entry := range entries {
		t.Run(strings.TrimSuffix(entry.Name(), ".txtar"), func(t *testing.T) {
			data, err := archives.ReadFile(entry.Name())
			require.NoError(t, err)
			archive := txtar.Parse(data)
			r := engine.Evaluate(string(archive.Files[0].Data), engine.Options{Now: monday, Firings: 8})
			encoded, err := json.Marshal(r)
			require.NoError(t, err)
			actual := []txtar.File{archive.Files[0], {Name: "trace", Data: []byte(trace(r))}, {Name: "sha256 of the JSON report", Data: fmt.Appendf(nil, "%x\n", sha256.Sum256(encoded))}}
			if *update {
				archive.Files = actual
				require.NoError(t, os.WriteFile(entry.Name(), txtar.Format(archive), 0o644))
				return
			}
			require.Len(t, archive.Files, len(actual))
			require.Equal(t, string(archive.Files[1].Data), string(actual[1].Data))
			assert.Equal(t, string(archive.Files[2].Data), string(actual[2].Data), "the trace is the same, but other parts of the report are not")
		})
	}
}

// trace lists the events, the time range of each eviction, the outcome of each scheduled run, and then the errors and warnings.
func trace(r *report.Report) string {
	var b strings.Builder
	offset := func(at time.Time) string {
		return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(at.Sub(r.Start).String())
	}
	line := func(format string, args ...any) {
		b.WriteString(strings.TrimRight(strings.ReplaceAll(fmt.Sprintf(format, args...), "default/", ""), " ") + "\n")
	}
	for _, e := range r.Events {
		// These routine events add no information, and would double the length of the trace.
		if !strings.HasPrefix(e.Message, "Created pod") && !strings.HasPrefix(e.Message, "Create Pod") && e.Message != "Node is not ready" {
			message, _, _ := strings.Cut(e.Message, " preemption: ")
			if slices.Contains(strings.Fields(strings.ReplaceAll(message, "/", " ")), e.Object[strings.LastIndexByte(e.Object, '/')+1:]) {
				line("%-9s %s", offset(e.At), message)
			} else {
				line("%-9s %s: %s", offset(e.At), e.Object, message)
			}
		}
	}
	for _, e := range r.Evictions {
		if !e.Earliest.Equal(e.Latest) {
			line("range     %s (%s): %s, from %s to %s", e.Pod, e.Cause, offset(e.At), offset(e.Earliest), offset(e.Latest))
		}
	}
	for _, s := range r.Schedules {
		for _, f := range slices.Concat(s.CaughtUp, s.Firings) {
			if !f.At.After(r.End) {
				line("slot      %s %s %s %s", s.Object, offset(f.At), cmp.Or(f.Fate, "opens"), f.Reason)
			}
		}
	}
	for _, d := range r.Diagnostics {
		if d.Severity != "note" {
			line("%-9s %s, line %d: %s", d.Severity, d.Code, d.Line, d.Message)
		}
	}
	return b.String()
}
