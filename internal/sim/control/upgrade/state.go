package upgrade

import (
	"iter"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Upgrade is one rolling upgrade of a set of nodes.
type Upgrade struct {
	ID int
	cluster.Origin
	Event    int // the index of its Scenario event, or None for a latency profile change
	From, To cluster.Time
	Pools    []*Pool // in upgrade order
	Stopped  int     // the drain that made the upgrade fail, or None
	// NextWindow is when the upgrade can resume after its Cutoff.
	NextWindow cluster.Time
	// Returning is a pod that may be scheduled on a drained node again, and so make EKS fail the upgrade. It is None if there is none.
	Returning int
}

// Pool is the part of an upgrade that covers one pool, with its own surge.
type Pool struct {
	Name string // "" if the nodes are in no pool, or are upgraded regardless of their pools
	scenario.Strategy
	Nodes []NodeUpgrade // in upgrade order
	// Blocker is the down or cordoned node that the pool is waiting for, or None.
	Blocker int
	// Protection says why a node that is due can't be started. It is nil if there is none.
	Protection *reason.Protection

	nodePool *manifest.Item // the NodePool of a pool that drifts, or nil
	budgeted bool           // The NodePool's budgets decide how many nodes drift at a time.
	paused   bool
	wakeAt   cluster.Time
}

// isDone reports whether every node of the pool has been upgraded.
func (p *Pool) isDone() bool {
	return !slices.ContainsFunc(p.Nodes, func(n NodeUpgrade) bool { return n.Phase != Upgraded })
}

// All yields each node's state, with its pool.
func (u *Upgrade) All() iter.Seq2[*Pool, *NodeUpgrade] {
	return func(yield func(*Pool, *NodeUpgrade) bool) {
		for _, pool := range u.Pools {
			for i := range pool.Nodes {
				if !yield(pool, &pool.Nodes[i]) {
					return
				}
			}
		}
	}
}

// NodeUpgrade is the state of one node in an upgrade.
type NodeUpgrade struct {
	Node     int // None for a spare node that does not exist yet
	Phase    Phase
	Since    cluster.Time // when the phase began
	Drain    int
	Like     int  // the node that a spare is copied from
	Surged   bool // whether a surge node was added for it
	Spare    bool
	Cordoned bool // whether it was cordoned before the upgrade, and so stays cordoned afterward
	// DownZone is the zone whose outage keeps the new node from starting, or "".
	DownZone string

	RebootFrom, Done cluster.Time
}

// Phase is the step that a node's upgrade has reached.
type Phase uint8

// The phases. No node goes through them all.
const (
	Queued Phase = iota
	Surging
	HasRoom // Its surge node is Ready.
	Draining
	Soaking
	Rebooting
	AwaitsRecovery // It is down for an unrelated reason, so it cannot be upgraded yet.
	BeingReplaced
	Upgraded
	Abandoned // Its drain has failed.
)

// Busy reports whether the node is out of service for the upgrade.
func (n *NodeUpgrade) Busy() bool { return n.Phase >= Draining && n.Phase < Upgraded }

// UnderWay reports whether the node is out of service for the upgrade or is waiting for its surge node.
func (n *NodeUpgrade) UnderWay() bool { return n.Busy() || n.Phase == Surging }

// Count returns how many nodes are upgraded and how many there are in total, excluding spares.
func (u *Upgrade) Count() (done, total int) {
	for _, n := range u.All() {
		if !n.Spare {
			total++
			if n.Phase == Upgraded {
				done++
			}
		}
	}
	return done, total
}
