package kube

import (
	"cmp"
	"github.com/kubewhen/kubewhen/internal/text/words"
	"slices"
	"strings"
)

// These are the access modes.
const (
	ReadWriteOnce    = "ReadWriteOnce"
	ReadWriteOncePod = "ReadWriteOncePod"
	ReadWriteMany    = "ReadWriteMany"
	ReadOnlyMany     = "ReadOnlyMany"
)

// Storage is the resource that a PVC requests.
const Storage = "storage"

// These annotations appear on PVCs, PersistentVolumes and StorageClasses.
const (
	AnnotationBound        = "pv.kubernetes.io/bind-completed"
	AnnotationSelectedNode = "volume.kubernetes.io/selected-node"
	AnnotationProvisioner  = "volume.kubernetes.io/storage-provisioner"
	AnnotationBetaClass    = "volume.beta.kubernetes.io/storage-class"
	AnnotationDefaultClass = "storageclass.kubernetes.io/is-default-class"
	AnnotationBetaDefault  = "storageclass.beta.kubernetes.io/is-default-class"
)

// Claim is a PersistentVolumeClaim.
type Claim struct {
	Header
	Spec   ClaimSpec
	Status Phase
}

// Phase is the only part of a PVC's or a volume's status that is read.
type Phase struct {
	Phase string

	_ struct{} `unread:"*"`
}

// ClaimSpec is a PVC's spec.
type ClaimSpec struct {
	AccessModes      []string `help:"<ReadWriteOnce> allows one node at a time to use the volume. <ReadWriteOncePod> allows only one pod." enum:"ReadWriteOnce ReadWriteOncePod ReadWriteMany ReadOnlyMany"`
	StorageClassName *string  `help:"If this is omitted, the default StorageClass is used. An empty string means no class." from:"storageClass"`
	VolumeName       string   `help:"Binds the PVC to this specific PersistentVolume." from:"volume"`
	VolumeMode       string   `enum:"Filesystem Block"`
	Selector         *Selector
	Resources        struct {
		Requests ResourceList `from:"storage"`

		_ struct{} `unread:"limits"`
	}
	VolumeAttributesClassName string

	_ struct{} `unread:"dataSource dataSourceRef"`
}

// ClaimTemplate is the template from which each pod gets its own PVC.
type ClaimTemplate struct {
	Metadata Meta
	Spec     ClaimSpec

	_ struct{} `unread:"apiVersion kind status"`
}

// Blank reports whether the template has no content, as in stripped copies that early releases made.
func (t *ClaimTemplate) Blank() bool {
	return t == nil || t.Metadata.Name == "" && t.Spec.AccessModes == nil && t.Spec.Resources.Requests == nil
}

// Claim creates a PVC from the template.
func (t *ClaimTemplate) Claim(namespace, name string) *Claim {
	meta := Meta{Name: name, Namespace: namespace, Labels: t.Metadata.Labels, Annotations: t.Metadata.Annotations}
	return &Claim{Header: Header{APIVersion: "v1", Kind: "PersistentVolumeClaim", Metadata: meta}, Spec: t.Spec}
}

// OwnedBy makes a pod the PVC's controller.
func (c *Claim) OwnedBy(pod string) *Claim {
	c.Metadata.OwnerReferences = []Owner{{APIVersion: "v1", Kind: "Pod", Name: pod, Controller: new(true)}}
	return c
}

// Key returns namespace/name.
func (c *Claim) Key() string { return c.Metadata.Namespace + "/" + c.Metadata.Name }

// Class returns the name of the PVC's StorageClass, and whether the PVC sets one. An empty name counts as set.
func (c *Claim) Class() (name string, stated bool) {
	name, stated = c.Metadata.Annotations[AnnotationBetaClass]
	if stated {
		return name, true
	}
	return Or(c.Spec.StorageClassName, ""), c.Spec.StorageClassName != nil
}

// Size returns the storage that the PVC requests.
func (c *Claim) Size() Quantity { return c.Spec.Resources.Requests[Storage] }

