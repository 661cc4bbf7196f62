// Package result reads a finished run: any pod or node at any moment, the firings, and the reasons as typed data.
// It changes nothing, and words nothing: the answer package does that.
package result

import (
	"cmp"
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// The records of a run. Nothing that is reached from a Run may be written to.
type (
	Time      = cluster.Time
	Node      = cluster.Node
	NodeState = cluster.NodeState
	Pod       = cluster.Pod
	Workload  = cluster.Workload
	Schedule  = cluster.Schedule
	Drain     = cluster.Drain
	Turn      = cluster.Turn
	Event     = cluster.Event
	Entry     = cluster.Entry
	Attempt   = cluster.Attempt
	Eviction  = cluster.Eviction
	Countdown = cluster.Countdown
	Ranges    = cluster.Ranges
	Startup   = cluster.Startup
	Claim     = cluster.Claim
	Volume    = cluster.Volume
	Refusal   = cluster.Refusal
	Detach    = cluster.Detach
	Upgrade   = cluster.Upgrade
	Pool      = cluster.Pool
	Pressure  = cluster.Pressure
	Rating    = cluster.Rating
	Hold      = cluster.Hold

	ReplicaChange = cluster.ReplicaChange
)

// Their constants, as the cluster package explains them.
const (
	Never = cluster.Never
	None  = cluster.None

	Ready    = cluster.Ready
	NotReady = cluster.NotReady
	Unknown  = cluster.Unknown

	ByTaint       = cluster.ByTaint
	ByPreemption  = cluster.ByPreemption
	ByDrain       = cluster.ByDrain
	ByNodeDeleted = cluster.ByNodeDeleted
	ByPressure    = cluster.ByPressure
	ByReclaim     = cluster.ByReclaim

	MemoryPressure = cluster.MemoryPressure
	DiskPressure   = cluster.DiskPressure

	NotDetached  = cluster.NotDetached
	Unmounted    = cluster.Unmounted
	OutOfService = cluster.OutOfService
	Forced       = cluster.Forced

	ForcedDetachWait = cluster.ForcedDetachWait
	OrphanWait       = cluster.OrphanWait
	TransitionPeriod = cluster.TransitionPeriod
	UnhealthyPercent = cluster.UnhealthyPercent
)

// Add sums two times; Never stays Never.
func Add(t Time, d time.Duration) Time { return cluster.Add(t, d) }

// Run is a simulation that has come to rest.
type Run struct {
	cluster.Record
	// Settled is the run as it stood once the start had settled, before any event of the Scenario.
	Settled *Run

	cluster *cluster.Cluster
	courses map[*Schedule]*course
}

// Of takes over a cluster that nothing will change again. Settled is nil if that is the settled start itself.
func Of(c *cluster.Cluster, settled *Run) *Run {
	r := &Run{Record: c.Record, cluster: c}
	r.Settled = cmp.Or(settled, r)
	return r
}

// Fork gives a copy of the cluster, for the sim package to go on from.
func (r *Run) Fork() *cluster.Cluster { return r.cluster.Fork() }

// Protected returns how many healthy pods the budgets that cover this one now insist on. It is 0 if none covers it.
func (r *Run) Protected(p *Pod) (desired int) {
	for _, b := range r.Budgets {
		if b.Covers(p) {
			desired = max(desired, r.cluster.On.BudgetStatus(b).Desired)
		}
	}
	return desired
}

// BlockedTurn returns the first node's drain that fails or does not finish, or nil.
func (r *Run) BlockedTurn() (*Drain, *Turn) {
	for _, d := range r.Drains {
		for i := range d.Turns {
			if d.Turns[i].Obstacle != nil {
				return d, &d.Turns[i]
			}
		}
	}
	return nil, nil
}
