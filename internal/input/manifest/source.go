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
	ScheduleLine // a schedule on its own line, or a crontab line
	HCL          // one Terraform block or argument
	Echoed       // a command that pipes a manifest into kubectl
	Creation     // a kubectl create or kubectl run command, whose object exists from the start
	WindowFlags  // the flags of a maintenance window, without their command
	GateFlag     // a --feature-gates flag
	Description
	Table
	Diff
	CommentedZone // a crontab's CRON_TZ with a comment after it
	Prose         // prose and output, which may contain cluster messages
)

// Content is everything that affects how a piece is parsed, so the loader uses it as its cache key.
type Content struct {
	Text string // This has the same length as the piece's range in the file.
	Form Form
	Inherited
}

// Inherited has the defaults that an object gets from a typed list or from kubectl apply -n, and that a schedule gets from CRON_TZ.
type Inherited struct{ APIVersion, Kind, Namespace, Zone string }

// IsData reports whether the piece is YAML or JSON.
func (c Content) IsData() bool { return c.Form <= JSON }

// IsPrinted reports whether the piece is the output of kubectl describe, or a table from kubectl get.
func (c Content) IsPrinted() bool { return c.Form == Description || c.Form == Table }

// IsDerived reports whether the piece's objects can be read but not edited in place.
func (c Content) IsDerived() bool { return c.IsPrinted() || c.Form == Echoed || c.Form == Creation }

// IsFlags reports whether the piece's fields are the words of a command.
func (c Content) IsFlags() bool { return c.Form == CommandLine || c.Form == WindowFlags }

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

// Parser parses a piece again on demand, because the trees of a whole dump are too large to keep in memory.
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

// Locate converts a range of the piece into a location in its file.
func (s *Source) Locate(from, to int) Place {
	from = min(from, len(s.Text))
	from, to = s.From+from, s.From+max(from, min(to, len(s.Text)))
	if s.File.Line > 0 || s.File.IsLive {
		return Place{s.File, from, to, s.File.Line, min(1, s.File.Line)}
	}
	at := s.After(s.File.Text[s.From:from])
	return Place{s.File, from, to, at.Line, at.Column}
}

// Replaced applies an edit to the piece, and returns the new contents of the whole file.
func (s *Source) Replaced(edit tree.Edit) string {
	return tree.Edit{From: s.From + edit.From, To: s.From + edit.To, Insert: edit.Insert}.Apply(s.File.Text)
}

// ListContext returns what the items of a list inherit, and whether the kind is a list at all.
// An empty kind counts as a list. kubectl prints the kind after the items, so a truncated dump has none.
func ListContext(apiVersion, kind, namespace string) (Inherited, bool) {
	itemKind, isList := strings.CutSuffix(kind, "List")
	if itemKind == "" {
		apiVersion = ""
	}
	return Inherited{APIVersion: apiVersion, Kind: itemKind, Namespace: namespace}, isList || kind == ""
}
