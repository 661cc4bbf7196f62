package daemonset

import (
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
)

// createPod creates and submits a pod for one node. It reports false if the API server rejects the pod.
func (c *Controller) createPod(w *cluster.Workload, node string) bool {
	in := c.cluster
	p := control.GeneratePod(in, w, "-", w.PodsMade(), admission.For(in).Shape(w))
	if p != nil {
		p.OnlyNode = node
		in.Pod(p).Replace(func(lost *cluster.Pod) bool { return nodeOf(in, lost) == node })
		in.Pod(p).Submit()
	}
	return p != nil
}

// nodeOf is the node that a DaemonSet's pod is for, whether or not it is bound yet.
func nodeOf(c *cluster.Cluster, p *cluster.Pod) string {
	if p.Node != cluster.None {
		return c.Nodes[p.Node].Name
	}
	if required := p.Shape.Spec.RequiredNodes(); p.OnlyNode == "" && required != nil {
		for _, term := range required.NodeSelectorTerms {
			for _, field := range term.MatchFields {
				return field.Values[0]
			}
		}
	}
	return p.OnlyNode
}
