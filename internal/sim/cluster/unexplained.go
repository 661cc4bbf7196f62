package cluster

import "github.com/kubewhen/kubewhen/internal/kube"

// Unexplained reports whether the pod is Pending in a kubectl get table, and the input doesn't show what it needs.
// The simulation leaves such a pod Pending, because it would seem to fit anywhere.
func (p *Pod) Unexplained() bool {
	return p.Unschedulable && p.Node == None && p.Meta.Origin == kube.FromTable && !p.Meta.Edited()
}
