package result

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/upgrade"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Upgrade is one roll through some nodes.
type Upgrade struct{ of *upgrade.Upgrade }

// ID is its place among the run's upgrades.
func (u Upgrade) ID() int { return u.of.ID }

// Item is where it is asked for, or nil.
func (u Upgrade) Item() *manifest.Item { return u.of.Item }

// Path is the path of that event within the Item.
func (u Upgrade) Path() string { return u.of.Path }

// Event is its place among the Scenario's events, or None for a change of latency profile.
func (u Upgrade) Event() int { return u.of.Event }

// Strategy is its rules, with its provider's defaults filled in.
func (u Upgrade) Strategy() scenario.Strategy { return u.of.Strategy }

// From is when it begins.
func (u Upgrade) From() Time { return u.of.From }

// To is when it finishes or fails, or Never.
func (u Upgrade) To() Time { return u.of.To }

// Failed reports whether it has stopped at a drain.
func (u Upgrade) Failed() bool { return u.of.Stopped != None }

// Window names the window that it belongs to, or is "".
func (u Upgrade) Window() string { return u.of.Window }

// NextWindow is when it can go on after that window's cutoff, or Never.
func (u Upgrade) NextWindow() Time { return u.of.NextWindow }

// Count gives how many of its nodes are done at the end, and how many there are.
func (u Upgrade) Count() (done, total int) { return u.of.Count() }

// Upgrades lists them in the order in which they began.
func (r *Run) Upgrades() []Upgrade { return handles[Upgrade](r.upgrades()) }

func (r *Run) upgrades() []*upgrade.Upgrade {
	return cluster.Find[*upgrade.Controller](r.cluster).Upgrades()
}

// RequestedUpgrades lists those of the Scenario's events, without the rolls that a change of latency profile brings.
func (r *Run) RequestedUpgrades() []Upgrade {
	return slices.DeleteFunc(r.Upgrades(), func(u Upgrade) bool { return u.Event() == None })
}

// UpgradeState is where an upgrade stands at the end of the run.
type UpgradeState uint8

// The states.
const (
	UpgradeFinished UpgradeState = iota
	UpgradeFailed                // at a drain
	UpgradeHeld                  // at a drain
	AwaitsNode                   // which is down or cordoned
	AwaitsWindow
	UpgradeUnderWay
)

// UpgradeOutcome is the state, with the drain or the node that it is about.
type UpgradeOutcome struct {
	State  UpgradeState
	Turn   *history.Turn
	Node   int
	Forced []*history.Turn
}

// OutcomeOf sums an upgrade up.
func (r *Run) OutcomeOf(u Upgrade) UpgradeOutcome {
	o, busy := UpgradeOutcome{State: UpgradeUnderWay, Node: u.of.Blocker}, false
	for _, n := range u.of.Nodes {
		if n.Phase == upgrade.AwaitsRecovery {
			o.Node = n.Node
		} else {
			busy = busy || n.UnderWay()
		}
		if n.Drain == None {
			continue
		}
		turn := r.Drain(n.Drain).Turn()
		if turn.Forced != nil {
			o.Forced = append(o.Forced, turn)
		}
		if n.Drain == u.of.Stopped || u.of.Stopped == None && o.Turn == nil && turn.Obstacle != nil {
			o.Turn = turn
		}
	}
	switch {
	case u.of.Stopped != None:
		o.State = UpgradeFailed
	case u.To() != Never:
		o.State = UpgradeFinished
	case o.Turn != nil:
		o.State = UpgradeHeld
	case !busy && o.Node != None:
		o.State = AwaitsNode
	case !busy && r.End() > u.of.Cutoff:
		o.State = AwaitsWindow
	}
	return o
}

// Downtime is what an upgrade costs one workload.
type Downtime struct {
	Workload Workload
	// Down is its time with no ready replica. It is Never if it still has none when the run ends.
	Down             Time
	Lowest, Replicas int
	Evictions        int
	Pod              Pod // of those that were evicted, the one whose place stays empty for longest
}

// Downtimes lists the services that lose a pod to the upgrade, worst first. Each is followed until its last lost pod is replaced.
func (r *Run) Downtimes(u Upgrade) []Downtime {
	drains := map[int]bool{}
	for _, n := range u.of.Nodes {
		drains[n.Drain] = true
	}
	var all []Downtime
	index, until, longest := map[int]int{}, map[int]Time{}, map[int]Time{}
	for _, e := range r.cluster.History.Evictions {
		p := r.Pod(e.Pod)
		w := r.Root(p)
		if e.Cause != history.ByDrain || !drains[e.By] || !w.IsService() {
			continue
		}
		if _, known := index[w.ID()]; !known {
			index[w.ID()], all = len(all), append(all, Downtime{Workload: w, Pod: p})
		}
		_, back := r.Succession(p)
		if back-e.At > longest[w.ID()] {
			all[index[w.ID()]].Pod, longest[w.ID()] = p, back-e.At
		}
		until[w.ID()] = max(until[w.ID()], back)
		all[index[w.ID()]].Evictions++
	}
	levels := r.Levels()
	for i := range all {
		id := all[i].Workload.ID()
		all[i].follow(levels[id], u.From(), until[id])
	}
	slices.SortStableFunc(all, func(a, b Downtime) int {
		return cmp.Or(cmp.Compare(b.Down, a.Down), a.Lowest*b.Replicas-b.Lowest*a.Replicas)
	})
	return slices.DeleteFunc(all, func(d Downtime) bool { return d.Replicas == 0 })
}

func (d *Downtime) follow(levels []Level, from, to Time) {
	first := slices.IndexFunc(levels, func(level Level) bool { return level.To >= from })
	d.Replicas, d.Lowest = levels[first].Live, levels[first].Live
	for _, level := range levels[first:] {
		if level.From > to {
			break
		}
		d.Lowest = min(d.Lowest, level.Live)
		switch {
		case level.Live > 0:
		case level.To == Never:
			d.Down = Never
		default:
			d.Down += level.To - max(from, level.From)
		}
	}
}

// Reboots lists when an upgrade has the node down.
func (r *Run) Reboots(n Node) (spans [][2]Time) {
	for _, u := range r.upgrades() {
		for _, own := range u.Nodes {
			if own.Node == n.ID() && own.RebootFrom != Never {
				spans = append(spans, [2]Time{own.RebootFrom, min(own.Done, own.RebootFrom+u.BootTime)})
			}
		}
	}
	return spans
}
