package scheduler

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// line is a group of unschedulable pods that are so similar that none can be scheduled unless the first can. They are in queue order.
type line struct {
	pods      []queued
	called    int              // how many have left from the front. A pod that fails again reuses its position.
	shape     *placement.Shape // nil if the line has a single pod that cannot be grouped
	requeueOn placement.Events
	hopeless  bool // whether removing other pods cannot help
}

func (l *line) rest() []queued { return l.pods[l.called:] }

// isOrdinary reports whether the pod's shape is all that decides where it fits.
func isOrdinary(p *cluster.Pod) bool {
	return p.Nominated == cluster.None && p.OnlyNode == "" && !p.HasClaims
}

// wait sets a pod aside until something changes that could help it, as upstream's queueing hints do.
func (c *Controller) wait(entry queued, p *cluster.Pod) {
	at, known := c.lineOf[p.Shape]
	if !known || !isOrdinary(p) {
		at, c.waiting = len(c.waiting), append(c.waiting, line{requeueOn: p.Shape.RequeueOn()})
		if isOrdinary(p) {
			c.waiting[at].shape, c.lineOf[p.Shape] = p.Shape, at
		}
	}
	l := &c.waiting[at]
	place, _ := slices.BinarySearchFunc(l.rest(), entry, c.compare)
	l.hopeless = c.hopeless
	if place == 0 && l.called > 0 {
		l.called--
		l.pods[l.called] = entry
	} else {
		l.pods, l.called = slices.Insert(l.rest(), place, entry), 0
	}
}

// CountWaiting counts the pods that failed to schedule and are waiting for a change.
// It excludes deleted pods, which stay in their line until it is requeued.
func (c *Controller) CountWaiting() (count int) {
	for _, l := range c.waiting {
		for _, entry := range l.rest() {
			if c.cluster.Pods[entry.pod].Active() {
				count++
			}
		}
	}
	return count
}

// requeue moves the first pod of a line back to the queue if a change may have helped that line.
func (c *Controller) requeue() {
	still := c.waiting[:0]
	clear(c.lineOf)
	for _, l := range c.waiting {
		if c.mayBeHelped(&l) {
			c.call(&l)
		}
		for c.retriesAll && len(l.rest()) > 0 {
			c.call(&l)
		}
		if len(l.rest()) > 0 {
			if l.shape != nil {
				c.lineOf[l.shape] = len(still)
			}
			still = append(still, l)
		}
	}
	c.waiting, c.events, c.freed, c.retriesAll = still, 0, c.freed[:0], false
}

func (c *Controller) mayBeHelped(l *line) bool {
	const byNodeAlone = placement.NodeChanged | placement.PodLeft
	if l.requeueOn&c.events != 0 || len(c.freed) == 0 || l.requeueOn&placement.PodLeft == 0 {
		return l.requeueOn&c.events != 0
	}
	return l.shape == nil || l.requeueOn&^byNodeAlone != 0 ||
		!l.hopeless && slices.ContainsFunc(c.freed, func(node int) bool { return c.cache.MayHaveRoom(l.shape, node) })
}

// call moves the first pod of a line back to the queue. If that pod's shape has changed, the next pod is moved too.
func (c *Controller) call(l *line) {
	for len(l.rest()) > 0 {
		entry := l.pods[l.called]
		l.called++
		if p := c.cluster.Pods[entry.pod]; p.Active() {
			entry.leads = l.shape
			c.insert(entry)
			if p.Shape == l.shape {
				return
			}
		}
	}
}

func (c *Controller) insert(entry queued) {
	place := len(c.queue)
	c.sorted = c.sorted && c.passing
	if c.sorted {
		place, _ = slices.BinarySearchFunc(c.queue, entry, c.compare)
	}
	c.queue = slices.Insert(c.queue, place, entry)
}
