package history

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Component is a part of the control plane that can have an outage.
type Component uint8

// The components.
const (
	ControllerManager Component = iota
	KubeScheduler

	// Components is how many there are.
	Components = iota
)

var componentNames = [Components]string{"controller-manager", "scheduler"}

// String is its name in a Scenario.
func (c Component) String() string { return componentNames[c] }

// ComponentNamed is the reverse of String, for a name that has been checked.
func ComponentNamed(name string) Component { return Component(slices.Index(componentNames[:], name)) }

// Outage is a time without a component.
type Outage struct {
	Component Component
	From, To  Time
	WithNodes bool // It is down because the nodes that it needs are.
}

// Phase is the state of the latency profile from one moment on.
type Phase struct {
	From            Time
	Wanted, Running latency.Profile // in the Node config; on the control plane
	Timings         latency.Timings
	// The conditions WorkerLatencyProfileProgressing, Complete and Degraded, and their reason.
	Progressing, Complete, Degraded bool
	Reason                          string
}

// Conditions spells them as oc prints them.
func (p Phase) Conditions() string {
	status := func(holds bool) string { return words.Capital(fmt.Sprint(holds)) }
	return "WorkerLatencyProfileProgressing=" + status(p.Progressing) + ", WorkerLatencyProfileComplete=" + status(p.Complete) +
		", WorkerLatencyProfileDegraded=" + status(p.Degraded)
}
