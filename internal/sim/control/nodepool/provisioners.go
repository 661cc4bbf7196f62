package nodepool

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// provisioner is what Karpenter knows about one NodePool. It is immutable.
type provisioner struct {
	*platform.Catalog
	item   *manifest.Item // nil if only the nodes' labels show the NodePool
	limits kube.ResourceList
	weight int64
	onAWS  bool
	like   int // a node whose storage drivers and inferred DaemonSets the new nodes get, or None
}

// addProvisioners hands to Karpenter the pools that have a NodePool or nodes with its label.
func (c *Controller) addProvisioners(nodePools []*manifest.Item, described []control.Described) {
	in := c.cluster
	var zones []string
	var wanted []kube.Requirement
	if nodePools != nil {
		zones, wanted = control.DefaultZones(in.Input, described), control.Selected(in.Input)
	}
	for _, item := range nodePools {
		object, pool := item.Object.(*dialect.NodePool), c.named(item.Name())
		pool.provisioner = &provisioner{item: item, limits: object.Spec.Limits, weight: object.Spec.Weight, onAWS: platform.ProvisionsOnAWS(object)}
		if pool.provisioner.onAWS {
			pool.provisioner.Catalog = platform.NewCatalog(object, c.maxPodsOf(object), zones, wanted)
			c.addZoneLabels(pool.provisioner.Sites)
		}
	}
	for _, n := range in.Nodes {
		if pool := c.PoolOf(n); pool != nil && pool.provisioner == nil && n.Labels[platform.KarpenterPool] != "" {
			pool.provisioner = &provisioner{}
		}
	}
	for _, pool := range c.pools {
		if pool.provisioner == nil {
			continue
		}
		pool.Scaler, pool.startsSized = reason.Karpenter, !in.Input.Mentions("Node")
		if !c.setsMax(pool) {
			pool.Max = manifest.MaxNodes
		}
		pool.provisioner.like = slices.IndexFunc(in.Nodes, func(n *cluster.Node) bool { return c.PoolOf(n) == pool })
		if pool.provisioner.Catalog == nil {
			pool.provisioner.Catalog = c.catalogOfNodes(pool)
		}
	}
}

func (c *Controller) maxPodsOf(pool *dialect.NodePool) int64 {
	if class := c.cluster.FindObject("EC2NodeClass", pool.Spec.Template.Spec.NodeClassRef.Name); class != nil {
		return max(0, class.Object.(*platform.EC2NodeClass).Spec.Kubelet.MaxPods)
	}
	return 0
}

// isTopology reports whether a label says where a node is.
func isTopology(key string) bool {
	return strings.HasPrefix(key, "topology.") || strings.HasPrefix(key, "failure-domain.")
}

// addZoneLabels gives each site the topology labels that the input's nodes have in its zone, because volumes select those.
func (c *Controller) addZoneLabels(sites []kube.Labels) {
	for _, site := range sites {
		at := slices.IndexFunc(c.cluster.Nodes, func(n *cluster.Node) bool { return kube.Zone(n.Labels) == kube.Zone(site) })
		if at < 0 {
			continue
		}
		for key, value := range c.cluster.Nodes[at].Labels {
			if isTopology(key) && value != c.cluster.Nodes[at].Name {
				site[key] = value
			}
		}
	}
}

// catalogOfNodes offers each kind of node that the pool has, in each zone that the pool is in.
func (c *Controller) catalogOfNodes(pool *Pool) *platform.Catalog {
	catalog, seen := &platform.Catalog{Partial: true}, map[string]bool{}
	for _, n := range c.cluster.Nodes {
		if c.PoolOf(n) != pool {
			continue
		}
		node, zone := control.Sibling(n.Node, ""), kube.Zone(n.Labels)
		maps.DeleteFunc(node.Labels, func(key, _ string) bool { return isTopology(key) })
		size := fmt.Sprint(n.Labels[kube.LabelArch], n.Allocatable[kube.CPU].Milli, "/", n.Allocatable[kube.Memory].Value>>30)
		if !seen[size] {
			catalog.Offerings = append(catalog.Offerings, platform.Offering{Labels: node.Labels, Capacity: n.Capacity, Allocatable: n.Allocatable})
		}
		if !seen[zone] && zone != "" {
			catalog.Sites = append(catalog.Sites, kube.Labels{kube.LabelZone: zone})
		}
		seen[size], seen[zone], catalog.Taints = true, true, node.Taints
	}
	c.addZoneLabels(catalog.Sites)
	if catalog.Sites == nil {
		catalog.Sites = []kube.Labels{{}}
	}
	catalog.Sort()
	return catalog
}

// karpenterMayHelp reports whether the real Karpenter may have a node for a pod although the simulated one has none.
func (c *Controller) karpenterMayHelp(p *cluster.Pod) bool {
	in := c.cluster
	if c.verdicts[p.ID].Limited != "" {
		return false
	}
	return slices.ContainsFunc(c.pools, func(pool *Pool) bool {
		own := pool.provisioner
		return own != nil && !c.setsMax(pool) && (own.Partial || platform.AsksForInstance(p.Shape.Spec)) &&
			in.Matcher.Repels(p.Shape.Spec.Tolerations, own.Taints) == nil
	}) || in.HasUnseenNodes
}
