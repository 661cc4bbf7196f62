package controlplane

import (
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// plane lists the nodes that run each part of the control plane as a static pod. It is immutable.
type plane struct {
	apiServers, etcd []int
	components       [history.Components][]int
}

// part is something that a control plane component needs in order to work.
type part uint8

const (
	nothing part = iota
	lastAPIServer
	etcdQuorum
	lastReplica // the last replica of the component itself
)

func (p part) name(component history.Component) string {
	return [...]string{lastAPIServer: "its last API server", etcdQuorum: "etcd quorum", lastReplica: "its last " + component.Title() + " replica"}[p]
}

// Loses reports whether a component would be down at the given time if the given node also failed. The node may be None.
func (c *Controller) Loses(component history.Component, at cluster.Time, node int) bool {
	return c.lostPart(component, at, node) != nothing
}

func (c *Controller) apiDown() bool {
	lost := c.lostPart(history.ControllerManager, c.cluster.Now, cluster.None)
	return lost == lastAPIServer || lost == etcdQuorum
}

func (c *Controller) lostPart(component history.Component, at cluster.Time, node int) part {
	in := c.cluster
	alive := func(nodes []int) (count int) {
		for _, id := range nodes {
			state := &in.Nodes[id].NodeState // The timeline may not include the latest change yet.
			if at < in.Now {
				state = in.Nodes[id].At(at)
			}
			if id != node && !state.Dead {
				count++
			}
		}
		return count
	}
	switch p := c.plane; {
	case p == nil:
	case p.apiServers != nil && alive(p.apiServers) == 0:
		return lastAPIServer
	case p.etcd != nil && alive(p.etcd) <= len(p.etcd)/2:
		return etcdQuorum
	case p.components[component] != nil && alive(p.components[component]) == 0:
		return lastReplica
	}
	return nothing
}
