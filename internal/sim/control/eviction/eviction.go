// Package eviction simulates the kubelet's eviction manager. It evicts pods when their node is under pressure or when they exceed their storage limits.
package eviction

import (
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// The eviction manager's timings.
const (
	Period = 10 * time.Second // the time between two passes
	// After an eviction, the kubelet checks every second whether the pod is cleaned up, for up to 30s. It may then need fresh usage figures.
	ShortestGap, LongestGap = time.Second, 30*time.Second + Period
	TransitionPeriod        = 5 * time.Minute // how long a pressure condition remains after the shortage ends
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster        *cluster.Cluster
	passes, limits cluster.Alarm
	shortages      []shortage // Entries are never removed, because timers refer to them by index.
}

type shortage struct {
	cluster.Shortage              // Its Amount is what still has to be freed.
	due              cluster.Time // the next pass
	ended            cluster.Time // when the threshold was last met
	evictions        int
	cleared          bool
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	c.passes = in.NewAlarm(cluster.PodsAreEvicted, c.pass)
	c.limits = in.NewAlarm(cluster.PodsAreEvicted, func(id int) { c.enforceLimits(in.Pods[id]) })
	in.On.NodeShort.Watch(func(s cluster.Shortage) {
		c.shortages = append(c.shortages, shortage{Shortage: s, ended: cluster.Never})
		c.schedule(len(c.shortages)-1, in.Now)
	})
	in.On.PodBound.Watch(func(b cluster.Binding) { c.podArrived(b.Pod) })
	in.On.PodMounted.Watch(c.podArrived)
	in.On.NodeRecovered.Watch(func(n *cluster.Node) {
		c.wake(n.ID)
		for _, id := range n.Pods {
			c.podArrived(in.Pods[id])
		}
	})
	in.On.Built.Watch(c.explainDump)
}

// IsConsequence implements control.Routine. A pod exceeds its own limits regardless of the what-if, so only node pressure counts.
func (c *Controller) IsConsequence(t cluster.Timer, _ *control.Consequences) bool {
	return t.Alarm == c.passes
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.shortages = slices.Clone(c.shortages)
	return &f
}

func (c *Controller) schedule(i int, at cluster.Time) {
	c.shortages[i].due = at
	c.cluster.SetTimer(c.passes, at, i)
}

// wake schedules another pass for a node's idle shortages, because there may now be a pod to evict.
func (c *Controller) wake(node int) {
	for i, s := range c.shortages {
		if next := c.cluster.After(Period); s.Node == node && !s.cleared && s.due > next && (s.ended == cluster.Never || s.due == cluster.Never) {
			c.schedule(i, next)
		}
	}
}

func (c *Controller) pass(i int) {
	in, s := c.cluster, &c.shortages[i]
	n := in.Nodes[s.Node]
	if s.due != in.Now {
		return
	}
	s.due = cluster.Never
	switch {
	case n.Silent():
	case s.ended != cluster.Never:
		c.clear(s)
	case in.Now >= s.Until && n.Pressure[s.Pressure]:
		s.ended = s.Until
		c.schedule(i, max(in.Now, s.ended+TransitionPeriod))
	default:
		in.Node(n).SetPressure(s.Pressure, true)
		next := s.Until
		if s.Amount > 0 && c.evictOne(s) {
			next = min(next, in.After(Period))
		}
		if s.Amount <= 0 && s.Until == cluster.Never {
			s.ended, next = in.Now, in.After(TransitionPeriod)
		}
		c.schedule(i, max(in.Now, next))
	}
}

func (c *Controller) clear(s *shortage) {
	s.cleared = true
	if !slices.ContainsFunc(c.shortages, func(other shortage) bool {
		return other.Node == s.Node && other.Pressure == s.Pressure && !other.cleared
	}) {
		c.cluster.Node(c.cluster.Nodes[s.Node]).SetPressure(s.Pressure, false)
	}
}

func (c *Controller) rank(n *cluster.Node, pressure reason.Pressure) []reason.Rating {
	var running []*cluster.Pod
	for _, id := range n.Pods {
		if p := c.cluster.Pods[id]; p.Active() && p.Started != cluster.Never {
			running = append(running, p)
		}
	}
	return slices.DeleteFunc(Rank(c.cluster, running, pressure), func(r reason.Rating) bool { return r.Exempt })
}

// evictOne evicts the first pod in the eviction order, and reports whether there was one.
func (c *Controller) evictOne(s *shortage) bool {
	in, n, resource := c.cluster, c.cluster.Nodes[s.Node], s.Pressure.Resource()
	ranking := c.rank(n, s.Pressure)
	if len(ranking) == 0 {
		in.Note(s.Origin.Item, problem.Warning, problem.PressureUnrelieved, s.Origin.Path,
			"%s stays under pressure because its kubelet has no more pods that it can evict. The node still needs to free %s of %s.",
			words.Code(n.Name), kube.FormatAmount(resource, s.Amount), resource)
		return false
	}
	first := &ranking[0]
	p, why := in.Pods[first.Pod], &reason.KubeletEviction{Pressure: s.Pressure, Rating: first, Earlier: s.evictions,
		Message: "The node was low on resource: " + resource + ". "}
	if len(ranking) > 1 {
		why.Next = &ranking[1]
	}
	if containers := p.Shape.Spec.Containers; first.Stated && len(containers) == 1 {
		why.Message += blame(&containers[0], resource, first.Usage)
	}
	if slices.ContainsFunc(ranking, func(r reason.Rating) bool { return !r.Stated }) {
		in.Note(nil, problem.Note, problem.UsageAssumed, "",
			"The eviction order assumes that a pod with no usage annotation uses exactly what it requests. A real pod that uses more is evicted sooner. "+
				"To override this, add an annotation such as `%s: memory=3Gi` to the pod template.", kube.AnnotationUsage)
	}
	in.Warn(n.Key(), "EvictionThresholdMet", "Attempting to reclaim "+resource)
	s.Amount, s.evictions = s.Amount-first.Usage, s.evictions+1
	in.Pod(p).EvictByKubelet(why)
	return true
}

// blame returns the kubelet's message for a container that uses more than its own request, or "". Init containers' requests do not count.
func blame(container *kube.Container, resource string, usage int64) string {
	request, _ := container.Resources.Request(resource)
	if usage <= request.Value {
		return ""
	}
	return fmt.Sprintf("Container %s was using %s, request is %s, has larger consumption of %s. ",
		container.Name, kube.QuantityOf(resource, usage).Text, kube.QuantityOf(resource, request.Value).Text, resource)
}
