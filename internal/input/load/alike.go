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
	resizing := share(&pod.Status.ContainerStatuses, &other.Status.ContainerStatuses) && share(&pod.Status.InitContainerStatuses, &other.Status.InitContainerStatuses)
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
