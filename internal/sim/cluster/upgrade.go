package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// Upgrade is one roll through some nodes.
type Upgrade struct {
	ID int
	Origin
	scenario.Strategy
	Event    int // its place among the Scenario's, or None for a change of latency profile
	From, To Time
	Nodes    []NodeUpgrade // in their order
	Stopped  int           // the drain at which it has failed, or None
	// NextWindow is when it can go on after its Cutoff.
	NextWindow Time
	// Blocker is a node that is down or cordoned, and for which it waits; or None.
	Blocker int
}

// NodeUpgrade is one node's part in it.
type NodeUpgrade struct {
	Node     int // None for a spare that has yet to come
	Phase    UpgradePhase
	Since    Time // of that phase
	Drain    int
	Like     int  // the node of which a spare is a copy
	Surged   bool // it has an extra node of its own
	Spare    bool
	Cordoned bool // before the upgrade, and so after it

	RebootFrom, Done Time
}

// UpgradePhase is how far a node has got.
type UpgradePhase uint8

// The phases. No node goes through them all.
const (
	Queued UpgradePhase = iota
	Surging
	HasRoom // its extra node is Ready
	Draining
	Soaking
	Rebooting
	AwaitsRecovery // it is down for another reason, so it cannot take its new version
	BeingReplaced
	Upgraded
	Abandoned // its drain has failed
)

// Busy reports whether the node is out of service for the upgrade.
func (n *NodeUpgrade) Busy() bool { return n.Phase >= Draining && n.Phase < Upgraded }

// UnderWay reports whether the node has begun something that has yet to end.
func (n *NodeUpgrade) UnderWay() bool { return n.Busy() || n.Phase == Surging }

// Count gives how many of its own nodes are done, and how many there are.
func (u *Upgrade) Count() (done, total int) {
	for _, n := range u.Nodes {
		if !n.Spare {
			total++
			if n.Phase == Upgraded {
				done++
			}
		}
	}
	return done, total
}

// Upgrading reports whether an upgrade has the node out of service now.
func (r *Record) Upgrading(node int) bool { return r.upgradeOf(node) != nil }

// Rebooting reports whether that is why it is down.
func (r *Record) Rebooting(node int) bool {
	own := r.upgradeOf(node)
	return own != nil && own.Phase == Rebooting
}

func (r *Record) upgradeOf(node int) *NodeUpgrade {
	for _, u := range r.Upgrades {
		for i := range u.Nodes {
			if u.Nodes[i].Node == node && u.Nodes[i].Busy() {
				return &u.Nodes[i]
			}
		}
	}
	return nil
}

// StartUpgrade begins one. For an event that has begun one already, it lets that go on in a new window.
func (c *Cluster) StartUpgrade(nodes []*Node, rules *scenario.UpgradeRules, from Origin, event int, nextWindow Time) {
	for _, u := range c.Upgrades {
		if u.Event == event && event != None {
			u.Origin, u.NextWindow = from, nextWindow
			c.On.UpgradeRequested.tell(u)
			return
		}
	}
	if len(nodes) == 0 {
		return
	}
	u := &Upgrade{ID: len(c.Upgrades), Origin: from, Event: event, From: c.Now, To: Never, Stopped: None, Blocker: None, NextWindow: nextWindow}
	zones, bootTime := map[string]bool{}, scenario.UsualBootTime
	for _, n := range nodes {
		u.Nodes, zones[kube.Zone(n.Labels)] = append(u.Nodes, NodeUpgrade{Node: n.ID, Drain: None, Like: None, RebootFrom: Never, Done: Never}), true
	}
	if pool := c.PoolOf(nodes[0]); pool != nil {
		bootTime = pool.BootTime
	}
	u.Strategy, c.Upgrades = rules.Strategy(len(nodes), len(zones), bootTime), append(c.Upgrades, u)
	c.On.UpgradeRequested.tell(u)
}

// Prolong keeps a run whose length the Scenario does not state going for an hour past a moment.
func (r *Record) Prolong(at Time) {
	if r.Spec.Duration == nil && at != Never {
		r.End = max(r.End, min(Add(at, time.Hour), kube.Longest))
	}
}
