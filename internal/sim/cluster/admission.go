package cluster

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Admission is what the API server's plugins do to a new object.
type Admission struct{ *Cluster }

// Admission gives them.
func (c *Cluster) Admission() Admission { return Admission{c} }

// Admit adds what the API server's admission plugins would: the priority and the default tolerations.
func (c Admission) Admit(spec *kube.PodSpec, item *manifest.Item, path string) *kube.PodSpec {
	timings := c.Timings()
	tolerations := taint.WithDefaults(spec.Tolerations, timings.NotReady, timings.Unreachable)
	if len(tolerations) > len(spec.Tolerations) {
		c.gaveDefaults = true
	} else if spec.Priority != nil && spec.PreemptionPolicy != "" {
		return spec
	}
	admitted := *spec
	admitted.Tolerations = tolerations
	priority, builtIn := kube.BuiltInPriority(spec.PriorityClassName)
	class := c.priorityClass(spec.PriorityClassName)
	switch {
	case class != nil:
		priority, admitted.PriorityClassName = class.Value, class.Metadata.Name
		admitted.PreemptionPolicy = cmp.Or(spec.PreemptionPolicy, class.PreemptionPolicy)
	case !builtIn && spec.PriorityClassName != "" && spec.Priority == nil:
		c.Note(item, problem.Warning, problem.MissingPriorityClass, path+".priorityClassName",
			"no PriorityClass with name %s was found. Priority 0 is assumed; a cluster without that class refuses the pod. Paste the class too.",
			spec.PriorityClassName)
	}
	if spec.Priority == nil {
		admitted.Priority = &priority
	}
	admitted.PreemptionPolicy = cmp.Or(admitted.PreemptionPolicy, "PreemptLowerPriority")
	return &admitted
}

// priorityClass finds a class by name. No name means the global default, and the lowest if there are several.
func (c Admission) priorityClass(name string) (found *kube.PriorityClass) {
	for _, item := range c.Objects("PriorityClass") {
		class := item.Object.(*kube.PriorityClass)
		if class.Metadata.Name == name || name == "" && class.GlobalDefault && (found == nil || class.Value < found.Value) {
			found = class
		}
	}
	return found
}

// PassesPriority refuses a new pod that sets what only its class may, and a second default class.
// A workload is let through with a warning, since it is its pods that a cluster refuses.
func (c Admission) PassesPriority(item *manifest.Item) bool {
	if item.Object.Head().Metadata.Live() {
		return true
	}
	if class, isClass := item.Object.(*kube.PriorityClass); isClass {
		other := c.priorityClass("")
		second := class.GlobalDefault && other != nil && other.ID() != class.ID()
		if second {
			c.Note(item, problem.Error, problem.Refused, "globalDefault", "PriorityClass %s is already marked as default. Only one default can exist.", other.Metadata.Name)
		}
		return !second
	}
	spec, path := kube.SpecOf(item.Object)
	pod, isPod := item.Object.(*kube.Pod)
	if spec == nil || spec.Priority == nil && spec.PreemptionPolicy == "" || isPod && pod.Status.Phase != "" {
		return true
	}
	class := c.priorityClass(spec.PriorityClassName)
	if class == nil && spec.PriorityClassName != "" { // too little is known
		return true
	}
	class, severity := cmp.Or(class, &kube.PriorityClass{}), problem.Warning
	if isPod {
		severity = problem.Error
	}
	const refusal = "the %s (%v) must not be provided in pod spec; priority admission controller computed %v from the given PriorityClass name. " +
		"Set it in a PriorityClass, and name that in priorityClassName."
	switch policy := cmp.Or(class.PreemptionPolicy, "PreemptLowerPriority"); {
	case kube.Or(spec.Priority, class.Value) != class.Value:
		c.Note(item, severity, problem.Refused, path+".priority", refusal, "integer value of priority", *spec.Priority, class.Value)
	case cmp.Or(spec.PreemptionPolicy, policy) != policy:
		c.Note(item, severity, problem.Refused, path+".preemptionPolicy", refusal, "string value of PreemptionPolicy", spec.PreemptionPolicy, policy)
	default:
		return true
	}
	return !isPod
}

// PassesGate refuses Gt and Lt where the feature gate is off, and otherwise says that real clusters have it so.
func (c Admission) PassesGate(item *manifest.Item) bool {
	spec, path := kube.SpecOf(item.Object)
	if spec == nil {
		return true
	}
	faults := kube.ComparisonFaults(path, spec)
	if len(faults) == 0 {
		return true
	}
	if c.Matcher.Comparisons {
		c.Note(nil, problem.Note, problem.FeatureGate, "",
			"Gt and Lt tolerations need the alpha feature gate %s, new in 1.35. It is on here; real clusters have it off by default.", scenario.Gate)
		return true
	}
	if item.Object.Head().Metadata.Live() {
		c.Note(item, problem.Warning, problem.FeatureGate, faults[0].Path, "With the feature gate %s off, this toleration matches nothing.", scenario.Gate)
		return true
	}
	for _, fault := range faults {
		c.Note(item, fault.Severity, fault.Code, fault.Path, "%s. The feature gate %s is off.", fault.Message, scenario.Gate)
	}
	return false
}
