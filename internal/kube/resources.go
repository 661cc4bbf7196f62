package kube

import (
	"slices"
	"strings"
)

// Resource names.
const (
	CPU              = "cpu"
	Memory           = "memory"
	EphemeralStorage = "ephemeral-storage"
	PodCount         = "pods"
)

// IsHugePages reports whether the resource is a size of huge page.
func IsHugePages(resource string) bool { return strings.HasPrefix(resource, "hugepages-") }

// IsExtended reports whether the resource is one that a device plugin or an operator adds.
func IsExtended(resource string) bool {
	return strings.Contains(resource, "/") && !strings.Contains(resource, "kubernetes.io/")
}

func isBytes(resource string) bool {
	return resource == Memory || resource == Storage || resource == EphemeralStorage || IsHugePages(resource)
}

// Devices lists the extended resources that the pod's containers need, such as GPUs, in sorted order.
func (s *PodSpec) Devices() (names []string) {
	for _, container := range slices.Concat(s.InitContainers, s.Containers) {
		for resource := range container.Resources.Limits { // A request for an extended resource must equal its limit.
			if IsExtended(resource) {
				names = append(names, resource)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
