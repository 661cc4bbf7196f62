package cluster

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// Objects lists the objects of a kind that has no list of its own in Cluster, such as Services, in the order in which they were added.
func (c *Cluster) Objects(kind string) []*manifest.Item { return c.objects[kind] }

// FindObject returns the cluster-scoped object with that kind and name, or nil.
func (c *Cluster) FindObject(kind, name string) *manifest.Item {
	for _, item := range c.objects[kind] {
		if item.Object.Head().Metadata.Name == name {
			return item
		}
	}
	return nil
}

// AddObjects adds objects of the kinds that Objects lists. None of them may exist yet.
func (c *Cluster) AddObjects(items ...*manifest.Item) {
	c.editObjects(func() {
		for _, item := range items {
			c.addObject(item)
		}
	})
}

// PutObject creates or replaces an object of a kind that Objects lists.
func (c *Cluster) PutObject(item *manifest.Item) {
	c.editObjects(func() {
		c.dropObject(item.Kind, item.ID)
		c.addObject(item)
		if _, isBudget := item.Object.(*kube.Budget); isBudget {
			c.Budgets[len(c.Budgets)-1].Changed = true
		}
	})
}

// DeleteObject deletes an object of a kind that Objects lists.
func (c *Cluster) DeleteObject(kind, id string) { c.editObjects(func() { c.dropObject(kind, id) }) }

func (c *Cluster) editObjects(edit func()) {
	before := c.objects
	c.objects = make(map[string][]*manifest.Item, len(before))
	for kind, objects := range before {
		c.objects[kind] = slices.Clone(objects)
	}
	edit()
	c.On.ObjectsChanged.tell(c.Now)
}

func (c *Cluster) addObject(item *manifest.Item) {
	c.objects[item.Kind] = append(c.objects[item.Kind], item)
	budget, ok := item.Object.(*kube.Budget)
	if !ok {
		return
	}
	added := &Budget{Budget: budget, Index: len(c.Budgets), Item: item}
	c.Budgets = append(c.Budgets, added)
	c.On.BudgetAdded.tell(added)
}

func (c *Cluster) dropObject(kind, id string) {
	c.objects[kind] = slices.DeleteFunc(c.objects[kind], func(item *manifest.Item) bool { return item.ID == id })
	for _, b := range c.Budgets {
		b.Deleted = b.Deleted || b.ID() == id
	}
}
