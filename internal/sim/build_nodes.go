package sim

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// addNodes adds the Nodes that the input lists, and those that it describes. It reports whether the input says where its pods run.
func (b *builder) addNodes(items []*manifest.Item) (known bool) {
	c := b.cluster
	for _, item := range items {
		object := item.Object.(*kube.Node)
		b.nodes[object.Metadata.Name] = c.AddNode(object, item)
	}
	isLive := slices.ContainsFunc(items, func(item *manifest.Item) bool { return item.Object.Head().Metadata.Live() })
	for _, pool := range control.DescribedPools(c) {
		isListed := isLive || slices.ContainsFunc(c.Nodes, func(n *cluster.Node) bool { return n.Pool == pool.Name })
		if pool.Item == c.Input.Scenario || !isListed {
			known = b.addPool(pool) || known
		}
	}
	noteArchitecture(c)
	known = known || items != nil || launchesNodes(c) && !namesSamples(c.Input)
	c.HasUnseenNodes = known && len(c.Nodes) == 0 && control.KarpenterPools(c.Input) != nil
	return known
}

// noteArchitecture warns if the input selects an architecture that none of the described nodes has, which is easy to miss in a type's name.
func noteArchitecture(c *cluster.Cluster) {
	if len(c.Nodes) == 0 || c.Input.Mentions("Node") || c.Input.Mentions("NodePool") {
		return
	}
	for _, r := range control.Selected(c.Input) {
		if r.Key == kube.LabelArch && r.Operator == "In" && !slices.ContainsFunc(c.Nodes, func(n *cluster.Node) bool { return r.Matches(n.Labels) }) {
			c.Note(nil, problem.Warning, problem.DescribedNodes, "", "Some pods require %s, but the described nodes are %s. "+
				"Choose another instance type. For example, `m7g.xlarge` is arm64 and `m6i.xlarge` is amd64.", words.Code(r.String()), words.Code(c.Nodes[0].Labels[kube.LabelArch]))
		}
	}
}

// addPool creates a pool's nodes, and spreads them over its zones. It reports whether it could.
func (b *builder) addPool(pool control.Described) bool {
	c := b.cluster
	refuse := func(code problem.Code, format string, args ...any) bool {
		c.Note(pool.Item, problem.Error, code, pool.Path, format, args...)
		return false
	}
	switch {
	case pool.Machine.Type != "" && !pool.Machine.Known():
		return refuse(problem.Invalid, "%s %s", platform.UnknownType(pool.Machine.Type), scenario.SizeInstead(pool.Name, pool.Count))
	case !pool.Machine.Known():
		return refuse(problem.Invalid, "kubewhen can't tell how large the machines of node pool %s are. %s",
			words.Code(pool.Name), scenario.SizeInstead(pool.Name, pool.Count))
	case pool.Count > manifest.MaxNodes-len(c.Nodes):
		return refuse(problem.Limit, "Node pool %s takes the cluster over the limit of %s nodes. Lower its count.", words.Code(pool.Name), words.Number(manifest.MaxNodes))
	}
	for created, i := 0, 0; created < pool.Count; i++ {
		if name := pool.NodeName(i); b.nodes[name] == nil {
			b.nodes[name] = c.AddNode(pool.Node(name, pool.Zones[created%len(pool.Zones)]), nil)
			created++
		}
	}
	notePool(c, pool)
	return true
}

// notePool says what a pool's nodes are like.
func notePool(c *cluster.Cluster, pool control.Described) {
	node, noun, taints := pool.Node("", ""), "node", ""
	if pool.Machine.Type != "" {
		noun = words.Code(pool.Machine.Type) + " node"
	}
	for _, t := range node.Spec.Taints {
		taints += " It has the taint " + words.Code(t.String()) + "."
	}
	has := node.Status.Allocatable
	c.Note(pool.Item, problem.Note, problem.DescribedNodes, pool.Path,
		"Node pool %s starts with %s. Each node has %s of CPU and %s of memory allocatable, and runs up to %s pods.%s",
		words.Code(pool.Name), words.Count(pool.Count, noun), has[kube.CPU].Text, has[kube.Memory].Text, has[kube.PodCount].Text, taints)
	if own := pool.Machine.Platform(); own != platform.None && own != pool.Platform && pool.Platform != platform.None && pool.Platform != platform.OpenShift {
		c.Note(pool.Item, problem.Warning, problem.DescribedNodes, pool.Path+".instanceType",
			"%s is an instance type of %s, but the platform is %s. Change one of them.", words.Code(pool.Machine.Type), own.Title, pool.Platform.Title)
	}
}

// launchesNodes reports whether Karpenter or Fargate can give the pods nodes although the cluster has none.
func launchesNodes(c *cluster.Cluster) bool {
	return slices.ContainsFunc(control.KarpenterPools(c.Input), func(item *manifest.Item) bool { return platform.ProvisionsOnAWS(item.Object.(*dialect.NodePool)) }) ||
		slices.ContainsFunc(c.Objects("ClusterConfig"), func(item *manifest.Item) bool { return len(item.Object.(*platform.ClusterConfig).FargateProfiles) > 0 })
}

// namesSamples reports whether an event or a command names one of the sample nodes.
func namesSamples(input *manifest.Input) bool {
	_, mentioned := nodeNames(input)
	return slices.ContainsFunc(kube.SampleNodes(), func(n *kube.Node) bool { return slices.Contains(mentioned, n.Metadata.Name) })
}
