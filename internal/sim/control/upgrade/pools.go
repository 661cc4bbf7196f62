package upgrade

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// split sorts a request's nodes into the pools that are upgraded separately, in input order. It returns nil if no node can be upgraded.
func (c *Controller) split(request cluster.UpgradeRequest) (pools []*Pool) {
	in, named := c.cluster, platform.Named(request.Rules.Like)
	var configPools []*platform.MachineConfigPool
	for _, item := range in.Objects("MachineConfigPool") {
		configPools = append(configPools, item.Object.(*platform.MachineConfigPool))
	}
	configs := map[*Pool]*platform.MachineConfigPool{}
	for _, n := range request.Nodes {
		if n.Platform == platform.Fargate {
			in.Note(request.Origin.Item, problem.Note, problem.PoolAssumed, request.Origin.Path,
				"Fargate nodes are not upgraded. A pod gets a node with the new version when it is replaced, such as by `kubectl rollout restart`.")
			continue
		}
		like, config := procedureFor(n, named), platform.ConfigPoolOf(n.Labels, configPools)
		name, bootTime := in.Ask.PoolOf(n)
		switch {
		case like.Upgrade.Patient && config != nil:
			name = config.Metadata.Name
		case like.Upgrade.Patient:
			name = n.Labels[platform.OpenShift.PoolLabel]
		case like == platform.None:
			name = ""
		}
		at := slices.IndexFunc(pools, func(p *Pool) bool { return p.Name == name && p.Like == like })
		if at < 0 {
			at, pools = len(pools), append(pools, &Pool{Name: name, Blocker: cluster.None,
				Strategy: scenario.Strategy{Upgrade: like.Upgrade, Like: like, BootTime: bootTime}})
			configs[pools[at]] = config
		}
		pools[at].Nodes = append(pools[at].Nodes, NodeUpgrade{Node: n.ID, Drain: cluster.None, Like: cluster.None, RebootFrom: cluster.Never, Done: cluster.Never})
	}
	described := control.DescribedPools(in)
	for _, pool := range pools {
		c.configure(pool, configs[pool], described, request.Rules)
		if unavailable := request.Rules.MaxUnavailable; unavailable != nil && unavailable.Value == 0 && pool.MaxSurge == 0 {
			in.Note(request.Origin.Item, problem.Error, problem.Invalid, request.Origin.Path+".maxUnavailable",
				"`maxUnavailable` may not be 0 when `maxSurge` is 0, because no node could be upgraded. Set `maxSurge: 1`.")
			return nil
		}
	}
	return pools
}

// procedureFor returns the platform whose procedure upgrades a node. With like: eks, Karpenter still replaces its own nodes.
func procedureFor(n *cluster.Node, named *platform.Platform) *platform.Platform {
	if named == nil || named == n.Platform.Base {
		return cmp.Or(platform.Named(n.Platform.Name), platform.None)
	}
	return named
}

// configure applies the settings of a pool's own object, and then the event's overrides. The MachineConfigPool may be nil.
func (c *Controller) configure(pool *Pool, config *platform.MachineConfigPool, described []control.Described, rules *scenario.UpgradeRules) {
	if pool.Patient && config != nil {
		pool.paused = config.Spec.Paused
		pool.MaxUnavailable = kube.Or(config.Spec.MaxUnavailable, kube.Portion{Value: 1}).Of(len(pool.Nodes), false)
	}
	for _, own := range described {
		if own.Name == pool.Name && pool.Like == platform.EKS {
			pool.MaxUnavailable = max(1, own.MaxUnavailable.Of(len(pool.Nodes), false))
		}
	}
	if pool.Drifts {
		c.configureDrift(pool, rules)
	}
	zones := map[string]bool{}
	for _, own := range pool.Nodes {
		zones[kube.Zone(c.cluster.Nodes[own.Node].Labels)] = true
	}
	pool.Strategy = rules.Apply(pool.Strategy, len(pool.Nodes), len(zones))
	pool.Drifts = pool.Drifts && pool.MaxSurge > 0
}
