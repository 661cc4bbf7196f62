package lines

import "github.com/aymanbagabas/go-udiff"

// Edits lists the runs of whole lines that differ between two texts. udiff stops looking after about a hundred changed lines,
// and reports the rest as one edit. Each edit is therefore compared again, so that the unchanged lines in it are left alone.
func Edits(before, after string) (edits []udiff.Edit) {
	for _, edit := range udiff.Lines(before, after) {
		removed := before[edit.Start:edit.End]
		if removed == "" || edit.New == "" || removed == before && edit.New == after {
			edits = append(edits, edit)
			continue
		}
		for _, part := range Edits(removed, edit.New) {
			edits = append(edits, udiff.Edit{Start: edit.Start + part.Start, End: edit.Start + part.End, New: part.New})
		}
	}
	return edits
}
