package kube

import "strings"

// Node is a v1 Node.
type Node struct {
	Header
	Spec   NodeSpec
	Status NodeStatus
}

// NodeSpec is a node's spec.
type NodeSpec struct {
	Taints        []Taint `help:"Taints repel pods that don't tolerate them."`
	Unschedulable bool    `help:"Keeps new pods off the node. This is the field that <kubectl cordon> sets."`

	_ struct{} `unread:"podCIDR podCIDRs providerID configSource externalID podPreemptionPolicy"`
}

// NodeStatus is what a node reports.
type NodeStatus struct {
	Capacity    ResourceList `help:"The node's total resources. They are used when <allocatable> is not set." from:"resource"`
	Allocatable ResourceList `help:"The total that pods on this node can request. If neither this nor <capacity> is set, resources are unlimited." from:"resource"`
	Conditions  []Condition  `help:"A node with no conditions is assumed to be Ready."`
	Images      []NodeImage  `help:"The images that the node has already pulled."`

	VolumesAttached []Named  `help:"A volume that is still attached to a failed node can't be attached to another until it is force-detached."`
	VolumesInUse    []string `help:"The attached volumes that the kubelet hasn't unmounted."`

	NodeInfo struct {
		KubeletVersion string `help:"The newest kubelet version among the nodes is the default for the Scenario's <kubernetesVersion>."`

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"phase addresses daemonEndpoints config runtimeHandlers features declaredFeatures"`
}

// NodeImage is an image on a node.
type NodeImage struct {
	Names     []string
	SizeBytes int64
}

// Zone returns a node's zone for display. It falls back to the beta label if the current one is missing.
func Zone(labels Labels) string {
	if zone, found := labels[LabelZone]; found {
		return zone
	}
	return labels[LabelBetaZone]
}

// IsZoneLabel reports whether a node label names the node's zone. Storage drivers have such labels of their own.
func IsZoneLabel(key string) bool { return strings.HasSuffix(key, "/zone") }

// Namespace is a v1 Namespace. Only its labels are used.
type Namespace struct {
	Header

	_ struct{} `unread:"spec status"`
}

// Service is a v1 Service. Only its selector is used, for the scheduler's default spreading.
type Service struct {
	Header
	Spec struct {
		Selector Labels `help:"By default, the scheduler spreads the pods that a Service selects across nodes and zones." from:"label"`

		// The named fields end the selector when lost indentation is restored.
		_ struct{} `unread:"* type ports clusterIP sessionAffinity publishNotReadyAddresses externalTrafficPolicy internalTrafficPolicy"`
	}

	_ struct{} `unread:"status"`
}

// PriorityClass gives a name to a pod priority.
type PriorityClass struct {
	Header
	Value            int64  `help:"Pods with a higher value are scheduled first. The maximum is 1000000000."`
	GlobalDefault    bool   `help:"Makes this the class of pods that don't set <priorityClassName>."`
	PreemptionPolicy string `help:"With <Never>, pods of this class stay Pending instead of preempting other pods." enum:"PreemptLowerPriority Never"`

	_ struct{} `unread:"description"`
}

// BuiltInPriority returns the value of a class that every cluster has.
func BuiltInPriority(name string) (int64, bool) {
	switch name {
	case "system-cluster-critical":
		return 2_000_000_000, true
	case "system-node-critical":
		return 2_000_001_000, true
	}
	return 0, false
}

// Budget is a PodDisruptionBudget.
type Budget struct {
	Header
	Spec struct {
		Selector                   *Selector
		MinAvailable               *Portion `help:"A drain must leave at least this many pods healthy. Taint-based evictions ignore PDBs."`
		MaxUnavailable             *Portion `help:"A drain can leave at most this many pods unavailable. Taint-based evictions ignore PDBs."`
		UnhealthyPodEvictionPolicy string   `help:"With <AlwaysAllow>, a drain can always evict pods that aren't Ready." enum:"IfHealthyBudget AlwaysAllow"`
	}
	Status struct {
		ObservedGeneration, DisruptionsAllowed, CurrentHealthy, DesiredHealthy, ExpectedPods *int64
		DisruptedPods                                                                        map[string]string

		_ struct{} `unread:"*"`
	}
}

// NodeConfig is OpenShift's config.openshift.io/v1 Node.
type NodeConfig struct {
	Header
	Spec struct {
		WorkerLatencyProfile string `help:"Sets how long a node can miss heartbeats before its pods are evicted." enum:"Default MediumUpdateAverageReaction LowUpdateSlowReaction"`

		_ struct{} `unread:"cgroupMode minimumKubeletVersion"`
	}

	_ struct{} `unread:"status"`
}
