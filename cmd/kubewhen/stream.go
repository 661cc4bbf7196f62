package main

import (
	"bytes"
	"encoding/json"
	"io"
	"iter"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/result"
)

// streamReport prints what printJSON would for the whole report, but makes the entries of its long lists one at a time.
func streamReport(out io.Writer, run *result.Run, head any, explain string) {
	var buffer bytes.Buffer
	encode(&buffer, head, "")
	rest := buffer.Bytes()
	rest = splice(out, rest, "placements", answer.Placements(run, explain))
	rest = splice(out, rest, "pods", answer.Pods(run))
	rest = splice(out, rest, "events", answer.Events(run))
	_, _ = out.Write(rest)
}

// splice prints up to the end of that empty list, with the entries in it, and returns what follows.
func splice[T any](out io.Writer, text []byte, key string, entries iter.Seq[T]) []byte {
	opening := "\n  \"" + key + "\": ["
	before, after, _ := bytes.Cut(text, []byte(opening))
	write(out, "%s%s", before, opening)
	var buffer bytes.Buffer
	separator := "\n    "
	for entry := range entries {
		buffer.Reset()
		buffer.WriteString(separator)
		encode(&buffer, entry, "    ")
		_, _ = out.Write(bytes.TrimSuffix(buffer.Bytes(), []byte("\n")))
		separator = ",\n    "
	}
	if buffer.Len() > 0 {
		write(out, "\n  ")
	}
	return after
}

func encode(out io.Writer, value any, prefix string) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	_ = encoder.Encode(value) // plain data always encodes
}
