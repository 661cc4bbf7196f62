package cluster

import (
	"iter"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Root returns the pod's top-level workload, such as the Deployment rather than its ReplicaSet.
func (c *Cluster) Root(p *Pod) *Workload { return c.Workloads[c.Workloads[p.Owner].Root] }

// Written returns where the pod's spec appears in the input. The item may be nil.
func (c *Cluster) Written(p *Pod) (item *manifest.Item, specPath string) {
	if p.Item != nil {
		return p.Item, "spec"
	}
	return c.Workloads[p.Owner].Item, c.Workloads[p.Owner].SpecPath()
}

// Roots returns the workloads that have no owner, in input order.
func (c *Cluster) Roots() []*Workload {
	roots := make([]*Workload, len(c.roots))
	for i, id := range c.roots {
		roots[i] = c.Workloads[id]
	}
	return roots
}

// FindNode returns the node of that name, unless it has been deleted.
func (c *Cluster) FindNode(name string) *Node {
	for _, n := range c.Nodes {
		if n.Name == name && !n.Deleted {
			return n
		}
	}
	return nil
}

// EvictionOf returns the pod's eviction, or nil.
func (c *Cluster) EvictionOf(p *Pod) *history.Eviction {
	if p.eviction == None {
		return nil
	}
	return &c.History.Evictions[p.eviction]
}

// ListPods returns the IDs of the pods that exist now.
func (c *Cluster) ListPods() []int {
	c.listedPods = Sweep(c.listedPods, func(id int) bool { return c.Pods[id].Gone != Never })
	return c.listedPods
}

// ListWorkloads returns the IDs of the workloads of a kind that exist now.
func (c *Cluster) ListWorkloads(kind string) []int {
	c.listedWorkloads[kind] = Sweep(c.listedWorkloads[kind], func(id int) bool { return c.Workloads[id].Deleted != Never })
	return c.listedWorkloads[kind]
}

// HasStray reports whether a pod of that name exists that has no controller, or whose controller has been deleted.
func (c *Cluster) HasStray(name string) bool {
	c.strays = Sweep(c.strays, func(id int) bool {
		owner := c.Workloads[c.Pods[id].Owner]
		return c.Pods[id].Gone != Never || owner.Kind != "Pod" && owner.Deleted == Never
	})
	return slices.ContainsFunc(c.strays, func(id int) bool { return c.Pods[id].Name == name })
}

// Family yields the pods of a workload and of its children, except for shelved pods.
func (c *Cluster) Family(w *Workload) iter.Seq[*Pod] {
	return func(yield func(*Pod) bool) {
		for _, owner := range append([]int{w.ID}, w.Children...) {
			for _, id := range c.Workloads[owner].Pods {
				if !yield(c.Pods[id]) {
					return
				}
			}
		}
	}
}

// Outdated reports whether the pod was created from a template other than its workload's current one.
func (c *Cluster) Outdated(p *Pod) bool {
	return p.Revision != c.Root(p).Template.Fingerprint
}

// Workers lists the worker nodes that haven't been deleted.
func (c *Cluster) Workers() []*Node {
	return slices.DeleteFunc(slices.Clone(c.Nodes), func(n *Node) bool { return n.Deleted || !n.IsWorker() })
}
