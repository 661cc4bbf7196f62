package upgrade

import (
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// Upgrade is one roll through some nodes.
type Upgrade struct {
	ID int
	cluster.Origin
	scenario.Strategy
	Event    int // its place among the Scenario's, or None for a change of latency profile
	From, To cluster.Time
	Nodes    []NodeUpgrade // in their order
	Stopped  int           // the drain at which it has failed, or None
	// NextWindow is when it can go on after its Cutoff.
	NextWindow cluster.Time
	// Blocker is a node that is down or cordoned, and for which it waits; or None.
	Blocker int
}

// NodeUpgrade is one node's part in it.
type NodeUpgrade struct {
	Node     int // None for a spare that has yet to come
	Phase    Phase
	Since    cluster.Time // of that phase
	Drain    int
	Like     int  // the node of which a spare is a copy
	Surged   bool // it has an extra node of its own
	Spare    bool
	Cordoned bool // before the upgrade, and so after it

	RebootFrom, Done cluster.Time
}

// Phase is how far a node has got.
type Phase uint8

// The phases. No node goes through them all.
const (
	Queued Phase = iota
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
