package disruption

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// anchor is one label that a PDB's selector requires. An anchor with no key groups the PDBs that have no matchLabels.
type anchor struct{ namespace, key, value string }

// index finds a pod's PDBs without testing all of them. Adding a PDB replaces the index, so forks can share it.
type index struct {
	budgets map[anchor][]int
	keys    []string
	count   int
}

func (c *Controller) currentIndex() *index {
	if all := c.cluster.Budgets; c.index == nil || c.index.count != len(all) {
		c.index, c.members, c.scanned = &index{map[anchor][]int{}, []string{""}, len(all)}, nil, 0
		for _, b := range all {
			best := anchor{namespace: b.Metadata.Namespace}
			labels := kube.Or(b.Spec.Selector, kube.Selector{}).MatchLabels
			for _, key := range kube.Keys(labels) {
				if other := (anchor{best.namespace, key, labels[key]}); best.key == "" || len(c.index.budgets[other]) < len(c.index.budgets[best]) {
					best = other
				}
			}
			c.index.budgets[best] = append(c.index.budgets[best], b.Index)
			if !slices.Contains(c.index.keys, best.key) {
				c.index.keys = append(c.index.keys, best.key)
			}
		}
	}
	return c.index
}

func (c *Controller) budgetsOf(p *cluster.Pod) (covering []*cluster.Budget) {
	index := c.currentIndex()
	for _, key := range index.keys {
		for _, i := range index.budgets[anchor{p.Shape.Namespace, key, p.Shape.Labels[key]}] {
			if b := c.cluster.Budgets[i]; b.Covers(p) {
				covering = append(covering, b)
			}
		}
	}
	slices.SortStableFunc(covering, func(a, b *cluster.Budget) int { return a.Index - b.Index })
	return covering
}

func (c *Controller) membersOf(b *cluster.Budget) []int {
	pods := c.cluster.Pods
	for c.currentIndex(); c.scanned < len(pods); c.scanned++ {
		if p := pods[c.scanned]; p.Gone == cluster.Never || fromTheStart(p) {
			for _, covering := range c.budgetsOf(p) {
				*c.members.Of(covering.Index) = append(*c.members.Of(covering.Index), p.ID)
			}
		}
	}
	members := c.members.Of(b.Index)
	*members = cluster.Sweep(*members, func(id int) bool { return pods[id].Gone != cluster.Never && !fromTheStart(pods[id]) })
	return *members
}
