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
	item, path := r.Written(p)
	if r.sourceOf(p) == kube.FromTable && item.Kind == "Pod" {
		caveats = append(caveats, Caveat{path, "its owner and its placement rules, which a table's row does not show"})
	}
	if what := r.volumeCaveat(p); what != "" {
		caveats = append(caveats, Caveat{path + ".volumes", what})
	}
	if len(spec.ResourceClaims) > 0 {
		caveats = append(caveats, Caveat{path + ".resourceClaims", "resourceClaims"})
	}
	if spec.RuntimeClassName != "" && !r.Input.Mentions("RuntimeClass") && r.Root(p).Object != nil && (p.Item == nil || !p.Meta.Live()) {
		caveats = append(caveats, Caveat{path + ".runtimeClassName", "the overhead and node selector of runtimeClassName " + spec.RuntimeClassName + ", which is not in the text"})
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

func (r *Record) volumeCaveat(p *Pod) string {
	const nameless = "claims whose names this copy of the text lacks, and which often tie a pod to one zone"
	set, isSet := r.Workloads[p.Owner].Object.(*kube.StatefulSet)
	if isSet && slices.ContainsFunc(set.Spec.VolumeClaimTemplates, func(t kube.ClaimTemplate) bool { return t.Blank() }) {
		return nameless
	}
	for i := range p.Shape.Spec.Volumes {
		switch v := &p.Shape.Spec.Volumes[i]; {
		case (v.PersistentVolumeClaim != nil || v.Ephemeral != nil) && v.ClaimName(p.ShortName()) == "":
			return nameless
		case v.Disks != kube.Disks{}:
			return "where the inline disk " + v.Name + " is, and the wait for another node to let go of it"
		}
	}
	for name, claim := range r.ClaimsOf(p, min(p.Bound, r.Now)) {
		if claim == nil || claim.Volume == None {
			continue
		}
		v := r.Volumes[claim.Volume]
		driver, _ := v.Driver()
		provisioner, known := kube.FindProvisioner(driver, nil)
		if v.Item != nil && !v.Metadata.Live() && known && provisioner.Reach != kube.Anywhere && v.Where() == "" {
			return "where the volume " + v.Metadata.Name + " is: " + driver + " ties it to some nodes, and it has no nodeAffinity"
		}
		if item := r.FindObject("CSIDriver", driver); item != nil && item.Object.(*kube.CSIDriver).Spec.StorageCapacity && v.Item == nil && claim.BoundAt == p.Bound {
			return "whether a node has enough free storage for " + name + " (CSIStorageCapacity)"
		}
	}
	return ""
}

func (r *Record) sourceOf(p *Pod) kube.Origin {
	if item, _ := r.Written(p); item != nil && item.Object != nil {
		return item.Object.Head().Metadata.Origin
	}
	return kube.FromManifest
}

// IsPartial reports whether the pod's spec, or its node, is known only from a description or a table.
func (r *Record) IsPartial(p *Pod) bool {
	if p.Node != None {
		if item := r.Nodes[p.Node].Item; item != nil && item.Object.Head().Metadata.Origin == kube.FromTable {
			return true
		}
	}
	return r.sourceOf(p) == kube.FromDescription || r.sourceOf(p) == kube.FromTable
}
