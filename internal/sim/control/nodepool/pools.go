package nodepool

import (
	"cmp"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pool is a group of similar nodes. It is immutable.
type Pool struct {
	Name     string
	Declared int // its index in the Scenario's nodePools, or None
	Max      int // 0 if it does not grow
	Scaler   reason.Scaler
	// These are nil unless the Scenario overrides the platform's defaults.
	BootTime     *kube.Duration
	ReplaceAfter *scenario.Wait

	selector       *kube.Selector // nil if the nodes show the pool's name
	startsSized    bool           // The input doesn't say how many nodes it has, so it starts with as many as the pods need.
	templates      []launch       // a node in each zone, if the input describes them
	zoneMax        map[string]int // the maximum size in each zone that has a group of its own, as on GKE
	repairsKubelet bool
	provisioner    *provisioner // nil unless Karpenter manages it
}

// Pools lists all node pools.
func (c *Controller) Pools() []*Pool { return c.pools }

// PoolOf returns the first pool that contains the node, or nil.
func (c *Controller) PoolOf(n *cluster.Node) *Pool {
	for _, pool := range c.pools {
		if !n.Inferred && pool.selects(n) {
			return pool
		}
	}
	return nil
}

func (p *Pool) selects(n *cluster.Node) bool {
	return p.selector == nil && p.Name == n.Pool || p.selector.Matches(n.Labels)
}

func (c *Controller) describePool(n *cluster.Node) (name string, bootTime time.Duration) {
	pool := cmp.Or(c.PoolOf(n), &Pool{})
	return pool.Name, pool.BootTime.Or(n.Platform.BootTime)
}

// named returns the pool with that name, and adds it if there is none.
func (c *Controller) named(name string) *Pool {
	if at := slices.IndexFunc(c.pools, func(p *Pool) bool { return p.Name == name }); at >= 0 {
		return c.pools[at]
	}
	c.pools = append(c.pools, &Pool{Name: name, Declared: cluster.None})
	return c.pools[len(c.pools)-1]
}

// findPools collects the pools that the Scenario declares, those that the nodes show, and those that other objects describe.
func (c *Controller) findPools(cluster.Time) {
	in := c.cluster
	described, nodePools := control.DescribedPools(in), control.KarpenterPools(in.Input)
	for i, declared := range in.Spec.NodePools {
		c.declare(i, declared, slices.ContainsFunc(described, func(d control.Described) bool { return d.Name == declared.Name }) ||
			slices.ContainsFunc(nodePools, func(item *manifest.Item) bool { return item.Name() == declared.Name }))
	}
	for _, n := range in.Nodes {
		if n.Pool != "" && c.PoolOf(n) == nil {
			c.named(n.Pool)
		}
	}
	c.findAutoscalers()
	c.addFargate()
	c.addProvisioners(nodePools, described)
	c.sizeGroups(described)
	c.grows = slices.ContainsFunc(c.pools, func(pool *Pool) bool { return pool.Max > 0 && pool.Scaler != reason.Fargate })
	c.noteScaling()
	c.findLostZones()
	for _, n := range in.Nodes {
		c.watch(n)
	}
}

// declare adds one of the Scenario's pools. If the input describes its nodes, it may have none yet.
func (c *Controller) declare(i int, declared scenario.NodePool, isDescribed bool) {
	in := c.cluster
	pool := &Pool{Name: declared.Name, Declared: i, Max: int(min(kube.Or(declared.Max, 0), manifest.MaxNodes)),
		BootTime: declared.BootTime, ReplaceAfter: declared.ReplaceAfter}
	if declared.Selector != nil {
		pool.selector = declared.Selector.Selector
	}
	if pool.Max > 0 {
		pool.Scaler = reason.ClusterAutoscaler
	}
	if !isDescribed && !slices.ContainsFunc(in.Nodes, pool.selects) {
		in.Note(in.Input.Scenario, problem.Error, problem.NotFound, tree.Index("spec.nodePools", i),
			"Node pool %s matches no nodes. Give it an `instanceType` and a `count`, or a `selector` that matches an existing node's labels.", words.Code(pool.Name))
		return
	}
	c.pools = append(c.pools, pool)
}

// setsMax reports whether the Scenario gives the pool's maximum size.
func (c *Controller) setsMax(pool *Pool) bool {
	return pool.Declared != cluster.None && c.cluster.Spec.NodePools[pool.Declared].Max != nil
}

// findLostZones treats a zone as down if the input has several nodes in it, and all of them are unreachable.
func (c *Controller) findLostZones() {
	up, down := map[string]bool{}, map[string]int{}
	for _, n := range c.cluster.Nodes {
		if zone := kube.Zone(n.Labels); n.Dead && zone != "" {
			down[zone]++
		} else {
			up[zone] = true
		}
	}
	for _, n := range c.cluster.Nodes {
		if zone := kube.Zone(n.Labels); down[zone] > 1 && !up[zone] {
			n.ZoneFailed = true
		}
	}
}
