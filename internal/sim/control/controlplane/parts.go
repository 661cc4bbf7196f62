package controlplane

import (
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// plane has the nodes on which the text shows each part as a static pod. It is never changed once made.
type plane struct {
	apiServers, etcd []int
	components       [history.Components][]int
}

// part is something without which a component cannot work.
type part uint8

const (
	nothing part = iota
	lastAPIServer
	etcdQuorum
	lastReplica // of the component itself
)

func (p part) name(component history.Component) string {
	return [...]string{lastAPIServer: "its last API server", etcdQuorum: "etcd's quorum", lastReplica: "its last " + component.String()}[p]
}

// Loses reports whether a component cannot work at a moment, if that node dies too. The node may be None.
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
			state := &in.Nodes[id].NodeState // the timeline may have yet to hear of it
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
