package nodepool

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pool is a group of similar nodes. It is immutable.
type Pool struct {
	Name     string
	Selector *kube.Selector
	Declared int // its index in the Scenario's nodePools, or None if it is inferred
	Max      int // 0 if it does not grow
	BootTime time.Duration
	// ReplaceAfter is Never if the pool does not replace failed nodes.
	ReplaceAfter time.Duration
}

// Pools lists all node pools.
func (c *Controller) Pools() []*Pool { return c.pools }

// PoolOf returns the first pool that contains the node, or nil.
func (c *Controller) PoolOf(n *cluster.Node) *Pool {
	for _, pool := range c.pools {
		if pool.Selector.Matches(n.Labels) && !n.Inferred {
			return pool
		}
	}
	return nil
}

func (c *Controller) bootTime(n *cluster.Node) time.Duration {
	if pool := c.PoolOf(n); pool != nil {
		return pool.BootTime
	}
	return scenario.UsualBootTime
}

// zoneIsLost reports whether the node's zone is down as a whole.
func (c *Controller) zoneIsLost(n *cluster.Node) bool {
	return slices.ContainsFunc(c.cluster.Nodes, func(other *cluster.Node) bool {
		return other.ZoneFailed && kube.Zone(other.Labels) == kube.Zone(n.Labels)
	})
}

// findPools collects the pools that the Scenario declares, and then infers more from the cloud providers' node labels.
func (c *Controller) findPools(cluster.Time) {
	in := c.cluster
	c.autoscaler = c.findAutoscaler()
	for i, declared := range in.Spec.NodePools {
		c.declare(i, declared)
	}
	var inferred []string
	for _, n := range in.Nodes {
		if name, label := scenario.PoolOf(n.Labels); name != "" && c.PoolOf(n) == nil {
			pool := &Pool{Name: name, Selector: &kube.Selector{MatchLabels: kube.Labels{label: name}}, Declared: cluster.None,
				BootTime: scenario.UsualBootTime, ReplaceAfter: cluster.Never}
			if c.autoscaler != "" && (c.autoscaler == Karpenter) == (label == scenario.KarpenterPool) {
				pool.Max = manifest.MaxNodes
			}
			c.pools, inferred = append(c.pools, pool), append(inferred, name)
		}
	}
	c.grows = slices.ContainsFunc(c.pools, func(pool *Pool) bool { return pool.Max > 0 })
	c.notePools(inferred)
	for _, n := range in.Nodes {
		c.watch(n)
	}
}

func (c *Controller) declare(i int, declared scenario.NodePool) {
	in := c.cluster
	pool := &Pool{Name: declared.Name, Declared: i, Max: int(min(kube.Or(declared.Max, 0), manifest.MaxNodes)),
		BootTime:     kube.Or(declared.BootTime, kube.Duration{Duration: scenario.UsualBootTime}).Duration,
		ReplaceAfter: kube.Or(declared.ReplaceAfter, kube.Duration{Duration: cluster.Never}).Duration}
	for _, n := range in.Nodes {
		if name, label := scenario.PoolOf(n.Labels); declared.Selector == nil && name == declared.Name {
			pool.Selector = &kube.Selector{MatchLabels: kube.Labels{label: name}}
		} else if declared.Selector != nil && declared.Selector.Matches(n.Labels) {
			pool.Selector = declared.Selector.Selector
		}
	}
	if pool.Selector == nil {
		in.Note(in.Input.Scenario, problem.Error, problem.NotFound, tree.Index("spec.nodePools", i),
			"Node pool %s matches no nodes, so there is no node to copy when it adds one. Give the pool a `selector` that matches an existing node's labels.",
			words.Code(pool.Name))
		return
	}
	c.pools = append(c.pools, pool)
}

func (c *Controller) notePools(inferred []string) {
	in, pools := c.cluster, words.Pick(len(inferred), "node pool ", "node pools ")+words.Some(words.Codes(inferred), 4)
	const override = " To override this, list `nodePools` in a Scenario, with `max` and `replaceAfter`."
	switch {
	case inferred != nil && c.autoscaler != "":
		in.Note(nil, problem.Note, problem.PoolAssumed, "", "The simulation assumes that %[2]s can grow the pools that it manages without limit. "+
			"The node labels indicate %[1]s. Each new node is a copy of an existing one and becomes Ready after %[3]s. "+
			"Failed nodes are not replaced."+override, pools, c.autoscaler, words.Duration(scenario.UsualBootTime))
	case inferred != nil:
		in.Note(nil, problem.Note, problem.PoolAssumed, "",
			"The simulation doesn't autoscale %s or replace failed nodes, because the input shows no autoscaler. Pools are inferred from node labels. "+
				"A cloud provider's managed autoscaling and auto-repair don't appear in a cluster dump."+override, pools)
	case c.autoscaler != "" && len(c.pools) == 0 && len(in.Nodes) > 0:
		in.Note(nil, problem.Note, problem.PoolAssumed, "", "The simulation adds no nodes because the input shows %s but no node pool for it to scale. "+
			"On the real cluster, an unschedulable pod may or may not get a new node."+override, c.autoscaler)
	}
	if c.grows {
		in.Note(nil, problem.Note, problem.NotModeled, "",
			"Node pools only scale up in the simulation. Scale-down and consolidation, which also evict pods, are not modeled.")
	}
}
