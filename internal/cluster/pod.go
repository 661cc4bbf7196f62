package cluster

import (
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
)

// Pod is one pod, through the whole run. Times that have not come are Never.
type Pod struct {
	*placement.Pod
	Item     *manifest.Item // nil unless the pod itself is in the text
	Owner    int            // a pod with no controller has a Workload of its own
	Serial   int            // its ordinal in a StatefulSet; else how many its owner made before it
	Revision uint64         // the fingerprint of the template that it was made from

	Node, Nominated         int
	Created, Bound, Started Time
	Deleted                 Time // when deletion was requested
	StopAt                  Time // when its containers will have stopped after that
	Finished, Gone          Time
	UnreadySince            Time
	Replaces, ReplacedBy    int
	Attempt                 int // the latest
	eviction                int

	Failed bool // if it finishes
	Ready  bool // as the API has it
	live   bool // and in truth
	Orphan bool // it named a node that had been deleted

	// What a dump shows of it: bound and ready; bound but not ready; that, and unable to start; no node found.
	ListedReady, Unready, Stuck, Unschedulable bool
}

// Active reports whether the pod still exists and nobody has asked to delete it.
func (p *Pod) Active() bool { return p.Deleted == Never && p.Gone == Never }

// ShortName is the name without the namespace.
func (p *Pod) ShortName() string { return p.Name[strings.IndexByte(p.Name, '/')+1:] }

// Gated reports whether scheduling gates keep the pod out of the queue.
func (p *Pod) Gated() bool { return len(p.Shape.Spec.SchedulingGates) > 0 }

// Priority is the pod's priority.
func (p *Pod) Priority() int64 { return *p.Shape.Spec.Priority }

// Grace is how long the pod takes to stop.
func (p *Pod) Grace() time.Duration {
	const usual = 30
	return kube.Seconds(kube.Or(p.Shape.Spec.TerminationGracePeriodSeconds, usual))
}

// RunningAt reports whether the pod had started and nothing had ended it yet.
func (p *Pod) RunningAt(t Time) bool {
	return p.Created <= t && p.Started <= t && t < min(p.Deleted, p.Gone)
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
	x.c.On.PodBound.tell(Binding{x.p, x.c.Now})
}

func (x PodClient) attach(n *Node) {
	p := x.p
	p.Node, p.Bound, p.Nominated, p.Orphan = n.ID, x.c.Now, None, n.Deleted
	n.Pods = append(n.Pods, p.ID)
}

// Start records that its containers began to run at a moment.
func (x PodClient) Start(at Time) {
	x.p.Started = at
	if job := x.c.Workloads[x.p.Owner].Job; job != nil && !x.p.Stuck {
		job.FirstRan = min(job.FirstRan, at)
	}
	x.refresh()
}

// Replace links a new pod to the first of its owner's lost ones that the test accepts.
func (x PodClient) Replace(accepts func(lost *Pod) bool) {
	w := x.c.Workloads[x.p.Owner]
	for i, id := range w.Lost {
		if lost := x.c.Pods[id]; accepts(lost) {
			x.p.Replaces, lost.ReplacedBy = id, x.p.ID
			w.Lost = slices.Delete(w.Lost, i, i+1)
			return
		}
	}
}

// Update gives it other labels and another spec, as the item asks. If its owner no longer selects it, it stands alone.
func (x PodClient) Update(spec *kube.PodSpec, item *manifest.Item) {
	c, p := x.c, x.p
	owner, was, updated := c.Workloads[p.Owner], p.Pod, *p.Pod
	updated.Shape = placement.NewShape(p.Shape.Namespace, item.Object.Head().Metadata.Labels, spec, owner.Selector, nil)
	x.Nominate(None)
	p.Pod = &updated
	c.On.PodUpdated.tell(PodUpdate{p, was})
	if owner.Selector != nil && p.Active() && !owner.Selector.Matches(p.Shape.Labels) {
		x.release(owner, item)
	}
}

func (x PodClient) release(owner *Workload, item *manifest.Item) {
	c, p := x.c, x.p
	x.count(false, false)
	owner.Pods = Without(owner.Pods, p.ID)
	owner.Active--
	c.Workload(owner).Enqueue()
	c.On.PodReleased.tell(owner)
	alone := c.AddBarePod(item)
	alone.Pods, alone.Active, p.Owner = []int{p.ID}, 1, alone.ID
	x.refresh()
}

// refresh follows a change to the pod or its node through to its workload's counts.
func (x PodClient) refresh() {
	if p := x.p; !p.Active() || p.Started == Never || p.Unready {
		x.count(false, false)
		return
	}
	n := x.c.Nodes[x.p.Node]
	x.count(n.Condition == Ready, n.Condition == Ready && !n.Dead && !n.Deleted)
}

func (x PodClient) count(ready, live bool) {
	c, p := x.c, x.p
	if ready != p.Ready {
		p.Ready, p.UnreadySince = ready, c.Now
		if ready {
			p.UnreadySince = Never
		}
		x.changed()
	}
	if live == p.live {
		return
	}
	root := c.Root(p)
	p.live = live
	if live {
		root.live++
	} else {
		root.live--
	}
	change := ReplicaChange{c.Now, root.ID, root.live}
	if last := len(c.Replicas) - 1; last >= 0 && c.Replicas[last].At == c.Now && c.Replicas[last].Workload == root.ID {
		c.Replicas[last] = change
	} else {
		c.Replicas = append(c.Replicas, change)
	}
}

func (x PodClient) changed() {
	c, owner := x.c, x.c.Workloads[x.p.Owner]
	c.Workload(owner).Enqueue()
	if owner.Kind == "ReplicaSet" { // its status changes, which its owner watches
		c.Workload(c.Workloads[owner.Root]).Enqueue()
	}
	c.On.PodChanged.tell(x.p)
}
