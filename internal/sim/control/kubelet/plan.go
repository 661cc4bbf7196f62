package kubelet

import (
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// plan is what happens to a pod next if nothing interferes. A time that is not planned is Never.
type plan struct {
	startAt, exitAt cluster.Time // when its containers start and exit, initially or after a crash
	readyDue        cluster.Time // when its kubelet will find it ready
	stopAt          cluster.Time // when its containers will have stopped, once it is deleted
	firstCrash      cluster.Time // when a container first crashed and was restarted in place

	begun           bool // The kubelet has seen the pod.
	running, probed bool
	overdue         bool // exitAt comes from the pod's activeDeadlineSeconds.
	killed          bool // The pod is deleted, and is killed at the end of its grace period.
	crashes         uint8
}

var noPlan = plan{startAt: cluster.Never, exitAt: cluster.Never, readyDue: cluster.Never, stopAt: cluster.Never, firstCrash: cluster.Never}

// planOf returns a pod's plan. The pointer is valid only until planOf is called for a newer pod.
func (c *Controller) planOf(p *cluster.Pod) *plan {
	for len(c.plans) <= p.ID {
		c.plans = append(c.plans, noPlan)
	}
	return &c.plans[p.ID]
}

// peek is planOf for a caller that only reads.
func (c *Controller) peek(pod int) *plan {
	if pod < len(c.plans) {
		return &c.plans[pod]
	}
	return &noPlan
}

// ReadyDue returns when the kubelet will find a pod Ready if nothing interferes, or Never.
func (c *Controller) ReadyDue(p *cluster.Pod) cluster.Time { return c.peek(p.ID).readyDue }

// StopDue is when the containers of a deleted pod will have stopped, or Never.
func (c *Controller) StopDue(p *cluster.Pod) cluster.Time { return c.peek(p.ID).stopAt }

// FirstCrash is when a container of the pod first failed and was restarted in place, or Never.
func (c *Controller) FirstCrash(p *cluster.Pod) cluster.Time { return c.peek(p.ID).firstCrash }

// isUnderWay reports whether the pod is starting or stopping on a reachable node.
func (c *Controller) isUnderWay(p *cluster.Pod) bool {
	if p.Node == cluster.None || c.silent(p) || p.Stopped != cluster.Never {
		return false
	}
	return p.Deleted != cluster.Never || c.ReadyDue(p) != cluster.Never && c.ReadyDue(p) > c.cluster.Now
}

func (c *Controller) whyNotReady(p *cluster.Pod) reason.Waiting {
	switch {
	case c.FirstCrash(p) != cluster.Never:
		return reason.Waiting{Kind: reason.CrashLooping}
	case c.ReadyDue(p) == cluster.Never:
		return reason.Waiting{Kind: reason.NeverReady, Startup: c.startupOf(p)}
	}
	return reason.Waiting{Kind: reason.Starting, Startup: c.startupOf(p)}
}
