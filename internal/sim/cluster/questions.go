package cluster

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Questions are what one controller may ask of another. The controller that owns the state sets the function in its Watch.
type Questions struct {
	// The disruption controller answers these. Evict is the Eviction API's check: it returns nil if the pod may go, and charges its budget.
	BudgetStatus func(*Budget) BudgetStatus
	Evict        func(*Pod) *reason.Hold

	// The quota controller says why a quota refuses a pod of that owner and shape, or with no shape a Job of that owner.
	// The message is "" if none does. Full is set if only room is lacking.
	OverQuota func(*Workload, *placement.Shape) (message string, full bool)

	// The scheduler gives a copy of its view, to try things on.
	SchedulerView func() *placement.Cluster

	// The kubelet says how long a pod takes to start, and why one that has its node and its volumes is not ready.
	Startup     func(*Pod) reason.Startup
	WhyNotReady func(*Pod) reason.Waiting

	// The attach and detach controller says which volume a pod lacks, and whether an older pod of its own Deployment has it.
	WhyUnmounted  func(*Pod) reason.Mount
	WaitsForOlder func(*Pod) bool

	// The node pools say whether a node is coming for a pod that fits nowhere, and how long a node's replacement takes to boot.
	ScaleUp  func(*Pod) reason.ScaleUp
	BootTime func(*Node) time.Duration

	// The upgrade controller says whether a node is down because it is being rebooted.
	Rebooting func(*Node) bool

	// The control plane says whether kubectl gets no answer.
	APIDown func() bool

	// OnItsWay asks each controller whether it is about to move a pod on, without anything else having to change.
	OnItsWay Poll[*Pod]
}

// Poll is a question that several controllers answer.
type Poll[T any] []func(T) bool

// Add enlists one of them.
func (p *Poll[T]) Add(answer func(T) bool) { *p = append(*p, answer) }

// Any reports whether one of them says yes.
func (p Poll[T]) Any(subject T) bool {
	return slices.ContainsFunc(p, func(answer func(T) bool) bool { return answer(subject) })
}
