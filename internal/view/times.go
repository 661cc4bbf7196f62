package view

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/words"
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

// hourOf gives t in the zone of since, with its day if that is another.
func hourOf(t, since time.Time) string {
	t = t.In(since.Location())
	return t.Format(choose(t.YearDay() == since.YearDay(), "15:04", shortDay))
}
