package history

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Component is a part of the control plane that can have an outage.
type Component uint8

// These are the components.
const (
	ControllerManager Component = iota
	KubeScheduler

	// Components is how many there are.
	Components = iota
)

var componentNames = [Components]string{"controller-manager", "scheduler"}

// String returns the component's name as a Scenario spells it.
func (c Component) String() string { return componentNames[c] }

// Title is the component's name in a sentence.
func (c Component) Title() string {
	return [Components]string{ControllerManager: "controller manager", KubeScheduler: "scheduler"}[c]
}

// ComponentNamed is the reverse of String. The name must be valid.
func ComponentNamed(name string) Component { return Component(slices.Index(componentNames[:], name)) }

// Outage is a period in which a component is down.
type Outage struct {
	Component Component
	From, To  Time
	WithNodes bool // The component is down because the nodes that it needs are down.
}

// Phase is the state of the latency profile from one moment on.
type Phase struct {
	From            Time
	Wanted, Running latency.Profile // the profile in the Node config, and the one that the control plane runs
	Timings         latency.Timings
	// These are the WorkerLatencyProfileProgressing, Complete and Degraded conditions, and their reason.
	Progressing, Complete, Degraded bool
	Reason                          string
}

// Conditions formats the conditions as oc prints them.
func (p Phase) Conditions() string {
	status := func(holds bool) string { return words.Capital(fmt.Sprint(holds)) }
	return "WorkerLatencyProfileProgressing=" + status(p.Progressing) + ", WorkerLatencyProfileComplete=" + status(p.Complete) +
		", WorkerLatencyProfileDegraded=" + status(p.Degraded)
}
