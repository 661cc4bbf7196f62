package report

// Incident is something that is wrong or unfinished in a dump when the simulation starts.
type Incident struct {
	// Kind is "unreachable", "notReady", "nodeDeleted", "tainted" or "pressure" for nodes.
	// It is "failing", "pending", "waitingForVolume", "terminating", "refused", "jobRetrying" or "rollout" for a workload.
	Kind string `json:"kind"`
	// Objects identifies the nodes or the workload.
	Objects []string `json:"objects"`
	// Now says what is wrong, and for how long it has been.
	Now string `json:"now"`
	// Next says what happens next. Its times count from the simulation's start time.
	Next string `json:"next"`
}
