package platform

import "time"

// Surge is how an upgrade uses its extra nodes.
type Surge uint8

// These are the surge strategies.
const (
	PerNode Surge = iota // Each node gets a replacement before it is drained, and is then deleted.
	Ahead                // Replacements are created first, in every zone. All old nodes are cordoned, and all are deleted.
	Spares               // Extra nodes add capacity while the old nodes are reimaged, and are deleted at the end.
)

// Upgrade describes how a platform upgrades one pool.
type Upgrade struct {
	Surge          Surge
	MaxSurge       int // For Ahead, this applies to each zone.
	MaxUnavailable int
	DrainTimeout   time.Duration
	Soak           time.Duration
	Force          bool
	Shuffles       bool // Nodes are upgraded in random order.
	ZoneByZone     bool
	PoolByPool     bool // A pool starts when the one before it has finished.
	// Patient is set for the Machine Config Operator. Nodes that are down or cordoned count as unavailable, a blocked drain is retried
	// at intervals, and the nodes that await the update are tainted.
	Patient bool
	// Drifts is set for Karpenter. A node is left alone while it or one of its pods is protected, and the NodePool's budgets limit the surge.
	Drifts bool
}

var inPlace = Upgrade{MaxUnavailable: 1}
