package cluster

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// OwnGrace asks for the pod's terminationGracePeriodSeconds.
const OwnGrace = -1

// PodClient changes one pod.
type PodClient struct {
	c *Cluster
	p *Pod
}

// Pod returns the client for a pod.
func (c *Cluster) Pod(p *Pod) PodClient { return PodClient{c, p} }

// Submit binds a new pod directly if it sets nodeName. Otherwise it hands the pod to the scheduler.
func (x PodClient) Submit() {
	name := x.p.Shape.Spec.NodeName
	if name == "" {
		x.c.On.PodPending.tell(x.p)
		return
	}
	n := x.c.FindNode(name)
	if n == nil {
		if deleted := slices.IndexFunc(x.c.Nodes, func(n *Node) bool { return n.Name == name }); deleted >= 0 {
			n = x.c.Nodes[deleted]
		} else {
			n = x.c.InferNode(name)
		}
	}
	x.Bind(n)
}

// Nominate sets the pod's nominated node, which may be None.
func (x PodClient) Nominate(node int) {
	if was := x.p.Nominated; was != node {
		x.p.Nominated = node
		x.c.On.PodNominated.tell(Nomination{x.p, was})
	}
}

// Bind binds the pod to a node.
func (x PodClient) Bind(n *Node) {
	x.attach(n)
	x.c.On.PodBound.tell(Binding{Pod: x.p, Since: x.c.Now})
}

func (x PodClient) attach(n *Node) {
	p := x.p
	p.Node, p.Bound, p.Nominated, p.Orphan = n.ID, x.c.Now, None, n.Deleted
	n.Pods = append(n.Pods, p.ID)
	if !p.HasClaims {
		p.Mounted = x.c.Now
	}
}

// Replace records a new pod as the replacement for the first of its owner's lost pods that passes the test.
func (x PodClient) Replace(accepts func(lost *Pod) bool) {
	w := x.c.Workloads[x.p.Owner]
	for i, id := range w.Lost {
		if lost := x.c.Pods[id]; accepts(lost) {
			x.p.Replaces, lost.ReplacedBy, w.Replacement = id, x.p.ID, int32(x.p.ID)
			w.Lost = slices.Delete(w.Lost, i, i+1)
			return
		}
	}
}

// Update replaces the pod's metadata with the item's, and its spec with an admitted one.
func (x PodClient) Update(item *manifest.Item, spec *kube.PodSpec) {
	c, p, meta := x.c, x.p, &item.Object.Head().Metadata
	was, updated := p.Pod, *p.Pod
	updated.Shape = placement.NewShape(p.Shape.Namespace, meta.Labels, spec, c.Workloads[p.Owner].Selector, nil)
	x.Nominate(None)
	p.Pod, p.Meta = &updated, meta
	p.Tracked = p.Tracked && slices.Contains(meta.Finalizers, kube.JobTracking)
	c.On.PodUpdated.tell(PodUpdate{p, was})
	x.collect()
}

// Relabel replaces the labels of a scheduled pod.
func (x PodClient) Relabel(labels kube.Labels) {
	p := x.p
	was, updated := p.Pod, *p.Pod
	updated.Shape = placement.NewShape(p.Shape.Namespace, labels, p.Shape.Spec, x.c.Workloads[p.Owner].Selector, nil)
	p.Pod = &updated
	x.c.On.PodUpdated.tell(PodUpdate{p, was})
}

// Release removes the pod from its controller, which makes it a bare pod.
func (x PodClient) Release() {
	c, p := x.c, x.p
	owner := c.Workloads[p.Owner]
	alone := c.NewWorkload("Pod", owner.Namespace, p.ShortName(), nil)
	alone.Item, alone.Template, alone.Replicas = cmp.Or(p.Item, owner.Item), owner.Template, 1
	x.transfer(alone)
	c.strays = append(c.strays, p.ID)
	c.On.PodReleased.tell(owner)
	x.Untrack()
}

// Adopt gives a bare pod a controller.
func (x PodClient) Adopt(owner *Workload) {
	x.c.Workloads[x.p.Owner].Deleted = x.c.Now
	if ordinal, isMember := owner.Ordinal(x.p.ShortName()); isMember {
		x.p.Serial = ordinal
	}
	if owner.IsReplicaSet() { // A ReplicaSet's pods all count as one revision, whichever template they came from.
		x.p.Revision = owner.Template.Fingerprint
	}
	x.transfer(owner)
	x.c.On.PodReleased.tell(owner)
}

func (x PodClient) transfer(to *Workload) {
	p, from := x.p, x.c.Workloads[x.p.Owner]
	x.countLive(false)
	x.changed()
	from.Pods, to.Pods, p.Owner = Without(from.Pods, p.ID), append(to.Pods, p.ID), to.ID
	if p.Active() {
		from.Active--
		to.Active++
	}
	if p.Ready {
		x.countReady(from, false)
		x.countReady(to, true)
	}
	x.refresh()
	x.changed()
}

func (x PodClient) changed() {
	c, owner := x.c, x.c.Workloads[x.p.Owner]
	c.Workload(owner).Enqueue()
	if owner.IsReplicaSet() { // The ReplicaSet's status changes, and its owner watches that.
		c.Workload(c.Workloads[owner.Root]).Enqueue()
	}
	c.On.PodChanged.tell(x.p)
}

// Unschedulable notifies the controllers that the scheduler found no node for the pod.
func (x PodClient) Unschedulable() { x.c.On.PodUnschedulable.tell(x.p) }

// Mount records that a pod has all its volumes, so that its kubelet can start it.
func (x PodClient) Mount() {
	x.p.Mounted = x.c.Now
	x.c.On.PodMounted.tell(x.p)
}
