// Package whatif tries things by running the real simulation again: failures, other profiles and fixes.
// Everything here works in steps, so that the page can show progress and drop it.
package whatif

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Target is a node or a zone.
type Target struct {
	Kind, Name string
	nodes      []int
}

// String is node/NAME or zone/NAME.
func (t Target) String() string { return t.Kind + "/" + t.Name }

// Case is what one failure or drain does.
type Case struct {
	Target
	Impacts map[int]Impact // by workload; the unharmed are left out
	// For a drain: how long it takes, or what blocks it.
	Took    result.Time
	Blocked string
}

// Sweep fails each node and each zone in turn, or drains each node, always from the settled start.
type Sweep struct {
	Workloads []*result.Workload
	Cases     []Case // those done so far
	Drains    bool

	settled *result.Run
	targets []Target
	trunk   *sim.Trunk
	branch  *sim.Simulation
}

// NewSweep plans a sweep of a run that has settled.
func NewSweep(run *result.Run, drains bool) *Sweep {
	s := &Sweep{Drains: drains, settled: run.Settled, trunk: sim.NewTrunk(run)}
	s.Workloads = Watched(s.settled)
	zones := map[string][]int{}
	for _, n := range s.settled.Nodes {
		if n.Deleted {
			continue
		}
		s.targets = append(s.targets, Target{"node", n.Name, []int{n.ID}})
		if zone := kube.Zone(n.Labels); zone != "" && !drains {
			zones[zone] = append(zones[zone], n.ID)
		}
	}
	for _, zone := range kube.Keys(zones) {
		s.targets = append(s.targets, Target{"zone", zone, zones[zone]})
	}
	return s
}

// Watched lists the workloads that are meant to be running: not CronJobs, finished Jobs, hooks or static pods.
func Watched(run *result.Run) []*result.Workload {
	return slices.DeleteFunc(run.Roots(), func(w *result.Workload) bool {
		if w.Job != nil && !w.IsHook() {
			return w.Job.Finished <= 0 || w.Deleted <= 0
		}
		return w.Kind == "CronJob" || w.Kind == "Node" || w.IsHook() || w.Deleted <= 0
	})
}

// Total is the number of cases.
func (s *Sweep) Total() int { return len(s.targets) }

// Progress is the part that is done.
func (s *Sweep) Progress() float64 { return float64(len(s.Cases)) / float64(max(1, len(s.targets))) }

// Step does a little, and reports whether there is more.
func (s *Sweep) Step() bool {
	if len(s.Cases) == len(s.targets) {
		return false
	}
	target := s.targets[len(s.Cases)]
	switch {
	case s.branch == nil && s.Drains:
		s.branch = s.trunk.Drain(target.nodes[0])
	case s.branch == nil && target.Kind == "zone":
		s.branch = s.trunk.FailZone(target.nodes...)
	case s.branch == nil:
		s.branch = s.trunk.Fail(target.nodes...)
	case !s.branch.Step():
		run := s.branch.Finish()
		c := Case{Target: target, Impacts: Impacts(s.settled, run)}
		if s.Drains {
			turn := run.Drains[len(s.settled.Drains)].Turns[0]
			c.Took, c.Blocked = turn.To, run.SayObstacle(turn.Obstacle)
		}
		s.Cases, s.branch = append(s.Cases, c), nil
	}
	return len(s.Cases) < len(s.targets)
}
