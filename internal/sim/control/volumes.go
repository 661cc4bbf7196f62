package control

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// IsExclusive reports whether a volume must be attached, and can be attached to only one node at a time.
func IsExclusive(c *cluster.Cluster, v *cluster.Volume) bool {
	driver, _ := v.Driver()
	switch {
	case v.Shared || kube.Shared(v.Spec.AccessModes):
		return false
	case driver == "":
		return v.Spec.ISCSI != nil || v.Spec.RBD != nil || v.Spec.VsphereVolume != nil
	}
	if item := c.FindObject("CSIDriver", driver); item != nil {
		return kube.Or(item.Object.(*kube.CSIDriver).Spec.AttachRequired, true)
	}
	provisioner, _ := kube.FindProvisioner(driver, nil)
	return provisioner.Attaches
}

// DefaultClass returns the name of the newest default StorageClass, or "".
func DefaultClass(c *cluster.Cluster) string {
	var chosen kube.Meta
	for _, item := range c.Objects("StorageClass") {
		class := item.Object.(*kube.StorageClass)
		if meta := &class.Metadata; class.IsDefault() && (chosen.Name == "" ||
			cmp.Or(chosen.CreationTimestamp.Compare(meta.CreationTimestamp.Time), cmp.Compare(meta.Name, chosen.Name)) < 0) {
			chosen = *meta
		}
	}
	return chosen.Name
}
