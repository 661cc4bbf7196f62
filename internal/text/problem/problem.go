// Package problem describes what is wrong with an object, or was assumed about it, by field path.
// The manifest package turns a path into a line.
package problem

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Severity is how much a problem matters. The more severe sorts first.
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

// Problem is one remark about one field.
type Problem struct {
	Severity Severity
	Code     Code
	Path     string
	Message  string
	Fix      *Fix
}

// Fix mends a problem by giving its field a new value or a new name.
type Fix struct {
	Title  string
	Value  *tree.Node
	Rename string
	// Also is a value that another field needs with it.
	Also   *tree.Node
	AlsoAt string
}

// Use is the fix that writes the text in the field's place, or nil if there is no text.
func Use(text string) *Fix {
	if text == "" {
		return nil
	}
	return &Fix{Title: "Use " + text, Value: tree.Str(text)}
}

// List gathers problems. Its errors have the form of the API server's.
type List []Problem

// Add appends a problem and returns it, so that a fix can be attached.
func (l *List) Add(severity Severity, code Code, path, format string, args ...any) *Problem {
	const longest = 2000 // a message quotes values, which can be of any length
	message := fmt.Sprintf(format, args...)
	if len(message) > longest {
		message = strings.ToValidUTF8(message[:longest/2]+"…"+message[len(message)-longest/2:], "")
	}
	*l = append(*l, Problem{Severity: severity, Code: code, Path: path, Message: message})
	return &(*l)[len(*l)-1]
}

// Invalid refuses a value.
func (l *List) Invalid(path string, value any, why string) *Problem {
	if text, ok := value.(string); ok {
		value = strconv.Quote(text)
	}
	return l.Add(Error, Invalid, path, "%s: Invalid value: %v: %s", path, value, why)
}

// Required refuses a field's absence. The reason may be "".
func (l *List) Required(path, why string) *Problem {
	if why == "" {
		return l.Add(Error, Invalid, path, "%s: Required value", path)
	}
	return l.Add(Error, Invalid, path, "%s: Required value: %s", path, why)
}

// Forbidden refuses a field's presence.
func (l *List) Forbidden(path, why string) {
	l.Add(Error, Invalid, path, "%s: Forbidden: %s", path, why)
}

// Unsupported refuses a value that is not among the choices.
func (l *List) Unsupported(path, value string, choices ...string) *Problem {
	problem := l.Add(Error, Invalid, path, `%s: Unsupported value: %q: supported values: "%s"`, path, value, strings.Join(choices, `", "`))
	if closest := words.Closest(value, choices); closest != value {
		problem.Fix = Use(closest)
	}
	return problem
}

// OneOf refuses a value unless it is among the choices.
func (l *List) OneOf(path, value string, choices ...string) {
	if !slices.Contains(choices, value) {
		l.Unsupported(path, value, choices...)
	}
}

// NotNegative refuses a number below zero.
func (l *List) NotNegative(path string, value *int64) {
	if value != nil && *value < 0 {
		l.Invalid(path, *value, "must be greater than or equal to 0")
	}
}

// FirstError returns the first problem that refuses the object, or nil.
func (l List) FirstError() *Problem {
	for i := range l {
		if l[i].Severity == Error {
			return &l[i]
		}
	}
	return nil
}
