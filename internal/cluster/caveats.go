package cluster

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Caveat is a field that could change where a pod goes, and is not modelled.
type Caveat struct{ Path, What string }

// Caveats lists them for a pod. Paths are within the item that Written returns.
func (r *Record) Caveats(p *Pod) (caveats []Caveat) {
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
	if !r.SchedulerConfig().Handles(spec.SchedulerName) {
		caveats = append(caveats, Caveat{path + ".schedulerName",
			"schedulerName " + spec.SchedulerName + ": the default scheduler stands in for it, and if nothing runs under that name the pod stays Pending"})
	}
	return caveats
}

func restartsAll(containers []kube.Container) bool {
	return slices.ContainsFunc(containers, func(c kube.Container) bool {
		return slices.Contains(c.RestartPolicyRules, kube.RestartRule{Action: "RestartAllContainers"})
	})
}
