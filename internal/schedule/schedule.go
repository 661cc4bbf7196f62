// Package schedule works out when Kubernetes cron expressions and AWS maintenance windows fire,
// says so in plain English, and warns of what may surprise.
package schedule

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const day = 24 * time.Hour

// Series is a series of instants.
type Series interface {
	// Next returns the first instant strictly after the given one, in the same location.
	Next(after time.Time) (time.Time, bool)
}

// Schedule is an expression in some dialect. It says all that a run or a view needs, so that neither asks which.
type Schedule interface {
	// From gives its firings, for a schedule that began at that moment.
	From(created time.Time) Series
	// FiresAtCreation reports whether that moment itself can be one of them.
	FiresAtCreation() bool
	// IsInterval reports whether it fires after a fixed time, and so takes no notice of the wall clock.
	IsInterval() bool
	// Run gives the cutoff and the end of the run that opens at a moment. Lasts is false if firings have no length.
	Run(open time.Time) (cutoff, end time.Time, lasts bool)
	Zone() *time.Location

	// Noun is what to call one in a sentence, or "" if its name is enough.
	Noun() string
	Describe() string
	Fields() []Field
	Findings(from time.Time) []Finding
	// AffectedRuns lists the runs that clock changes take away or add between two moments.
	AffectedRuns(from, to time.Time) []AffectedRun

	// Past gives a start from which to see a schedule whose firings all lie before a moment.
	Past(from time.Time) (start time.Time, past bool)
	// Shifted gives the expression moved by whole hours, if it can be written.
	Shifted(by time.Duration) (string, bool)
}

// Take returns up to n instants of a schedule.
func Take(s Series, after time.Time, n int) []time.Time {
	var times []time.Time
	for len(times) < n {
		next, ok := s.Next(after)
		if !ok {
			break
		}
		times, after = append(times, next), next
	}
	return times
}

// ErrorKind tells apart the refusals that some other program accepts.
type ErrorKind uint8

// The kinds.
const (
	Malformed ErrorKind = iota
	SevenForSunday
	BackwardsRange
)

// Error is a refusal.
type Error struct {
	Kind        ErrorKind
	Field       string // the WindowSpec field at fault; empty for Kubernetes cron
	Message     string // for Kubernetes cron, upstream's exact wording
	Hint        string // how to mend it
	Replacement string // if not empty, a whole value that would mean what the user meant
}

func (e *Error) Error() string { return e.Message }

// WithHint is the message and how to mend it.
func (e *Error) WithHint() string {
	if e.Hint == "" {
		return e.Message
	}
	return words.Sentence(e.Message) + " " + e.Hint
}

// Finding is a warning or a stated assumption.
type Finding struct {
	Code        problem.Code
	Field       string // a WindowSpec field; empty for the expression
	Message     string
	Replacement string // if not empty, a whole value that avoids the surprise
	Warning     bool
}

func warning(code problem.Code, message string) Finding {
	return Finding{Code: code, Message: message, Warning: true}
}

// Field explains one part of an expression.
type Field struct{ Name, Text, Meaning string }
