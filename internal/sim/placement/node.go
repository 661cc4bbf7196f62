package placement

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Node is a node as the scheduler sees it. It is immutable.
type Node struct {
	Name          string
	Labels        kube.Labels
	Taints        []kube.Taint
	Unschedulable bool
	Allocatable   kube.ResourceList
	// Unlimited lists the resources that have no limit on this node. "*" means every resource, including the pod count.
	// Requests for them always fit, and scoring treats them as upstream treats an allocatable of 0.
	Unlimited []string
	Images    []kube.NodeImage
}

// capacity is the allocatable amount of a resource, or unlimited.
func (n *Node) capacity(resource string) int64 {
	for _, name := range n.Unlimited {
		if name == resource || name == "*" {
			return unlimited
		}
	}
	return max(0, n.Allocatable[resource].Amount(resource))
}

const unlimited = -1

// host is a node together with its pods and their resource usage. Forks share a host until one of them changes it.
type host struct {
	*Node // nil once removed
	owner *lease

	nameHash, zoneHash      uint64
	cpu, memory, pods       int64 // allocatable
	usedCPU, usedMemory     total
	paddedCPU, paddedMemory total
	usedOthers              []usage
	ports                   []hostPort
	residents               []resident
	nominees                []*Pod
	lowestPriority          int64 // No pod on the node has a lower priority.
}

type usage struct {
	resource string
	total
}

type resident struct {
	*Pod
	started                time.Duration
	terminating, preempted bool
}

func (h *host) setNode(node *Node) {
	h.Node = node
	if node != nil {
		h.nameHash, h.zoneHash = hashText(1, node.Name), hashText(1, kube.Zone(node.Labels))
		h.cpu, h.memory, h.pods = node.capacity(kube.CPU), node.capacity(kube.Memory), node.capacity(kube.PodCount)
	}
}

func (h *host) copyFor(owner *lease) *host {
	own := *h
	own.owner = owner
	own.usedOthers, own.ports = slices.Clone(h.usedOthers), slices.Clone(h.ports)
	own.residents, own.nominees = slices.Clone(h.residents), slices.Clone(h.nominees)
	return &own
}

// holding returns a resource's allocatable amount and how much of it is requested.
func (h *host) holding(resource string) (capacity int64, used total) {
	switch resource {
	case kube.CPU:
		return h.cpu, h.usedCPU
	case kube.Memory:
		return h.memory, h.usedMemory
	}
	if at := h.findOther(resource); at >= 0 {
		used = h.usedOthers[at].total
	}
	return h.capacity(resource), used
}

func (h *host) findOther(resource string) int {
	for i := range h.usedOthers {
		if h.usedOthers[i].resource == resource {
			return i
		}
	}
	return -1
}

// account adds a pod's resources and ports to the host. A sign of -1 removes them.
func (h *host) account(s *Shape, sign int64) {
	h.usedCPU.add(sign * s.Requests.CPU)
	h.usedMemory.add(sign * s.Requests.Memory)
	h.paddedCPU.add(sign * s.paddedBound.CPU)
	h.paddedMemory.add(sign * s.paddedBound.Memory)
	for _, other := range s.Requests.others {
		at := h.findOther(other.resource)
		if at < 0 {
			at, h.usedOthers = len(h.usedOthers), append(h.usedOthers, usage{resource: other.resource})
		}
		h.usedOthers[at].add(sign * other.value)
	}
	if sign > 0 {
		h.ports = append(h.ports, s.ports...)
		return
	}
	for _, port := range s.ports {
		at, last := slices.Index(h.ports, port), len(h.ports)-1
		h.ports[at], h.ports = h.ports[last], h.ports[:last]
	}
}
