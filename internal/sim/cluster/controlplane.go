package cluster

import (
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// ControlPlane has the nodes on which the text shows each part as a static pod. It is never changed once made.
type ControlPlane struct {
	APIServers, Etcd []int
	Components       [components][]int
}

// LostPart names the part without which a component cannot work at a moment, if that node dies too. It is "" if there is none.
// The node may be None.
func (r *Record) LostPart(component Component, at Time, node int) string {
	alive := func(nodes []int) (count int) {
		for _, id := range nodes {
			state := &r.Nodes[id].NodeState // the timeline may have yet to hear of it
			if at < r.Now {
				state = r.Nodes[id].At(at)
			}
			if id != node && !state.Dead {
				count++
			}
		}
		return count
	}
	switch plane := &r.ControlPlane; {
	case plane.APIServers != nil && alive(plane.APIServers) == 0:
		return lastAPIServer
	case plane.Etcd != nil && alive(plane.Etcd) <= len(plane.Etcd)/2:
		return etcdQuorum
	case plane.Components[component] != nil && alive(plane.Components[component]) == 0:
		return "its last " + component.String()
	}
	return ""
}

const lastAPIServer, etcdQuorum = "its last API server", "etcd's quorum"

// APIDown reports whether kubectl gets no answer now.
func (r *Record) APIDown() bool {
	part := r.LostPart(ControllerManager, r.Now, None)
	return part == lastAPIServer || part == etcdQuorum
}

// FollowControlPlane stops the components that have lost a part, and starts those that have it back.
func (c *Cluster) FollowControlPlane() {
	for component := range Component(components) {
		part := c.LostPart(component, c.Now, None)
		if (part != "") == c.lost[component] {
			continue
		}
		c.lost[component] = part != ""
		if part != "" {
			c.recordOutage(Outage{component, c.Now, Never, part})
			c.Note(nil, problem.Warning, problem.ControlPlaneDown, "", "The control plane loses %s at +%s. The %s does nothing until that is back; "+
				"pods on other nodes run on.", part, words.Offset(c.Now), component)
			continue
		}
		for i := range c.Outages {
			if o := &c.Outages[i]; o.Component == component && o.Lost != "" {
				o.To = min(o.To, c.Now)
			}
		}
		if component == ControllerManager {
			c.RestartManager()
		}
	}
}
