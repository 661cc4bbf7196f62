package view

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// A length reads "5 min 50 s". A moment of the run reads "+5m50s", as a Scenario's at takes it.

const (
	shortDate = "Mon 2 Jan 15:04"
	shortDay  = "Mon 15:04"
)

func offset(t result.Time) string { return "+" + words.Offset(t) }

// jump moves the cursor.
func jump(t result.Time) node { return button("link.time", set(keyCursor, seconds(t)), offset(t)) }

// roughly keeps the two largest units.
func roughly(d result.Time) string {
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

func lengthOrNever(d result.Time) string {
	if d == result.Never {
		return "never"
	}
	return words.Duration(d)
}

func secondsOf(t time.Time) string { return choose(t.Second() == 0, "", ":05") }

// dateLayout has the year if it is far off.
func (s *scene) dateLayout(at time.Time) string {
	return choose(at.Sub(s.Run.Start()) > 300*24*time.Hour, "Mon 2 Jan 2006 15:04", shortDate)
}

// wait is how far off a moment is. A Duration cannot span the centuries that some schedules name.
func wait(now, at time.Time) string {
	if years := at.Year() - now.Year(); years > 2 {
		return words.Count(years, "year")
	}
	return roughly(at.Sub(now))
}
