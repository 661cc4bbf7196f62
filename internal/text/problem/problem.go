// Package problem describes errors in an object, and assumptions about it. Each problem has a field path,
// which the manifest package turns into a line number.
package problem

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Severity is how serious a problem is. More severe problems sort first.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
	Note
)

// String gives the name that reports use.
func (s Severity) String() string {
	return [...]string{Error: "error", Warning: "warning", Note: "note"}[s]
}

// Problem is an error, a warning or a note about one field.
type Problem struct {
	Severity Severity
	Code     Code
	Path     string
	Message  string
	Fix      *Fix
}

// Fix solves a problem by giving its field a new value or a new name.
type Fix struct {
	Title  string
	Value  *tree.Node
	Rename string
	// Also is a second value that the fix writes, at the path AlsoAt.
	Also   *tree.Node
	AlsoAt string
}

// Use returns a fix that sets the field to the given string. It returns nil if the string is empty.
func Use(text string) *Fix {
	if text == "" {
		return nil
	}
	return &Fix{Title: "Use " + words.Code(text), Value: tree.Str(text)}
}

// RenameTo returns a fix that gives the field another name.
func RenameTo(name string) *Fix { return &Fix{Title: "Rename to " + words.Code(name), Rename: name} }

// Sentence is an error whose message is already one or more whole sentences, ready to show to the user.
type Sentence string

func (s Sentence) Error() string { return string(s) }

// List collects problems. Its helper methods format errors as the API server does.
type List []Problem

// Add appends a problem and returns it, so that a fix can be attached.
func (l *List) Add(severity Severity, code Code, path, format string, args ...any) *Problem {
	const longest = 2000 // A message may quote a value, which can be of any length.
	message := fmt.Sprintf(format, args...)
	if len(message) > longest {
		message = strings.ToValidUTF8(message[:longest/2]+"…"+message[len(message)-longest/2:], "")
	}
	*l = append(*l, Problem{Severity: severity, Code: code, Path: path, Message: message})
	return &(*l)[len(*l)-1]
}

// Invalid rejects a value.
func (l *List) Invalid(path string, value any, why string) *Problem {
	if text, ok := value.(string); ok {
		value = strconv.Quote(text)
	}
	return l.Add(Error, Invalid, path, "%s: Invalid value: %v: %s", path, value, why)
}

// Required reports a missing field. The reason may be "".
func (l *List) Required(path, why string) *Problem {
	if why == "" {
		return l.Add(Error, Invalid, path, "%s: Required value", path)
	}
	return l.Add(Error, Invalid, path, "%s: Required value: %s", path, why)
}

// Forbidden reports a field that must not be set.
func (l *List) Forbidden(path, why string) {
	l.Add(Error, Invalid, path, "%s: Forbidden: %s", path, why)
}

// Unsupported reports a value that is not among the choices.
func (l *List) Unsupported(path, value string, choices ...string) *Problem {
	problem := l.Add(Error, Invalid, path, `%s: Unsupported value: %q: supported values: "%s"`, path, value, strings.Join(choices, `", "`))
	if closest := words.Closest(value, choices); closest != value {
		problem.Fix = Use(closest)
	}
	return problem
}

// OneOf rejects a value unless it is among the choices.
func (l *List) OneOf(path, value string, choices ...string) {
	if !slices.Contains(choices, value) {
		l.Unsupported(path, value, choices...)
	}
}

// NotNegative rejects a number below zero.
func (l *List) NotNegative(path string, value *int64) {
	if value != nil && *value < 0 {
		l.Invalid(path, *value, "must be greater than or equal to 0")
	}
}

// FirstError returns the first problem that is an error, or nil.
func (l List) FirstError() *Problem {
	for i := range l {
		if l[i].Severity == Error {
			return &l[i]
		}
	}
	return nil
}
