// Package daemonset keeps a pod of each DaemonSet on each node that it selects.
package daemonset

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.Manage("DaemonSet", c.sync)
	in.On.NodeAdded.Watch(c.nodeChanged)
	in.On.NodeDeleted.Watch(c.nodeChanged)
	in.On.NodeEdited.Watch(func(edit cluster.NodeEdit) { c.nodeChanged(edit.Node) })
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	return &Controller{}
}

func (c *Controller) nodeChanged(*cluster.Node) {
	for _, id := range c.cluster.ListWorkloads("DaemonSet") {
		c.cluster.Workload(c.cluster.Workloads[id]).Enqueue()
	}
}

func (c *Controller) sync(w *cluster.Workload) {
	spec := c.cluster.Workload(w).Shape().Spec
	byNode := make(map[string]*cluster.Pod, len(w.Pods))
	for _, id := range w.Pods {
		byNode[c.cluster.DaemonNode(c.cluster.Pods[id])] = c.cluster.Pods[id]
	}
	var outdated *cluster.Pod
	allReady := true
	w.Replicas = 0
	for _, n := range c.cluster.Nodes {
		if n.Deleted || c.cluster.TooManyPods() {
			continue
		}
		p := byNode[n.Name]
		delete(byNode, n.Name)
		selected := spec.SelectsNode(n.Name, n.Labels) && (spec.NodeName == "" || spec.NodeName == n.Name)
		if w.Inferred || n.Inferred { // too little is known to want a pod anywhere new
			selected = p != nil || slices.ContainsFunc(w.Lost, func(id int) bool { return c.cluster.Pods[id].Node == n.ID })
		}
		switch {
		case p == nil && selected && c.cluster.Matcher.Repels(spec.Tolerations, n.Taints) == nil:
			c.cluster.Workload(w).CreatePod(n.Name)
			allReady = false
		case p == nil:
			continue
		case !selected && p.Active():
			c.cluster.Pod(p).Retire()
			continue
		case p.Active() && !p.Ready && p.Revision != w.Template.Fingerprint: // nothing is lost by replacing it at once
			c.cluster.Pod(p).Retire()
			allReady = false
		default:
			allReady = allReady && p.Ready
			if p.Revision != w.Template.Fingerprint {
				outdated = p
			}
		}
		w.Replicas++
	}
	for _, name := range kube.Keys(byNode) {
		if p := byNode[name]; p.Node == cluster.None && name != "" && !w.Inferred && !c.cluster.TooManyPods() { // its node is gone
			c.cluster.Pod(p).Retire()
		}
	}
	if outdated != nil && allReady {
		c.cluster.Assume(w.Item, "spec.template", "A changed DaemonSet is rolled out one node at a time, whatever its updateStrategy.")
		c.cluster.Pod(outdated).Retire()
	}
}
