package manifest

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Diagnostic is a problem and what it is about.
type Diagnostic struct {
	problem.Problem
	Object string
	Item   *Item // nil if the problem is with text that gave no object, or with the input as a whole
	// These two are set for a problem with a piece's text.
	Source *Source
	Fault  *Fault
	// Rewrite is set if its fix changes the editor's text as a whole.
	Rewrite func(editor File) string
}

// Diagnose ties a problem to the item. A nil item stands for the input as a whole.
func (it *Item) Diagnose(p problem.Problem) Diagnostic {
	if it == nil {
		return Diagnostic{Problem: p}
	}
	return Diagnostic{Problem: p, Object: it.ID, Item: it}
}

// Place locates the diagnostic, within one line. Its File is nil if it is about no text in particular.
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

// Diagnose ties a fault to the piece.
func (s *Source) Diagnose(f *Fault) Diagnostic {
	return Diagnostic{Problem: f.Problem, Source: s, Fault: f}
}
