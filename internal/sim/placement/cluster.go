package placement

import (
	"slices"
	"time"
)

// Op is a kind of Change.
type Op uint8

// These are the operations. Each comment names the fields of Change that the operation uses.
const (
	Configure  Op = iota // Setting
	SetNode              // NodeID, Node. This adds or replaces a node, and keeps its pods.
	RemoveNode           // NodeID. The node's pods stop counting, and may still be unbound later.
	Bind                 // Pod, NodeID, Started. This also ends the pod's nomination.
	Terminate            // Pod. The pod keeps its resources, but no longer counts for topology spread.
	Preempted            // Pod. This is a Terminate that preemption caused.
	Unbind               // Pod. The pod was deleted or has finished.
	Nominate             // Pod, NodeID. A negative NodeID ends the nomination.
	Store                // Storage
)

// Change is the only way that a Cluster changes, so replaying a list of them rebuilds any past moment.
type Change struct {
	Op      Op
	NodeID  int // IDs are small, consecutive numbers.
	Pod     *Pod
	Node    *Node
	Setting *Setting
	Storage *StorageChange
	Started time.Duration // This is status.startTime on the simulation's clock. It may be negative.
}

// Cluster is the scheduler's view of nodes and pods.
type Cluster struct {
	setting     *setting
	storage     *storage
	lease       *lease
	hosts       []*host      // by node ID; never nil
	assignments []assignment // by pod ID
	// clock counts changes. A plan's row is valid as long as it is no older than its node's stamps.
	clock  int32
	stamps []stamp

	termCount int     // affinity terms of bound pods
	layout    *layout // nil until needed, and reset when the layout changes
	peers     *peers  // nil until needed
	plans     []*plan // most recently used first
	scratch   *attempt
}

// lease identifies the cluster that owns a piece of shared data and may change it in place. Forking gives both clusters a new lease.
type lease struct{ _ byte }

// assignment says where a pod is. It stores node IDs plus one, so that the zero value means no node.
type assignment struct{ node, index, nominated int32 }

type stamp struct{ replaced, changed int32 }

// NewCluster returns an empty cluster.
func NewCluster() *Cluster {
	return &Cluster{setting: newSetting(&Setting{}), storage: &storage{}, lease: &lease{}}
}

// Apply makes one change.
func (c *Cluster) Apply(change Change) {
	c.clock++
	switch change.Op {
	case Configure:
		c.setting, c.plans = newSetting(change.Setting), nil
		if c.peers != nil {
			c.peers.tallies = nil
		}
	case SetNode:
		c.setNode(change.NodeID, change.Node)
	case RemoveNode:
		c.setNode(change.NodeID, nil)
	case Bind:
		c.nominate(change.Pod, -1)
		c.unbind(change.Pod)
		c.bind(change.Pod, change.NodeID, change.Started)
	case Terminate, Preempted:
		c.terminate(change.Pod, change.Op == Preempted)
	case Unbind:
		c.nominate(change.Pod, -1)
		c.unbind(change.Pod)
	case Nominate:
		c.nominate(change.Pod, change.NodeID)
	case Store:
		c.editStorage().apply(change.Storage)
	}
}

// Fork returns a copy that changes independently. It must be cheap, because a failure test forks 5,000 pods hundreds of times.
// The two clusters share caches, so they must not be used concurrently.
func (c *Cluster) Fork() *Cluster {
	// Build the indexes now so that every fork can share them.
	layout, peers := c.currentLayout(), c.currentPeers()
	c.lease = &lease{}
	return &Cluster{
		setting: c.setting, storage: c.storage, lease: &lease{}, clock: c.clock, termCount: c.termCount,
		hosts: slices.Clone(c.hosts), assignments: slices.Clone(c.assignments), stamps: slices.Clone(c.stamps),
		layout: layout, peers: peers.fork(),
	}
}

// edit returns a host that this cluster may change. It copies the host first if a fork shares it.
func (c *Cluster) edit(id int) *host {
	for len(c.hosts) <= id {
		c.hosts, c.stamps, c.layout = append(c.hosts, &host{owner: c.lease}), append(c.stamps, stamp{}), nil
	}
	if c.hosts[id].owner != c.lease {
		c.hosts[id] = c.hosts[id].copyFor(c.lease)
	}
	c.stamps[id].changed = c.clock
	return c.hosts[id]
}

func (c *Cluster) setNode(id int, node *Node) {
	h := c.edit(id)
	if c.layout != nil && !sameLayout(h.Node, node) {
		c.layout = nil
	}
	h.setNode(node)
	c.stamps[id].replaced = c.clock
}

func (c *Cluster) assignmentOf(pod *Pod) assignment {
	if pod.ID < len(c.assignments) {
		return c.assignments[pod.ID]
	}
	return assignment{}
}

func (c *Cluster) editAssignment(pod *Pod) *assignment {
	for len(c.assignments) <= pod.ID {
		c.assignments = append(c.assignments, assignment{})
	}
	return &c.assignments[pod.ID]
}

func (c *Cluster) bind(pod *Pod, id int, started time.Duration) {
	h := c.edit(id)
	if len(h.residents) == 0 || pod.Shape.priority < h.lowestPriority {
		h.lowestPriority = pod.Shape.priority
	}
	*c.editAssignment(pod) = assignment{node: int32(id + 1), index: int32(len(h.residents))}
	h.residents = append(h.residents, resident{Pod: pod, started: started})
	h.account(pod.Shape, 1)
	c.count(move{pod.Shape, presence{int32(id), 1, 1}})
}

func (c *Cluster) terminate(pod *Pod, preempted bool) {
	at := c.assignmentOf(pod)
	if at.node == 0 {
		return
	}
	r := &c.edit(int(at.node - 1)).residents[at.index]
	if !r.terminating {
		c.count(move{r.Shape, presence{at.node - 1, 0, -1}})
	}
	r.terminating, r.preempted = true, r.preempted || preempted
}

func (c *Cluster) unbind(pod *Pod) {
	at := c.assignmentOf(pod)
	if at.node == 0 {
		return
	}
	h := c.edit(int(at.node - 1))
	gone, last := h.residents[at.index], len(h.residents)-1
	c.assignments[h.residents[last].ID].index = at.index
	h.residents[at.index], h.residents = h.residents[last], h.residents[:last]
	c.assignments[pod.ID].node = 0
	h.account(gone.Shape, -1)
	c.count(move{gone.Shape, presence{at.node - 1, -1, -one(!gone.terminating)}})
}

func (c *Cluster) nominate(pod *Pod, id int) {
	if old := c.assignmentOf(pod).nominated; old != 0 {
		h := c.edit(int(old - 1))
		h.nominees = slices.DeleteFunc(h.nominees, func(p *Pod) bool { return p.ID == pod.ID })
		c.assignments[pod.ID].nominated = 0
	}
	if id >= 0 {
		h := c.edit(id)
		h.nominees = append(h.nominees, pod)
		c.editAssignment(pod).nominated = int32(id + 1)
	}
}

func (c *Cluster) count(m move) {
	c.termCount += int(m.all) * len(m.shape.terms)
	if c.peers != nil {
		c.peers.record(m, c.lease)
	}
}

func one(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}
