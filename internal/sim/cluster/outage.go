package cluster

import "github.com/kubewhen/kubewhen/internal/sim/history"

// Down reports whether a component is down now.
func (c *Cluster) Down(component history.Component) bool {
	return c.Now < c.back[component] || c.lost[component]
}

// ManagerDown reports whether the controller manager is down now.
func (c *Cluster) ManagerDown() bool { return c.Down(history.ControllerManager) }

// BeginOutage takes a component down until the given time.
func (c *Cluster) BeginOutage(component history.Component, until Time) {
	c.back[component] = max(c.back[component], until)
	c.Warn("Scenario", "Outage", "The "+component.Title()+" is down.")
	c.recordOutage(history.Outage{Component: component, From: c.Now, To: until})
}

// Lost reports whether a component is down because the nodes that it needs are down.
func (c *Cluster) Lost(component history.Component) bool { return c.lost[component] }

// Lose takes a component down until Regain is called.
func (c *Cluster) Lose(component history.Component) {
	c.lost[component] = true
	c.recordOutage(history.Outage{Component: component, From: c.Now, To: Never, WithNodes: true})
}

// Regain restarts a component that Lose took down.
func (c *Cluster) Regain(component history.Component) {
	c.lost[component] = false
	for i := range c.History.Outages {
		if o := &c.History.Outages[i]; o.Component == component && o.WithNodes {
			o.To = min(o.To, c.Now)
		}
	}
	if component == history.ControllerManager {
		c.RestartManager()
	}
}

func (c *Cluster) recordOutage(o history.Outage) {
	c.History.Outages = append(c.History.Outages, o)
	if o.Component == history.ControllerManager {
		c.On.ManagerStopped.tell(c.Now)
	}
}

// RestartManager starts a new controller manager, which has none of the old one's timers. In an outage it does nothing.
func (c *Cluster) RestartManager() {
	if c.ManagerDown() {
		return
	}
	c.On.ManagerStopped.tell(c.Now)
	c.Log("KubeControllerManager/cluster", "LeaderElection", "The controller manager started, which restarts node grace periods and eviction countdowns.")
	c.On.ManagerStarted.tell(c.Now)
	for _, n := range c.Nodes {
		c.On.NodeRelisted.tell(n)
	}
	for _, id := range c.roots {
		c.Workloads[id].wakeAt = Never
		c.Workload(c.Workloads[id]).Enqueue()
	}
}
