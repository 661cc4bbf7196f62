package report

// Profile is one of OpenShift's worker latency profiles. Its times are in seconds.
type Profile struct {
	// Name is a value of workerLatencyProfile.
	Name string `json:"name"`
	// InUse is true for the profile that the input sets.
	InUse bool `json:"inUse"`
	// GraceSeconds is how long a node can miss heartbeats before it is marked unreachable.
	GraceSeconds float64 `json:"graceSeconds"`
	// TolerationSeconds is how long a new pod tolerates an unreachable node by default.
	TolerationSeconds float64 `json:"tolerationSeconds"`
	// Seconds is the time from a node's last heartbeat to the eviction of such a pod.
	Seconds float64 `json:"seconds"`
}

// Taint is a taint on a node, with what a pod needs in order to run there.
type Taint struct {
	// Node is the name of the node.
	Node string `json:"node"`
	// Taint is written as kubectl writes it, such as dedicated=ml:NoSchedule.
	Taint string `json:"taint"`
	// Reason says what the taint does, and which toleration matches it.
	Reason string `json:"reason"`
}

// Toleration is a toleration in a manifest, with what it accepts.
type Toleration struct {
	// Object is the pod or the workload that has the toleration.
	Object string `json:"object"`
	// Toleration is a short form of the toleration.
	Toleration string `json:"toleration"`
	// Reason says which taints and nodes the toleration matches.
	Reason string `json:"reason"`
}
