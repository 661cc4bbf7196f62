package admission

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// setPriority fills in the priority and the preemption policy of a new pod, from its PriorityClass.
func (a *Controller) setPriority(spec *kube.PodSpec, item *manifest.Item, path string) {
	priority, builtIn := kube.BuiltInPriority(spec.PriorityClassName)
	switch class := a.priorityClass(spec.PriorityClassName); {
	case class != nil:
		if spec.PriorityClassName == "" && spec.Priority == nil {
			a.add(spec, a.cluster.FindObject("PriorityClass", class.Metadata.Name), kube.Addition{Field: kube.AddedPriority, Value: strconv.FormatInt(class.Value, 10)})
		}
		priority, spec.PriorityClassName = class.Value, class.Metadata.Name
		spec.PreemptionPolicy = cmp.Or(spec.PreemptionPolicy, class.PreemptionPolicy)
	case !builtIn && spec.PriorityClassName != "" && spec.Priority == nil && !a.listsClasses():
		a.cluster.Note(item, problem.Warning, problem.MissingPriorityClass, path+".priorityClassName",
			"no PriorityClass with name %s was found. The simulation assumes priority 0, but a real cluster without that class rejects the pod. "+
				"Add the PriorityClass to your YAML.",
			spec.PriorityClassName)
	}
	if spec.Priority == nil {
		spec.Priority = &priority
	}
	spec.PreemptionPolicy = cmp.Or(spec.PreemptionPolicy, "PreemptLowerPriority")
}

// listsClasses reports whether the input has PriorityClasses from a live cluster. It is then assumed to have all of them.
func (a *Controller) listsClasses() bool {
	return slices.ContainsFunc(a.cluster.Objects("PriorityClass"), func(item *manifest.Item) bool { return item.Object.Head().Metadata.Live() })
}

// withoutClass returns the API server's error for a pod that names a PriorityClass that the cluster doesn't have, or "".
func (a *Controller) withoutClass(spec *kube.PodSpec) string {
	name := spec.PriorityClassName
	if _, builtIn := kube.BuiltInPriority(name); builtIn || name == "" || a.priorityClass(name) != nil || !a.listsClasses() {
		return ""
	}
	return "no PriorityClass with name " + name + " was found"
}

// priorityClass finds a class by name. An empty name finds the global default, or the one with the lowest value if there are several.
func (a *Controller) priorityClass(name string) (found *kube.PriorityClass) {
	for _, item := range a.cluster.Objects("PriorityClass") {
		class := item.Object.(*kube.PriorityClass)
		if class.Metadata.Name == name || name == "" && class.GlobalDefault && (found == nil || class.Value < found.Value) {
			found = class
		}
	}
	return found
}

// PassesPriority rejects a new pod whose priority fields disagree with its PriorityClass. It also rejects a second default class.
// A workload gets only a warning, because a real cluster accepts the workload and rejects its pods.
func (a *Controller) PassesPriority(item *manifest.Item) bool {
	if item.Object.Head().Metadata.Live() {
		return true
	}
	if class, isClass := item.Object.(*kube.PriorityClass); isClass {
		other := a.priorityClass("")
		second := class.GlobalDefault && other != nil && other.ID() != class.ID()
		if second {
			a.cluster.Note(item, problem.Error, problem.Refused, "globalDefault",
				"PriorityClass %s is already marked as default. Only one default can exist.", other.Metadata.Name)
		}
		return !second
	}
	spec, path := kube.SpecOf(item.Object)
	pod, isPod := item.Object.(*kube.Pod)
	if spec == nil || spec.Priority == nil && spec.PreemptionPolicy == "" || isPod && pod.Status.Phase != "" {
		return true
	}
	class := a.priorityClass(spec.PriorityClassName)
	if class == nil && spec.PriorityClassName != "" { // The class isn't in the input, so there is nothing to compare with.
		return true
	}
	class, severity := cmp.Or(class, &kube.PriorityClass{}), problem.Warning
	if isPod {
		severity = problem.Error
	}
	const refusal = "the %s (%v) must not be provided in pod spec; priority admission controller computed %v from the given PriorityClass name. " +
		"Set the value in a PriorityClass instead, and refer to that class with `priorityClassName`."
	switch policy := cmp.Or(class.PreemptionPolicy, "PreemptLowerPriority"); {
	case kube.Or(spec.Priority, class.Value) != class.Value:
		a.cluster.Note(item, severity, problem.Refused, path+".priority", refusal, "integer value of priority", *spec.Priority, class.Value)
	case cmp.Or(spec.PreemptionPolicy, policy) != policy:
		a.cluster.Note(item, severity, problem.Refused, path+".preemptionPolicy", refusal, "string value of PreemptionPolicy", spec.PreemptionPolicy, policy)
	default:
		return true
	}
	return !isPod
}
