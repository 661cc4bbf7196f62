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

// Ranges computes how much earlier or later a countdown may end on a real cluster than in the simulation.
type Ranges struct {
	cluster *cluster.Cluster
	known   map[int]cluster.Time // by tainting: its latest possible time, which all pods on the node share
}

// NewRanges must be called on a finished simulation, because a node that fails later can still be tainted before an earlier one.
func NewRanges(c *cluster.Cluster) Ranges { return Ranges{c, map[int]cluster.Time{}} }

// Of returns the earliest and latest times at which the countdown can end.
func (g Ranges) Of(c *history.Countdown) (earliest, latest cluster.Time) {
	if c.Resumed != nil {
		return max(0, c.Resumed.Earliest+c.Length()), max(0, c.Resumed.Latest+c.Length())
	}
	if c.Tainting == cluster.None {
		return c.Due, c.Due
	}
	own := g.cluster.History.Taintings[c.Tainting]
	if _, known := g.known[c.Tainting]; !known {
		g.known[c.Tainting] = g.latest(c.Tainting)
	}
	return c.Due - (own.At - own.Sooner), cluster.Add(c.Due, g.known[c.Tainting]-own.At)
}

// latest returns the latest time at which a node can be tainted.
// The real queue is shuffled on every pass, so any node that joins in time may be tainted first.
func (g Ranges) latest(index int) cluster.Time {
	all := g.cluster.History.Taintings
	own := all[index]
	if own.Zone == "" {
		return own.Later
	}
	// A queue of all the nodes is the longest possible delay. Only taintings within that range are checked, because a long simulation has many.
	reach := time.Duration(len(g.cluster.Nodes)+2) * max(own.Interval, latency.Unset.Timings(0).ReducedInterval)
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
