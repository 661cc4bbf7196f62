package nodepool

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// notePlatforms says which platform's defaults apply, and what they do about a failed node.
func (c *Controller) notePlatforms() {
	in := c.cluster
	var seen []*platform.Platform
	var defaults []reason.Repair
	for _, n := range in.Nodes {
		if p := n.Platform; p != platform.None && !slices.Contains(seen, p) {
			seen = append(seen, p)
			frozen := p.Repairs[platform.Frozen]
			defaults = append(defaults, reason.Repair{Platform: p, Action: frozen.Action, After: frozen.After, BootTime: p.BootTime})
		}
		if n.Platform == platform.OpenShift && in.Objects("MachineHealthCheck") != nil {
			defaults[slices.Index(seen, n.Platform)].HealthCheck = in.Objects("MachineHealthCheck")[0].Name()
		}
	}
	if seen != nil {
		in.Explain(nil, problem.Note, problem.PoolAssumed, "", reason.PlatformDefaults{Repairs: defaults, Chosen: in.Spec.Platform != ""})
	}
}

// noteScaling says which pools grow, and what is assumed about them.
func (c *Controller) noteScaling() {
	in := c.cluster
	names := func(test func(*Pool) bool) string {
		var found []string
		for _, pool := range c.pools {
			if test(pool) {
				found = append(found, pool.Name)
			}
		}
		if found == nil {
			return ""
		}
		return words.Pick(len(found), "node pool ", "node pools ") + words.Some(words.Codes(found), 4)
	}
	note := func(pools, format string) {
		if pools != "" {
			in.Note(nil, problem.Note, problem.PoolAssumed, "", format, pools)
		}
	}
	const override = " To override this, set the pool's `max` under `nodePools` in a Scenario."
	sign := "the ConfigMap `cluster-autoscaler-status`"
	if slices.ContainsFunc(in.Nodes, func(n *cluster.Node) bool { return n.Platform == platform.OpenShift }) {
		sign = "its MachineAutoscalers"
	}
	note(names(func(p *Pool) bool {
		return p.Scaler == reason.NoScaler && p.Declared == cluster.None && c.autoscaler == nil
	}),
		"The simulation doesn't autoscale %s, because the input shows no Cluster Autoscaler running. "+
			"If the cluster has one, add "+sign+", or set the pool's `max` under `nodePools` in a Scenario.")
	note(names(func(p *Pool) bool {
		return p.Scaler == reason.ClusterAutoscaler && p.Max == manifest.MaxNodes && !c.setsMax(p)
	}),
		"The Cluster Autoscaler is assumed to grow %s without limit, because the input doesn't show a maximum size."+override)
	note(names(func(p *Pool) bool { return p.provisioner != nil && p.provisioner.item == nil }),
		"Karpenter is assumed to add only the kinds of node that are already in %s, without limit. To apply its limits and requirements, add the NodePool.")
	note(names(func(p *Pool) bool { return p.provisioner != nil && p.provisioner.item != nil && p.provisioner.onAWS }),
		"Karpenter chooses among common instance types for %s. Prices are assumed to follow the size.")
	for _, pool := range c.pools {
		own := cmp.Or(pool.provisioner, &provisioner{})
		if own.item != nil && !own.onAWS {
			in.Note(own.item, problem.Warning, problem.NotModeled, "spec.template.spec.nodeClassRef",
				"kubewhen knows Karpenter's instance types only on AWS, so NodePool %s gets only copies of its Nodes in the input.", words.Code(pool.Name))
		}
		if own.item != nil && own.item.Object.(*dialect.NodePool).Spec.Replicas != nil {
			in.Note(own.item, problem.Warning, problem.NotModeled, "spec.replicas",
				"A static NodePool is not modeled, so %s gets nodes only for Pending pods. For a fixed size, describe the pool in a Scenario instead.", words.Code(pool.Name))
		}
	}
	if (c.autoscaler != nil || c.karpenter) && len(c.pools) == 0 && len(in.Nodes) > 0 {
		in.Note(nil, problem.Note, problem.PoolAssumed, "", "The simulation adds no nodes because the input shows %s but no node pool for it to scale. "+
			"On the real cluster, an unschedulable pod may or may not get a new node. To describe the pools, list `nodePools` in a Scenario.", c.Autoscaler())
	}
	if c.grows {
		in.Note(nil, problem.Note, problem.NotModeled, "",
			"Node pools only scale up in the simulation. Scale-down and consolidation, which also evict pods, are not modeled.")
	}
}

// noteLaunches says which instance types Karpenter has chosen.
func (c *Controller) noteLaunches(cluster.Time) {
	counts := map[string]int{}
	for _, n := range c.cluster.Nodes {
		if pool := c.PoolOf(n); pool != nil && pool.provisioner != nil && n.Item == nil && n.Labels[kube.LabelInstanceType] != "" {
			counts[words.Code(n.Labels[kube.LabelInstanceType])+" "+n.Labels[kube.LabelArch]+" node"]++
		}
	}
	var launched []string
	for _, kind := range kube.Keys(counts) {
		launched = append(launched, words.Count(counts[kind], kind))
	}
	if launched != nil {
		c.cluster.Note(nil, problem.Note, problem.PoolAssumed, "", "Karpenter launches %s.", words.Some(launched, 6))
	}
}
