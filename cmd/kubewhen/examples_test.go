package main

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/static"
)

var update = flag.Bool("update", false, "rewrite the goldens in testdata/examples")

// Each example has an archive of what these commands print for it.
// After a deliberate change, run go test ./cmd/kubewhen -update and read the difference.
var goldenCommands = []string{"run", "review", "sweep", "sweep --drain", "schedules --over week"}

func TestExamplesMatchTheirGoldens(t *testing.T) {
	for _, path := range static.Paths("examples") {
		name := strings.TrimSuffix(filepath.Base(path), ".yaml")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var actual txtar.Archive
			for _, command := range goldenCommands {
				var out, errors bytes.Buffer
				args := append(strings.Fields(command), "--now", "2027-03-01T00:00:00Z", "-")
				require.Equal(t, exitOK, dispatch(args, streams{strings.NewReader(static.Text(path)), &out, &errors}), errors.String())
				actual.Files = append(actual.Files, txtar.File{Name: command, Data: out.Bytes()})
			}
			golden := filepath.Join("testdata", "examples", name+".txtar")
			if *update {
				require.NoError(t, os.WriteFile(golden, txtar.Format(&actual), 0o644))
			}
			expected, err := os.ReadFile(golden)
			require.NoError(t, err)
			require.Equal(t, string(expected), string(txtar.Format(&actual)))
		})
	}
}
