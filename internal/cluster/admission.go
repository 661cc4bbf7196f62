package cluster

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/scenario"
	"github.com/kubewhen/kubewhen/internal/taint"
)

// Admit adds what the API server's admission plugins would: the priority and the default tolerations.
func (c *Cluster) Admit(spec *kube.PodSpec, item *manifest.Item, path string) *kube.PodSpec {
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
		priority = class.Value
		admitted.PreemptionPolicy = cmp.Or(spec.PreemptionPolicy, class.PreemptionPolicy)
	case !builtIn && spec.PriorityClassName != "" && spec.Priority == nil:
		c.Note(item, problem.Warning, "missing-priority-class", path+".priorityClassName",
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
func (c *Cluster) priorityClass(name string) (found *kube.PriorityClass) {
	for _, object := range c.Objects("PriorityClass") {
		class := object.(*kube.PriorityClass)
		if class.Metadata.Name == name || name == "" && class.GlobalDefault && (found == nil || class.Value < found.Value) {
			found = class
		}
	}
	return found
}

// PassesGate refuses Gt and Lt where the feature gate is off, and otherwise says that real clusters have it so.
func (c *Cluster) PassesGate(item *manifest.Item) bool {
	spec, path := kube.SpecOf(item.Object)
	if spec == nil {
		return true
	}
	faults := kube.ComparisonFaults(path, spec)
	if len(faults) == 0 {
		return true
	}
	if c.Matcher.Comparisons {
		c.Note(nil, problem.Note, "feature-gate", "",
			"Gt and Lt tolerations need the alpha feature gate %s, new in 1.35. It is on here; real clusters have it off by default.", scenario.Gate)
		return true
	}
	if item.Object.Head().Metadata.Live() {
		c.Note(item, problem.Warning, "feature-gate", faults[0].Path, "With the feature gate %s off, this toleration matches nothing.", scenario.Gate)
		return true
	}
	for _, fault := range faults {
		c.Note(item, fault.Severity, fault.Code, fault.Path, "%s. The feature gate %s is off.", fault.Message, scenario.Gate)
	}
	return false
}
