// Package cluster holds the objects of a simulation, its clock and timers, and the topics through which controllers hear of changes.
// The rules of Kubernetes belong to the controllers, and this package knows none of them.
//
// State is plain data that refers to other state by index, so a run can be forked after any step.
package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Cluster is the state of one simulation.
type Cluster struct {
	Input   *manifest.Input
	Spec    scenario.Spec
	Matcher taint.Matcher
	// ControllerZone is what a schedule with no zone follows.
	ControllerZone *time.Location

	Start    time.Time
	Now, End Time
	Stage    Stage
	// Steps counts the work done, so that a run that logs nothing still ends.
	Steps int
	// Limited is set if the run was cut short at one of its limits.
	Limited bool
	// EditsToCome is set if a command or a manifest of the text lies past the end.
	EditsToCome bool

	Nodes     []*Node
	Pods      []*Pod
	Workloads []*Workload
	Claims    []*Claim
	Volumes   []*Volume
	Budgets   []*Budget
	Drains    []*Drain
	Schedules []*Schedule
	PodCount  int // of those that have not stopped

	History history.Log
	Events  EventLog

	// On is where controllers ask to hear of changes, and Ask is where they put questions to each other.
	On  Topics
	Ask Questions

	controllers []Controller
	alarms      []alarm
	timers      timerQueue
	queue       workQueue
	noted       map[noteKey]int
	back        [history.Components]Time // the end of each one's outage
	lost        [history.Components]bool // with the nodes that it needs

	objects         map[string][]*manifest.Item // the kinds that have no list above. It is replaced, never changed
	roots           []int                       // workloads that have no owner
	strays          []int                       // pods that may hold a name that a StatefulSet wants
	listedPods      []int                       // those that were not gone when last listed
	listedWorkloads map[string][]int            // the same, by kind
	claimNames      claimNames
	volumeNames     map[string]int
}

// Controller is one component of Kubernetes. It changes the cluster, and never touches another controller.
type Controller interface {
	// Watch ties it to a cluster: it subscribes to topics and makes its alarms, always in the same order.
	Watch(*Cluster)
	// Fork copies its state, sharing nothing that either side may change.
	Fork() Controller
}

// Find returns the cluster's controller of that type, for the packages that build a cluster or read a finished one.
func Find[T Controller](c *Cluster) T {
	for _, controller := range c.controllers {
		if found, ok := controller.(T); ok {
			return found
		}
	}
	panic("the cluster has no such controller")
}

// Stage is how far a run has got.
type Stage uint8

// The stages, in order.
const (
	Building   Stage = iota
	Placing          // the first pods are placed before anything can be evicted
	Commanding       // pasted drains and deletions need pods to act on
	Running
	Finished
)

// New returns an empty cluster. Where controllers watch the same topic, they hear in the order given.
func New(input *manifest.Input, spec scenario.Spec, start time.Time, controllers ...Controller) *Cluster {
	c := &Cluster{
		Input: input, Spec: spec, Start: start, Matcher: taint.Matcher{Comparisons: spec.Comparisons()},
		controllers: controllers, noted: map[noteKey]int{}, listedWorkloads: map[string][]int{},
	}
	c.claimNames, c.volumeNames = claimNames{}, map[string]int{}
	c.ControllerZone, _ = schedule.LoadZone(spec.ControllerTimeZone)
	c.connect()
	return c
}

func (c *Cluster) connect() {
	c.On, c.Ask, c.alarms = Topics{}, Questions{}, nil
	c.queue.connect(c)
	for _, controller := range c.controllers {
		first := len(c.alarms)
		controller.Watch(c)
		for i := first; i < len(c.alarms); i++ {
			c.alarms[i].owner = controller
		}
	}
}

// Work does one piece of what can be done at this instant without a timer, and reports whether there was any.
func (c *Cluster) Work() bool {
	return c.On.BeforeSync.first() || c.syncNext() || c.On.AfterSync.first()
}

// Load tells the controllers that the objects of the input are in. No pasted command has run yet.
func (c *Cluster) Load() { c.On.Loaded.tell(c.Now) }

// Place lets the first pods be placed, once the pasted commands that need no pods have run.
func (c *Cluster) Place() {
	c.On.Built.tell(c.Now)
	c.Stage = Placing
}

// Command lets the commands that need pods go ahead.
func (c *Cluster) Command() {
	c.Stage = Commanding
	c.On.Placed.tell(c.Now)
}

// Script is lines that run one after another.
type Script struct {
	Lines  []manifest.Line
	Origin Origin // of those that have no item of their own
}

// RunScript starts one.
func (c *Cluster) RunScript(s Script) { c.On.ScriptRequested.tell(s) }

// Begin starts the Scenario. A what-if goes on from the settled start without it.
func (c *Cluster) Begin() { c.On.Settled.tell(c.Now) }

// Conclude ends the run, and lets each controller say what it has left undone.
func (c *Cluster) Conclude() {
	c.Stage = Finished
	c.On.Concluded.tell(c.Now)
}

// Charge counts a walk over a list that can pile up, so that the limit bounds time as well as events.
func (c *Cluster) Charge(items int) {
	const itemsPerStep = 16
	c.Steps += items / itemsPerStep
}

// MaxPods leaves the largest input room for its replacements and Jobs.
const MaxPods = manifest.MaxPods + 50_000

// TooManyPods lets a controller stop early when the run is about to.
func (c *Cluster) TooManyPods() bool { return c.PodCount > MaxPods }
