// Package schedule computes when Kubernetes cron expressions and AWS maintenance windows run. It also describes them in plain English and warns
// about surprising behavior.
package schedule

import (
	"strings"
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

// Schedule is a schedule in any dialect. It has everything that the simulation and the views need, so they never have to check the dialect.
type Schedule interface {
	// From returns the scheduled times of a schedule that was created at the given time.
	From(created time.Time) Series
	// FiresAtCreation reports whether the creation time itself can be a scheduled time.
	FiresAtCreation() bool
	// IsInterval reports whether the schedule repeats at a fixed interval, regardless of the wall clock.
	IsInterval() bool
	// Run returns the cutoff and the end of the run that opens at the given time. The last result is false if runs have no length.
	Run(open time.Time) (cutoff, end time.Time, lasts bool)
	Zone() *time.Location

	// Noun returns the word for this kind of schedule in a sentence, or "" if its name is enough.
	Noun() string
	Describe() string
	Fields() []Field
	Findings(from time.Time) []Finding
	// AffectedRuns lists the runs that DST changes remove or add between two times.
	AffectedRuns(from, to time.Time) []AffectedRun

	// Past reports whether all runs are before the given time. If so, it returns a simulation start time that shows them.
	Past(from time.Time) (start time.Time, past bool)
	// Shifted returns the expression moved by whole hours, if such an expression exists.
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

// ErrorKind identifies the errors in syntax that some other program accepts.
type ErrorKind uint8

// Malformed covers every error that has no kind of its own.
const (
	Malformed ErrorKind = iota
	SevenForSunday
	BackwardsRange
)

// Error explains why a schedule is invalid.
type Error struct {
	Kind        ErrorKind
	Field       string // This is the invalid WindowSpec field. It is empty for Kubernetes cron.
	Message     string // For Kubernetes cron, this is upstream's exact wording.
	Hint        string // This says how to fix the error.
	Replacement string // If not empty, this is a complete valid value with the intended meaning.
	verbatim    bool   // Message is another program's, so any backticks in it come from the user's schedule.
}

func (e *Error) Error() string { return e.Message }

// WithHint returns the message followed by the hint.
func (e *Error) WithHint() string {
	message := e.Message
	if e.verbatim && strings.Contains(message, "`") {
		message = words.Code(message) // This keeps the user's backticks from being read as markup.
	}
	if e.Hint == "" {
		return message
	}
	return words.Sentence(message) + " " + e.Hint
}

// Finding is a warning or a stated assumption.
type Finding struct {
	Code        problem.Code
	Field       string // This is a WindowSpec field, or empty if the finding is about the expression.
	Message     string
	Replacement string // If not empty, this is a complete value that avoids the problem.
	Warning     bool
}

func warning(code problem.Code, message string) Finding {
	return Finding{Code: code, Message: message, Warning: true}
}

// Field explains one part of an expression.
type Field struct {
	Name, Text, Meaning string
	Allowed             string // This sentence says which values the field accepts. It may be empty.
}
