package cluster

import (
	"cmp"
	"slices"
	"sort"
	"time"
)

// The pod garbage collector's timings.
const (
	CollectorPeriod = 20 * time.Second
	OrphanWait      = 40 * time.Second
)

// Ranges says how much sooner and later than the nominal run a real cluster may evict.
type Ranges struct {
	record *Record
	known  map[int]Time // the latest moment of each tainting, which a node's pods share
}

// Ranges is for a finished run: a node that fails later can still overtake an earlier one.
func (r *Record) Ranges() Ranges { return Ranges{r, map[int]Time{}} }

// Of gives the range of an eviction.
func (g Ranges) Of(e *Eviction) (earliest, latest Time) {
	switch e.Cause {
	case ByTaint:
		return g.OfCountdown(&g.record.Countdowns[e.Countdown])
	case ByNodeDeleted:
		return e.At, e.At + 2*CollectorPeriod
	case ByPressure:
		return e.At, e.At + EvictionPeriod
	case ByReclaim: // unless a handler deletes the Node, the control plane has to notice that it is gone
		return e.At, e.At + g.record.PhaseAt(e.At).Timings.Grace + OrphanWait + 2*CollectorPeriod
	case ByPreemption, ByDrain:
	}
	return e.At, e.At
}

// OfCountdown gives the range of the moment at which the countdown is due.
func (g Ranges) OfCountdown(c *Countdown) (earliest, latest Time) {
	if c.Tainting == None {
		return c.Due, c.Due
	}
	own := g.record.Taintings[c.Tainting]
	if _, known := g.known[c.Tainting]; !known {
		g.known[c.Tainting] = g.latest(c.Tainting)
	}
	return c.Due - (own.At - own.Sooner), Add(c.Due, g.known[c.Tainting]-own.At)
}

// latest assumes the worst order: the real queue is shuffled at every pass, so any node that arrives in time may go first.
func (g Ranges) latest(index int) Time {
	own := g.record.Taintings[index]
	if own.Zone == "" {
		return own.Later
	}
	// Only a queue of all the nodes could reach further, and a long run has too many taintings to look at all for each.
	reach := time.Duration(len(g.record.Nodes)+2) * ReducedInterval
	var rivals []Tainting
	for i := sort.Search(index, func(i int) bool { return g.record.Taintings[i].At >= own.At-reach }); i < len(g.record.Taintings) &&
		g.record.Taintings[i].At <= own.At+reach; i++ {
		if i != index && g.record.Taintings[i].Zone == own.Zone {
			rivals = append(rivals, g.record.Taintings[i])
		}
	}
	slices.SortStableFunc(rivals, func(a, b Tainting) int { return cmp.Compare(a.Later, b.Later) })
	var free Time
	for _, rival := range rivals {
		switch turn := max(free, own.Later); {
		case rival.Later <= own.Later:
			free = max(free, rival.Later) + rival.Interval
		case rival.Sooner < turn:
			free = turn + rival.Interval
		}
	}
	return max(free, own.Later, own.At)
}
