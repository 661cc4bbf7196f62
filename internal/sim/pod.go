package sim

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
	Item   *manifest.Item // nil unless the pod itself is in the text
	Owner  int            // a pod with no controller has a Workload of its own
	Serial int            // its ordinal in a StatefulSet; else how many its owner made before it
	Node   int

	Created, Bound, Started Time
	Deleted                 Time // when deletion was requested
	Finished, Gone          Time
	Failed                  bool // if it finishes
	Replaces, ReplacedBy    int
	Attempt                 int // the latest

	finishAt, stopAt    Time
	unreadySince        Time
	countdown, eviction int
	nominated, rank     int
	template            uint64 // the fingerprint that it was made from
	ready, live         bool   // as the API has it; and in truth
	unwell              bool   // a dump shows it bound but not ready
	stuck               bool   // and unable to start
	unschedulable       bool   // a dump shows that no node was found for it
	healthyAtStart      bool
	orphan              bool // named a node that had been deleted
	counted             bool // by its Job
}

// Active reports whether the pod still exists and nobody has asked to delete it.
func (p *Pod) Active() bool { return p.Deleted == Never && p.Gone == Never }

// ShortName is the name without the namespace.
func (p *Pod) ShortName() string { return p.Name[strings.IndexByte(p.Name, '/')+1:] }

func (p *Pod) object() string { return "Pod/" + p.Name }

// Root returns the workload that people think of as the pod's: the Deployment, not its ReplicaSet.
func (r *Run) Root(p *Pod) *Workload { return r.Workloads[r.Workloads[p.Owner].Root] }

// Written returns where the pod's spec stands in the text. The item may be nil.
func (r *Run) Written(p *Pod) (item *manifest.Item, specPath string) {
	if p.Item != nil {
		return p.Item, "spec"
	}
	return r.Workloads[p.Owner].Item, r.Workloads[p.Owner].SpecPath()
}

// newPod takes the name with its namespace.
func (r *Run) newPod(owner *Workload, name string, serial int, shape *placement.Shape) *Pod {
	p := &Pod{
		Pod:   &placement.Pod{ID: len(r.Pods), Name: name, Shape: shape, Tie: mix(owner.seed, uint64(serial), uint64(kube.Or(r.Spec.Seed, 1)))},
		Owner: owner.ID, Serial: serial, Node: None,
		Created: r.Now, Bound: Never, Started: Never, Deleted: Never, Finished: Never, Gone: Never,
		Replaces: None, ReplacedBy: None, Attempt: None,
		finishAt: Never, stopAt: Never, unreadySince: Never, countdown: None, eviction: None, nominated: None,
		template: owner.template.Fingerprint,
	}
	r.Pods = append(r.Pods, p)
	r.livePods++
	r.unsweptPods = append(r.unsweptPods, p.ID)
	owner.pods = append(owner.pods, p.ID)
	owner.active++
	return p
}

// submit hands a new pod to its node, if it names one, or else to the scheduler.
func (r *Run) submit(p *Pod) {
	if name := p.Shape.Spec.NodeName; name != "" {
		r.bind(p, r.nodeNamed(name))
	} else {
		r.enqueue(p)
	}
}

func (r *Run) nodeNamed(name string) *Node {
	if n := r.FindNode(name); n != nil {
		return n
	}
	for _, n := range r.Nodes {
		if n.Name == name {
			r.awaitCollector(n)
			return n
		}
	}
	return r.inferNode(name)
}

func (r *Run) bind(p *Pod, n *Node) {
	r.attach(p, n, r.Now)
	r.start(p)
	r.reviewCountdown(p)
	r.scheduler.retry = max(r.scheduler.retry, podsThatNeedPeers)
}

func (r *Run) attach(p *Pod, n *Node, since Time) {
	p.Node, p.Bound, p.nominated, p.orphan = n.ID, r.Now, None, n.Deleted
	n.pods = append(n.pods, p.ID)
	r.tellScheduler(p, placement.Change{Op: placement.Bind, NodeID: n.ID, Started: since})
}

func (r *Run) tellScheduler(p *Pod, change placement.Change) {
	if change.Pod = p.Pod; p.Node == None || !r.Nodes[p.Node].Inferred && !p.orphan {
		r.change(change)
	}
}

