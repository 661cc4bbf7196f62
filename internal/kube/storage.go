package kube

import (
	"cmp"
	"slices"
	"strings"
)

// The access modes.
const (
	ReadWriteOnce    = "ReadWriteOnce"
	ReadWriteOncePod = "ReadWriteOncePod"
	ReadWriteMany    = "ReadWriteMany"
	ReadOnlyMany     = "ReadOnlyMany"
)

// Storage is the resource that a claim requests.
const Storage = "storage"

// Annotations on claims, volumes and classes.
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

// Phase is all that is read of a claim's or a volume's status.
type Phase struct {
	Phase string

	_ struct{} `unread:"*"`
}

// ClaimSpec is what a claim asks for.
type ClaimSpec struct {
	AccessModes      []string `help:"ReadWriteOnce is one node at a time, and ReadWriteOncePod one pod." enum:"ReadWriteOnce ReadWriteOncePod ReadWriteMany ReadOnlyMany"`
	StorageClassName *string  `help:"Left out, it is the default class. Empty, it is none." from:"storageClass"`
	VolumeName       string   `help:"Asks for this very volume." from:"volume"`
	VolumeMode       string   `enum:"Filesystem Block"`
	Selector         *Selector
	Resources        struct {
		Requests ResourceList `from:"storage"`

		_ struct{} `unread:"limits"`
	}
	VolumeAttributesClassName string

	_ struct{} `unread:"dataSource dataSourceRef"`
}

// ClaimTemplate makes a claim for each pod.
type ClaimTemplate struct {
	Metadata Meta
	Spec     ClaimSpec

	_ struct{} `unread:"apiVersion kind status"`
}

// Blank reports whether nothing is known of it, as in the stripped copies of early releases.
func (t *ClaimTemplate) Blank() bool {
	return t == nil || t.Metadata.Name == "" && t.Spec.AccessModes == nil && t.Spec.Resources.Requests == nil
}

// Claim makes one.
func (t *ClaimTemplate) Claim(namespace, name string) *Claim {
	meta := Meta{Name: name, Namespace: namespace, Labels: t.Metadata.Labels, Annotations: t.Metadata.Annotations}
	return &Claim{Header: Header{APIVersion: "v1", Kind: "PersistentVolumeClaim", Metadata: meta}, Spec: t.Spec}
}

// OwnedBy gives it a pod as its controller.
func (c *Claim) OwnedBy(pod string) *Claim {
	c.Metadata.OwnerReferences = []Owner{{APIVersion: "v1", Kind: "Pod", Name: pod, Controller: new(true)}}
	return c
}

// Key is namespace/name.
func (c *Claim) Key() string { return c.Metadata.Namespace + "/" + c.Metadata.Name }

// Class is the name of its class, and whether it states one, if only an empty one.
func (c *Claim) Class() (name string, stated bool) {
	name, stated = c.Metadata.Annotations[AnnotationBetaClass]
	if stated {
		return name, true
	}
	return Or(c.Spec.StorageClassName, ""), c.Spec.StorageClassName != nil
}

// Size is what it requests.
func (c *Claim) Size() Quantity { return c.Spec.Resources.Requests[Storage] }

// Bound reports whether its binding is complete.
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
		ClaimRef         *ClaimRef    `help:"Keeps it for this claim."`
		NodeAffinity     struct {
			Required *NodeSelector `help:"Its pods can run only on these nodes."`
		}
		PersistentVolumeReclaimPolicy string `help:"What becomes of it when its claim is deleted." enum:"Retain Delete Recycle"`
		VolumeAttributesClassName     string
		CSI                           *CSISource
		Disks

		_ struct{} `unread:"mountOptions local hostPath nfs glusterfs cephfs fc flocker flexVolume azureFile quobyte photonPersistentDisk portworxVolume scaleIO storageos"`
	}
	Status Phase
}

// ClaimRef names the claim that has a volume.
type ClaimRef struct {
	Namespace, Name, UID string

	_ struct{} `unread:"*"`
}

