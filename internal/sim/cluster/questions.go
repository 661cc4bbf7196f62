package cluster

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Questions are the queries that one controller can make of another. The controller that owns the state sets the function in its Watch.
type Questions struct {
	// The disruption controller sets these. Evict is the Eviction API's check.
	// If the pod may be evicted, it counts the disruption against the pod's PDB and returns nil.
	BudgetStatus func(*Budget) BudgetStatus
	Evict        func(*Pod) *reason.Hold

	// The quota controller says why a quota rejects a pod with that owner and shape. A nil shape asks about a Job instead.
	// The message is "" if no quota rejects it. Full is set if the only problem is that the quota is used up.
	OverQuota func(*Workload, *placement.Shape) (message string, full bool)
	// It does the same for a PVC, whose owner may be nil.
	ClaimOverQuota func(*Workload, *kube.Claim) string

	// The scheduler returns a copy of its view of the cluster, which the caller may change.
	SchedulerView func() *placement.Cluster

	// The kubelet says how long a pod takes to start, and why a scheduled pod with all its volumes isn't Ready.
	Startup     func(*Pod) reason.Startup
	WhyNotReady func(*Pod) reason.Waiting

	// The attach/detach controller says which volume a pod is waiting for, and whether an older pod of the same Deployment is using it.
	WhyUnmounted  func(*Pod) reason.Mount
	WaitsForOlder func(*Pod) bool

	// The node pool controller says whether a node is being added for an unschedulable pod, and which pool a node is in.
	ScaleUp func(*Pod) reason.ScaleUp
	PoolOf  func(*Node) (name string, bootTime time.Duration)

	// The Scenario says whether one of its events will make a failed node recover.
	ComesBack func(*Node) bool

	// The upgrade controller says whether a node is down because it is being rebooted.
	Rebooting func(*Node) bool

	// The control plane says whether the API server is unavailable.
	APIDown func() bool

	// OnItsWay asks each controller whether it will make progress on a pod even if nothing else changes.
	OnItsWay Poll[*Pod]
}

// Poll is a question that several controllers answer.
type Poll[T any] []func(T) bool

// Add registers one controller's function.
func (p *Poll[T]) Add(answer func(T) bool) { *p = append(*p, answer) }

// Any reports whether any controller returns true.
func (p Poll[T]) Any(subject T) bool {
	return slices.ContainsFunc(p, func(answer func(T) bool) bool { return answer(subject) })
}
