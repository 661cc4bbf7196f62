package kubelet

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

func (c *Controller) podTerminating(t cluster.Termination) {
	if !t.Listed {
		c.planStop(t.Pod, c.cluster.Now, t.Grace)
	}
}

// planStop sets the time at which a pod's containers have stopped, given when its deletion was requested.
func (c *Controller) planStop(p *cluster.Pod, requested cluster.Time, grace time.Duration) {
	took, whole := c.shutdown(p, grace)
	if state, due := c.planOf(p), cluster.Add(requested, took); due < state.stopAt {
		state.stopAt, state.killed = due, whole
		if state.running {
			state.stopAt = min(state.stopAt, state.exitAt)
		}
	}
	c.cluster.SetTimer(c.stops, c.StopDue(p), p.ID)
}

// shutdown returns how long a deleted pod takes to stop, and whether it has to be killed.
// A preStop hook is cut off at the end of the grace period, and the container then gets 2s more.
func (c *Controller) shutdown(p *cluster.Pod, grace time.Duration) (took time.Duration, whole bool) {
	const lastMoment = 2 * time.Second
	in, hook := c.cluster, min(p.Shape.Spec.PreStop(), grace)
	if !c.planOf(p).running || in.Workloads[p.Owner].Kind == cluster.StaticKind {
		return 0, false
	}
	if stated, found := p.Meta.Annotations.Duration(kube.AnnotationShutdown); found && stated < grace {
		return max(stated, hook), false
	} else if !found && !c.silent(p) {
		in.Assume(nil, "", "Deleted pods are assumed to take their full termination grace period to stop, although real pods often stop sooner. "+
			"To override this, add the `%s` annotation to a pod template.",
			kube.AnnotationShutdown)
	}
	if hook > 0 {
		return max(grace, hook+lastMoment), true
	}
	return grace, true
}

// stopIfDue stops a deleted pod once its stop time is reached. A pod that finishes on its own within the grace period exits normally.
func (c *Controller) stopIfDue(p *cluster.Pod) {
	switch state := c.planOf(p); {
	case state.stopAt > c.cluster.Now:
	case state.running && state.exitAt <= state.stopAt:
		c.exit(p)
	default:
		if state.running {
			p.ExitCode = terminated
		}
		if state.running && state.killed {
			p.ExitCode = killed
		}
		c.cluster.Pod(p).Remove()
	}
}
