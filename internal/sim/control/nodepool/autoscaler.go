package nodepool

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Autoscaler is a program that adds nodes. Its value is the name that messages use, and is "" if the text shows none.
type Autoscaler string

// Those that are recognized.
const (
	Karpenter         Autoscaler = "Karpenter"
	ClusterAutoscaler Autoscaler = "the Cluster Autoscaler"
)

// Autoscaler is the one that the text shows the cluster to have.
func (c *Controller) Autoscaler() Autoscaler { return c.autoscaler }

// findAutoscaler goes by the nodes that one has made, its resources, and the images of its pods.
func (c *Controller) findAutoscaler() (found Autoscaler) {
	in := c.cluster
	if in.Input.Mentions("NodePool") || slices.ContainsFunc(in.Nodes, func(n *cluster.Node) bool { return n.Labels[scenario.KarpenterPool] != "" }) {
		return Karpenter
	}
	for _, w := range in.Roots() {
		spec, _ := kube.SpecOf(w.Object)
		for _, container := range cmp.Or(spec, &w.Template.Spec).Containers {
			if strings.Contains(container.Image, "karpenter/controller") || w.Name == "karpenter" {
				return Karpenter
			}
			if strings.Contains(container.Image+w.Name, "cluster-autoscaler") {
				found = ClusterAutoscaler
			}
		}
	}
	for _, n := range in.Nodes {
		if slices.ContainsFunc(n.Taints, func(t kube.Taint) bool { return strings.HasSuffix(t.Key, "ClusterAutoscaler") }) {
			found = ClusterAutoscaler
		}
	}
	return found
}

// verdict is the autoscaler's latest word on a pod that fits nowhere.
type verdict struct {
	pool    int    // None if no node comes for it
	message string // then why not
	readyAt cluster.Time
}

func (c *Controller) scaleUpOf(p *cluster.Pod) reason.ScaleUp {
	v, looked := c.verdicts[p.ID]
	if looked && v.pool != cluster.None {
		return reason.ScaleUp{Pool: c.pools[v.pool].Name, ReadyAt: v.readyAt}
	}
	s := reason.ScaleUp{Declined: looked, Message: v.message}
	if c.MayGetUnseenNode(p) {
		s.Unmodeled = string(c.autoscaler)
	}
	return s
}

// MayGetUnseenNode reports whether an autoscaler could help a pod in a way that is not modeled: it has no known pool,
// or it is Karpenter, which can choose a node unlike any present one.
func (c *Controller) MayGetUnseenNode(p *cluster.Pod) bool {
	in := c.cluster
	if c.autoscaler == "" || p.Attempt == cluster.None || p.OnlyNode != "" || len(in.Spec.NodePools) > 0 {
		return false
	}
	return len(c.pools) == 0 || c.autoscaler == Karpenter && !in.History.Attempts[p.Attempt].ByVolume
}
