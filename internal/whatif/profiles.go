package whatif

import (
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Comparison is the same text run under each latency profile.
type Comparison struct {
	Runs []*sim.Run // in the order of latency.Profiles
	done int
}

// NewComparison prepares the runs.
func NewComparison(run *sim.Run) *Comparison {
	c, foundation := &Comparison{}, &sim.Foundation{}
	for _, profile := range latency.Profiles {
		c.Runs = append(c.Runs, sim.New(run.Input, sim.Options{Now: run.Start, Profile: &profile, Foundation: foundation}))
	}
	return c
}

// Step does a little, and reports whether there is more.
func (c *Comparison) Step() bool {
	if c.done < len(c.Runs) && !c.Runs[c.done].Step() {
		c.done++
	}
	return c.done < len(c.Runs)
}

// Progress is the part that is done.
func (c *Comparison) Progress() float64 { return float64(c.done) / float64(len(c.Runs)) }

// UnderDelay runs a late heartbeat on one node from the settled start. It says whether the node is marked
// Unknown, and how many of its pods are evicted although it is healthy.
func UnderDelay(run *sim.Run, node int, delay sim.Time) (unknown bool, evicted int) {
	branch := run.Settled.Branch()
	n, before := branch.Nodes[node], len(branch.Evictions)
	branch.DelayHeartbeats(n, delay)
	branch.Finish()
	for _, state := range n.Timeline {
		unknown = unknown || state.Condition == sim.Unknown
	}
	for _, e := range branch.Evictions[before:] {
		if e.Cause == sim.ByTaint && branch.Pods[e.Pod].Node == node && branch.Countdowns[e.Countdown].Failure != sim.Never {
			evicted++
		}
	}
	return unknown, evicted
}
