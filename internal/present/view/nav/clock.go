package nav

import (
	"cmp"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
)

// Clock has the playhead, and the part of the simulation that the timeline shows.
type Clock struct {
	Cursor, From, To, End result.Time
	Speed                 int
}

// Speeds are the playback speeds, in simulated seconds per second.
var Speeds = []int{1, 5, 15, 30, 60, 120, 300, 900, 3600, 6 * 3600, 24 * 3600, 7 * 24 * 3600}

// Clock limits the playhead to the simulation, and scrolls the timeline to keep the playhead visible.
func (s *State) Clock(run *result.Run) Clock {
	const playsIn = 40 * time.Second
	c := Clock{Cursor: min(s.Cursor, run.End()), To: max(run.End(), time.Second), End: run.End(), Speed: s.Speed}
	if s.Span >= time.Second && s.Span < run.End() {
		c.From = s.From
		if c.Cursor < c.From || c.Cursor > c.From+s.Span {
			c.From = c.Cursor / s.Span * s.Span
		}
		c.From = min(c.From, run.End()-s.Span)
		c.To = c.From + s.Span
	}
	if !slices.Contains(Speeds, c.Speed) {
		for _, c.Speed = range Speeds {
			if (c.To-c.From)/result.Time(c.Speed) <= playsIn {
				break
			}
		}
	}
	return c
}

// X returns a time's position on the timeline, from 0 to 1.
func (c Clock) X(t result.Time) float64 { return (float64(t) - float64(c.From)) / float64(c.To-c.From) }

// Covers reports whether the timeline shows any part of a period.
func (c Clock) Covers(from, to result.Time) bool { return to >= c.From && from <= c.To }

// FleetStretch returns the period that the chart of all schedules shows. Its page number counts periods from the simulation's start time.
func (s *State) FleetStretch(run *result.Run) (from time.Time, span time.Duration) {
	const farthest = 10 * 366 * 24 * time.Hour
	span = cmp.Or(fleet.Spans[s.Over], fleet.Spans["day"])
	return run.Start().Truncate(time.Hour).Add(span * time.Duration(max(0, min(s.Pages[Stretches+s.Over], int(farthest/span))))), span
}

// Stretches is the prefix of the list name under which that chart's page number is stored.
const Stretches = "stretch"
