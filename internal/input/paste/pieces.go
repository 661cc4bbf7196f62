package paste

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// collector gathers the pieces. Lines that no recognizer uses become prose pieces, so that a note can report them as skipped.
type collector struct {
	pieces   []Piece
	original string // the text before any prompts were blanked
	used     int    // the text up to here is accounted for
	counted  int    // the offset that position corresponds to
	position lines.Position
}

func (s *splitter) add(form manifest.Form, from, to int, inherited manifest.Inherited) {
	s.use(from, to)
	s.append(form, from, to, inherited)
}

func (s *splitter) append(form manifest.Form, from, to int, inherited manifest.Inherited) {
	s.position, s.counted = s.position.After(s.original[s.counted:from]), from
	s.pieces = append(s.pieces, Piece{Piece: manifest.Piece{Content: manifest.Content{Text: s.text[from:to], Form: form, Inherited: inherited}, From: from, Position: s.position}})
}

// use marks a range as consumed. Any lines between the previous range and this one become a prose piece.
func (s *splitter) use(from, to int) {
	start, end := -1, 0
	for at := s.used; at < from; {
		l := lines.At(s.text[:from], at)
		isBefore := l.Next == from && from < to && s.text[from-1] != '\n' // This is a prompt or indentation on the same line as the range.
		at = l.Next
		if !isBefore && !IsPunctuation(l) {
			end = l.Next
			if start < 0 {
				start = l.From
			}
		}
	}
	s.used = max(s.used, to)
	if start >= 0 {
		s.append(manifest.Prose, start, end, manifest.Inherited{})
	}
}

// IsPunctuation reports whether a line has no content of its own, such as a separator, a fence, a comment or an empty prompt.
func IsPunctuation(l lines.Line) bool {
	content := strings.TrimPrefix(l.Content, lines.ByteOrderMark)
	return l.Blank() || strings.Trim(content, "-.,;&|)`'@\" ") == "" || IsFence(content) && !strings.Contains(content, ": ") || strings.HasPrefix(content, "%YAML") ||
		strings.HasPrefix(content, "//") || shell.PromptLength(l.Content) == len(l.Content)
}
