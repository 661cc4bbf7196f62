package manifest

import (
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// MaxValues is the largest number of values that one document may have.
const MaxValues = 1_000_000

// Fault is a problem with how a piece is written, such as a syntax error, as opposed to a problem with an object's fields.
type Fault struct {
	problem.Problem
	From, To int         // These are offsets within the piece.
	Edit     *tree.Edit  // This is the edit that applies the Fix.
	Syntax   *tree.Error // This is set if the fault is a parser error.
	// Repairs is set if the edit undoes damage from copying and pasting. Such an edit discards nothing, so one click applies all of them.
	Repairs bool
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

// RepairedBy is like MendedBy, for an edit that undoes damage from copying and pasting.
func (f *Fault) RepairedBy(title string, edit tree.Edit) *Fault {
	f.Repairs = true
	return f.MendedBy(title, edit)
}

// Reading is the result of parsing one piece.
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

// SyntaxFault converts a parser error into a fault. It returns nil if there is no error.
func SyntaxFault(document tree.Document, err *tree.Error) *Fault {
	switch {
	case err == nil:
		return nil
	case err.Kind == tree.OverLimit:
		return NewFault(problem.Limit, err.At, err.At+1, err.Message)
	}
	var message string
	switch {
	case err.Kind == tree.DuplicateKey:
		message = fmt.Sprintf("Duplicate key %s.", words.Code(err.Key))
	case document.JSON:
		message = "This is not valid JSON. " + err.Message
	default:
		message = fmt.Sprintf("This is not valid YAML. The parser reports “%s”.", err.Message)
	}
	f := NewFault(problem.Syntax, err.At, document.LineEnd(err.At), message)
	f.Syntax = err
	return f
}

// CheckSize rejects a document with too many values. It estimates their number from the punctuation, because parsing could run out of memory.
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
	return NewFault(problem.Limit, 0, 0, fmt.Sprintf("This document is over the limit of %s values. Split it into several documents.", words.Number(MaxValues)))
}
