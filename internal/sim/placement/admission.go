package placement

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Rejection says why a kubelet rejected a pod that was bound to its node.
type Rejection struct{ Reason, Message string }

// Admit runs the kubelet's admission checks on a pod, given the other pods on the node. The kubelet shares these checks with the scheduler.
// It returns nil if the pod may run.
func (n *Node) Admit(pod *Shape, others []*Shape) *Rejection {
	for _, resource := range append([]string{kube.PodCount, kube.CPU, kube.Memory}, otherResources(pod.Spec)...) {
		requested, used := pod.Requests.Get(resource), int64(0)
		for _, other := range others {
			used = plus(used, other.Requests.Get(resource))
		}
		if resource == kube.PodCount {
			requested, used = 1, int64(len(others))
		}
		_, listed := n.Allocatable[resource] // The kubelet ignores an extended resource that the node doesn't list.
		if capacity := n.capacity(resource); capacity != unlimited && requested > max(0, capacity-used) && (listed || !kube.IsExtended(resource)) {
			return &Rejection{"OutOf" + resource,
				fmt.Sprintf("Node didn't have enough resource: %s, requested: %d, used: %d, capacity: %d", resource, requested, used, capacity)}
		}
	}
	if !pod.Spec.SelectsNode(n.Name, n.Labels) {
		return &Rejection{"NodeAffinity", "Predicate NodeAffinity failed: node(s) didn't match Pod's node affinity/selector"}
	}
	if slices.ContainsFunc(others, func(other *Shape) bool { return clashes(pod.ports, other.ports) > 0 }) {
		return &Rejection{"NodePorts", "Predicate NodePorts failed: " + portTaken.wording()}
	}
	return nil
}
