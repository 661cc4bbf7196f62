package cluster

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// The methods in this file change the machine behind a node, rather than the Node object.

// Fail freezes the node's machine.
func (x NodeClient) Fail() { x.FailBy(platform.Frozen) }

// FailBy makes the node stop sending heartbeats. Its last heartbeat is at the current time.
func (x NodeClient) FailBy(failure platform.Failure) {
	x.n.Failure = failure
	if !x.n.Dead {
		x.c.Warn(x.n.Key(), "NodeSilent", "The node stopped sending heartbeats.")
		x.silence(&x.n.Dead)
	}
	x.c.On.NodeFailed.tell(x.n)
}

// FailWithZone is like FailBy, for a node whose whole zone fails.
func (x NodeClient) FailWithZone(failure platform.Failure) {
	x.n.ZoneFailed = true
	x.FailBy(failure)
}

// ZoneIsDown reports whether a zone is down as a whole, so that no node can be created in it.
func (c *Cluster) ZoneIsDown(zone string) bool {
	return slices.ContainsFunc(c.Nodes, func(n *Node) bool { return n.ZoneFailed && kube.Zone(n.Labels) == zone })
}

// RecoverZone ends a zone's outage, even if its nodes have been deleted in the meantime. The nodes that are left recover separately.
func (c *Cluster) RecoverZone(zone string) {
	for _, n := range c.Nodes {
		n.ZoneFailed = n.ZoneFailed && kube.Zone(n.Labels) != zone
	}
	c.On.ZoneRecovered.tell(zone)
}

// ReportNotReady makes the kubelet report the node as NotReady.
func (x NodeClient) ReportNotReady() {
	n := x.n
	n.Dead, n.Late, n.Reports, n.FailedAt, n.Failure = false, false, history.NotReady, x.c.Now, platform.KubeletHung
	x.c.On.NodeFailed.tell(n)
}

// Recover ends the node's failure, heartbeat delay or NotReady status.
func (x NodeClient) Recover() {
	n := x.n
	if n.Silent() {
		x.c.Log(n.Key(), "NodeHeard", "The node is sending heartbeats again.")
	}
	n.Dead, n.Late, n.ZoneFailed, n.Reports = false, false, false, history.Ready
	x.c.On.NodeRecovered.tell(n)
}

// DelayHeartbeats causes a single gap in the node's heartbeats. After the gap they arrive late, but at the usual interval.
func (x NodeClient) DelayHeartbeats(by, length time.Duration) {
	c, n := x.c, x.n
	c.Warn(n.Key(), "HeartbeatsDelayed", "The node's heartbeats are delayed by "+words.Duration(by)+".")
	x.silence(&n.Late)
	c.On.NodeDelayed.tell(Delay{n, by, length})
}

// Heartbeat ends a gap in the node's heartbeats and posts its status. It returns false if the node is unreachable for another reason.
func (x NodeClient) Heartbeat() bool {
	n := x.n
	n.Late = false
	if n.Silent() {
		x.record()
		return false
	}
	if n.Reports == history.Ready {
		n.FailedAt = Never
	}
	x.SetCondition(n.Reports)
	return true
}

func (x NodeClient) silence(cause *bool) {
	if !x.n.Silent() {
		x.n.FailedAt = x.c.Now
	}
	*cause = true
	x.record()
}

// Reclaim removes a spot node after a notice period.
func (x NodeClient) Reclaim(notice time.Duration, from Origin) {
	x.c.On.NodeReclaimed.tell(Reclamation{x.n, notice, from})
}
