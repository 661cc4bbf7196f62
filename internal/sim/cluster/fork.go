package cluster

import (
	"maps"
	"slices"
)

// Fork returns a copy of the cluster that continues independently.
// Append-only lists are shared until one side appends.
func (c *Cluster) Fork() *Cluster {
	f := *c
	f.forkObjects()
	f.History, f.Events = c.History.Fork(), c.Events.fork()
	f.timers.heap, f.queue.ids, f.noted = slices.Clone(c.timers.heap), slices.Clone(c.queue.ids), maps.Clone(c.noted)
	f.strays, f.listedPods, f.listedWorkloads = slices.Clip(c.strays), slices.Clip(c.listedPods), maps.Clone(c.listedWorkloads)
	for kind, ids := range f.listedWorkloads {
		f.listedWorkloads[kind] = slices.Clip(ids)
	}
	f.controllers = make([]Controller, len(c.controllers))
	for i, controller := range c.controllers {
		f.controllers[i] = controller.Fork()
	}
	f.connect()
	return &f
}

// forkObjects copies the objects that the cluster still shares with the original.
func (c *Cluster) forkObjects() {
	c.Nodes = CloneAll(c.Nodes, func(n *Node) {
		n.Pods, n.ended, n.Timeline = slices.Clone(n.Pods), slices.Clip(n.ended), slices.Clip(n.Timeline)
	})
	c.Pods = CloneAll(c.Pods, func(*Pod) {})
	c.Workloads = CloneAll(c.Workloads, func(w *Workload) {
		w.Pods, w.Lost, w.Children = slices.Clone(w.Pods), slices.Clone(w.Lost), slices.Clone(w.Children)
		w.shelved, w.Earlier = slices.Clip(w.shelved), slices.Clip(w.Earlier)
		if w.Job != nil {
			w.Job = new(*w.Job)
		}
		if w.Cron != nil {
			w.Cron = new(*w.Cron)
			w.Cron.Versions, w.Cron.Slots = slices.Clip(w.Cron.Versions), slices.Clone(w.Cron.Slots)
		}
	})
	c.Budgets, c.Schedules = CloneAll(c.Budgets, func(*Budget) {}), CloneAll(c.Schedules, func(*Schedule) {})
	c.Drains = CloneAll(c.Drains, func(d *Drain) { d.Turns = slices.Clone(d.Turns) })
	c.Claims, c.Volumes = CloneAll(c.Claims, func(*Claim) {}), CloneAll(c.Volumes, func(*Volume) {})
	shared := c.claimNames
	c.roots, c.claimNames, c.volumeNames = slices.Clip(c.roots), make(claimNames, len(shared)), maps.Clone(c.volumeNames)
	for key, known := range shared {
		c.claimNames[key] = claimName{known.latest, slices.Clip(known.users)}
	}
}

// CloneAll copies each value that a list points to. It calls detach on each copy, which must copy any data that can't be shared.
func CloneAll[T any](list []*T, detach func(*T)) []*T {
	slab, clones := make([]T, len(list)), make([]*T, len(list))
	for i, original := range list {
		slab[i] = *original
		clones[i] = &slab[i]
		detach(clones[i])
	}
	return clones
}

// Table is a controller's own state for each pod, node or workload, by ID. Rows start as zero values.
type Table[T any] []T

// Of returns a pointer to a row. The pointer is valid until Of is called with a higher ID.
func (t *Table[T]) Of(id int) *T {
	if id >= len(*t) {
		*t = append(*t, make([]T, id+1-len(*t))...)
	}
	return &(*t)[id]
}

// At returns a copy of a row, and never grows the table.
func (t Table[T]) At(id int) (row T) {
	if id < len(t) {
		row = t[id]
	}
	return row
}

// Sweep drops the IDs of removed objects, so that a long simulation doesn't keep iterating over them.
// It doesn't modify the original list, because forks share it.
func Sweep(ids []int, gone func(id int) bool) []int {
	if !slices.ContainsFunc(ids, gone) {
		return ids
	}
	return slices.DeleteFunc(slices.Clone(ids), gone)
}

// Without removes an ID in place.
func Without(ids []int, id int) []int {
	switch i := slices.Index(ids, id); {
	case i < 0:
		return ids
	case i < len(ids)/2: // The oldest entries of a long list are removed most often.
		copy(ids[1:], ids[:i])
		return ids[1:]
	default:
		return slices.Delete(ids, i, i+1)
	}
}
