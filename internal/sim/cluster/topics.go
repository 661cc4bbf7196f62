package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/history"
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

// Topics is all that a controller can watch.
type Topics struct {
	NodeAdded, NodeDeleted Topic[*Node]
	NodeEdited             Topic[NodeEdit]
	NodeTainted            Topic[*Node] // by kubectl taint, after NodeEdited
	ConditionPosted        Topic[ConditionPost]
	// These happen to the machine. The control plane learns of them only through heartbeats.
	NodeFailed, NodeRecovered Topic[*Node]
	NodeDelayed               Topic[Delay]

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
	WorkloadDeleted                 Topic[*Workload]
	WorkloadLoaded                  Topic[Load]
	SyncStarted, SyncEnded          Topic[*Workload]
	PodReleased                     Topic[*Workload] // that owner has given up a pod, or adopted one
	JobFinished                     Topic[*Workload]
	ScheduleAdded                   Topic[*Schedule]
	ObjectsChanged                  Topic[Time] // those of AddObjects, PutObject and DeleteObject
	BudgetAdded                     Topic[*Budget]

	DrainRequested, DrainEnded Topic[*Drain] // the second for each of its nodes, drained or not
	DrainAborted               Topic[*Drain]
	UpgradeRequested           Topic[UpgradeRequest] // at first, and again in each window
	NodeReclaimed              Topic[Reclamation]
	NodeShort                  Topic[Shortage]
	ProfileWanted              Topic[ProfileChange]
	PhaseChanged               Topic[Time]
	ScriptRequested            Topic[Script]

	// The controller manager stops and starts. A new one lists each node afresh.
	ManagerStopped, ManagerStarted Topic[Time]
	NodeRelisted                   Topic[*Node]

	// Within an instant, timers come first; then BeforeSync, the workloads' queue, and AfterSync.
	BeforeSync, AfterSync Workers
	// These are the stages of a run. The objects are in; the first commands have run; the first pods are placed;
	// the start has settled, and the Scenario begins; the run is over.
	Loaded, Built, Placed, Settled, Concluded Topic[Time]
}

// NodeEdit is a change to a node's labels, taints or resources.
type NodeEdit struct {
	Node *Node
	Was  *placement.Node
}

// ConditionPost is a write of a node's Ready condition.
type ConditionPost struct {
	Node *Node
	Was  history.Condition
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
	Listed    bool // The text shows it terminating.
}

// ProfileChange is a new workerLatencyProfile.
type ProfileChange struct {
	Profile latency.Profile
	Origin  Origin
}

// Delay is a time in which a node's heartbeats arrive late.
type Delay struct {
	Node       *Node
	By, Length time.Duration
}

// Load is how much CPU a workload's pods need between them, in thousandths.
type Load struct {
	Workload *Workload
	Milli    int64
}

// UpgradeRequest asks for some nodes to be upgraded.
type UpgradeRequest struct {
	Nodes  []*Node
	Rules  *scenario.UpgradeRules
	Origin Origin
	Event  int // its place among the Scenario's events, or None for a change of latency profile
	// NextWindow is when it can go on after its cutoff.
	NextWindow Time
}

// Reclamation is the notice that a node is to go.
type Reclamation struct {
	Node   *Node
	Notice time.Duration
	Origin Origin
}
