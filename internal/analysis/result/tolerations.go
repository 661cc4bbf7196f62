package result

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// WrittenToleration finds a pod's toleration among those that its manifest lists. It returns None for one that admission added.
func (r *Run) WrittenToleration(p Pod, toleration *kube.Toleration) int {
	item, _ := r.Written(p)
	if item == nil {
		return None
	}
	spec, _ := kube.SpecOf(item.Object)
	return IndexOfToleration(spec.Tolerations, toleration)
}

// IndexOfToleration finds the first toleration that means the same as the given one, or returns None.
func IndexOfToleration(all []kube.Toleration, t *kube.Toleration) int {
	return slices.IndexFunc(all, func(own kube.Toleration) bool {
		return own.Key == t.Key && cmp.Or(own.Operator, "Equal") == cmp.Or(t.Operator, "Equal") && own.Value == t.Value && own.Effect == t.Effect &&
			kube.Or(own.TolerationSeconds, -1) == kube.Or(t.TolerationSeconds, -1)
	})
}
