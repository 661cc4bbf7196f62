package sim

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/kubectl"
	"github.com/kubewhen/kubewhen/internal/sim/control/nodepool"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// targets returns the nodes that a step is about. It may complain of those that it cannot find.
func (p *player) targets(step manifest.Step, complain bool) (nodes []*cluster.Node) {
	c, target := p.cluster, step.Target()
	if target == nil {
		return nil
	}
	var zones, pools []string
	for _, n := range c.Nodes {
		zone, pool := kube.Zone(n.Labels), kube.Or(cluster.Find[*nodepool.Controller](c).PoolOf(n), nodepool.Pool{}).Name
		if !n.Deleted && (slices.Contains(target.Names, n.Name) || target.Zone != nil && *target.Zone == zone || target.Selector.Matches(n.Labels) ||
			target.Pool != "" && target.Pool == pool || target.Workers && n.IsWorker()) {
			nodes = append(nodes, n)
		}
		if zone != "" && !slices.Contains(zones, zone) {
			zones = append(zones, zone)
		}
		if pool != "" && !slices.Contains(pools, pool) {
			pools = append(pools, pool)
		}
	}
	if !complain {
		return nodes
	}
	missing := func(format string, args ...any) {
		c.Note(c.Input.Scenario, problem.Error, problem.NotFound, step.Path+"."+step.TargetField(), format, args...)
	}
	for _, name := range target.Names {
		if c.FindNode(name) == nil {
			missing("%v", kubectl.NoSuchNode(c, name))
		}
	}
	switch {
	case nodes != nil:
	case target.Zone != nil:
		missing("No node is in the zone %q. The zones are: %s.", *target.Zone, cmp.Or(words.Some(zones, 8), "none"))
	case target.Pool != "":
		missing("No node is in the pool %q. The pools are: %s.", target.Pool, cmp.Or(words.Some(pools, 8), "none"))
	case target.Selector != nil:
		missing("No node matches the selector %s. Check the nodes' labels.", target.Selector)
	case target.Workers:
		missing("Every node is of the control plane, so there is no worker. Name the nodes.")
	}
	return nodes
}
