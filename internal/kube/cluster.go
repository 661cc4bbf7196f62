package kube

// Node is a v1 Node.
type Node struct {
	Header
	Spec   NodeSpec
	Status NodeStatus
}

// NodeSpec is a node's spec.
type NodeSpec struct {
	Taints        []Taint `help:"Repel pods that do not tolerate them."`
	Unschedulable bool    `help:"What kubectl cordon sets."`

	_ struct{} `unread:"podCIDR podCIDRs providerID configSource externalID podPreemptionPolicy"`
}

// NodeStatus is what a node reports.
type NodeStatus struct {
	Capacity    ResourceList `help:"Used when allocatable is missing." from:"resource"`
	Allocatable ResourceList `help:"What pods may request in all. With neither this nor capacity, the node has room for anything." from:"resource"`
	Conditions  []Condition  `help:"With none, the node is Ready."`
	Images      []NodeImage  `help:"Images already pulled."`

	NodeInfo struct {
		KubeletVersion string `help:"The newest is the default kubernetesVersion."`

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"phase addresses daemonEndpoints volumesInUse volumesAttached config runtimeHandlers features declaredFeatures"`
}

// NodeImage is an image on a node.
type NodeImage struct {
	Names     []string
	SizeBytes int64
}

// Zone returns the node's zone for people; the older label counts where the newer is missing.
func Zone(labels Labels) string {
	if zone, found := labels[LabelZone]; found {
		return zone
	}
	return labels[LabelBetaZone]
}

// Namespace matters for its labels.
type Namespace struct {
	Header

	_ struct{} `unread:"spec status"`
}

// Service matters for the spreading that it implies.
type Service struct {
	Header
	Spec struct {
		Selector Labels `help:"Pods that a Service selects are spread over nodes and zones by default." from:"label"`

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"status"`
}

// PriorityClass names a priority.
type PriorityClass struct {
	Header
	Value            int64  `help:"Higher goes first. At most 1000000000."`
	GlobalDefault    bool   `help:"Applies to pods that name no class."`
	PreemptionPolicy string `help:"Never makes its pods wait for room instead of evicting others." enum:"PreemptLowerPriority Never"`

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
		MinAvailable               *Portion `help:"A drain may not leave fewer healthy pods than this. Taint evictions ignore budgets."`
		MaxUnavailable             *Portion `help:"A drain may not leave more pods than this unavailable. Taint evictions ignore budgets."`
		UnhealthyPodEvictionPolicy string   `help:"AlwaysAllow lets a drain remove pods that are not ready." enum:"IfHealthyBudget AlwaysAllow"`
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
		WorkerLatencyProfile string `help:"Sets how long a silent node has before its pods are evicted." enum:"Default MediumUpdateAverageReaction LowUpdateSlowReaction"`

		_ struct{} `unread:"cgroupMode minimumKubeletVersion"`
	}

	_ struct{} `unread:"status"`
}
