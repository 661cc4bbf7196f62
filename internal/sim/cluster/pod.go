package cluster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Pod is one pod, through the whole run. Times that have not come are Never.
type Pod struct {
	*placement.Pod
	Item     *manifest.Item // nil unless the pod itself is in the text
	Updated  *manifest.Item // what a command last made of it, or nil
	Meta     *kube.Meta     // its own or its template's, for the annotations and finalizers
	Owner    int            // a pod with no controller has a Workload of its own
	Serial   int            // its ordinal in a StatefulSet or its index in a Job; else how many its owner made before it
	Revision uint64         // the fingerprint of the template that it was made from

	Node, Nominated      int
	Replaces, ReplacedBy int
	Attempt              int // the latest
	Awaited              int // the last disk that it had to wait for, or None
	eviction             int

	Created, Bound, Started Time
	Mounted                 Time // when it had its node and its volumes
	ReadyDue                Time // when its kubelet will find it ready, if nothing comes between
	ReadyAt                 Time // the first time
	Transition              Time // of its Ready condition
	Crashed                 Time // when a container that is restarted in place first failed
	Deleted, GraceEnds      Time // when deletion was requested, and the deletionTimestamp
	StopAt                  Time // when its containers will have stopped after that
	Stopped, Gone           Time // when it gave up its place on the node, and when the object went

	Rejection *placement.Rejection // by its kubelet
	ScaleUp   *ScaleUp             // it is replaced, never changed; nil until an autoscaler has looked at the pod
	Restarts  int32
	ExitCode  int16 // None unless its kubelet saw the containers end

	Finished, Failed bool // it ended by itself; and not well
	Ready            bool // as the API has it, unless it is being deleted
	Settled          bool // it has been ready since before the start, so it is available too
	HasClaims        bool
	Tracked          bool // it has the finalizer by which a Job counts it
	Disrupted        bool // the Eviction API has given it DisruptionTarget, though it was not running
	Orphan           bool // it named a node that had been deleted
	passing          bool // its kubelet finds it ready
	marked           bool // the node controller has overruled that
	live             bool // it is ready, on a node that is up
	graceless        bool // only finalizers keep it

	// What a dump shows of it: bound and ready; bound but not ready; that, and unable to start; no node found.
	ListedReady, Unready, Stuck, Unschedulable bool
}

// Active reports whether the pod has neither ended nor been asked to.
func (p *Pod) Active() bool { return p.Deleted == Never && p.Stopped == Never }

// Left is when it drops out of sight: when it finishes, or once it has been deleted, when it is gone.
func (p *Pod) Left() Time {
	if p.Deleted <= p.Stopped {
		return p.Gone
	}
	return p.Stopped
}

// Phase is status.phase.
func (p *Pod) Phase() string {
	switch {
	case p.Finished && !p.Failed:
		return "Succeeded"
	case p.Stopped != Never:
		return "Failed"
	case p.Started == Never || p.Stuck:
		return "Pending"
	}
	return "Running"
}

// Finalizers lists those that nothing in the run removes.
func (p *Pod) Finalizers() []string {
	return slices.DeleteFunc(slices.Clone(p.Meta.Finalizers), func(name string) bool { return name == kube.JobTracking })
}

// ShortName is the name without the namespace.
func (p *Pod) ShortName() string { return p.Name[strings.IndexByte(p.Name, '/')+1:] }

// Gated reports whether scheduling gates keep the pod out of the queue.
func (p *Pod) Gated() bool { return len(p.Shape.Spec.SchedulingGates) > 0 }

// Priority is the pod's priority.
func (p *Pod) Priority() int64 { return *p.Shape.Spec.Priority }

// RunningAt reports whether the pod had started and nothing had ended it yet.
func (p *Pod) RunningAt(t Time) bool {
	return p.Created <= t && p.Started <= t && t < min(p.Deleted, p.Stopped)
}

// Key is Pod/namespace/name.
func (p *Pod) Key() string { return "Pod/" + p.Name }

// OwnGrace asks for the pod's terminationGracePeriodSeconds.
const OwnGrace = -1

// PodClient changes one pod.
type PodClient struct {
	c *Cluster
	p *Pod
}

// Pod gives the client for a pod.
func (c *Cluster) Pod(p *Pod) PodClient { return PodClient{c, p} }

// Submit hands a new pod to its node, if it names one, or else to the scheduler.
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

// Nominate sets its nominated node, which may be None.
func (x PodClient) Nominate(node int) {
	if was := x.p.Nominated; was != node {
		x.p.Nominated = node
		x.c.On.PodNominated.tell(Nomination{x.p, was})
	}
}

// Bind gives it a node.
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

// Replace links a new pod to the first of its owner's lost ones that the test accepts.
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

// Update gives it the item's metadata, and its spec as admitted.
func (x PodClient) Update(item *manifest.Item, spec *kube.PodSpec) {
	c, p, meta := x.c, x.p, &item.Object.Head().Metadata
	was, updated := p.Pod, *p.Pod
	updated.Shape = placement.NewShape(p.Shape.Namespace, meta.Labels, spec, c.Workloads[p.Owner].Selector, nil)
	x.Nominate(None)
	p.Pod, p.Meta, p.Updated = &updated, meta, item
	p.Tracked = p.Tracked && slices.Contains(meta.Finalizers, kube.JobTracking)
	c.On.PodUpdated.tell(PodUpdate{p, was})
	x.collect()
}

// Release takes it from its controller, so that it stands alone.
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

// Adopt gives a controller to one that stands alone.
func (x PodClient) Adopt(owner *Workload) {
	x.c.Workloads[x.p.Owner].Deleted = x.c.Now
	if ordinal, isMember := owner.Ordinal(x.p.ShortName()); isMember {
		x.p.Serial = ordinal
	}
	if owner.IsReplicaSet() { // which is one revision, whatever its pods were made from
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
	if owner.IsReplicaSet() { // its status changes, which its owner watches
		c.Workload(c.Workloads[owner.Root]).Enqueue()
	}
	c.On.PodChanged.tell(x.p)
}
