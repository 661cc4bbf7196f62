package sim

import (
	"maps"
	"slices"
)

// Fork returns a run that goes on from here without touching this one.
// Lists that only grow are shared until one side appends.
func (r *Run) Fork() *Run {
	f := *r
	f.Nodes = cloneAll(r.Nodes, func(n *Node) {
		n.pods, n.Timeline = slices.Clone(n.pods), slices.Clip(n.Timeline)
	})
	f.Pods = cloneAll(r.Pods, func(*Pod) {})
	f.Workloads = cloneAll(r.Workloads, func(w *Workload) {
		w.pods, w.lost, w.children = slices.Clone(w.pods), slices.Clone(w.lost), slices.Clone(w.children)
		w.Job, w.Cron = cloneOne(w.Job), cloneOne(w.Cron)
		if w.Cron != nil {
			w.Cron.versions, w.Cron.slots = slices.Clip(w.Cron.versions), slices.Clone(w.Cron.slots)
		}
	})
	f.Budgets = cloneAll(r.Budgets, func(b *Budget) { b.members = slices.Clip(b.members) })
	f.Drains = cloneAll(r.Drains, func(d *Drain) {
		d.Turns, d.toEvict, d.toWait = slices.Clone(d.Turns), slices.Clone(d.toEvict), slices.Clone(d.toWait)
	})
	f.Schedules, f.roots, f.classes = slices.Clip(r.Schedules), slices.Clip(r.roots), slices.Clip(r.classes)
	f.timers.heap, f.dirty, f.noted = slices.Clone(r.timers.heap), slices.Clone(r.dirty), maps.Clone(r.noted)

	f.openDrains, f.unsweptPods, f.unswept = slices.Clone(r.openDrains), slices.Clip(r.unsweptPods), maps.Clone(r.unswept)
	for kind, ids := range f.unswept {
		f.unswept[kind] = slices.Clip(ids)
	}

	f.Events, f.Attempts, f.Evictions = slices.Clip(r.Events), slices.Clip(r.Attempts), slices.Clip(r.Evictions)
	f.Outages, f.Phases, f.Diagnostics = slices.Clip(r.Outages), slices.Clip(r.Phases), slices.Clip(r.Diagnostics)
	f.changes, f.taintings = slices.Clip(r.changes), slices.Clip(r.taintings)
	f.Countdowns, f.Replicas = slices.Clone(r.Countdowns), slices.Clone(r.Replicas)

	f.scheduler.cluster = r.scheduler.cluster.Fork()
	f.scheduler.queue, f.scheduler.waiting = slices.Clone(r.scheduler.queue), slices.Clone(r.scheduler.waiting)
	f.lifecycle.zones = cloneAll(r.lifecycle.zones, func(z *zone) { z.queue = slices.Clone(z.queue) })
	f.rollout.workers = slices.Clone(r.rollout.workers)
	if f.Settled == nil {
		f.Settled = &f
	}
	return &f
}

func cloneAll[T any](list []*T, detach func(*T)) []*T {
	slab, clones := make([]T, len(list)), make([]*T, len(list))
	for i, original := range list {
		slab[i] = *original
		clones[i] = &slab[i]
		detach(clones[i])
	}
	return clones
}

func cloneOne[T any](original *T) *T {
	if original == nil {
		return nil
	}
	clone := *original
	return &clone
}

// sweep drops what is gone, so that a long run does not keep walking over its past. It leaves the list as it was, since forks share it.
func sweep(ids []int, gone func(id int) bool) []int {
	if !slices.ContainsFunc(ids, gone) {
		return ids
	}
	return slices.DeleteFunc(slices.Clone(ids), gone)
}

func without(ids []int, id int) []int {
	if i := slices.Index(ids, id); i >= 0 {
		return slices.Delete(ids, i, i+1)
	}
	return ids
}
