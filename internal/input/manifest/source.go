package manifest

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Form is the kind of text that a piece of a file is.
type Form uint8

// The forms.
const (
	YAML     Form = iota
	YAMLItem      // one entry of a list, with its dash
	JSON
	CommandLine
	ScheduleLine // a bare schedule, or a crontab's line
	HCL          // one block or argument of Terraform's
	Echoed       // a command that pipes a manifest into kubectl
	Description
	Table
	Diff
	CommentedZone // a crontab's CRON_TZ with a comment after it
	Prose         // prose and output, which may hold a cluster's messages
)

// Content is all that the parsing of a piece depends on, so it is the key of the loader's cache.
type Content struct {
	Text string // as long as the range that it stands for
	Form Form
	Inherited
}

// Inherited is what an object gets from a typed list or from kubectl apply -n, and a schedule from CRON_TZ.
type Inherited struct{ APIVersion, Kind, Namespace, Zone string }

// IsData reports whether it is YAML or JSON.
func (c Content) IsData() bool { return c.Form <= JSON }

// IsPrinted reports whether it is a description or a table.
func (c Content) IsPrinted() bool { return c.Form == Description || c.Form == Table }

// IsDerived reports whether its objects can be read, but not changed where they stand.
func (c Content) IsDerived() bool { return c.IsPrinted() || c.Form == Echoed }

// Piece is a document, a list item or a command, and where it begins in its file.
type Piece struct {
	Content
	From int
	lines.Position
}

// Source is a piece of a file that has been read.
type Source struct {
	File *File
	Piece
	Parser Parser
}

// Parser gives a piece's tree again when it is needed, because the trees of a whole dump are too large to keep.
type Parser interface {
	Document(Content) tree.Document
}

// Document gives the piece's tree. Its Root is nil if it has none.
func (s *Source) Document() tree.Document { return s.Parser.Document(s.Content) }

// Place is a range of a file. Lines and columns count from 1.
type Place struct {
	File         *File
	From, To     int
	Line, Column int
}

// Place locates a range of the piece in its file.
func (s *Source) Locate(from, to int) Place {
	from = min(from, len(s.Text))
	from, to = s.From+from, s.From+max(from, min(to, len(s.Text)))
	at := s.After(s.File.Text[s.From:from])
	return Place{s.File, from, to, at.Line, at.Column}
}

// Replaced gives the file's text with an edit of the piece made.
func (s *Source) Replaced(edit tree.Edit) string {
	return tree.Edit{From: s.From + edit.From, To: s.From + edit.To, Insert: edit.Insert}.Apply(s.File.Text)
}

// ListContext says what the items of a list inherit, and whether the kind is a list at all.
// A dump that was cut short has no kind, since kubectl prints it last.
func ListContext(apiVersion, kind, namespace string) (Inherited, bool) {
	itemKind, isList := strings.CutSuffix(kind, "List")
	if itemKind == "" {
		apiVersion = ""
	}
	return Inherited{APIVersion: apiVersion, Kind: itemKind, Namespace: namespace}, isList || kind == ""
}
