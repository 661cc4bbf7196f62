// Package sim runs a cluster on a virtual clock that jumps from one event to the next.
//
// All state is plain data that refers to other state by index, and timers are data too. That is what lets a run
// be forked, paused after any step, and read back at any moment of its history.
package sim

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/latency"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/scenario"
	"github.com/kubewhen/kubewhen/internal/taint"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Time is a moment of a run, counted from its start.
type Time = time.Duration

// Never is the Time of what has not happened.
const Never = kube.Forever

// None is the index of nothing.
const None = -1

// MaxEvents is where a run stops.
const MaxEvents = 1_000_000

// Options are what a run needs besides its input.
type Options struct {
	Now time.Time // the start, unless the Scenario has one
	// Profile, if set, replaces the text's profile and its latency overrides.
	Profile *latency.Profile
	// Foundation, if set, spares runs of the same objects from each taking them in. It changes no result.
	Foundation *Foundation
}

// Run is one simulation: its present state and its history.
type Run struct {
	Input    *manifest.Input
	Spec     scenario.Spec
	Start    time.Time
	Now, End Time
	Matcher  taint.Matcher

	Nodes     []*Node
	Pods      []*Pod
	Workloads []*Workload
	Budgets   []*Budget
	Drains    []*Drain
	Schedules []*Schedule
	History

	// Settled is the run as it stood once the start had settled, before any event of the Scenario.
	Settled *Run

	foundation      *Foundation
	stage           stage
	steps           int
	openEnded       bool
	timers          timerQueue
	dirty           []int // workloads to reconcile
	roots           []int // workloads that have no owner
	drainsDue       bool
	openDrains      []int
	unsweptPods     []int            // those that were not gone when last listed
	unswept         map[string][]int // the same for workloads, by kind
	controllersBack Time             // the end of their outage
	livePods        int
	controllerZone  *time.Location
	classes         []*kube.PriorityClass
	admission       int  // counts changes to what the API server adds to a new pod
	gaveDefaults    bool // a pod has been given the profile's tolerations
	noted           map[noteKey]int
	scheduler       scheduler
	lifecycle       lifecycle
	rollout         rollout
}

type stage uint8

const (
	building   stage = iota
	placing          // the first pods are placed before anything can be evicted
	commanding       // pasted drains and deletions need pods to act on
	running
	finished
)

// New prepares a run. Nothing happens until Step is called.
func New(input *manifest.Input, options Options) *Run {
	r := &Run{Input: input, Start: options.Now.UTC().Truncate(time.Second), noted: map[noteKey]int{}, unswept: map[string][]int{}}
	if input.Scenario != nil {
		r.Spec = input.Scenario.Object.(*manifest.Scenario).Spec
	}
	if !r.Spec.Start.IsZero() {
		r.Start = r.Spec.Start.Time
	}
	if !scenario.ValidStart(r.Start) {
		r.Start = time.Unix(0, 0).UTC()
		r.note(nil, problem.Error, "invalid", "", "The start must lie in the years 1970 to 2199. Give one, or set spec.start in a Scenario.")
	}
	r.Matcher.Comparisons = r.Spec.Comparisons()
	r.scheduler.cluster = placement.NewCluster()
	r.installProfile(options.Profile)
	if len(r.Diagnostics) == 0 { // a foundation holds only the objects' own
		r.foundation = options.Foundation
	}
	return r
}

// Finish steps to the end.
func (r *Run) Finish() *Run {
	for r.Step() {
	}
	return r
}

// Step does one small piece of work, and reports whether there is more.
func (r *Run) Step() bool {
	const stepsPerEvent = 5 // bounds work that logs nothing, such as retries with the same outcome
	r.steps++
	switch {
	case r.stage == finished:
	case r.stage == building:
		r.build()
		r.stage = placing
	case len(r.Events) >= MaxEvents:
		r.stopAtLimit(words.Number(MaxEvents) + " events")
	case r.steps > stepsPerEvent*MaxEvents:
		r.stopAtLimit(words.Number(MaxEvents) + " events' worth of work, retries included")
	case r.tooManyPods():
		r.stopAtLimit(words.Number(manifest.MaxPods) + " pods")
	case r.stage > placing && r.fireTimer():
	case r.monitorNodes():
	case r.scheduler.passing && r.scheduleNext():
	case r.reconcileNext():
	case r.scheduleNext():
	case r.advanceDrains():
	default:
		r.advance()
	}
	return r.stage != finished
}

// advance moves on once nothing more can happen at this instant.
func (r *Run) advance() {
	switch next := r.timers.next(); {
	case r.stage == placing:
		r.stage = commanding
		r.runPastedCommands(true)
	case r.stage == commanding:
		r.stage = running
		r.Settled = r.Fork()
		r.armScenario()
	case next <= r.End:
		r.Now = next
	case r.openEnded && r.lastConsequence() > r.End:
		r.End = r.lastConsequence()
	default:
		r.Now = r.End
		r.conclude()
	}
}

// charge counts a walk over a list that can pile up, so that the limit bounds time as well as events.
func (r *Run) charge(items int) {
	const itemsPerStep = 16
	r.steps += items / itemsPerStep
}

func (r *Run) stopAtLimit(limit string) {
	r.End = r.Now
	r.note(r.Input.Scenario, problem.Warning, "limit", "spec.duration",
		"The run stopped at %s, %s after the start, at the limit of %s. Nothing later is shown: shorten the duration, or leave out what repeats.",
		r.Clock(r.Now).Format(time.RFC3339), words.Duration(r.Now), limit)
	r.conclude()
}

func (r *Run) conclude() {
	if r.Settled == nil {
		r.Settled = r
	}
	r.stage = finished
	r.concludeDrains()
	r.noteUnfinishedCountdowns()
	r.noteCloseCalls()
}

// Progress is the part of the run that is done.
func (r *Run) Progress() float64 {
	return max(float64(r.Now)/float64(max(r.End, 1)), float64(len(r.Events))/MaxEvents)
}

// Clock gives the calendar time of a moment.
func (r *Run) Clock(t Time) time.Time { return r.Start.Add(t) }

// Offset is the reverse of Clock, for times within a century of the start.
func (r *Run) Offset(t time.Time) Time { return max(-kube.Longest, min(t.Sub(r.Start), kube.Longest)) }

// after adds to the present without overflow.
func (r *Run) after(d time.Duration) Time { return Add(r.Now, d) }

// Add sums two times; Never stays Never.
func Add(t Time, d time.Duration) Time {
	if d == Never || t > 0 && d > Never-t {
		return Never
	}
	return t + d
}
