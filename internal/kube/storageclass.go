package kube

import "slices"

// NoProvisioner is the provisioner of a StorageClass whose volumes are all created manually.
const NoProvisioner = "kubernetes.io/no-provisioner"

// FirstConsumer is the binding mode in which the scheduler chooses the volume.
const FirstConsumer = "WaitForFirstConsumer"

// StorageClass is a storage.k8s.io/v1 StorageClass.
type StorageClass struct {
	Header
	Provisioner       string     `help:"The provisioner determines whether a new volume is tied to a zone, tied to a node, or usable from any node." from:"provisioner"`
	Parameters        Parameters `help:"kubewhen reads only the parameters that affect which nodes can use a volume."`
	VolumeBindingMode string     `help:"With <Immediate>, the default, a volume's zone is chosen before any pod is scheduled." enum:"Immediate WaitForFirstConsumer"`
	ReclaimPolicy     string     `enum:"Delete Retain"`
	AllowedTopologies []Topology `help:"Restricts where volumes can be provisioned."`

	_ struct{} `unread:"mountOptions allowVolumeExpansion"`
}

// AssumedClass is used when the input doesn't say how a PVC gets its volume. Its name is not valid for a real StorageClass.
var AssumedClass = &StorageClass{Header: Header{Metadata: Meta{Name: "(assumed)"}}, Provisioner: "(assumed)", VolumeBindingMode: FirstConsumer}

// Topology is a set of nodes.
type Topology struct {
	MatchLabelExpressions []struct {
		Key    string   `from:"nodeLabel"`
		Values []string `from:"nodeLabelValue"`
	}
}

// Parameters has only the parameters that the engine reads, because the others can be secret.
type Parameters map[string]string

// Keeps tells the decoder which keys to store.
func (Parameters) Keeps(key string) bool {
	return slices.ContainsFunc(exceptions, func(e exception) bool { return e.key == key })
}

// IsDefault reports whether this is the class for PVCs that don't name one.
func (s *StorageClass) IsDefault() bool {
	return s.Metadata.Annotations[AnnotationDefaultClass] == "true" || s.Metadata.Annotations[AnnotationBetaDefault] == "true"
}

// Provisions reports whether the class provisions volumes dynamically.
func (s *StorageClass) Provisions() bool {
	return s.Provisioner != "" && s.Provisioner != NoProvisioner
}

// Allows reports whether a node's labels match allowedTopologies.
func (s *StorageClass) Allows(labels Labels) bool {
	return len(s.AllowedTopologies) == 0 || slices.ContainsFunc(s.AllowedTopologies, func(t Topology) bool {
		for _, r := range t.MatchLabelExpressions {
			if value, found := labels[r.Key]; !found || !slices.Contains(r.Values, value) {
				return false
			}
		}
		return len(t.MatchLabelExpressions) > 0
	})
}

// CSINode lists the CSI drivers on the node that has the same name.
type CSINode struct {
	Header
	Spec struct{ Drivers []NodeDriver }

	_ struct{} `unread:"status"`
}

// NodeDriver is one CSI driver on a node.
type NodeDriver struct {
	Name        string `from:"provisioner"`
	Allocatable struct {
		Count *int64 `help:"How many of this driver's volumes the node can use at the same time."`
	}

	_ struct{} `unread:"nodeID topologyKeys"`
}

// Driver returns the driver with that name, or nil. The CSINode may be nil.
func (n *CSINode) Driver(name string) *NodeDriver {
	for i := 0; n != nil && i < len(n.Spec.Drivers); i++ {
		if n.Spec.Drivers[i].Name == name {
			return &n.Spec.Drivers[i]
		}
	}
	return nil
}

// CSIDriver has the settings of the CSI driver that has the same name.
type CSIDriver struct {
	Header
	Spec struct {
		AttachRequired                *bool `help:"If false, pods never wait for this driver's volumes to detach from another node. Defaults to true."`
		PreventPodSchedulingIfMissing bool  `help:"Keeps pods that use this driver's volumes off nodes whose CSINode doesn't list the driver."`
		StorageCapacity               bool  `help:"Makes the scheduler check each node's available storage. That check is not simulated."`

		_ struct{} `unread:"*"`
	}
}
