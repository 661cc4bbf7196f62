// Package result reads a finished run: any pod or node at any moment, the firings, and the reasons as typed data.
//
// A reader cannot change the run. Pods, nodes and the other objects are handles with methods only, lists have no way
// to write, and entries of the history are copies. The zero value of a handle stands for nothing, and Exists tells it apart.
// What is shared is what nothing changes once it is made: the input's objects, the scheduler's shapes and the reasons.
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
)

// Time is a moment of a run, counted from its start.
type Time = time.Duration

const (
	// Never is the Time of what has not happened.
	Never = cluster.Never
	// None is the ID of nothing.
	None = cluster.None
)

// The controllers' constants that explanations quote.
const (
	ForcedDetachWait = attachdetach.ForcedDetachWait
	OrphanWait       = podgc.OrphanWait
	UnhealthyPercent = nodelifecycle.UnhealthyPercent
)

// Add sums two times; Never stays Never.
func Add(t Time, d time.Duration) Time { return cluster.Add(t, d) }

// Run is a simulation that has come to rest.
type Run struct {
	cluster *cluster.Cluster
	kubelet *kubelet.Controller // It is found once, since a view asks for the status of every pod.
	settled *Run

	// These are worked out when they are first asked for.
	pods      []Pod
	nodes     []Node
	workloads []Workload
	schedules []Schedule
	courses   map[Schedule]*course
}

// Finish steps a simulation to its end.
func Finish(s *sim.Simulation) *Run {
	end, settled := s.Finish()
	r := newRun(end)
	r.settled = newRun(settled)
	return r
}

// Settle steps a simulation until its start has settled, and returns the run as it stood then.
func Settle(s *sim.Simulation) *Run { return newRun(s.Settle()) }

// newRun returns a run that is its own settled start.
func newRun(c *cluster.Cluster) *Run {
	r := &Run{cluster: c, kubelet: cluster.Find[*kubelet.Controller](c)}
	r.settled = r
	return r
}

// Settled is the run as it stood once the start had settled, before any event of the Scenario.
func (r *Run) Settled() *Run { return r.settled }

// Baseline copies the settled start, so that what-ifs can branch from it.
func (r *Run) Baseline() *sim.Baseline { return sim.NewBaseline(r.settled.cluster) }

// Ties is how the run chose among tied nodes.
func (r *Run) Ties() sim.Ties {
	return sim.Ties{Seed: r.cluster.Spec.SeedOrDefault(), Pack: r.cluster.Spec.Pack}
}

// Input is what was simulated.
func (r *Run) Input() *manifest.Input { return r.cluster.Input }

// Spec is the Scenario's settings, as the run used them.
func (r *Run) Spec() *scenario.Spec { return new(r.cluster.Spec) }

// Matcher compares tolerations with taints, under the run's feature gates.
func (r *Run) Matcher() taint.Matcher { return r.cluster.Matcher }

// Start is the calendar time at which the run begins.
func (r *Run) Start() time.Time { return r.cluster.Start }

// End is the length of the run.
func (r *Run) End() Time { return r.cluster.End }

// Now is how far the run has got. That is its End, or 0 for a settled start.
func (r *Run) Now() Time { return r.cluster.Now }

// Limited reports whether the run was cut short at one of its limits.
func (r *Run) Limited() bool { return r.cluster.Limited }

// Clock gives the calendar time of a moment.
func (r *Run) Clock(t Time) time.Time { return r.cluster.Clock(t) }

// Offset is the reverse of Clock.
func (r *Run) Offset(t time.Time) Time { return r.cluster.Offset(t) }

// FindObject returns an object of a kind that has no namespace, such as a StorageClass, or nil.
func (r *Run) FindObject(kind, name string) *manifest.Item { return r.cluster.FindObject(kind, name) }
