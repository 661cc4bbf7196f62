package scheduler

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// keepCache keeps the scheduler's view in sync with the cluster, and records the events that may help an unschedulable pod.
func (c *Controller) keepCache(on *cluster.Topics) {
	on.ObjectsChanged.Watch(c.configure)
	on.NodeAdded.Watch(func(n *cluster.Node) {
		c.changeNode(n, placement.SetNode)
		c.retriesAll = c.cluster.Stage == cluster.Placing
	})
	on.NodeEdited.Watch(func(edit cluster.NodeEdit) { c.changeNode(edit.Node, placement.SetNode) })
	on.NodeDeleted.Watch(func(n *cluster.Node) { c.changeNode(n, placement.RemoveNode) })
	on.PodBound.Watch(func(b cluster.Binding) {
		c.changePod(b.Pod, placement.Change{Op: placement.Bind, Pod: b.Pod.Pod, NodeID: b.Pod.Node, Started: b.Since}, placement.PeerChanged)
	})
	on.PodTerminating.Watch(func(t cluster.Termination) {
		op := placement.Terminate
		if t.Preempted {
			op = placement.Preempted
		}
		c.changePod(t.Pod, placement.Change{Op: op, Pod: t.Pod.Pod}, placement.PeerChanged)
	})
	on.PodStopped.Watch(func(p *cluster.Pod) {
		if p.Node != cluster.None {
			c.changePod(p, placement.Change{Op: placement.Unbind, Pod: p.Pod}, 0)
			c.freed = append(c.freed, p.Node)
		}
	})
	on.PodNominated.Watch(func(n cluster.Nomination) {
		if n.Was != cluster.None {
			c.events |= placement.PodLeft
		}
		c.change(placement.Change{Op: placement.Nominate, Pod: n.Pod.Pod, NodeID: n.Pod.Nominated})
	})
	on.PodUpdated.Watch(c.podUpdated)
	on.ClaimChanged.Watch(func(claim *cluster.Claim) {
		c.store(placement.StorageChange{Claim: claim.Claim, Gone: claim.Gone != cluster.Never})
	})
	on.VolumeChanged.Watch(func(v *cluster.Volume) {
		c.store(placement.StorageChange{Volume: v.PersistentVolume, Gone: v.Gone != cluster.Never})
	})
}

func (c *Controller) store(change placement.StorageChange) {
	c.events |= placement.StorageChanged
	c.change(placement.Change{Op: placement.Store, Storage: &change})
}

// Expect preallocates space for that many pod bindings, so that a large dump loads without extra copying.
func (c *Controller) Expect(pods int) { c.changes = slices.Grow(c.changes, pods) }

func (c *Controller) change(change placement.Change) {
	c.changes = append(c.changes, change)
	c.cache.Apply(change)
}

func (c *Controller) changeNode(n *cluster.Node, op placement.Op) {
	c.events |= placement.NodeChanged
	if !n.Inferred {
		c.change(placement.Change{Op: op, NodeID: n.ID, Node: n.Node})
	}
}

// changePod records a change to a pod that is bound to a node.
func (c *Controller) changePod(p *cluster.Pod, change placement.Change, event placement.Events) {
	c.events |= event
	if !c.cluster.Nodes[p.Node].Inferred && !p.Orphan {
		c.change(change)
	}
}

func (c *Controller) podUpdated(update cluster.PodUpdate) {
	p := update.Pod
	if p.Stopped != cluster.Never {
		return
	}
	c.events = placement.AnyEvent
	if p.Node == cluster.None {
		if at, waits := c.lineOf[update.Was.Shape]; waits { // The pod may be anywhere in its line, so requeue the whole line.
			for l := &c.waiting[at]; len(l.rest()) > 0; {
				c.call(l)
			}
		}
		if len(update.Was.Shape.Spec.SchedulingGates) > 0 {
			c.enqueue(p)
		}
		return
	}
	c.changePod(p, placement.Change{Op: placement.Unbind, Pod: update.Was}, 0)
	c.changePod(p, placement.Change{Op: placement.Bind, Pod: p.Pod, NodeID: p.Node, Started: min(p.Started, p.Bound)}, 0)
	if p.Deleted != cluster.Never {
		c.changePod(p, placement.Change{Op: placement.Terminate, Pod: p.Pod}, 0)
	}
}

func byName[T kube.Object](in *cluster.Cluster, kind string) map[string]T {
	objects := map[string]T{}
	for _, item := range in.Objects(kind) {
		objects[item.Name()] = item.Object.(T)
	}
	return objects
}

// configure updates the scheduler's view of its own configuration and of the objects that rarely change.
func (c *Controller) configure(cluster.Time) {
	in := c.cluster
	setting := placement.Setting{Config: config(in), Comparisons: in.Matcher.Comparisons, Namespaces: map[string]kube.Labels{}}
	placed := in.Spec.Placed()
	if placed.LargestFirst {
		setting.Pack = 1
	} else if in.Spec.Pack {
		setting.Pack = cluster.Mix(uint64(in.Spec.SeedOrDefault())) | 1
	}
	if placed.Replicas != "" {
		setting.Steering = &placement.Steering{Together: placed.Replicas == scenario.Together, ZonesFirst: placed.Replicas == scenario.AcrossZones, Near: placed.Near}
	}
	for _, item := range in.Objects("Namespace") {
		setting.Namespaces[item.Name()] = item.Object.Head().Metadata.Labels
	}
	for _, item := range in.Objects("Service") {
		setting.Services = append(setting.Services, item.Object.(*kube.Service))
	}
	setting.Classes, setting.CSINodes = byName[*kube.StorageClass](in, "StorageClass"), byName[*kube.CSINode](in, "CSINode")
	setting.Drivers, setting.Classes[kube.AssumedClass.Metadata.Name] = byName[*kube.CSIDriver](in, "CSIDriver"), kube.AssumedClass
	c.events = placement.AnyEvent
	c.change(placement.Change{Op: placement.Configure, Setting: &setting})
}

// config returns the scheduler's configuration, or nil for the default.
func config(c *cluster.Cluster) *placement.Config {
	for _, item := range slices.Backward(c.Objects("KubeSchedulerConfiguration")) {
		return item.Object.(*placement.Config)
	}
	return nil
}
