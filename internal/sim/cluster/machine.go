package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/history"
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
	n.Dead, n.Late, n.Reports, n.FailedAt = false, false, history.NotReady, x.c.Now
	x.c.On.NodeFailed.tell(n)
}

// Recover ends all its troubles.
func (x NodeClient) Recover() {
	n := x.n
	if n.Silent() {
		x.c.Log(n.Key(), "NodeHeard", "The node sends heartbeats again")
	}
	n.Dead, n.Late, n.ZoneFailed, n.Reports = false, false, false, history.Ready
	x.c.On.NodeRecovered.tell(n)
}

// DelayHeartbeats opens one gap. After it the heartbeats keep coming, late but evenly.
func (x NodeClient) DelayHeartbeats(by, length time.Duration) {
	c, n := x.c, x.n
	c.Warn(n.Key(), "HeartbeatsDelayed", "Heartbeats arrive "+words.Duration(by)+" late")
	x.silence(&n.Late)
	c.On.NodeDelayed.tell(Delay{n, by, length})
}

// Heartbeat ends a gap in its heartbeats, and posts its status. It reports false if the node is silent for another reason.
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

// Reclaim takes a spot node away after a notice.
func (x NodeClient) Reclaim(notice time.Duration, from Origin) {
	x.c.On.NodeReclaimed.tell(Reclamation{x.n, notice, from})
}
