package load

import (
	"reflect"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// shareWith makes a pod share memory with the previous pod wherever the two are equal, as replicas in a dump usually are.
// That saves memory, and lets the simulation compute the requirements of such pods only once.
func shareWith(e *manifest.Entry, earlier *manifest.Entry) {
	pod, isPod := e.Object.(*kube.Pod)
	other, wasPod := earlier.Object.(*kube.Pod)
	if !isPod || !wasPod || !share(&pod.Metadata.OwnerReferences, &other.Metadata.OwnerReferences) {
		return
	}
	share(&pod.Status.Conditions, &other.Status.Conditions)
	labels := share(&pod.Metadata.Labels, &other.Metadata.Labels)
	resizing := shareResources(pod.Status.ContainerStatuses, other.Status.ContainerStatuses) &&
		shareResources(pod.Status.InitContainerStatuses, other.Status.InitContainerStatuses)
	spec := other.Spec
	spec.NodeName, spec.Volumes = pod.Spec.NodeName, pod.Spec.Volumes // The service account token's volume has a random name.
	if !share(&pod.Spec, &spec) {
		share(&pod.Spec.Containers, &other.Spec.Containers)
		return
	}
	if labels && resizing && pod.Metadata.Namespace == other.Metadata.Namespace && resizeVerdict(pod) == resizeVerdict(other) {
		e.Like = earlier.Like
		if e.Like == nil {
			e.Like = earlier
		}
	}
}

// shareResources reports whether two pods' containers have the same actual resources. The rest of their statuses has timestamps, which differ.
func shareResources(own, other []kube.ContainerStatus) bool {
	equal := len(own) == len(other)
	for i := 0; equal && i < len(own); i++ {
		equal = own[i].Name == other[i].Name && share(&own[i].AllocatedResources, &other[i].AllocatedResources) && share(&own[i].Resources, &other[i].Resources)
	}
	return equal
}

func resizeVerdict(pod *kube.Pod) string {
	return kube.FindCondition(pod.Status.Conditions, "PodResizePending").Reason
}

// share copies *other into *own if the two are deeply equal, so that they use the same memory. It reports whether they are equal.
func share(own, other any) bool {
	equal := reflect.DeepEqual(own, other)
	if equal {
		reflect.ValueOf(own).Elem().Set(reflect.ValueOf(other).Elem())
	}
	return equal
}
