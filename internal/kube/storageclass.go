package kube

import "slices"

// NoProvisioner is that of a class whose volumes are all made by hand.
const NoProvisioner = "kubernetes.io/no-provisioner"

// FirstConsumer is the binding mode in which the scheduler chooses the volume.
const FirstConsumer = "WaitForFirstConsumer"

// StorageClass is a storage.k8s.io/v1 StorageClass.
type StorageClass struct {
	Header
	Provisioner       string     `help:"Decides whether a new volume is tied to a zone, to a node or to nothing." from:"provisioner"`
	Parameters        Parameters `help:"Only those that say where a volume lives are read."`
	VolumeBindingMode string     `help:"Immediate, the default, chooses a volume's zone before any pod is placed." enum:"Immediate WaitForFirstConsumer"`
	ReclaimPolicy     string     `enum:"Delete Retain"`
	AllowedTopologies []Topology `help:"Where volumes may be made."`

	_ struct{} `unread:"mountOptions allowVolumeExpansion"`
}

// AssumedClass stands in where the text does not say how a claim gets its volume. No real class can have its name.
var AssumedClass = &StorageClass{Header: Header{Metadata: Meta{Name: "(assumed)"}}, Provisioner: "(assumed)", VolumeBindingMode: FirstConsumer}

// Topology is a set of nodes.
type Topology struct {
	MatchLabelExpressions []struct {
		Key    string   `from:"nodeLabel"`
		Values []string `from:"nodeLabelValue"`
	}
}

// Parameters holds only those that the engine reads: the others can be secret.
type Parameters map[string]string

// Keeps tells the decoder which keys to store.
func (Parameters) Keeps(key string) bool {
	return slices.ContainsFunc(exceptions, func(e exception) bool { return e.key == key })
}

// IsDefault reports whether claims that name no class get it.
func (s *StorageClass) IsDefault() bool {
	return s.Metadata.Annotations[AnnotationDefaultClass] == "true" || s.Metadata.Annotations[AnnotationBetaDefault] == "true"
}

// Provisions reports whether it makes volumes.
func (s *StorageClass) Provisions() bool {
	return s.Provisioner != "" && s.Provisioner != NoProvisioner
}

// Allows tests allowedTopologies.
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

// CSINode lists the drivers on the node of its name.
type CSINode struct {
	Header
	Spec struct{ Drivers []NodeDriver }

	_ struct{} `unread:"status"`
}

// NodeDriver is one of them.
type NodeDriver struct {
	Name        string `from:"provisioner"`
	Allocatable struct {
		Count *int64 `help:"How many of the driver's volumes the node can have."`
	}

	_ struct{} `unread:"nodeID topologyKeys"`
}

// Driver finds one. The CSINode may be nil, and so may the result.
func (n *CSINode) Driver(name string) *NodeDriver {
	for i := 0; n != nil && i < len(n.Spec.Drivers); i++ {
		if n.Spec.Drivers[i].Name == name {
			return &n.Spec.Drivers[i]
		}
	}
	return nil
}

// CSIDriver says how the driver of its name is used.
type CSIDriver struct {
	Header
	Spec struct {
		AttachRequired                *bool `help:"If false, its volumes never wait for another node to let go. Default true."`
		PreventPodSchedulingIfMissing bool  `help:"Keeps pods with its volumes off nodes whose CSINode lacks it."`
		StorageCapacity               bool  `help:"The scheduler checks each node's free storage. That is not modeled."`

		_ struct{} `unread:"*"`
	}
}
