package result

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/upgrade"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Upgrade is one rolling upgrade of a set of nodes.
type Upgrade struct{ of *upgrade.Upgrade }

// ID returns the upgrade's index in Run.Upgrades.
func (u Upgrade) ID() int { return u.of.ID }

// Item returns the input item that requests the upgrade, or nil.
func (u Upgrade) Item() *manifest.Item { return u.of.Item }

// Path returns the path of the upgrade event within the Item.
func (u Upgrade) Path() string { return u.of.Path }

// Event returns the upgrade's index in the Scenario's events, or None if a change of latency profile caused the upgrade.
func (u Upgrade) Event() int { return u.of.Event }

// UpgradedPool is the part of an upgrade that covers one pool.
type UpgradedPool struct {
	Name              string
	scenario.Strategy // This has the platform's defaults filled in.
	Nodes             int
}

// Pools lists the pools in upgrade order. There is at least one.
func (u Upgrade) Pools() (pools []UpgradedPool) {
	for _, pool := range u.of.Pools {
		nodes := slices.DeleteFunc(slices.Clone(pool.Nodes), func(n upgrade.NodeUpgrade) bool { return n.Spare })
		pools = append(pools, UpgradedPool{pool.Name, pool.Strategy, len(nodes)})
	}
	return pools
}

// From returns when the upgrade begins.
func (u Upgrade) From() Time { return u.of.From }

// To returns when the upgrade finishes or fails, or Never.
func (u Upgrade) To() Time { return u.of.To }

// Failed reports whether the upgrade stopped because a drain failed.
func (u Upgrade) Failed() bool { return u.of.Stopped != None }

// Window returns the name of the upgrade's maintenance window, or "".
func (u Upgrade) Window() string { return u.of.Window }

// NextWindow returns when the upgrade can resume after the window's cutoff, or Never.
func (u Upgrade) NextWindow() Time { return u.of.NextWindow }

// Count returns how many nodes are upgraded when the simulation ends, and how many the upgrade covers.
func (u Upgrade) Count() (done, total int) { return u.of.Count() }

// Upgrades lists all upgrades in the order in which they began.
func (r *Run) Upgrades() []Upgrade { return handles[Upgrade](r.upgrades()) }

func (r *Run) upgrades() []*upgrade.Upgrade {
	return cluster.Find[*upgrade.Controller](r.cluster).Upgrades()
}

// RequestedUpgrades lists the upgrades that the Scenario's events request. It leaves out those caused by a change of latency profile.
func (r *Run) RequestedUpgrades() []Upgrade {
	return slices.DeleteFunc(r.Upgrades(), func(u Upgrade) bool { return u.Event() == None })
}

// UpgradeState is the state of an upgrade when the simulation ends.
type UpgradeState uint8

// These are the values of UpgradeState.
const (
	UpgradeFinished UpgradeState = iota
	UpgradeFailed                // A drain failed.
	UpgradeHeld                  // A drain is blocked.
	AwaitsNode                   // The upgrade is waiting for a node that is down or cordoned.
	AwaitsWindow
	UpgradeProtected // Karpenter or the Machine Config Operator leaves a node alone.
	UpgradeUnderWay
	UpgradeUnknown // A PDB may block it, but either its selector or what its operator does is unknown.
)

// UpgradeOutcome is an upgrade's state, along with the drain or the node that explains it.
type UpgradeOutcome struct {
	State      UpgradeState
	Turn       *history.Turn
	Node       int
	DownZone   string // the zone in which a new node can't start, or ""
	Forced     []reason.ForcedDrain
	Protection *reason.Protection
	Returning  Pod // This is set if a pod may make EKS fail the upgrade.
	// MayBlock has the PDBs that make the outcome unknown.
	MayBlock []Budget
}

// OutcomeOf summarizes an upgrade.
func (r *Run) OutcomeOf(u Upgrade) UpgradeOutcome {
	o, busy := UpgradeOutcome{State: UpgradeUnderWay, Node: None}, false
	for _, pool := range u.of.Pools {
		o.Node, o.Protection = max(o.Node, pool.Blocker), cmp.Or(o.Protection, copyOf(pool.Protection))
	}
	if u.of.Returning != None {
		o.Returning = r.Pod(u.of.Returning)
	}
	for _, n := range u.of.All() {
		switch {
		case n.DownZone != "":
			o.Node, o.DownZone = max(n.Node, n.Like), n.DownZone
		case n.Phase == upgrade.AwaitsRecovery:
			o.Node = n.Node
		default:
			busy = busy || n.UnderWay()
		}
		if n.Drain == None {
			continue
		}
		turn := r.Drain(n.Drain).Turn()
		if turn.Forced != nil {
			o.Forced = append(o.Forced, reason.ForcedDrain{Node: r.NodeName(turn.Node), Timeout: r.Drain(n.Drain).Timeout(), Obstacle: turn.Forced})
		}
		if n.Drain == u.of.Stopped || u.of.Stopped == None && o.Turn == nil && turn.Obstacle != nil {
			o.Turn = turn
		}
	}
	switch {
	case o.Turn != nil && o.Turn.Obstacle.IsUncertain():
		o.State = UpgradeUnknown
	case u.of.Stopped != None:
		o.State = UpgradeFailed
	case u.To() != Never && r.UnknownBudgets() != nil:
		o.State, o.MayBlock = UpgradeUnknown, r.UnknownBudgets()
	case u.To() != Never:
		o.State = UpgradeFinished
	case o.Turn != nil:
		o.State = UpgradeHeld
	case !busy && o.Node != None:
		o.State = AwaitsNode
	case !busy && o.Protection != nil:
		o.State = UpgradeProtected
	case !busy && r.End() > u.of.Cutoff:
		o.State = AwaitsWindow
	}
	return o
}

// Downtime is an upgrade's impact on one workload.
type Downtime struct {
	Workload Workload
	// Down is the total time with no Ready replica. It is Never if there is still none when the simulation ends.
	Down             Time
	Outages          int // how many separate periods Down adds up
	Lowest, Replicas int
	Evictions        int
	Pod              Pod // the evicted pod that takes the longest to replace
}

// Downtimes lists the long-running workloads that lose a pod in the upgrade, worst first.
// It measures each workload until its last evicted pod is replaced.
func (r *Run) Downtimes(u Upgrade) []Downtime {
	drains := map[int]bool{}
	for _, n := range u.of.All() {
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
	levels = levels[first:]
	if after := slices.IndexFunc(levels, func(level Level) bool { return level.From > to }); after >= 0 {
		levels = levels[:after]
	}
	d.Outages = Outages(levels)
	for _, level := range levels {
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

// Reboots lists the periods in which an upgrade is rebooting the node.
func (r *Run) Reboots(n Node) (spans [][2]Time) {
	for _, u := range r.upgrades() {
		for pool, own := range u.All() {
			if own.Node == n.ID() && own.RebootFrom != Never {
				spans = append(spans, [2]Time{own.RebootFrom, min(own.Done, own.RebootFrom+pool.BootTime)})
			}
		}
	}
	return spans
}
