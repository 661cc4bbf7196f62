package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// These happen to the machine behind a node.

// Fail makes it go silent now. Its last heartbeat is at this moment.
func (x NodeClient) Fail() {
	if !x.n.Dead {
		x.c.Warn(x.n.Key(), "NodeSilent", "The node stops sending heartbeats")
		x.silence(&x.n.Dead)
	}
	x.c.On.NodeFailed.tell(x.n)
}

// FailWithZone is Fail, for one of a zone that is lost as a whole.
func (x NodeClient) FailWithZone() {
	x.n.ZoneFailed = true
	x.Fail()
}

// ReportNotReady makes its kubelet say that it is not ready.
func (x NodeClient) ReportNotReady() {
	n := x.n
	n.Dead, n.Late, n.Reports, n.FailedAt = false, false, NotReady, x.c.Now
	x.c.On.NodeFailed.tell(n)
}

// Recover ends all its troubles.
func (x NodeClient) Recover() {
	n := x.n
	if n.Silent() {
		x.c.Log(n.Key(), "NodeHeard", "The node sends heartbeats again")
	}
	n.Dead, n.Late, n.ZoneFailed, n.Reports = false, false, false, Ready
	x.c.On.NodeRecovered.tell(n)
}

// DelayHeartbeats opens one gap. After it the heartbeats keep coming, late but evenly.
func (x NodeClient) DelayHeartbeats(by, length time.Duration) {
	c, n := x.c, x.n
	c.Assume(nil, "", "Late heartbeats leave one gap, of the delay plus the %s between two heartbeats; after that they arrive evenly.",
		words.Duration(latency.Lease))
	c.Warn(n.Key(), "HeartbeatsDelayed", "Heartbeats arrive "+words.Duration(by)+" late")
	firstOnTime := Add(length, latency.Lease-1) / latency.Lease * latency.Lease
	n.HeardAt = c.After(min(latency.Silence(by), firstOnTime))
	x.silence(&n.Late)
	c.On.NodeDelayed.tell(n)
}

// Heartbeat ends a gap in its heartbeats, and posts its status. It reports false if the node is silent for another reason.
func (x NodeClient) Heartbeat() bool {
	n := x.n
	n.Late = false
	if n.Silent() {
		x.record()
		return false
	}
	if n.Reports == Ready {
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
