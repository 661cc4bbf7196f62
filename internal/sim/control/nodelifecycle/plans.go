package nodelifecycle

import "github.com/kubewhen/kubewhen/internal/sim/cluster"

// Plans is what the controller is about to do, on which a forecast depends.
type Plans struct {
	// TaintTurns says when each node in a zone's queue gets its NoExecute taint.
	TaintTurns map[int]cluster.Time
	Backlogs   map[string]Backlog // by ZoneKey
	// StrayUntil says when it gets round to a taint of its own that it did not set, by node.
	StrayUntil map[int]cluster.Time
}

// Backlog is what stands before a node that joins a zone's queue.
type Backlog struct {
	Waiting int
	FreeAt  cluster.Time
}

// Plans returns them as they stand now.
func (c *Controller) Plans() Plans {
	plans := Plans{map[int]cluster.Time{}, map[string]Backlog{}, map[int]cluster.Time{}}
	for _, z := range c.zones {
		next := z.nextTurn
		for _, id := range z.queue {
			next = max(next, c.nodes[id].queuedAt)
			if z.interval != cluster.Never {
				plans.TaintTurns[id], next = next, next+z.interval
			}
		}
		plans.Backlogs[z.key] = Backlog{len(z.queue), next}
	}
	for id, state := range c.nodes {
		if state.strayUntil > 0 {
			plans.StrayUntil[id] = state.strayUntil
		}
	}
	return plans
}
