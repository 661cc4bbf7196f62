// Package scheduler implements the scheduling queue on top of the placement package. It tries pods, binds them and preempts other pods.
package scheduler

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster  *cluster.Cluster
	cache    *placement.Cluster
	queue    []queued // pods to try
	waiting  []line   // pods that failed, and are waiting for a change that could help them
	lineOf   map[*placement.Shape]int
	sorted   bool
	events   placement.Events // what has happened since the waiting pods were last checked
	freed    []int            // the nodes that pods have left since then
	hopeless bool             // whether the last attempt found that removing pods could not help
	// passing is set while the queue is being processed. Workloads are not synced until it is empty, so that each is synced only once.
	passing bool

	// These fields cache the last failure. The next replica reuses it if the cluster has not changed.
	failed        *placement.Shape
	failedOutcome placement.Outcome
	failedAfter   int

	caveatsNoted  cluster.Table[*placement.Shape] // by workload
	retriesAll    bool                            // An initial node has been added, so every pod's last attempt describes a cluster that never existed.
	samplingNoted bool

	// changes lists every change that was applied to the cache.
	// firstSeen is a copy of the cache at the first attempt, so that a replay does not have to load and index the dump again.
	changes   []placement.Change
	firstSeen *placement.Cluster
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	if c.cache == nil {
		c.cache, c.lineOf = placement.NewCluster(), map[*placement.Shape]int{}
	}
	in.On.BeforeSync.Add(func() bool { return c.passing && c.scheduleNext() })
	in.On.AfterSync.Add(c.scheduleNext)
	in.On.PodPending.Watch(c.enqueue)
	in.Ask.OnItsWay.Add(func(p *cluster.Pod) bool { return p.Nominated != cluster.None })
	in.Ask.SchedulerView = func() *placement.Cluster { return c.cache.Fork() }
	c.keepCache(&in.On)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.cache, f.queue, f.waiting, f.caveatsNoted = c.cache.Fork(), slices.Clone(c.queue), slices.Clone(c.waiting), slices.Clone(c.caveatsNoted)
	f.lineOf, f.freed, f.changes = maps.Clone(c.lineOf), slices.Clone(c.freed), slices.Clip(c.changes)
	for i := range f.waiting {
		f.waiting[i].pods = slices.Clone(f.waiting[i].pods)
	}
	return &f
}

type queued struct {
	pod, rank int
	leads     *placement.Shape // set if a line of pods with this shape is waiting behind the pod
}

func (c *Controller) compare(a, b queued) int {
	pods := c.cluster.Pods
	return cmp.Or(cmp.Compare(pods[b.pod].Priority(), pods[a.pod].Priority()), cmp.Compare(a.rank, b.rank), a.pod-b.pod)
}

func (c *Controller) enqueue(p *cluster.Pod) {
	if p.Unexplained() {
		return
	}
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
	c.cluster.Note(item, problem.Note, problem.SchedulingGated, path+".schedulingGates",
		"%s is SchedulingGated. The scheduler ignores its pods until the %s %s removed.",
		words.Code(c.cluster.Root(p).Name), words.And(words.Codes(gates)), words.Pick(len(gates), "gate is", "gates are"))
}

// rank orders the initial pods in the queue as they appear in the input, unless the Scenario constructs a placement.
// Pods from a live cluster come first, oldest first.
func (c *Controller) rank(p *cluster.Pod, item *manifest.Item) int {
	if c.cluster.Stage > cluster.Placing {
		return len(c.cluster.Input.Items)
	}
	if p.Item != nil {
		if created := p.Item.Object.Head().Metadata.CreationTimestamp; !created.IsZero() {
			return int(min(-1, c.cluster.Offset(created.Time)/time.Second))
		}
	}
	if c.cluster.Spec.Placement != nil { // The workloads have been sorted.
		return c.cluster.Root(p).ID
	}
	return c.cluster.Input.Position(item)
}

func (c *Controller) scheduleNext() bool {
	pods := c.cluster.Pods
	if c.cluster.Down(history.KubeScheduler) {
		return false
	}
	if (c.events != 0 || len(c.freed) > 0) && !c.passing {
		c.requeue()
	}
	if len(c.queue) == 0 {
		return false
	}
	if !c.sorted {
		slices.SortFunc(c.queue, c.compare)
		c.sorted = true
	}
	entry := c.queue[0]
	c.queue = c.queue[1:]
	c.passing = true
	p, recorded := pods[entry.pod], len(c.cluster.History.Attempts)
	failed := p.Active() && !c.attempt(p)
	// Try the next pod in the line, unless this pod failed in the same way as before.
	if at, waits := c.lineOf[entry.leads]; waits && (!failed || len(c.cluster.History.Attempts) > recorded) {
		c.call(&c.waiting[at])
	}
	c.passing = len(c.queue) > 0
	if failed {
		entry.leads = nil
		c.wait(entry, p)
		c.cluster.Pod(p).Unschedulable()
	}
	return true
}
