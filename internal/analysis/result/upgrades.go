package result

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// RequestedUpgrades lists those of the Scenario's events, without the rolls that a change of latency profile brings.
func (r *Run) RequestedUpgrades() []*Upgrade {
	return slices.DeleteFunc(slices.Clone(r.Upgrades), func(u *Upgrade) bool { return u.Event == None })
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
	Turn   *Turn
	Node   int
	Forced []*Turn
}

// OutcomeOf sums an upgrade up.
func (r *Run) OutcomeOf(u *Upgrade) UpgradeOutcome {
	o, busy := UpgradeOutcome{State: UpgradeUnderWay, Node: u.Blocker}, false
	for _, n := range u.Nodes {
		if n.Phase == cluster.AwaitsRecovery {
			o.Node = n.Node
		} else {
			busy = busy || n.UnderWay()
		}
		if n.Drain == None {
			continue
		}
		turn := r.Drains[n.Drain].Turn()
		if turn.Forced != nil {
			o.Forced = append(o.Forced, turn)
		}
		if n.Drain == u.Stopped || u.Stopped == None && o.Turn == nil && turn.Obstacle != nil {
			o.Turn = turn
		}
	}
	switch {
	case u.Stopped != None:
		o.State = UpgradeFailed
	case u.To != Never:
		o.State = UpgradeFinished
	case o.Turn != nil:
		o.State = UpgradeHeld
	case !busy && o.Node != None:
		o.State = AwaitsNode
	case !busy && r.End > u.Cutoff:
		o.State = AwaitsWindow
	}
	return o
}

// Downtime is what an upgrade costs one workload.
type Downtime struct {
	Workload *Workload
	// Down is its time with no ready replica. It is Never if it still has none when the run ends.
	Down             Time
	Lowest, Replicas int
	Evictions        int
	Pod              *Pod // of those that were evicted, the one whose place stays empty for longest
}

// Downtimes lists the services that lose a pod to the upgrade, worst first. Each is followed until its last lost pod is replaced.
func (r *Run) Downtimes(u *Upgrade) []Downtime {
	drains := map[int]bool{}
	for _, n := range u.Nodes {
		drains[n.Drain] = true
	}
	var all []Downtime
	index, until, longest := map[int]int{}, map[int]Time{}, map[int]Time{}
	for _, e := range r.Evictions {
		p := r.Pods[e.Pod]
		w := r.Root(p)
		if e.Cause != ByDrain || !drains[e.By] || !w.IsService() {
			continue
		}
		if _, known := index[w.ID]; !known {
			index[w.ID], all = len(all), append(all, Downtime{Workload: w, Pod: p})
		}
		_, back := r.Succession(p)
		if back-e.At > longest[w.ID] {
			all[index[w.ID]].Pod, longest[w.ID] = p, back-e.At
		}
		until[w.ID] = max(until[w.ID], back)
		all[index[w.ID]].Evictions++
	}
	levels := r.Levels()
	for i := range all {
		id := all[i].Workload.ID
		all[i].follow(levels[id], u.From, until[id])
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
func (r *Run) Reboots(n *Node) (spans [][2]Time) {
	for _, u := range r.Upgrades {
		for _, own := range u.Nodes {
			if own.Node == n.ID && own.RebootFrom != Never {
				spans = append(spans, [2]Time{own.RebootFrom, min(own.Done, own.RebootFrom+u.BootTime)})
			}
		}
	}
	return spans
}

// Provider names the first that the workers' labels show, or is "".
func (r *Run) Provider() string {
	for _, n := range r.Nodes {
		if name := scenario.ProviderOf(n.Labels).Name; name != "" && n.IsWorker() {
			return name
		}
	}
	return ""
}
