// Package cluster holds the objects of a simulation, its clock and timers, and the topics that notify controllers of changes.
// The controllers implement the behavior of Kubernetes, and this package doesn't.
//
// State is plain data that refers to other state by index, so a simulation can be forked after any step.
package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Cluster is the state of one simulation.
type Cluster struct {
	Input   *manifest.Input
	Spec    scenario.Spec
	Matcher taint.Matcher
	// Flags are the control plane's timing flags in the input. They apply while no latency profile is set.
	Flags kube.Flags
	// ControllerZone is the time zone for schedules that don't set one.
	ControllerZone *time.Location

	Start    time.Time
	DumpSeen Time // the latest time at which a dump is assumed to be true
	Now, End Time
	Stage    Stage
	// Steps counts the work done, so that a loop that logs no events still reaches a limit.
	Steps int
	// Limited is set if the simulation stopped early at one of its limits.
	Limited bool
	// EditsToCome is set if the input has a command or a manifest that would be applied after the simulation ends.
	EditsToCome bool
	// HasUnseenNodes is set if the input has only NodePools. Karpenter runs on some other node, so the cluster is never down as a whole.
	HasUnseenNodes bool
	// LeftOut lists the workloads that run a node autoscaler, if a placement leaves them out. The autoscaler still acts.
	LeftOut []*manifest.Item

	Nodes     []*Node
	Pods      []*Pod
	Workloads []*Workload
	Claims    []*Claim
	Volumes   []*Volume
	Budgets   []*Budget
	Drains    []*Drain
	Schedules []*Schedule
	PodCount  int // the number of pods that haven't stopped

	History history.Log
	Events  EventLog

	// Controllers subscribe to changes through On, and query each other through Ask.
	On  Topics
	Ask Questions

	controllers []Controller
	alarms      []alarm
	timers      timerQueue
	queue       workQueue
	noted       map[noteKey]int
	back        [history.Components]Time // when each component's outage ends
	lost        [history.Components]bool // whether each component is down because its nodes are down

	objects         map[string][]*manifest.Item // This holds the kinds that have no list above. It is replaced, never modified.
	roots           []int                       // workloads that have no owner
	strays          []int                       // pods whose names a StatefulSet may need
	listedPods      []int                       // the pods that still existed when last listed
	listedWorkloads map[string][]int            // the same for workloads, by kind
	claimNames      claimNames
	volumeNames     map[string]int
}

// Controller is one component of Kubernetes. It changes the cluster, and never accesses another controller directly.
type Controller interface {
	// Watch connects the controller to a cluster. It must subscribe to topics and create its alarms in the same order every time.
	Watch(*Cluster)
	// Fork copies the controller's state. The copy shares nothing that either side may change.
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

// Stage is how far a simulation has progressed.
type Stage uint8

// These are the stages, in order.
const (
	Building   Stage = iota
	Placing          // The initial pods are scheduled before anything can be evicted.
	Commanding       // Pasted drains and deletions run now that they have pods to act on.
	Running
	Finished
)

// New returns an empty cluster. Controllers that watch the same topic are notified in the order given.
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

// Load tells the controllers that the input's objects are loaded. No pasted command has run yet.
func (c *Cluster) Load() { c.On.Loaded.tell(c.Now) }

// Place starts scheduling the initial pods. It is called after the pasted commands that need no pods have run.
func (c *Cluster) Place() {
	c.On.Built.tell(c.Now)
	c.Stage = Placing
}

// Command runs the pasted commands that need pods.
func (c *Cluster) Command() {
	c.Stage = Commanding
	c.On.Placed.tell(c.Now)
}

// Script is a list of commands that run one after another.
type Script struct {
	Lines  []manifest.Line
	Origin Origin // for the lines that have no item of their own
}

// RunScript starts a script.
func (c *Cluster) RunScript(s Script) { c.On.ScriptRequested.tell(s) }

// Begin starts the Scenario. A what-if continues from the settled initial state without calling Begin.
func (c *Cluster) Begin() { c.On.Settled.tell(c.Now) }

// Conclude ends the simulation, and lets each controller report its unfinished work.
func (c *Cluster) Conclude() {
	c.Stage = Finished
	c.On.Concluded.tell(c.Now)
}

// Charge counts the work of iterating over a list that can grow long, so that the step limit also bounds running time.
func (c *Cluster) Charge(items int) {
	const itemsPerStep = 16
	c.Steps += items / itemsPerStep
}

// MaxPods is the most pods that can exist at the same time. It leaves room for the replacements and Jobs of the largest input.
const MaxPods = manifest.MaxPods + 50_000

// TooManyPods reports whether the simulation is about to stop at MaxPods, so that a controller can stop early.
func (c *Cluster) TooManyPods() bool { return c.PodCount > MaxPods }
