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

// Pool is a group of like nodes. It is never changed once made.
type Pool struct {
	Name     string
	Selector *kube.Selector
	Declared int // its place in the Scenario's nodePools, or None if it is inferred
	Max      int // 0 if it does not grow
	BootTime time.Duration
	// ReplaceAfter is Never if its dead nodes stay.
	ReplaceAfter time.Duration
}

// Pools lists them all.
func (c *Controller) Pools() []*Pool { return c.pools }

// PoolOf returns the first that has the node, or nil.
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

// findPools lists those that the Scenario declares, and then those that the providers' labels give.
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
			"No node is in the pool %s, so there is none for a new one to be like. Give it a selector that matches a node's labels.", pool.Name)
		return
	}
	c.pools = append(c.pools, pool)
}

func (c *Controller) notePools(inferred []string) {
	in, pools := c.cluster, words.Pick(len(inferred), "the pool ", "the pools ")+words.Some(inferred, 4)
	const declare = " To say otherwise, list nodePools in a Scenario, with max and replaceAfter."
	switch {
	case inferred != nil && c.autoscaler != "":
		in.Note(nil, problem.Note, problem.PoolAssumed, "", "The nodes' labels give %s, and the text shows %s. Its pools are taken to grow with no maximum, "+
			"by nodes like the present ones that are Ready after %s. A dead node stays."+declare, pools, c.autoscaler, words.Duration(scenario.UsualBootTime))
	case inferred != nil:
		in.Note(nil, problem.Note, problem.PoolAssumed, "",
			"The nodes' labels give %s. The text shows no autoscaler, so no node is added, and a dead one stays. "+
				"A provider's own autoscaler and repair do not show in a dump."+declare, pools)
	case c.autoscaler != "" && len(c.pools) == 0 && len(in.Nodes) > 0:
		in.Note(nil, problem.Note, problem.PoolAssumed, "", "The text shows %s, and no pool that it could grow. So no node is added here, "+
			"and what becomes of a pod that fits nowhere is unknown."+declare, c.autoscaler)
	}
	if c.grows {
		in.Note(nil, problem.Note, problem.NotModeled, "", "Pools only grow here. Scale-down and consolidation, which also evict pods, are not modeled.")
	}
}
