package view

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// State is what the reader is looking at. Any key may be missing or nonsense, since links carry some of them.
type State map[string]string

// Number reads a key, or gives 0.
func (s State) Number(key string) int {
	n, _ := strconv.Atoi(s[key])
	return n
}

func (s State) time(key string) sim.Time {
	seconds, err := strconv.ParseFloat(s[key], 64)
	if err != nil || !(seconds > 0) {
		return 0
	}
	return sim.Time(math.Round(min(seconds, kube.Longest.Seconds())*1000)) * time.Millisecond
}

// SetTime stores a moment.
func (s State) SetTime(key string, t sim.Time) { s[key] = seconds(t) }

func seconds(t sim.Time) string { return strconv.FormatFloat(t.Seconds(), 'f', -1, 64) }

// Toggled reports whether the reader has opened a fold that starts closed, or the reverse.
func (s State) Toggled(fold string) bool { return slices.Contains(strings.Fields(s["toggled"]), fold) }

// Toggle opens or closes a fold.
func (s State) Toggle(fold string) {
	folds := slices.DeleteFunc(strings.Fields(s["toggled"]), func(other string) bool { return other == fold })
	if !s.Toggled(fold) {
		folds = append(folds, fold)
	}
	s["toggled"] = strings.Join(folds, " ")
}

// Panels are what the panels attribute can choose from.
var Panels = []string{"timeline", "firings", "placement", "evictions", "whatif"}

func (s State) shows(panel string) bool {
	return s["panels"] == "" || strings.Contains(s["panels"], panel)
}

func (s State) editable() bool { return s["readonly"] == "" }

func (s State) isApp() bool { return s["app"] != "" }

// Clock is the cursor, and the part of the run that the timeline shows.
type Clock struct {
	Cursor, From, To, End sim.Time
	Speed                 int
}

var speeds = []int{1, 5, 15, 30, 60, 120, 300, 900, 3600, 6 * 3600, 24 * 3600, 7 * 24 * 3600}

// Clock keeps the cursor in the run, and moves the shown part along to keep the cursor in it.
func (s State) Clock(run *sim.Run) Clock {
	const playsIn = 40 * time.Second
	c := Clock{Cursor: min(s.time("cursor"), run.End), To: max(run.End, time.Second), End: run.End, Speed: s.Number("speed")}
	if span := s.time("span"); span >= time.Second && span < run.End {
		c.From = s.time("from")
		if c.Cursor < c.From || c.Cursor > c.From+span {
			c.From = c.Cursor / span * span
		}
		c.From = min(c.From, run.End-span)
		c.To = c.From + span
	}
	if !slices.Contains(speeds, c.Speed) {
		for _, c.Speed = range speeds {
			if (c.To-c.From)/sim.Time(c.Speed) <= playsIn {
				break
			}
		}
	}
	return c
}

// Show zooms the timeline to a stretch of the run.
func (s State) Show(from, span sim.Time) {
	s.SetTime("from", max(0, from))
	s.SetTime("span", span)
}

// x is a moment's place on the timeline, from 0 to 1.
func (c Clock) x(t sim.Time) float64 { return (float64(t) - float64(c.From)) / float64(c.To-c.From) }

func (c Clock) covers(from, to sim.Time) bool { return to >= c.From && from <= c.To }
