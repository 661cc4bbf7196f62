package nodepool

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Autoscaler returns the node autoscaler that the input shows. Karpenter wins if it shows both.
func (c *Controller) Autoscaler() reason.Scaler {
	if c.karpenter {
		return reason.Karpenter
	}
	if c.autoscaler != nil {
		return reason.ClusterAutoscaler
	}
	return reason.NoScaler
}

// findAutoscalers detects Karpenter and the Cluster Autoscaler from their objects, their taints and their pods.
func (c *Controller) findAutoscalers() {
	in, settings := c.cluster, platform.UsualAutoscaler
	found := in.Objects("ConfigMap") != nil || in.Objects("MachineAutoscaler") != nil
	c.karpenter = in.Input.Mentions("NodePool") || control.KarpenterPools(in.Input) != nil
	recognize := func(name string, spec *kube.PodSpec, runs bool) {
		c.karpenter = c.karpenter || platform.IsKarpenter(name, spec)
		if at := platform.AutoscalerContainer(name, spec); at >= 0 && runs {
			found = true
			settings.ReadFlags(spec.Containers[at].Args)
		}
	}
	for _, w := range in.Roots() {
		spec, _ := kube.SpecOf(w.Object)
		recognize(w.Name, cmp.Or(spec, &w.Template.Spec), w.Replicas > 0 || w.Kind != "Deployment")
	}
	for _, item := range in.LeftOut {
		spec, _ := kube.SpecOf(item.Object)
		replicated := kube.ReplicatedOf(item.Object)
		recognize(item.Name(), spec, replicated == nil || kube.Or(replicated.Replicas, 1) > 0)
	}
	for _, n := range in.Nodes {
		c.karpenter = c.karpenter || n.Labels[platform.KarpenterPool] != ""
		c.hasUnseenGroups = c.hasUnseenGroups || platform.IsAutopilot(n.Name)
		found = found || c.hasUnseenGroups || slices.ContainsFunc(n.Taints, func(t kube.Taint) bool { return strings.HasSuffix(t.Key, "ClusterAutoscaler") })
	}
	for _, item := range in.Objects("ConfigMap") {
		if groups := item.Object.(*platform.AutoscalerStatus).Data.Status; groups != nil {
			settings.Groups = groups
		}
	}
	for _, item := range in.Objects("MachineAutoscaler") {
		spec := item.Object.(*platform.MachineAutoscaler).Spec
		if !slices.ContainsFunc(settings.Groups, func(g platform.Group) bool { return strings.HasSuffix("/"+g.Name, "/"+spec.ScaleTargetRef.Name) }) {
			settings.Groups = append(slices.Clip(settings.Groups), platform.Group{Name: spec.ScaleTargetRef.Name, Max: int(spec.MaxReplicas)})
		}
	}
	if found {
		c.autoscaler = &settings
	}
}

// sizeGroups gives each pool the maximum size that the Cluster Autoscaler has for it. If none of the autoscaler's groups can be matched to a pool,
// a pool grows to the size in its description, or else without limit. A pool that the Scenario lists grows only to a size that is known.
func (c *Controller) sizeGroups(described []control.Described) {
	in, limits := c.cluster, map[*Pool]int{}
	for _, d := range described {
		if !d.Machine.Known() {
			continue
		}
		pool := c.named(d.Name)
		limits[pool], pool.startsSized = d.Max, d.Item != in.Input.Scenario && !in.Input.Mentions("Node")
		pool.repairsKubelet = d.RepairsKubelet
		for _, zone := range d.Zones {
			node := d.Node(d.Name, zone)
			pool.templates = append(pool.templates, launch{spec: in.DescribeNode(node, nil), pool: slices.Index(c.pools, pool),
				Launch: cluster.Launch{Like: cluster.None, Platform: platform.Recognize(node, platform.Named(in.Spec.Platform)), Pool: d.Name}})
		}
	}
	if c.autoscaler == nil {
		return
	}
	sizes := c.matchGroups()
	for _, pool := range c.pools {
		if pool.Scaler != reason.NoScaler || c.setsMax(pool) {
			continue
		}
		pool.Max = sizes[pool]
		if len(sizes) == 0 && pool.Declared == cluster.None {
			pool.Max = cmp.Or(limits[pool], manifest.MaxNodes)
		} else if len(sizes) == 0 {
			pool.Max = limits[pool]
		}
		if pool.Max > 0 {
			pool.Scaler, pool.Max = reason.ClusterAutoscaler, min(pool.Max, manifest.MaxNodes)
		}
	}
}

// matchGroups adds up the maximum sizes of each pool's groups. A group that belongs to no known pool has probably been scaled to zero.
func (c *Controller) matchGroups() map[*Pool]int {
	in, sizes := c.cluster, map[*Pool]int{}
	var names []string
	for _, pool := range c.pools {
		names = append(names, pool.Name)
	}
	for _, group := range c.autoscaler.Groups {
		var pool *Pool
		at := slices.IndexFunc(in.Nodes, func(n *cluster.Node) bool { return group.Holds(n.Name) && c.PoolOf(n) != nil })
		switch name := group.PoolAmong(names); {
		case at >= 0:
			pool = c.PoolOf(in.Nodes[at])
		case name != "":
			pool = c.named(name)
		case len(c.pools) == 1 && len(c.autoscaler.Groups) == 1:
			pool = c.pools[0]
		default:
			c.hasUnseenGroups = c.hasUnseenGroups || group.Max > 0
			continue
		}
		sizes[pool] += group.Max
		if at >= 0 && group.IsZonal() && !c.setsMax(pool) {
			if pool.zoneMax == nil {
				pool.zoneMax = map[string]int{}
			}
			pool.zoneMax[kube.Zone(in.Nodes[at].Labels)] += group.Max
		}
	}
	return sizes
}

func (c *Controller) settings() *platform.Autoscaler {
	return cmp.Or(c.autoscaler, &platform.UsualAutoscaler)
}
