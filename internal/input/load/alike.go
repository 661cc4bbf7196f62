package load

import (
	"reflect"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// shareWith lets a freshly read pod use the parts that it has in common with the one before it, as the replicas in a dump do.
// That saves memory, and a run need work out only once what such pods ask for.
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
	spec.NodeName, spec.Volumes = pod.Spec.NodeName, pod.Spec.Volumes // the token's volume has a random name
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

// share overwrites what one pointer points to with the other's, if the two are equal.
func share(own, other any) bool {
	equal := reflect.DeepEqual(own, other)
	if equal {
		reflect.ValueOf(own).Elem().Set(reflect.ValueOf(other).Elem())
	}
	return equal
}
