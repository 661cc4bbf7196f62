package kube

import (
	"slices"
	"strings"
)

// Drift returns the name of a field in which a pod doesn't match the template, or "". It ignores changes that admission can make: adding to the
// pod, moving its image to another registry, or pinning the image to a digest.
func (t *PodTemplate) Drift(pod *Pod) string {
	wanted, has := &t.Spec, &pod.Spec
	_, resized := pod.Metadata.Annotations[AnnotationResized]
	for _, c := range wanted.Containers {
		at := slices.IndexFunc(has.Containers, func(other Container) bool { return other.Name == c.Name })
		if at < 0 {
			return "containers"
		}
		if own, other := imageTag(c.Image), imageTag(has.Containers[at].Image); own != other && own != "" && other != "" {
			return "image"
		}
		for name, amount := range c.Resources.Requests {
			if amount.Milli != has.Containers[at].Resources.Requests[name].Milli && !resized {
				return "requests"
			}
		}
	}
	tolerates := func(t Toleration) bool {
		return slices.ContainsFunc(has.Tolerations, func(other Toleration) bool { return other.Key == t.Key || other.Key == "" })
	}
	switch {
	case !has.NodeSelector.Contains(wanted.NodeSelector):
		return "nodeSelector"
	case slices.ContainsFunc(wanted.Tolerations, func(t Toleration) bool { return !tolerates(t) }):
		return "tolerations"
	case len(wanted.TopologySpreadConstraints) > len(has.TopologySpreadConstraints):
		return "topologySpreadConstraints"
	case Or(wanted.Affinity, Affinity{}) != Affinity{} && has.Affinity == nil:
		return "affinity"
	}
	return ""
}

// imageTag returns an image's tag, or "" if it has none.
func imageTag(image string) string {
	name, _, _ := strings.Cut(image, "@")
	_, tag, _ := strings.Cut(name[strings.LastIndexByte(name, '/')+1:], ":")
	return tag
}
