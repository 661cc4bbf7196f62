package nodelifecycle

import "github.com/kubewhen/kubewhen/internal/sim/cluster"

// Plans describes what the controller is about to do. Eviction forecasts depend on it.
type Plans struct {
	// TaintTurns says when each node in a zone's queue gets its NoExecute taint.
	TaintTurns map[int]cluster.Time
	Backlogs   map[string]Backlog // by ZoneKey
	// StrayUntil says, for each node, when the controller removes a lifecycle taint that someone else set.
	StrayUntil map[int]cluster.Time
}

// Backlog describes what is ahead of a node that joins a zone's queue.
type Backlog struct {
	Waiting int
	FreeAt  cluster.Time
}

// Plans returns the controller's current plans.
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
