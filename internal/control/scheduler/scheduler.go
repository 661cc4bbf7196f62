// Package scheduler is the queue round the placement package: it tries pods, binds them, and preempts.
package scheduler

import (
	"cmp"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	cache   *placement.Cluster
	queue   []queued // to try
	waiting []queued // tried; nothing that could help them has happened since
	sorted  bool
	events  placement.Events // since the waiting pods were last looked at
	// passing is set while the queue is worked through. Workloads wait for the end, so that each is synced once.
	passing bool

	// The last failure, which the next replica shares if the cluster has not changed.
	failed        *placement.Shape
	failedOutcome placement.Outcome
	failedAfter   int

	caveatsNoted cluster.Table[*placement.Shape] // by workload
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	if c.cache == nil {
		c.cache = placement.NewCluster()
	}
	in.On.BeforeSync.Add(func() bool { return c.passing && c.scheduleNext() })
	in.On.AfterSync.Add(c.scheduleNext)
	in.On.PodPending.Watch(c.enqueue)
	in.On.StatusWanted.Watch(func(status *cluster.Status) { status.Unschedulable = len(c.waiting) })
	in.On.SchedulerView = func() *placement.Cluster { return c.cache.Fork() }
	c.keepCache(&in.On)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.cache, f.queue, f.waiting, f.caveatsNoted = c.cache.Fork(), slices.Clone(c.queue), slices.Clone(c.waiting), slices.Clone(c.caveatsNoted)
	return &f
}

type queued struct {
	pod, rank int
	requeueOn placement.Events
}

func (c *Controller) enqueue(p *cluster.Pod) {
	item, path := c.cluster.Written(p)
	if !p.Gated() {
		c.queue, c.sorted = append(c.queue, queued{pod: p.ID, rank: c.rank(p, item)}), false
		return
	}
	var gates []string
	for _, gate := range p.Shape.Spec.SchedulingGates {
		gates = append(gates, gate.Name)
	}
	c.cluster.Log(p.Key(), "SchedulingGated", "Scheduling is blocked due to non-empty scheduling gates")
	c.cluster.Note(item, problem.Note, "scheduling-gated", path+".schedulingGates",
		"%s is SchedulingGated: the scheduler does not try it until %s is removed.", c.cluster.Root(p).Name, words.And(gates))
}

// rank lets the pods of the start join the queue in the order of the text. A live one was there before them all.
func (c *Controller) rank(p *cluster.Pod, item *manifest.Item) int {
	if c.cluster.Stage > cluster.Placing {
		return len(c.cluster.Input.Items)
	}
	if p.Item != nil {
		if created := p.Item.Object.Head().Metadata.CreationTimestamp; !created.IsZero() {
			return int(min(-1, c.cluster.Offset(created.Time)/time.Second))
		}
	}
	return c.cluster.Input.Position(item)
}

// requeue moves the waiting pods that a change may have helped back into the queue.
func (c *Controller) requeue() {
	still := c.waiting[:0]
	for _, entry := range c.waiting {
		switch {
		case !c.cluster.Pods[entry.pod].Active():
		case entry.requeueOn&c.events != 0:
			c.queue, c.sorted = append(c.queue, entry), false
		default:
			still = append(still, entry)
		}
	}
	c.waiting, c.events = still, 0
}

func (c *Controller) scheduleNext() bool {
	pods := c.cluster.Pods
	if c.cluster.Down(cluster.KubeScheduler) {
		return false
	}
	if c.events != 0 && !c.passing {
		c.requeue()
	}
	if len(c.queue) == 0 {
		return false
	}
	if !c.sorted {
		slices.SortFunc(c.queue, func(a, b queued) int {
			return cmp.Or(cmp.Compare(pods[b.pod].Priority(), pods[a.pod].Priority()), cmp.Compare(a.rank, b.rank), a.pod-b.pod)
		})
		c.sorted = true
	}
	entry := c.queue[0]
	c.queue = c.queue[1:]
	c.passing = len(c.queue) > 0
	if p := pods[entry.pod]; p.Active() && !c.attempt(p) {
		entry.requeueOn = p.Shape.RequeueOn()
		c.waiting = append(c.waiting, entry)
		c.cluster.Pod(p).Unschedulable()
	}
	return true
}
