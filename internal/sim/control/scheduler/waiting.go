package scheduler

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// line is pods that found no node, and are so alike that none can have one unless the first has. They are in the queue's order.
type line struct {
	pods      []queued
	called    int              // so many at the front have left. One that fails again takes its place back, with no shifting
	shape     *placement.Shape // nil if its one pod is like no other
	requeueOn placement.Events
	hopeless  bool // no pod's leaving can help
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

// CountWaiting counts the pods that have been tried, and wait for a change. It leaves out deleted pods, which stay in their line until it is called.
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

// requeue calls the first of each line that a change may have helped.
func (c *Controller) requeue() {
	still := c.waiting[:0]
	clear(c.lineOf)
	for _, l := range c.waiting {
		if c.mayBeHelped(&l) {
			c.call(&l)
		}
		if len(l.rest()) > 0 {
			if l.shape != nil {
				c.lineOf[l.shape] = len(still)
			}
			still = append(still, l)
		}
	}
	c.waiting, c.events, c.freed = still, 0, c.freed[:0]
}

func (c *Controller) mayBeHelped(l *line) bool {
	const byNodeAlone = placement.NodeChanged | placement.PodLeft
	if l.requeueOn&c.events != 0 || len(c.freed) == 0 || l.requeueOn&placement.PodLeft == 0 {
		return l.requeueOn&c.events != 0
	}
	return l.shape == nil || l.requeueOn&^byNodeAlone != 0 ||
		!l.hopeless && slices.ContainsFunc(c.freed, func(node int) bool { return c.cache.MayHaveRoom(l.shape, node) })
}

// call puts the line's first back in the queue. One that has changed since goes with it.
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
