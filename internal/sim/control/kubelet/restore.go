package kubelet

import (
	"maps"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// restore takes over a pod that the input shows as already assigned to a node.
func (c *Controller) restore(p *cluster.Pod) {
	in, object := c.cluster, p.Item.Object.(*kube.Pod)
	switch status := &object.Status; {
	case p.Mounted == cluster.Never:
	case object.New() && p.Active() && (!c.admitUnderPressure(p) || !c.admit(p)):
	case status.Phase == "Pending":
		p.Stuck, c.unready = status.Obstacle() != "", append(c.unready, p.ID)
	default:
		state := c.planOf(p)
		state.begun, state.running = true, true
		in.Pod(p).Start(in.Past(status.StartTime))
		c.restoreReadiness(p, object)
	}
}

func (c *Controller) restoreReadiness(p *cluster.Pod, object *kube.Pod) {
	in, state := c.cluster, c.planOf(p)
	ready, passing := kube.FindCondition(object.Status.Conditions, "Ready"), object.Readiness()
	// The node controller has marked the pod, so only a condition of the kubelet's own can show that its probes fail.
	overridden := p.Marked() && (passing.Type == "Ready" || passing.Status == "True")
	if exit := object.Status.LastExit(); ready.Status == "False" && !overridden || exit != nil && c.restartsInPlace(p) {
		c.unready = append(c.unready, p.ID)
		return
	}
	state.probed = true
	if ready.Status != "True" && c.startupOf(p).Ready == cluster.Never {
		return
	}
	state.readyDue = 0
	changed := ready.LastTransitionTime
	if changed.IsZero() {
		in.Pod(p).Settle(p.Started, false)
		return
	}
	in.Pod(p).Settle(in.Past(changed), !changed.After(in.Start))
}

// resumeStartups continues what the pods in the input were doing. It waits until all are loaded, because their startup times and runtimes come from each other.
func (c *Controller) resumeStartups(cluster.Time) {
	in := c.cluster
	for _, id := range c.unready {
		if p := in.Pods[id]; p.Active() {
			c.resumeStartup(p, p.Dumped())
		}
	}
	if c.unready != nil {
		c.findBrokenTemplates()
	}
	c.unready = nil
	for _, p := range in.Pods {
		if p.Item == nil || p.Node == cluster.None || p.Stopped != cluster.Never {
			continue
		}
		if c.peek(p.ID).running {
			c.planExit(p, c.runningSince(p))
		}
		if p.Deleted != cluster.Never {
			c.planStop(p, in.Pod(p).DeletionRequested(), max(0, p.GraceEnds-in.Pod(p).DeletionRequested()))
		}
	}
}

// runningSince returns the time from which the runtime of a pod in the input counts.
func (c *Controller) runningSince(p *cluster.Pod) cluster.Time {
	in := c.cluster
	since := p.Item.Object.(*kube.Pod).Status.RunningSince()
	if since.IsZero() || in.Root(p).Cron.IsObserved(in.Workloads[p.Owner].Template) { // The observed Job durations include startup time.
		return p.Started
	}
	return in.Past(since)
}

// resumeStartup decides whether a pod that isn't Ready in the dump is still starting, and if so, when it will be Ready.
func (c *Controller) resumeStartup(p *cluster.Pod, object *kube.Pod) {
	in, startup := c.cluster, c.startupOf(p)
	if exit := object.Status.LastExit(); exit != nil && c.restartsInPlace(p) {
		c.resumeCrashes(p, object, exit)
		return
	}
	began, known := c.startupBegan(object, startup)
	switch {
	case object.Status.Phase == "Pending" && !p.Stuck && (!known || c.silent(p)):
		c.tend(p)
	case p.Stuck || !known || isFailing(object) || !c.silent(p) && c.isOverdue(began, startup): // An unreachable node can't report progress.
		c.leaveUnready(p, object)
	default:
		c.noteStartup(p, startup)
		if startup.Ready != cluster.Never {
			in.Assume(nil, "", "Pods that are still starting in the dump, such as %s, are assumed to become Ready when their startup time has passed.", p.Mention().A())
		}
		startAt := max(0, cluster.Add(began, startup.Running))
		if c.peek(p.ID).running {
			startAt = -1
		}
		c.planStartup(p, startAt, max(0, cluster.Add(began, startup.Ready)))
		if startAt == 0 {
			in.SetTimer(c.starts, 0, p.ID)
		}
	}
}

// startupBegan returns the time from which a pod's startup time counts.
func (c *Controller) startupBegan(object *kube.Pod, startup reason.Startup) (began cluster.Time, known bool) {
	if age, printed := object.Metadata.Age(); printed {
		return -age, true
	}
	running, mounted := object.Status.RunningSince(), object.MountedAt()
	// An estimate from the probes leaves out the image pull, so it counts from when the containers started.
	if !running.IsZero() && startup.Running != cluster.Never && (mounted.IsZero() || startup.Basis == reason.ByProbes || startup.Basis == reason.ByDefault) {
		return c.cluster.Past(running) - startup.Running, true
	}
	return c.cluster.Past(mounted), !mounted.IsZero()
}

// isFailing reports whether a container has crashed or can't start, or the pod has been Ready and no longer is.
func isFailing(object *kube.Pod) bool {
	const firstReport = 5 * time.Second // The kubelet may post its first status a moment after the containers have started.
	status, passing := &object.Status, object.Readiness()
	lapsed := passing.Status == "False" && !status.RunningSince().IsZero() && passing.LastTransitionTime.Sub(status.RunningSince().Time) > firstReport
	return status.Obstacle() != "" || status.Restarts() > 0 || lapsed
}

// isOverdue reports whether a pod has taken so much longer than expected that something must be wrong with it.
func (c *Controller) isOverdue(began cluster.Time, startup reason.Startup) bool {
	const patience = 2 * time.Minute
	return startup.Ready != cluster.Never && (c.cluster.DumpSeen-began-patience)/2 > startup.Ready
}

// findBrokenTemplates collects the templates all of whose pods in the dump are failing in a way that doesn't depend on their nodes.
func (c *Controller) findBrokenTemplates() {
	broken := map[template]bool{}
	for _, p := range c.cluster.Pods {
		if p.Item == nil || p.Node == cluster.None || p.Stopped != cluster.Never || c.cluster.Workloads[p.Owner].Job != nil {
			continue
		}
		soFar, seen := broken[templateOf(p)]
		broken[templateOf(p)] = (soFar || !seen) && p.Unready && (!p.Stuck || p.Dumped().Status.Obstacle() != "")
	}
	maps.DeleteFunc(broken, func(_ template, isBroken bool) bool { return !isBroken })
	c.broken = slices.Collect(maps.Keys(broken))
	slices.SortFunc(c.broken, template.compare)
}

func (c *Controller) leaveUnready(p *cluster.Pod, object *kube.Pod) {
	in, state := c.cluster, c.planOf(p)
	p.Unready, p.Stuck = true, object.Status.Phase == "Pending"
	state.begun, state.probed = true, true
	if p.Stuck {
		in.Pod(p).Start(in.Past(object.Status.StartTime))
	}
	in.Assume(nil, "", "Pods that are failing in the dump or are long overdue to be Ready, such as %s (%s), are assumed to stay that way. "+
		"They still use their nodes' resources.", p.Mention().A(), p.Ailment())
}

// resumeCrashes continues the crash loop of a Job's pod, which ends when the Job reaches its backoffLimit.
func (c *Controller) resumeCrashes(p *cluster.Pod, object *kube.Pod, exit *kube.ContainerExit) {
	in, state := c.cluster, c.planOf(p)
	state.crashes = uint8(min(p.Restarts, mostDoublings))
	if exitCodeOf(p) != 0 {
		state.firstCrash = 0
	}
	if object.Status.RunningSince().IsZero() {
		c.planRestart(p, in.Past(exit.FinishedAt))
		return
	}
	c.planReadiness(p, c.runningSince(p))
}
