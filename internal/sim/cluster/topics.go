package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Topic is one kind of change. Watchers are notified synchronously, before the code that made the change continues.
type Topic[T any] []func(T)

// Watch subscribes to the topic.
func (t *Topic[T]) Watch(watcher func(T)) { *t = append(*t, watcher) }

func (t Topic[T]) tell(change T) {
	for _, watcher := range t {
		watcher(change)
	}
}

// Workers each do one small piece of work when asked, and report whether they had any.
type Workers []func() bool

// Add registers a worker.
func (w *Workers) Add(work func() bool) { *w = append(*w, work) }

func (w Workers) first() bool {
	for _, work := range w {
		if work() {
			return true
		}
	}
	return false
}

// Topics lists everything that a controller can watch.
type Topics struct {
	NodeAdded, NodeDeleted Topic[*Node]
	NodeEdited             Topic[NodeEdit]
	NodeTainted            Topic[*Node] // by kubectl taint, after NodeEdited
	ConditionPosted        Topic[ConditionPost]
	// These happen to the machine. The control plane learns of them only through heartbeats.
	NodeFailed, NodeRecovered Topic[*Node]
	ZoneRecovered             Topic[string]
	NodeDelayed               Topic[Delay]

	PodPending       Topic[*Pod] // The pod needs to be scheduled.
	PodUnschedulable Topic[*Pod]
	PodNominated     Topic[Nomination]
	PodBound         Topic[Binding]
	PodMounted       Topic[*Pod] // The pod has its volumes. This fires even if the wait took no time.
	PodUpdated       Topic[PodUpdate]
	PodChanged       Topic[*Pod] // The pod's readiness changed, or it restarted, was deleted, stopped or was removed.
	PodTerminating   Topic[Termination]
	PodStopped       Topic[*Pod] // The pod has released its node's resources.

	ClaimChanged  Topic[*Claim]
	VolumeChanged Topic[*Volume]
	NodeSelected  Topic[Selection]

	WorkloadDefined, WorkloadScaled Topic[*Workload]
	WorkloadDeleted                 Topic[*Workload]
	WorkloadLoaded                  Topic[Load]
	SyncStarted, SyncEnded          Topic[*Workload]
	PodReleased                     Topic[*Workload] // The workload has released or adopted a pod.
	JobFinished                     Topic[*Workload]
	ScheduleAdded                   Topic[*Schedule]
	ObjectsChanged                  Topic[Time] // after AddObjects, PutObject and DeleteObject
	BudgetAdded                     Topic[*Budget]

	DrainRequested, DrainEnded Topic[*Drain] // DrainEnded fires for each node, whether or not its drain succeeded.
	DrainAborted               Topic[*Drain]
	UpgradeRequested           Topic[UpgradeRequest] // This fires when an upgrade begins, and again in each later window.
	NodeReclaimed              Topic[Reclamation]
	NodeShort                  Topic[Shortage]
	ProfileWanted              Topic[ProfileChange]
	PhaseChanged               Topic[Time]
	ScriptRequested            Topic[Script]

	// These fire when the controller manager stops and starts. A new controller manager lists every node again.
	ManagerStopped, ManagerStarted Topic[Time]
	NodeRelisted                   Topic[*Node]

	// Within an instant, timers run first, followed by BeforeSync, the workloads' queue and AfterSync.
	BeforeSync, AfterSync Workers
	// These mark the stages of a simulation. In order, they fire when the objects are loaded, the first commands have run,
	// the initial pods are scheduled, the initial state has settled and the Scenario begins, and the simulation is over.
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

// Binding says that a pod was bound to a node.
type Binding struct {
	Pod    *Pod
	Listed bool // The input already shows the pod on that node.
	Since  Time // This is the pod's startTime if Listed is set.
}

// Selection is the scheduler's choice of a node for a PVC whose volume hasn't been provisioned yet.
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
	Listed    bool // The input already shows the pod as Terminating.
}

// ProfileChange is a new workerLatencyProfile.
type ProfileChange struct {
	Profile latency.Profile
	Origin  Origin
}

// Delay is a period in which a node's heartbeats arrive late.
type Delay struct {
	Node       *Node
	By, Length time.Duration
}

// Load is the total CPU demand of a workload's pods, in millicores.
type Load struct {
	Workload *Workload
	Milli    int64
}

// UpgradeRequest asks for some nodes to be upgraded.
type UpgradeRequest struct {
	Nodes  []*Node
	Rules  *scenario.UpgradeRules
	Origin Origin
	Event  int // its index among the Scenario's events, or None for a change of latency profile
	// NextWindow is when the upgrade can resume after its cutoff.
	NextWindow Time
}

// Reclamation is the notice that a spot node will be removed.
type Reclamation struct {
	Node   *Node
	Notice time.Duration
	Origin Origin
}
