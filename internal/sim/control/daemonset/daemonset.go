// Package daemonset keeps a pod of each DaemonSet on each node that it selects.
package daemonset

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster  *cluster.Cluster
	backoffs cluster.Table[backoff] // by workload
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.Manage("DaemonSet", c.sync)
	in.On.NodeAdded.Watch(c.nodeChanged)
	in.On.NodeDeleted.Watch(c.nodeChanged)
	in.On.NodeEdited.Watch(func(edit cluster.NodeEdit) { c.nodeChanged(edit.Node) })
	in.On.Concluded.Watch(c.conclude)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	return &Controller{backoffs: slices.Clone(c.backoffs)}
}

func (c *Controller) nodeChanged(*cluster.Node) {
	for _, id := range c.cluster.ListWorkloads("DaemonSet") {
		c.cluster.Workload(c.cluster.Workloads[id]).Enqueue()
	}
}

// post is the state of a DaemonSet on one node.
type post struct {
	node         string
	updated, old *cluster.Pod // the active pods with the current and an earlier template
	taken        bool         // whether the node has any of its pods, even a Terminating one
	shouldRun    bool         // whether a new pod may be created for the node
}

type backoff struct {
	delay time.Duration
	until cluster.Time
}

func (c *Controller) sync(w *cluster.Workload) {
	posts, surplus := c.survey(w)
	in, surges := c.cluster, surges(w)
	created := false
	w.Replicas = 0
	for _, at := range posts {
		switch {
		case at.shouldRun && (!at.taken || surges && at.updated == nil && at.old == nil) && !in.TooManyPods():
			created = c.createPod(w, at.node) || created
		case at.updated == nil || at.old == nil:
		case !surges:
			surplus = append(surplus, at.updated)
		case !at.old.Ready || control.Available(in, at.updated):
			surplus = append(surplus, at.old)
		}
		if at.shouldRun || at.taken {
			w.Replicas++
		}
	}
	for _, p := range surplus {
		in.Pod(p).Retire()
	}
	switch {
	case !slices.ContainsFunc(posts, func(at post) bool { return at.old != nil }) || w.OnDelete() || w.Inferred:
	case created || surplus != nil:
		in.Workload(w).Enqueue()
	case surges:
		c.surge(w, posts)
	default:
		c.roll(w, posts)
	}
}

// survey lists the nodes that have a pod or should have one, and the pods that should be deleted.
func (c *Controller) survey(w *cluster.Workload) (posts []post, surplus []*cluster.Pod) {
	in, byNode := c.cluster, make(map[string]post, len(w.Pods))
	for _, id := range w.Pods {
		p := in.Pods[id]
		name := nodeOf(in, p)
		at := byNode[name]
		slot := &at.updated
		if in.Outdated(p) {
			slot = &at.old
		}
		switch {
		case p.Deleted != cluster.Never && p.Stopped != cluster.Never:
			continue
		case p.Deleted != cluster.Never:
		case p.Stopped != cluster.Never && c.backingOff(w):
		case p.Stopped != cluster.Never, *slot != nil:
			surplus = append(surplus, p)
		default:
			*slot = p
		}
		at.node, at.taken = name, true
		byNode[name] = at
	}
	spec := admission.For(in).Shape(w).Spec
	dismiss := func(at post, test func(*cluster.Pod) bool) {
		surplus = append(surplus, slices.DeleteFunc([]*cluster.Pod{at.updated, at.old}, func(p *cluster.Pod) bool { return p == nil || !test(p) })...)
	}
	posts = make([]post, 0, len(w.Pods))
	for _, n := range in.Nodes {
		if n.Deleted || n.Platform == platform.Fargate {
			continue
		}
		at := byNode[n.Name]
		delete(byNode, n.Name)
		selected := spec.SelectsNode(n.Name, n.Labels) && (spec.NodeName == "" || spec.NodeName == n.Name)
		if w.Inferred || n.Inferred { // Too little is known to put a pod on a node that never had one.
			selected = at.taken || slices.ContainsFunc(w.Lost, func(id int) bool { return in.Pods[id].Node == n.ID }) || c.ranOn(w, n.Like)
		}
		at.node, at.shouldRun = n.Name, selected && in.Matcher.Repels(spec.Tolerations, n.Taints) == nil
		if !selected {
			dismiss(at, func(*cluster.Pod) bool { return true })
			at.updated, at.old = nil, nil
		}
		if at.taken || at.shouldRun {
			posts = append(posts, at)
		}
	}
	for _, name := range kube.Keys(byNode) { // These nodes no longer exist.
		dismiss(byNode[name], func(p *cluster.Pod) bool { return p.Node == cluster.None && name != "" && !w.Inferred })
	}
	return posts, surplus
}

// ranOn reports whether the input has a pod of the DaemonSet on the given node, or on the node that it was copied from.
func (c *Controller) ranOn(w *cluster.Workload, node int) bool {
	in := c.cluster
	if node == cluster.None {
		return false
	}
	for _, p := range in.Pods {
		if p.Created > 0 {
			break
		}
		if p.Node == node && p.Owner == w.ID {
			return true
		}
	}
	return c.ranOn(w, in.Nodes[node].Like)
}

// backingOff delays the deletion of failed pods, so that a pod that the kubelet rejects is not recreated immediately.
func (c *Controller) backingOff(w *cluster.Workload) bool {
	const longest = 15 * time.Minute
	b, now := c.backoffs.Of(w.ID), c.cluster.Now
	if b.until > now && b.until-b.delay < now {
		c.cluster.Workload(w).EnqueueAt(b.until)
		return true
	}
	if b.until <= now {
		b.delay = max(time.Second, min(2*b.delay, longest))
		b.until = now + b.delay
	}
	return false
}