// CSISource is a volume of a CSI driver.
type CSISource struct {
	Driver       string `help:"Decides whether it has to be attached to a node." from:"provisioner"`
	VolumeHandle string

	_ struct{} `unread:"*"`
}

// Class is the name of its class.
func (v *PersistentVolume) Class() string {
	if name, stated := v.Metadata.Annotations[AnnotationBetaClass]; stated {
		return name
	}
	return v.Spec.StorageClassName
}

// Size is its capacity.
func (v *PersistentVolume) Size() Quantity { return v.Spec.Capacity[Storage] }

// Driver gives the CSI driver that serves it, and its name there. Both are "" if none does.
func (v *PersistentVolume) Driver() (driver, handle string) {
	if v.Spec.CSI != nil {
		return v.Spec.CSI.Driver, v.Spec.CSI.VolumeHandle
	}
	return v.Spec.Migrated()
}

// Reaches tests its node affinity, in which only labels count.
func (v *PersistentVolume) Reaches(labels Labels) bool {
	required := v.Spec.NodeAffinity.Required
	return required == nil || slices.ContainsFunc(required.NodeSelectorTerms, func(t NodeTerm) bool {
		return len(t.MatchExpressions)+len(t.MatchFields) > 0 && allMatch(t.MatchExpressions, labels)
	})
}

// IsLocal reports whether it is tied to one node.
func (v *PersistentVolume) IsLocal() bool { return v.Hostname() != "" }

// Hostname is that node's, or "".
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

// KeptFor reports whether its claimRef names the claim. A claim written by hand has no UID to tell it from an earlier
// one of its name, so there the phase does.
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

// Holds tests what even a volume that is kept for the claim must have.
func (v *PersistentVolume) Holds(c *Claim) bool {
	const usual = "Filesystem"
	return v.Size().Value >= c.Size().Value && cmp.Or(v.Spec.VolumeMode, usual) == cmp.Or(c.Spec.VolumeMode, usual) &&
		v.Spec.VolumeAttributesClassName == c.Spec.VolumeAttributesClassName && v.Metadata.DeletionTimestamp.IsZero()
}

// Suits reports whether it is free, and is all that the claim asks for.
func (v *PersistentVolume) Suits(c *Claim) bool {
	class, _ := c.Class()
	return v.Spec.ClaimRef == nil && v.Class() == class && cmp.Or(v.Status.Phase, "Available") == "Available" && v.Holds(c) && v.Offers(c) &&
		(c.Spec.Selector == nil || c.Spec.Selector.Matches(v.Metadata.Labels))
}

// Offers reports whether it has all the claim's access modes.
func (v *PersistentVolume) Offers(c *Claim) bool {
	return !slices.ContainsFunc(c.Spec.AccessModes, func(mode string) bool { return !slices.Contains(v.Spec.AccessModes, mode) })
}

// Shared reports whether the access modes let several nodes have a volume at once.
func Shared(modes []string) bool {
	return len(modes) == 0 || slices.Contains(modes, ReadWriteMany) || slices.Contains(modes, ReadOnlyMany)
}

// ZoneLabels are those by which an older volume says where it is. The second of each pair succeeded the first.
var ZoneLabels = [...]string{LabelBetaZone, LabelZone, "failure-domain.beta.kubernetes.io/region", LabelRegion}

// Where is a phrase such as "in zone a" or "on worker-1". It is "" for a volume that any node can use.
func (v *PersistentVolume) Where() string {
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
	values := strings.Join(r.Values, " or ")
	switch {
	case r.Operator != "In":
	case r.Key == LabelHostname:
		return "on " + values
	case strings.HasSuffix(r.Key, "/zone"):
		return "in zone " + values
	case strings.HasSuffix(r.Key, "region"):
		return "in region " + values
	}
	return "on nodes with " + r.String()
}

// OnlyKey is the one label that its node affinity goes by, or "".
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
