package kube

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func (v *validation) accessModes(path string, modes []string) {
	if len(modes) == 0 {
		v.Required(path, "at least 1 access mode is required")
	}
	for i, mode := range modes {
		v.OneOf(tree.Index(path, i), mode, ReadOnlyMany, ReadWriteMany, ReadWriteOnce, ReadWriteOncePod)
	}
	if slices.Contains(modes, ReadWriteOncePod) && slices.ContainsFunc(modes, func(mode string) bool { return mode != ReadWriteOncePod }) {
		v.Forbidden(path, "may not use ReadWriteOncePod with other access modes")
	}
}

func (v *validation) size(path string, list ResourceList) {
	if size, stated := list[Storage]; !stated {
		v.Required(path+"[storage]", "")
	} else if size.Value <= 0 {
		v.Invalid(path+"[storage]", size.Text, "must be greater than zero")
	}
}

func validateClaim(v *validation, c *Claim) { v.claimSpec("spec", &c.Spec) }

func (v *validation) claimSpec(path string, spec *ClaimSpec) {
	v.accessModes(path+".accessModes", spec.AccessModes)
	v.size(path+".resources.requests", spec.Resources.Requests)
	v.selector(path+".selector", spec.Selector)
	v.optional(path+".volumeMode", spec.VolumeMode, "Block", "Filesystem")
	if class := Or(spec.StorageClassName, ""); class != "" {
		v.check(path+".storageClassName", class, subdomainFault(class))
	}
}

func (v *validation) volumes(path string, volumes []Volume) {
	for i := range volumes {
		if source := volumes[i].Ephemeral; source != nil && !source.VolumeClaimTemplate.Blank() {
			v.claimSpec(tree.Index(path, i)+".ephemeral.volumeClaimTemplate.spec", &source.VolumeClaimTemplate.Spec)
		}
	}
}

func (v *validation) claimTemplates(set *StatefulSet) {
	const path = "spec.persistentVolumeClaimRetentionPolicy"
	v.optional(path+".whenDeleted", set.Spec.PersistentVolumeClaimRetentionPolicy.WhenDeleted, "Retain", "Delete")
	v.optional(path+".whenScaled", set.Spec.PersistentVolumeClaimRetentionPolicy.WhenScaled, "Retain", "Delete")
	for i := range set.Spec.VolumeClaimTemplates {
		if template := &set.Spec.VolumeClaimTemplates[i]; !template.Blank() && !v.live {
			v.claimSpec(tree.Index("spec.volumeClaimTemplates", i)+".spec", &template.Spec)
		}
	}
}

func validatePersistentVolume(v *validation, volume *PersistentVolume) {
	spec := &volume.Spec
	v.accessModes("spec.accessModes", spec.AccessModes)
	v.size("spec.capacity", spec.Capacity)
	v.optional("spec.volumeMode", spec.VolumeMode, "Block", "Filesystem")
	v.optional("spec.persistentVolumeReclaimPolicy", spec.PersistentVolumeReclaimPolicy, "Delete", "Recycle", "Retain")
	if required := spec.NodeAffinity.Required; required != nil {
		const path = "spec.nodeAffinity.required.nodeSelectorTerms"
		if len(required.NodeSelectorTerms) == 0 {
			v.Required(path, "must have at least one node selector term")
		}
		for i, term := range required.NodeSelectorTerms {
			v.nodeTerm(tree.Index(path, i), term, true)
		}
	}
}

func validateStorageClass(v *validation, class *StorageClass) {
	if class.Provisioner == "" {
		v.Required("provisioner", "")
	}
	v.optional("volumeBindingMode", class.VolumeBindingMode, "Immediate", FirstConsumer)
	v.optional("reclaimPolicy", class.ReclaimPolicy, "Delete", "Retain")
}

// claim rejects changes to a PVC's spec, except to its resources and volume attributes class. An unset class or volume name can also be filled in.
func (u *update) claim() {
	free := []string{"resources", "volumeAttributesClassName"}
	for _, field := range []string{"volumeName", "storageClassName"} {
		if u.before.Get("spec", field) == nil {
			free = append(free, field)
		}
	}
	if u.changes("spec", free...) {
		u.Forbidden("spec", "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims")
	}
}
