package sim

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/scenario"
	"github.com/kubewhen/kubewhen/internal/taint"
)

// admit adds what the API server's admission plugins would: the priority and the default tolerations.
func (r *Run) admit(spec *kube.PodSpec, item *manifest.Item, path string) *kube.PodSpec {
	timings := r.Timings()
	tolerations := taint.WithDefaults(spec.Tolerations, timings.NotReady, timings.Unreachable)
	if len(tolerations) > len(spec.Tolerations) {
		r.gaveDefaults = true
	} else if spec.Priority != nil && spec.PreemptionPolicy != "" {
		return spec
	}
	admitted := *spec
	admitted.Tolerations = tolerations
	priority, builtIn := kube.BuiltInPriority(spec.PriorityClassName)
	class := r.priorityClass(spec.PriorityClassName)
	switch {
	case class != nil:
		priority = class.Value
		admitted.PreemptionPolicy = cmp.Or(spec.PreemptionPolicy, class.PreemptionPolicy)
	case !builtIn && spec.PriorityClassName != "" && spec.Priority == nil:
		r.note(item, problem.Warning, "missing-priority-class", path+".priorityClassName",
			"no PriorityClass with name %s was found. Priority 0 is assumed; a cluster without that class refuses the pod. Paste the class too.", spec.PriorityClassName)
	}
	if spec.Priority == nil {
		admitted.Priority = &priority
	}
	admitted.PreemptionPolicy = cmp.Or(admitted.PreemptionPolicy, "PreemptLowerPriority")
	return &admitted
}

// priorityClass finds a class by name. No name means the global default, and the lowest if there are several.
func (r *Run) priorityClass(name string) (found *kube.PriorityClass) {
	for _, class := range r.classes {
		if class.Metadata.Name == name || name == "" && class.GlobalDefault && (found == nil || class.Value < found.Value) {
			found = class
		}
	}
	return found
}

// passesGate refuses Gt and Lt where the feature gate is off, and otherwise says that real clusters have it so.
func (r *Run) passesGate(item *manifest.Item) bool {
	spec, path := kube.SpecOf(item.Object)
	if spec == nil {
		return true
	}
	faults := kube.ComparisonFaults(path, spec)
	if len(faults) == 0 {
		return true
	}
	if r.Matcher.Comparisons {
		r.note(nil, problem.Note, "feature-gate", "", "Gt and Lt tolerations need the alpha feature gate %s, new in 1.35. It is on here; real clusters have it off by default.", scenario.Gate)
		return true
	}
	if item.Object.Head().Metadata.Live() {
		r.note(item, problem.Warning, "feature-gate", faults[0].Path, "With the feature gate %s off, this toleration matches nothing.", scenario.Gate)
		return true
	}
	for _, fault := range faults {
		r.note(item, fault.Severity, fault.Code, fault.Path, "%s. The feature gate %s is off.", fault.Message, scenario.Gate)
	}
	return false
}

// Caveat is a field that could change where a pod goes, and is not modelled.
type Caveat struct{ Path, What string }

// Caveats lists them for a pod. Paths are within the item that Written returns.
func (r *Run) Caveats(p *Pod) (caveats []Caveat) {
	spec := p.Shape.Spec
	_, path := r.Written(p)
	if set, ok := r.Workloads[p.Owner].Object.(*kube.StatefulSet); ok && len(set.Spec.VolumeClaimTemplates) > 0 && p.Item == nil {
		caveats = append(caveats, Caveat{"spec.volumeClaimTemplates", "persistent volumes (volumeClaimTemplates), which often tie a pod to one zone"})
	}
	if slices.ContainsFunc(spec.Volumes, func(v kube.Volume) bool { return v.PersistentVolumeClaim != nil || v.Ephemeral != nil }) {
		caveats = append(caveats, Caveat{path + ".volumes", "persistent volumes (persistentVolumeClaim), which often tie a pod to one zone"})
	}
	if len(spec.ResourceClaims) > 0 {
		caveats = append(caveats, Caveat{path + ".resourceClaims", "resourceClaims"})
	}
	if spec.RuntimeClassName != "" && (p.Item == nil || !p.Item.Object.Head().Metadata.Live()) {
		caveats = append(caveats, Caveat{path + ".runtimeClassName", "the overhead and node selector of runtimeClassName " + spec.RuntimeClassName})
	}
	if restartsAll(spec.InitContainers) || restartsAll(spec.Containers) {
		caveats = append(caveats, Caveat{path + ".containers", "RestartAllContainers, which only a node that declares that feature can run"})
	}
	if spec.SchedulingGroup != nil {
		caveats = append(caveats, Caveat{path + ".schedulingGroup", "gang scheduling (schedulingGroup)"})
	}
	if !r.scheduler.cluster.Handles(p.Shape) {
		caveats = append(caveats, Caveat{path + ".schedulerName", "schedulerName " + spec.SchedulerName + ": the default scheduler stands in for it, and if nothing runs under that name the pod stays Pending"})
	}
	return caveats
}

func restartsAll(containers []kube.Container) bool {
	return slices.ContainsFunc(containers, func(c kube.Container) bool {
		return slices.Contains(c.RestartPolicyRules, kube.RestartRule{Action: "RestartAllContainers"})
	})
}
