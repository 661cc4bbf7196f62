package tainteviction

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Ranges says how much sooner and later than in the simulation a real cluster may end a countdown.
type Ranges struct {
	cluster *cluster.Cluster
	known   map[int]cluster.Time // the latest moment of each tainting, which a node's pods share
}

// NewRanges is for a finished run, since a node that fails later can still overtake an earlier one.
func NewRanges(c *cluster.Cluster) Ranges { return Ranges{c, map[int]cluster.Time{}} }

// Of gives the range of the moment at which the countdown is due.
func (g Ranges) Of(c *history.Countdown) (earliest, latest cluster.Time) {
	if c.Tainting == cluster.None {
		return c.Due, c.Due
	}
	own := g.cluster.History.Taintings[c.Tainting]
	if _, known := g.known[c.Tainting]; !known {
		g.known[c.Tainting] = g.latest(c.Tainting)
	}
	return c.Due - (own.At - own.Sooner), cluster.Add(c.Due, g.known[c.Tainting]-own.At)
}

// latest assumes the worst order: the real queue is shuffled at every pass, so any node that arrives in time may go first.
func (g Ranges) latest(index int) cluster.Time {
	all := g.cluster.History.Taintings
	own := all[index]
	if own.Zone == "" {
		return own.Later
	}
	// Only a queue of all the nodes could reach further, and a long run has too many taintings to look at all for each.
	reach := time.Duration(len(g.cluster.Nodes)+2) * latency.ReducedInterval
	var rivals []history.Tainting
	for i := sort.Search(index, func(i int) bool { return all[i].At >= own.At-reach }); i < len(all) &&
		all[i].At <= own.At+reach; i++ {
		if i != index && all[i].Zone == own.Zone {
			rivals = append(rivals, all[i])
		}
	}
	slices.SortStableFunc(rivals, func(a, b history.Tainting) int { return cmp.Compare(a.Later, b.Later) })
	var free cluster.Time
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