// refresh follows a change to the pod or its node through to its workload's counts.
func (r *Run) refresh(p *Pod) {
	ready, live := false, false
	if p.Active() && p.Started != Never && !p.unwell {
		n := r.Nodes[p.Node]
		ready = n.Condition == Ready
		live = ready && !n.Dead && !n.Deleted
	}
	if ready != p.ready {
		if p.ready, p.unreadySince = ready, r.Now; ready {
			p.unreadySince = Never
		}
		r.podChanged(p)
	}
	if live != p.live {
		root := r.Root(p)
		if p.live = live; live {
			root.live++
		} else {
			root.live--
		}
		change := ReplicaChange{r.Now, root.ID, root.live}
		if last := len(r.Replicas) - 1; last >= 0 && r.Replicas[last].At == r.Now && r.Replicas[last].Workload == root.ID {
			r.Replicas[last] = change
		} else {
			r.Replicas = append(r.Replicas, change)
		}
	}
}

func (r *Run) podChanged(p *Pod) {
	owner := r.Workloads[p.Owner]
	if !p.ready {
		owner.readyBelow = 0
	}
	r.touch(owner)
	if owner.Kind == "ReplicaSet" {
		r.touch(r.Workloads[owner.Root])
	}
	r.drainsDue = len(r.openDrains) > 0
}

// ownGrace asks for the pod's terminationGracePeriodSeconds.
const ownGrace = -1

// Grace is how long the pod takes to stop.
func (p *Pod) Grace() time.Duration {
	const usual = 30
	return kube.Seconds(kube.Or(p.Shape.Spec.TerminationGracePeriodSeconds, usual))
}

// disrupt deletes a pod that its controller still wants, so the next one that it makes is this one's replacement.
func (r *Run) disrupt(p *Pod, grace time.Duration) {
	owner, wanted := r.Workloads[p.Owner], p.Active()
	if wanted {
		owner.lost = append(owner.lost, p.ID)
	}
	r.deletePod(p, grace)
	if wanted && owner.Job != nil && !owner.Job.waitsForFailure() {
		r.countJobPod(p, false)
	}
}

// deletePod asks for the pod to go. On a silent node it stays Terminating, unless the grace period is zero.
func (r *Run) deletePod(p *Pod, grace time.Duration) {
	if grace == ownGrace {
		grace = p.Grace()
	}
	if p.Deleted == Never {
		p.Deleted = r.Now
		r.Workloads[p.Owner].active--
		r.cancelCountdown(p, false)
		r.refresh(p)
		r.podChanged(p)
	}
	if p.Node == None || grace == 0 {
		r.remove(p)
		return
	}
	op := placement.Terminate
	if e := r.EvictionOf(p); e != nil && e.Cause == ByPreemption {
		op = placement.Preempted
	}
	r.tellScheduler(p, placement.Change{Op: op})
	r.scheduler.retry = max(r.scheduler.retry, podsThatNeedPeers)
	n := r.Nodes[p.Node]
	if p.stopAt = min(p.stopAt, r.after(grace), p.finishAt); !n.Silent() {
		r.assume(nil, "", "A deleted pod takes its whole termination grace period to stop, and a bound pod is ready at once. Real pods often stop sooner and start later.")
	}
	r.setTimer(p.stopAt, podStops, p.ID)
	r.collectOutOfService(n)
}

// remove takes a pod that has finished, or whose object is gone, out of the cluster.
func (r *Run) remove(p *Pod) {
	owner := r.Workloads[p.Owner]
	if p.Active() {
		owner.active--
	}
	p.Gone = r.Now
	r.livePods--
	owner.pods = without(owner.pods, p.ID)
	r.cancelCountdown(p, false)
	r.refresh(p)
	r.podChanged(p)
	if p.Node != None {
		r.Nodes[p.Node].pods = without(r.Nodes[p.Node].pods, p.ID)
		r.tellScheduler(p, placement.Change{Op: placement.Unbind})
		r.scheduler.retry = everyPod
	}
	r.nominate(p, None)
	if owner.Job != nil && slices.Contains(owner.lost, p.ID) {
		r.countJobPod(p, false)
	}
}

// mix is SplitMix64's finaliser over each value in turn.
func mix(values ...uint64) (hash uint64) {
	for _, value := range values {
		hash += value + 0x9e3779b97f4a7c15
		hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
		hash = (hash ^ hash>>27) * 0x94d049bb133111eb
		hash ^= hash >> 31
	}
	return hash
}
