package nodepool

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// findPools lists those that the Scenario declares, and then those that the providers' labels give.
func (c *Controller) findPools(cluster.Time) {
	in := c.cluster
	in.NodeAutoscaler = c.findAutoscaler()
	for i, declared := range in.Spec.NodePools {
		c.declare(i, declared)
	}
	var inferred []string
	for _, n := range in.Nodes {
		if name, label := scenario.PoolOf(n.Labels); name != "" && in.PoolOf(n) == nil {
			pool := &cluster.Pool{Name: name, Selector: &kube.Selector{MatchLabels: kube.Labels{label: name}}, Declared: cluster.None,
				BootTime: scenario.UsualBootTime, ReplaceAfter: cluster.Never}
			if in.NodeAutoscaler != "" && (in.NodeAutoscaler == cluster.Karpenter) == (label == scenario.KarpenterPool) {
				pool.Max = manifest.MaxNodes
			}
			in.Pools, inferred = append(in.Pools, pool), append(inferred, name)
		}
	}
	c.grows = slices.ContainsFunc(in.Pools, func(pool *cluster.Pool) bool { return pool.Max > 0 })
	c.notePools(inferred)
	for _, n := range in.Nodes {
		c.watch(n)
	}
}

func (c *Controller) declare(i int, declared scenario.NodePool) {
	in := c.cluster
	pool := &cluster.Pool{Name: declared.Name, Declared: i, Max: int(min(kube.Or(declared.Max, 0), manifest.MaxNodes)),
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
	in.Pools = append(in.Pools, pool)
}

// findAutoscaler goes by the nodes that one has made, its resources, and the images of its pods.
func (c *Controller) findAutoscaler() (found string) {
	in := c.cluster
	if in.Input.Mentions("NodePool") || slices.ContainsFunc(in.Nodes, func(n *cluster.Node) bool { return n.Labels[scenario.KarpenterPool] != "" }) {
		return cluster.Karpenter
	}
	const clusterAutoscaler = "the Cluster Autoscaler"
	for _, w := range in.Roots() {
		spec, _ := kube.SpecOf(w.Object)
		for _, container := range cmp.Or(spec, &w.Template.Spec).Containers {
			if strings.Contains(container.Image, "karpenter/controller") || w.Name == "karpenter" {
				return cluster.Karpenter
			}
			if strings.Contains(container.Image+w.Name, "cluster-autoscaler") {
				found = clusterAutoscaler
			}
		}
	}
	for _, n := range in.Nodes {
		if slices.ContainsFunc(n.Taints, func(t kube.Taint) bool { return strings.HasSuffix(t.Key, "ClusterAutoscaler") }) {
			found = clusterAutoscaler
		}
	}
	return found
}

func (c *Controller) notePools(inferred []string) {
	in, pools := c.cluster, words.Pick(len(inferred), "the pool ", "the pools ")+words.Some(inferred, 4)
	const declare = " To say otherwise, list nodePools in a Scenario, with max and replaceAfter."
	switch {
	case inferred != nil && in.NodeAutoscaler != "":
		in.Note(nil, problem.Note, problem.PoolAssumed, "", "The nodes' labels give %s, and the text shows %s. Its pools are taken to grow with no maximum, "+
			"by nodes like the present ones that are Ready after %s. A dead node stays."+declare, pools, in.NodeAutoscaler, words.Duration(scenario.UsualBootTime))
	case inferred != nil:
		in.Note(nil, problem.Note, problem.PoolAssumed, "", "The nodes' labels give %s. The text shows no autoscaler, so no node is added, and a dead one stays. "+
			"A provider's own autoscaler and repair do not show in a dump."+declare, pools)
	case in.NodeAutoscaler != "" && len(in.Pools) == 0 && len(in.Nodes) > 0:
		in.Note(nil, problem.Note, problem.PoolAssumed, "", "The text shows %s, and no pool that it could grow. So no node is added here, "+
			"and what becomes of a pod that fits nowhere is unknown."+declare, in.NodeAutoscaler)
	}
	if c.grows {
		in.Note(nil, problem.Note, problem.NotModelled, "", "Pools only grow here. Scale-down and consolidation, which also evict pods, are not modelled.")
	}
}
