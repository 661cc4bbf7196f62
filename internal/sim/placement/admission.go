package placement

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Rejection is a kubelet's refusal of a pod that was bound to its node.
type Rejection struct{ Reason, Message string }

// Admit is the kubelet's check of a pod beside those that it runs. It shares these rules with the scheduler.
// The result is nil if the pod may run.
func (n *Node) Admit(pod *Shape, others []*Shape) *Rejection {
	for _, resource := range append([]string{kube.PodCount, kube.CPU, kube.Memory}, otherResources(pod.Spec)...) {
		requested, used := pod.Requests.Get(resource), int64(0)
		for _, other := range others {
			used = plus(used, other.Requests.Get(resource))
		}
		if resource == kube.PodCount {
			requested, used = 1, int64(len(others))
		}
		_, listed := n.Allocatable[resource] // it passes over an extended resource that it has never heard of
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
