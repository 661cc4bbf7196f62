package kubelet

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

func (c *Controller) podTerminating(t cluster.Termination) {
	in, p := c.cluster, t.Pod
	if !t.Listed {
		took, whole := c.shutdown(p, t.Grace)
		if state := c.planOf(p); in.After(took) < state.stopAt {
			state.stopAt, state.killed = in.After(took), whole
			if state.running {
				state.stopAt = min(state.stopAt, state.exitAt)
			}
		}
	}
	in.SetTimer(c.stops, c.StopDue(p), p.ID)
}

// shutdown is how long a deleted pod takes to stop, and whether it has to be killed. A preStop hook is cut off at the
// end of the grace period, and the container then still gets a moment.
func (c *Controller) shutdown(p *cluster.Pod, grace time.Duration) (took time.Duration, whole bool) {
	const lastMoment = 2 * time.Second
	in, hook := c.cluster, min(p.Shape.Spec.PreStop(), grace)
	if !c.planOf(p).running || in.Workloads[p.Owner].Kind == cluster.StaticKind {
		return 0, false
	}
	if stated, found := p.Meta.Annotations.Duration(kube.AnnotationShutdown); found && stated < grace {
		return max(stated, hook), false
	} else if !found && !c.silent(p) {
		in.Assume(nil, "", "A deleted pod takes its whole termination grace period to stop. Real pods often stop sooner: say so with %s on a pod template.",
			kube.AnnotationShutdown)
	}
	if hook > 0 {
		return max(grace, hook+lastMoment), true
	}
	return grace, true
}

// stopIfDue lets a pod that comes to its own end within the grace period end as it would have.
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
