package ui

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// These are layouts for calendar times.
const (
	ShortDate = "Mon 2 Jan 15:04"
	ShortDay  = "Mon 15:04"
)

// Offset writes a moment of the run as a Scenario takes it, such as +5m50s.
func Offset(t result.Time) string { return "+" + words.Duration(t) }

// Roughly keeps the two largest units.
func Roughly(d result.Time) string {
	switch {
	case d >= 24*time.Hour:
		d = d.Truncate(time.Hour)
	case d >= time.Hour:
		d = d.Truncate(time.Minute)
	default:
		d += time.Second - 1
	}
	return words.Duration(d)
}

// LengthOrNever writes a length, such as 5 min 50 s.
func LengthOrNever(d result.Time) string {
	if d == result.Never {
		return "never"
	}
	return words.Duration(d)
}

// SecondsOf is the part of a layout for the seconds, if the time has any.
func SecondsOf(t time.Time) string { return Choose(t.Second() == 0, "", ":05") }

// TimeUntil is how far off a moment is. A Duration cannot span the centuries that some schedules name.
func TimeUntil(now, at time.Time) string {
	if years := at.Year() - now.Year(); years > 2 {
		return words.Count(years, "year")
	}
	return Roughly(at.Sub(now))
}
