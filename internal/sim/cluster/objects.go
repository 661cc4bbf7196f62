package cluster

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Objects lists those of a kind that neither runs nor is run on, such as Services, in the order in which they came.
func (r *Record) Objects(kind string) []*manifest.Item { return r.objects[kind] }

// FindObject returns the one of a name, for a kind that has no namespace; or nil.
func (r *Record) FindObject(kind, name string) *manifest.Item {
	for _, item := range r.objects[kind] {
		if item.Object.Head().Metadata.Name == name {
			return item
		}
	}
	return nil
}

// SchedulerConfig is nil for the default.
func (r *Record) SchedulerConfig() *placement.Config {
	for _, item := range slices.Backward(r.objects["KubeSchedulerConfiguration"]) {
		return item.Object.(*placement.Config)
	}
	return nil
}

// Store changes the objects of those kinds.
type Store struct{ *Cluster }

// Store gives the client for them.
func (c *Cluster) Store() Store { return Store{c} }

// AddAll takes in objects of those kinds, none of which exists yet.
func (c Store) AddAll(items ...*manifest.Item) {
	c.editObjects(func() {
		for _, item := range items {
			c.add(item)
		}
	})
}

// Put creates such an object, or replaces it.
func (c Store) Put(item *manifest.Item) {
	c.editObjects(func() {
		c.drop(item.Kind, item.ID)
		c.add(item)
		if _, isBudget := item.Object.(*kube.Budget); isBudget {
			c.Budgets[len(c.Budgets)-1].Changed = true
		}
	})
}

// Drop deletes one.
func (c Store) Drop(kind, id string) { c.editObjects(func() { c.drop(kind, id) }) }

func (c Store) editObjects(edit func()) {
	before := c.objects
	c.objects = make(map[string][]*manifest.Item, len(before))
	for kind, objects := range before {
		c.objects[kind] = slices.Clone(objects)
	}
	edit()
	c.admission++
	c.On.ObjectsChanged.tell(c.Now)
	c.RetryRefused("")
}

func (c Store) add(item *manifest.Item) {
	c.objects[item.Kind] = append(c.objects[item.Kind], item)
	budget, ok := item.Object.(*kube.Budget)
	if !ok {
		return
	}
	c.Budgets = append(c.Budgets, &Budget{Budget: budget, Index: len(c.Budgets), Item: item})
	if evicting := kube.Keys(budget.Status.DisruptedPods); len(evicting) > 0 {
		c.Note(item, problem.Note, problem.NotModelled, "status.disruptedPods",
			"%s has just let %s be evicted. Its status counts that, but here a pod goes only if it has a deletionTimestamp.",
			budget.Metadata.Name, words.Some(evicting, 3))
	}
}

func (c Store) drop(kind, id string) {
	c.objects[kind] = slices.DeleteFunc(c.objects[kind], func(item *manifest.Item) bool { return item.ID == id })
	for _, b := range c.Budgets {
		b.Deleted = b.Deleted || b.ID() == id
	}
}

// ListPods returns those that exist now.
func (c *Cluster) ListPods() []int {
	c.listedPods = Sweep(c.listedPods, func(id int) bool { return c.Pods[id].Gone != Never })
	return c.listedPods
}

// ListWorkloads returns those of a kind that exist now.
func (c *Cluster) ListWorkloads(kind string) []int {
	c.listedWorkloads[kind] = Sweep(c.listedWorkloads[kind], func(id int) bool { return c.Workloads[id].Deleted != Never })
	return c.listedWorkloads[kind]
}

// HasStray reports whether a pod of that name exists that has no controller, or whose controller has been deleted.
func (c *Cluster) HasStray(name string) bool {
	c.strays = Sweep(c.strays, func(id int) bool {
		owner := c.Workloads[c.Pods[id].Owner]
		return c.Pods[id].Gone != Never || owner.Kind != "Pod" && owner.Deleted == Never
	})
	return slices.ContainsFunc(c.strays, func(id int) bool { return c.Pods[id].Name == name })
}
