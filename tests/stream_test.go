package tests

import (
	"encoding/binary"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

func streamed(text string, partLength int) manifest.File {
	stream := load.NewStream("dump", 0)
	for at := 0; at < len(text) && stream.Write(text[at:min(len(text), at+partLength)]); at += partLength {
	}
	return stream.File()
}

func TestStreamingADumpChangesNoResultOrLineNumber(t *testing.T) {
	const events = "{apiVersion: kubewhen/v1, kind: Scenario, spec: {events: [{at: 1m, fail: {zone: a}}, {at: 9m, run: kubectl rollout restart deploy -n default}]}}"
	answers := func(file manifest.File) (report string, lines []int) {
		input := load.NewLoader().Load(file, manifest.File{Name: "events", Text: events})
		r := answer.Report(result.Finish(sim.New(input, sim.Options{Now: fixture.DumpTime})), 0, "")
		for i := range r.Diagnostics {
			r.Diagnostics[i].Line, r.Diagnostics[i].Column = 0, 0
		}
		for _, item := range input.Items {
			lines = append(lines, item.Locate("").Line)
		}
		encoded, err := json.Marshal(r)
		require.NoError(t, err)
		return string(encoded), lines
	}
	yaml := printedText(t, "kinds/dump.yaml")
	for name, text := range map[string]string{
		"JSON": fixture.Dump(6, 90, true), "YAML": fixture.Dump(6, 90, false), "real": yaml, "CRLF": strings.ReplaceAll(yaml, "\n", "\r\n"),
		"UTF-16": inputUTF16("\ufeff"+yaml, binary.LittleEndian), "joined": yaml + "---\n" + inputClean + "---\n" + fixture.Dump(3, 9, true),
	} {
		want, lines := answers(manifest.File{Name: "dump", Text: lines.Decode(text)})
		for _, partLength := range []int{14, 4096, 1 << 20} {
			file := streamed(text, partLength)
			got, sameLines := answers(file)
			assert.Equal(t, want, got, name)
			assert.Equal(t, lines, sameLines, name)
			assert.Less(t, len(file.Text), len(text)*9/10, name)
		}
	}
}

func TestAnEndlessStreamIsRejectedEarly(t *testing.T) {
	for part, limit := range map[string]string{
		`{"kind": "Node", "apiVersion": "v1", "metadata": {"name": "` + strings.Repeat("n", 200) + `"}},`: "5,000 nodes",
		"no list,": "64 MiB", strings.Repeat(" ", 64): "64 MiB", `{"metadata": {}` + strings.Repeat("\n", 500) + "},": "64 MiB", "{},": "1,000,000 documents",
	} {
		stream, parts := load.NewStream("dump", 0), 0
		for stream.Write(`"items": [`[:10*(1-min(parts, 1))] + strings.Repeat(part, 1<<14)) {
			parts++
			require.Less(t, parts, 1000)
		}
		assert.Contains(t, load.NewLoader().Load(stream.File()).Diagnostics[0].Message, limit)
	}
}
