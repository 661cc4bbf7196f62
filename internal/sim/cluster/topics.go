package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Topic is one kind of change. Watchers hear of it at once, before the change's maker goes on.
type Topic[T any] []func(T)

// Watch subscribes.
func (t *Topic[T]) Watch(watcher func(T)) { *t = append(*t, watcher) }

func (t Topic[T]) tell(change T) {
	for _, watcher := range t {
		watcher(change)
	}
}

// Workers each do one small piece of work when asked, and report whether they had any.
type Workers []func() bool

// Add enlists one.
func (w *Workers) Add(work func() bool) { *w = append(*w, work) }

func (w Workers) first() bool {
	for _, work := range w {
		if work() {
			return true
		}
	}
	return false
}

// Topics is all that a controller can watch or offer.
type Topics struct {
	NodeAdded, NodeDeleted Topic[*Node]
	NodeEdited             Topic[NodeEdit]
	NodeTainted            Topic[*Node] // by kubectl taint, after NodeEdited
	ConditionPosted        Topic[ConditionPost]
	// These happen to the machine. The control plane learns of them only through heartbeats.
	NodeFailed, NodeDelayed, NodeRecovered Topic[*Node]

	PodPending       Topic[*Pod] // it needs a node
	PodUnschedulable Topic[*Pod]
	PodNominated     Topic[Nomination]
	PodBound         Topic[Binding]
	PodMounted       Topic[*Pod] // it has had to wait for its volumes, if only within the instant
	PodUpdated       Topic[PodUpdate]
	PodChanged       Topic[*Pod] // it became ready or unready, restarted, was deleted, has stopped or is gone
	PodTerminating   Topic[Termination]
	PodStopped       Topic[*Pod] // it has given up its place

	ClaimChanged  Topic[*Claim]
	VolumeChanged Topic[*Volume]
	NodeSelected  Topic[Selection]

	WorkloadDefined, WorkloadScaled Topic[*Workload]
	WorkloadLoaded, WorkloadDeleted Topic[*Workload]
	PodReleased                     Topic[*Workload] // that owner has given up a pod, or adopted one
	JobFinished                     Topic[*Workload]
	ScheduleAdded                   Topic[*Schedule]
	ObjectsChanged                  Topic[Time] // those of Put and Drop

	DrainRequested, DrainEnded Topic[*Drain] // the second for each of its nodes, drained or not
	DrainAborted               Topic[*Drain]
	UpgradeRequested           Topic[*Upgrade] // at first, and again in each window
	NodeReclaimed              Topic[Reclamation]
	NodeShort                  Topic[Shortage]
	ProfileWanted              Topic[ProfileChange]

	// The controller manager stops and starts. A new one lists each node afresh.
	ManagerStopped, ManagerStarted Topic[Time]
	NodeRelisted                   Topic[*Node]

	// Within an instant, timers come first; then BeforeSync, the workloads' queue, and AfterSync.
	BeforeSync, AfterSync Workers
	// The objects are in; their first pods are placed; the start has settled, and the Scenario begins; the run is over.
	Built, Placed, Settled, Concluded Topic[Time]

	// StatusWanted asks for what only a controller knows.
	StatusWanted    Topic[*Status]
	ScriptRequested Topic[Script]
	BudgetSpent     Topic[*Budget] // on an eviction

	// These are set by the controllers that keep them.
	BudgetStatus  func(*Budget) BudgetStatus
	BudgetsOf     func(*Pod) []*Budget      // those that cover it, in order
	SchedulerView func() *placement.Cluster // a copy, to try things on
	// OverQuota is why a quota refuses a pod of that owner and shape, or with no shape a Job of that owner; or "".
	OverQuota func(*Workload, *placement.Shape) (why string, full bool)
}

// NodeEdit is a change to a node's labels, taints or resources.
type NodeEdit struct {
	Node *Node
	Was  *placement.Node
}

// ConditionPost is a write of a node's Ready condition.
type ConditionPost struct {
	Node *Node
	Was  Condition
}

// Nomination is a change of a pod's nominated node.
type Nomination struct {
	Pod *Pod
	Was int
}

// Binding is a pod's getting a node.
type Binding struct {
	Pod    *Pod
	Listed bool // the text shows it on that node
	Since  Time // its startTime, if so
}

// Selection is the scheduler's choice of a node, for a claim whose volume has yet to be made.
type Selection struct {
	Claim *Claim
	Node  *Node
}

// PodUpdate is a change of a pod's labels or spec.
type PodUpdate struct {
	Pod *Pod
	Was *placement.Pod
}

// Termination is a bound pod's deletion, with a grace period.
type Termination struct {
	Pod       *Pod
	Grace     time.Duration
	Preempted bool
	Listed    bool // the text shows it terminating, so its StopAt is settled
}

// ProfileChange is a new workerLatencyProfile.
type ProfileChange struct {
	Profile latency.Profile
	Origin  Origin
}

// Status is the part of the controllers' present state on which a forecast depends.
type Status struct {
	Unschedulable int // pods that the scheduler has tried, and that wait for a change
	// TaintTurns says when each node in a zone's queue gets its NoExecute taint.
	TaintTurns map[int]Time
	Backlogs   map[string]Backlog // by ZoneKey
	// StrayUntil says when the node controller gets round to a taint of its own that it did not set.
	StrayUntil map[int]Time
}

// Backlog is what stands before a node that joins a zone's queue.
type Backlog struct {
	Waiting int
	FreeAt  Time
}

// Status asks the controllers.
func (c *Cluster) Status() *Status {
	status := &Status{TaintTurns: map[int]Time{}, Backlogs: map[string]Backlog{}, StrayUntil: map[int]Time{}}
	c.On.StatusWanted.tell(status)
	return status
}