// Bound reports whether the PVC's binding is complete.
func (c *Claim) Bound() bool {
	_, complete := c.Metadata.Annotations[AnnotationBound]
	return complete && c.Spec.VolumeName != ""
}

// PersistentVolume is a v1 PersistentVolume.
type PersistentVolume struct {
	Header
	Spec struct {
		Capacity         ResourceList `from:"storage"`
		AccessModes      []string     `enum:"ReadWriteOnce ReadWriteOncePod ReadWriteMany ReadOnlyMany"`
		StorageClassName string       `from:"storageClass"`
		VolumeMode       string       `enum:"Filesystem Block"`
		ClaimRef         *ClaimRef    `help:"Reserves the volume for this PVC."`
		NodeAffinity     struct {
			Required *NodeSelector `help:"Pods that use this volume can run only on matching nodes."`
		}
		PersistentVolumeReclaimPolicy string `help:"What happens to the volume when its PVC is deleted." enum:"Retain Delete Recycle"`
		VolumeAttributesClassName     string
		CSI                           *CSISource
		Disks

		_ struct{} `unread:"mountOptions local hostPath nfs glusterfs cephfs fc flocker flexVolume azureFile quobyte photonPersistentDisk portworxVolume scaleIO storageos"`
	}
	Status Phase
}

// ClaimRef names the PVC that a volume is bound to or reserved for.
type ClaimRef struct {
	Namespace, Name, UID string

	_ struct{} `unread:"*"`
}

// CSISource is a volume of a CSI driver.
type CSISource struct {
	Driver       string `help:"The CSI driver. It determines whether the volume must be attached to a node." from:"provisioner"`
	VolumeHandle string

	_ struct{} `unread:"*"`
}

// Class returns the name of the volume's StorageClass.
func (v *PersistentVolume) Class() string {
	if name, stated := v.Metadata.Annotations[AnnotationBetaClass]; stated {
		return name
	}
	return v.Spec.StorageClassName
}

// Size returns the volume's capacity.
func (v *PersistentVolume) Size() Quantity { return v.Spec.Capacity[Storage] }

// Driver returns the volume's CSI driver and volume handle. Both are "" if no CSI driver serves the volume.
func (v *PersistentVolume) Driver() (driver, handle string) {
	if v.Spec.CSI != nil {
		return v.Spec.CSI.Driver, v.Spec.CSI.VolumeHandle
	}
	return v.Spec.Migrated()
}

// Reaches reports whether a node matches the volume's node affinity. Only labels are compared.
func (v *PersistentVolume) Reaches(labels Labels) bool {
	required := v.Spec.NodeAffinity.Required
	return required == nil || slices.ContainsFunc(required.NodeSelectorTerms, func(t NodeTerm) bool {
		return len(t.MatchExpressions)+len(t.MatchFields) > 0 && allMatch(t.MatchExpressions, labels)
	})
}

// IsLocal reports whether the volume is tied to one node.
func (v *PersistentVolume) IsLocal() bool { return v.Hostname() != "" }

// Hostname returns the hostname of the one node that the volume is tied to, or "".
func (v *PersistentVolume) Hostname() string {
	if required := v.Spec.NodeAffinity.Required; required != nil && len(required.NodeSelectorTerms) == 1 {
		for _, r := range required.NodeSelectorTerms[0].MatchExpressions {
			if r.Key == LabelHostname && r.Operator == "In" && len(r.Values) == 1 {
				return r.Values[0]
			}
		}
	}
	return ""
}

// KeptFor reports whether the volume's claimRef names the PVC. A manually written PVC has no UID to distinguish it from an earlier PVC of the same
// name, so in that case the volume's phase decides.
func (v *PersistentVolume) KeptFor(c *Claim) bool {
	ref, meta := v.Spec.ClaimRef, &c.Metadata
	if ref == nil || ref.Name != meta.Name || ref.Namespace != meta.Namespace {
		return false
	}
	if meta.UID == "" {
		return v.Status.Phase != "Released"
	}
	return ref.UID == "" || ref.UID == meta.UID
}

