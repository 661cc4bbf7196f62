package change

import (
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// noFile marks a document that belongs to none of the opened files.
const noFile = -1

// document is the text between two separators.
type document struct {
	separator, text string
	kind, key       string // The key identifies an object even after it has been edited.
	file            int
}

// Split undoes the joining of opened files in the editor. It sets After in each file that is still in the editor's text.
// It returns the documents that belong to none of them, such as a Scenario that was added.
func Split(editor string, files []File) (rest string) {
	var opened []document
	for i, file := range files {
		opened = append(opened, documentsOf(asOpened(file), i)...)
	}
	documents := documentsOf(editor, noFile)
	matchDocuments(opened, documents)
	texts, isStarted := map[int]string{}, map[int]bool{}
	for i, d := range documents {
		if d.file == noFile && i > 0 && d.kind != "Scenario" && (d.kind == "PodDisruptionBudget" || nextFile(documents[i:]) == documents[i-1].file) {
			// A fix adds a PDB after its workload. Any other new document is part of a file only if it is in the middle of that file.
			documents[i].file, d.file = documents[i-1].file, documents[i-1].file
		}
		if isStarted[d.file] {
			texts[d.file] += d.separator
		}
		texts[d.file], isStarted[d.file] = texts[d.file]+d.text, true
	}
	for i, file := range files {
		if text := texts[i]; strings.TrimSpace(text) != "" {
			if !strings.HasSuffix(lines.Decode(file.Before), "\n") {
				text = strings.TrimSuffix(text, "\n")
			}
			files[i].After = lines.Encode(text, file.Before)
		}
	}
	return texts[noFile]
}

// asOpened is the text that the editor gets from a file.
func asOpened(file File) string {
	return strings.TrimSuffix(lines.Unix(lines.Decode(file.Before)), "\n") + "\n"
}

func nextFile(documents []document) int {
	for _, d := range documents {
		if d.file != noFile {
			return d.file
		}
	}
	return noFile
}

func documentsOf(text string, file int) []document {
	documents, from := []document{{file: file}}, 0
	finish := func(to int) {
		d := &documents[len(documents)-1]
		d.text, d.key = text[from:to], strconv.Quote(text[from:to])
		if parsed, fault := (manifest.Content{Text: d.text}).ParseData(); fault == nil && parsed.Root.Value("kind") != "" {
			d.kind = parsed.Root.Value("kind")
			d.key = strconv.Quote(d.kind + " " + parsed.Root.Value("metadata", "namespace") + " " + parsed.Root.Value("metadata", "name"))
		}
	}
	for l := lines.At(text, 0); l.From < len(text); l = lines.At(text, l.Next) {
		if l.Indent == 0 && lines.IsMarker(l.Content, "---") {
			finish(l.From)
			documents, from = append(documents, document{separator: text[l.From:l.Next], file: file}), l.Next
		}
	}
	finish(len(text))
	return documents
}

// matchDocuments gives each document the file of the opened document that it comes from. That is the one with the same key,
// or else the one whose place it has taken, as a renamed object does.
func matchDocuments(opened, documents []document) {
	before, offset, old, next := keysOf(opened), 0, 0, 0
	keep := func(to int) {
		for range strings.Count(before[offset:to], "\n") {
			documents[next].file, old, next = opened[old].file, old+1, next+1
		}
	}
	for _, edit := range lines.Edits(before, keysOf(documents)) {
		keep(edit.Start)
		removed, added := strings.Count(before[edit.Start:edit.End], "\n"), strings.Count(edit.New, "\n")
		for i := range min(removed, added) {
			if d := &documents[next+i]; d.kind == "" || d.kind == opened[old+i].kind {
				d.file = opened[old+i].file
			}
		}
		offset, old, next = edit.End, old+removed, next+added
	}
	keep(len(before))
	files := map[string][]int{}
	for _, d := range opened {
		files[d.key] = append(files[d.key], d.file)
	}
	for i, d := range documents {
		if len(files[d.key]) == 1 && d.kind != "" { // The object may have been moved.
			documents[i].file = files[d.key][0]
		}
	}
}

func keysOf(documents []document) string {
	var keys strings.Builder
	for _, d := range documents {
		keys.WriteString(d.key + "\n")
	}
	return keys.String()
}
