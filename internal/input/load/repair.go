package load

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/paste"
	"github.com/kubewhen/kubewhen/internal/input/repair"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Repair undoes all the damage that copying and pasting has done to a text. One repair can reveal the need for another, so it repeats until none is left.
func Repair(text string) string {
	const mostRounds = 12
	for range mostRounds {
		var out strings.Builder
		done := 0
		for _, piece := range paste.Split(text) {
			fault := read(piece.Content).Fault
			if fault == nil || !fault.Repairs || piece.From < done {
				continue
			}
			edit := readWithin(piece.Content, out.String()+text[done:]).Fault.Edit
			out.WriteString(text[done:piece.From+edit.From] + edit.Insert)
			done = piece.From + edit.To
			// The repaired piece is at the left margin, so an indented line after it would become part of it.
			if piece.Form == manifest.YAML && edit.To == len(piece.Text) && lines.At(text, done).Indent > 0 {
				out.WriteString("---\n")
			}
		}
		if done == 0 {
			break
		}
		text = out.String() + text[done:]
	}
	return text
}

// offerRepair makes the fix of a damaged piece repair the whole file. Its title says so, unless the piece's own edit is all that is needed.
func offerRepair(d *manifest.Diagnostic, f *loadedFile) {
	d.Rewrite = func(editor manifest.File) string { return Repair(editor.Text) }
	if f.damaged > 1 || parsedOf(d.Source).needsMoreRepairs {
		d.Fix = &problem.Fix{Title: repair.WholePaste}
	}
}

func isRejected(piece paste.Piece) bool { return readAsWritten(piece.Content).FirstError() != nil }
