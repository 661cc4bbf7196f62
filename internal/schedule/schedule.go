// Package schedule works out when Kubernetes cron expressions and AWS maintenance windows fire,
// says so in plain English, and warns of what may surprise.
package schedule

import "time"

const day = 24 * time.Hour

// Schedule is a series of instants.
type Schedule interface {
	// Next returns the first instant strictly after the given one, in the same location.
	Next(after time.Time) (time.Time, bool)
}

// Take returns up to n instants of a schedule.
func Take(s Schedule, after time.Time, n int) []time.Time {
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

// Error is a refusal.
type Error struct {
	Field       string // the WindowSpec field at fault; empty for Kubernetes cron
	Message     string // for Kubernetes cron, upstream's exact wording
	Hint        string // how to mend it
	Replacement string // if not empty, a whole value that would mean what the user meant
}

func (e *Error) Error() string { return e.Message }

// Finding is a warning or a stated assumption.
type Finding struct {
	Code        string
	Field       string // a WindowSpec field; empty for the expression
	Message     string
	Replacement string // if not empty, a whole value that avoids the surprise
	Warning     bool
}

func warning(code, message string) Finding {
	return Finding{Code: code, Message: message, Warning: true}
}

// Field explains one part of an expression.
type Field struct{ Name, Text, Meaning string }
