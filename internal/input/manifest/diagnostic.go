package manifest

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Diagnostic is a problem, together with the object or the piece of input that it is about.
type Diagnostic struct {
	problem.Problem
	Object string
	Item   *Item // This is nil if the problem is with input that produced no object, or with the input as a whole.
	// Source and Fault are set for a problem with how a piece is written, such as a syntax error.
	Source *Source
	Fault  *Fault
	// Rewrite is set if the fix replaces the whole contents of the editor.
	Rewrite func(editor File) string
}

// Diagnose attaches a problem to the item. A nil item means that the problem is with the input as a whole.
func (it *Item) Diagnose(p problem.Problem) Diagnostic {
	if it == nil {
		return Diagnostic{Problem: p}
	}
	return Diagnostic{Problem: p, Object: it.ID, Item: it}
}

// Place returns the diagnostic's location, cut off at the end of its first line. Its File is nil if the diagnostic has no location.
func (d Diagnostic) Place() (place Place) {
	switch {
	case d.Fault != nil:
		place = d.Source.Locate(d.Fault.From, d.Fault.To)
	case d.Item == nil || d.Item.Source == nil:
		return Place{}
	default:
		place = d.Item.Locate(d.Path)
	}
	if end := strings.IndexAny(place.File.Text[place.From:place.To], "\r\n"); end >= 0 {
		place.To = place.From + end
	}
	return place
}

// Diagnose attaches a fault to the piece.
func (s *Source) Diagnose(f *Fault) Diagnostic {
	return Diagnostic{Problem: f.Problem, Source: s, Fault: f}
}
