// Package cluster is the state of a simulation: its objects, its clock and timers, and its history.
//
// Each change is made in one place, which tells the controllers that watch for it. The package knows none of them.
// State is plain data that refers to other state by index, so a run can be forked after any step.
package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/schedule"
)

// Cluster is the state of one simulation.
type Cluster struct {
	Record
	Stage Stage
	// Steps counts the work done, so that a run that logs nothing still ends.
	Steps int
	// ControllerZone is what a schedule with no zone follows.
	ControllerZone *time.Location
	// On is where controllers ask to hear of changes.
	On Topics

	controllers []Controller
	alarms      []alarm
	timers      timerQueue
	queue       workQueue
	noted       map[noteKey]int
	back        [components]Time // the end of each one's outage
	lost        [components]bool // with the nodes that it needs

	admission    int32 // counts changes to what the API server adds to a new pod
	gaveDefaults bool  // a pod has been given the profile's tolerations

	refused         []int            // workloads whose last pod or Job was not let in
	strays          []int            // pods that may hold a name that a StatefulSet wants
	listedPods      []int            // those that were not gone when last listed
	listedWorkloads map[string][]int // the same, by kind
}

// Controller is one component of Kubernetes. It changes the cluster, and never touches another controller.
type Controller interface {
	// Watch ties it to a cluster: it subscribes to topics and makes its alarms, always in the same order.
	Watch(*Cluster)
	// Fork copies its state, sharing nothing that either side may change.
	Fork() Controller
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
		Record:      Record{Input: input, Spec: spec, Start: start, Matcher: taint.Matcher{Comparisons: spec.Comparisons()}},
		controllers: controllers, noted: map[noteKey]int{}, listedWorkloads: map[string][]int{},
	}
	c.claimNames, c.volumeNames = claimNames{}, map[string]int{}
	c.ControllerZone, _ = schedule.LoadZone(spec.ControllerTimeZone)
	c.connect()
	return c
}

func (c *Cluster) connect() {
	c.On, c.alarms = Topics{}, nil
	c.queue.connect(c)
	for _, controller := range c.controllers {
		controller.Watch(c)
	}
}

// Work does one piece of what can be done at this instant without a timer, and reports whether there was any.
func (c *Cluster) Work() bool {
	return c.On.BeforeSync.first() || c.syncNext() || c.On.AfterSync.first()
}

// Place lets the first pods be placed, once the objects are in.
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

// After adds to the present without overflow.
func (c *Cluster) After(d time.Duration) Time { return Add(c.Now, d) }

// Charge counts a walk over a list that can pile up, so that the limit bounds time as well as events.
func (c *Cluster) Charge(items int) {
	const itemsPerStep = 16
	c.Steps += items / itemsPerStep
}

// MaxPods leaves the largest input room for its replacements and Jobs.
const MaxPods = manifest.MaxPods + 50_000

// TooManyPods lets a controller stop early when the run is about to.
func (c *Cluster) TooManyPods() bool { return c.PodCount > MaxPods }
