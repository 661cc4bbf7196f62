package admission

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

func (a *Controller) runtimeClass(spec *kube.PodSpec) *kube.RuntimeClass {
	if item := a.cluster.FindObject("RuntimeClass", spec.RuntimeClassName); item != nil {
		return item.Object.(*kube.RuntimeClass)
	}
	return nil
}

// withRuntimeClass applies the RuntimeClass's settings. It doesn't overwrite the pod's own values, so that againstRuntimeClass can find conflicts.
func (a *Controller) withRuntimeClass(spec *kube.PodSpec) *kube.PodSpec {
	class := a.runtimeClass(spec)
	if class == nil {
		return spec
	}
	admitted, item := *spec, a.cluster.FindObject("RuntimeClass", spec.RuntimeClassName)
	if len(spec.Overhead) == 0 {
		admitted.Overhead = class.Overhead.PodFixed
		for _, resource := range kube.Keys(admitted.Overhead) {
			a.add(&admitted, item, kube.Addition{Field: kube.AddedOverhead, Key: resource, Value: admitted.Overhead[resource].Text})
		}
	}
	for _, key := range kube.Keys(class.Scheduling.NodeSelector) {
		if _, own := spec.NodeSelector[key]; !own {
			admitted.NodeSelector = admitted.NodeSelector.With(key, class.Scheduling.NodeSelector[key])
			a.add(&admitted, item, kube.Addition{Field: kube.AddedSelector, Key: key, Value: admitted.NodeSelector[key]})
		}
	}
	for _, t := range class.Scheduling.Tolerations {
		if !slices.ContainsFunc(spec.Tolerations, func(own kube.Toleration) bool { return own.String() == t.String() }) {
			admitted.Tolerations = append(slices.Clip(admitted.Tolerations), t)
			a.add(&admitted, item, kube.Addition{Field: kube.AddedToleration, Key: t.String()})
		}
	}
	return &admitted
}

// againstRuntimeClass returns the reason why the RuntimeClass admission plugin rejects a pod, or "".
// If the input has no RuntimeClass at all, it is probably incomplete, so no pod is rejected.
func (a *Controller) againstRuntimeClass(spec *kube.PodSpec) string {
	if spec.RuntimeClassName == "" || !a.cluster.Input.Mentions("RuntimeClass") {
		return ""
	}
	class := a.runtimeClass(spec)
	if class == nil {
		return `pod rejected: RuntimeClass "` + spec.RuntimeClassName + `" not found`
	}
	if !maps.EqualFunc(spec.Overhead, class.Overhead.PodFixed, func(a, b kube.Quantity) bool { return a.Milli == b.Milli }) {
		return "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead"
	}
	for _, key := range kube.Keys(class.Scheduling.NodeSelector) {
		if value := class.Scheduling.NodeSelector[key]; spec.NodeSelector[key] != value {
			return fmt.Sprintf("conflict: runtimeClass.scheduling.nodeSelector[%s] = %s; pod.spec.nodeSelector[%[1]s] = %[3]s",
				key, value, spec.NodeSelector[key])
		}
	}
	return ""
}
