package kubelet

import (
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// plan is what a pod does next if it is left alone. Times that are not planned are Never.
type plan struct {
	startAt, exitAt cluster.Time // of its containers, at first or after a crash
	readyDue        cluster.Time // when its kubelet will find it ready
	stopAt          cluster.Time // when its containers will have stopped, once it is deleted
	firstCrash      cluster.Time // of a container that is restarted in place

	begun           bool // Its kubelet has heard of it.
	running, probed bool
	overdue         bool // exitAt is its activeDeadlineSeconds.
	killed          bool // It is deleted, and takes all its grace period.
	crashes         uint8
}

var noPlan = plan{startAt: cluster.Never, exitAt: cluster.Never, readyDue: cluster.Never, stopAt: cluster.Never, firstCrash: cluster.Never}

// planOf returns a pod's plan, which holds until that of a newer pod is asked for.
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

// ReadyDue is when the kubelet will find a pod ready if nothing comes between, or Never.
func (c *Controller) ReadyDue(p *cluster.Pod) cluster.Time { return c.peek(p.ID).readyDue }

// StopDue is when the containers of a deleted pod will have stopped, or Never.
func (c *Controller) StopDue(p *cluster.Pod) cluster.Time { return c.peek(p.ID).stopAt }

// FirstCrash is when a container of the pod first failed and was restarted in place, or Never.
func (c *Controller) FirstCrash(p *cluster.Pod) cluster.Time { return c.peek(p.ID).firstCrash }

// isUnderWay reports whether the pod is starting or stopping, on a node that is heard.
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
