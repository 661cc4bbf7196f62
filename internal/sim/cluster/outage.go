package cluster

import "slices"

// Component is a part of the control plane that can have an outage.
type Component uint8

// The components.
const (
	ControllerManager Component = iota
	KubeScheduler

	components = iota
)

var componentNames = [components]string{"controller-manager", "scheduler"}

// String is its name in a Scenario.
func (c Component) String() string { return componentNames[c] }

// ComponentNamed is the reverse of String, for a name that has been checked.
func ComponentNamed(name string) Component { return Component(slices.Index(componentNames[:], name)) }

// Outage is a time without a component.
type Outage struct {
	Component Component
	From, To  Time
	Lost      string // the part of the control plane, if it has gone with its nodes
}

// Down reports whether a component is out now.
func (c *Cluster) Down(component Component) bool {
	return c.Now < c.back[component] || c.lost[component]
}

// ManagerDown reports whether the controller manager is.
func (c *Cluster) ManagerDown() bool { return c.Down(ControllerManager) }

// BeginOutage takes a component out until a moment.
func (c *Cluster) BeginOutage(component Component, until Time) {
	c.back[component] = max(c.back[component], until)
	c.recordOutage(Outage{Component: component, From: c.Now, To: until})
}

func (c *Cluster) recordOutage(o Outage) {
	c.Outages = append(c.Outages, o)
	if o.Lost == "" {
		c.Warn("Scenario", "Outage", "The "+o.Component.String()+" is down")
	} else {
		c.Warn("Scenario", "Outage", "The "+o.Component.String()+" is down: the control plane has lost "+o.Lost)
	}
	if o.Component == ControllerManager {
		c.On.ManagerStopped.tell(c.Now)
	}
}

// RestartManager starts a new controller manager, which has none of the old one's timers. In an outage it does nothing.
func (c *Cluster) RestartManager() {
	if c.ManagerDown() {
		return
	}
	c.On.ManagerStopped.tell(c.Now)
	c.Log("KubeControllerManager/cluster", "LeaderElection", "The controller manager starts: grace periods and eviction countdowns begin afresh")
	c.On.ManagerStarted.tell(c.Now)
	for _, n := range c.Nodes {
		c.On.NodeRelisted.tell(n)
	}
	for _, id := range c.roots {
		c.Workloads[id].wakeAt = Never
		c.Workload(c.Workloads[id]).Enqueue()
	}
}
