package manifest

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// MaxValues is the limit for one document.
const MaxValues = 1_000_000

// Fault is a problem with a piece's text, as opposed to one with an object.
type Fault struct {
	problem.Problem
	From, To int         // within the piece
	Edit     *tree.Edit  // makes its Fix
	Syntax   *tree.Error // the parser's own error, if that is what this is
}

// NewFault makes an error about a range of a piece.
func NewFault(code problem.Code, from, to int, message string) *Fault {
	return &Fault{Problem: problem.Problem{Severity: problem.Error, Code: code, Message: message}, From: from, To: to}
}

// MendedBy gives the fault a fix.
func (f *Fault) MendedBy(title string, edit tree.Edit) *Fault {
	f.Fix, f.Edit = &problem.Fix{Title: title}, &edit
	return f
}

// Reading is what one piece gave.
type Reading struct {
	Entries []*Entry
	Fault   *Fault
}

// FirstError gives the first problem that is an error, or nil.
func (r *Reading) FirstError() *problem.Problem {
	if r.Fault != nil && r.Fault.Severity == problem.Error {
		return &r.Fault.Problem
	}
	for _, entry := range r.Entries {
		if first := entry.Problems.FirstError(); first != nil {
			return first
		}
	}
	return nil
}

// ParseData parses a piece that is YAML or JSON.
func (c Content) ParseData() (tree.Document, *Fault) {
	document := tree.Document{Text: c.Text, JSON: c.Form == JSON}
	if fault := CheckSize(c.Text); fault != nil {
		return document, fault
	}
	var err *tree.Error
	if c.Form != JSON {
		document.Root, err = tree.ParseYAML(c.Text)
		return document, SyntaxFault(document, err)
	}
	document.Root, err = tree.ParseJSON(c.Text)
	if err != nil && err.Kind != tree.OverLimit && len(c.Text) < MaxValues {
		if lax, _ := tree.ParseYAML(c.Text); lax != nil {
			document.Root, err = lax, nil
		}
	}
	return document, SyntaxFault(document, err)
}

// SyntaxFault is the fault for a parser's error. It is nil if that is.
func SyntaxFault(document tree.Document, err *tree.Error) *Fault {
	switch {
	case err == nil:
		return nil
	case err.Kind == tree.OverLimit:
		return NewFault(problem.Limit, err.At, err.At+1, words.Capital(err.Message)+".")
	}
	f := NewFault(problem.Syntax, err.At, document.LineEnd(err.At), err.Message)
	f.Syntax = err
	return f
}

// CheckSize refuses a document with too many values. It counts punctuation, since a parser would run out of memory before it had counted them.
func CheckSize(text string) *Fault {
	if len(text) <= MaxValues {
		return nil
	}
	count := 0
	for _, sign := range []string{",", ":", "- ", "-\n", "-\r", "?", "[", "{"} {
		count += strings.Count(text, sign)
	}
	if count <= MaxValues {
		return nil
	}
	return NewFault(problem.Limit, 0, 0, "This document has more than "+words.Number(MaxValues)+" values, which is the limit. Split it into several.")
}
