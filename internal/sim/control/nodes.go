package control

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
)

// Sibling returns a new node that is a copy of n, without the taints that reflect the current state of n.
func Sibling(n *placement.Node, name string) *placement.Node {
	sibling := *n
	sibling.Name, sibling.Unschedulable, sibling.Images, sibling.Labels = name, false, nil, n.Labels.With(kube.LabelHostname, name)
	sibling.Taints = slices.DeleteFunc(slices.Clone(n.Taints), func(t kube.Taint) bool {
		return strings.HasPrefix(t.Key, "node.kubernetes.io/") || strings.HasPrefix(t.Key, "node.cloudprovider.kubernetes.io/") ||
			strings.HasSuffix(t.Key, "ClusterAutoscaler") || t.Key == platform.DisruptedTaint.Key || t.Key == platform.UpdateTaint.Key
	})
	return &sibling
}

// AddSibling registers a copy of a node. The launched argument is the time at which the copy was requested.
func AddSibling(c *cluster.Cluster, like *cluster.Node, launched cluster.Time) *cluster.Node {
	first := like
	for first.Like != cluster.None && strings.HasPrefix(first.Name, c.Nodes[first.Like].Name+"-new") {
		first = c.Nodes[first.Like]
	}
	name := first.Name + "-new"
	for i := 2; slices.ContainsFunc(c.Nodes, func(n *cluster.Node) bool { return n.Name == name }); i++ {
		name = first.Name + "-new" + strconv.Itoa(i)
	}
	l := cluster.LaunchLike(like)
	l.At = launched
	return AddLaunched(c, Sibling(like.Node, name), l)
}

// AddLaunched registers a new node, with the storage drivers of the node that it is modeled on.
func AddLaunched(c *cluster.Cluster, spec *placement.Node, l cluster.Launch) *cluster.Node {
	if l.Like != cluster.None {
		if item := c.FindObject("CSINode", c.Nodes[l.Like].Name); item != nil {
			drivers := *item.Object.(*kube.CSINode)
			drivers.Metadata.Name = spec.Name
			c.PutObject(&manifest.Item{Entry: &manifest.Entry{Object: &drivers, ID: drivers.ID(), Kind: item.Kind, Path: item.Path}, Source: item.Source})
		}
	}
	c.Log(kube.ID("Node", "", spec.Name), "RegisteredNode", "Registered Node "+spec.Name+" in Controller")
	return c.AddLaunched(spec, l)
}
