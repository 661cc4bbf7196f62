// Package result gives read-only access to a finished simulation.
// It has the state of any pod or node at any time, the runs of each schedule, and the reasons for what happened as typed data.
//
// A caller can't change the simulation.
// Pods, nodes and other objects are handles that have only methods, lists are read-only, and history entries are copies.
// The zero value of a handle refers to nothing, and its Exists method returns false.
// The input's objects, the scheduler's shapes and the reasons are shared rather than copied, because they never change.
package result

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control/attachdetach"
	"github.com/kubewhen/kubewhen/internal/sim/control/kubelet"
	"github.com/kubewhen/kubewhen/internal/sim/control/nodelifecycle"
	"github.com/kubewhen/kubewhen/internal/sim/control/podgc"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Time is a point in a simulation, measured from its start time.
type Time = time.Duration

const (
	// Never is the Time of something that has not happened.
	Never = cluster.Never
	// None is an ID that refers to nothing.
	None = cluster.None
)

// Explanations quote these constants from the controllers.
const (
	ForcedDetachWait = attachdetach.ForcedDetachWait
	OrphanWait       = podgc.OrphanWait
	UnhealthyPercent = nodelifecycle.UnhealthyPercent
	SmallZone        = nodelifecycle.SmallZone
)

// Add adds a duration to a time. If either is Never, so is the result.
func Add(t Time, d time.Duration) Time { return cluster.Add(t, d) }

// Run is a finished simulation.
type Run struct {
	cluster *cluster.Cluster
	kubelet *kubelet.Controller // This is looked up once, because a view asks for the status of every pod.
	settled *Run

	// These fields are computed on first use.
	pods       []Pod
	nodes      []Node
	workloads  []Workload
	schedules  []Schedule
	roots      map[string]Workload
	podsByRoot map[int][]Pod
	courses    map[Schedule]*course
	view       *placement.Cluster // This is the scheduler's view when the simulation ends.
	causes     map[*placement.Shape]string
}

// Finish runs a simulation to its end.
func Finish(s *sim.Simulation) *Run {
	end, settled := s.Finish()
	r := newRun(end)
	r.settled = newRun(settled)
	return r
}

// Settle runs a simulation only until its initial state has settled, and returns that state.
func Settle(s *sim.Simulation) *Run { return newRun(s.Settle()) }

// newRun returns a Run whose Settled method returns the Run itself.
func newRun(c *cluster.Cluster) *Run {
	r := &Run{cluster: c, kubelet: cluster.Find[*kubelet.Controller](c)}
	r.settled = r
	return r
}

// Settled returns the simulation as it was when its initial state had settled, before any of the Scenario's events.
func (r *Run) Settled() *Run { return r.settled }

// Baseline copies the settled initial state, so that what-if simulations can branch from it.
func (r *Run) Baseline() *sim.Baseline { return sim.NewBaseline(r.settled.cluster) }

// Ties returns how the simulation chose among nodes with equal scores.
func (r *Run) Ties() sim.Ties {
	return sim.Ties{Seed: r.cluster.Spec.SeedOrDefault(), Pack: r.cluster.Spec.Pack}
}

// Input returns the input that was simulated.
func (r *Run) Input() *manifest.Input { return r.cluster.Input }

// Spec returns the Scenario's settings, as the simulation used them.
func (r *Run) Spec() *scenario.Spec { return new(r.cluster.Spec) }

// Matcher returns a matcher for tolerations and taints that follows the simulation's feature gates.
func (r *Run) Matcher() taint.Matcher { return r.cluster.Matcher }

// Start returns the simulation's start time as a calendar time.
func (r *Run) Start() time.Time { return r.cluster.Start }

// End returns the length of the simulation.
func (r *Run) End() Time { return r.cluster.End }

// Now returns how far the simulation has advanced. That is End, or 0 for the settled initial state.
func (r *Run) Now() Time { return r.cluster.Now }

// Limited reports whether the simulation stopped early because it reached a limit.
func (r *Run) Limited() bool { return r.cluster.Limited }

// Clock converts a simulation time to a calendar time.
func (r *Run) Clock(t Time) time.Time { return r.cluster.Clock(t) }

// Offset is the reverse of Clock.
func (r *Run) Offset(t time.Time) Time { return r.cluster.Offset(t) }

// FindObject returns a cluster-scoped object, such as a StorageClass, or nil.
func (r *Run) FindObject(kind, name string) *manifest.Item { return r.cluster.FindObject(kind, name) }
