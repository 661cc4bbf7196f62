package podautoscaler

import (
	"cmp"
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// resume continues from each autoscaler's status in a dump. A what-if doesn't call it, so that it tests the cluster at its present size.
func (c *Controller) resume(cluster.Time) {
	in := c.cluster
	for i := range c.autoscalers {
		a := &c.autoscalers[i]
		if a.object == nil || a.first == cluster.Never {
			continue
		}
		w := c.findTarget(a)
		if w == nil {
			continue
		}
		load, known := c.listedLoad(a, w)
		if !known {
			continue
		}
		c.loads[w.ID] = load
		c.resumeHistory(a, w)
		a.next = cluster.Never
		c.wake(i)
		in.Assume(c.item(a), "status", "The CPU load on %s is assumed to stay at %s, which is what its HPA last measured. To change it, add a `load` event to a Scenario.",
			words.Code(w.Name), kube.QuantityOf(kube.CPU, load).Text)
	}
}

// listedLoad multiplies the average CPU usage in the status by the number of pods that were measured.
func (c *Controller) listedLoad(a *autoscaler, w *cluster.Workload) (milli int64, known bool) {
	for _, metric := range a.object.Status.CurrentMetrics {
		if metric.Resource == nil || metric.Resource.Name != kube.CPU {
			continue
		}
		current := &metric.Resource.Current
		for p := range c.cluster.Family(w) {
			request, _ := requestOf(p.Shape.Spec)
			switch {
			case !c.wasMeasured(a, p):
			case current.AverageValue != nil:
				milli, known = milli+current.AverageValue.Milli, true
			case current.AverageUtilization != nil && request > 0:
				milli, known = milli+request**current.AverageUtilization/100, true
			}
		}
	}
	return milli, known
}

// wasMeasured reports whether a pod was serving at the autoscaler's last pass before the dump.
func (c *Controller) wasMeasured(a *autoscaler, p *cluster.Pod) bool {
	in, object, last := c.cluster, p.Dumped(), c.lastPass(a)
	if object == nil {
		return p.Ready && in.Root(p).Listed == nil
	}
	ready, scaled := kube.FindCondition(object.Status.Conditions, "Ready"), a.object.Status.LastScaleTime
	madeByIt := !scaled.IsZero() && in.Past(scaled) == last && in.Pod(p).Born() >= last
	return ready.Status == "True" && !madeByIt && in.Past(ready.LastTransitionTime) <= last && in.Pod(p).DeletionRequested() >= last
}

// lastPass returns the time of the last pass before the start. Passes run a whole number of periods after the one that last scaled.
func (c *Controller) lastPass(a *autoscaler) cluster.Time {
	return c.cluster.Past(kube.Later(a.object.Metadata.CreationTimestamp, a.object.Status.LastScaleTime)) % period
}

// resumeHistory rebuilds the last recommendation and the last scaling event, which the controller keeps only in memory.
func (c *Controller) resumeHistory(a *autoscaler, w *cluster.Workload) {
	in, status, last := c.cluster, &a.object.Status, c.lastPass(a)
	able, limit := kube.FindCondition(status.Conditions, "AbleToScale").Reason, kube.FindCondition(status.Conditions, "ScalingLimited").Reason
	recommended := w.Replicas
	if proposed, _ := c.propose(a, w); proposed != cluster.None && (limit == "ScaleUpLimit" || limit == "ScaleDownLimit") {
		recommended = proposed
	}
	a.first, a.history = last, history{passed: last, recommended: []sample{{last, recommended}}}
	if able == "ScaleDownStabilized" && w.Replicas > int(kube.Or(a.object.Spec.MinReplicas, 1)) {
		in.Assume(c.item(a), "status.conditions", "The HPA of %s is waiting out its %s stabilization window before it scales down. "+
			"The dump doesn't show when the load fell, so the simulation waits for the whole window. The real HPA may scale down at any time before that.",
			words.Code(w.Name), words.Duration(rulesOf(a.object, false).window))
	}
	if !status.LastScaleTime.IsZero() {
		a.record(a.object, in.Past(status.LastScaleTime), c.lastChange(a, w, limit))
	}
}

// lastChange returns by how many replicas the autoscaler last scaled, which is negative for a scale-down.
// The limit is the reason of the ScalingLimited condition.
func (c *Controller) lastChange(a *autoscaler, w *cluster.Workload, limit string) (change int) {
	const promptly = 2 * time.Second
	in, status := c.cluster, &a.object.Status
	switch {
	case status.CurrentReplicas > 0 && status.DesiredReplicas != status.CurrentReplicas: // No pass has run since.
		return int(status.DesiredReplicas - status.CurrentReplicas)
	case limit == "ScaleUpLimit":
		return usedUp(rulesOf(a.object, true), w.Replicas, 1)
	case limit == "ScaleDownLimit":
		return usedUp(rulesOf(a.object, false), w.Replicas, -1)
	}
	scaled := in.Past(status.LastScaleTime)
	for p := range in.Family(w) {
		if born := in.Pod(p).Born(); p.Dumped() != nil && born >= scaled && born <= scaled+promptly {
			change++
		}
	}
	return cmp.Or(change, -1) // The pods of a scale-down leave no trace, but there was at least one.
}

// usedUp returns the smallest change after which the policies allow no further step from the current count. The sign is 1 for scaling up.
func usedUp(r rules, current, sign int) int {
	return sign * (1 + sort.Search(cluster.MaxPods, func(i int) bool {
		trial := history{rises: []sample{{0, sign * (i + 1)}}}
		return sign*trial.limit(r, 0, current, sign) <= sign*current
	}))
}