// Holds checks the requirements that apply even to a volume that is reserved for the PVC, such as size and volume mode.
func (v *PersistentVolume) Holds(c *Claim) bool {
	const usual = "Filesystem"
	return v.Size().Value >= c.Size().Value && cmp.Or(v.Spec.VolumeMode, usual) == cmp.Or(c.Spec.VolumeMode, usual) &&
		v.Spec.VolumeAttributesClassName == c.Spec.VolumeAttributesClassName && v.Metadata.DeletionTimestamp.IsZero()
}

// Suits reports whether the volume is available and meets all of the PVC's requirements.
func (v *PersistentVolume) Suits(c *Claim) bool {
	class, _ := c.Class()
	return v.Spec.ClaimRef == nil && v.Class() == class && cmp.Or(v.Status.Phase, "Available") == "Available" && v.Holds(c) && v.Offers(c) &&
		(c.Spec.Selector == nil || c.Spec.Selector.Matches(v.Metadata.Labels))
}

// Offers reports whether the volume supports all of the PVC's access modes.
func (v *PersistentVolume) Offers(c *Claim) bool {
	return !slices.ContainsFunc(c.Spec.AccessModes, func(mode string) bool { return !slices.Contains(v.Spec.AccessModes, mode) })
}

// Shared reports whether the access modes let several nodes use a volume at the same time.
func Shared(modes []string) bool {
	return len(modes) == 0 || slices.Contains(modes, ReadWriteMany) || slices.Contains(modes, ReadOnlyMany)
}

// ZoneLabels are the labels that give the location of an older volume. Each beta label is followed by the label that replaced it.
var ZoneLabels = [...]string{LabelBetaZone, LabelZone, "failure-domain.beta.kubernetes.io/region", LabelRegion}

// Where returns a phrase such as "in zone a" or "on worker-1", or "" for a volume that any node can use. The phrase is also a value in reports, so
// it has no code type.
func (v *PersistentVolume) Where() string { return words.Plain(v.Location()) }

// Location is Where for a sentence, with the names marked as code.
func (v *PersistentVolume) Location() string {
	var places []string
	for _, term := range Or(v.Spec.NodeAffinity.Required, NodeSelector{}).NodeSelectorTerms {
		var demands []string
		for _, r := range term.MatchExpressions {
			demands = append(demands, place(r))
		}
		places = append(places, strings.Join(demands, " and "))
	}
	for _, key := range ZoneLabels {
		if value, found := v.Metadata.Labels[key]; found && places == nil {
			places = append(places, place(Requirement{Key: key, Operator: "In", Values: strings.Split(value, "__")}))
		}
	}
	return strings.Join(places, " or ")
}

func place(r Requirement) string {
	values := strings.Join(words.Codes(r.Values), " or ")
	switch {
	case r.Operator != "In":
	case r.Key == LabelHostname:
		return "on " + values
	case strings.HasSuffix(r.Key, "/zone"):
		return "in zone " + values
	case strings.HasSuffix(r.Key, "region"):
		return "in region " + values
	}
	return "on nodes with " + words.Code(r.String())
}

// OnlyKey returns the label that the volume's node affinity uses, or "" unless it uses exactly one.
func (v *PersistentVolume) OnlyKey() (key string) {
	for _, term := range Or(v.Spec.NodeAffinity.Required, NodeSelector{}).NodeSelectorTerms {
		for _, r := range term.MatchExpressions {
			if key != "" && key != r.Key {
				return ""
			}
			key = r.Key
		}
	}
	return key
}

// AsPod returns the spec of a pod that selects the nodes that can use the volume.
func (v *PersistentVolume) AsPod() *PodSpec {
	return &PodSpec{Affinity: &Affinity{NodeAffinity: &NodeAffinity{Required: v.Spec.NodeAffinity.Required}}}
}
