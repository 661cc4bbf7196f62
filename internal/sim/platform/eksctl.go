package platform

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// ClusterConfig is eksctl's description of a cluster.
type ClusterConfig struct {
	kube.Header
	AvailabilityZones []string    `help:"The zones of the node groups that list none. Defaults to three zones of the region."`
	ManagedNodeGroups []NodeGroup `help:"Each group creates nodes in the simulation, unless the input has its Nodes."`
	NodeGroups        []NodeGroup `help:"Self-managed groups are simulated like managed ones."`
	AutoModeConfig    struct {
		Enabled   bool
		NodePools *[]string `help:"Defaults to both built-in NodePools. Of those, <general-purpose> is simulated."`

		_ struct{} `unread:"*"`
	}
	FargateProfiles []struct {
		Selectors []struct {
			Namespace string
			Labels    kube.Labels
		}

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"*"`
}

// NodeGroup is one of eksctl's node groups.
type NodeGroup struct {
	Name                  string
	InstanceType          string   `help:"Defaults to m5.large." from:"instanceType"`
	InstanceTypes         []string `help:"The first type is simulated." from:"instanceType"`
	InstancesDistribution struct {
		InstanceTypes []string

		_ struct{} `unread:"*"`
	}
	InstanceSelector struct {
		VCPUs  int64 `name:"vCPUs"`
		Memory Text

		_ struct{} `unread:"*"`
	}
	DesiredCapacity   *int64 `help:"The number of nodes. Defaults to <minSize>, or else to 2."`
	MinSize           *int64
	MaxSize           *int64 `help:"The group grows to this size only if the input shows the Cluster Autoscaler."`
	MaxPodsPerNode    int64
	AvailabilityZones []string
	Labels            kube.Labels
	Taints            groupTaints
	Spot              bool
	UpdateConfig      struct {
		MaxUnavailable, MaxUnavailablePercentage int64

		_ struct{} `unread:"*"`
	}
	NodeRepairConfig struct {
		Enabled bool `help:"If true, a node whose kubelet has failed is replaced after 30m."`

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"*"`
}

// groupTaints is a list of taints, or a map from each key to "value:Effect".
type groupTaints []kube.Taint

// Decode reads either form.
func (t *groupTaints) Decode(n *tree.Node) error {
	for _, entry := range n.Children {
		taint := kube.Taint{Key: entry.Value("key"), Value: entry.Value("value"), Effect: entry.Value("effect")}
		if n.Kind == tree.Map {
			at := strings.LastIndexByte(entry.Text, ':')
			taint = kube.Taint{Key: entry.Key, Value: entry.Text[:max(0, at)], Effect: entry.Text[at+1:]}
		}
		if taint.Key != "" && slices.Contains([]string{kube.NoSchedule, kube.PreferNoSchedule, kube.NoExecute}, taint.Effect) {
			*t = append(*t, taint)
		}
	}
	if n.Kind < tree.Map || len(*t) < len(n.Children) {
		return errors.New("must be a list of taints, such as `[{key: dedicated, value: batch, effect: NoSchedule}]`")
	}
	return nil
}

// Encode is the reverse of Decode.
func (t *groupTaints) Encode() *tree.Node {
	list := tree.ListOf()
	for i := range *t {
		list.Children = append(list.Children, schema.Encode(&(*t)[i]))
	}
	return list
}

// withZonesOfRegion removes the fields that only eksctl's metadata has. The region is used to name the default zones.
func withZonesOfRegion(n *tree.Node) *tree.Node {
	if region := n.Value("metadata", "region"); region != "" && n.Get("availabilityZones") == nil {
		n = n.With("availabilityZones", tree.ListOf(tree.Str(region+"a"), tree.Str(region+"b"), tree.Str(region+"c")))
	}
	return n.With("metadata", tree.MapOf().With("name", n.Get("metadata", "name")))
}

// Pools implements Describer.
func (c *ClusterConfig) Pools() (pools []Pool) {
	for i, group := range c.ManagedNodeGroups {
		pools = append(pools, group.pool(tree.Index("managedNodeGroups", i), c.AvailabilityZones))
	}
	for i, group := range c.NodeGroups {
		pools = append(pools, group.pool(tree.Index("nodeGroups", i), c.AvailabilityZones))
	}
	return pools
}

func (g *NodeGroup) pool(path string, zones []string) Pool {
	count := kube.Or(cmp.Or(g.DesiredCapacity, g.MinSize), min(2, kube.Or(g.MaxSize, 2)))
	if len(g.AvailabilityZones) > 0 {
		zones = g.AvailabilityZones
	}
	name, update := cmp.Or(g.Name, "ng"), g.UpdateConfig
	return Pool{Name: name, Path: path, Platform: EKS, Machine: g.machine(), Count: int(count), Max: int(kube.Or(g.MaxSize, count)),
		MaxPods: g.MaxPodsPerNode, Zones: zones, Labels: g.Labels.With(eksctlPool, name), Taints: g.Taints, Spot: g.Spot,
		MaxUnavailable: kube.Portion{Value: cmp.Or(update.MaxUnavailablePercentage, update.MaxUnavailable), Percent: update.MaxUnavailablePercentage > 0},
		RepairsKubelet: g.NodeRepairConfig.Enabled}
}

func (g *NodeGroup) machine() Machine {
	types := slices.Concat(g.InstanceTypes, g.InstancesDistribution.InstanceTypes)
	if selector := g.InstanceSelector; selector.VCPUs > 0 && types == nil {
		memory, _ := kube.ParseQuantity(strings.TrimRight(string(selector.Memory), "GiB ") + "Gi") // A size of 0 is reported as unknown.
		return Machine{CPU: selector.VCPUs * 1000, Memory: memory.Value}
	}
	return Size(cmp.Or(append(types, g.InstanceType, "m5.large")...))
}

// BuiltInNodePool returns the NodePool that Auto Mode provides for ordinary pods, or nil if the cluster doesn't have it.
func (c *ClusterConfig) BuiltInNodePool() *dialect.NodePool {
	const name = "general-purpose"
	if !c.AutoModeConfig.Enabled || !slices.Contains(kube.Or(c.AutoModeConfig.NodePools, []string{name}), name) {
		return nil
	}
	written, _ := tree.ParseYAML(`{metadata: {name: ` + name + `}, spec: {template: {spec: {nodeClassRef: {kind: NodeClass}, terminationGracePeriod: 24h, requirements: [
		{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: kubernetes.io/arch, operator: In, values: [amd64]},
		{key: eks.amazonaws.com/instance-category, operator: In, values: [c, m, r]}]}}}}`)
	pool := &dialect.NodePool{Header: kube.Header{Kind: "NodePool"}}
	schema.Decode(written, pool, false)
	return pool
}

// RunsOnFargate reports whether a Fargate profile selects a pod. A namespace may end in a wildcard.
func (c *ClusterConfig) RunsOnFargate(namespace string, labels kube.Labels) bool {
	for _, profile := range c.FargateProfiles {
		for _, selector := range profile.Selectors {
			prefix, wild := strings.CutSuffix(selector.Namespace, "*")
			if (prefix == namespace || wild && strings.HasPrefix(namespace, prefix)) && labels.Contains(selector.Labels) {
				return true
			}
		}
	}
	return false
}
