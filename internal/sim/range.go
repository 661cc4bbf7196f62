package sim

import (
	"slices"
	"sort"
	"time"
)

// tainting is a NoExecute taint that went through a zone's queue.
type tainting struct {
	node          int
	zone          string
	at            Time
	sooner, later Time // when a real controller might have been ready to set it, but for the other nodes
	interval      time.Duration
}

// latest assumes the worst order: the real queue is shuffled at every pass, so any node that arrives in time may go first.
func (r *Run) latest(own tainting) Time {
	rivals := slices.DeleteFunc(slices.Clone(r.taintings), func(t tainting) bool { return t.zone != own.zone || t == own })
	sort.SliceStable(rivals, func(i, j int) bool { return rivals[i].later < rivals[j].later })
	var free Time
	for _, rival := range rivals {
		switch turn := max(free, own.later); {
		case rival.later <= own.later:
			free = max(free, rival.later) + rival.interval
		case rival.sooner < turn:
			free = turn + rival.interval
		}
	}
	return max(free, own.later, own.at)
}

// Ranges says how much sooner and later than the nominal run a real cluster may evict.
type Ranges struct {
	run    *Run
	latest map[int]Time // by tainting, as each is shared by a node's pods
}

// Ranges is for a finished run: a node that fails later can still overtake an earlier one.
func (r *Run) Ranges() Ranges { return Ranges{r, map[int]Time{}} }

// OfCountdown gives the range of the moment at which the countdown is due.
func (g Ranges) OfCountdown(c *Countdown) (earliest, latest Time) {
	if c.tainting == None {
		return c.Due, c.Due
	}
	own := g.run.taintings[c.tainting]
	if _, known := g.latest[c.tainting]; !known {
		g.latest[c.tainting] = g.run.latest(own)
	}
	return c.Due - (own.at - own.sooner), Add(c.Due, g.latest[c.tainting]-own.at)
}

// Of gives the range of an eviction.
func (g Ranges) Of(e *Eviction) (earliest, latest Time) {
	switch e.Cause {
	case ByTaint:
		return g.OfCountdown(&g.run.Countdowns[e.Countdown])
	case ByNodeDeleted:
		return e.At, e.At + 2*collectorPeriod
	}
	return e.At, e.At
}
