package kubelet

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// run starts, probes and ends the containers of a pod that nobody has deleted.
func (c *Controller) run(p *cluster.Pod) {
	in := c.cluster
	if state := c.planOf(p); p.Active() && !state.running && state.startAt <= in.Now {
		state.running = true
		if p.Started == cluster.Never {
			in.Pod(p).Start(in.Now)
		} else {
			in.Pod(p).Restart()
		}
		c.planExit(p, in.Now)
		if c.plans[p.ID].exitAt <= in.Now { // A timer ends the pod later, so that every controller sees it start first.
			c.probe(p)
			return
		}
	}
	if state := c.planOf(p); p.Active() && state.running {
		if state.readyDue <= state.exitAt {
			c.probe(p)
		}
		if c.plans[p.ID].exitAt <= in.Now {
			c.exit(p)
		}
	}
}

func (c *Controller) probe(p *cluster.Pod) {
	in, state := c.cluster, c.planOf(p)
	if state.probed || state.readyDue > in.Now {
		return
	}
	state.probed = true
	if c.ofTheStart(p) {
		in.Pod(p).Settle(-kube.Longest, false)
		return
	}
	if p.Bound < in.Now && p.ReadyAt == cluster.Never {
		in.Log(p.Key(), "Ready", "The pod became Ready "+words.Duration(in.Now-p.Bound)+" after it was scheduled.")
	}
	in.Pod(p).Post(true)
}

// planExit sets the time at which containers that started at the given time exit on their own.
func (c *Controller) planExit(p *cluster.Pod, started cluster.Time) {
	runtime, assumed := c.runtimeOf(c.cluster.Workloads[p.Owner])
	state := c.planOf(p)
	state.exitAt = cluster.Add(started, runtime)
	if cron := c.cluster.Root(p).Cron; cron.IsObserved(c.cluster.Workloads[p.Owner].Template) && p.Item == nil && p.Started == started {
		state.exitAt = max(started, p.Bound+runtime) // The observed Job durations already include startup time.
	}
	if assumed {
		state.exitAt = c.cluster.After(runtime) // The input shows the pod running, no matter how long ago it started.
	}
	if deadline := p.Shape.Spec.ActiveDeadlineSeconds; deadline != nil && p.Started+kube.Seconds(*deadline) < state.exitAt {
		state.exitAt, state.overdue = p.Started+kube.Seconds(*deadline), true
	}
	c.cluster.SetTimer(c.finishes, state.exitAt, p.ID)
}

// runtimeOf returns how long each of the workload's pods runs. Job pods and hooks always end, and a bare pod ends only if it has the runtime annotation.
func (c *Controller) runtimeOf(w *cluster.Workload) (runtime time.Duration, assumed bool) {
	annotations := w.Template.Metadata.Annotations
	if w.Kind != "Job" && w.Kind != "Pod" {
		return cluster.Never, false
	}
	if cron := c.cluster.Workloads[w.Root].Cron; cron.IsObserved(w.Template) {
		return cron.PodTook(), false
	}
	runtime, assumed = w.Template.Runtime()
	if _, stated := annotations[kube.AnnotationRuntime]; !stated && w.Job == nil && !w.IsHook() {
		return cluster.Never, false
	}
	if assumed {
		control.AssumeRuntime(c.cluster, w)
	}
	return runtime, assumed
}

// These are the exit codes of a container that receives SIGTERM and SIGKILL, respectively.
const terminated, killed = 143, 137

// exit ends the pod, unless its containers have failed and a Job wants them restarted in place.
func (c *Controller) exit(p *cluster.Pod) {
	in, state, code := c.cluster, c.planOf(p), exitCodeOf(p)
	switch {
	case state.overdue:
		in.Pod(p).Finish(terminated, true)
	case code != 0 && c.restartsInPlace(p):
		c.planRestart(p, in.Now)
		in.Pod(p).Crash()
	default:
		in.Pod(p).Finish(code, code != 0)
	}
}

// exitCodeOf returns the code with which a pod's containers exit. A pod that is crashing in a dump keeps failing in the same way.
func exitCodeOf(p *cluster.Pod) int {
	_, stated := p.Meta.Annotations[kube.AnnotationOutcome]
	if object := p.Dumped(); object != nil && !stated && object.Status.Obstacle() == kube.CrashLoop {
		return int(kube.Or(object.Status.LastExit(), kube.ContainerExit{ExitCode: 1}).ExitCode)
	}
	return p.Meta.Annotations.ExitCode()
}

func (c *Controller) restartsInPlace(p *cluster.Pod) bool {
	return p.Shape.Spec.RestartPolicy == "OnFailure" && c.cluster.Workloads[p.Owner].Job != nil && p.Deleted == cluster.Never
}

// mostDoublings is the number of crashes after which the delay before a restart has reached its maximum.
const mostDoublings = 6

// planRestart restarts a container immediately after its first crash, and after later ones with a delay that doubles.
// Running for long enough resets the delay.
func (c *Controller) planRestart(p *cluster.Pod, crashed cluster.Time) {
	const firstPause, longestPause, forgiven = 10 * time.Second, 5 * time.Minute, 10 * time.Minute
	in, state := c.cluster, c.planOf(p)
	if runtime, _ := in.Workloads[p.Owner].Template.Runtime(); runtime > forgiven {
		state.crashes = 0
	}
	var pause time.Duration
	if state.crashes > 0 {
		pause = min(firstPause<<(state.crashes-1), longestPause)
	}
	state.running, state.probed, state.crashes = false, false, min(state.crashes+1, mostDoublings)
	state.startAt, state.exitAt = max(in.Now, crashed+pause), cluster.Never
	state.firstCrash = min(state.firstCrash, in.Now)
	in.SetTimer(c.finishes, state.startAt, p.ID)
	c.planReadiness(p, state.startAt)
}

// planReadiness sets the time at which a container that restarts at the given time passes its probes.
func (c *Controller) planReadiness(p *cluster.Pod, restarted cluster.Time) {
	startup, state := c.startupOf(p), c.planOf(p)
	state.readyDue = cluster.Add(restarted, startup.Ready)
	if startup.Ready != cluster.Never {
		state.readyDue -= startup.Running
	}
	if state.readyDue > state.startAt || state.running {
		c.cluster.SetTimer(c.finishes, state.readyDue, p.ID)
	}
}
