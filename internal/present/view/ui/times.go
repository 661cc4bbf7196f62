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

// Offset writes a time in the simulation the way a Scenario does, such as +5m50s. A time from a dump can be before the start, such as -4m10s.
func Offset(t result.Time) string { return Choose(t < 0, "", "+") + words.Duration(t) }

// LengthOrNever writes a duration such as 5m50s, or "never".
func LengthOrNever(d result.Time) string {
	if d == result.Never {
		return "never"
	}
	return words.Duration(d)
}

// SecondsOf returns the seconds part of a time layout, or "" if the time is on a whole minute.
func SecondsOf(t time.Time) string { return Choose(t.Second() == 0, "", ":05") }

// TimeUntil writes how long it is until a time. It counts distant times in years, because a Duration can't span centuries.
func TimeUntil(now, at time.Time) string {
	if years := at.Year() - now.Year(); years > 2 {
		return words.Count(years, "year")
	}
	return words.Roughly(at.Sub(now))
}
