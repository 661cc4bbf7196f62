package main

import (
	"bytes"
	"encoding/json"
	"io"
	"iter"
	"slices"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/answer"
)

// streamReport prints what printJSON would for the whole report, but makes the entries of its long lists one at a time.
func streamReport(out io.Writer, run *result.Run, head report.Report, explain string) {
	schedules := head.Schedules
	head.Schedules = []report.Schedule{}
	var buffer bytes.Buffer
	encode(&buffer, head, "")
	rest := splice(out, buffer.Bytes(), "schedules", slices.Values(schedules))
	rest = splice(out, rest, "placements", answer.Placements(run, explain))
	rest = splice(out, rest, "pods", answer.Pods(run))
	rest = splice(out, rest, "events", answer.Events(run))
	_, _ = out.Write(rest)
}

// splice prints the JSON text up to the empty list with that key, fills the list with the entries, and returns the rest of the text.
func splice[T any](out io.Writer, text []byte, key string, entries iter.Seq[T]) []byte {
	opening := "\n  \"" + key + "\": ["
	before, after, _ := bytes.Cut(text, []byte(opening))
	write(out, "%s%s", before, opening)
	streamEntries(out, entries, "  ")
	return after
}

// streamEntries prints the contents of a JSON list at the given indent, without the brackets.
func streamEntries[T any](out io.Writer, entries iter.Seq[T], indent string) {
	var buffer bytes.Buffer
	separator := "\n  " + indent
	for entry := range entries {
		buffer.Reset()
		buffer.WriteString(separator)
		encode(&buffer, entry, "  "+indent)
		_, _ = out.Write(bytes.TrimSuffix(buffer.Bytes(), []byte("\n")))
		separator = ",\n  " + indent
	}
	if buffer.Len() > 0 {
		write(out, "\n%s", indent)
	}
}

func encode(out io.Writer, value any, prefix string) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	_ = encoder.Encode(value) // Plain data always encodes.
}
