package sim

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// daemonNode is the node that a DaemonSet's pod is for, whether or not it is bound yet.
func (r *Run) daemonNode(p *Pod) string {
	if p.Node != None {
		return r.Nodes[p.Node].Name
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

func (r *Run) reconcileDaemonSet(w *Workload) {
	spec := r.shapeOf(w).Spec
	byNode := make(map[string]*Pod, len(w.pods))
	for _, id := range w.pods {
		byNode[r.daemonNode(r.Pods[id])] = r.Pods[id]
	}
	var outdated *Pod
	allReady := true
	w.Replicas = 0
	for _, n := range r.Nodes {
		if n.Deleted || r.tooManyPods() {
			continue
		}
		p := byNode[n.Name]
		delete(byNode, n.Name)
		selected := spec.SelectsNode(n.Name, n.Labels) && (spec.NodeName == "" || spec.NodeName == n.Name)
		if w.Inferred || n.Inferred { // too little is known to want a pod anywhere new
			selected = p != nil || slices.ContainsFunc(w.lost, func(id int) bool { return r.Pods[id].Node == n.ID })
		}
		switch {
		case p == nil && selected && r.Matcher.Repels(spec.Tolerations, n.Taints) == nil:
			r.createPod(w, n.Name)
			allReady = false
		case p == nil:
			continue
		case !selected && p.Active():
			r.retire(p)
			continue
		case p.Active() && !p.ready && p.template != w.template.Fingerprint: // nothing is lost by replacing it at once
			r.retire(p)
			allReady = false
		default:
			if allReady = allReady && p.ready; p.template != w.template.Fingerprint {
				outdated = p
			}
		}
		w.Replicas++
	}
	for _, name := range kube.Keys(byNode) {
		if p := byNode[name]; p.Node == None && name != "" && !w.Inferred && !r.tooManyPods() { // its node is gone
			r.retire(p)
		}
	}
	if outdated != nil && allReady {
		r.assume(w.Item, "spec.template", "A changed DaemonSet is rolled out one node at a time, whatever its updateStrategy.")
		r.retire(outdated)
	}
}
