package sim

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/kubectl"
	"github.com/kubewhen/kubewhen/internal/sim/control/nodepool"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// targets returns the nodes that a step applies to. If complain is set, it reports an error for targets that it can't find.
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
		missing("No node is in zone %s. %s", words.Code(*target.Zone), describeChoices("zone", zones))
	case target.Pool != "":
		missing("No node is in pool %s. %s", words.Code(target.Pool), describeChoices("node pool", pools))
	case target.Selector != nil:
		missing("No node matches the selector %s. Check the nodes' labels.", words.Code(target.Selector.String()))
	case target.Workers:
		missing("The cluster has no worker nodes, only control plane nodes. List the nodes by name instead.")
	}
	return nodes
}

// describeChoices returns a sentence that lists the cluster's zones or node pools.
func describeChoices(noun string, names []string) string {
	if len(names) == 0 {
		return fmt.Sprintf("The cluster has no %ss.", noun)
	}
	return fmt.Sprintf(words.Pick(len(names), "The only %s is %s.", "The %ss are %s."), noun, words.Some(words.Codes(names), 8))
}
