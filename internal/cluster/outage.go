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
}

// Down reports whether a component is out now.
func (c *Cluster) Down(component Component) bool { return c.Now < c.back[component] }

// ManagerDown reports whether the controller manager is.
func (c *Cluster) ManagerDown() bool { return c.Down(ControllerManager) }

// BeginOutage takes a component out until a moment.
func (c *Cluster) BeginOutage(component Component, until Time) {
	c.Outages = append(c.Outages, Outage{component, c.Now, until})
	c.Warn("Scenario", "Outage", "The "+component.String()+" is down")
	c.back[component] = max(c.back[component], until)
	if component == ControllerManager {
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
