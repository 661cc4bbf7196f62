package kube

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Volume has the volume sources that affect scheduling or a drain.
type Volume struct {
	Name                  string
	EmptyDir              *EmptyDir
	PersistentVolumeClaim *ClaimSource
	Ephemeral             *EphemeralSource `help:"Creates a PVC for this pod, which is deleted along with the pod."`
	Image                 *ImageVolume
	Disks

	_ struct{} `unread:"*"`
}

// EmptyDir is a pod's scratch space.
type EmptyDir struct {
	Medium    string    `help:"With <Memory>, the volume's contents count as the pod's memory usage instead of its disk usage."`
	SizeLimit *Quantity `help:"The kubelet evicts a pod that uses more than this. Set the simulated usage with the <kubewhen/usage> annotation, such as <emptyDir/NAME=2Gi>."`

	_ struct{} `unread:"*"`
}

// ClaimSource names an existing PVC.
type ClaimSource struct {
	ClaimName string `from:"claim"`

	_ struct{} `unread:"readOnly"`
}

// EphemeralSource describes a PVC that is created for the pod.
type EphemeralSource struct{ VolumeClaimTemplate *ClaimTemplate }

// ImageVolume is an image mounted as a volume.
type ImageVolume struct {
	Reference string

	_ struct{} `unread:"pullPolicy"`
}

// ClaimName returns the name of the PVC that the volume uses in the given pod, or "".
func (v *Volume) ClaimName(pod string) string {
	switch {
	case v.PersistentVolumeClaim != nil:
		return v.PersistentVolumeClaim.ClaimName
	case v.Ephemeral != nil && !v.Ephemeral.VolumeClaimTemplate.Blank():
		return pod + "-" + v.Name
	}
	return ""
}

// UsesClaim reports whether one of the pod's volumes names that PVC.
func (s *PodSpec) UsesClaim(name string) bool {
	return slices.ContainsFunc(s.Volumes, func(v Volume) bool {
		return v.PersistentVolumeClaim != nil && v.PersistentVolumeClaim.ClaimName == name
	})
}

// HasStorage reports whether any of the pod's volumes is a PVC or a block device.
func (s *PodSpec) HasStorage() bool {
	for i := range s.Volumes {
		if v := &s.Volumes[i]; v.PersistentVolumeClaim != nil || v.Ephemeral != nil || v.Disks != (Disks{}) {
			return true
		}
	}
	return false
}

// Disks are the block devices that a pod or a PersistentVolume can name directly.
type Disks struct {
	AWSElasticBlockStore, Cinder *struct {
		VolumeID string

		_ struct{} `unread:"*"`
	}
	GCEPersistentDisk *struct {
		PDName   string
		ReadOnly bool

		_ struct{} `unread:"*"`
	}
	AzureDisk *struct {
		DiskURI string

		_ struct{} `unread:"*"`
	}
	ISCSI *struct {
		IQN      string
		ReadOnly bool

		_ struct{} `unread:"*"`
	}
	RBD *struct {
		Monitors    []string
		Pool, Image string
		ReadOnly    bool

		_ struct{} `unread:"*"`
	}
	VsphereVolume *Present
}

// Migrated returns the CSI driver that replaced the device's in-tree plugin, and the volume handle. The device counts against that driver's limit
// on a node.
func (d *Disks) Migrated() (driver, handle string) {
	switch {
	case d.AWSElasticBlockStore != nil:
		id := d.AWSElasticBlockStore.VolumeID
		return driverEBS, id[strings.LastIndexByte(id, '/')+1:]
	case d.GCEPersistentDisk != nil:
		return driverPD, d.GCEPersistentDisk.PDName
	case d.AzureDisk != nil:
		return driverAzure, d.AzureDisk.DiskURI
	case d.Cinder != nil:
		return driverCinder, d.Cinder.VolumeID
	}
	return "", ""
}

// Exclusive reports whether two pods on the same node could conflict over the device.
func (d *Disks) Exclusive() bool {
	return d.AWSElasticBlockStore != nil || d.GCEPersistentDisk != nil || d.ISCSI != nil || d.RBD != nil
}

// Conflicts reports whether two volumes use the same device in a way that one node doesn't allow.
func (d *Disks) Conflicts(other *Disks) bool {
	switch {
	case d.AWSElasticBlockStore != nil && other.AWSElasticBlockStore != nil:
		return d.AWSElasticBlockStore.VolumeID == other.AWSElasticBlockStore.VolumeID
	case d.GCEPersistentDisk != nil && other.GCEPersistentDisk != nil:
		a, b := d.GCEPersistentDisk, other.GCEPersistentDisk
		return a.PDName == b.PDName && (!a.ReadOnly || !b.ReadOnly)
	case d.ISCSI != nil && other.ISCSI != nil:
		return d.ISCSI.IQN == other.ISCSI.IQN && (!d.ISCSI.ReadOnly || !other.ISCSI.ReadOnly)
	case d.RBD != nil && other.RBD != nil:
		a, b := d.RBD, other.RBD
		return cmp.Or(a.Pool, "rbd") == cmp.Or(b.Pool, "rbd") && a.Image == b.Image && (!a.ReadOnly || !b.ReadOnly) &&
			slices.ContainsFunc(a.Monitors, func(monitor string) bool { return slices.Contains(b.Monitors, monitor) })
	}
	return false
}

// VolumeVerdict records what the scheduler's message in a pod condition says about the pod's PVCs. The rest of the message is discarded.
// It is used when a dump doesn't include the PVCs themselves.
type VolumeVerdict struct {
	Elsewhere         int16 // This is the number of nodes that a bound volume ruled out.
	Unbound, NotFound bool
}

const saysElsewhere, saysUnbound = " node(s) had volume node affinity conflict", "pod has unbound immediate PersistentVolumeClaims"

// Decode recognizes the scheduler's wording in every Kubernetes release.
func (v *VolumeVerdict) Decode(n *tree.Node) error {
	if !strings.Contains(n.Text, "olume") {
		return nil
	}
	v.Unbound, v.NotFound = strings.Contains(n.Text, saysUnbound), strings.Contains(n.Text, "persistentvolumeclaim") && strings.Contains(n.Text, " not found")
	for _, wording := range []string{saysElsewhere, " node(s) didn't match PersistentVolume's node affinity", " node(s) had no available volume zone"} {
		if before, _, found := strings.Cut(n.Text, wording); found {
			count, _ := ParseDecimal(before[strings.LastIndexByte(before, ' ')+1:])
			v.Elsewhere += int16(count)
		}
	}
	return nil
}

// Encode is the reverse of Decode.
func (v *VolumeVerdict) Encode() *tree.Node {
	switch {
	case v.Unbound:
		return tree.Str(saysUnbound)
	case v.NotFound:
		return tree.Str("persistentvolumeclaim not found")
	}
	return tree.Str(tree.Int(int64(v.Elsewhere)).Text + saysElsewhere)
}
