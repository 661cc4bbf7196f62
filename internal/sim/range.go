package sim

import (
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/words"
)

// doubt is how much sooner or later a real controller might find a node silent, besides the phase of its passes.
type doubt struct{ sooner, later time.Duration }

// detectionDoubt allows for the last heartbeat being up to a lease before the failure, unless the grace period began afresh since.
func (l *lifecycle) detectionDoubt(since Time, grace time.Duration) doubt {
	d := doubt{sooner: min(latency.Lease, grace), later: passRounding(grace)}
	if l.graceSince > 0 {
		d.sooner = min(d.sooner, since-l.graceSince)
	}
	return d
}

// passRounding is what a grace period gains by both starting and ending at a pass of the monitor.
func passRounding(grace time.Duration) time.Duration {
	return (latency.Monitor - grace%latency.Monitor) % latency.Monitor
}

// tainting is a NoExecute taint that the node controller set. A swap passes no queue, so it has no zone.
type tainting struct {
	zone          string
	at            Time
	sooner, later Time // when a real controller might have been ready to set it, but for the other nodes
	interval      time.Duration
}

func (r *Run) recordTainting(n *Node, t tainting) {
	t.at, n.tainting = r.Now, len(r.taintings)
	r.taintings = append(r.taintings, t)
}

// latest assumes the worst order: the real queue is shuffled at every pass, so any node that arrives in time may go first.
func (r *Run) latest(index int) Time {
	own := r.taintings[index]
	if own.zone == "" {
		return own.later
	}
	// Only a queue of all the nodes could reach further, and a long run has too many taintings to look at all for each.
	reach := time.Duration(len(r.Nodes)+2) * reducedInterval
	var rivals []tainting
	for i := sort.Search(index, func(i int) bool { return r.taintings[i].at >= own.at-reach }); i < len(r.taintings) && r.taintings[i].at <= own.at+reach; i++ {
		if i != index && r.taintings[i].zone == own.zone {
			rivals = append(rivals, r.taintings[i])
		}
	}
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
		g.latest[c.tainting] = g.run.latest(c.tainting)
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

// noteCloseCalls warns where a node recovers so near the end of a countdown that a real cluster may go either way.
func (r *Run) noteCloseCalls() {
	ranges := r.Ranges()
	for i := range r.Countdowns {
		c := &r.Countdowns[i]
		if c.tainting == None {
			continue
		}
		p, own := r.Pods[c.Pod], r.taintings[c.tainting]
		n := r.Nodes[p.Node]
		back := n.readyAfter(c.Start)
		// The taint stays until the pass after the recovery.
		if back == Never || back+latency.Monitor < c.Due-(own.at-own.sooner) || c.Cancelled < min(back, c.Due) {
			continue
		}
		if _, latest := ranges.OfCountdown(c); back < latest {
			r.note(r.Input.Scenario, problem.Warning, "close-call", "spec.events",
				"%s recovers within %s of the end of %s's countdown. On a real cluster the pod may or may not be evicted.",
				n.Name, words.Duration(max(back-c.Due, c.Due-back, time.Second)), p.Name)
			return
		}
	}
}

func (n *Node) readyAfter(t Time) Time {
	for _, state := range n.Timeline[sort.Search(len(n.Timeline), func(i int) bool { return n.Timeline[i].From > t }):] {
		if state.Condition == Ready {
			return state.From
		}
	}
	return Never
}
