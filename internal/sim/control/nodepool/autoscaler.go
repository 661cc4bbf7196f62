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

// Autoscaler is a program that adds nodes. Its value is the name used in messages, or "" if the input has no autoscaler.
type Autoscaler string

// These are the autoscalers that can be detected.
const (
	Karpenter         Autoscaler = "Karpenter"
	ClusterAutoscaler Autoscaler = "the Cluster Autoscaler"
)

// Autoscaler returns the node autoscaler that was detected in the input.
func (c *Controller) Autoscaler() Autoscaler { return c.autoscaler }

// findAutoscaler detects an autoscaler from its nodes, its custom resources, its taints and the images of its pods.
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

// verdict is the autoscaler's latest decision about an unschedulable pod.
type verdict struct {
	pool    int    // None if no node is added for the pod
	message string // why no node is added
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

// MayGetUnseenNode reports whether an autoscaler could help a pod in a way that is not modeled.
// That is the case if no pool is known, or if the autoscaler is Karpenter, which can launch a node unlike any existing one.
func (c *Controller) MayGetUnseenNode(p *cluster.Pod) bool {
	in := c.cluster
	if c.autoscaler == "" || p.Attempt == cluster.None || p.OnlyNode != "" || len(in.Spec.NodePools) > 0 {
		return false
	}
	return len(c.pools) == 0 || c.autoscaler == Karpenter && !in.History.Attempts[p.Attempt].ByVolume
}
