package cluster

import (
	"maps"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
)

// Rebase forks a cluster that has just loaded its objects, and points the fork at the input of a fresh cluster with the same objects.
// Moved maps each object's old item to its new one.
func (c *Cluster) Rebase(fresh *Cluster, moved map[*manifest.Item]*manifest.Item) *Cluster {
	f := c.Fork()
	f.Input, f.Spec, f.Flags, f.History.Phases = fresh.Input, fresh.Spec, fresh.Flags, fresh.History.Phases
	f.relink(moved)
	return f
}

// relink updates every reference to an input item that has moved.
func (c *Cluster) relink(moved map[*manifest.Item]*manifest.Item) {
	if len(moved) == 0 {
		return
	}
	move := func(item **manifest.Item) {
		if now := moved[*item]; now != nil {
			*item = now
		}
	}
	for _, n := range c.Nodes {
		move(&n.Item)
	}
	for _, p := range c.Pods {
		move(&p.Item)
	}
	for _, w := range c.Workloads {
		move(&w.Item)
	}
	for _, claim := range c.Claims {
		move(&claim.Item)
	}
	for _, v := range c.Volumes {
		move(&v.Item)
	}
	c.objects = maps.Clone(c.objects)
	for kind, items := range c.objects {
		c.objects[kind] = slices.Clone(items)
		for i := range items {
			move(&c.objects[kind][i])
		}
	}
	for _, b := range c.Budgets {
		move(&b.Item)
	}
	for _, s := range c.Schedules {
		move(&s.Item)
	}
	c.History.Diagnostics = slices.Clone(c.History.Diagnostics)
	for i := range c.History.Diagnostics {
		move(&c.History.Diagnostics[i].Item)
	}
	noted := make(map[noteKey]int, len(c.noted))
	for key, count := range c.noted {
		move(&key.item)
		noted[key] = count
	}
	c.noted = noted
}
